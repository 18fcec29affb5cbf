import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Store } from '@tercio/core/storage';
import { CamelCasePlugin, Kysely, Migrator, PostgresDialect, type Dialect as Driver } from 'kysely';
import { STORES } from '../composition.js';
import { badSetting, ServerError } from '../errors.js';
import { LOBBY_MIGRATIONS } from '../lobby/tables.js';
import { MONITORING_MIGRATIONS } from '../monitoring/tables.js';
import { MIGRATIONS, type Dialect, type Migrations } from './migrations.js';
import { sqliteDialect } from './sqlite.js';
import type { Tables } from './tables.js';

const DEFAULT_DATABASE = 'sqlite:tercio-server.db';
const MIGRATION_TABLE = 'tercio_migrations';
const POSTGRES = { max: 8, connectionTimeoutMillis: 10_000, query_timeout: 30_000, keepAlive: true };

/** The tables, or a transaction on them. SQLite has one connection, so within a transaction use only the transaction. */
export type Sql = Kysely<Tables>;

export interface Database {
  /** For messages, so it holds no password. */
  readonly name: string;
  readonly dialect: Dialect;
  readonly sql: Sql;
  /** The saved games, in the same database. */
  readonly store: Store;
  close(): Promise<void>;
}

function locate(url: string): { dialect: Dialect; target: string } {
  if (/^postgres(ql)?:/i.test(url)) return { dialect: 'postgres', target: url };
  const file = /^sqlite:(?:\/\/)?(.+)$/is.exec(url)?.[1];
  // What was given is not shown, since it may hold a password.
  if (!file) throw badSetting('Expected a database: sqlite:FILE or a postgres:// URL.');
  return { dialect: 'sqlite', target: path.resolve(file.replace(/^~(?=[/\\])/, os.homedir)) };
}

async function postgresDialect(url: string): Promise<Driver> {
  const { default: pg } = await import('pg');
  const types = new pg.TypeOverrides();
  // As SQLite gives them. No count, sum or time here is near 2^53.
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
  const pool = new pg.Pool({ ...POSTGRES, connectionString: url, fallback_application_name: 'tercio', types });
  // A broken connection fails its query, if it has one. Unheard, the event would end the process.
  pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  return new PostgresDialect({ pool });
}

function privateSqlite(file: string): Driver {
  // The file holds password hashes, and SQLite gives its journal the file's permissions. It is opened only if it is new:
  // closing any descriptor of a file gives up all of the process's locks on it.
  if (!fs.existsSync(file)) fs.writeFileSync(file, '', { flag: 'a', mode: 0o600 });
  return sqliteDialect(file);
}

async function migrate(sql: Sql, dialect: Dialect, all: Migrations): Promise<void> {
  const migrations = Object.entries(all).map(([name, up]) => [name, { up: (db: Kysely<unknown>) => up(db, dialect) }]);
  const db = sql.withoutPlugins() as unknown as Kysely<{ [MIGRATION_TABLE]: { name: string } }>;
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: async () => Object.fromEntries(migrations) },
    migrationTableName: MIGRATION_TABLE,
    migrationLockTableName: `${MIGRATION_TABLE}_lock`,
    allowUnorderedMigrations: true,
  }).migrateToLatest();
  if (!error) return;
  const done = await db
    .selectFrom(MIGRATION_TABLE)
    .select('name')
    .execute()
    .catch(() => []);
  const unknown = done.find(({ name }) => !Object.hasOwn(all, name));
  throw unknown ? new Error(`it is newer, having had the migration ${unknown.name}. Upgrade Tercio`) : error;
}

/** Connects, and brings the tables up to date. A database that a newer server has changed is refused, and left as it is. */
export async function openDatabase(url = DEFAULT_DATABASE, { mustExist = false } = {}): Promise<Database> {
  const { dialect, target } = locate(url.trim());
  if (mustExist && dialect === 'sqlite' && !fs.existsSync(target))
    throw badSetting(`There is no database ${target}. Name the server's with --database.`);
  const store = await STORES[dialect](target).catch((error: Error) => Promise.reject(badSetting(error.message)));
  let sql: Sql | undefined;
  const close = async (): Promise<void> => void (await Promise.all([store.close(), sql?.destroy()]));
  try {
    const driver = dialect === 'sqlite' ? privateSqlite(target) : await postgresDialect(target);
    sql = new Kysely<Tables>({ dialect: driver, plugins: [new CamelCasePlugin()] });
    await migrate(sql, dialect, { ...MIGRATIONS, ...LOBBY_MIGRATIONS, ...MONITORING_MIGRATIONS });
    return { name: store.name, dialect, sql, store, close };
  } catch (error) {
    await close();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new ServerError(503, 'database', `Cannot open ${store.name}: ${message || code}.`);
  }
}
