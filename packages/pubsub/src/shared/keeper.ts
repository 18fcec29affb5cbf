import type { TercioError } from '@tercio/core';
import { whole } from '../errors.js';
import { checkKey, type AttributeTypes } from '../model/attributes.js';
import { bytesOf, Ledger } from './ledger.js';
import { portionOf } from './portion.js';
import { BATCH_BYTES, decode, encode, Protocol } from './protocol.js';
import type { Answer, Reply, Request, Run, SharedOptions } from './protocol.js';

export interface KeeperOptions<Types extends AttributeTypes = AttributeTypes> extends SharedOptions<Types> {
  /** Which of the `shards` this is, from 0, the default. */
  readonly shard?: number;
  /** For how long a lost change can be repaired. The default is 10,000. */
  readonly historyMs?: number;
  /** Told of each message that could not be read. */
  readonly onError?: (error: TercioError) => void;
}

export interface Keeper {
  readonly rowCount: number;
  /** Stops, and lets its rows go. It does not close the bus. */
  close(): void;
}

/** History is cut this many times in each `historyMs`. */
const CUTS = 8;
/** A publisher speaks at least every few seconds, so one that has been silent for this long is gone. */
const WRITER_MEMORY_MS = 3_600_000;

/** Mercury's rendezvous point: it holds one shard of a table's rows, puts their writes in order, and repairs losses. */
export function rangeKeeper<const Types extends AttributeTypes>(options: KeeperOptions<Types>): Keeper {
  return new ShardKeeper(options as KeeperOptions);
}

class ShardKeeper implements Keeper {
  readonly close: () => void;
  private readonly protocol: Protocol;
  private readonly shard: number;
  private readonly epoch = crypto.randomUUID().slice(0, 8);
  private readonly ledger = new Ledger();
  private readonly writers = new Map<string, { count: number; silentMs: number }>();

  constructor(options: KeeperOptions) {
    const protocol = (this.protocol = new Protocol(options));
    this.shard = whole('shard', options.shard ?? 0, 0, protocol.shards - 1);
    const cutMs = whole('historyMs', options.historyMs ?? 10_000, CUTS, WRITER_MEMORY_MS) / CUTS;
    const subject = protocol.subject('keeper', this.shard);
    const stop = protocol.listen(subject, (bytes) => this.receive(decode(bytes)), options.onError);
    const versions: number[] = [];
    const timer = setInterval(() => {
      if (versions.push(this.ledger.version) > CUTS) this.ledger.forget(versions.shift()!);
      for (const [id, writer] of this.writers)
        if ((writer.silentMs += cutMs) > WRITER_MEMORY_MS) this.writers.delete(id);
    }, cutMs);
    this.close = () => [stop(), clearInterval(timer)];
  }

  get rowCount(): number {
    return this.ledger.rowCount;
  }

  private receive(request: Request): void {
    if (typeof request.from !== 'string') throw new Error('It is no request.');
    if (request.layout !== this.protocol.layout) this.reply(request.from, { kind: 'mismatch', shard: this.shard });
    else if (request.kind === 'write') this.write(request);
    else this.answer(request);
  }

  private write({ from, acknowledged, first, writes }: Extract<Request, { kind: 'write' }>): void {
    const { protocol, ledger, shard, epoch } = this;
    const writer = { count: Math.max(acknowledged, this.writers.get(from)?.count ?? 0), silentMs: 0 };
    const missed = first > writer.count;
    const fresh = (missed ? [] : writes.slice(writer.count - first)).map(([key, row]) => {
      checkKey(key);
      // A copy, so that one row does not keep its whole message in memory.
      return {
        key,
        row: row && new Uint8Array(row),
        to: row ? protocol.schema.grid.cellOf(protocol.decodeRow(row)) : undefined,
      };
    });
    const starts = new Map<number, number>();
    const touch = (cell: number): unknown => starts.has(cell) || starts.set(cell, ledger.headOf(cell));
    for (const { key, row, to } of fresh) ledger.write(key, row, to, touch);
    writer.count += fresh.length;
    this.writers.set(from, writer);
    for (const start of starts) this.broadcast(ledger.since(start)!);
    ledger.forget(0);
    this.reply(from, { kind: 'written', shard, epoch, count: writer.count, missed });
  }

  private broadcast([cell, firstPlace, changes]: Run): void {
    const { protocol, shard, epoch, ledger } = this;
    for (let start = 0, end = 0; start < changes.length; start = end) {
      for (let bytes = 0; end < changes.length && bytes < BATCH_BYTES / 2; end++) bytes += bytesOf(changes[end]!);
      const run: Run = [cell, firstPlace + start, changes.slice(start, end)];
      protocol.bus.publish(protocol.subject('cell', cell), encode([shard, epoch, ledger.oldest, run]));
    }
  }

  /** A subscriber that lacks nothing gets no answer. */
  private answer({ from, serial, epoch, marks, wanted }: Extract<Request, { kind: 'ask' }>): void {
    const { ledger, shard } = this;
    const wants = new Set(wanted);
    const asked = marks.filter(([cell]) => wants.has(cell));
    const repairs = asked.filter(([, place]) => place >= 0).map((mark) => ledger.since(mark));
    const isReset = (epoch !== this.epoch && marks.some(([, place]) => place >= 0)) || repairs.includes(undefined);
    const due = isReset ? [] : (repairs as Run[]).filter(([, , changes]) => changes.length > 0);
    const fresh = isReset ? marks : asked.filter(([, place]) => place < 0);
    if (due.length + fresh.length === 0) return;
    const portion = portionOf(ledger, due, fresh);
    const heads: Answer['heads'] = portion.wholes.length > 0 ? marks.map(([cell]) => [cell, ledger.headOf(cell)]) : [];
    const { version, oldest } = ledger;
    this.reply(from, {
      kind: 'answer',
      shard,
      epoch: this.epoch,
      oldest,
      serial,
      version,
      isReset,
      heads,
      ...portion,
    });
  }

  private reply(party: string, reply: Reply): void {
    const { protocol, shard } = this;
    const [subject, bytes] = [protocol.subject('party', party), encode(reply)];
    if (reply.kind !== 'answer' || bytes.length <= BATCH_BYTES) return protocol.bus.publish(subject, bytes);
    const count = Math.ceil(bytes.length / BATCH_BYTES);
    for (let index = 0; index < count; index++) {
      const part = bytes.subarray(index * BATCH_BYTES, (index + 1) * BATCH_BYTES);
      protocol.bus.publish(subject, encode({ kind: 'part', shard, serial: reply.serial, index, count, bytes: part }));
    }
  }
}
