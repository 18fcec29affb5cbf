import { parentPort, workerData } from 'node:worker_threads';
import type { StorageCause } from '@tercio/core';
import { Database, MovedFile, NewerTables, type DatabaseSettings } from './database.node.js';

export interface Request {
  readonly method: keyof Database;
  readonly args: readonly unknown[];
}

export type Reply = { readonly result: unknown } | { readonly cause: StorageCause; readonly reason: string };

/** By primary result code, which is the low byte of an extended one: BUSY, LOCKED, CORRUPT, FULL and NOTADB. */
const CAUSES: Readonly<Record<number, StorageCause>> = {
  5: 'unavailable',
  6: 'unavailable',
  11: 'damaged',
  13: 'full',
  26: 'damaged',
};

const database = new Database(workerData as DatabaseSettings);

function answer({ method, args }: Request): Reply {
  try {
    return { result: Reflect.apply(database[method], database, args) };
  } catch (error) {
    const { message, rawCode = 0 } = error as Error & { rawCode?: number };
    if (error instanceof MovedFile) return { cause: 'conflict', reason: message };
    return { cause: error instanceof NewerTables ? 'newer' : (CAUSES[rawCode & 0xff] ?? 'failed'), reason: message };
  }
}

parentPort!.on('message', (request: Request) => {
  parentPort!.postMessage(answer(request));
  if (request.method === 'close') parentPort!.close();
});
