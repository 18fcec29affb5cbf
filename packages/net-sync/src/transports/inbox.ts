import type { Address, Arrival } from '@tercio/core/network';
import { NET_LIMITS } from '../limits.js';

/** What a transport has received and nobody has read. Each sender has its own limit, so a flood crowds out no one else. */
export class Inbox {
  private arrivals: Arrival[] = [];
  private readonly counts = new Map<Address, number>();

  /** Returns false if the sender's share was full, so that the arrival was dropped. */
  add(arrival: Arrival): boolean {
    const count = this.counts.get(arrival.from) ?? 0;
    if (count >= NET_LIMITS.inboxMessages + (arrival.kind === 'closed' ? 1 : 0)) return false;
    this.counts.set(arrival.from, count + 1);
    this.arrivals.push(arrival);
    return true;
  }

  take(): Arrival[] {
    const { arrivals } = this;
    this.arrivals = [];
    this.counts.clear();
    return arrivals;
  }
}
