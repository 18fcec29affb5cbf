import type { FastifyRequest } from 'fastify';
import type { Account } from '../accounts/accounts.js';
import { ServerError } from '../errors.js';
import { acceptWebSockets } from '../http/web-sockets.js';
import type { Services } from '../server.js';
import type { Match } from './match-records.js';
import { Sockets } from './sockets.js';
import { WORLD_ID } from './world.js';

const PLAYER = { access: 'player' } as const;
const OPERATOR = { access: 'operator' } as const;
const REOPENING_MS = 1000;
const params = { type: 'object', required: ['id'], properties: { id: { type: 'string' } } } as const;
const NEW_MATCH = {
  type: 'object',
  required: ['players'],
  properties: {
    scenario: { type: 'string' },
    players: {
      type: 'array',
      items: {
        type: 'object',
        required: ['name'],
        properties: { name: { type: 'string' }, team: { type: 'integer', minimum: 1, maximum: 1000 } },
      },
    },
  },
} as const;

const noRoom = (): ServerError => new ServerError(404, 'no-room', 'You have no such game.');
const isOver = (): ServerError => new ServerError(409, 'over', 'That match is over.');

/** The address of the page that plays a room. */
export const pageOf = (id: string): string => `/play/?room=${id}`;

function linksOf(id: string, scenario: string | null) {
  const game = scenario === null ? '/api/game' : `/api/game?scenario=${encodeURIComponent(scenario)}`;
  return { game, socket: `/api/rooms/${id}/socket`, page: pageOf(id) };
}

function describe({ id, scenario, status, players, result }: Match, player: number) {
  const shown = players.map(({ player, name, team, forfeited }) => ({ player, name, team, forfeited }));
  return { id, kind: 'match', status, player, players: shown, result, ...linksOf(id, scenario) };
}

export async function roomRoutes(services: Services): Promise<void> {
  const { app, accounts, game, limits, matches, rooms, world, hasWorld } = services;
  await acceptWebSockets(app);
  const sockets = new Sockets(accounts, limits, (error) => app.log.warn({ err: error }, 'tokens not checked'));
  app.addHook('onClose', async () => sockets.close());

  /** An operator may watch any match, as player 0. To anyone else, another's match looks like none. */
  async function placeOf(id: string, account: Account): Promise<{ player: number; match?: Match }> {
    if (id === WORLD_ID && world) return { player: await world.playerOf(account.id) };
    const match = /^[\da-f-]{36}$/.test(id) ? await matches.get(id) : undefined;
    const seat = match?.players.find(({ accountId }) => accountId === account.id);
    if (!match || (!seat && account.role !== 'operator')) throw noRoom();
    return { player: seat?.player ?? 0, match };
  }

  const querystring = { type: 'object', properties: { scenario: { type: 'string' } } } as const;
  app.get('/api/game', { config: PLAYER, schema: { querystring } }, async ({ query }) => {
    const { program } = await game.scenario(query.scenario ?? null);
    return { name: game.name, program, files: game.publicFiles };
  });

  app.get('/api/rooms', { config: PLAYER }, ({ account }) => ({
    world: hasWorld ? WORLD_ID : null,
    match: matches.of(account.id)?.id ?? null,
  }));

  app.get('/api/rooms/:id', { config: PLAYER, schema: { params } }, async ({ params: { id }, account }) => {
    const { player, match } = await placeOf(id, account);
    if (match) return describe(match, player);
    const players = [{ player, name: account.name, team: player, forfeited: false }];
    return { id, kind: 'world', status: 'running', player, players, ...linksOf(id, world!.scenario) };
  });

  const admitted = new WeakMap<FastifyRequest, { id: string; player: number }>();
  app.get(
    '/api/rooms/:id/socket',
    {
      config: PLAYER,
      schema: { params },
      websocket: true,
      exposeHeadRoute: false,
      async preHandler(request) {
        const { id } = request.params as { id: string };
        const { player, match } = await placeOf(id, request.account);
        if (match?.result || match?.players[player - 1]?.forfeited) throw isOver();
        if (!rooms.get(id)?.isReady) throw new ServerError(503, 'opening', 'The game is not open yet.', REOPENING_MS);
        const refusal = sockets.refusal(request);
        if (refusal) throw refusal;
        admitted.set(request, { id, player });
      },
    },
    (socket, request) => {
      const { id, player } = admitted.get(request)!;
      const room = rooms.get(id);
      if (room?.isReady && !sockets.refusal(request)) sockets.add(socket, request, room, player);
      else socket.terminate();
    },
  );

  app.post(
    '/api/rooms/:id/resignation',
    { config: PLAYER, schema: { params } },
    async ({ params: { id }, account }, reply) => {
      const { player, match } = id === WORLD_ID ? { player: 0 } : await placeOf(id, account);
      if (!match || player === 0) throw noRoom();
      if (match.result) throw isOver();
      const room = rooms.get(id);
      if (!room) throw new ServerError(503, 'opening', 'The game is not open yet.', REOPENING_MS);
      room.send({ kind: 'resign', player });
      return reply.code(202).send();
    },
  );

  app.post('/api/rooms', { config: OPERATOR, schema: { body: NEW_MATCH } }, async ({ body }, reply) => {
    const players = [];
    for (const { name, team } of body.players) players.push({ accountId: (await accounts.named(name)).id, team });
    return reply.code(201).send(describe(await matches.start({ players, scenario: body.scenario }), 0));
  });

  app.delete('/api/rooms/:id', { config: OPERATOR, schema: { params } }, async ({ params: { id }, account }, reply) => {
    const { match } = id === WORLD_ID ? {} : await placeOf(id, account);
    if (!match) throw noRoom();
    if (match.result) throw isOver();
    await matches.end(id, { winningTeam: null, reason: 'cancelled' });
    return reply.code(204).send();
  });
}
