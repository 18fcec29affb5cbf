export { query, type Query } from './query.js';
export type { NamedValue } from './reads.js';
export { why, type EffectReport, type Explanation, type Question } from './why.js';
export type { Author, Cell, RowName, Write } from './writes.js';
export { authorName, cellName, effectSummary, rowName, spell, summary, typeOfCell } from './words.js';
