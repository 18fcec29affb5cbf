import { TercioError } from '../errors.js';
import { Backlog } from './backlog.js';
import { deferred, type Deferred } from './deferred.js';
import { seal } from './envelope.js';
import type { Mark, Summary } from './records.js';
import {
  describeSlot,
  storageCause,
  storageError,
  type RecordKind,
  type RecordRange,
  type Store,
  type StoredRecord,
} from './store.js';

const RETRY_MS = { first: 10, longest: 1000 } as const;
const DEFAULT_TIMEOUT_MS = 30_000;
/** A timer set for longer fires at once. */
const LONGEST_TIMER_MS = 0x7fff_ffff;
const END = Number.MAX_SAFE_INTEGER;

export type SaveEvent =
  /** The log cannot be written. The saver keeps trying, and the world may go on until the backlog is full. */
  | { readonly kind: 'stalled'; readonly error: TercioError }
  | { readonly kind: 'resumed' }
  | { readonly kind: 'checkpoint'; readonly tick: number }
  /** The last checkpoint and the log still hold everything. */
  | { readonly kind: 'checkpointFailed'; readonly error: TercioError }
  /** Nothing more can be saved, and the world refuses inputs until the saver is closed. */
  | { readonly kind: 'stopped'; readonly error: TercioError };

/** A slot that this writer has claimed, and what it found there. */
export interface Claim {
  readonly store: Store;
  readonly slot: string;
  readonly writer: string;
  /** Where the world stands now. */
  readonly mark: Mark;
  /** The positions of the slot's oldest checkpoint and its newest good one. Absent if the slot is to start afresh. */
  readonly checkpoints?: { readonly first: number; readonly newest: number };
}

interface Job extends Deferred {
  readonly mark: Mark;
  readonly records: Iterator<StoredRecord | void, void>;
  /** Made, and not yet durable. */
  next?: StoredRecord;
}

const ranges = (kinds: readonly RecordKind[], from: number, to: number): RecordRange[] =>
  kinds.map((kind) => ({ kind, from, to }));

/** Sends a slot one write at a time: the next batch of the log, with the next page of a checkpoint beside it. */
export class SlotWriter {
  readonly backlog = new Backlog();
  /** How far recovery would come. */
  durable: Mark;
  checkpoints: Claim['checkpoints'];
  stalledBy: TercioError | undefined;
  stoppedBy: TercioError | undefined;
  job: Job | undefined;
  private readonly claim: Claim;
  private readonly keepsAll: boolean;
  private readonly emit: (event: SaveEvent) => void;
  private readonly waiters: (Deferred & { readonly position: number })[] = [];
  /** The remains of checkpoints that were never finished, or were found damaged. */
  private litter: RecordRange[] = [];
  private revision = 1;
  private base = 0;
  private writes = 0;
  private isPumping = false;
  private retryMs: number = RETRY_MS.first;
  private wake: (() => void) | undefined;

  constructor(claim: Claim, keepsAll: boolean, emit: (event: SaveEvent) => void) {
    this.claim = claim;
    this.keepsAll = keepsAll;
    this.emit = emit;
    this.durable = claim.mark;
    this.checkpoints = claim.checkpoints;
    if (claim.checkpoints) this.litter = ranges(['checkpoint', 'page'], claim.checkpoints.newest + 1, END);
  }

  /** Resolves once the log is durable as far as this position. Positions are asked for in rising order. */
  reach(position: number): Promise<void> {
    if (position <= this.durable.position) return Promise.resolve();
    if (this.stoppedBy) return Promise.reject(this.stoppedBy);
    if (this.waiters.at(-1)?.position !== position) this.waiters.push({ position, ...deferred() });
    return this.waiters.at(-1)!.promise;
  }

  /** Resolves once more of the log is durable. */
  progress(): Promise<void> {
    const position = this.durable.position + 1;
    if (this.stoppedBy) return Promise.reject(this.stoppedBy);
    if (this.waiters[0]?.position !== position) this.waiters.unshift({ position, ...deferred() });
    return this.waiters[0]!.promise;
  }

  startCheckpoint(mark: Mark, records: Job['records']): Promise<void> {
    this.backlog.cut();
    this.job = { mark, records, ...deferred() };
    this.kick();
    return this.job.promise;
  }

