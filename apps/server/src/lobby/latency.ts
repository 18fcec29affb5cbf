import { randomUUID } from 'node:crypto';
import type { Clock } from '@tercio/core';

const TRIPS = 5;
const MAX_ACCOUNTS = 100_000;
/** Also what is assumed of an account that has not been measured. */
const SLOWEST_MS = 500;

interface Link {
  readonly challenge: string;
  readonly sentAtMs: number;
  readonly tripsMs: readonly number[];
}

/** Times round trips on the server's own clock. A client must echo a word that it cannot guess, so it cannot seem quicker than it is. */
export class Latencies {
  private readonly clock: Clock;
  /** The longest unheard comes first. */
  private readonly links = new Map<number, Link>();

  constructor(clock: Clock) {
    this.clock = clock;
  }

  /** Ends a round trip if `echo` is the last challenge, and begins the next. */
  ping(accountId: number, echo: string | undefined): { challenge: string; latencyMs: number | null } {
    const [link, nowMs] = [this.links.get(accountId), this.clock.nowMs()];
    const trip = link && link.challenge === echo ? [nowMs - link.sentAtMs] : [];
    const next = {
      challenge: randomUUID(),
      sentAtMs: nowMs,
      tripsMs: [...(link?.tripsMs ?? []), ...trip].slice(-TRIPS),
    };
    this.links.delete(accountId);
    this.links.set(accountId, next);
    if (this.links.size > MAX_ACCOUNTS) this.links.delete(this.links.keys().next().value!);
    return { challenge: next.challenge, latencyMs: next.tripsMs.length > 0 ? this.of(accountId) : null };
  }

  /** The least of the last few, since a busy moment only ever adds to one. */
  of(accountId: number): number {
    return Math.min(SLOWEST_MS, ...(this.links.get(accountId)?.tripsMs ?? []));
  }
}
