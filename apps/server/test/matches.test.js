import { describe, expect, test } from 'vitest';
import { matchOf, newDatabase, tallyGame, tallyOf, testServer, until, visitor } from './rig.js';

const ended = (server, id) => until(async () => (await server.matches.get(id)).result);

test('a match waits for its players, plays to a victory, and stores the result once', async () => {
  const server = await testServer();
  const results = [];
  server.matches.onResult(async (match) => void results.push(match.result));
  const [ana, bo] = [await server.signUp('Ana'), await server.signUp('Bo')];
  const { id } = await server.matches.start({ players: [{ accountId: ana.id }, { accountId: bo.id }] });
  const first = await ana.play(id);
  expect(await first.heard('started')).toMatchObject({ player: 1, tick: 0 });
  expect((await ana.call(`GET /api/rooms/${id}`)).body).toMatchObject({ status: 'waiting', page: `/play/?room=${id}` });
  const second = await bo.play(id);
  await until(() => second.world.count('Flag') === 2);
  expect(second.world.rows('Tally')).toMatchObject([{ player: 2 }]);

  second.session.send('Declare', { winner: 1 });
  expect(await first.heard('ended')).toMatchObject({ message: 'The match is over.' });
  await server.matches.end(id, { winningTeam: 2, reason: 'victory' });
  expect(results).toEqual([{ winningTeam: 1, reason: 'victory' }]);
  expect((await bo.call(`GET /api/rooms/${id}`)).body).toMatchObject({ status: 'finished', result: results[0] });
  expect((await bo.call('GET /api/rooms')).body).toEqual({ world: null, match: null });
});

test('a player who resigns loses, and cannot come back', async () => {
  const server = await testServer();
  const { id, players, games } = await matchOf(server, 'Ana', 'Bo', 'Cy');
  expect((await players[0].call(`POST /api/rooms/${id}/resignation`)).status).toBe(202);
  expect(await games[0].heard('ended')).toMatchObject({ reason: 'expelled' });
  await until(() => games[1].world.rows('Flag')[0].gone);
  expect((await players[0].call(`GET /api/rooms/${id}/socket`)).status).toBe(409);
  await players[2].call(`POST /api/rooms/${id}/resignation`);
  expect(await ended(server, id)).toEqual({ winningTeam: 2, reason: 'forfeit' });
});

test.each([
  ['one player stays away', { abandonMs: 200 }, ([game]) => game.quit(), { winningTeam: 2, reason: 'forfeit' }],
  ['time runs out', { matchMs: 1000 }, () => undefined, { winningTeam: null, reason: 'time' }],
])('a match ends when %s', async (_name, limits, act, result) => {
  const server = await testServer({ limits });
  const { id, games } = await matchOf(server, 'Ana', 'Bo');
  act(games);
  expect(await ended(server, id)).toEqual(result);
});

test('a match to which nobody comes is void', async () => {
  const server = await testServer({ limits: { arrivalMs: 100 } });
  const { id } = await server.matches.start({ players: [{ accountId: (await server.signUp('Ana')).id }] });
  expect(await ended(server, id)).toEqual({ winningTeam: null, reason: 'abandoned' });
});

test('an operator makes and cancels matches, within the limits', async () => {
  const server = await testServer({ limits: { matches: 2 } });
  const operator = await server.signUp('Op', 'operator');
  for (const name of ['Ana', 'Bo', 'Cy']) await server.signUp(name);
  const make = async (names, more) =>
    (await operator.call('POST /api/rooms', { players: names.map((name) => ({ name })), ...more })).body;
  const { id } = await make([' ana ']);
  expect((await make(['Ana', 'Bo'])).code).toBe('playing');
  expect((await make(['Bo', 'BO'])).code).toBe('bad-players');
  expect((await make(['Nobody'])).code).toBe('no-account');
  expect((await make(['Bo'], { scenario: '../game' })).code).toBe('no-scenario');
  await make(['Bo']);
  expect((await make(['Cy'])).code).toBe('full');
  expect((await operator.call(`DELETE /api/rooms/${id}`)).status).toBe(204);
  expect((await operator.call(`DELETE /api/rooms/${id}`)).status).toBe(409);
  expect((await make(['Cy'])).status).toBe('waiting');
});

