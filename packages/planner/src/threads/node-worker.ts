import { nodeProcess } from './platform.js';
import { Server } from './serve.js';

// The entry of a worker thread in Node.

const server = new Server(nodeProcess()!.getBuiltinModule('node:worker_threads').parentPort, []);
nodeProcess()!.on('exit', (code) => server.fail(`it exited with code ${code}`));
