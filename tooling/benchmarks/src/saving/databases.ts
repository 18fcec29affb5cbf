import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Store } from '@tercio/core/storage';
import { postgresStore } from '@tercio/persist-postgres';
import { findInitdb, temporaryPostgres } from '@tercio/persist-postgres/testing';
import { sqliteStore } from '@tercio/persist-sqlite';

/** Linux's number for a file system in memory. */
const TMPFS = 0x01021994;

export const DATABASES = ['SQLite', 'PostgreSQL'] as const;

/** An empty database. `target` is a file or a URL. */
export interface Database {
  readonly name: (typeof DATABASES)[number];
  readonly target: string;
}

export const storeOf = ({ name, target }: Database): Store =>
  name === 'SQLite' ? sqliteStore(target) : postgresStore(target);

export function expectDisk(): void {
  if (fs.statfsSync(os.tmpdir()).type === TMPFS)
    throw new Error(`${os.tmpdir()} is in memory, where fsync does nothing. Set TMPDIR to a folder on a disk.`);
}

/** Lends a maker of databases in the temporary folder, and deletes them afterwards. */
export async function withDatabases<Result>(
  work: (create: (name: Database['name']) => Promise<Database>) => Promise<Result>,
): Promise<Result> {
  const initdb = findInitdb();
  if (!initdb) throw new Error("PostgreSQL is missing. Install Debian's postgresql, or set TERCIO_INITDB.");
  const postgres = await temporaryPostgres(initdb);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tercio-'));
  let files = 0;
  try {
    return await work(async (name) => ({
      name,
      target: name === 'SQLite' ? path.join(folder, `${++files}.db`) : await postgres.newDatabase(),
    }));
  } finally {
    await postgres.close();
    fs.rmSync(folder, { recursive: true });
  }
}
