import path from 'node:path';
import { TercioError, type Snapshot } from '@tercio/core';
import { slotError, sqlStatements, type ExportOptions, type Store } from '@tercio/core/storage';
import { Connection } from './connection.node.js';

export interface SqliteOptions {
  /** The file may not grow past this, and is then `full`. Its write-ahead log, of about 4 MB, is not counted. */
  readonly maxBytes?: number;
}

function misuse(message: string): never {
  throw new TercioError(message, { code: 'usage' });
}

function connect(file: string, { maxBytes }: SqliteOptions = {}): Connection {
  if (typeof file !== 'string' || file === '' || file === ':memory:')
    misuse(`Expected the path of an SQLite file, but got ${JSON.stringify(file)}.`);
  if (maxBytes !== undefined && !(Number.isSafeInteger(maxBytes) && maxBytes > 0))
    misuse(`maxBytes must be a whole number above 0, but got ${maxBytes}.`);
  return new Connection(`sqlite:${file}`, { file: path.resolve(file), maxBytes });
}

/** Saves in an SQLite file, which is made at the first save. It may hold other tables too. */
export function sqliteStore(file: string, options?: SqliteOptions): Store {
  const connection = connect(file, options);
  const store: Store = {
    name: `sqlite:${file}`,
    slots: () => connection.call('slots'),
    read: (slot, from, limit) => connection.call('read', slot, from, limit),
    claim: (slot, writer) => connection.call('claim', slot, writer),
    async write(slot, write) {
      if (!(await connection.call('write', slot, write))) throw slotError('conflict', store, slot);
    },
    async copy(from, to) {
      const outcome = await connection.call('copy', from, to);
      if (outcome !== 'copied') throw slotError(outcome, store, outcome === 'missing' ? from : to);
    },
    delete: (slot) => connection.call('delete', slot),
    close: () => connection.close(),
  };
  return store;
}

/** Writes a state as ordinary tables, all or none. */
export async function exportToSqlite(snapshot: Snapshot, file: string, options?: ExportOptions): Promise<void> {
  const connection = connect(file);
  try {
    await connection.call('execute', [...sqlStatements(snapshot, { ...options, placeholder: () => '?' })]);
  } finally {
    await connection.close();
  }
}
