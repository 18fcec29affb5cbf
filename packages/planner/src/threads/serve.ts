import { LIMITS, type IndexedFunction, type IndexPlugin, type IndexTask, type Memory } from '@tercio/core';
import { loadKernels, type KernelFunction } from '../backends/backend.js';
import { createLocalHost } from '../runtime/host.js';
import { ownTasks } from '../runtime/passes.js';
import { unpack } from './packing.js';
import {
  Control,
  doneBy,
  handledBy,
  offerTo,
  ORDER,
  ORDER_BITS,
  OUTBOX_HEADER,
  OUTBOX_WORDS,
  postedTo,
  signalOf,
  STATUS,
  statusOf,
  type Job,
  type Message,
  type PluginAddress,
} from './protocol.js';
import { takeSlices, teamFor } from './slices.js';
import { Waiter } from './waiter.js';

/** An idle worker looks up this often, so that no wait is without end. */
const IDLE_MS = 10_000;
const MAX_ERROR_LENGTH = 2000;
/** Past this the world has passed a limit whatever the others did, and will say so. */
const MAX_OUTPUTS = LIMITS.rows + LIMITS.events + 1;

/** The worker's side of its channel to the pool. */
export interface Parent {
  postMessage(reply: { readonly error?: string }): void;
  addEventListener(type: 'message', listener: (event: { readonly data: Message }) => void): void;
}

/** Finds a plugin's tasks in this worker, or throws the reason that it cannot. */
type FindTasks = (plugin: PluginAddress) => Promise<IndexPlugin['tasks'] | undefined>;

type TasksByPlugin = Map<string, IndexPlugin['tasks']>;

interface Attached {
  readonly tasks: TasksByPlugin;
  readonly memory: { -readonly [Key in keyof Memory]: Memory[Key] };
  readonly kernels: readonly KernelFunction[];
}

/** One worker of a pool. */
export class Server {
  private readonly worlds = new Map<number, Attached>();
  private readonly tasks: TasksByPlugin = new Map([['', ownTasks]]);
  private readonly findTasks: FindTasks;
  private readonly waiter = new Waiter();
  private control!: Control;
  private outbox!: Float64Array;
  private thread = 0;
  private threads = 0;
  private seen = 0;
  private hasFailed = false;
  /** Each delivery as its site, its length and its values. */
  private log: number[] = [];
  private sent = 0;
  private outputs = 0;

  constructor(parent: Parent, findTasks: FindTasks) {
    this.findTasks = findTasks;
    let previous = Promise.resolve();
    parent.addEventListener('message', ({ data }) => {
      previous = previous.then(async () => {
        try {
          await this.handle(data);
        } catch (error) {
          const reason = error instanceof Error ? error.message : String(error);
          // A pool in a long loop of steps reads no messages.
          this.fail(reason);
          return parent.postMessage({ error: reason });
        }
        const { ints } = this.control;
        const handled = Atomics.add(ints, handledBy(this.thread), 1) + 1;
        parent.postMessage({});
        if (handled === Atomics.load(ints, postedTo(this.thread))) this.work(handled);
      });
    });
  }

  /** Tells the pool at once, where it would otherwise wait out its deadline. */
  fail(reason: string): void {
    if (this.thread === 0 || this.hasFailed) return;
    this.hasFailed = true;
    const codes = reason
      .slice(0, MAX_ERROR_LENGTH)
      .split('')
      .map((unit) => unit.charCodeAt(0));
    this.outbox.set([0, codes.length, ...codes]);
    this.finish(STATUS.failed);
  }

