import type { Message } from './protocol.js';
import type { Parent } from './serve.js';

/** A running worker, on either platform. */
export interface Thread {
  post(message: Message): void;
  stop(): void;
}

/** Gets a worker's reply to each message, or the reason that it ended. */
export type Listener = (reply: { readonly error?: string }) => void;
export type Spawn = (listener: Listener) => Thread;

export interface Platform {
  readonly spawn: Spawn;
  /** A browser starts a worker only while its parent is idle, which a parent in a loop of steps never is. */
  readonly startsWhileBusy: boolean;
}

interface NodeWorker {
  postMessage(message: Message): void;
  on(event: 'message', listener: Listener): void;
  on(event: 'error' | 'exit', listener: (cause: unknown) => void): void;
  unref(): void;
  terminate(): unknown;
}

interface NodeProcess {
  getBuiltinModule(name: 'node:worker_threads'): {
    Worker: new (url: URL, options: { execArgv: string[] }) => NodeWorker;
    parentPort: Parent;
  };
  getBuiltinModule(name: 'node:os'): { availableParallelism(): number };
  on(event: 'exit', listener: (code: number) => void): void;
}

/** Node's modules come from `process`, so that a browser's bundle holds no import of them. */
export function nodeProcess(): NodeProcess | undefined {
  const { process } = globalThis as { process?: Partial<NodeProcess> };
  return process?.getBuiltinModule ? (process as NodeProcess) : undefined;
}

export function processorCount(): number {
  return (
    nodeProcess()?.getBuiltinModule('node:os').availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1
  );
}

function spawnInNode(process: NodeProcess, listener: Listener): Thread {
  // In a variable, so that bundlers do not take the file for an asset of the page.
  const entry = './node-worker.js';
  // Flags such as --input-type are for the host's own entry, and would stop this one.
  const worker = new (process.getBuiltinModule('node:worker_threads').Worker)(new URL(entry, import.meta.url), {
    execArgv: [],
  });
  worker.on('message', listener);
  worker.on('error', (error) => listener({ error: String(error) }));
  worker.on('exit', (code) => listener({ error: `it exited with code ${String(code)}` }));
  worker.unref();
  return {
    post: (message) => worker.postMessage(message),
    stop: () => void worker.terminate(),
  };
}

function adoptWebWorker(worker: Worker, listener: Listener): Thread {
  worker.addEventListener('message', ({ data }) => listener({ error: (data as { error?: string } | null)?.error }));
  worker.addEventListener('error', (event) => {
    // The pool reports it, so it need not reach the page as an uncaught error as well.
    event.preventDefault();
    listener({ error: event.message || 'its script did not load' });
  });
  return { post: (message) => worker.postMessage(message), stop: () => worker.terminate() };
}

/** How to start a worker here, or a sentence on why there can be none. */
export function findPlatform(spawnWorker: (() => Worker) | undefined): Platform | string {
  const process = nodeProcess();
  if (process) return { spawn: (listener) => spawnInNode(process, listener), startsWhileBusy: true };
  if (typeof Worker === 'undefined') return 'This JavaScript engine has no workers.';
  if (!globalThis.crossOriginIsolated) {
    const headers = 'Cross-Origin-Opener-Policy: same-origin and Cross-Origin-Embedder-Policy: require-corp';
    return `The page is not cross-origin isolated, so threads cannot share memory. Serve it with ${headers}.`;
  }
  if (typeof WorkerGlobalScope === 'undefined')
    return 'A page’s own thread may not wait for others. Create the world inside a worker.';
  if (!spawnWorker)
    return 'In a browser the planner needs the spawnWorker option: take it from withThreads, in @tercio/planner/worker.';
  return { spawn: (listener) => adoptWebWorker(spawnWorker(), listener), startsWhileBusy: false };
}
