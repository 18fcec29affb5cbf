import { spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TercioError } from '@tercio/core';

/** Debian puts the program here, which is not on an ordinary user's PATH. */
const DEBIAN_FOLDER = '/usr/sbin';
const START_TIMEOUT_MS = 30_000;
const POLL_MS = 20;
const MAX_LOG_LENGTH = 4000;
/** Asks nats-server for any free port. */
const ANY_PORT = -1;

export interface NatsNode {
  /** With the token that it asks for. */
  readonly url: string;
  /** Its HTTP monitoring, such as `/varz`. */
  readonly monitorUrl: string;
  readonly pid: number | undefined;
  /** Kills it, as a crash would. */
  stop(): Promise<void>;
  /** Starts it again, on the same ports. */
  start(): Promise<void>;
}

export interface TemporaryNats {
  readonly urls: readonly string[];
  readonly nodes: readonly NatsNode[];
  close(): Promise<void>;
}

/** `TERCIO_NATS_SERVER`, or the first `nats-server` on the PATH or in the place where Debian keeps it. */
export function findNatsServer(env = process.env): string | undefined {
  const name = process.platform === 'win32' ? 'nats-server.exe' : 'nats-server';
  const files = [...(env.PATH ?? '').split(path.delimiter), DEBIAN_FOLDER].map((folder) => path.join(folder, name));
  return env.TERCIO_NATS_SERVER || files.find((file) => fs.existsSync(file));
}

async function until(what: string, isDone: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = performance.now() + START_TIMEOUT_MS;
  while (!(await isDone())) {
    if (performance.now() > deadline) throw new TercioError(`NATS did not ${what} in time.`, { code: 'network' });
    await sleep(POLL_MS);
  }
}

class ServerProcess implements NatsNode {
  ports = { nats: ANY_PORT, monitoring: ANY_PORT, cluster: ANY_PORT };
  #child: ChildProcess | undefined;
  readonly #site: { program: string; folder: string; token: string; size: number; nodes: ServerProcess[] };

  constructor(site: { program: string; folder: string; token: string; size: number; nodes: ServerProcess[] }) {
    this.#site = site;
  }

  get url(): string {
    return `nats://${this.#site.token}@127.0.0.1:${this.ports.nats}`;
  }

  get monitorUrl(): string {
    return `http://127.0.0.1:${this.ports.monitoring}`;
  }

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  kill(): boolean {
    return this.#child?.pid !== undefined && this.#child.kill('SIGKILL');
  }

  async stop(): Promise<void> {
    if (this.kill()) await once(this.#child!, 'exit');
  }

  async start(): Promise<void> {
    const { program, folder } = this.#site;
    const home = fs.mkdtempSync(path.join(folder, 'node-'));
    fs.writeFileSync(path.join(home, 'nats.conf'), JSON.stringify(this.#configuration(home), null, 1));
    let [log, ended] = ['', false];
    this.#child = spawn(program, ['-c', 'nats.conf'], { cwd: home, stdio: ['ignore', 'ignore', 'pipe'] });
    this.#child.on('error', (error) => (log += error.message)).on('close', () => (ended = true));
    this.#child.stderr!.on('data', (text: Buffer) => (log = (log + text).slice(-MAX_LOG_LENGTH)));
    await until('start', () => {
      if (ended) throw new TercioError(`NATS did not start:\n${log}`, { code: 'network' });
      // The server writes this file once it listens on all of its ports.
      const file = fs.readdirSync(home).find((name) => name.endsWith('.ports'));
      const text = file && fs.readFileSync(path.join(home, file), 'utf8');
      if (!text) return false;
      const urls = JSON.parse(text) as Record<string, [string]>;
      const portOf = (name: string): number => (urls[name] ? Number(new URL(urls[name][0]).port) : ANY_PORT);
      this.ports = { nats: portOf('nats'), monitoring: portOf('monitoring'), cluster: portOf('cluster') };
      return true;
    });
  }

  #configuration(home: string): object {
    const { token, size, nodes } = this.#site;
    const others = nodes.filter((node) => node !== this);
    const cluster = {
      name: 'tercio',
      host: '127.0.0.1',
      port: this.ports.cluster,
      authorization: { user: 'route', password: token },
      routes: others.map(({ ports }) => `nats://route:${token}@127.0.0.1:${ports.cluster}`),
    };
    return {
      host: '127.0.0.1',
      port: this.ports.nats,
      http_port: this.ports.monitoring,
      ports_file_dir: home,
      authorization: { token },
      ...(size > 1 && { cluster }),
    };
  }
}

async function peersOf(node: NatsNode): Promise<number> {
  const response = await fetch(`${node.monitorUrl}/routez`, { signal: AbortSignal.timeout(START_TIMEOUT_MS) });
  const { routes } = (await response.json()) as { routes: { remote_id: string }[] };
  return new Set(routes.map((route) => route.remote_id).filter(Boolean)).size;
}

/** Starts one server, or a cluster of them, on free ports of 127.0.0.1. `program` is the path of `nats-server`. */
export async function temporaryNats(program: string, { nodes: size = 1 } = {}): Promise<TemporaryNats> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tercio-nats-'));
  const nodes: ServerProcess[] = [];
  const site = { program: path.resolve(program), folder, token: `t${randomUUID()}`, size, nodes };
  const halt = (): void => {
    for (const node of nodes) node.kill();
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  async function close(): Promise<void> {
    await Promise.all(nodes.map((node) => node.stop()));
    process.off('exit', halt);
    halt();
  }

  process.on('exit', halt);
  try {
    while (nodes.length < size) {
      nodes.push(new ServerProcess(site));
      await nodes.at(-1)!.start();
    }
    if (size > 1)
      for (const node of nodes) await until('form a cluster', async () => (await peersOf(node)) === size - 1);
    return { urls: nodes.map(({ url }) => url), nodes, close };
  } catch (error) {
    await close();
    throw error;
  }
}
