import type { Clock } from '@tercio/core/network';
import { Accounts, WALL_CLOCK } from './accounts/accounts.js';
import { accountRoutes } from './accounts/routes.js';
import type { ClusterOptions } from './cluster/directory.js';
import { GAME_FOLDER, PAGE_FOLDER } from './composition.js';
import { openDatabase, type Database } from './database/database.js';
import { badSetting } from './errors.js';
import { HostedGame, type GameFileOptions } from './game.js';
import { createApp, type App, type HttpOptions } from './http/app.js';
import { serveFolder } from './http/files.js';
import { guardRoutes, type Route } from './http/guards.js';
import { healthRoutes } from './http/health.js';
import { guardedLimits, listen, type LimitOptions } from './http/listening.js';
import type { Limits } from './limits.js';
import { prepareLobby, type Lobby } from './lobby/lobby.js';
import type { RoomSettings } from './room/messages.js';
import type { Isolation } from './rooms/launch.js';
import { Matches } from './rooms/matches.js';
import { Rooms } from './rooms/rooms.js';
import { roomRoutes } from './rooms/routes.js';
import { checkSettings } from './rooms/settings.js';
import { PersistentWorld } from './rooms/world.js';

const MIN_METRICS_TOKEN_LENGTH = 16;
/** The scenario that Knights and Archers has for a world. */
const SAMPLE_WORLD = 'frontier';
/** Its fields that change in every tick, and need no more precision on a screen. */
const SAMPLE_FLOAT32 = ['Unit.pos', 'Unit.vel', 'Unit.facing', 'Unit.aim', 'Unit.delay'];

export interface ServerOptions extends HttpOptions, LimitOptions, GameFileOptions {
  /** A folder with game.sgl, or a script. The default is Knights and Archers. */
  readonly game?: string;
  /** `sqlite:FILE` or a `postgres://` URL. The default is `sqlite:tercio-server.db`. */
  readonly database?: string;
  /** Keeps a persistent world, which begins with the folder's start or with the scenario of this name. */
  readonly world?: boolean | string;
  /** With this as a bearer token, Prometheus may read /metrics. Without one, only operators may. */
  readonly metricsToken?: string;
  /** Makes a cluster the world, whose players this server sends to their zones. */
  readonly cluster?: ClusterOptions;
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
  /** Whether it has a world, of its own or as a cluster. */
  readonly hasWorld: boolean;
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

/** Starts a server. It resolves once the server listens and its world is open. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  const { clock = WALL_CLOCK, isolation = 'process', metricsToken } = options;
  const limits = guardedLimits(options);
  if (options.world && options.cluster) throw badSetting('A server has one world: its own, or a cluster.');
  if (metricsToken !== undefined && !(metricsToken.length >= MIN_METRICS_TOKEN_LENGTH && /^[!-~]+$/.test(metricsToken)))
    throw badSetting(
      `The metrics token must have at least ${MIN_METRICS_TOKEN_LENGTH} ASCII characters, and no space.`,
    );
  const game = new HostedGame(options.game ?? GAME_FOLDER, options);
  const usualWorld = options.game === undefined && options.start === undefined ? SAMPLE_WORLD : null;
  const worldScenario = typeof options.world === 'string' ? options.world : usualWorld;
  await game.scenario(null);
  const float32 = options.rooms?.float32 ?? (options.game === undefined ? SAMPLE_FLOAT32 : []);
  const settings = { ...options.rooms, float32 };
  await checkSettings(game.program, settings);
  if (options.world) await game.scenario(worldScenario);
  const openLobby = await prepareLobby(game, worldScenario, limits);
  const app = await createApp(options, limits, { hasZones: options.cluster !== undefined });
  for (const warning of game.opened.warnings) app.log.warn(warning);

  const database = await openDatabase(options.database);
  const accounts = new Accounts(database.sql, { limits, clock });
  const rooms = new Rooms({ database, game, limits, log: app.log, settings, isolation });
  const matches = new Matches(rooms, clock);
  const world = options.world ? new PersistentWorld(rooms, worldScenario) : undefined;
  const routes = guardRoutes(app, accounts, metricsToken);
  const hasWorld = Boolean(world ?? options.cluster);
  const services = { app, database, accounts, game, rooms, matches, world, hasWorld, limits, clock, routes };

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
    if (options.cluster) {
      const { directoryRoutes } = await import('./cluster/directory.js');
      await directoryRoutes(services, options.cluster, options.database);
    }
    accountRoutes(app, accounts, limits);
    await serveFolder(app, '/play/', PAGE_FOLDER);
    const lobby = await openLobby(services);
    await options.extend?.(services);
    // A second server that is started by mistake fails here, before it takes the first one's games.
    const url = await listen(app, options);
    await Promise.all([matches.resume(), world?.open()]);
    app.log.info({ url, game: game.name, database: database.name, world: hasWorld }, 'ready');
    return { ...services, ...lobby, url, close: () => (closing ??= stop()) };
  } catch (error) {
    await stop();
    throw error;
  }
}
