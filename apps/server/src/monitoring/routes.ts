import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import type { Account } from '../accounts/accounts.js';
import type { Sql } from '../database/database.js';
import { ServerError } from '../errors.js';
import { WORLD_ID } from '../rooms/world.js';
import type { Services } from '../server.js';
import { readCharts } from './charts.js';
import { gamesCsv, samplesCsv } from './csv.js';
import { listGames, winRates } from './games.js';
import { audiencesOf, OPERATORS, PLAYERS, streamsOf, type MonitorPlan } from './plan.js';
import type { GameCharts, GamesPage } from './shapes.js';

const GAMES_PER_PAGE = 25;
const PLAYER = { access: 'player' } as const;
const OPERATOR = { access: 'operator' } as const;
const TEXT = { type: 'string', maxLength: 1024 } as const;
const MATCH_ID = { type: 'string', pattern: '^[0-9a-f-]{36}$' } as const;
const REPLAY_ID = /^replay-\w+$/;
const STREAM = { type: 'object', required: ['audience'], properties: { audience: TEXT } } as const;
const GAME = { type: 'object', required: ['audience', 'id'], properties: { audience: TEXT, id: TEXT } } as const;
const READER = { type: 'object', required: ['audience', 'name'], properties: { audience: TEXT, name: TEXT } } as const;

/** The query string of a list of games. */
export const PAGE = { type: 'object', properties: { before: MATCH_ID } } as const;

/** The streams that an account may read in every game. */
export async function streamsFor(sql: Sql, { id, role }: Account): Promise<string[]> {
  const granted = await sql
    .selectFrom('streamReaders')
    .select('audience')
    .where('accountId', '=', id)
    .orderBy('audience')
    .execute();
  return [...(role === 'operator' ? [OPERATORS] : []), ...granted.map(({ audience }) => audience)];
}

const sendCsv = (reply: FastifyReply, name: string, lines: AsyncIterable<string>) =>
  reply
    .type('text/csv; charset=utf-8')
    .header('content-disposition', `attachment; filename="${name}.csv"`)
    .send(Readable.from(lines, { objectMode: false }));

function readerRoutes({ app, accounts, database: { sql } }: Services, plan: MonitorPlan): void {
  // The operators' stream goes with the role.
  const audiences = audiencesOf(plan).filter((audience) => audience !== OPERATORS);
  const readers = sql.selectFrom('streamReaders').innerJoin('accounts', 'accounts.id', 'accountId');

  app.get('/api/readers', { config: OPERATOR }, async () => ({
    audiences,
    readers: await readers.select(['accountId', 'name', 'audience']).orderBy('audience').orderBy('nameKey').execute(),
  }));

  app.post('/api/readers', { config: OPERATOR, schema: { body: READER } }, async (request, reply) => {
    const { audience, name } = request.body;
    if (!audiences.includes(audience))
      throw new ServerError(
        404,
        'no-audience',
        `The audiences that can be given are: ${audiences.join(', ') || 'none'}.`,
      );
    const { id: accountId } = await accounts.named(name);
    await sql
      .insertInto('streamReaders')
      .values({ accountId, audience })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    request.log.info({ account: accountId, audience, operator: request.account.id }, 'stream given');
    return reply.code(204).send();
  });

  app.delete('/api/readers', { config: OPERATOR, schema: { body: READER } }, async (request, reply) => {
    const { id: accountId } = await accounts.named(request.body.name);
    const audience = request.body.audience.replaceAll('\0', '');
    await sql.deleteFrom('streamReaders').where('accountId', '=', accountId).where('audience', '=', audience).execute();
    request.log.info({ account: accountId, audience, operator: request.account.id }, 'stream taken away');
    return reply.code(204).send();
  });
}

export function monitorRoutes(services: Services, plan: MonitorPlan): void {
  const { app, database, game, matches } = services;
  const { sql } = database;
  const notReader = (): ServerError => new ServerError(403, 'not-reader', 'You may not read that stream.');
  const seesMixes = (audience: string): boolean =>
    plan.mix !== undefined && streamsOf(plan, plan.mix).includes(audience);

  async function expectReader(account: Account, audience: string): Promise<void> {
    if (!(await streamsFor(sql, account)).includes(audience)) throw notReader();
  }

  /** A game whose stream the account may read. */
  async function readable(
    account: Account,
    audience: string,
    id: string,
  ): Promise<Pick<GameCharts, 'players' | 'tickrate'>> {
    const { tickrate } = game.program;
    const match = new RegExp(MATCH_ID.pattern).test(id) ? await matches.get(id) : undefined;
    const hasPlayed = match?.players.some(({ accountId }) => accountId === account.id);
    if (!hasPlayed || audience !== PLAYERS) await expectReader(account, audience);
    // Samples see through the fog.
    if (hasPlayed && !match!.result)
      throw new ServerError(409, 'playing', 'Your own match can be read once it is over.');
    if (match) return { tickrate, players: match.players.map(({ player, name }) => ({ player, name })) };
    const settlers = sql.selectFrom('worldPlayers').innerJoin('accounts', 'accounts.id', 'accountId');
    if (id === WORLD_ID) return { tickrate, players: await settlers.select(['player', 'name']).execute() };
    const replay =
      REPLAY_ID.test(id) &&
      (await sql.selectFrom('replays').select('tickrate').where('id', '=', id).executeTakeFirst());
    if (!replay) throw new ServerError(404, 'no-room', 'There is no such game.');
    return { ...replay, players: [] };
  }

  app.get(
    '/api/streams/:audience/games',
    { config: PLAYER, schema: { params: STREAM, querystring: PAGE } },
    async ({ account, params, query }): Promise<GamesPage> => {
      await expectReader(account, params.audience);
      const games = await listGames(sql, { limit: GAMES_PER_PAGE + 1, before: query.before });
      const replays = query.before
        ? []
        : await sql.selectFrom('replays').selectAll().orderBy('storedAtMs', 'desc').limit(GAMES_PER_PAGE).execute();
      return { games: games.slice(0, GAMES_PER_PAGE), hasMore: games.length > GAMES_PER_PAGE, replays };
    },
  );

  app.get(
    '/api/streams/:audience/games.csv',
    { config: PLAYER, schema: { params: STREAM } },
    async ({ account, params }, reply) => {
      await expectReader(account, params.audience);
      return sendCsv(reply, 'games', gamesCsv(sql, seesMixes(params.audience)));
    },
  );

  app.get(
    '/api/streams/:audience/win-rates',
    { config: PLAYER, schema: { params: STREAM } },
    async ({ account, params }) => {
      await expectReader(account, params.audience);
      return winRates(sql, seesMixes(params.audience));
    },
  );

  app.get(
    '/api/streams/:audience/games/:id',
    { config: PLAYER, schema: { params: GAME } },
    async ({ account, params: { audience, id } }): Promise<GameCharts> => {
      const { players, tickrate } = await readable(account, audience, id);
      return { tickrate, players, ...(await readCharts(sql, plan, id, audience, tickrate)) };
    },
  );

  app.get(
    '/api/streams/:audience/games/:id/samples.csv',
    { config: PLAYER, schema: { params: GAME } },
    async ({ account, params: { audience, id } }, reply) => {
      const { players } = await readable(account, audience, id);
      const names = new Map(players.map(({ player, name }) => [player, name]));
      return sendCsv(reply, `samples-${id}`, samplesCsv(sql, id, audience, names));
    },
  );

  readerRoutes(services, plan);
}
