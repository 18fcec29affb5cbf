import { TercioError } from '@tercio/core';
import { slotError, storeError } from '@tercio/core/storage';
import type { RecordKey, RecordKind, Store, StoredRecord, Write } from '@tercio/core/storage';
import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from 'idb';

/** The version of the database. docs/persistence.md describes it. */
const DATABASE_VERSION = 1;

interface Schema extends DBSchema {
  slots: { key: string; value: { readonly writer?: string; readonly revision: number } };
  records: { key: [slot: string, kind: RecordKind, position: number, part: number]; value: Uint8Array };
}

type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Schema, ['slots', 'records'], Mode>;

/** An array sorts after every string and number, and after any shorter array that it begins with. */
const recordsOf = (slot: string): IDBKeyRange => IDBKeyRange.bound([slot], [slot, []]);

class IndexedDbStore implements Store {
  readonly name: string;
  private readonly databaseName: string;
  private opening: Promise<IDBPDatabase<Schema>> | undefined;
  private isClosed = false;

  constructor(databaseName: string) {
    this.name = `indexeddb:${databaseName}`;
    this.databaseName = databaseName;
  }

  slots(): Promise<string[]> {
    return this.transact('readonly', (transaction) => transaction.objectStore('slots').getAllKeys());
  }

  read(slot: string, { kind, position, part }: RecordKey, limit: number): Promise<StoredRecord[]> {
    return this.transact('readonly', async (transaction) => {
      const records = transaction.objectStore('records');
      const range = IDBKeyRange.bound([slot, kind, position, part], [slot, kind, []]);
      const [keys, values] = await Promise.all([records.getAllKeys(range, limit), records.getAll(range, limit)]);
      return keys.map(([, , position, part], i) => ({ kind, position, part, bytes: values[i]! }));
    });
  }

  async claim(slot: string, writer: string): Promise<void> {
    await this.transact('readwrite', (transaction) =>
      transaction.objectStore('slots').put({ writer, revision: 0 }, slot),
    );
  }

  write(slot: string, { writer, base, revision, put, drop }: Write): Promise<void> {
    return this.transact('readwrite', async (transaction) => {
      const [slots, records] = [transaction.objectStore('slots'), transaction.objectStore('records')];
      const held = await slots.get(slot);
      if (held?.writer !== writer || held.revision < base || held.revision >= revision)
        throw slotError('conflict', this, slot);
      await Promise.all([
        ...drop
          .filter(({ from, to }) => from < to)
          .map(({ kind, from, to }) => records.delete(IDBKeyRange.bound([slot, kind, from], [slot, kind, to]))),
        // Storing a view would store all of its buffer.
        ...put.map(({ kind, position, part, bytes }) => records.put(bytes.slice(), [slot, kind, position, part])),
        put.length > 0 && slots.put({ writer, revision }, slot),
      ]);
    });
  }

  copy(from: string, to: string): Promise<void> {
    return this.transact('readwrite', async (transaction) => {
      const [slots, records] = [transaction.objectStore('slots'), transaction.objectStore('records')];
      if (!(await slots.get(from))) throw slotError('missing', this, from);
      if (await slots.get(to)) throw slotError('exists', this, to);
      await slots.put({ revision: 0 }, to);
      for await (const { key, value } of records.iterate(recordsOf(from)))
        await records.put(value, [to, key[1], key[2], key[3]]);
    });
  }

  delete(slot: string): Promise<boolean> {
    return this.transact('readwrite', async (transaction) => {
      const [slots, records] = [transaction.objectStore('slots'), transaction.objectStore('records')];
      const [found] = await Promise.all([slots.count(slot), slots.delete(slot), records.delete(recordsOf(slot))]);
      return found > 0;
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.disconnect();
  }

  private async disconnect(): Promise<void> {
    const { opening } = this;
    this.opening = undefined;
    (await opening?.catch(() => undefined))?.close();
  }

  private connect(): Promise<IDBPDatabase<Schema>> {
    return (this.opening ??= openDB<Schema>(this.databaseName, DATABASE_VERSION, {
      upgrade(database) {
        database.createObjectStore('slots');
        database.createObjectStore('records');
      },
      // Another tab wants to upgrade or delete the database, and would wait for this one for ever.
      blocking: () => void this.disconnect(),
      terminated: () => void this.disconnect(),
    }));
  }

  private async transact<Mode extends IDBTransactionMode, Result>(
    mode: Mode,
    work: (transaction: Transaction<Mode>) => Promise<Result>,
  ): Promise<Result> {
    if (this.isClosed) throw storeError('closed', this.name);
    let transaction: Transaction<Mode> | undefined;
    try {
      // Unless it is `strict`, a transaction completes before the disk has it.
      transaction = (await this.connect()).transaction(['slots', 'records'], mode, { durability: 'strict' });
      return (await Promise.all([work(transaction), transaction.done]))[0];
    } catch (error) {
      if (error instanceof TercioError) throw error;
      if (!transaction) await this.disconnect();
      // Once a transaction has failed, its other requests tell only that it was aborted.
      throw this.explain(transaction?.error ?? (error as Error));
    }
  }

  private explain({ name, message }: Error): TercioError {
    if (name === 'QuotaExceededError')
      return storeError('full', this.name, 'this site has used all the storage that the browser allows it');
    if (name === 'VersionError')
      return storeError(
        'newer',
        this.name,
        `its version is above ${DATABASE_VERSION}, the last that this Tercio reads`,
      );
    return storeError('failed', this.name, `${name}: ${message}`);
  }
}

/** Saves in an IndexedDB database of this name, from a page or a worker. Keep nothing else in that database. */
export function indexedDbStore(databaseName = 'tercio'): Store {
  return new IndexedDbStore(databaseName);
}
