import type { RangeKey, RangeRow } from '@tercio/core/network';
import { PUBSUB_LIMITS } from '../limits.js';
import type { Matcher } from '../model/matcher.js';
import type { Answer, Broadcast, Change, Mark, Protocol, Run } from './protocol.js';

/** One cell of one keeper, as a subscriber has it. */
interface Stream {
  /** The first request that could name it. */
  readonly firstSerial: number;
  /** The last change that has been applied, or that `whole` includes. -1 until the cell has come whole. */
  place: number;
  /** The cell's rows, until every other cell has caught up with the moment at which they were read. */
  whole: { readonly rows: readonly Change[]; readonly heads: readonly Mark[]; readonly version: number } | undefined;
  readonly waiting: Map<number, { readonly change: Change; readonly oldest: number }>;
  /** Whether it has gone forward since the last round, and whether it has been asked for since it last did. */
  hasMoved: boolean;
  isAsked: boolean;
}

interface ReaderHost {
  ask(request: { serial: number; epoch: string; marks: Mark[]; wanted: number[] }): void;
  gap(): void;
}

const isLive = (stream: Stream | undefined): boolean => stream !== undefined && stream.place >= 0 && !stream.whole;

/**
 * Turns one keeper's cell streams, which lose and overtake, into each row's writes in order. A cell's changes are applied
 * by place. Across cells, a row's arrival waits for its departures, and a new cell waits for the others to catch up with it.
 */
export class Reader {
  private readonly protocol: Protocol;
  private readonly matcher: Matcher;
  private readonly host: ReaderHost;
  private readonly streams = new Map<number, Stream>();
  /** Of the rows that this keeper has put in the matcher. Negative from before a reset, and 0 from an earlier epoch. */
  private readonly versions = new Map<RangeKey, number>();
  /** The streams that hold something unapplied, and those to ask for. */
  private readonly busy = new Set<number>();
  private readonly wanted = new Set<number>();
  private epoch = '';
  private serial = 0;
  private accepted = { serial: 0, version: 0 };
  /** Rows' trails no longer lead to changes before this version, so one that is applied now may be out of order. */
  private oldest = 0;
  private waitingCount = 0;

  constructor(protocol: Protocol, matcher: Matcher, host: ReaderHost) {
    this.protocol = protocol;
    this.matcher = matcher;
    this.host = host;
  }

  has(cell: number): boolean {
    return isLive(this.streams.get(cell));
  }

  follow(cell: number): void {
    this.open(cell, this.serial + 1);
    this.want(cell);
  }

  /** Call `advance` afterwards, since other cells may have been waiting for this one. */
  unfollow(cell: number): void {
    this.waitingCount -= this.streams.get(cell)!.waiting.size;
    for (const collection of [this.streams, this.busy, this.wanted]) collection.delete(cell);
    for (const key of this.matcher.keysIn(cell)) if (this.versions.delete(key)) this.matcher.write(key, undefined);
  }

  /** Asks after every cell that has stood still for a round, since its last message may be the one that was lost. */
  round(): void {
    for (const [cell, stream] of this.streams) {
      if (!stream.hasMoved) this.wanted.add(cell);
      stream.hasMoved = false;
    }
  }

  flush(): void {
    if (this.wanted.size === 0) return;
    const marks = Array.from(this.streams, ([cell, { place }]): Mark => [cell, place]);
    this.host.ask({ serial: ++this.serial, epoch: this.epoch, marks, wanted: [...this.wanted] });
    this.wanted.clear();
  }

  /** Only an answer can bring a new epoch, since a broadcast may be a dead keeper's last. */
  hear([, epoch, oldest, run]: Broadcast): void {
    if (epoch === this.epoch) this.hold(run, oldest);
    else this.want(run[0]);
    this.advance();
  }

  receive(answer: Answer): void {
    const { serial, version, epoch, oldest, heads } = answer;
    let isNews = false;
    if (epoch !== this.epoch || answer.isReset) {
      if (serial <= this.accepted.serial) return;
      this.reset(serial, epoch);
    }
    // Cells come whole in the keeper's order and in ours, so that `heads` has every cell that came before.
    if (answer.wholes.length > 0 && serial >= this.accepted.serial && version >= this.accepted.version) {
      this.accepted = { serial, version };
      const places = new Map(heads);
      for (const [cell, rows] of answer.wholes) {
        const stream = this.streams.get(cell);
        if (!stream || stream.place >= 0 || serial < stream.firstSerial) continue;
        Object.assign(stream, {
          place: places.get(cell)!,
          whole: { rows, heads, version },
          hasMoved: true,
          isAsked: false,
        });
        for (const place of stream.waiting.keys())
          if (place <= stream.place && stream.waiting.delete(place)) this.waitingCount--;
        this.busy.add(cell);
        isNews = true;
      }
    }
    const { waitingCount } = this;
    for (const run of answer.runs) this.hold(run, oldest);
    // Of two answers to the same question, only the first leads on.
    if (isNews || this.waitingCount > waitingCount) for (const cell of answer.rest) this.wantMore(cell);
    this.advance();
  }

