import type { RangeKey } from '@tercio/core/network';
import { PUBSUB_LIMITS } from '../limits.js';
import { sizeOf, type Change, type Mark, type Run } from './protocol.js';

interface Stream {
  readonly rows: Map<RangeKey, Change>;
  /** The latest changes, of which the first `forgotten` are waiting to be cut off. */
  log: Change[];
  forgotten: number;
  head: number;
}

/** Where a row last was in a cell that it has left. */
type Trail = Map<number, number>;

const MARK_BYTES = 16;
export const bytesOf = ([, key, row, after]: Change): number => sizeOf(key, row) + MARK_BYTES * (after?.length ?? 0);

/** A keeper's rows, and each cell's recent changes. */
export class Ledger {
  version = 0;
  /** The least version of which every change is still held. */
  oldest = 1;
  private readonly streams = new Map<number, Stream>();
  private readonly homes = new Map<RangeKey, number>();
  /** A removed row keeps its trail, in case its key comes back. */
  private readonly trails = new Map<RangeKey, Trail>();
  /** The cell of each change that is held, oldest first, from `next` on. */
  private history: number[] = [];
  private next = 0;
  private historyBytes = 0;

  get rowCount(): number {
    return this.homes.size;
  }

  headOf(cell: number): number {
    return this.streams.get(cell)?.head ?? 0;
  }

  rowsIn(cell: number): Change[] {
    return [...(this.streams.get(cell)?.rows.values() ?? [])];
  }

  /** The changes after a place, or nothing if some are forgotten. */
  since([cell, place]: Mark): Run | undefined {
    const { log = [], forgotten = 0, head = 0 } = this.streams.get(cell) ?? {};
    const start = log.length - (head - place);
    return start < forgotten || place > head ? undefined : [cell, place + 1, log.slice(start)];
  }

  /** `to` is the row's cell, unless it is removed. `touch` is told of each cell before it changes. */
  write(key: RangeKey, row: Uint8Array | null, to: number | undefined, touch: (cell: number) => void): void {
    const from = this.homes.get(key);
    if (from === undefined && to === undefined) return;
    const change: Change = [++this.version, key, row, null];
    if (from !== undefined) {
      touch(from);
      this.append(from, change);
    }
    if (from !== undefined && from !== to) {
      const { rows, head } = this.stream(from);
      rows.delete(key);
      this.homes.delete(key);
      this.trails.set(key, (this.trails.get(key) ?? new Map()).set(from, head));
    }
    if (to === undefined) return;
    this.stream(to).rows.set(key, change);
    if (from === to) return;
    touch(to);
    this.homes.set(key, to);
    this.append(to, [this.version, key, row, [...(this.trails.get(key) ?? [])]]);
  }

  /** Forgets the changes up to a version, and later ones too if they take too much room. */
  forget(version: number): void {
    while (this.next < this.history.length) {
      const cell = this.history[this.next]!;
      const stream = this.stream(cell);
      const change = stream.log[stream.forgotten]!;
      if (change[0] > version && this.historyBytes <= PUBSUB_LIMITS.historyBytes) break;
      this.next++;
      this.oldest = change[0] + 1;
      this.historyBytes -= bytesOf(change);
      const trail = this.trails.get(change[1]);
      const place = stream.head - stream.log.length + ++stream.forgotten;
      if (trail?.get(cell) === place && trail.delete(cell) && trail.size === 0) this.trails.delete(change[1]);
      if (2 * stream.forgotten >= stream.log.length)
        [stream.log, stream.forgotten] = [stream.log.slice(stream.forgotten), 0];
    }
    if (2 * this.next > this.history.length) [this.history, this.next] = [this.history.slice(this.next), 0];
  }

  private append(cell: number, change: Change): void {
    const stream = this.stream(cell);
    stream.log.push(change);
    stream.head++;
    this.history.push(cell);
    this.historyBytes += bytesOf(change);
  }

  private stream(cell: number): Stream {
    return (
      this.streams.get(cell) ?? this.streams.set(cell, { rows: new Map(), log: [], forgotten: 0, head: 0 }).get(cell)!
    );
  }
}
