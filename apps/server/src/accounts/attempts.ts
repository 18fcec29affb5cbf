import type { Clock } from '@tercio/core/network';
import { ServerError } from '../errors.js';
import type { Limits } from '../limits.js';

const MAX_COUNTERS = 100_000;

/**
 * Counts wrong passwords. The tight limit is on a name from one address, so that a stranger cannot lock a player out
 * cheaply; looser ones stop one address from trying many names, and many addresses from trying one.
 */
export class Attempts {
  private readonly limits: Limits;
  private readonly clock: Clock;
  /** Oldest first. */
  private readonly counters = new Map<string, { count: number; readonly endsAtMs: number }>();

  constructor(limits: Limits, clock: Clock) {
    this.limits = limits;
    this.clock = clock;
  }

  /** An attempt counts from its start, so that many at once gain nothing. Call the result if it turns out not to be wrong. */
  begin(name: string, address: string): () => void {
    const { limits, counters } = this;
    const nowMs = this.clock.nowMs();
    for (const [key, { endsAtMs }] of counters) {
      if (endsAtMs > nowMs && counters.size < MAX_COUNTERS) break;
      counters.delete(key);
    }
    const allowances = [
      [`${address}\n${name}`, limits.loginFailures],
      [`${address}\n`, limits.loginFailuresPerAddress],
      [`\n${name}`, limits.loginFailuresPerName],
    ] as const;
    for (const [key, most] of allowances) {
      const { count = 0, endsAtMs = 0 } = counters.get(key) ?? {};
      if (count < most) continue;
      const message = `Too many wrong passwords. Try again in ${Math.ceil((endsAtMs - nowMs) / 60_000)} min.`;
      throw new ServerError(429, 'too-many-attempts', message, endsAtMs - nowMs);
    }
    const counted = allowances.map(([key]) => {
      if (!counters.has(key)) counters.set(key, { count: 0, endsAtMs: nowMs + limits.loginWindowMs });
      return { key, counter: counters.get(key)! };
    });
    for (const { counter } of counted) counter.count++;
    // An attempt that cost no hash must leave nothing, or a flood of them would push out the counts of wrong ones.
    return () => {
      for (const { key, counter } of counted)
        if (--counter.count === 0 && counters.get(key) === counter) counters.delete(key);
    };
  }
}
