import { storeError } from '@tercio/core/storage';
import pg from 'pg';
import type { Directory, Lease } from './cluster/directory.js';

const DEFAULT_TIMEOUT_MS = 5000;
const TABLES_VERSION = 1;

/** Two sessions that create one table at once collide, even with IF NOT EXISTS. The lock's key is "leases" in ASCII. */
const PREPARE = `
  SELECT pg_advisory_xact_lock(x'6c6561736573'::bigint);
  CREATE TABLE IF NOT EXISTS tercio_leases_format AS SELECT ${TABLES_VERSION} AS version;
  CREATE TABLE IF NOT EXISTS tercio_leases (
    cluster text COLLATE "C", zone integer, epoch integer NOT NULL, holder text NOT NULL, address text,
    until timestamptz NOT NULL, PRIMARY KEY (cluster, zone)
  )`;

/** An epoch that was handed out must survive a crash, and a statement must see what the last one committed. */
const SESSION = `
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
  SET default_transaction_isolation = 'read committed'`;

const TERM = `$1 * interval '1 millisecond'`;

/** Nobody could renew while the server was down, so after a restart each holder has a whole term to do so. */
const IS_FREE = `(l.until = '-infinity' OR greatest(l.until, pg_postmaster_start_time() + ${TERM}) <= now())`;

/** Of two that pick one zone, the second waits for the first, finds the zone taken, and gets no row. */
const ACQUIRE = `
  INSERT INTO tercio_leases AS l
  SELECT $2, free, 1, $4, $5, now() + ${TERM} FROM generate_series(0, $3 - 1) free
  WHERE NOT EXISTS (SELECT FROM tercio_leases l WHERE cluster = $2 AND zone = free AND NOT ${IS_FREE})
  ORDER BY free LIMIT 1
  ON CONFLICT (cluster, zone) DO UPDATE
  SET epoch = l.epoch + 1, holder = $4, address = $5, until = excluded.until WHERE ${IS_FREE}
  RETURNING zone, epoch`;

const RENEW = `UPDATE tercio_leases SET until = now() + ${TERM} WHERE cluster = $2 AND zone = $3 AND epoch = $4 RETURNING zone`;
const RELEASE = `UPDATE tercio_leases SET until = '-infinity' WHERE cluster = $1 AND zone = $2 AND epoch = $3`;
const LIST = `
  SELECT cluster, zone, epoch, holder, address, until > now() AS "isLive" FROM tercio_leases WHERE cluster = $1 ORDER BY zone`;

/** By SQLSTATE: connections, rollbacks, resources, shutdowns, and a standby not yet promoted. */
const PASSING = /^(08|40|53|57|25006)/;

export interface PostgresDirectoryOptions {
  /** How long to wait for a connection or an answer. The default is 5 s. */
  readonly timeoutMs?: number;
}

/** Keeps leases in the table `tercio_leases` of the connection's current schema, which it makes at first use. */
export function postgresDirectory(
  url: string,
  { timeoutMs = DEFAULT_TIMEOUT_MS }: PostgresDirectoryOptions = {},
): Directory {
  const name = 'the directory in PostgreSQL';
  const pool = new pg.Pool({
    connectionString: url,
    fallback_application_name: 'tercio',
    max: 2,
    connectionTimeoutMillis: timeoutMs,
    query_timeout: timeoutMs,
    keepAlive: true,
    onConnect: (client) => client.query(SESSION),
  });
  // A broken connection fails its query, if it has one. Unheard, the event would end the process.
  pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  let isPrepared = false;
  let closing: Promise<void> | undefined;

  async function send<Row extends object>(sql: string, values?: unknown[]): Promise<Row[]> {
    if (closing) throw storeError('closed', name);
    try {
      return (await pool.query<Row>(sql, values)).rows;
    } catch (error) {
      const { message, code = '' } = error as NodeJS.ErrnoException;
      const isPassing = !(error instanceof pg.DatabaseError) || PASSING.test(code);
      throw storeError(isPassing ? 'unavailable' : 'failed', name, message || code);
    }
  }

  async function query<Row extends object>(sql: string, ...values: unknown[]): Promise<Row[]> {
    if (!isPrepared) {
      await send(PREPARE);
      const [{ version } = { version: 0 }] = await send<{ version: number }>(
        'SELECT version FROM tercio_leases_format',
      );
      if (version > TABLES_VERSION)
        throw storeError(
          'newer',
          name,
          `its tables have version ${version}, and this Tercio reads up to ${TABLES_VERSION}`,
        );
      isPrepared = true;
    }
    return send(sql, values);
  }

  return {
    async acquire({ zones, leaseMs, ...asker }) {
      const { cluster, holder, address } = asker;
      const [seat] = await query<Pick<Lease, 'zone' | 'epoch'>>(ACQUIRE, leaseMs, cluster, zones, holder, address);
      return seat && { ...asker, ...seat };
    },
    renew: async ({ cluster, zone, epoch }, leaseMs) => (await query(RENEW, leaseMs, cluster, zone, epoch)).length > 0,
    release: async ({ cluster, zone, epoch }) => void (await query(RELEASE, cluster, zone, epoch)),
    async leases(cluster) {
      const rows = await query<Lease & { isLive: boolean }>(LIST, cluster);
      return rows.map((row) => ({ ...row, address: row.address ?? undefined }));
    },
    close: () => (closing ??= pool.end()),
  };
}
