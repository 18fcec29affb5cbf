import { TercioError, type DataPath } from '@tercio/core';

const MAX_SHOWN_LENGTH = 40;

export function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, MAX_SHOWN_LENGTH));
  if (typeof value === 'object' && value) return Array.isArray(value) ? `a list of ${value.length}` : 'an object';
  return value === undefined ? 'nothing' : String(value);
}

export function misuse(message: string): never {
  throw new TercioError(message, { code: 'usage' });
}

export function badData(path: DataPath, message: string): never {
  throw new TercioError(message, { code: 'data', path });
}

export function whole(name: string, value: number, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  return misuse(`${name} must be a whole number from ${least} to ${most}, but got ${shown(value)}.`);
}

/** Makes an error uncaught, as one in an event listener is, without unwinding the caller. */
export function throwLater(error: unknown): void {
  queueMicrotask(() => {
    throw error;
  });
}
