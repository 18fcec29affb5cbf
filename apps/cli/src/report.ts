import { TercioError } from '@tercio/core';
import { InputError, located, startOf } from './composition.js';

export { causeOf, InputError, located, OptionError as FlagError, refuse, startOf } from './composition.js';

export interface OutputStream {
  write(text: string): unknown;
  readonly isTTY?: boolean;
  readonly columns?: number;
}

export interface Terminal {
  readonly stdout: OutputStream;
  readonly stderr: OutputStream;
}

/** A run that a signal cut short. All that it did is saved and reported. */
export class Interrupted extends Error {
  readonly signal: NodeJS.Signals;

  constructor(signal: NodeJS.Signals) {
    super(`Stopped by ${signal}.`);
    this.signal = signal;
  }
}

/** Gives an error of the engine its place in the script. A store's error, and any other, stays as it is. */
export function explained(error: unknown, script: string): unknown {
  if (!(error instanceof TercioError) || error.problem.code === 'storage') return error;
  const { problem, message } = error;
  const at = problem.code === 'fault' ? problem.fault.at : 'at' in problem ? problem.at : undefined;
  const parts = problem.code === 'change' ? problem.conflicts : [{ at, message }];
  return new InputError(parts.map(({ at = startOf(script), message }) => located(at, message)).join('\n'));
}

/** `toLocaleString` would load locale data and vary by machine. */
export const grouped = (count: number): string => String(count).replace(/(?<!\..*)\B(?=(\d{3})+$)/g, ',');

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${grouped(count)} ${count === 1 ? one : many}`;

export const milliseconds = (timeMs: number): string => `${timeMs.toFixed(timeMs < 1 ? 2 : 1)} ms`;

export function median(values: readonly number[]): number {
  const sorted = Float64Array.from(values).sort();
  return (sorted[sorted.length >> 1]! + sorted[(sorted.length - 1) >> 1]!) / 2;
}
