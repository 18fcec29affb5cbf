import { TercioError, type IndexPlugin } from '@tercio/core';
import { pack } from './packing.js';
import type { Listener, Spawn, Thread } from './platform.js';
import {
  addressOf,
  Control,
  doneBy,
  handledBy,
  offerTo,
  ORDER,
  ORDER_BITS,
  OUTBOX_HEADER,
  postedTo,
  signalOf,
  STATUS,
  statusOf,
  type Attachment,
  type Job,
  type Message,
} from './protocol.js';
import { closeSlices, openSlices, takeSlices, teamFor } from './slices.js';
import { DEADLINE_PARTS, Waiter } from './waiter.js';

/** A worker gets this many times as long as the caller's own share took, on top of the timeout. */
const PATIENCE = 4;
/** Starting means fetching and compiling modules, so a short timeout for jobs does not apply to it. */
const MIN_START_TIMEOUT_MS = 30_000;

/** What a job's other threads gave: their kernels' total, and their deliveries as site, length and values. */
interface Harvest {
  total: number;
  readonly log: number[];
}

/** Workers that the worlds of one planner share. The caller is thread 0, and works too. */
export class Pool {
  readonly threads: number;
  /** Why the pool has stopped, if a worker failed. */
  failure: string | undefined;
  /** Whether a world has thrown the failure as its error. */
  isFailureClaimed = false;
  private readonly control: Control;
  private readonly outboxes: readonly Float64Array[];
  private readonly workers: Thread[] = [];
  private readonly timeoutMs: number;
  private readonly waiter = new Waiter();
  private readonly watchers = new Set<() => void>();
  /** For each worker that was excused: its last answer then, when that was last seen, and for how long it has stood. */
  private readonly silences = new Map<number, { done: number; seenMs: number; lengthMs: number }>();
  private readonly worlds = new Set<number>();
  /** Workers would otherwise hold on to the memory of a world that was dropped without being closed. */
  private readonly dropped = new FinalizationRegistry<number>((world) => this.detach(world));
  private posted = 0;
  private lastWorld = 0;

  constructor(spawn: Spawn, threads: number, plugins: readonly IndexPlugin[], timeoutMs: number) {
    this.threads = threads;
    this.timeoutMs = timeoutMs;
    const buffer = new SharedArrayBuffer(Control.bytesFor(threads));
    this.control = new Control(buffer);
    this.outboxes = Array.from({ length: threads - 1 }, (_, i) => this.control.outbox(i + 1));
    const listener: Listener = ({ error }) =>
      error === undefined ? this.watchers.forEach((check) => check()) : this.stop(error);
    const addresses = plugins.map(addressOf);
    try {
      while (this.workers.length < threads - 1) this.workers.push(spawn(listener));
      this.post((thread) => ({ kind: 'start', control: buffer, thread, threads, plugins: addresses }));
    } catch (error) {
      this.stop(String(error));
    }
  }

  /** Whether every worker has read all its messages, and so can take a job. It also notices one that has failed. */
  poll(): boolean {
    const { ints } = this.control;
    let isReady = true;
    for (let thread = 1; thread < this.threads && this.failure === undefined; thread++) {
      if (Atomics.load(ints, statusOf(thread)) === STATUS.failed) this.stop(this.reasonOf(thread));
      if (Atomics.load(ints, handledBy(thread)) !== this.posted) isReady = false;
    }
    return isReady && this.failure === undefined;
  }

  /** Resolves once the pool is ready or has failed. */
  settled(): Promise<void> {
    return new Promise((resolve) => {
      const timeoutMs = Math.max(this.timeoutMs, MIN_START_TIMEOUT_MS);
      const giveUp = (): void => (this.poll() ? check() : this.stop(`it did not start within ${timeoutMs} ms`));
      const timer = setTimeout(giveUp, timeoutMs);
      const check = (): void => {
        if (!this.poll() && this.failure === undefined) return;
        clearTimeout(timer);
        this.watchers.delete(check);
        resolve();
      };
      this.watchers.add(check);
      check();
    });
  }

  /** Returns the world's number, for jobs. The world is detached if `owner` is garbage collected. */
  attach(owner: object, attachment: Attachment): number {
    const world = ++this.lastWorld;
    this.worlds.add(world);
    this.dropped.register(owner, world);
    this.post(() => ({ kind: 'attach', world, ...attachment }));
    return world;
  }

  /** The workers end with the last world. */
  detach(world: number): void {
    if (!this.worlds.delete(world)) return;
    if (this.worlds.size === 0) this.stop('its worlds were closed');
    else this.post(() => ({ kind: 'detach', world }));
  }

