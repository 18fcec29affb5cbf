import type { IndexPlugin } from '@tercio/core';
import { nodeProcess } from './platform.js';
import { Server } from './serve.js';

// The entry of a worker thread in Node.

const process = nodeProcess()!;
const server = new Server(process.getBuiltinModule('node:worker_threads').parentPort, async ({ name, module }) => {
  try {
    return ((await import(module)) as Partial<IndexPlugin>).tasks;
  } catch (cause) {
    throw new Error(`it could not load index ${name} from ${module}: ${String(cause)}`, { cause });
  }
});
process.on('exit', (code) => server.fail(`it exited with code ${code}`));
