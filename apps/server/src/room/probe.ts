import type { TickResult, World } from '@tercio/core';

/** Watches a game from inside its room. */
export interface Probe {
  /** After every tick, before the next. `tickMs` is the time that the world took. */
  observe(result: TickResult, tickMs: number): void;
  /** At each beat, and before the result. What it returns is plain data, and reaches the listeners as `samples`. */
  drain(): unknown;
  close(): void;
}

/** `plan` is the `probe` of the server's `Rooms`. */
export async function openProbe(_world: World, _plan: unknown): Promise<Probe | undefined> {
  return undefined;
}
