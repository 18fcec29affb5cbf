import type { IndexPlugin, IndexTask } from '@tercio/core';
import type { KernelCode } from '../backends/backend.js';
import { ownTasks } from '../runtime/tasks.js';
import type { Spawn } from './platform.js';
import { Pool, threadError } from './pool.js';

export interface ThreadSettings {
  readonly spawn: Spawn;
  readonly threads: number;
  readonly plugins: readonly IndexPlugin[];
  readonly timeoutMs: number;
  readonly onSingleThread: (reason: string) => void;
  /** The pool that this planner's worlds share, while any of them uses it. */
  pool?: Pool;
}

/** One world's place in its planner's pool. */
export class Crew {
  readonly threads: number;
  /** Each task's plugin and name, by which a worker finds it. */
  readonly taskNames = new Map<IndexTask<never>, { readonly plugin: string; readonly task: string }>();
  world = 0;
  private readonly settings: ThreadSettings;
  private readonly memory: WebAssembly.Memory;
  private readonly code: KernelCode;
  private pool: Pool | undefined;
  private hasWorked = false;
  private isDisbanded = false;

  constructor(settings: ThreadSettings, memory: WebAssembly.Memory, code: KernelCode) {
    this.settings = settings;
    this.threads = settings.threads;
    this.memory = memory;
    this.code = code;
    for (const { name: plugin, tasks } of [{ name: '', tasks: ownTasks }, ...settings.plugins]) {
      for (const [task, run] of Object.entries(tasks)) this.taskNames.set(run, { plugin, task });
    }
  }

  /** Starts the workers if need be, and waits for them. */
  async assemble(): Promise<void> {
    await this.join().settled();
    this.ready();
  }

  /** The pool, if it can take a job now. The first call starts it; until it is up, the caller works alone. */
  ready(): Pool | undefined {
    if (this.isDisbanded) return undefined;
    const pool = this.join();
    if (pool.failure === undefined) return pool.isReady ? ((this.hasWorked = true), pool) : undefined;
    this.isDisbanded = true;
    if (this.hasWorked) throw threadError(pool.failure);
    this.settings.onSingleThread(`A worker thread failed: ${pool.failure}.`);
    return undefined;
  }

  /** Call it when a phase throws. Returns whether that was the pool's failure, which is then not reported again. */
  noteFailure(): boolean {
    const isNew = !this.isDisbanded && this.pool?.failure !== undefined;
    this.isDisbanded ||= isNew;
    return isNew;
  }

  close(): void {
    this.pool?.detach(this.world);
  }

  private join(): Pool {
    if (this.pool) return this.pool;
    const { settings } = this;
    if (!settings.pool || settings.pool.failure !== undefined) {
      settings.pool = new Pool(settings.spawn, settings.threads, settings.plugins, settings.timeoutMs);
    }
    this.world = settings.pool.attach(this.memory, this.code);
    return (this.pool = settings.pool);
  }
}
