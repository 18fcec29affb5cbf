import type { AddressInfo } from 'node:net';
import type { Clock } from '@tercio/core/network';
import { Accounts, WALL_CLOCK } from './accounts/accounts.js';
import { accountRoutes } from './accounts/routes.js';
import { GAME_FOLDER, PAGE_FOLDER } from './composition.js';
import { openDatabase, type Database } from './database/database.js';
import { badSetting } from './errors.js';
import { HostedGame, type GameFileOptions } from './game.js';
import { createApp, DEFAULT_HOST, type App, type HttpOptions } from './http/app.js';
import { serveFolder } from './http/files.js';
import { guardRoutes, type Route } from './http/guards.js';
import { healthRoutes } from './http/health.js';
import { LOOPBACK } from './http/origins.js';
import { limitsOf, LOAD_TEST_LIMITS, type Limits } from './limits.js';
import { prepareLobby, type Lobby } from './lobby/lobby.js';
import type { RoomSettings } from './room/messages.js';
import type { Isolation } from './rooms/launch.js';
import { Matches } from './rooms/matches.js';
import { Rooms } from './rooms/rooms.js';
import { roomRoutes } from './rooms/routes.js';
import { checkSettings } from './rooms/settings.js';
import { PersistentWorld } from './rooms/world.js';

const DEFAULT_PORT = 8080;
const MIN_METRICS_TOKEN_LENGTH = 16;
/** The scenario that Knights and Archers has for a world. */
const SAMPLE_WORLD = 'frontier';

export interface ServerOptions extends HttpOptions, GameFileOptions {
  /** A folder with game.sgl, or a script. The default is Knights and Archers. */
  readonly game?: string;
  /** `sqlite:FILE` or a `postgres://` URL. The default is `sqlite:tercio-server.db`. */
  readonly database?: string;
  /** Keeps a persistent world, which begins with the folder's start or with the scenario of this name. */
  readonly world?: boolean | string;
  /** With this as a bearer token, Prometheus may read /metrics. Without one, only operators may. */
  readonly metricsToken?: string;
  readonly limits?: Partial<Limits>;
  /** Lifts the limits on an address, and makes passwords cheap to hash. It is refused unless the server is private. */
  readonly loadTest?: boolean;
  readonly rooms?: RoomSettings;
  /** The default is `process`. */
  readonly isolation?: Isolation;
  /** The time of day, for tokens and records. Games keep their own time. */
  readonly clock?: Clock;
  /** Adds routes, hooks and listeners before the server listens. */
  readonly extend?: (services: Services) => unknown;
}

/** The parts of a server. */
export interface Services {
  readonly app: App;
  readonly database: Database;
  readonly accounts: Accounts;
  readonly game: HostedGame;
  readonly rooms: Rooms;
  readonly matches: Matches;
  readonly world: PersistentWorld | undefined;
  readonly limits: Limits;
  readonly clock: Clock;
  /** Every route, and who may use it. */
  readonly routes: readonly Route[];
}

export interface Server extends Services, Lobby {
  /** Such as `http://127.0.0.1:8080`. */
  readonly url: string;
  /** Saves every game and stops. The next server on the same database takes them up. */
  close(): Promise<void>;
}

async function listen(app: App, { host = DEFAULT_HOST, port = DEFAULT_PORT }: HttpOptions): Promise<string> {
  await app.ready();
  try {
    await app.listen({ host, port, listenTextResolver: (address) => `listening at ${address}` });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw badSetting(`Cannot listen on ${host}, port ${port}: ${code === 'EADDRINUSE' ? 'it is in use' : message}.`);
  }
  const { address, family, port: chosen } = app.server.address() as AddressInfo;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${chosen}`;
}

/** Starts a server. It resolves once the server listens and its world is open. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  const { clock = WALL_CLOCK, isolation = 'process', metricsToken } = options;
  const { host = DEFAULT_HOST, loadTest, origins = [], trustProxy } = options;
  // Node would take an empty host for every address of the machine.
  if (host.trim() === '') throw badSetting('Expected an address to listen on, such as 127.0.0.1 or 0.0.0.0.');
  if (loadTest && (!LOOPBACK.test(host) || origins.length > 0 || trustProxy))
    throw badSetting('A load test lifts the limits that guard a server, so it runs only on loopback, with no proxy.');
  const limits = limitsOf({ ...(loadTest && LOAD_TEST_LIMITS), ...options.limits });
  if (metricsToken !== undefined && !(metricsToken.length >= MIN_METRICS_TOKEN_LENGTH && /^[!-~]+$/.test(metricsToken)))
    throw badSetting(
      `The metrics token must have at least ${MIN_METRICS_TOKEN_LENGTH} ASCII characters, and no space.`,
    );
  const game = new HostedGame(options.game ?? GAME_FOLDER, options);
  const usualWorld = options.game === undefined && options.start === undefined ? SAMPLE_WORLD : null;
  const worldScenario = typeof options.world === 'string' ? options.world : usualWorld;
  await game.scenario(null);
  await checkSettings(game.program, options.rooms ?? {});
  if (options.world) await game.scenario(worldScenario);
  const openLobby = await prepareLobby(game, worldScenario, limits);
  const app = await createApp(options, limits);
  for (const warning of game.opened.warnings) app.log.warn(warning);

  const database = await openDatabase(options.database);
  const accounts = new Accounts(database.sql, { limits, clock });
  const rooms = new Rooms({ database, game, limits, log: app.log, settings: options.rooms ?? {}, isolation });
  const matches = new Matches(rooms, clock);
  const world = options.world ? new PersistentWorld(rooms, worldScenario) : undefined;
  const routes = guardRoutes(app, accounts, metricsToken);
  const services = { app, database, accounts, game, rooms, matches, world, limits, clock, routes };

  let closing: Promise<void> | undefined;
  async function stop(): Promise<void> {
    await rooms.close();
    await matches.close();
    const timer = setTimeout(() => app.server.closeAllConnections(), limits.stopMs);
    await app.close().finally(() => clearTimeout(timer));
    await database.close();
    app.log.info('stopped');
  }

  try {
    healthRoutes(services);
    await roomRoutes(services);
    accountRoutes(app, accounts, limits);
    await serveFolder(app, '/play/', PAGE_FOLDER);
    const lobby = await openLobby(services);
    await options.extend?.(services);
    // A second server that is started by mistake fails here, before it takes the first one's games.
    const url = await listen(app, options);
    await Promise.all([matches.resume(), world?.open()]);
    app.log.info({ url, game: game.name, database: database.name, world: Boolean(world) }, 'ready');
    return { ...services, ...lobby, url, close: () => (closing ??= stop()) };
  } catch (error) {
    await stop();
    throw error;
  }
}
