import type { Position } from '@tercio/core';

export interface Diagnostic {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  readonly at: Position;
  /** How many UTF-16 code units it is about. It is 0 where something is missing. */
  readonly length: number;
  /** The source line, and under it a line of carets. */
  readonly excerpt: string;
  /** What would probably mend it. */
  readonly fix?: string;
}

export function formatPosition({ file, line, column }: Position): string {
  return `${file}:${line}:${column}`;
}

/** `file:line:column: message`, then the excerpt and the fix, indented. */
export function formatDiagnostic({ severity, message, at, excerpt, fix }: Diagnostic): string {
  const heading = `${formatPosition(at)}: ${severity === 'warning' ? 'warning: ' : ''}${message}`;
  return [heading, ...excerpt.split('\n'), ...(fix ? [fix] : [])].join('\n  ');
}

export class SglError extends Error {
  override readonly name = 'SglError';
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(formatDiagnostic).join('\n'));
    this.diagnostics = diagnostics;
  }
}
