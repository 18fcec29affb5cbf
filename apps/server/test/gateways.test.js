import fs from 'node:fs';
import { createWorld } from '@tercio/core';
import { memoryHub } from '@tercio/pubsub';
import { foundCluster, memoryDirectory, planZones, runNode } from '@tercio/zones';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { startGateway } from '../src/cluster/gateway.js';
import { ROAM, roam } from './cluster-rig.js';
import { newDatabase, PASSWORD, QUICK, scratchFolder, testServer, until, visitor } from './rig.js';

const TICKETS = 'POST /api/cluster/tickets';

/** A directory and two zones of examples/roam, which meet at 100 or just short of it, all in this process. */
async function testCluster({ nodes = 2, limits, game = ROAM, onFault = 'keep' } = {}) {
  const [directory, hub, database] = [memoryDirectory(), memoryHub(), newDatabase()];
  const clock = { skippedMs: 0, nowMs: () => Date.now() + clock.skippedMs };
  const server = await testServer({ game, database, cluster: { directory }, clock, limits });
  const { store } = server.database;
  const world = await createWorld(server.game.program, { onFault });
  const [stop, running, gateways] = [new AbortController(), [], []];
  onTestFinished(async () => {
    stop.abort();
    await Promise.all(running);
    await Promise.all(gateways.map((gateway) => gateway.close()));
  });
  async function addNode() {
    const gateway = await startGateway({
      ...{ database, clock, logLevel: 'silent' },
      limits: { ...QUICK, recheckMs: 50, ...limits },
      settings: { stayMs: 0 },
    });
    const [{ address, onZone }, { signal }] = [gateway, stop];
    gateways.push(gateway);
    running.push(runNode({ store, directory, bus: hub.connect(), address, onZone, signal, leaseMs: 60_000 }));
    await until(async () => (await directory.leases('main')).some((lease) => lease.address === address));
  }
  if (nodes > 0) await foundCluster(world, { store, zones: 2, isPaced: true });
  while (gateways.length < nodes) await addNode();

  async function join(name) {
    const account = await server.signUp(name);
    return { ...account, ...(await roam(server.url, account)) };
  }
  return { ...server, clock, gateways, join };
}

/** The status with which a gateway answers a WebSocket that brings this ticket. 101 lets it in. */
function knock(address, ticket, headers) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(address, ticket, { headers });
    socket.on('error', reject).on('open', () => (resolve(101), socket.terminate()));
    socket.on('unexpected-response', (request, { statusCode }) => (resolve(statusCode), request.destroy()));
  });
}

/** A ticket, once both zones are running. */
async function firstTicket(account) {
  await until(async () => {
    const { socket, ticket } = (await account.call(TICKETS)).body;
    return (await knock(socket, ticket)) === 101;
  });
  return (await account.call(TICKETS)).body;
}

test('a player follows their rows from zone to zone, and each command counts once on the way', async () => {
  const { join } = await testCluster();
  const [ada, bo] = [await join('Ada'), await join('Bob')];
  const zone = async () => (await ada.call(TICKETS)).body.zone;
  await ada.walkTo(80);
  const [west, starts] = [await zone(), ada.all('started').length];
  let payments = 0;
  const paying = setInterval(() => payments < 90 && (payments++, ada.pay(bo.key, 1)), 25);
  onTestFinished(() => clearInterval(paying));
  for (const [crossings, x] of [120, 80].entries()) {
    await ada.walkTo(x);
    await until(() => ada.all('started').length > starts + crossings && ada.own());
    expect(await zone()).toBe(x > 100 ? 1 - west : west);
  }
  clearInterval(paying);
  await ada.walkTo(78);
  await bo.walkTo(22);
  expect([ada.own().gold, bo.own().gold]).toEqual([100 - payments, 100 + payments]);
  expect(payments).toBeGreaterThan(10);
  expect([ada.all('refused'), ada.all('ended')]).toEqual([[], []]);
});

test('players see across a border what the view rules allow, and cannot act for each other', async () => {
  const { join } = await testCluster();
  const [ada, bo] = [await join('Ada'), await join('Bob')];
  await Promise.all([ada.walkTo(85), bo.walkTo(116)]);
  await until(() => ada.rows('Rover').length === 1 && bo.rows('Rover').length === 1);
  await bo.walkTo(115);
  await until(() => ada.rows('Rover').length === 2 && bo.rows('Rover').length === 2);
  expect(ada.rows('Rover')).toMatchObject([{ gold: 100 }, { player: 2, pos: [115, 0], gold: 0 }]);

  ada.session.send('Pay', { payer: bo.key, payee: ada.key, gold: 50 });
  ada.pay(bo.key, 7);
  await until(() => bo.own().gold !== 100);
  expect(bo.own().gold).toBe(107);
  expect(await ada.heard('refused')).toMatchObject({ reason: 'That rover is not yours.' });
  expect(bo.all('refused')).toEqual([]);
});

