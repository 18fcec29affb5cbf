import type { Snapshot } from '@tercio/core';
import type { Clock } from '@tercio/core/network';
import type { Seat } from '../hosting/reception.js';
import type { Link } from '../link/link.js';
import type { Feed } from './feed.js';
import type { Views } from './views.js';

/** However late the next tick is, a round keeps the pace to end within this time, and serves this many at once. */
const MAX_ROUND_MS = 500;
const LEAST_AT_ONCE = 16;

interface Recipient {
  readonly seat: Seat;
  readonly link: Link;
  readonly feed: Feed;
  /** Of the player's last command in the state. */
  readonly serial: number;
}

/**
 * One state on its way to every client. Ticks come first: a round that does not fit before the next tick goes on after it,
 * so a crowded server sends patches less often and keeps its tickrate.
 */
export class Round {
  readonly state: Snapshot;
  private readonly views: Views;
  private readonly clock: Clock;
  private recipients: readonly Recipient[];
  private servedCount = 0;
  private beganAtMs: number | undefined;

  constructor(state: Snapshot, recipients: readonly Recipient[], views: Views, clock: Clock) {
    this.state = state;
    this.recipients = recipients;
    this.views = views;
    this.clock = clock;
  }

  get tick(): number {
    return this.state.tick;
  }

  get isOver(): boolean {
    return this.servedCount === this.recipients.length;
  }

  /** Sends patches until the time is up, and returns how many. */
  serve(nowMs: number, untilMs: number): number {
    const { views, clock, servedCount: first } = this;
    const beganAtMs = (this.beganAtMs ??= this.begin(nowMs));
    const owedCount = Math.max(first + LEAST_AT_ONCE, (this.recipients.length * (nowMs - beganAtMs)) / MAX_ROUND_MS);
    while (!this.isOver && (this.servedCount < owedCount || clock.nowMs() < untilMs)) {
      const { seat, link, feed, serial } = this.recipients[this.servedCount++]!;
      if (seat.link === link) feed.send(views.show(seat.player, feed.spareSheet), serial);
    }
    return this.servedCount - first;
  }

  private begin(nowMs: number): number {
    const { state, recipients } = this;
    this.recipients = recipients.filter(
      ({ seat, link, feed }) => seat.link === link && feed.isReady(state.tick, nowMs),
    );
    const viewers = this.recipients.map(({ seat }) => seat.player);
    if (viewers.length > 0) this.views.prepare(state, viewers, recipients.length);
    return nowMs;
  }
}
