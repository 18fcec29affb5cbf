import { TercioError } from '@tercio/core';

export const MATCHMAKING_LIMITS = {
  /** Waiting in one queue. */
  tickets: 100_000,
  playersPerMatch: 128,
  /** Of one ticket. */
  regions: 32,
  preferences: 16,
  /** Of one preference. */
  choices: 64,
} as const;

export function expect(holds: boolean, expected: string, got: unknown): asserts holds {
  if (holds) return;
  const shown = typeof got === 'number' ? String(got) : JSON.stringify(got);
  throw new TercioError(`Expected ${expected}, but got ${shown}.`, { code: 'usage' });
}
