import { misuse, TercioError } from '../errors.js';
import type { Command } from '../ports/simulation.js';
import type { GameTypes } from '../program/program.js';
import { show } from '../state/codec.js';
import type { Refusal, World } from '../world/api.js';
import type { TickInput, WorldInput } from '../world/journal.js';
import { checkpointRecords, ColumnPool } from './checkpoint.js';
import { deferred, type Deferred } from './deferred.js';
import { encodeInput } from './inputs.js';
import { STORAGE_LIMITS } from './limits.js';
import type { Mark } from './records.js';
import { SlotWriter, type Claim, type SaveEvent } from './slot-writer.js';
import { describeSlot, storageError } from './store.js';

const DEFAULTS = { checkpointEveryTicks: 200, maxBacklogBytes: 64 * 1024 * 1024 } as const;
/** This much log brings a checkpoint forward, which bounds the work of recovery. */
const CHECKPOINT_LOG_BYTES = 32 * 1024 * 1024;
/** A hash reads the whole world, so only worlds as small as this are hashed in every tick unless asked. */
const SMALL_WORLD_ROWS = 1000;
/** What an input or a command costs in promises and objects while it waits, beside its text. */
const WAITING_BYTES = 256;

export interface SaverOptions {
  /** Keep the first checkpoint and the whole log, so that the game can be replayed from its start. A slot remembers this. */
  readonly record?: boolean;
  /** The default is 200. */
  readonly checkpointEveryTicks?: number;
  /** How often a tick's hash is logged. The default is every tick if recording or for up to 1,000 rows, and otherwise never. */
  readonly hashEveryTicks?: number;
  /** With more than this waiting for the store, the world refuses inputs. The default is 64 MiB. */
  readonly maxBacklogBytes?: number;
  /** How long a first save, or closing, waits for a store that cannot be reached. The default is 30 s. */
  readonly timeoutMs?: number;
  readonly onEvent?: (event: SaveEvent) => void;
}

/** The tick in which a command ran, and why it was undone if it was. */
export interface Receipt {
  readonly tick: number;
  readonly refusal?: Refusal;
}

export function checkSaverOptions(options: SaverOptions): void {
  for (const name of ['checkpointEveryTicks', 'hashEveryTicks', 'maxBacklogBytes', 'timeoutMs'] as const) {
    const value = options[name];
    if (value === undefined || value === Infinity || (Number.isInteger(value) && value > 0)) continue;
    misuse(`${name} must be a whole number above 0, or Infinity, but got ${show(value)}.`);
  }
}

const ignore = (): void => undefined;

/** Logs all that changes a world, and checkpoints it. It writes between ticks, so the host's loop must yield. */
export class Saver<Types extends GameTypes = GameTypes> {
  private readonly world: World<Types>;
  private readonly options: SaverOptions;
  private readonly save: string;
  private readonly writer: SlotWriter;
  private readonly pool = new ColumnPool();
  private readonly detach: () => void;
  private submissions: (Deferred<Receipt> & { readonly command: Command })[] = [];
  /** What has gone into the log, and what will with the next tick. */
  private memo = new Map<string, unknown>();
  private readonly newMemo = new Map<string, unknown>();
  private mark: Mark;
  private sinceCheckpoint: { ticks: number; bytes: number };
  private closing: Promise<void> | undefined;

  /** Resolves once recovery would give this world. `newest` is its newest checkpoint, and `ticks` how many lie between the two. */
  static async attach<Types extends GameTypes>(
    world: World<Types>,
    claim: Claim,
    options: SaverOptions,
    newest?: { readonly ticks: number; readonly record: boolean; readonly memo: Map<string, unknown> },
  ) {
    const saver = new Saver(world, claim, options, newest?.ticks ?? 0);
    if (newest) saver.memo = newest.memo;
    // Only a checkpoint says whether a slot is recorded, and a new one needs an input to give it a position.
    const isChanged = world.fingerprint !== claim.mark.fingerprint || (newest && newest.record !== options.record);
    if (isChanged) saver.record({ kind: 'program', setup: world.setup });
    try {
      if (isChanged || !claim.checkpoints) await saver.writer.within(saver.checkpoint(), options.timeoutMs);
      // The system's cost of new memory is paid now, and not in the tick of the next checkpoint.
      else world.freeze(saver.pool.allocator());
    } catch (error) {
      saver.abandon();
      throw error;
    }
    return saver;
  }

