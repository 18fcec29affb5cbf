import { TercioError } from '@tercio/core';
import { PUBSUB_LIMITS } from '../limits.js';
import { BATCH_BYTES, sizeOf, type Reply, type Write } from './protocol.js';

/** A publisher with nothing to say speaks once in this many rounds, to learn whether its keeper is a new one. */
const IDLE_ROUNDS = 8;
/** What may be on its way at once. A NATS server cuts off a reader that falls far behind. */
const WINDOW_BYTES = 4 * BATCH_BYTES;

type Send = (batch: { acknowledged: number; first: number; writes: readonly Write[] }) => void;

/** Takes a publisher's writes to one keeper, in order and once each. */
export class Writer {
  acknowledged = 0;
  private readonly send: Send;
  private readonly onRestart: () => void;
  private readonly backlog: Write[] = [];
  private backlogBytes = 0;
  /** How much of the backlog is on its way. */
  private sent = { count: 0, bytes: 0 };
  private stalledRounds = 0;
  private hasGoneBack = false;
  private epoch: string | undefined;

  constructor(send: Send, onRestart: () => void) {
    this.send = send;
    this.onRestart = onRestart;
  }

  get count(): number {
    return this.acknowledged + this.backlog.length;
  }

  add(write: Write): void {
    const bytes = sizeOf(...write);
    if (this.backlogBytes + bytes > PUBSUB_LIMITS.backlogBytes) {
      const message = `${this.backlog.length} writes are waiting for a keeper, and the limit is ${PUBSUB_LIMITS.backlogBytes} bytes. Await flush().`;
      throw new TercioError(message, { code: 'network' });
    }
    this.backlog.push(write);
    this.backlogBytes += bytes;
  }

  flush(): void {
    const { backlog, sent, acknowledged } = this;
    while (sent.count < backlog.length && sent.bytes < WINDOW_BYTES) {
      const [start, limit] = [sent.count, sent.bytes + BATCH_BYTES];
      while (sent.count < backlog.length && sent.bytes < limit) sent.bytes += sizeOf(...backlog[sent.count++]!);
      this.send({ acknowledged, first: acknowledged + start, writes: backlog.slice(start, sent.count) });
    }
  }

  receive({ epoch, count, missed }: Extract<Reply, { kind: 'written' }>): void {
    if (count < this.acknowledged) return;
    for (const write of this.backlog.splice(0, count - this.acknowledged)) {
      this.acknowledged++;
      this.backlogBytes -= sizeOf(...write);
      if (this.sent.count > 0) this.sent = { count: this.sent.count - 1, bytes: this.sent.bytes - sizeOf(...write) };
      this.stalledRounds = 0;
      this.hasGoneBack = false;
    }
    // Every message behind a lost one is answered so, and going back once is enough.
    if (missed && !this.hasGoneBack) this.goBack();
    this.flush();
    const hasRestarted = this.epoch !== undefined && this.epoch !== epoch;
    this.epoch = epoch;
    if (hasRestarted) this.onRestart();
  }

  /** Call it once in each `repairMs`. */
  round(): void {
    const { acknowledged } = this;
    this.stalledRounds++;
    if (this.backlog.length > 0 && this.stalledRounds > 1) this.goBack();
    else if (this.count > 0 && this.stalledRounds % IDLE_ROUNDS === 0)
      this.send({ acknowledged, first: acknowledged, writes: [] });
    this.flush();
  }

  private goBack(): void {
    this.sent = { count: 0, bytes: 0 };
    this.hasGoneBack = true;
  }
}
