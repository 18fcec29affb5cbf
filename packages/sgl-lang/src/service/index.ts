export { Analysis } from './analysis.js';
export type { AnalysisOptions, Completion, Definition, Hover, Range, Suggestion } from './analysis.js';
export type { SymbolKind } from './symbols.js';