  private constructor(world: World<Types>, claim: Claim, options: SaverOptions, ticksSinceCheckpoint: number) {
    this.world = world;
    this.options = options;
    this.save = describeSlot(claim.store, claim.slot);
    this.mark = claim.mark;
    this.sinceCheckpoint = { ticks: ticksSinceCheckpoint, bytes: 0 };
    this.writer = new SlotWriter(claim, options.record ?? false, (event) => {
      if (event.kind === 'stopped') this.rejectSubmissions(event.error);
      // Whatever the host's listener does or throws, it is not in the middle of a write.
      queueMicrotask(() => options.onEvent?.(event));
    });
    this.detach = world.journal({ admit: () => this.admit(), record: (input) => this.record(input) });
  }

  /** The tick that recovery would reach now. */
  get durableTick(): number {
    return this.writer.durable.tick;
  }

  get backlogBytes(): number {
    return this.writer.backlog.bytes;
  }

  /** False while the backlog is full. The world then refuses to step. */
  get hasRoom(): boolean {
    return this.backlogBytes < (this.options.maxBacklogBytes ?? DEFAULTS.maxBacklogBytes);
  }

  async room(): Promise<void> {
    while (!this.hasRoom) await this.writer.progress();
  }

  /** Resolves once all that the world has done so far is durable. It waits out an outage, and rejects on other failures. */
  durable(): Promise<void> {
    return this.writer.reach(this.mark.position);
  }

  /** Like `world.send`, but resolves once the command has run and is durable. */
  submit<Name extends keyof Types['commands'] & string>(
    sender: number,
    name: Name,
    args: Types['commands'][Name],
  ): Promise<Receipt> {
    const refusal = this.closing ? this.closedError() : this.obstacle();
    if (refusal) return Promise.reject(refusal);
    if (this.submissions.length >= STORAGE_LIMITS.submissions) {
      const message = `${STORAGE_LIMITS.submissions} commands are waiting for a tick, which is the limit. Step the world first.`;
      return Promise.reject(storageError('backlog', message));
    }
    const { promise, resolve, reject } = deferred<Receipt>();
    this.submissions.push({ promise, resolve, reject, command: this.world.send(sender, name, args) });
    return promise;
  }

  /** Keeps a value of the host's own, as JSON, beside the world. It is saved with the next tick: both survive a crash, or neither. */
  remember(name: string, value: unknown): void {
    this.newMemo.set(name, JSON.parse(JSON.stringify(value ?? null)));
  }

  /** The last value that was remembered under this name, in this run or an earlier one. */
  recall(name: string): unknown {
    return (this.newMemo.has(name) ? this.newMemo : this.memo).get(name);
  }

  /** Copies the world, now or after the checkpoint that is being written, and resolves once the copy is durable. */
  async checkpoint(): Promise<void> {
    const { writer } = this;
    while (writer.job) await writer.job.promise.catch(ignore);
    if (writer.stoppedBy) throw writer.stoppedBy;
    if (writer.checkpoints?.newest !== this.mark.position) await this.startCheckpoint();
  }

  /** Writes a last checkpoint, during which the world refuses inputs, and then lets go of it. It leaves the world and the store open. */
  close(): Promise<void> {
    if (this.closing) return this.closing;
    // The log holds everything, so a last checkpoint that fails is only an event.
    const written = Promise.all([this.durable(), this.checkpoint().catch(ignore)]);
    return (this.closing = this.writer.within(written, this.options.timeoutMs).finally(() => this.abandon()));
  }

  /** Lets go of the world at once, as a crash would. What is not yet durable may be lost. */
  abandon(): void {
    this.closing ??= Promise.resolve();
    this.detach();
    this.rejectSubmissions(this.closedError());
    this.writer.stop(this.closedError());
  }

