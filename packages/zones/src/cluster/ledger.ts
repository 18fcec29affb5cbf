import type { Command, Fault, Snapshot, TickResult } from '@tercio/core';
import type { RecordRange, Store, StoredRecord } from '@tercio/core/storage';
import { ZONE_LIMITS } from '../limits.js';
import { checkpointRecords, logRecord, makeRecord, type Checkpoint, type LogEntry } from './records.js';
import { Bell, persist, type Patience } from './waiting.js';

/**
 * A zone runs at most this many steps past what it has logged. A new lead relies on it, so it is part of the stored
 * format: any step that its predecessor may have run and not logged had no submitted commands.
 */
export const WINDOW_STEPS = 64;
const MAX_RECORD_BYTES = 16 << 20;
const PAGES_PER_WRITE = 4;

/** A tick of the whole world. */
export interface ClusterTick extends TickResult {
  /** Those that were submitted, with the refused. */
  readonly commands: readonly Command[];
  /** Submissions that the game was not given, such as a player's command that came by two zones. */
  readonly passed: readonly Command[];
  /** Its wall time in this zone, with every wait but that for the tickrate. */
  readonly tickMs: number;
}

/** Why a cluster runs no more ticks: it has reached its last, or one stopped on a fault. */
export interface Ending {
  readonly tick: number;
  readonly fault?: Fault;
}

/** What the lead stores for those who follow the cluster. */
export interface Bulletin {
  readonly ticks: readonly ClusterTick[];
  readonly ending?: Ending;
}

interface LedgerOptions extends Patience {
  readonly store: Store;
  readonly slot: string;
  /** Who has claimed the slot. */
  readonly writer: string;
  /** The first step that the slot's log lacks. */
  readonly durable: number;
  /** Every other zone has logged the steps before this one. */
  othersDurable(): number;
  onWritten(what: { readonly hasBulletin: boolean; readonly checkpoint?: Checkpoint }): void;
}

/** Writes a zone's log and checkpoints, off the tick. Once another has claimed the slot, `run` fails as a `conflict`. */
export class Ledger {
  /** The steps before this one are stored. */
  durable: number;
  private readonly options: LedgerOptions;
  private readonly entries: LogEntry[] = [];
  private ticks: ClusterTick[] = [];
  private ending: Ending | undefined;
  private pending: { readonly checkpoint: Checkpoint; readonly records: StoredRecord[] } | undefined;
  private readonly bulletins: { readonly position: number; readonly atMs: number }[] = [];
  private readonly work = new Bell();
  private readonly progress = new Bell();
  private isUrgent = false;
  private revision = 0;

  constructor(options: LedgerOptions) {
    this.options = options;
    this.durable = options.durable;
  }

  get hasCheckpointWaiting(): boolean {
    return this.pending !== undefined;
  }

  append(entry: LogEntry): void {
    if (this.entries.push(entry) >= WINDOW_STEPS / 2) this.hurry();
  }

  report({ origins: _, ...tick }: ClusterTick): void {
    this.ticks.push(tick);
    if (tick.commands.length > 0) this.hurry();
  }

  end(ending: Ending): void {
    this.ending = ending;
  }

  checkpoint(checkpoint: Checkpoint, snapshot: Snapshot): void {
    this.pending = { checkpoint, records: checkpointRecords(checkpoint, snapshot) };
  }

  /** Waits until the steps before this one, or else all so far, are stored. */
  async reach(step = this.durable + this.entries.length): Promise<void> {
    while (this.durable < step) {
      this.hurry();
      await this.progress.wait(this.options.retryMs, this.options.signal);
    }
  }

  /** Writes until the signal aborts. */
  async run(): Promise<never> {
    for (;;) {
      if (!this.isUrgent) await this.work.wait(this.options.retryMs, this.options.signal);
      this.isUrgent = false;
      await this.writeNext();
    }
  }

  private hurry(): void {
    this.isUrgent = true;
    this.work.ring();
  }

  private async writeNext(): Promise<void> {
    const [put, drop] = [[], []] as [StoredRecord[], RecordRange[]];
    let [count, bytes] = [0, 0];
    while (count < this.entries.length && bytes < MAX_RECORD_BYTES)
      bytes += this.entries[count++]!.packets.reduce((total, { length }) => total + length, 0);
    if (count > 0) put.push(logRecord(this.durable + count, this.entries.slice(0, count)));
    const hasBulletin = this.addBulletin(put, drop);

    // Whoever starts from this checkpoint cannot make the packets of earlier steps again, so nobody may still need them.
    const { pending } = this;
    const isDue = pending && pending.checkpoint.step <= Math.min(this.durable, this.options.othersDurable());
    if (isDue) put.push(...pending.records.splice(0, PAGES_PER_WRITE));
    const checkpoint = isDue && pending.records.length === 0 ? pending.checkpoint : undefined;
    if (checkpoint)
      drop.push({ kind: 'page', from: 0, to: checkpoint.step }, { kind: 'log', from: 0, to: checkpoint.step + 1 });
    if (put.length === 0) return;

    const { store, slot, writer } = this.options;
    const base = this.revision;
    await persist(() => store.write(slot, { writer, base, revision: ++this.revision, put, drop }), this.options);
    this.entries.splice(0, count);
    this.durable += count;
    if (checkpoint && this.pending === pending) this.pending = undefined;
    if (isDue && !checkpoint) this.isUrgent = true;
    this.progress.ring();
    this.options.onWritten({ hasBulletin, checkpoint });
  }

  /** Its position is the tick after its last, and one more if it has the ending. */
  private addBulletin(put: StoredRecord[], drop: RecordRange[]): boolean {
    const { ticks, ending, bulletins } = this;
    if (ticks.length === 0 && !ending) return false;
    [this.ticks, this.ending] = [[], undefined];
    const [position, atMs] = [(ending ?? ticks.at(-1)!).tick + 1, performance.now()];
    put.push(makeRecord('summary', position, { ticks, ending } satisfies Bulletin));
    bulletins.push({ position, atMs });
    const old = bulletins
      .splice(
        0,
        bulletins.findIndex((each) => atMs - each.atMs < ZONE_LIMITS.reportsMs),
      )
      .at(-1);
    if (old) drop.push({ kind: 'summary', from: 0, to: old.position + 1 });
    return true;
  }
}
