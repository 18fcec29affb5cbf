import { TercioError, type StorageCause } from '@tercio/core';
import { storeError } from '@tercio/core/storage';
import pg from 'pg';
import type { PostgresOptions } from './options.js';

const DEFAULT_TIMEOUT_MS = 30_000;
/** One for the writer, and one for a listing or a copy beside it, for each of a few worlds. */
const MAX_CONNECTIONS = 8;

/** `off` would acknowledge a commit before it is on disk. Any other setting is at least as safe as one disk, and stays. */
const SESSION = `
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
  SET default_transaction_isolation = 'read committed'`;

/** By SQLSTATE. The first match counts. */
const CAUSES: readonly (readonly [RegExp, StorageCause])[] = [
  [/^53100/, 'full'],
  [/^XX00[12]/, 'damaged'],
  // Connections, rollbacks, resources, shutdowns and cancelled queries; a lock's timeout; a standby not yet promoted.
  [/^(08|40|53|57|55P03|25006)/, 'unavailable'],
];

function nameOf(url: string): string {
  // No message shows the URL, which may hold a password.
  const refusal = new TercioError(
    'Expected a URL such as postgres://user:password@host:5432/database, with any @ : / ? or # in the password percent-encoded.',
    { code: 'usage' },
  );
  if (!/^postgres(ql)?:\/\//i.test(url)) throw refusal;
  try {
    const { host, port, database = '' } = new pg.Client({ connectionString: url });
    if (!database.includes('@') && !url.includes('#')) return `postgres://${host}:${port}/${database}`;
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    if (syscall) throw new TercioError(`Cannot read a file that the URL names: ${message}.`, { code: 'usage' });
  }
  throw refusal;
}

/** A pool that connects when it must, and whose every failure is a `storage` error. */
export class Connection {
  readonly name: string;
  private readonly pool: pg.Pool;
  private closing: Promise<void> | undefined;

  constructor(url: string, { timeoutMs = DEFAULT_TIMEOUT_MS }: PostgresOptions = {}) {
    this.name = nameOf(url);
    this.pool = new pg.Pool({
      connectionString: url,
      fallback_application_name: 'tercio',
      max: MAX_CONNECTIONS,
      connectionTimeoutMillis: timeoutMs,
      query_timeout: timeoutMs,
      keepAlive: true,
      allowExitOnIdle: true,
      onConnect: (client) => client.query(SESSION),
    });
    // A broken connection fails its query, if it has one, and the pool drops it. Unheard, the event would end the process.
    this.pool.on('error', () => undefined);
    this.pool.on('connect', (client) => client.on('error', () => undefined));
  }

  async query<Row extends object>(sql: string, values?: readonly unknown[]): Promise<Row[]> {
    return (await this.attempt(() => this.pool.query<Row>(sql, values as unknown[]))).rows;
  }

  transact(work: (client: pg.ClientBase) => Promise<void>): Promise<void> {
    return this.attempt(async () => {
      const client = await this.pool.connect();
      let isCommitted = false;
      try {
        await client.query('BEGIN');
        await work(client);
        await client.query('COMMIT');
        isCommitted = true;
      } finally {
        // Ending the connection rolls back, even where it no longer answers.
        client.release(!isCommitted);
      }
    });
  }

  close(): Promise<void> {
    return (this.closing ??= this.pool.end());
  }

  private async attempt<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.closing) throw storeError('closed', this.name);
    try {
      return await work();
    } catch (error) {
      const { message, code = '' } = error as NodeJS.ErrnoException;
      // Where a host has several addresses and all refuse, the error has only a code.
      if (!(error instanceof pg.DatabaseError)) throw storeError('unavailable', this.name, message || code);
      throw storeError(CAUSES.find(([pattern]) => pattern.test(code))?.[1] ?? 'failed', this.name, message);
    }
  }
}