  private async handle(message: Message): Promise<void> {
    if (message.kind === 'detach') this.worlds.delete(message.world);
    else if (message.kind === 'start') {
      this.control = new Control(message.control);
      this.thread = message.thread;
      this.threads = message.threads;
      this.outbox = this.control.outbox(this.thread);
      await this.load(message.plugins, this.tasks);
    } else {
      const memory = { memory: message.memory, f64: new Float64Array(), i32: new Int32Array() };
      const tasks = await this.load(message.plugins, new Map(this.tasks));
      const calls = message.calls.map(
        (call) => call && (tasks.get(call.plugin)![call.task] as IndexedFunction['call']),
      );
      const { functions, take } = createLocalHost(memory, calls);
      const deliver = (bag: number, site: number, isOutput: number): number => {
        const values = take(bag);
        if (!isOutput || this.outputs++ < MAX_OUTPUTS) this.log.push(site, values.length, ...values);
        return 0;
      };
      this.worlds.set(message.world, {
        memory,
        tasks,
        kernels: loadKernels(message.kernels, memory, { ...functions, deliver }),
      });
    }
  }

  private async load(plugins: readonly PluginAddress[], into: TasksByPlugin): Promise<TasksByPlugin> {
    for (const plugin of plugins) {
      const tasks = (await this.findTasks(plugin)) ?? {};
      const missing = plugin.tasks.find((task) => typeof tasks[task] !== 'function');
      if (missing !== undefined)
        throw new Error(
          `index ${plugin.name} has a task ${missing}, which is not among the tasks that its module exports`,
        );
      into.set(plugin.name, tasks);
    }
    return into;
  }

  /** Takes orders until there is a message to read. */
  private work(handled: number): void {
    const { thread } = this;
    const { ints } = this.control;
    while (!this.hasFailed) {
      const signal = Atomics.load(ints, signalOf(thread));
      if (signal !== this.seen) {
        this.seen = signal;
        try {
          this.obey(signal);
        } catch (error) {
          this.fail(String(error));
        }
      } else if (Atomics.load(ints, postedTo(thread)) !== handled) return;
      else this.waiter.waitForChange(ints, signalOf(thread), signal, IDLE_MS);
    }
  }

  private obey(signal: number): void {
    const { outbox } = this;
    const order = signal & ORDER_BITS;
    const isExcused =
      order === ORDER.run && Atomics.compareExchange(this.control.ints, offerTo(this.thread), signal, 0) !== signal;
    if (isExcused || order === ORDER.readMessages) return this.finish(STATUS.ok);
    if (order === ORDER.run) outbox[0] = this.run(unpack(this.control.job) as Job);
    const length = Math.min(this.log.length - this.sent, OUTBOX_WORDS - OUTBOX_HEADER);
    outbox[1] = length;
    for (let i = 0; i < length; i++) outbox[OUTBOX_HEADER + i] = this.log[this.sent++]!;
    const hasMore = this.sent < this.log.length;
    if (!hasMore) this.log.length = this.sent = this.outputs = 0;
    this.finish(hasMore ? STATUS.hasMore : STATUS.ok);
  }

  private finish(status: number): void {
    const { ints } = this.control;
    Atomics.store(ints, statusOf(this.thread), status);
    Atomics.store(ints, doneBy(this.thread), this.seen);
    Atomics.notify(ints, doneBy(this.thread));
  }

  private run(job: Job): number {
    const { memory, kernels, tasks } = this.worlds.get(job.world)!;
    if (memory.f64.length !== job.words) {
      // Growing by nothing makes this thread catch up with another's growth.
      memory.memory.grow(0);
      memory.f64 = new Float64Array(memory.memory.buffer);
      memory.i32 = new Int32Array(memory.memory.buffer);
    }
    let total = 0;
    let runSlice: (slice: number) => void;
    if ('kernel' in job) {
      const { rows, count } = job;
      const [kernel, registers] = [kernels[job.kernel]!, job.registers + this.thread * job.stride];
      runSlice = (slice) => (total += kernel(registers, slice * rows, Math.min((slice + 1) * rows, count)));
    } else {
      const task = tasks.get(job.plugin)![job.task] as IndexTask<unknown>;
      runSlice = (slice) => task(memory, job.input, slice, job.slices);
    }
    takeSlices(this.control.ints, this.thread, teamFor(this.threads, job), job, runSlice);
    return total;
  }
}