test('a room that was opened again while its result waited for the database is stopped with the match', async () => {
  const server = await testServer();
  const { id } = await server.matches.start({ players: [{ accountId: (await server.signUp('Ana')).id }] });
  const first = server.rooms.get(id);
  server.matches.onResult(async () => {
    if ([first, undefined].includes(server.rooms.get(id))) throw new Error('The database is away.');
  });
  const ending = server.matches.end(id, { winningTeam: 1, reason: 'victory' });
  first.fail({ message: 'The database is away.', cause: 'unavailable' });
  await ending;
  await until(() => server.rooms.all.length === 0);
});

test('a match is taken up after a restart, by the clients that were playing it', async () => {
  const database = newDatabase();
  const first = await testServer({ database });
  const { id, players, games } = await matchOf(first, 'Ana', 'Bo');
  const add = (amount) => games[0].session.send('Add', { tally: tallyOf(games[0]).key, amount });
  add(1);
  await games[0].heard('acknowledged');
  await first.close();
  add(2);
  const second = await testServer({ database, port: Number(new URL(first.url).port) });
  await until(() => tallyOf(games[0]).count === 2);
  expect(tallyOf(games[0])).toMatchObject({ total: 3, disorder: 0 });
  expect((await visitor(second.url, players[1].token).call('GET /api/rooms')).body.match).toBe(id);
});

test('a match whose save does not fit the edited game is void', async () => {
  const database = newDatabase();
  const first = await testServer({ database, game: tallyGame('class Old { State: int value; }') });
  const { id } = await matchOf(first, 'Ana');
  await first.close();
  expect(await ended(await testServer({ database }), id)).toEqual({ winningTeam: null, reason: 'changed' });
});

describe('a fault in one match leaves the others running', () => {
  const MISCHIEF = `
    class Weed { State: int size; }
    command Sow() { over i in range(2000) { spawn Weed { size = i }; } }
    command Spoil(Tally tally) { set tally.total = 2000000000 + 2000000000 * (1 + tally.count); }`;

  test('when it outgrows its limit, its process dies, or it hangs', async () => {
    const limits = { roomRows: 1000, tickMs: 5000 };
    const server = await testServer({ game: tallyGame(MISCHIEF), isolation: 'process', limits });
    const [sound, sown, killed, hung] = await Promise.all(['A', 'B', 'C', 'D'].map((name) => matchOf(server, name)));
    process.kill(server.rooms.get(hung.id).pid, 'SIGSTOP');
    process.kill(server.rooms.get(killed.id).pid, 'SIGKILL');
    sown.games[0].session.send('Sow', {});
    for (const { id } of [sown, killed, hung])
      expect(await ended(server, id)).toEqual({ winningTeam: null, reason: 'fault' });
    const reasonFor = ({ id }) => server.log.find(({ msg, room }) => msg === 'room failed' && room === id).reason;
    expect([sown, killed, hung].map(reasonFor)).toEqual(
      ['limit roomRows', 'SIGKILL', 'limit tickMs'].map((words) => expect.stringContaining(words)),
    );

    const [game] = sound.games;
    game.session.send('Add', { tally: tallyOf(game).key, amount: 1 });
    await until(() => tallyOf(game).total === 1);
    expect((await server.stranger.call('GET /health')).status).toBe(200);
  });

  test('when it takes too much memory, which only a room with its own process answers for', async () => {
    const limits = { roomBytes: 1 << 20 };
    const apart = await testServer({ isolation: 'process', limits });
    const ana = await apart.signUp('Ana');
    const { id } = await apart.matches.start({ players: [{ accountId: ana.id }] });
    await ana.play(id);
    expect(await ended(apart, id)).toEqual({ winningTeam: null, reason: 'fault' });
    expect(apart.log.find(({ msg }) => msg === 'room failed').reason).toContain('limit roomBytes');

    const { games } = await matchOf(await testServer({ isolation: 'none', limits }), 'Ana');
    expect(tallyOf(games[0]).total).toBe(0);
  });

  test('and a value that a script cannot store does not even end that one', async () => {
    const [game] = (await matchOf(await testServer({ game: tallyGame(MISCHIEF) }), 'Ana')).games;
    game.session.send('Spoil', { tally: tallyOf(game).key });
    game.session.send('Add', { tally: tallyOf(game).key, amount: 1 });
    await until(() => tallyOf(game).count === 1);
    expect(tallyOf(game).total).toBe(1);
  });
});
