import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { matchOf, PASSWORD, tallyGame, tallyOf, testServer, until, visitor } from './rig.js';

/** `fetch` would tidy the path, and will not set the host. */
async function statusOf({ url }, path, headers) {
  const [response] = await once(http.get(url, { path, headers, agent: false }), 'response');
  return response.resume().statusCode;
}

async function connect({ url }) {
  const socket = net.connect(new URL(url).port, '127.0.0.1').on('error', () => undefined);
  onTestFinished(() => socket.destroy());
  await once(socket, 'connect');
  return socket.resume();
}

test('a body that is too large, malformed or of another type is refused', async () => {
  const { url } = await testServer();
  const post = async (body, type = 'application/json') =>
    (await fetch(`${url}/api/accounts`, { method: 'POST', headers: { 'content-type': type }, body })).status;
  const good = JSON.stringify({ name: 'Ana', password: PASSWORD });
  expect(await post(good + ' '.repeat(20_000))).toBe(413);
  for (const body of [
    '',
    '{',
    '[]',
    '{"name":"Ana"}',
    '{"name":{},"password":{}}',
    '['.repeat(10_000),
    '{"__proto__":{}}',
  ])
    expect(await post(body), body).toBe(400);
  expect(await post(good, 'text/plain')).toBe(415);
  expect(await post(`\ufeff${good}\r\n`)).toBe(201);
});

test('requests and registrations are limited', async () => {
  const { stranger } = await testServer({ limits: { requestsPerMinute: 3, registrationsPerHour: 1 } });
  const register = async (name) => (await stranger.call('POST /api/accounts', { name, password: PASSWORD })).status;
  expect([await register('Ana'), await register('Bo')]).toEqual([201, 429]);
  const answers = [];
  for (let i = 0; i < 4; i++) answers.push(await stranger.call('GET /api/session'));
  expect(answers.map(({ status }) => status)).toEqual([401, 401, 401, 429]);
  expect(Number(answers[3].headers.get('retry-after'))).toBeGreaterThan(0);
});

test('a connection past the limit is closed, and so is one that never finishes its request', async () => {
  const full = await testServer({ limits: { connections: 1, requestMs: 600_000 } });
  const first = await connect(full);
  await once(await connect(full), 'close');
  first.destroy();
  const slow = await connect(await testServer({ limits: { requestMs: 100 } }));
  slow.write('GET /health HTTP/1.1\r\n');
  await new Promise((resolve) => slow.on('close', resolve));
});

test("one address cannot take every connection, unless it is a proxy's", async () => {
  const limits = { connectionsPerAddress: 1, requestMs: 600_000 };
  const [direct, proxied] = [await testServer({ limits }), await testServer({ limits, trustProxy: '127.0.0.1' })];
  const [first] = [await connect(direct), await connect(proxied)];
  await once(await connect(direct), 'close');
  expect(await statusOf(proxied, '/health')).toBe(200);
  first.destroy();
  await until(async () => (await statusOf(direct, '/health').catch(() => 0)) === 200);
});

test('a WebSocket opens only on its own route, and an offer of HTTP/2 is passed over', async () => {
  const server = await testServer();
  async function answerTo(route, upgrade, body = '') {
    const socket = await connect(server);
    const key = 'Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==';
    const content = body && `Content-Type: application/json\r\nContent-Length: ${body.length}\r\n`;
    socket.write(`${route} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: ${upgrade}\r\n${key}\r\n`);
    socket.write(`${content}\r\n${body}`);
    const closed = once(socket, 'close').catch(() => undefined);
    return { status: Number(String(await once(socket, 'data')).split(' ')[1]), closed };
  }
  for (const [path, expected] of [
    ['/api/lobby?token=mislaid', 404],
    ['/play/', 404],
    ['/%zz', 400],
  ]) {
    const { status, closed } = await answerTo(`GET ${path}`, 'websocket');
    expect(status, path).toBe(expected);
    await closed;
  }
  expect(JSON.stringify(server.log)).not.toContain('mislaid');
  expect((await server.stranger.call('GET /%zz')).body).toEqual({ code: 'bad-request', message: expect.any(String) });
  const credentials = JSON.stringify({ name: 'Ana', password: PASSWORD });
  expect((await answerTo('POST /api/accounts', 'h2c', credentials)).status).toBe(201);
});

test('a server on loopback answers only to its own names, and serves no file outside its pages', async () => {
  const server = await testServer({ origins: ['https://play.example.com'] });
  expect(await statusOf(server, '/health', { host: 'rebound.example.com' })).toBe(403);
  expect(await statusOf(server, '/health', { host: 'play.example.com', origin: 'https://play.example.com' })).toBe(200);
  expect(await statusOf(server, '/play/?room=world')).toBe(200);
  for (const path of [
    '/play/../../package.json',
    '/play/%2e%2e/%2e%2e/package.json',
    '/play/..%2f..%2fpackage.json',
    '/play/%00',
  ])
    expect(await statusOf(server, path), path).toBeOneOf([400, 403, 404]);
});

test('a player is given the scripts, and not the start', async () => {
  const game = tallyGame('', { 'start.json': '{ "Tally": [{ "player": 9, "total": 31337 }] }' });
  const { body } = await (await (await testServer({ game })).signUp('Ana')).call('GET /api/game');
  expect(Object.keys(body.files)).toEqual(['game.sgl']);
  expect(JSON.stringify(body)).not.toContain('31337');
});

test('the metrics count ticks, commands and responses, and name no player or match', async () => {
  const metricsToken = 'a-token-for-prometheus';
  const server = await testServer({ metricsToken });
  const { id, games } = await matchOf(server, 'Anastasia');
  games[0].session.send('Add', { tally: tallyOf(games[0]).key, amount: 1 });
  const scrape = () => visitor(server.url, metricsToken).call('GET /metrics');
  await until(async () => (await scrape()).body.includes('tercio_commands_total{kind="match"} 2'));
  const { body, headers } = await scrape();
  expect(headers.get('content-type')).toContain('version=0.0.4');
  expect(body).toMatch(/^tercio_tick_seconds_count\{kind="match"\} [1-9]/m);
  expect(body).toContain('tercio_connections 1\n');
  expect(body).toContain('tercio_http_responses_total{route="/api/accounts",status="201"} 1');
  for (const text of [id, 'Anastasia']) expect(body).not.toContain(text);
});

test.each([
  [{ limits: { matchs: 1 } }, 'There is no limit matchs'],
  [{ limits: { matches: 0 } }, 'The limit matches must be a whole number from 1'],
  [{ metricsToken: 'secret' }, 'at least 16'],
  [{ database: 'mysql://root:secret@127.0.0.1/db' }, /^Expected a database: sqlite:FILE or a postgres:\/\/ URL\.$/],
  [{ origins: ['example.com'] }, 'Expected an origin'],
  [{ host: ' ' }, 'Expected an address'],
  [{ loadTest: true, trustProxy: '127.0.0.1' }, 'only on loopback'],
  [{ world: 'atlantis' }, 'no scenario "atlantis"'],
  [{ rooms: { float32: ['Tally.total'] } }, 'float32 names Tally.total'],
])('the setting %j stops the server from starting', async (options, message) => {
  await expect(testServer(options)).rejects.toThrow(message);
});

test('a port that is in use is named', async () => {
  const port = Number(new URL((await testServer()).url).port);
  await expect(testServer({ port })).rejects.toThrow(`port ${port}: it is in use`);
});
