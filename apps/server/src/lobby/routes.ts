import type { Account } from '../accounts/accounts.js';
import { tokenOf } from '../http/guards.js';
import { PAGE, streamsFor } from '../monitoring/routes.js';
import { pageOf } from '../rooms/routes.js';
import { WORLD_ID } from '../rooms/world.js';
import type { Services } from '../server.js';
import type { Queue } from './queue.js';
import { historyOf, leaders, standingOf } from './ratings.js';
import type { LobbySettings } from './settings.js';
import type { LobbyView } from './shapes.js';

const [LEADERS, GAMES_PER_PAGE] = [100, 10];
/** A waiting page asks once a second, and a whole classroom may share an address. */
const POLLS_PER_REQUEST = 5;
const PLAYER = { access: 'player' } as const;
const WISHES = {
  type: 'object',
  properties: {
    scenarios: { type: 'array', maxItems: 64, items: { type: 'string' } },
    insists: { type: 'boolean' },
  },
} as const;
const ECHO = { type: 'object', properties: { echo: { type: 'string' } } } as const;

export function lobbyRoutes(services: Services, { title, offers, matchmaker }: LobbySettings, queue: Queue): void {
  const { app, accounts, database, game, limits, hasWorld } = services;
  const { sql } = database;
  const polled = { ...PLAYER, rateLimit: { max: POLLS_PER_REQUEST * limits.requestsPerMinute, timeWindow: 60_000 } };

  const viewOf = async (account: Account): Promise<LobbyView['you']> => ({
    account,
    standing: await standingOf(sql, account.id),
    streams: await streamsFor(sql, account),
    teams: matchmaker.teams,
    teamSize: matchmaker.teamSize,
    tickrate: game.program.tickrate,
    offers,
    world: hasWorld ? pageOf(WORLD_ID) : null,
  });

  // Public, since the sign-in form shows the title, and a page cannot see its own cookie.
  app.get('/api/lobby', { config: { access: 'public' } }, async (request): Promise<LobbyView> => {
    const token = tokenOf(request);
    const account = token && (await accounts.authenticate(token));
    return { title, you: account ? await viewOf(account) : null };
  });

  app.post('/api/latency', { config: polled, logLevel: 'warn', schema: { body: ECHO } }, ({ account, body }) =>
    queue.latencies.ping(account.id, body.echo),
  );

  app.post('/api/queue', { config: PLAYER, schema: { body: WISHES } }, async ({ account, body }, reply) => {
    await queue.join(account.id, body.scenarios ?? [], body.insists ?? false);
    return reply.code(201).send(queue.status(account.id));
  });

  app.get('/api/queue', { config: polled, logLevel: 'warn' }, ({ account }) => queue.status(account.id));

  app.delete('/api/queue', { config: PLAYER }, ({ account }) => {
    queue.leave(account.id);
    return queue.status(account.id);
  });

  app.get('/api/leaderboard', { config: PLAYER }, async () => ({ leaders: await leaders(sql, LEADERS) }));

  app.get('/api/history', { config: PLAYER, schema: { querystring: PAGE } }, async ({ account, query }) => {
    const games = await historyOf(sql, account.id, GAMES_PER_PAGE + 1, query.before);
    return { games: games.slice(0, GAMES_PER_PAGE), hasMore: games.length > GAMES_PER_PAGE };
  });
}
