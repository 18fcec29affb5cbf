import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { testServer, visitor } from './rig.js';

const METRICS_TOKEN = 'a-token-for-prometheus';

/**
 * Who may use each route. `owner` is a signed-in player's route that names a match, and is only for that match's players.
 * A route that is not listed here fails the first test.
 */
const ACCESS = {
  'GET /health': 'public',
  'GET /play/*': 'public',
  'POST /api/accounts': 'public',
  'POST /api/session': 'public',
  'GET /metrics': 'metrics',
  'GET /api/session': 'player',
  'DELETE /api/session': 'player',
  'DELETE /api/sessions': 'player',
  'PUT /api/password': 'player',
  'GET /api/game': 'player',
  'GET /api/rooms': 'player',
  'GET /api/rooms/:id': 'owner',
  'GET /api/rooms/:id/socket': 'owner',
  'POST /api/rooms/:id/resignation': 'owner',
  'POST /api/rooms': 'operator',
  'DELETE /api/rooms/:id': 'operator',
  'POST /api/revocations': 'operator',
  'GET /': 'public',
  'GET /operator': 'public',
  'GET /lobby/*': 'public',
  'GET /api/lobby': 'public',
  'POST /api/latency': 'player',
  'POST /api/queue': 'player',
  'GET /api/queue': 'player',
  'DELETE /api/queue': 'player',
  'GET /api/leaderboard': 'player',
  'GET /api/history': 'player',
  // lobby-tables.test.js has who may read each stream.
  'GET /api/streams/:audience/games': 'player',
  'GET /api/streams/:audience/games.csv': 'player',
  'GET /api/streams/:audience/win-rates': 'player',
  'GET /api/streams/:audience/games/:id': 'player',
  'GET /api/streams/:audience/games/:id/samples.csv': 'player',
  'GET /api/readers': 'operator',
  'POST /api/readers': 'operator',
  'DELETE /api/readers': 'operator',
};

const cleanUps = [];
let server, match, outsider, member;

beforeAll(async () => {
  server = await testServer({ metricsToken: METRICS_TOKEN }, (cleanUp) => cleanUps.unshift(cleanUp));
  [outsider, member] = [await server.signUp('Outsider'), await server.signUp('Member')];
  match = await server.matches.start({ players: [{ accountId: member.id }] });
}, 120_000);

afterAll(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
}, 120_000);

test('every route is listed, with the access that it declares', () => {
  const declared = server.routes.map(({ method, url, access }) => [`${method.replace('HEAD', 'GET')} ${url}`, access]);
  const expected = Object.entries(ACCESS).map(([route, access]) => [route, access.replace('owner', 'player')]);
  expect([...new Set(declared.map(String))].sort()).toEqual(expected.map(String).sort());
});

test('a route that does not say who may use it stops the server from starting', async () => {
  const extend = ({ app }) => app.get('/api/secrets', () => 'secrets');
  await expect(testServer({ extend })).rejects.toThrow('GET /api/secrets must say who may use it');
});

describe.each(Object.entries(ACCESS))('%s, for %s', (pattern, access) => {
  const statusFor = async ({ call }, headers, route = pattern) =>
    (await call(route.replace(/:\w+/g, match.id), undefined, headers)).status;

  test("another site's page is refused", async () => {
    expect(await statusFor(member, { origin: 'https://example.com' })).toBe(403);
  });
  if (access === 'public') return;

  test('a stranger is refused, with no token, a made-up one or a revoked one', async () => {
    const { token } = await server.accounts.signIn('Member', 'correct horse', 'here');
    await server.accounts.revoke(token);
    for (const given of [undefined, 'made-up', token]) expect(await statusFor(visitor(server.url, given))).toBe(401);
    expect(await statusFor(server.stranger, { cookie: `tercio_token=${token}` })).toBe(401);
    expect(await statusFor(server.stranger, {}, pattern.replace('GET', 'HEAD'))).toBeOneOf([401, 404]);
  });

  if (access !== 'metrics')
    test('the metrics token is refused', async () => {
      expect(await statusFor(visitor(server.url, METRICS_TOKEN))).toBe(401);
    });

  if (access === 'owner')
    test('another player is refused', async () => {
      const { status, body } = await outsider.call(pattern.replace(':id', match.id));
      expect([status, body.code]).toEqual([404, 'no-room']);
    });
  else if (access !== 'player')
    test('a player is refused', async () => {
      expect(await statusFor(member)).toBe(403);
    });
});
