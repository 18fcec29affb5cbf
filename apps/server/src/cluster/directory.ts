import { hashToken } from '../accounts/accounts.js';
import { DEFAULT_CLUSTER, findClusterGame, postgresDirectory, type Directory } from '../composition/cluster.js';
import { badSetting, ServerError } from '../errors.js';
import { pageOf } from '../rooms/routes.js';
import { PersistentWorld, WORLD_ID } from '../rooms/world.js';
import type { Services } from '../server.js';
import { Tickets } from './tickets.js';

const PLAYER = { config: { access: 'player' } } as const;
const RETRY_MS = 1000;

export interface ClusterOptions {
  /** The default is `main`. */
  readonly name?: string;
  /** The default is the leases in the server's database, which must then be PostgreSQL. */
  readonly directory?: Directory;
}

/** Makes a cluster the server's world. The server carries none of its traffic: it only sends each player to a zone. */
export async function directoryRoutes(services: Services, options: ClusterOptions, url = ''): Promise<void> {
  const { app, database, game, rooms, limits, clock } = services;
  const { name = DEFAULT_CLUSTER } = options;
  if (!options.directory && database.dialect !== 'postgres')
    throw badSetting("A cluster's server needs the cluster's database, which is a postgres:// URL.");
  const findGame = () => findClusterGame({ store: database.store, cluster: name });
  await findGame().catch((error: Error) => Promise.reject(badSetting(error.message)));
  const directory = options.directory ?? postgresDirectory(url.trim());
  if (!options.directory) app.addHook('onClose', () => directory.close());
  const [tickets, numbers] = [new Tickets(database.sql, name, clock), new PersistentWorld(rooms, null)];

  app.get(`/api/rooms/${WORLD_ID}`, PLAYER, async ({ account }) => {
    const player = await numbers.playerOf(account.id);
    const players = [{ player, name: account.name, team: player, forfeited: false }];
    const links = { game: '/api/cluster/game', directory: '/api/cluster/tickets', page: pageOf(WORLD_ID) };
    return { id: WORLD_ID, kind: 'world', status: 'running', player, players, ...links };
  });

  app.get('/api/cluster/game', PLAYER, async () => {
    const program = await findGame();
    if (!program) throw new ServerError(503, 'opening', 'The cluster has not been founded yet.', RETRY_MS);
    return { name: game.name, program, files: game.publicFiles };
  });

  app.post('/api/cluster/tickets', PLAYER, async ({ account, token }) => {
    const [player, leases] = await Promise.all([numbers.playerOf(account.id), directory.leases(name)]);
    const open = leases.filter(({ isLive, address }) => isLive && address);
    const home = await tickets.zoneOf(player);
    // Any zone will do for a start: it sends the player on to where their rows are.
    const lease = open.find(({ zone }) => zone === home) ?? open[player % open.length];
    if (!lease) throw new ServerError(503, 'no-zone', 'No zone is taking players.', RETRY_MS);
    const bearer = { accountId: account.id, player, tokenHash: hashToken(token) };
    return {
      zone: lease.zone,
      socket: lease.address,
      ticket: await tickets.issue(bearer, lease.zone, limits.zoneTicketMs),
    };
  });
}
