import { parentPort, workerData } from 'node:worker_threads';
import Libsql from 'libsql';

export interface SqlRequest {
  readonly sql: string;
  readonly parameters: readonly unknown[];
}

export type SqlReply = { readonly rows: unknown[]; readonly changes?: number } | { readonly error: string };

const SETTINGS = `
  PRAGMA busy_timeout = 10000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
  PRAGMA foreign_keys = ON`;

let connection: Libsql.Database | undefined;

function answer({ sql, parameters }: SqlRequest): SqlReply {
  if (!connection) {
    const opened = new Libsql(workerData as string);
    opened.exec(SETTINGS);
    connection = opened;
  }
  // After some failures SQLite has rolled back already.
  if (sql === 'rollback' && !connection.inTransaction) return { rows: [] };
  const statement = connection.prepare(sql);
  if (statement.columns().length > 0) return { rows: statement.all(parameters) };
  return { rows: [], changes: statement.run(parameters).changes };
}

parentPort!.on('message', (request: SqlRequest | 'close') => {
  if (request === 'close') return (connection?.close(), parentPort!.close());
  try {
    parentPort!.postMessage(answer(request));
  } catch (error) {
    parentPort!.postMessage({ error: (error as Error).message } satisfies SqlReply);
  }
});