test("a second client takes the player's place and rows, and signing out ends its session", async () => {
  const { join, url, stranger } = await testCluster();
  const first = await join('Ada');
  const { token } = (await stranger.call('POST /api/session', { name: 'Ada', password: PASSWORD })).body;
  const account = { token, ...visitor(url, token) };
  const second = await roam(url, account);
  expect(await first.heard('ended')).toMatchObject({ reason: 'replaced' });
  await second.walkTo(14);
  expect(second.rows('Rover')).toMatchObject([{ key: first.key }]);
  await account.call('DELETE /api/session');
  expect(await second.heard('ended')).toMatchObject({ reason: expect.stringMatching(/expelled|denied/) });
});

test("a stranger and another site's page are refused by each of the directory's routes", async () => {
  const { url, routes, signUp, stranger } = await testCluster({ nodes: 0 });
  const [ada, gone] = [await signUp('Ada'), await signUp('Gone')];
  await gone.call('DELETE /api/session');
  const plain = (await testServer()).routes.map(({ method, url }) => `${method} ${url}`);
  const added = routes.map(({ method, url }) => `${method} ${url}`).filter((route) => !plain.includes(route));
  expect(added).toEqual(expect.arrayContaining([TICKETS, 'GET /api/cluster/game', 'GET /api/rooms/world']));
  for (const route of added) {
    for (const each of [stranger, gone, visitor(url, 'made-up')]) expect((await each.call(route)).status).toBe(401);
    expect((await ada.call(route, undefined, { origin: 'https://example.com' })).status).toBe(403);
  }
  expect(await ada.call(TICKETS)).toMatchObject({ status: 503, body: { code: 'no-zone' } });
  expect(await ada.call('GET /api/cluster/game')).toMatchObject({ status: 503, body: { code: 'opening' } });
});

test('a ticket is good once, at one zone, for a short time, and while its token is', async () => {
  const { signUp, gateways, clock, limits } = await testCluster();
  const ada = await signUp('Ada');
  const fresh = async () => (await ada.call(TICKETS)).body.ticket;
  const { socket, ticket } = await firstTicket(ada);
  const other = gateways.find(({ address }) => address !== socket).address;
  expect(await knock(socket, undefined, { authorization: `Bearer ${ada.token}` })).toBe(401);
  for (const wrong of ['made-up', ada.token]) expect(await knock(socket, wrong)).toBe(401);
  expect((await fetch(socket.replace('ws', 'http'))).status).toBe(401);
  expect(await knock(other, ticket)).toBe(401);
  expect((await visitor(socket.replace('ws', 'http'), ticket).call(TICKETS)).status).toBe(404);
  expect((await Promise.all([1, 2, 3].map(() => knock(socket, ticket)))).sort()).toEqual([101, 401, 401]);

  const [superseded, expired] = [await fresh(), await fresh()];
  expect(await knock(socket, superseded)).toBe(401);
  clock.skippedMs += limits.zoneTicketMs;
  expect(await knock(socket, expired)).toBe(401);
  const revoked = await fresh();
  await ada.call('DELETE /api/session');
  expect(await knock(socket, revoked)).toBe(401);
});

test("a client that sends nonsense loses its own connection, and nobody else's game is touched", async () => {
  const { join, signUp } = await testCluster();
  const ada = await join('Ada');
  const mal = await signUp('Mal');
  for (const bytes of [Buffer.alloc(100, 0xff), Buffer.alloc(5000)]) {
    const { socket: address, ticket } = await firstTicket(mal);
    const socket = new WebSocket(address, ticket);
    socket.on('open', () => socket.send(bytes));
    await new Promise((resolve) => socket.on('close', resolve));
  }
  await ada.walkTo(14);
  expect([ada.rows('Rover').length, ada.all('ended')]).toEqual([1, []]);
});

test("a cluster that stops on a fault ends its players' sessions", async () => {
  const fuse = 'class Fuse { State: int n = 2147483647; Update: n = n + 1; } command Light() { spawn Fuse {}; }';
  const game = scratchFolder({ 'game.sgl': fs.readFileSync(`${ROAM}/game.sgl`, 'utf8') + fuse });
  const { join } = await testCluster({ game, onFault: 'stop' });
  const ada = await join('Ada');
  ada.session.send('Light', {});
  expect(await ada.heard('ended')).toMatchObject({ message: 'The world has ended.' });
});

test.each([
  [{ host: '0.0.0.0' }, '0.0.0.0 is none'],
  [{ address: 'http://east.example.com' }, 'got "http://east.example.com"'],
  [{ address: 'east' }, 'got "east"'],
])('a gateway with no address that clients could dial is refused: %j', async (options, message) => {
  await expect(startGateway({ database: newDatabase(), ...options })).rejects.toThrow(message);
});

test('a directory needs PostgreSQL, and no world of its own', async () => {
  await expect(testServer({ game: ROAM, cluster: {} })).rejects.toThrow('postgres://');
  await expect(testServer({ game: ROAM, cluster: {}, world: true })).rejects.toThrow('one world');
});

test("the reach covers the view rules' range, and a shorter one is a named error", async () => {
  const { program } = (await testServer({ game: ROAM })).game;
  expect(planZones(program).reach).toBe(30);
  expect(() => planZones(program, { reach: 29 })).toThrow('this view of Rover can go 30');
});
