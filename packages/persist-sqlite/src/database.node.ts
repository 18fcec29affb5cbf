import fs from 'node:fs';
import path from 'node:path';
import type { RecordKey, SqlStatement, StoredRecord, Write } from '@tercio/core/storage';
import Libsql from 'libsql';

/** The version of the tables. docs/persistence.md describes them. */
const TABLES_VERSION = 1;
const BUSY_TIMEOUT_MS = 10_000;

const TABLES = `
  CREATE TABLE tercio_format (version INTEGER NOT NULL);
  INSERT INTO tercio_format VALUES (${TABLES_VERSION});
  CREATE TABLE tercio_slots (name TEXT PRIMARY KEY, writer TEXT, revision INTEGER NOT NULL);
  CREATE TABLE tercio_records (
    slot TEXT NOT NULL,
    kind TEXT NOT NULL,
    position INTEGER NOT NULL,
    part INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (slot, kind, position, part)
  );`;

export interface DatabaseSettings {
  /** An absolute path, which libsql cannot take for a URL. */
  readonly file: string;
  readonly maxBytes?: number;
}

export class NewerTables extends Error {}
export class MovedFile extends Error {}

const inodeOf = (file: string) => fs.statSync(file, { bigint: true, throwIfNoEntry: false })?.ino;

/** The store's transactions. They block until the disk has synced, so they run on a thread of their own. */
export class Database {
  private readonly settings: DatabaseSettings;
  private readonly statements = new Map<string, Libsql.Statement>();
  private connection: Libsql.Database | undefined;
  private inode: bigint | undefined;
  private hasTables = false;

  constructor(settings: DatabaseSettings) {
    this.settings = settings;
  }

  slots(): string[] {
    if (!this.holdsSaves()) return [];
    return this.all<{ name: string }>('SELECT name FROM tercio_slots').map(({ name }) => name);
  }

  read(slot: string, { kind, position, part }: RecordKey, limit: number): StoredRecord[] {
    if (!this.holdsSaves()) return [];
    const sql = `SELECT position, part, CAST(bytes AS BLOB) AS bytes FROM tercio_records
      WHERE slot = ? AND kind = ? AND (position, part) >= (?, ?) ORDER BY position, part LIMIT ?`;
    const rows = this.all<RecordKey & { bytes: ArrayBuffer }>(sql, slot, kind, position, part, limit);
    return rows.map((row) => ({ ...row, kind, bytes: new Uint8Array(row.bytes) }));
  }

  claim(slot: string, writer: string): void {
    // Newer tables are refused before the journal's mode is changed.
    this.holdsSaves();
    this.open().exec('PRAGMA journal_mode = WAL');
    this.transact(() => {
      if (!this.holdsSaves()) this.open().exec(TABLES);
      this.run('INSERT OR REPLACE INTO tercio_slots VALUES (?, ?, 0)', slot, writer);
    });
  }

  /** Returns whether the writer still has the slot. */
  write(slot: string, { writer, base, revision, put, drop }: Write): boolean {
    if (!this.holdsSaves()) return false;
    return this.transact(() => {
      const fence =
        'UPDATE tercio_slots SET revision = ?1 WHERE name = ?2 AND writer = ?3 AND revision BETWEEN ?4 AND ?1 - 1';
      if (this.run(fence, revision, slot, writer, base) === 0) return false;
      const remove = 'DELETE FROM tercio_records WHERE slot = ? AND kind = ? AND position >= ? AND position < ?';
      for (const { kind, from, to } of drop) this.run(remove, slot, kind, from, to);
      for (const { kind, position, part, bytes } of put) {
        const blob = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
        this.run('INSERT OR REPLACE INTO tercio_records VALUES (?, ?, ?, ?, ?)', slot, kind, position, part, blob);
      }
      return true;
    });
  }

  copy(from: string, to: string): 'copied' | 'missing' | 'exists' {
    if (!this.holdsSaves()) return 'missing';
    return this.transact(() => {
      if (this.all('SELECT 1 FROM tercio_slots WHERE name = ?', from).length === 0) return 'missing';
      if (this.run('INSERT OR IGNORE INTO tercio_slots VALUES (?, NULL, 0)', to) === 0) return 'exists';
      this.run(
        'INSERT INTO tercio_records SELECT ?, kind, position, part, bytes FROM tercio_records WHERE slot = ?',
        to,
        from,
      );
      return 'copied';
    });
  }

  delete(slot: string): boolean {
    if (!this.holdsSaves()) return false;
    return this.transact(() => {
      this.run('DELETE FROM tercio_records WHERE slot = ?', slot);
      return this.run('DELETE FROM tercio_slots WHERE name = ?', slot) > 0;
    });
  }

  execute(statements: readonly SqlStatement[]): void {
    this.transact(() => {
      for (const { sql, values } of statements)
        this.run(sql, ...values.map((value) => (typeof value === 'boolean' ? Number(value) : value)));
    });
  }

  /** libsql lets go of the file only once its statements are collected, which the end of the thread brings about. */
  close(): void {
    this.connection?.close();
  }

  private open(): Libsql.Database {
    if (this.connection) return this.connection;
    const { file, maxBytes } = this.settings;
    // libsql's own error does not say why.
    if (!fs.existsSync(path.dirname(file))) throw new Error('its folder does not exist');
    if (fs.statSync(file, { throwIfNoEntry: false })?.isDirectory()) throw new Error('it is a folder');
    const connection = new Libsql(file);
    // In WAL mode only FULL syncs at each commit, and on macOS only fullfsync reaches the disk.
    connection.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON`);
    if (maxBytes !== undefined) {
      const [{ page_size }] = connection.pragma('page_size') as [{ page_size: number }];
      connection.exec(`PRAGMA max_page_count = ${Math.max(1, Math.floor(maxBytes / page_size))}`);
    }
    this.inode = inodeOf(file);
    return (this.connection = connection);
  }

  /** It makes neither the file nor the tables, so that a reader leaves no trace. */
  private holdsSaves(): boolean {
    if (this.hasTables) return true;
    if (!fs.existsSync(this.settings.file)) return false;
    if (this.all("SELECT 1 FROM sqlite_schema WHERE name = 'tercio_format'").length === 0) return false;
    const version = this.all<{ version: number }>('SELECT version FROM tercio_format')[0]?.version ?? 0;
    if (version > TABLES_VERSION)
      throw new NewerTables(`its tables have version ${version}, and this Tercio reads up to ${TABLES_VERSION}`);
    return (this.hasTables = true);
  }

  private transact<Result>(work: () => Result): Result {
    const connection = this.open();
    connection.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      // In WAL mode SQLite goes on committing to a file that has lost its name, where no recovery would look.
      if (inodeOf(this.settings.file) !== this.inode)
        throw new MovedFile('its file was deleted, moved or replaced while it was open');
      connection.exec('COMMIT');
      return result;
    } catch (error) {
      this.statements.clear();
      // After some failures SQLite has rolled back already.
      if (connection.inTransaction) connection.exec('ROLLBACK');
      throw error;
    }
  }

  private prepared(sql: string): Libsql.Statement {
    if (!this.statements.has(sql)) this.statements.set(sql, this.open().prepare(sql));
    return this.statements.get(sql)!;
  }

  private all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.prepared(sql).all(values) as Row[];
  }

  /** Returns how many rows changed. */
  private run(sql: string, ...values: unknown[]): number {
    return this.prepared(sql).run(values).changes;
  }
}
