import type { Position } from '@tercio/core';

export interface Mistake {
  readonly at: Position;
  readonly message: string;
}

/** Something that the user can mend. Its message is ready to print, and `mistakes` has the same for an editor. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly mistakes: readonly Mistake[];

  constructor(message: string, mistakes: readonly Mistake[] = []) {
    super(message);
    this.mistakes = mistakes;
  }
}

/** An option whose value is wrong in a way that only shows once the files are read. */
export class OptionError extends Error {
  override readonly name = 'OptionError';
  /** The option's flag, or its value, as typed on a command line. */
  readonly culprit: string;

  constructor(culprit: string, message: string) {
    super(message);
    this.culprit = culprit;
  }
}

export const startOf = (file: string): Position => ({ file, line: 1, column: 1 });

export const located = ({ file, line, column }: Position, message: string): string =>
  `${file}:${line}:${column}: ${message}`;

export function refuse(at: Position, message: string): never {
  throw new InputError(located(at, message), [{ at, message }]);
}

export const grouped = (count: number): string => count.toLocaleString('en-US');

export const counted = (count: number, one: string): string => `${grouped(count)} ${one}${count === 1 ? '' : 's'}`;