  advance(): void {
    const met = new Set<readonly Mark[]>();
    for (let hasMoved = true; hasMoved;) {
      hasMoved = false;
      for (const cell of this.busy) {
        const stream = this.streams.get(cell)!;
        while (this.step(cell, stream, met)) hasMoved = stream.hasMoved = true;
        if (!stream.whole && stream.waiting.size === 0) this.busy.delete(cell);
      }
    }
    for (const cell of this.busy) {
      const { whole, waiting, place } = this.streams.get(cell)!;
      const needs = whole?.heads ?? waiting.get(place + 1)?.change[3] ?? [[cell, place + 1] as const];
      if (met.has(needs)) continue;
      met.add(needs);
      for (const mark of needs) if (!this.hasReached(mark)) this.wantNext(mark[0]);
    }
  }

  /** `met` saves checking the same heads for each of the cells that came with them. */
  private step(cell: number, stream: Stream, met: Set<readonly Mark[]>): boolean {
    const { whole, waiting } = stream;
    if (whole) {
      if (!met.has(whole.heads) && !whole.heads.every(this.hasReached)) return false;
      if (whole.version + 1 < this.oldest) return this.startAgain();
      met.add(whole.heads);
      const present = new Set(whole.rows.map(([, key]) => key));
      for (const key of this.matcher.keysIn(cell))
        if (!present.has(key) && this.versions.delete(key)) this.matcher.write(key, undefined);
      stream.whole = undefined;
      for (const change of whole.rows) this.apply(change);
      return true;
    }
    const next = stream.place < 0 ? undefined : waiting.get(stream.place + 1);
    if (!next || next.change[3]?.every(this.hasReached) === false) return false;
    const [version, key, , after] = next.change;
    const held = this.versions.get(key) ?? 0;
    // A row that arrives while it is still held elsewhere has left there longer ago than its trail goes back.
    if (version < this.oldest || (after && held > 0 && held !== version)) return this.startAgain();
    this.oldest = Math.max(this.oldest, next.oldest);
    waiting.delete(++stream.place);
    this.waitingCount--;
    stream.isAsked = false;
    this.apply(next.change);
    return true;
  }

  private readonly hasReached = ([cell, place]: Mark): boolean => (this.streams.get(cell)?.place ?? place) >= place;

  private apply([version, key, bytes]: Change): void {
    if (Math.abs(this.versions.get(key) ?? 0) === version) return void this.versions.set(key, version);
    const row: RangeRow | undefined = bytes ? this.protocol.decodeRow(bytes) : undefined;
    const isKept = row !== undefined && this.has(this.protocol.schema.grid.cellOf(row));
    if (isKept) this.versions.set(key, version);
    else this.versions.delete(key);
    this.matcher.write(key, row, isKept);
  }

  private hold([cell, firstPlace, changes]: Run, oldest: number): void {
    const stream = this.streams.get(cell);
    if (!stream) return;
    // What follows on from a cell's place is always taken, or a full buffer could never drain.
    const isNext = firstPlace <= stream.place + 1 && !stream.waiting.has(stream.place + 1);
    changes.forEach((change, i) => {
      if (firstPlace + i <= stream.place || stream.waiting.has(firstPlace + i)) return;
      if (!isNext && this.waitingCount >= PUBSUB_LIMITS.waitingChanges) return;
      // A repair may be as old as the history, which says nothing of its own trails.
      stream.waiting.set(firstPlace + i, { change, oldest: Math.min(oldest, change[0]) });
      this.waitingCount++;
      this.busy.add(cell);
    });
  }

  private wantNext(cell: number): void {
    const { waiting, place } = this.streams.get(cell)!;
    if (!waiting.has(place + 1)) this.want(cell);
  }

  private want(cell: number): void {
    const stream = this.streams.get(cell);
    if (!stream || stream.isAsked) return;
    stream.isAsked = true;
    this.wanted.add(cell);
  }

  private wantMore(cell: number): void {
    const stream = this.streams.get(cell);
    if (!stream) return;
    stream.isAsked = stream.hasMoved = true;
    this.wanted.add(cell);
  }

  private open(cell: number, firstSerial: number): void {
    this.streams.set(cell, {
      firstSerial,
      place: -1,
      whole: undefined,
      waiting: new Map(),
      hasMoved: true,
      isAsked: false,
    });
  }

  private startAgain(): false {
    this.reset(this.serial + 1, this.epoch);
    for (const cell of this.streams.keys()) this.want(cell);
    return false;
  }

  /** Rows stay until their cells come whole again, so that subscribers are told only of what differs. */
  private reset(serial: number, epoch: string): void {
    if (this.epoch !== '') this.host.gap();
    for (const [key, version] of this.versions) this.versions.set(key, epoch === this.epoch ? -Math.abs(version) : 0);
    for (const [cell, { firstSerial }] of this.streams) this.open(cell, Math.max(serial, firstSerial));
    this.busy.clear();
    this.epoch = epoch;
    this.accepted = { serial: serial - 1, version: 0 };
    this.oldest = this.waitingCount = 0;
  }
}
