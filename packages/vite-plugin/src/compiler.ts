import type { FieldPlugin, FunctionSignature, Position, Program } from '@tercio/core';

export interface Diagnostic {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  readonly at: Position;
  /** The source line, and under it a line of carets. */
  readonly excerpt: string;
  readonly fix?: string;
}

/** What the plugin needs of a compiler. The module `@tercio/sgl-lang` is one. */
export interface Compiler {
  compile(
    source: string,
    options: {
      readonly file: string;
      readonly functions?: readonly (FunctionSignature | FieldPlugin)[];
      readImport(path: string, from: string): { file: string; text: string };
    },
  ): { readonly program?: Program; readonly diagnostics: readonly Diagnostic[] };
  /** An ES module whose default export is the program. */
  emitModule(program: Program): string;
  emitDeclarations(program: Program): string;
}