  /** Waits for work that needs the store, and stops for good if a whole `timeoutMs` passes with no write. */
  async within(work: Promise<unknown>, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<void> {
    let seen = this.writes;
    const check = (): void => {
      if (seen !== this.writes) return void (seen = this.writes);
      const save = describeSlot(this.claim.store, this.claim.slot);
      const kept = this.checkpoints ? ` It is durable up to tick ${this.durable.tick}.` : '';
      const cause = this.stalledBy?.message ?? 'The store gave no answer.';
      this.stop(storageError('unavailable', `Gave up on the save ${save} after ${timeoutMs} ms.${kept} ${cause}`));
    };
    const timer = setInterval(check, Math.min(timeoutMs, LONGEST_TIMER_MS));
    await work.finally(() => clearInterval(timer));
  }

  kick(): void {
    if (this.isPumping) return;
    this.isPumping = true;
    // The caller is in the middle of a tick, and more inputs may follow at once.
    queueMicrotask(() => void this.pump());
  }

  stop(error: TercioError): void {
    if (this.stoppedBy) return;
    this.stoppedBy = error;
    this.backlog.clear();
    this.job?.reject(error);
    this.job = undefined;
    this.rejectWaiters(error);
    this.wake?.();
    if (storageCause(error) !== 'closed') this.emit({ kind: 'stopped', error });
  }

  private async pump(): Promise<void> {
    while (!this.stoppedBy && (this.job || !this.backlog.isEmpty)) {
      let piece: StoredRecord | undefined;
      try {
        piece = this.nextPiece();
        await this.advance(piece);
      } catch (error) {
        if (this.stoppedBy) break;
        const failure = `Saving to ${this.claim.store.name} failed: ${String(error)}`;
        await this.recover(error instanceof TercioError ? error : storageError('failed', failure), piece);
      }
    }
    this.isPumping = false;
  }

  /** Litter goes first, since it may lie where the pages will. A head waits for the log, or an older checkpoint would have a gap. */
  private nextPiece(): StoredRecord | undefined {
    const { job } = this;
    if (!job || this.litter.length > 0) return undefined;
    job.next ??= job.records.next().value ?? undefined;
    return job.next?.kind === 'checkpoint' && this.durable.position < job.mark.position ? undefined : job.next;
  }

  private async advance(piece: StoredRecord | undefined): Promise<void> {
    const isHead = piece?.kind === 'checkpoint';
    // Until its first checkpoint is whole, a slot still holds the save that it had before, or none.
    const batch = this.checkpoints && this.backlog.peek();
    const mark = batch?.end ?? this.durable;
    const summary = this.checkpoints || isHead ? this.summary(mark) : undefined;
    const put = [batch?.record, piece, summary].filter((record) => record !== undefined);
    await this.write(put, isHead ? this.obsoleteAfter(piece.position) : this.litter);
    if (this.stoppedBy) return;
    this.litter = [];
    this.durable = mark;
    this.retryMs = RETRY_MS.first;
    if (this.stalledBy) this.emit({ kind: 'resumed' });
    this.stalledBy = undefined;
    if (batch) this.backlog.shift();
    if (piece) this.job!.next = undefined;
    if (isHead) {
      this.checkpoints = { first: this.checkpoints?.first ?? piece.position, newest: piece.position };
      this.emit({ kind: 'checkpoint', tick: this.job!.mark.tick });
      this.job!.resolve();
      this.job = undefined;
    }
    const pending = this.waiters.findIndex(({ position }) => position > mark.position);
    for (const { resolve } of this.waiters.splice(0, pending < 0 ? Infinity : pending)) resolve();
  }

  private async write(put: readonly StoredRecord[], drop: readonly RecordRange[]): Promise<void> {
    const { store, slot, writer } = this.claim;
    const revision = this.revision++;
    await store.write(slot, { writer, base: this.base, revision, put, drop });
    this.writes++;
    if (put.length > 0) this.base = revision;
  }

  private summary(mark: Mark): StoredRecord {
    const [before, stamp] = [this.durable.position, `${this.claim.writer}/${this.revision}`];
    // eslint-disable-next-line tercio/portable-math -- It is shown in lists of saves, and no simulation reads it.
    const summary: Summary = { ...mark, before, savedAtMs: Date.now(), stamp };
    return { kind: 'summary', position: 0, part: 0, bytes: seal(JSON.stringify(summary)) };
  }

  /** The checkpoint before the new one stays, with the log from there on, in case the new one is ever found damaged. */
  private obsoleteAfter(position: number): RecordRange[] {
    const { checkpoints } = this;
    if (checkpoints && this.keepsAll) return ranges(['checkpoint', 'page'], checkpoints.first + 1, checkpoints.newest);
    return ranges(['checkpoint', 'page', 'log'], 0, checkpoints?.newest ?? position);
  }

  private async recover(error: TercioError, piece: StoredRecord | undefined): Promise<void> {
    const cause = storageCause(error);
    if (cause !== 'unavailable' && cause !== 'full' && cause !== 'failed') return this.stop(error);
    if (cause !== 'unavailable') {
      if (this.job) await this.abandonCheckpoint(error, piece);
      // The log alone may still fit.
      if (piece || this.stoppedBy) return;
      this.rejectWaiters(error);
    }
    if (storageCause(this.stalledBy) !== cause) this.emit({ kind: 'stalled', error });
    this.stalledBy = error;
    const { promise, resolve } = deferred();
    const timer = setTimeout((this.wake = resolve), this.retryMs);
    await promise;
    clearTimeout(timer);
    this.retryMs = Math.min(2 * this.retryMs, RETRY_MS.longest);
  }

  private async abandonCheckpoint(error: TercioError, piece: StoredRecord | undefined): Promise<void> {
    const { mark, reject } = this.job!;
    // A head that seemed to fail may have been stored, and then its pages are needed.
    if (piece?.kind === 'page') {
      this.litter = ranges(['checkpoint', 'page'], mark.position, mark.position + 1);
      // Their room is given back now if it can be, and otherwise with the next write.
      if (!this.checkpoints || this.backlog.isEmpty) await this.write([], this.litter).catch(() => undefined);
    }
    if (!this.checkpoints) return this.stop(error);
    this.job = undefined;
    this.emit({ kind: 'checkpointFailed', error });
    reject(error);
  }

  private rejectWaiters(error: TercioError): void {
    for (const { reject } of this.waiters.splice(0)) reject(error);
  }
}
