import type { MeasuredOperator } from '../composition.js';

/** What `explain --json` prints. */
export interface Explanation {
  readonly file: string;
  readonly rows: Readonly<Record<string, number>>;
  readonly tickMs: readonly number[];
  readonly operators: readonly MeasuredOperator[];
}

export const quadraticCause = ({ quadratic, measured }: MeasuredOperator): string | undefined =>
  quadratic ?? measured?.quadratic;

export const quadraticWarning = (cause: string): string => `warning: This query is quadratic: ${cause}.`;
