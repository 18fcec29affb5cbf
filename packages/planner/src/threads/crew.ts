import { Arena, TercioError, type IndexPlugin, type IndexTask, type TaskModule } from '@tercio/core';
import type { KernelCode } from '../backends/backend.js';
import type { IndexedFunctions } from '../runtime/host.js';
import { ownTasks } from '../runtime/passes.js';
import type { Platform } from './platform.js';
import { describeFailure, Pool, threadError } from './pool.js';
import { addressOf, type Attachment } from './protocol.js';

export interface ThreadSettings extends Platform {
  readonly threads: number;
  readonly plugins: readonly IndexPlugin[];
  readonly timeoutMs: number;
  readonly onSingleThread: (reason: string) => void;
  /** The pool that this planner's worlds share, while any of them uses it. */
  pool?: Pool;
}

const PAGE_BYTES = 65_536;

/** Gives an arena new memory with the same contents, which no worker holds. */
function moveOut(arena: Arena): void {
  const fresh = new Arena({ shared: true });
  fresh.grow((arena.i32.byteLength - fresh.i32.byteLength) / PAGE_BYTES);
  fresh.i32.set(arena.i32.subarray(0, 2 * arena.peakWords));
  [arena.memory, arena.f64, arena.i32] = [fresh.memory, fresh.f64, fresh.i32];
}

/** What a world brings to its workers. `modules` are those of its own plugins. */
interface WorldCode extends Pick<Attachment, 'kernels' | 'calls'> {
  readonly modules: readonly TaskModule[];
}

export function worldCode(
  kernels: KernelCode,
  functions: IndexedFunctions,
  more: readonly TaskModule[] = [],
): WorldCode {
  const calls = functions.map((form) => {
    if (!form) return undefined;
    const task = Object.keys(form.tasks).find((name) => form.tasks[name] === form.call);
    if (task === undefined)
      throw new TercioError(`The call of plugin ${form.name} must be one of its tasks.`, { code: 'usage' });
    return { plugin: form.name, task };
  });
  return { kernels, calls, modules: [...new Set([...functions.flatMap((form) => form ?? []), ...more])] };
}

/** One world's place in its planner's pool. */
export class Crew {
  readonly threads: number;
  /** Each task's plugin and name, by which a worker finds it. */
  readonly taskNames = new Map<IndexTask<never>, { readonly plugin: string; readonly task: string }>();
  world = 0;
  private readonly settings: ThreadSettings;
  private readonly arena: Arena;
  private readonly code: WorldCode;
  private readonly onMoved: () => void;
  private pool: Pool | undefined;
  /** Whether its present pool has ever been ready for it, so that a failure is not one of starting. */
  private hasWorked = false;
  private isDisbanded = false;

  /** `onMoved` is called when the arena has new memory, to which the kernels must be bound. */
  constructor(settings: ThreadSettings, arena: Arena, code: WorldCode, onMoved: () => void) {
    this.settings = settings;
    this.threads = settings.threads;
    this.arena = arena;
    this.onMoved = onMoved;
    this.code = code;
    for (const { name: plugin, tasks } of [{ name: '', tasks: ownTasks }, ...settings.plugins, ...code.modules]) {
      for (const [task, run] of Object.entries(tasks)) this.taskNames.set(run, { plugin, task });
    }
  }

  /** Starts the workers if need be, and waits for them. If they fail, that is an error only if they are `required`. */
  async assemble(required: boolean): Promise<void> {
    const pool = this.join();
    await pool.settled();
    if (pool.isFailureClaimed) return this.assemble(required);
    if (required && pool.failure !== undefined)
      throw threadError(pool.failure, 'Put that right, or ask for one thread.');
    this.ready();
  }

  /** The pool, if it can take a job now. The first call starts it; until it is up, the caller works alone. */
  ready(): Pool | undefined {
    if (this.isDisbanded) return undefined;
    const pool = this.join();
    if (pool.poll()) return ((this.hasWorked = true), pool);
    if (pool.failure === undefined) return undefined;
    if (this.hasWorked) throw threadError(pool.failure);
    this.isDisbanded = true;
    this.settings.onSingleThread(describeFailure(pool.failure));
    return undefined;
  }

  /** Call it when a phase throws. If the pool has failed, the world leaves it for good. */
  noteFailure(): void {
    const { pool } = this;
    if (this.isDisbanded || pool?.failure === undefined || pool.isFailureClaimed) return;
    this.isDisbanded = pool.isFailureClaimed = true;
    // Nothing stops a thread at once: Chromium lets one run on for seconds. Whatever it writes goes to the old memory.
    moveOut(this.arena);
    this.onMoved();
  }

  close(): void {
    this.pool?.detach(this.world);
  }

  private join(): Pool {
    // A failure costs one world its threads. The others get new workers.
    if (this.pool && !this.pool.isFailureClaimed) return this.pool;
    const { settings } = this;
    const { kernels, calls, modules } = this.code;
    if (!settings.pool || settings.pool.failure !== undefined) {
      settings.pool = new Pool(settings.spawn, settings.threads, settings.plugins, settings.timeoutMs);
    }
    this.hasWorked = false;
    this.world = settings.pool.attach(this, {
      memory: this.arena.memory,
      kernels,
      calls,
      plugins: modules.map(addressOf),
    });
    return (this.pool = settings.pool);
  }
}
