import { TercioError, type Executor, type IndexPlugin } from '@tercio/core';
import { BACKENDS, buildKernels, loadKernels, type Backend, type KernelFunction } from './backends/backend.js';
import { Compiler } from './compile.js';
import { Chooser } from './runtime/chooser.js';
import { execute, type Profiler } from './runtime/execution.js';
import { createHost } from './runtime/host.js';
import { Machine } from './runtime/machine.js';
import { partitionIndex } from './runtime/partition-index.js';
import { Crew, worldCode, type ThreadSettings } from './threads/crew.js';
import { findPlatform, processorCount } from './threads/platform.js';

const MAX_THREADS = 256;
/** Beyond this the serial parts of a tick leave more threads little to do. */
const MAX_DEFAULT_THREADS = 8;
const DEFAULT_THREADED_ROWS = 8192;
const DEFAULT_THREAD_TIMEOUT_MS = 10_000;
/** The longest that a timer can run. */
const MAX_THREAD_TIMEOUT_MS = 0x7fffffff;

export interface PlannerOptions {
  /** With none, queries still run on partitions and give the same results. */
  readonly indices?: readonly IndexPlugin[];
  /** What kernels are compiled to. The default is `wasm`. */
  readonly backend?: Backend;
  /**
   * How many threads to use, the caller's included. If given, `createWorld` waits for the workers, and rejects if they fail.
   * By default there is one for each processor, up to 8, and in Node the workers start when a world first needs them.
   */
  readonly threads?: number;
  /**
   * Work on fewer rows than this stays on the calling thread. The default is 8,192. With 0, which is for tests, every
   * thread is made to take a share of all work.
   */
  readonly threadedRows?: number;
  /** How long to wait for a worker, on top of four times the caller's own share of the work. The default is 10 s. */
  readonly threadTimeoutMs?: number;
  /** In a browser: starts a module worker that calls `serveThread`, from `@tercio/planner/worker`. */
  readonly spawnWorker?: () => Worker;
  /** Told why, when threads are wanted and cannot be had. The default is a warning on the console. */
  readonly onSingleThread?: (reason: string) => void;
  /** Use this index wherever it accepts a query, whatever the cost. `partition` names the planner's own. */
  readonly force?: string;
  /** Called after each tick's update phase. */
  readonly profile?: Profiler;
}

export function checkOptions({
  indices = [],
  backend = 'wasm',
  threads = 1,
  threadedRows = 0,
  threadTimeoutMs = 1,
  force,
}: PlannerOptions): void {
  const refuse = (message: string): never => {
    throw new TercioError(message, { code: 'usage' });
  };
  if (!Array.isArray(indices)) refuse('indices must be a list of index plugins, such as [grid()].');
  // Such a thing would never be chosen, and the game would only be slow.
  const stray = indices.findIndex((index) => typeof index?.name !== 'string' || typeof index === 'function');
  if (stray >= 0) {
    const fix = typeof indices[stray] === 'function' ? ' It is a function: call it first.' : '';
    refuse(`indices[${stray}] must be an index plugin, such as grid().${fix}`);
  }
  const names = [partitionIndex, ...indices].map(({ name }) => name);
  const repeated = names.find((name, i) => names.indexOf(name) !== i);
  if (repeated !== undefined)
    refuse(`Two indices are called ${JSON.stringify(repeated)}; each needs a name of its own.`);
  if (force !== undefined && !names.includes(force))
    refuse(`There is no index ${JSON.stringify(force)} to force; there are ${names.join(', ')}.`);
  if (!BACKENDS.includes(backend))
    refuse(`backend must be ${BACKENDS.join(' or ')}, but got ${JSON.stringify(backend)}.`);
  if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS)
    refuse(`threads must be a whole number from 1 to ${MAX_THREADS}, but got ${threads}.`);
  if (!(typeof threadedRows === 'number' && threadedRows >= 0))
    refuse(`threadedRows must be a number, 0 or more, but got ${threadedRows}.`);
  if (!(typeof threadTimeoutMs === 'number' && threadTimeoutMs > 0 && threadTimeoutMs <= MAX_THREAD_TIMEOUT_MS))
    refuse(
      `threadTimeoutMs must be a number above 0 and at most ${MAX_THREAD_TIMEOUT_MS}, but got ${threadTimeoutMs}.`,
    );
}

function threadSettings(options: PlannerOptions): ThreadSettings | undefined {
  const { indices: plugins = [], threadTimeoutMs: timeoutMs = DEFAULT_THREAD_TIMEOUT_MS } = options;
  const { threads = Math.min(processorCount(), MAX_DEFAULT_THREADS) } = options;
  const { onSingleThread = (reason: string) => globalThis.console?.warn(`Tercio runs on one thread. ${reason}`) } =
    options;
  if (threads === 1) return undefined;
  const platform = findPlatform(options.spawnWorker);
  if (typeof platform !== 'string') return { ...platform, threads, plugins, timeoutMs, onSingleThread };
  onSingleThread(platform);
  return undefined;
}

/**
 * An executor that runs scripts as indexed, compiled queries. Its results are the reference executor's, bit for bit. The
 * worlds that use one planner share its workers, which end when the last of those worlds is closed.
 */
export function planner(options: PlannerOptions = {}): Executor {
  checkOptions(options);
  const { indices = [], backend = 'wasm', threadedRows = DEFAULT_THREADED_ROWS, force, profile } = options;
  const settings = threadSettings(options);
  const sharesMemory = settings !== undefined;
  return {
    name: 'planned',
    sharesMemory,
    async prepare(state) {
      const program = new Compiler(state.program, [...state.functions.values()], state.fields.forms).finish();
      const functions = program.calls.map(({ name }) => state.functions.get(name)!.indexed);
      const code = await buildKernels(program.kernels, backend, sharesMemory);
      const host = createHost(state, program, functions);
      const load = (): KernelFunction[] => loadKernels(code, state.arena, host.functions);
      const kernels = load();
      const fieldPlugins = state.fields.plugin ? [state.fields.plugin] : [];
      const crew =
        settings &&
        new Crew(settings, state.arena, worldCode(code, functions, fieldPlugins), () => Object.assign(kernels, load()));
      const isRequired = options.threads !== undefined;
      if (isRequired || !settings?.startsWhileBusy) await crew?.assemble(isRequired);
      const machine = new Machine(state, program, { kernels, host, functions, crew, threadedRows });
      return { ...execute(machine, program, new Chooser(indices, force), profile), close: () => crew?.close() };
    },
  };
}
