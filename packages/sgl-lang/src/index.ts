export { compile, compileOrThrow } from './compile.js';
export type { Compilation, CompileOptions } from './compile.js';
export { formatDiagnostic, SglError } from './diagnostics/diagnostic.js';
export type { Diagnostic } from './diagnostics/diagnostic.js';
export { SOURCE_LIMITS } from './limits.js';
export type { ReadImport } from './syntax/load.js';