  private record(input: WorldInput): void {
    const { world, writer, sinceCheckpoint } = this;
    if (input.kind === 'restore')
      this.rejectSubmissions(storageError('closed', 'A restore emptied the queue of commands.'));
    this.mark = { position: this.mark.position + 1, tick: world.tick, fingerprint: world.fingerprint };
    const memo = input.kind === 'tick' && this.newMemo.size > 0 ? [...this.newMemo] : undefined;
    for (const [name, value] of memo ?? []) this.memo.set(name, value);
    if (memo) this.newMemo.clear();
    try {
      const encoded = encodeInput(input, input.kind === 'tick' && this.isHashDue() ? world.hash() : undefined, memo);
      const bytes = encoded.json.length + (encoded.attachment?.length ?? 0);
      if (bytes > STORAGE_LIMITS.inputBytes)
        throw new Error(`it takes ${bytes} bytes, and the limit is ${STORAGE_LIMITS.inputBytes}`);
      const waiting = 1 + (input.kind === 'tick' ? input.commands.length : 0);
      if (!writer.stoppedBy) writer.backlog.add(encoded, bytes + waiting * WAITING_BYTES, this.mark);
      sinceCheckpoint.bytes += bytes;
    } catch (error) {
      const fix = 'Close the saver, and save the world anew with `replace`.';
      writer.stop(storageError('failed', `Cannot log this ${input.kind}: ${(error as Error).message}. ${fix}`));
    }
    if (writer.stoppedBy) return;
    writer.kick();
    if (input.kind === 'tick') this.acknowledge(input);
    if (input.kind === 'tick') sinceCheckpoint.ticks++;
    // Once there is a checkpoint under the new program, recovery has no need of the old one's plugins.
    if (input.kind === 'program') sinceCheckpoint.ticks = Number.MAX_SAFE_INTEGER;
    const { checkpointEveryTicks = DEFAULTS.checkpointEveryTicks } = this.options;
    const isDue = sinceCheckpoint.ticks >= checkpointEveryTicks || sinceCheckpoint.bytes >= CHECKPOINT_LOG_BYTES;
    // A failure is told as an event.
    if (isDue && !writer.job && !writer.stalledBy) this.startCheckpoint().catch(ignore);
  }

  private async startCheckpoint(): Promise<void> {
    const { world, mark } = this;
    const memo = this.memo.size > 0 ? [...this.memo] : undefined;
    const head = { position: mark.position, record: this.options.record ?? false, setup: world.setup, memo };
    const records = checkpointRecords(world.freeze(this.pool.allocator()), head);
    this.sinceCheckpoint = { ticks: 0, bytes: 0 };
    await this.writer.startCheckpoint(mark, records);
  }

  private isHashDue(): boolean {
    const { world } = this;
    const { hashEveryTicks, record } = this.options;
    if (hashEveryTicks !== undefined) return world.tick % hashEveryTicks === 0;
    let rows = 0;
    for (const { name, global } of world.program.classes) if (!global) rows += world.count(name);
    return record === true || rows <= SMALL_WORLD_ROWS;
  }

  private acknowledge({ commands, refusals }: TickInput): void {
    const { submissions } = this;
    // A tick that is run phase by phase leaves the queue alone.
    if (submissions.length === 0 || !commands.includes(submissions[0]!.command)) return;
    this.submissions = [];
    const tick = this.world.tick - 1;
    const refused = new Map(refusals.map((refusal) => [refusal.command, refusal]));
    this.durable().then(
      () => {
        for (const { command, resolve } of submissions) resolve({ tick, refusal: refused.get(command) });
      },
      (error: unknown) => submissions.forEach(({ reject }) => reject(error)),
    );
  }

  private admit(): void {
    const obstacle = this.closing ? this.closedError() : this.obstacle();
    if (obstacle) throw obstacle;
  }

  private obstacle(): TercioError | undefined {
    const { stoppedBy, stalledBy } = this.writer;
    if (stoppedBy || this.hasRoom) return stoppedBy;
    const message = `${this.backlogBytes} bytes are waiting for the save ${this.save}, so the world must wait too: await room().`;
    return storageError('backlog', stalledBy ? `${message} ${stalledBy.message}` : message);
  }

  private closedError(): TercioError {
    return storageError('closed', `The saver of ${this.save} is closed.`);
  }

  private rejectSubmissions(error: TercioError): void {
    for (const { reject } of this.submissions.splice(0)) reject(error);
  }
}
