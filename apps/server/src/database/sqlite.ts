import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { CompiledQuery, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler } from 'kysely';
import type { DatabaseConnection, Dialect, Driver, QueryResult } from 'kysely';
import type { SqlReply, SqlRequest } from './sqlite-thread.js';

/** One connection, on a thread of its own: a commit waits for the disk, and the main thread carries every game's packets. */
class ThreadDriver implements Driver, DatabaseConnection {
  private readonly worker: Worker;
  private readonly exited: Promise<unknown>;
  private readonly replies: ((reply: SqlReply) => void)[] = [];
  private failure: string | undefined;
  private lastTurn = Promise.resolve();
  private endTurn = (): void => undefined;

  constructor(file: string) {
    // A thread cannot load TypeScript, so the source too runs the built file.
    const script = new URL('../../dist/database/sqlite-thread.js', import.meta.url);
    this.worker = new Worker(script, { workerData: file, execArgv: [] });
    this.worker.on('message', (reply: SqlReply) => this.replies.shift()!(reply));
    this.exited = once(this.worker, 'exit')
      .then(() => 'The database is closed.', String)
      .then((error) => {
        this.failure = error;
        for (const resolve of this.replies.splice(0)) resolve({ error });
      });
  }

  async init(): Promise<void> {}

  async acquireConnection(): Promise<DatabaseConnection> {
    const earlier = this.lastTurn;
    let end!: () => void;
    this.lastTurn = new Promise((resolve) => (end = resolve));
    await earlier;
    this.endTurn = end;
    return this;
  }

  async releaseConnection(): Promise<void> {
    this.endTurn();
  }

  /** The saves share the file. A transaction that took its lock only at its first write could not wait for theirs. */
  async beginTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw('begin immediate'));
  }

  async commitTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw('commit'));
  }

  async rollbackTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw('rollback'));
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    if (this.failure) throw new Error(this.failure);
    // libsql ends the whole process when it is given a boolean.
    const values = parameters.map((value) => (typeof value === 'boolean' ? Number(value) : value));
    this.worker.postMessage({ sql, parameters: values } satisfies SqlRequest);
    const reply = await new Promise<SqlReply>((resolve) => this.replies.push(resolve));
    if ('error' in reply) throw new Error(reply.error);
    return { rows: reply.rows as Row[], numAffectedRows: BigInt(reply.changes ?? reply.rows.length) };
  }

  streamQuery(): never {
    throw new Error('A stream would hold the only connection. Read a page at a time.');
  }

  async destroy(): Promise<void> {
    await this.lastTurn;
    this.worker.postMessage('close');
    await this.exited;
  }
}

class AtomicAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

export function sqliteDialect(file: string): Dialect {
  return {
    createDriver: () => new ThreadDriver(file),
    createAdapter: () => new AtomicAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}
