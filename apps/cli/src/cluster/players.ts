import { plainly, limitOf } from '../commands/serve.js';
import { gameServer, zoneGateway } from '../composition.js';
import type { NodeOptions } from '../composition/cluster.js';
import { FlagError, type Terminal } from '../report.js';
import type { ServerFlags } from './servers.js';

/** The flags with which `cluster` and `zone` let players in. */
export interface PlayerFlags {
  readonly port?: number;
  readonly host?: string;
  readonly address?: string;
  readonly trustProxy?: string;
  readonly limit?: readonly string[];
  readonly loadTest?: boolean;
  readonly float32?: readonly string[];
}

const flagsOf = ({ host, address, trustProxy, limit, loadTest, float32 }: PlayerFlags) =>
  Object.entries({ host, address, 'trust-proxy': trustProxy, limit, 'load-test': loadTest, float32 }).flatMap(
    ([flag, values]) => [values ?? []].flat().map((value) => (value === true ? `--${flag}` : `--${flag}=${value}`)),
  );

export function checkPlayerFlags(flags: PlayerFlags): void {
  const name = flagsOf(flags)[0]?.split('=')[0];
  if (name && flags.port === undefined)
    throw new FlagError(name, `${name} is for letting players in. Give --port too.`);
  flags.limit?.forEach(limitOf);
}

/** What the zone processes of a local cluster are started with. Each takes any free port. */
export const gatewayFlags = (flags: PlayerFlags): string[] =>
  flags.port === undefined ? [] : ['--port=0', ...flagsOf(flags)];

/** Only trouble is logged, as JSON on standard error. */
function listening(flags: PlayerFlags, database: string, { stderr }: Terminal) {
  const { port, host, trustProxy, loadTest, limit = [] } = flags;
  const limits = Object.fromEntries(limit.map(limitOf));
  return { database, port, host, trustProxy, loadTest, limits, logLevel: 'warn', logStream: stderr } as const;
}

/** Runs a node with a gateway for players, if a port is given. */
export async function withGateway(
  flags: PlayerFlags & ServerFlags,
  database: string,
  terminal: Terminal,
  work: (gateway: Pick<NodeOptions, 'address' | 'onZone'>) => Promise<void>,
): Promise<void> {
  if (flags.port === undefined) return work({});
  const { name: cluster, address, float32 } = flags;
  const options = { ...listening(flags, database, terminal), cluster, address, settings: { float32 } };
  const gateway = await (await zoneGateway()).startGateway(options).catch(plainly);
  await work({ address: gateway.address, onZone: gateway.onZone }).finally(() => gateway.close());
}

/** Does the work while a server signs players in and sends them to their zones, if a port is given. */
export async function withDirectory(
  game: string,
  flags: PlayerFlags & ServerFlags,
  database: string,
  terminal: Terminal,
  work: () => Promise<void>,
): Promise<void> {
  if (flags.port === undefined) return work();
  const { name, float32 } = flags;
  const options = { ...listening(flags, database, terminal), game, cluster: { name }, rooms: { float32 } };
  const server = await (await gameServer()).startServer(options).catch(plainly);
  terminal.stderr.write(`Players sign in at ${server.url}/\n`);
  await work().finally(() => server.close());
}
