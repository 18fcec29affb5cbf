import { TercioError } from '@tercio/core';
import type { RangeCondition, RangeKey, RangeRow, RangeSubscription, RangeTable } from '@tercio/core/network';
import { misuse, throwLater, whole } from '../errors.js';
import { checkKey, type AttributeTypes, type RowOf } from '../model/attributes.js';
import { Matcher, newWatcher, type Watcher } from '../model/matcher.js';
import type { Filter } from '../model/schema.js';
import { BATCH_BYTES, decode, encode, Protocol } from './protocol.js';
import type { Broadcast, Reply, SharedOptions } from './protocol.js';
import { Reader } from './reader.js';
import { Writer } from './writer.js';

export interface SharedTableOptions<Types extends AttributeTypes = AttributeTypes> extends SharedOptions<Types> {
  /** How often to ask after quiet cells and unacknowledged writes. The default is 500. */
  readonly repairMs?: number;
  /** A keeper that this party wrote to has started again, with no rows. Publish yours again. */
  readonly onRestart?: () => void;
  /** Told of a message that could not be read, and of a keeper with another schema, which is otherwise thrown. */
  readonly onError?: (error: TercioError) => void;
}

export interface SharedTable<Row = RangeRow> extends RangeTable<Row> {
  /** `delivered` counts the rows that the bus has brought, before the exact filter. */
  readonly stats: { readonly messages: number; readonly bytes: number; readonly delivered: number };
  /** Whether the keepers have written all that was published here so far. It answers false at the deadline, or on `close`. */
  flush(timeoutMs?: number): Promise<boolean>;
  /** Ends the subscriptions, and gives up unacknowledged writes. Rows stay with their keepers, and the bus stays open. */
  close(): void;
}

const MAX_TIMER_MS = 2 ** 31 - 1;

/** One party's end of a table on a bus. Its subscriptions share one copy of the cells that they touch. */
export function sharedTable<const Types extends AttributeTypes>(
  options: SharedTableOptions<Types>,
): SharedTable<RowOf<Types>> {
  return new Party(options as SharedTableOptions) as SharedTable as SharedTable<RowOf<Types>>;
}

class Party implements SharedTable {
  readonly stats = { messages: 0, bytes: 0, delivered: 0 };
  private readonly options: SharedTableOptions;
  private readonly protocol: Protocol;
  private readonly matcher: Matcher;
  private readonly readers: Reader[] = [];
  private readonly writers: Writer[] = [];
  /** For each followed cell, what ends its subscription on the bus. */
  private readonly cells = new Map<number, () => void>();
  private readonly watchers = new Set<Watcher>();
  /** Filters whose cells have not all come: the oldest, so that a restless mover still gets somewhere, and the newest. */
  private readonly moves = new Map<Watcher, Filter[]>();
  private readonly parts = new Map<number, { serial: number; pieces: Uint8Array[]; count: number }>();
  private readonly flushes = new Set<{ counts: number[]; end(isWritten: boolean): void }>();
  private readonly stop: () => void;
  private isScheduled = false;
  private isMismatched = false;
  private isClosed = false;

  constructor(options: SharedTableOptions) {
    const protocol = (this.protocol = new Protocol(options));
    const repairMs = whole('repairMs', options.repairMs ?? 500, 1, 60_000);
    const sender = { from: crypto.randomUUID(), layout: protocol.layout };
    this.options = options;
    this.matcher = new Matcher(protocol.schema);
    const gap = (): void =>
      this.watchers.forEach((watcher) => watcher.filter && this.matcher.note(watcher, { kind: 'gap' }));
    const onRestart = (): void => queueMicrotask(() => this.isClosed || options.onRestart?.());
    for (let shard = 0; shard < protocol.shards; shard++) {
      const send = (bytes: Uint8Array): void => protocol.bus.publish(protocol.subject('keeper', shard), bytes);
      this.readers.push(
        new Reader(protocol, this.matcher, { gap, ask: (ask) => send(encode({ kind: 'ask', ...sender, ...ask })) }),
      );
      this.writers.push(new Writer((batch) => send(encode({ kind: 'write', ...sender, ...batch })), onRestart));
    }
    const unsubscribe = this.listen(protocol.subject('party', sender.from), (bytes) => this.receive(decode(bytes)));
    const timer = setInterval(() => this.round(), repairMs);
    this.stop = () => [unsubscribe(), clearInterval(timer)];
  }

  publish(key: RangeKey, row: RangeRow): void {
    this.write(key, this.protocol.encodeRow(row));
  }

  remove(key: RangeKey): void {
    this.write(key, null);
  }

  subscribe(first: RangeCondition, listener: Watcher['listener']): RangeSubscription {
    if (this.isClosed) misuse('Cannot subscribe: the table is closed.');
    const watcher = newWatcher(listener);
    const move = (condition: RangeCondition): void => {
      const filter = this.protocol.schema.filterOf(condition);
      if (watcher.isClosed) return;
      this.moves.set(watcher, [...(this.moves.get(watcher)?.slice(0, 1) ?? []), filter]);
      for (const cell of filter.cells) if (!this.cells.has(cell)) this.follow(cell);
      this.schedule();
    };
    move(first);
    this.watchers.add(watcher);
    return { move, close: () => this.release(watcher) };
  }

