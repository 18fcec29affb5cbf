import { TercioError, type IndexPlugin } from '@tercio/core';
import type { KernelCode } from '../backends/backend.js';
import type { Spawn, Thread } from './platform.js';
import {
  Control,
  doneBy,
  handledBy,
  NEXT_SLICE,
  offerTo,
  ORDER,
  ORDER_BITS,
  OUTBOX_HEADER,
  pack,
  postedTo,
  signalOf,
  STATUS,
  statusOf,
  waitForChange,
  type Job,
  type Message,
} from './protocol.js';

/** A worker gets this many times as long as the caller's own share took, on top of the timeout. */
const PATIENCE = 4;

/** What a job's other threads gave: their kernels' total, and their deliveries as site, length and values. */
export interface Harvest {
  total: number;
  readonly log: number[];
}

/** Workers that the worlds of one planner share. The caller is thread 0, and works too. */
export class Pool {
  readonly threads: number;
  /** Why the pool has stopped, if a worker failed. */
  failure: string | undefined;
  private readonly control: Control;
  private readonly outboxes: readonly Float64Array[];
  private readonly workers: Thread[] = [];
  private readonly timeoutMs: number;
  private readonly waiters = new Set<() => void>();
  /** For each worker that was excused: its last answer then, and when that was first seen. */
  private readonly silences = new Map<number, { done: number; sinceMs: number }>();
  private posted = 0;
  private worlds = 0;
  private lastWorld = 0;

  constructor(spawn: Spawn, threads: number, plugins: readonly IndexPlugin[], timeoutMs: number) {
    this.threads = threads;
    this.timeoutMs = timeoutMs;
    const buffer = new SharedArrayBuffer(Control.bytesFor(threads));
    this.control = new Control(buffer);
    this.outboxes = Array.from({ length: threads - 1 }, (_, i) => this.control.outbox(i + 1));
    for (let thread = 1; thread < threads; thread++) {
      this.workers.push(
        spawn(({ error }) => (error === undefined ? this.waiters.forEach((check) => check()) : this.stop(error))),
      );
    }
    const modules = Object.fromEntries(plugins.map(({ name, module }) => [name, module]));
    this.post((thread) => ({ kind: 'start', control: buffer, thread, modules }));
  }

  /** Whether every worker has read all its messages, and so can take a job. */
  get isReady(): boolean {
    if (this.failure !== undefined) return false;
    for (let thread = 1; thread < this.threads; thread++)
      if (Atomics.load(this.control.ints, handledBy(thread)) !== this.posted) return false;
    return true;
  }

  /** Resolves once the pool is ready or has failed. */
  settled(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.stop(`it did not start within ${this.timeoutMs} ms`), this.timeoutMs);
      const check = (): void => {
        if (!this.isReady && this.failure === undefined) return;
        clearTimeout(timer);
        this.waiters.delete(check);
        resolve();
      };
      this.waiters.add(check);
      check();
    });
  }

  /** Returns the world's number, for jobs. */
  attach(memory: WebAssembly.Memory, code: KernelCode): number {
    const world = ++this.lastWorld;
    this.worlds++;
    this.post(() => ({ kind: 'attach', world, memory, code }));
    return world;
  }

  /** The workers end with the last world. */
  detach(world: number): void {
    if (--this.worlds === 0) this.stop('its worlds were closed');
    else this.post(() => ({ kind: 'detach', world }));
  }

  /** Runs a job on every thread, with `runSlice` for the caller's share. Undefined if the job is too big to pass on. */
  run(job: Job, runSlice: (slice: number) => void): Harvest | undefined {
    const { ints } = this.control;
    if (pack(this.control.job, job) > this.control.job.length) return undefined;
    const helpers = Math.min(this.threads, job.slices) - 1;
    Atomics.store(ints, NEXT_SLICE, job.isDealt ? helpers + 1 : 1);
    for (let thread = 1; thread <= helpers; thread++) this.signal(thread, ORDER.run);
    const began = performance.now();
    const harvest = { total: 0, log: [] };
    try {
      for (let slice = 0; slice < job.slices; slice = Atomics.add(ints, NEXT_SLICE, 1)) runSlice(slice);
    } finally {
      // Even after an error, nothing may be freed while a worker still writes to it.
      Atomics.store(ints, NEXT_SLICE, job.slices);
      const timeoutMs = this.timeoutMs + PATIENCE * (performance.now() - began);
      for (let thread = 1; thread <= helpers; thread++) {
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
    if (silence?.done !== done) this.silences.set(thread, { done, sinceMs: nowMs });
    else if (nowMs - silence.sinceMs > this.timeoutMs) throw this.fail(`it gave no answer within ${this.timeoutMs} ms`);
    return true;
  }

  private collect(thread: number, harvest: Harvest, timeoutMs: number): void {
    const { ints } = this.control;
    const outbox = this.outboxes[thread - 1]!;
    for (;;) {
      const done = Atomics.load(ints, doneBy(thread));
      const hasFailed = Atomics.load(ints, statusOf(thread)) === STATUS.failed;
      if (hasFailed)
        throw this.fail(String.fromCharCode(...outbox.subarray(OUTBOX_HEADER, OUTBOX_HEADER + outbox[1]!)));
      if (done !== Atomics.load(ints, signalOf(thread))) {
        if (!waitForChange(ints, doneBy(thread), done, timeoutMs))
          throw this.fail(`it gave no answer within ${Math.round(timeoutMs)} ms`);
        continue;
      }
      for (let i = 0; i < outbox[1]!; i++) harvest.log.push(outbox[OUTBOX_HEADER + i]!);
      if (Atomics.load(ints, statusOf(thread)) === STATUS.ok) break;
      this.signal(thread, ORDER.flush);
    }
    harvest.total += outbox[0]!;
  }

  private fail(reason: string): TercioError {
    this.stop(reason);
    return threadError(reason);
  }

  private stop(reason: string): void {
    if (this.failure !== undefined) return;
    this.failure = reason;
    for (const worker of this.workers) worker.stop();
    this.waiters.forEach((check) => check());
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

export function threadError(reason: string): TercioError {
  return new TercioError(`A worker thread failed: ${reason}. The world is as it was, and goes on with one thread.`, {
    code: 'thread',
  });
}
