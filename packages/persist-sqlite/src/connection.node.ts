import { Worker } from 'node:worker_threads';
import { storeError } from '@tercio/core/storage';
import type { Database, DatabaseSettings } from './database.node.js';
import type { Reply, Request } from './worker.node.js';

/** A `Database` on its own thread, which starts at the first call and keeps the process alive only during one. */
export class Connection {
  private readonly name: string;
  private readonly settings: DatabaseSettings;
  /** Oldest first, which is the order of the replies. */
  private readonly waiting: ((reply: Reply) => void)[] = [];
  private worker: Worker | undefined;
  private closing: Promise<void> | undefined;

  constructor(name: string, settings: DatabaseSettings) {
    this.name = name;
    this.settings = settings;
  }

  async call<Method extends keyof Database>(
    method: Method,
    ...args: Parameters<Database[Method]>
  ): Promise<ReturnType<Database[Method]>> {
    if (this.closing) throw storeError('closed', this.name);
    const worker = (this.worker ??= this.start());
    worker.postMessage({ method, args } satisfies Request);
    worker.ref();
    const reply = await new Promise<Reply>((resolve) => this.waiting.push(resolve));
    if ('cause' in reply) throw storeError(reply.cause, this.name, reply.reason);
    return reply.result as ReturnType<Database[Method]>;
  }

  close(): Promise<void> {
    const { worker } = this;
    return (this.closing ??= new Promise((resolve) => {
      if (!worker) return resolve();
      worker.once('exit', () => resolve());
      // Whatever was acknowledged is on disk already, so a failure to close loses nothing.
      this.call('close').catch(() => undefined);
    }));
  }

  private start(): Worker {
    // A thread cannot load TypeScript, so the source too runs the built worker. The host's flags may not suit a thread.
    const worker = new Worker(new URL('../dist/worker.node.js', import.meta.url), {
      workerData: this.settings,
      execArgv: [],
    });
    let reason = 'its thread ended';
    worker.on('message', (reply: Reply) => {
      this.waiting.shift()!(reply);
      if (this.waiting.length === 0 && !this.closing) worker.unref();
    });
    worker.on('error', (error) => (reason = `its thread failed: ${error.message}`));
    worker.on('exit', () => {
      this.worker = undefined;
      for (const resolve of this.waiting.splice(0)) resolve({ cause: 'failed', reason });
    });
    return worker;
  }
}
