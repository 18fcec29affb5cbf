import type { TaskModule } from '@tercio/core';
import type { KernelCode } from '../backends/backend.js';

// How a pool and its workers talk. Worlds come and go by message; jobs go through shared memory, since the thread that
// gives one never returns to its event loop until the job is done.

/** What a worker needs to find a plugin's tasks. */
export interface PluginAddress {
  readonly name: string;
  readonly module: string;
  readonly tasks: readonly string[];
}

export const addressOf = ({ name, module, tasks }: TaskModule): PluginAddress => ({
  name,
  module,
  tasks: Object.keys(tasks),
});

/** A world, as its workers need it. */
export interface Attachment {
  readonly memory: WebAssembly.Memory;
  readonly kernels: KernelCode;
  /** The world's own plugins, and for each of its program's calls that is indexed, the task that makes it. */
  readonly plugins: readonly PluginAddress[];
  readonly calls: readonly ({ readonly plugin: string; readonly task: string } | undefined)[];
}

export type Message =
  | {
      readonly kind: 'start';
      readonly control: SharedArrayBuffer;
      readonly thread: number;
      readonly threads: number;
      readonly plugins: readonly PluginAddress[];
    }
  | ({ readonly kind: 'attach'; readonly world: number } & Attachment)
  | { readonly kind: 'detach'; readonly world: number };

/** One kernel or one plugin task, in slices. With `isDealt`, every thread has a slice that no other may take. */
export type Job = {
  readonly world: number;
  /** The arena's size. */ readonly words: number;
  readonly slices: number;
  readonly isDealt?: boolean;
} & (
  | {
      readonly kernel: number;
      readonly registers: number;
      readonly stride: number;
      readonly count: number;
      readonly rows: number;
    }
  | { readonly plugin: string; readonly task: string; readonly input: unknown }
);

// Places among the control block's ints. Each that changes often has a cache line to itself.

/** The next slice of the thread's own stretch of the job. */
export const cursorOf = (thread: number): number => 48 * thread + 32;
/** Each worker's signal: its latest order in the last two bits, and above them a count that tells orders apart. */
export const signalOf = (thread: number): number => 48 * thread;
export const ORDER_BITS = 3;
/** The signal of a job that the worker has not begun. Whoever clears it decides: the worker joins in, or the pool excuses it. */
export const offerTo = (thread: number): number => 48 * thread + 1;
/** How many messages the pool has posted to it. */
export const postedTo = (thread: number): number => 48 * thread + 2;
/** The last signal that it has finished with. */
export const doneBy = (thread: number): number => 48 * thread + 16;
export const statusOf = (thread: number): number => 48 * thread + 17;
/** How many messages it has dealt with. */
export const handledBy = (thread: number): number => 48 * thread + 18;

export const ORDER = { run: 1, flush: 2, readMessages: 3 } as const;
export const STATUS = { ok: 0, hasMore: 1, failed: 2 } as const;

const JOB_WORDS = 1 << 13;
export const OUTBOX_WORDS = 1 << 15;
/** An outbox holds a kernel's total, then a length, then that many numbers: deliveries, or an error's text. */
export const OUTBOX_HEADER = 2;

/** Views of the control block: the ints above, the job, and each worker's outbox. */
export class Control {
  readonly ints: Int32Array;
  readonly job: Float64Array;
  private readonly buffer: SharedArrayBuffer;

  constructor(buffer: SharedArrayBuffer) {
    this.buffer = buffer;
    this.ints = new Int32Array(buffer, 0, 2 * JOB_WORDS);
    this.job = new Float64Array(buffer, 8 * JOB_WORDS, JOB_WORDS);
  }

  static bytesFor(threads: number): number {
    return 8 * (2 * JOB_WORDS + (threads - 1) * OUTBOX_WORDS);
  }

  outbox(thread: number): Float64Array {
    return new Float64Array(this.buffer, 8 * (2 * JOB_WORDS + (thread - 1) * OUTBOX_WORDS), OUTBOX_WORDS);
  }
}
