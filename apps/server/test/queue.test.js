import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startBots } from '../src/bots/index.js';
import { handClock, SKIRMISH, startMatch, suiteCleanUp, victory } from './lobby-rig.js';
import { scratchFolder, testServer, until } from './rig.js';

const join = (player, wishes = {}) => player.call('POST /api/queue', wishes);
const statusOf = async (player) => (await player.call('GET /api/queue')).body;
const statesOf = (...players) => Promise.all(players.map(async (player) => (await statusOf(player)).state));
const withLobby = (text) =>
  scratchFolder({
    'game.sgl': fs.readFileSync(path.join(SKIRMISH, 'game.sgl')),
    'scenarios/1066.json': '{}',
    'lobby.yaml': text,
  });

describe('the queue', () => {
  const [clock, whenDone] = [handClock(), suiteCleanUp()];
  let server, ann, bob, cat, dan;
  /** The first may join an update that is under way. */
  const update = () => server.queue.update().then(() => server.queue.update());

  beforeAll(async () => {
    server = await testServer({ game: SKIRMISH, clock, limits: { matches: 1, ticketMs: 60_000 } }, whenDone);
    [ann, bob, cat, dan] = await Promise.all(['Ann', 'Bob', 'Cat', 'Dan'].map((name) => server.signUp(name)));
  });
  afterEach(async () => {
    for (const { id } of [ann, bob, cat, dan]) server.queue.leave(id);
    await update();
    for (const { id } of server.matches.all) await server.matches.end(id, { winningTeam: null, reason: 'cancelled' });
  });

  test('makes one match of two players, in a scenario that suits both', async () => {
    expect(await join(ann, { scenarios: ['ford', 'hill'] })).toMatchObject({
      status: 201,
      body: { state: 'waiting', waiting: 1 },
    });
    await join(bob, { scenarios: ['hill', 'start'] });
    await update();
    const [match] = server.matches.all;
    expect(match).toMatchObject({ scenario: 'hill', details: { rated: true }, players: [{ team: 1 }, { team: 2 }] });
    for (const player of [ann, bob])
      expect(await statusOf(player)).toEqual({ state: 'playing', id: match.id, page: `/play/?room=${match.id}` });
    expect(await join(ann)).toMatchObject({ status: 409, body: { code: 'playing' } });
    expect(await statusOf(cat)).toEqual({ state: 'idle' });
  });

  test('gives an account one ticket, however many it asks for at once', async () => {
    const answers = await Promise.all(Array.from({ length: 6 }, () => join(ann)));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409, 409, 409]);
    await update();
    expect(await statusOf(ann)).toMatchObject({ state: 'waiting', waiting: 1 });
  });

  test("lets a player cancel their own search, and not another's", async () => {
    await join(ann);
    await bob.call(`DELETE /api/queue?id=${ann.id}`, { id: ann.id, accountId: ann.id });
    expect(await statesOf(ann, bob)).toEqual(['waiting', 'idle']);
    expect((await ann.call('DELETE /api/queue')).body).toEqual({ state: 'idle' });
    await join(bob, { id: ann.id, rating: { mu: 99, sigma: 1 } });
    await update();
    expect(await statesOf(ann, bob)).toEqual(['idle', 'waiting']);
  });

  test('drops a ticket that its player has stopped asking about', async () => {
    await join(ann, { scenarios: ['hill'], insists: true });
    await join(bob, { scenarios: ['ford'], insists: true });
    clock.pass(40_000);
    await statusOf(bob);
    clock.pass(20_000);
    await update();
    expect(await statesOf(ann, bob)).toEqual(['idle', 'waiting']);
  });

  test('gives up preferences after a wait, which setting the clock back does not undo', async () => {
    await join(ann, { scenarios: ['hill'] });
    await join(bob, { scenarios: ['ford'], insists: true });
    clock.pass(29_000);
    await update();
    clock.pass(-3_600_000);
    expect(await statusOf(ann)).toMatchObject({ state: 'waiting', waitedMs: 29_000, keepsPreferences: true });
    clock.pass(1000);
    await update();
    expect(server.matches.all).toMatchObject([{ scenario: 'ford' }]);
  });

  test('holds players while the server is full, and forgets one whom an operator has seated', async () => {
    await join(ann);
    const { id } = await startMatch(server, [ann, bob], { details: null });
    await Promise.all([join(cat), join(dan)]);
    await update();
    expect(await statesOf(cat, dan)).toEqual(['waiting', 'waiting']);
    await server.matches.end(id, victory(1));
    await update();
    expect(await statesOf(ann, cat, dan)).toEqual(['idle', 'playing', 'playing']);
  });

  test('refuses a scenario that is not on offer, and wishes of the wrong shape', async () => {
    const { status, body } = await join(ann, { scenarios: ['../start'] });
    expect([status, body.message]).toEqual([400, 'The scenarios on offer are start, ford, hill.']);
    for (const wishes of [{ scenarios: [{}] }, { scenarios: Array(65).fill('hill') }, { insists: 'very' }])
      expect((await join(ann, wishes)).status).toBe(400);
    expect(await statesOf(ann)).toEqual(['idle']);
  });

  test('times round trips itself, and matches like with like', async () => {
    const ping = async (player, echo) => (await player.call('POST /api/latency', { echo, latencyMs: 0 })).body;
    for (const [player, tripMs] of [
      [ann, 20],
      [bob, 300],
      [cat, 35],
    ]) {
      const { challenge } = await ping(player);
      clock.pass(tripMs);
      expect((await ping(dan, challenge)).latencyMs).toBe(null);
      expect((await ping(player, challenge)).latencyMs).toBe(tripMs);
      expect((await ping(player, challenge)).latencyMs).toBe(tripMs);
    }
    for (const player of [ann, bob, cat]) await join(player);
    await update();
    expect(await statesOf(ann, bob, cat)).toEqual(['playing', 'waiting', 'playing']);
  });

  test('tells a stranger only the title, and serves the pages under a strict policy', async () => {
    expect((await server.stranger.call('GET /api/lobby')).body).toEqual({ title: 'skirmish', you: null });
    expect((await ann.call('GET /api/lobby')).body.you).toMatchObject({
      standing: { mu: 25, points: 1000, games: 0 },
      streams: [],
      world: null,
    });
    for (const page of ['/', '/operator', '/lobby/operator.html']) {
      const { status, headers } = await server.stranger.call(`GET ${page}`);
      expect([status, headers.get('content-security-policy')]).toEqual([
        200,
        expect.stringMatching(/^default-src 'none'; script-src 'self'; (?!.*unsafe)/),
      ]);
    }
  });
});

