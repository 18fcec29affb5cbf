import type { Snapshot } from '@tercio/core';
import { slotError, sqlStatements, storeError } from '@tercio/core/storage';
import type { ExportOptions, RecordKey, Store, StoredRecord, Write } from '@tercio/core/storage';
import { Connection } from './connection.node.js';
import type { PostgresOptions } from './options.js';
import * as sql from './statements.js';

export type { PostgresOptions };

class PostgresStore implements Store {
  readonly name: string;
  private readonly connection: Connection;
  private hasTables = false;

  constructor(connection: Connection) {
    this.name = connection.name;
    this.connection = connection;
  }

  async slots(): Promise<string[]> {
    return (await this.query<{ name: string }>('SELECT name FROM tercio_slots')).map(({ name }) => name);
  }

  async read(slot: string, { kind, position, part }: RecordKey, limit: number): Promise<StoredRecord[]> {
    const rows = await this.query<StoredRecord>(sql.READ, [slot, kind, position, part, limit]);
    return rows.map((row) => ({ ...row, kind }));
  }

  async claim(slot: string, writer: string): Promise<void> {
    if (!(await this.holdsSaves())) {
      await this.connection.transact(async (client) => {
        await client.query(sql.LOCK_FOR_CREATION);
        if ((await client.query(sql.FIND_TABLES)).rowCount === 0) await client.query(sql.CREATE_TABLES);
      });
    }
    await this.connection.query(sql.CLAIM, [slot, writer]);
  }

  async write(slot: string, write: Write): Promise<void> {
    const statement = sql.writeStatement(slot, write);
    if ((await this.query(statement.sql, statement.values)).length === 0) throw slotError('conflict', this, slot);
  }

  async copy(from: string, to: string): Promise<void> {
    const [source] = await this.query<{ isCopied: boolean }>(sql.COPY, [from, to]);
    if (!source) throw slotError('missing', this, from);
    if (!source.isCopied) throw slotError('exists', this, to);
  }

  async delete(slot: string): Promise<boolean> {
    return (await this.query('DELETE FROM tercio_slots WHERE name = $1 RETURNING name', [slot])).length > 0;
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  /** With no tables there are no rows. Only a claim makes them, so that a reader leaves no trace. */
  private async query<Row extends object>(text: string, values?: readonly unknown[]): Promise<Row[]> {
    return this.hasTables || (await this.holdsSaves()) ? this.connection.query<Row>(text, values) : [];
  }

  private async holdsSaves(): Promise<boolean> {
    if (this.hasTables) return true;
    if ((await this.connection.query(sql.FIND_TABLES)).length === 0) return false;
    const [format] = await this.connection.query<{ version: number }>('SELECT version FROM tercio_format');
    if (format && format.version > sql.TABLES_VERSION) {
      const reason = `its tables have version ${format.version}, and this Tercio reads up to ${sql.TABLES_VERSION}`;
      throw storeError('newer', this.name, reason);
    }
    return (this.hasTables = true);
  }
}

/** Saves in three tables of the connection's current schema, which are made at the first save. It connects at first use. */
export function postgresStore(url: string, options?: PostgresOptions): Store {
  return new PostgresStore(new Connection(url, options));
}

/** Writes a state as ordinary tables of the connection's current schema, all or none. */
export async function exportToPostgres(
  snapshot: Snapshot,
  url: string,
  options: ExportOptions & PostgresOptions = {},
): Promise<void> {
  const connection = new Connection(url, options);
  try {
    await connection.transact(async (client) => {
      await client.query(sql.ONLY_CURRENT_SCHEMA);
      for (const { sql, values } of sqlStatements(snapshot, { ...options, placeholder: (place) => `$${place}` }))
        await client.query(sql, [...values]);
    });
  } finally {
    await connection.close();
  }
}