  /** Runs a job on every thread, with `runSlice` for the caller's share. Undefined if the job is too big to pass on. */
  run(job: Job, runSlice: (slice: number) => void): Harvest | undefined {
    const { ints } = this.control;
    if (pack(this.control.job, job) > this.control.job.length) return undefined;
    const team = teamFor(this.threads, job);
    openSlices(ints, team, job);
    for (let thread = 1; thread < team; thread++) this.signal(thread, ORDER.run);
    const began = performance.now();
    const harvest = { total: 0, log: [] };
    try {
      takeSlices(ints, 0, team, job, runSlice);
    } finally {
      // Even after an error, nothing may be freed while a worker still writes to it.
      closeSlices(ints, team, job);
      const timeoutMs = this.timeoutMs + PATIENCE * (performance.now() - began);
      for (let thread = 1; thread < team; thread++) {
        if (job.isDealt || !this.excuse(thread)) this.collect(thread, harvest, timeoutMs);
      }
    }
    return harvest;
  }

  /** Takes back a job that a worker has not begun, so that a busy machine slows a tick no more than one thread would. */
  private excuse(thread: number): boolean {
    const { ints } = this.control;
    if (Atomics.load(ints, statusOf(thread)) === STATUS.failed || Atomics.exchange(ints, offerTo(thread), 0) === 0)
      return false;
    const [done, nowMs] = [Atomics.load(ints, doneBy(thread)), performance.now()];
    const silence = this.silences.get(thread);
    if (silence?.done !== done) this.silences.set(thread, { done, seenMs: nowMs, lengthMs: 0 });
    else {
      silence.lengthMs += Math.min(nowMs - silence.seenMs, this.timeoutMs / DEADLINE_PARTS);
      silence.seenMs = nowMs;
      if (silence.lengthMs > this.timeoutMs) throw this.fail(silentFor(this.timeoutMs));
    }
    return true;
  }

  private collect(thread: number, harvest: Harvest, timeoutMs: number): void {
    const { ints } = this.control;
    const outbox = this.outboxes[thread - 1]!;
    for (;;) {
      const done = Atomics.load(ints, doneBy(thread));
      if (Atomics.load(ints, statusOf(thread)) === STATUS.failed) throw this.fail(this.reasonOf(thread));
      if (done !== Atomics.load(ints, signalOf(thread))) {
        if (!this.waiter.waitForChange(ints, doneBy(thread), done, timeoutMs)) throw this.fail(silentFor(timeoutMs));
        continue;
      }
      for (let i = 0; i < outbox[1]!; i++) harvest.log.push(outbox[OUTBOX_HEADER + i]!);
      if (Atomics.load(ints, statusOf(thread)) === STATUS.ok) break;
      this.signal(thread, ORDER.flush);
    }
    harvest.total += outbox[0]!;
  }

  private reasonOf(thread: number): string {
    const outbox = this.outboxes[thread - 1]!;
    return String.fromCharCode(...outbox.subarray(OUTBOX_HEADER, OUTBOX_HEADER + outbox[1]!));
  }

  private fail(reason: string): TercioError {
    this.stop(reason);
    return threadError(reason);
  }

  private stop(reason: string): void {
    if (this.failure !== undefined) return;
    this.failure = reason;
    for (const worker of this.workers) worker.stop();
    this.watchers.forEach((check) => check());
  }

  private signal(thread: number, order: number): void {
    const { ints } = this.control;
    const signal = (ints[signalOf(thread)]! | ORDER_BITS) + 1 + order;
    if (order === ORDER.run) Atomics.store(ints, offerTo(thread), signal);
    Atomics.store(ints, signalOf(thread), signal);
    Atomics.notify(ints, signalOf(thread));
  }

  private post(messageFor: (thread: number) => Message): void {
    if (this.failure !== undefined) return;
    this.posted++;
    this.workers.forEach((worker, i) => {
      Atomics.store(this.control.ints, postedTo(i + 1), this.posted);
      worker.post(messageFor(i + 1));
      this.signal(i + 1, ORDER.readMessages);
    });
  }
}

function silentFor(timeoutMs: number): string {
  return `it gave no answer within ${Math.round(timeoutMs)} ms (if it was only slow, raise threadTimeoutMs)`;
}

export function describeFailure(reason: string): string {
  return `A worker thread failed: ${reason.replace(/\.$/, '')}.`;
}

export function threadError(
  reason: string,
  sequel = 'The world is as it was: step it again to go on with one thread, or restore its snapshot in a new world for new threads.',
): TercioError {
  return new TercioError(`${describeFailure(reason)} ${sequel}`, { code: 'thread' });
}
