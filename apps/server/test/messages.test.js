import { once } from 'node:events';
import net from 'node:net';
import { MAX_MESSAGE_BYTES } from '@tercio/core/network';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { fingerprintsOf } from '../../../packages/net-sync/src/game/world-game.js';
import { decodeWelcome, encodeHello } from '../../../packages/net-sync/src/hosting/handshake.js';
import { encodeRequest, REQUEST_KINDS } from '../../../packages/net-sync/src/hosting/requests.js';
import { closureIn, Link } from '../../../packages/net-sync/src/link/link.js';
import { encodeOrder } from '../../../packages/net-sync/src/wire/commands.js';
import { decodePacket } from '../../../packages/net-sync/src/wire/packet.js';
import { matchOf, tallyOf, testServer, until } from './rig.js';

const cleanUps = [];
let server, victim;
let accounts = 0;
const newcomer = (role) => server.signUp(`Player ${++accounts}`, role);

beforeAll(async () => {
  server = await testServer({ world: true }, (cleanUp) => cleanUps.unshift(cleanUp));
  victim = await (await newcomer()).play('world');
  await until(() => tallyOf(victim));
}, 120_000);

afterAll(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
}, 120_000);

/** A connection on which a test writes the protocol itself. `status` is that of a refused handshake. */
async function dial({ token }, id = 'world', headers = {}) {
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/api/rooms/${id}/socket`, {
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
  });
  onTestFinished(() => socket.terminate());
  socket.on('error', () => undefined);
  const refused = new Promise((resolve) =>
    socket.on('unexpected-response', (_, { statusCode }) => resolve(statusCode)),
  );
  const status = await Promise.race([refused, new Promise((resolve) => socket.on('open', () => resolve(101)))]);
  const link = new Link({ send: (_to, bytes) => socket.send(bytes) }, 'server', 1);
  const [messages, closures] = [[], []];
  link.allow('main', 1 << 20);
  socket.on('message', (bytes) => {
    const packet = decodePacket(bytes);
    closures.push(closureIn(packet));
    messages.push(...link.accept(packet, bytes.length, performance.now()));
    link.flush(performance.now());
  });
  const say = (bytes, channel = 'main') => (link.send(channel, bytes), link.flush(performance.now()));
  function greet({ service = 'authoritative', ...more } = {}) {
    const hello = { token: 'any', run: 'run', spectator: false, credentials: '', joinArgs: {} };
    say(encodeHello(service, { fingerprints: fingerprintsOf(victim.world), ...hello, ...more }));
  }
  const welcome = async () =>
    decodeWelcome((await until(() => messages.find(({ channel }) => channel === 'main'))).bytes);
  return { socket, status, messages, say, greet, welcome, closure: () => until(() => closures.find(Boolean)) };
}

const command = (name, args = {}, serial = 1) =>
  encodeRequest({
    kind: 'command',
    serial,
    tick: 0,
    seenTick: 0,
    bytes: encodeOrder({ name, args }),
    namesUnconfirmed: false,
  });

/** The victim still has the seat, and its tally has only its own commands. */
async function expectUnharmed() {
  const { key, count, total } = tallyOf(victim);
  victim.session.send('Add', { tally: key, amount: count + 1 });
  await until(() => tallyOf(victim).count > count);
  expect(tallyOf(victim)).toMatchObject({ count: count + 1, total: total + count + 1, disorder: 0 });
  expect(victim.world.rows('Flag')[0].gone).toBe(false);
  expect(victim.reports.filter(({ kind }) => kind === 'ended')).toEqual([]);
}

describe('the opening handshake', () => {
  test("is refused to a stranger, to another site's page, and to a player of another match", async () => {
    const [player, { id }] = [await newcomer(), await matchOf(server, 'Member')];
    expect((await dial({})).status).toBe(401);
    expect((await dial({ token: 'made-up' })).status).toBe(401);
    expect(
      (await dial({}, 'world', { cookie: `tercio_token=${player.token}`, origin: 'https://example.com' })).status,
    ).toBe(403);
    expect((await dial(player, id)).status).toBe(404);
    expect((await dial({}, 'world', { cookie: `tercio_token=${player.token}`, origin: server.url })).status).toBe(101);
  });

  test('that is refused loses its connection, though the client would keep it', async () => {
    for (const more of ['', 'Origin: https://example.com\r\n', 'Authorization: Bearer made-up\r\n']) {
      const socket = net.connect(new URL(server.url).port, '127.0.0.1').resume();
      const upgrade = 'Connection: Upgrade\r\nUpgrade: websocket\r\n';
      socket.write(`GET /api/rooms/world/socket HTTP/1.1\r\nHost: localhost\r\n${upgrade}${more}\r\n`);
      await once(socket, 'close');
    }
  });

  test('is refused to an account with too many connections, until one closes', async () => {
    const [player, wires] = [await newcomer(), []];
    for (let i = 0; i <= server.limits.socketsPerAccount; i++) wires.push(await dial(player));
    expect(wires.map(({ status }) => status)).toEqual([101, 101, 101, 101, 429]);
    wires[0].socket.close();
    await until(async () => (await dial(player)).status === 101);
  });
});

describe('a hello', () => {
  test.each([
    ["with another's seat token", () => ({ token: victim.session.token })],
    ["with another's number as its token and credentials", () => ({ token: '1', credentials: '1' })],
  ])('%s gets only its own seat', async (_name, hello) => {
    const player = await newcomer();
    const wire = await dial(player);
    wire.greet(hello());
    expect((await wire.welcome()).player).toBe((await player.call('GET /api/rooms/world')).body.player);
    await expectUnharmed();
  });

  test.each([
    ['as a spectator, who may see more', 'denied', { spectator: true }],
    ['for the log of commands', 'settings', { service: 'log' }],
    ['of another game', 'fingerprint', { fingerprints: { stop: 'other', keep: 'other' } }],
  ])('%s is refused, and is shown nothing', async (_name, reason, hello) => {
    const wire = await dial(await newcomer());
    wire.greet(hello);
    expect([(await wire.closure()).reason, wire.messages]).toEqual([reason, []]);
  });
});

/** For each kind of message that follows a hello, what a player must not do with it. */
const FORBIDDEN = {
  command: {
    'a Join of its own': () => command('Join'),
    'a Leave of its own': () => command('Leave'),
    'a serial out of turn': () => command('Declare', { winner: 1 }, 2 ** 40),
  },
  want: { 'asking for the whole state': () => encodeRequest({ kind: 'want', isCareful: false }) },
  vote: { 'voting on the state': () => encodeRequest({ kind: 'vote', tick: 1, digest: new Uint8Array(32) }) },
  ack: { 'one with bytes after it': () => Uint8Array.of(...encodeRequest({ kind: 'ack', tick: 1 }), 1) },
};

test('every kind of message is listed', () => {
  expect(Object.keys(FORBIDDEN)).toEqual(REQUEST_KINDS);
});

describe.each(Object.entries(FORBIDDEN))('%s', (_kind, cases) => {
  test.each(Object.entries(cases))('%s ends the connection of its sender alone', async (_name, message) => {
    const wire = await dial(await newcomer());
    wire.greet();
    await wire.welcome();
    wire.say(message());
    expect((await wire.closure()).reason).toBe('malformed');
    await expectUnharmed();
  });

  test('before a hello it is not read', async () => {
    const wire = await dial(await newcomer());
    wire.say(Object.values(cases)[0]());
    expect([(await wire.closure()).reason, wire.messages]).toEqual([
      expect.stringMatching(/malformed|fingerprint|settings/),
      [],
    ]);
  });
});

test("a command runs as its account's player, whatever row or sender it names", async () => {
  const game = await (await newcomer()).play('world');
  await until(() => tallyOf(game));
  expect(game.world.count('Tally')).toBe(1);
  game.session.send('Add', { tally: tallyOf(victim).key, amount: 100 });
  game.session.send('Add', { tally: tallyOf(victim).key, amount: 100, sender: 1 });
  await until(() => game.reports.filter(({ kind }) => kind === 'refused').length === 2);
  await expectUnharmed();
});

test('an operator may watch a match, but may not take a seat or give a command', async () => {
  const [operator, { id }] = [await newcomer('operator'), await matchOf(server, 'Watched')];
  const [seated, watching] = [await dial(operator, id), await dial(operator, id)];
  seated.greet();
  expect((await seated.closure()).reason).toBe('denied');
  watching.greet({ spectator: true });
  expect((await watching.welcome()).player).toBe(0);
  watching.say(command('Declare', { winner: 1 }));
  expect((await watching.closure()).reason).toBe('malformed');
  expect((await operator.call(`POST /api/rooms/${id}/resignation`)).status).toBe(404);
  expect((await server.matches.get(id)).result).toBeUndefined();
});

test.each([
  ['text', (socket) => socket.send('hello')],
  ['a message past the limit of size', (socket) => socket.send(Buffer.alloc(MAX_MESSAGE_BYTES + 1))],
  ['messages past the limit of rate', (socket) => Array.from({ length: 10_000 }, () => socket.send(''))],
])('%s closes the socket', async (_name, send) => {
  const { socket } = await dial(await newcomer());
  send(socket);
  await once(socket, 'close');
  await expectUnharmed();
});

test('signing out ends the game connection at once', async () => {
  const player = await newcomer();
  const game = await player.play('world');
  await game.heard('started');
  await player.call('DELETE /api/session');
  expect(await game.heard('ended')).toMatchObject({ reason: 'denied', message: 'You have been signed out.' });
});
