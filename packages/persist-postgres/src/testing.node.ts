import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { randomInt, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

const DEBIAN_FOLDER = '/usr/lib/postgresql';
/** PostgreSQL refuses to run as root. */
const NOBODY = { uid: 65534, gid: 65534 };
/** Below those that systems hand out by themselves, so that nothing takes the port while the server is stopped. */
const PORTS = [20_000, 32_000] as const;
const PORTS_TRIED = 20;
const STOP_SIGNALS = { fast: 'SIGINT', immediate: 'SIGQUIT' } as const;

export interface TemporaryPostgres {
  /** Makes an empty database and returns its URL. */
  newDatabase(): Promise<string>;
  /** `immediate` is a crash: the next start recovers from the write-ahead log. */
  stop(mode?: keyof typeof STOP_SIGNALS): Promise<void>;
  /** Starts it again, on the same port. */
  start(): Promise<void>;
  /** Stops it and deletes its files. */
  close(): Promise<void>;
}

/** `TERCIO_INITDB`, or the first `initdb` on the PATH, or the newest in the place where Debian keeps it. */
export function findInitdb(env = process.env): string | undefined {
  const versions = fs.existsSync(DEBIAN_FOLDER) ? fs.readdirSync(DEBIAN_FOLDER) : [];
  const debian = versions.sort((a, b) => Number(b) - Number(a)).map((each) => path.join(DEBIAN_FOLDER, each, 'bin'));
  const folders = [...(env.PATH ?? '').split(path.delimiter), ...debian];
  return env.TERCIO_INITDB || folders.map((folder) => path.join(folder, 'initdb')).find((file) => fs.existsSync(file));
}

/**
 * Starts a server on 127.0.0.1, in a temporary folder, with fsync on. `initdb` is the path of that program.
 * With `isDetached` a terminal's Ctrl-C does not reach the server, and the caller must close it.
 */
export async function temporaryPostgres(initdb: string, { isDetached = false } = {}): Promise<TemporaryPostgres> {
  const program = (name: string): string => path.join(path.dirname(fs.realpathSync(initdb)), name);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tercio-postgres-'));
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  const options = { ...user, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C' } };
  const run = (name: string, ...args: string[]) => promisify(execFile)(program(name), args, options);
  const password = randomUUID();
  let port = 0;
  const urlOf = (database: string): string => `postgres://tercio:${password}@127.0.0.1:${port}/${database}`;
  let server: ChildProcess | undefined;
  let databases = 0;
  const halt = (): void => void server?.kill(STOP_SIGNALS.immediate);

  const postgres: TemporaryPostgres = {
    async newDatabase() {
      const name = `game${++databases}`;
      await run('createdb', `--maintenance-db=${urlOf('postgres')}`, name);
      return urlOf(name);
    },
    async stop(mode = 'fast') {
      if (server?.kill(STOP_SIGNALS[mode])) await once(server, 'exit');
    },
    start: () =>
      new Promise((resolve, reject) => {
        const args = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', ''];
        let log: string | undefined = '';
        server = spawn(program('postgres'), args, {
          ...options,
          detached: isDetached,
          stdio: ['ignore', 'ignore', 'pipe'],
        });
        server.on('error', reject).on('close', () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
        server.stderr!.on('data', (text: Buffer) => {
          if (log === undefined || !(log += text).includes('ready to accept connections')) return;
          log = undefined;
          resolve();
        });
      }),
    async close() {
      await postgres.stop('immediate');
      process.off('exit', halt);
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };

  process.on('exit', halt);
  try {
    if (user) fs.chownSync(folder, user.uid, user.gid);
    fs.writeFileSync(path.join(folder, 'password'), password, { mode: 0o644 });
    await run('initdb', ...'-D data -U tercio -E UTF8 -A scram-sha-256 --pwfile=password --no-sync'.split(' '));
    // PostgreSQL cannot pick a port, and one that was seen to be free may be taken before it listens.
    for (let tried = 1; ; tried++) {
      port = randomInt(...PORTS);
      try {
        return await postgres.start().then(() => postgres);
      } catch (error) {
        if (tried === PORTS_TRIED || !(error as Error).message.includes('could not bind')) throw error;
      }
    }
  } catch (error) {
    await postgres.close();
    throw error;
  }
}