  async flush(timeoutMs = 10_000): Promise<boolean> {
    whole('timeoutMs', timeoutMs, 0, MAX_TIMER_MS);
    if (this.isClosed) return false;
    return new Promise((resolve) => {
      const end = (isWritten: boolean): void => {
        clearTimeout(timer);
        this.flushes.delete(flush);
        resolve(isWritten);
      };
      const [flush, timer] = [
        { counts: this.writers.map(({ count }) => count), end },
        setTimeout(end, timeoutMs, false),
      ];
      this.flushes.add(flush);
      this.schedule();
    });
  }

  close(): void {
    if (this.isClosed) return;
    for (const writer of this.writers) writer.flush();
    this.isClosed = true;
    this.stop();
    for (const unsubscribe of this.cells.values()) unsubscribe();
    for (const watcher of this.watchers) this.release(watcher);
    for (const { end } of this.flushes) end(false);
  }

  private write(key: RangeKey, row: Uint8Array | null): void {
    if (this.isClosed) misuse('Cannot write: the table is closed.');
    checkKey(key);
    this.writers[this.protocol.shardOf(key)]!.add([key, row]);
    this.schedule();
  }

  private release(watcher: Watcher): void {
    this.matcher.release(watcher);
    this.watchers.delete(watcher);
    this.moves.delete(watcher);
  }

  private listen(subject: string, receive: (bytes: Uint8Array) => void): () => void {
    const counted = (bytes: Uint8Array): void => {
      this.stats.messages++;
      this.stats.bytes += bytes.length;
      receive(bytes);
      this.settle();
    };
    return this.protocol.listen(subject, counted, this.options.onError);
  }

  private follow(cell: number): void {
    const hear = (bytes: Uint8Array): void => {
      const broadcast = decode<Broadcast>(bytes);
      this.stats.delivered += broadcast[3][2].length;
      this.readers[broadcast[0]]!.hear(broadcast);
    };
    this.cells.set(cell, this.listen(this.protocol.subject('cell', cell), hear));
    for (const reader of this.readers) reader.follow(cell);
  }

  private receive(reply: Reply): void {
    if (reply.kind === 'written') this.writers[reply.shard]!.receive(reply);
    else if (reply.kind === 'part') this.gather(reply);
    else if (reply.kind === 'answer') {
      for (const [, , changes] of reply.runs) this.stats.delivered += changes.length;
      for (const [, rows] of reply.wholes) this.stats.delivered += rows.length;
      this.readers[reply.shard]!.receive(reply);
    } else if (reply.kind === 'mismatch' && !this.isMismatched) {
      this.isMismatched = true;
      const message = `Keeper ${reply.shard} of ${this.protocol.name} has other attributes, cells or shards than this party, or another version of Tercio.`;
      (this.options.onError ?? throwLater)(new TercioError(message, { code: 'network' }));
    }
  }

  private gather({ shard, serial, index, count, bytes }: Extract<Reply, { kind: 'part' }>): void {
    if (serial > (this.parts.get(shard)?.serial ?? 0)) this.parts.set(shard, { serial, pieces: [], count: 0 });
    const answer = this.parts.get(shard)!;
    if (serial < answer.serial || answer.pieces[index]) return;
    answer.pieces[index] = bytes;
    if (++answer.count < count) return;
    const joined = new Uint8Array((count - 1) * BATCH_BYTES + answer.pieces[count - 1]!.length);
    answer.pieces.splice(0).forEach((piece, i) => joined.set(piece, i * BATCH_BYTES));
    this.receive(decode(joined));
  }

  /** Cells are let go only here, so that a subscription that wavers on an edge does not fetch one again and again. */
  private round(): void {
    const filters = [...this.watchers].flatMap((watcher) =>
      [watcher.filter ?? [], this.moves.get(watcher) ?? []].flat(),
    );
    const needed = new Set(filters.flatMap(({ cells }) => cells));
    for (const [cell, unsubscribe] of this.cells) {
      if (needed.has(cell)) continue;
      unsubscribe();
      this.cells.delete(cell);
      for (const reader of this.readers) reader.unfollow(cell);
    }
    for (const reader of this.readers) reader.advance();
    for (const end of [...this.readers, ...this.writers]) end.round();
    this.settle();
  }

  /** All that one task does travels together. */
  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    queueMicrotask(() => {
      this.isScheduled = false;
      if (this.isClosed) return;
      for (const writer of this.writers) writer.flush();
      this.settle();
    });
  }

  private settle(): void {
    const hasCome = (cell: number): boolean => this.readers.every((reader) => reader.has(cell));
    for (const [watcher, filters] of this.moves) {
      const place = filters.findLastIndex(({ cells }) => cells.every(hasCome));
      if (place >= 0) this.matcher.aim(watcher, filters.splice(0, place + 1).at(-1)!);
      if (filters.length === 0) this.moves.delete(watcher);
    }
    for (const reader of this.readers) reader.flush();
    for (const { counts, end } of this.flushes)
      if (this.writers.every(({ acknowledged }, i) => acknowledged >= counts[i]!)) end(true);
    this.matcher.tell();
  }
}
