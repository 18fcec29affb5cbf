import { TercioError } from '@tercio/core';

export function misuse(message: string): never {
  throw new TercioError(message, { code: 'usage' });
}

/** Returns an option that must be a whole number in this interval. */
export function whole(name: string, value: number, least: number, most = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  return misuse(`${name} must be a whole number ${range}, but got ${JSON.stringify(value) ?? 'nothing'}.`);
}

/** Returns an option that must be a number in this interval. */
export function between(name: string, value: number, least: number, most = Infinity): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  const range = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
  return misuse(`${name} must be a number ${range}, but got ${typeof value === 'string' ? `"${value}"` : value}.`);
}
