import fs from 'node:fs';
import { TercioError } from '@tercio/core';
import type { Bus } from '@tercio/core/network';
import { DATABASES } from '../composition.js';
import { checkClusterName, findInitdb, findNatsServer, natsBus, type NatsStatus } from '../composition/cluster.js';
import { temporaryNats, temporaryPostgres } from '../composition/cluster.js';
import { addressOf } from '../input/store.js';
import { FlagError, InputError } from '../report.js';

/** The flags that `cluster` and `zone` share. */
export interface ServerFlags {
  readonly nats?: string;
  readonly store?: string;
  readonly name: string;
  readonly leaseMs?: number;
}

export type Servers = Required<Pick<ServerFlags, 'nats' | 'store'>>;

const PROGRAMS = {
  nats: { name: 'nats-server', package: 'nats-server', setting: 'TERCIO_NATS_SERVER', find: findNatsServer },
  store: { name: "PostgreSQL's initdb", package: 'postgresql', setting: 'TERCIO_INITDB', find: findInitdb },
} as const;

export function checkServerFlags({ store, name }: ServerFlags): void {
  if (store !== undefined && addressOf(store)?.database !== DATABASES.postgres)
    throw new FlagError('--store', "Expected a postgres:// URL for --store: a cluster's leases are in PostgreSQL.");
  try {
    checkClusterName(name);
  } catch (error) {
    throw new FlagError('--name', (error as Error).message);
  }
}

/** The installed program for each server that no flag names. All that are missing are told of at once. */
export function findPrograms(flags: ServerFlags): Partial<Servers> {
  const wanted = (['nats', 'store'] as const).filter((flag) => flags[flag] === undefined);
  const missing = wanted.flatMap((flag) => {
    const { name, package: from, setting, find } = PROGRAMS[flag];
    const file = find();
    if (file) return fs.existsSync(file) ? [] : `tercio cluster: ${setting} names ${file}, which does not exist.`;
    return `tercio cluster: Cannot find ${name}. Install the package ${from}, set ${setting} to its path, or name a running server with --${flag}.`;
  });
  if (missing.length > 0) throw new InputError(missing.join('\n'));
  return Object.fromEntries(wanted.map((flag) => [flag, PROGRAMS[flag].find()]));
}

/** Lends the servers that the flags name. Each of `programs` is started on loopback, and deleted afterwards. */
export async function withServers<Result>(
  flags: ServerFlags,
  programs: Partial<Servers>,
  work: (servers: Servers) => Promise<Result>,
): Promise<Result> {
  const started: { close(): Promise<void> }[] = [];
  async function start<Server extends (typeof started)[number]>(flag: keyof Servers, starting: Promise<Server>) {
    const server = await starting.catch((error: Error) => {
      throw new InputError(`tercio cluster: Cannot start ${programs[flag]}: ${error.message.trim()}`);
    });
    started.push(server);
    return server;
  }
  try {
    const nats = flags.nats ?? (await start('nats', temporaryNats(programs.nats!))).urls.join();
    const store =
      flags.store ??
      (await (await start('store', temporaryPostgres(programs.store!, { isDetached: true }))).newDatabase());
    return await work({ nats, store });
  } finally {
    await Promise.all(started.map((server) => server.close()));
  }
}

/** Lends a connection to NATS. `urls` has commas between them. */
export async function withBus<Result>(
  urls: string,
  onStatus: ((status: NatsStatus) => void) | undefined,
  work: (bus: Bus) => Promise<Result>,
): Promise<Result> {
  const servers = urls.split(',').filter((url) => url.trim() !== '');
  const bus = await natsBus({ servers, onStatus }).catch((error: unknown) => {
    if (!(error instanceof TercioError)) throw error;
    throw error.problem.code === 'usage'
      ? new FlagError('--nats', error.message)
      : new InputError(`tercio: ${error.message}`);
  });
  try {
    return await work(bus);
  } finally {
    await bus.close();
  }
}