test('a bot on the same machine meets a player with no wait', async () => {
  const server = await testServer({ game: SKIRMISH, clock: handClock() });
  const ann = await server.signUp('Ann');
  await ann.call('POST /api/latency', { echo: (await ann.call('POST /api/latency', {})).body.challenge });
  await join(ann);
  const bots = await startBots({ url: server.url, count: 1 });
  onTestFinished(bots.stop);
  await Promise.race([bots.failed, until(() => server.matches.of(ann.id))]);
  expect(await statesOf(ann)).toEqual(['playing']);
});

describe('lobby.yaml', () => {
  test('sets the teams and the scenarios, as saved on Windows too', async () => {
    const clean = fs.readFileSync(path.join(import.meta.dirname, 'fixtures/version-1.lobby.yaml'), 'utf8');
    const text = `\uFEFF${clean.replaceAll(/\r?\n/g, '  \r\n\r\n')}`;
    const server = await testServer({ game: withLobby(text), clock: handClock() });
    const players = await Promise.all([...'abcdef'].map((name) => server.signUp(name)));
    expect((await players[0].call('GET /api/lobby')).body).toMatchObject({
      title: 'Échecs',
      you: { offers: [{ name: '1066' }] },
    });
    expect((await join(players[0])).body.skill).toBe(2.5);
    for (const player of players.slice(1)) await join(player);
    await server.queue.update().then(() => server.queue.update());
    expect(server.matches.all).toMatchObject([
      { scenario: '1066', players: [1, 1, 2, 2, 3, 3].map((team) => ({ team })) },
    ]);
  });

  test.each([
    ['teams: 1', '1:8: Expected a whole number from 2 to 128 for `teams`, but got 1.'],
    ['teams: 9\nteamSize: 9', '2:11: A match of 9 teams of 9 is past the limit playersPerMatch, which is 64.'],
    ['scenarios:\n  start:\n  moon:', '3:3: There is no scenario `moon`. Expected one of start, 1066.'],
    ['scenarios:', '1:11: List at least one of start, 1066.'],
    ['skill: { start: wide }', '1:17: Expected a number such as 2 or 0.5 for `start`, but got wide.'],
  ])('%j stops the server from starting', async (text, message) => {
    await expect(testServer({ game: withLobby(text) })).rejects.toThrow(`lobby.yaml:${message}`);
  });
});
