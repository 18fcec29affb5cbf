import { expect, onTestFinished, test } from 'vitest';
import { randomTurn, startBots } from '../src/bots/index.js';
import { newDatabase, tallyGame, tallyOf, testServer, until, visitor } from './rig.js';

async function enter(player, amounts = []) {
  const game = await player.play('world');
  await until(() => tallyOf(game));
  for (const amount of amounts) game.session.send('Add', { tally: tallyOf(game).key, amount });
  await until(() => game.reports.filter(({ kind }) => kind === 'acknowledged').length === amounts.length);
  return game;
}

test('a player who comes back has the same number and rows, after a restart too', async () => {
  const database = newDatabase();
  const first = await testServer({ database, world: true });
  const [ana, bo] = [await first.signUp('Ana'), await first.signUp('Bo')];
  const other = await enter(bo);
  const visit = await enter(ana, [1, 2]);
  visit.session.close();
  const again = await enter(ana, [3]);
  await until(() => tallyOf(again).count === 3);
  const left = tallyOf(again);
  expect(left).toMatchObject({ player: 2, total: 6, disorder: 0 });
  for (const { quit } of [other, again]) quit();
  await first.close();

  const second = await testServer({ database, world: true });
  const back = await enter(visitor(second.url, ana.token));
  expect(back.world.rows('Tally')).toEqual([left]);
  expect(back.world.rows('Flag')).toMatchObject([{ gone: false }, { gone: false }]);
});

test("a player's second window takes the seat from the first", async () => {
  const ana = await (await testServer({ world: true })).signUp('Ana');
  const [first, second] = [await enter(ana, [1]), await enter(ana, [2])];
  expect(await first.heard('ended')).toMatchObject({ reason: 'replaced' });
  await until(() => tallyOf(second).total === 3);
});

test('a world whose process dies is opened again, and its players go on', async () => {
  const server = await testServer({ world: true, isolation: 'process' });
  const game = await enter(await server.signUp('Ana'), [1]);
  process.kill(server.rooms.get('world').pid, 'SIGKILL');
  game.session.send('Add', { tally: tallyOf(game).key, amount: 2 });
  await game.heard('dropped');
  await until(() => tallyOf(game).count >= 2);
  expect(tallyOf(game)).toMatchObject({ total: 3, disorder: 0 });
});

test('a command is neither shown nor acknowledged until it is stored', async () => {
  const server = await testServer({ world: true });
  const game = await enter(await server.signUp('Ana'));
  const room = server.rooms.get('world');
  let release;
  room.gate = new Promise((resolve) => (release = resolve));
  onTestFinished(() => release());
  game.session.send('Add', { tally: tallyOf(game).key, amount: 1 });
  await until(() => room.lastBeat.tick > game.session.confirmedTick + 15);
  expect([tallyOf(game).count, game.reports.filter(({ kind }) => kind === 'acknowledged')]).toEqual([0, []]);
  release();
  await game.heard('acknowledged');
  await until(() => tallyOf(game).count === 1);
});

test('an edit that would lose data stops the server from starting, and one that says so is taken', async () => {
  const database = newDatabase();
  await (await testServer({ database, world: true, game: tallyGame('class Old { State: int value; }') })).close();
  await expect(testServer({ database, world: true })).rejects.toThrow(/Cannot open the world.*Old/s);
  const server = await testServer({ database, world: true, game: tallyGame('remove Old;') });
  expect((await server.stranger.call('GET /health')).body.checks).toEqual({ database: true, world: true });
});

test('a second server on the database takes the world, and the first says that it is failing', async () => {
  const database = newDatabase();
  const first = await testServer({ database, world: true });
  const ana = await first.signUp('Ana');
  await enter(ana, [1]);
  const second = await testServer({ database, world: true });
  await until(async () => (await first.stranger.call('GET /health')).status === 503);
  expect(tallyOf(await enter(visitor(second.url, ana.token))).total).toBe(1);
});

test('with no module, bots give every command of a game, with arguments of the right types', async () => {
  const game = tallyGame(`
    enum Hue { Red, Blue }
    command Paint(Hue hue, vec2 at, vec3 up, string label, bool wet, number size, Set<Tally> tallies, Set<Hue> hues, List<int, 2> steps) {
      require !ANY(tally in tallies where tally.player != sender);
    }`);
  const server = await testServer({ world: true, game });
  const names = new Set();
  function turn(bot) {
    for (const { name } of bot.acknowledged) names.add(name);
    if (bot.rows('Tally').length > 0) randomTurn(bot);
  }
  const bots = await startBots({ url: server.url, count: 3, thinkMs: 30, turn });
  onTestFinished(bots.stop);
  await Promise.race([bots.failed, until(() => names.size === 3 && bots.stats().playing === 3)]);
  await bots.settle(60_000);
  const { sent } = bots.stats();
  expect(bots.stats()).toMatchObject({ playing: 3, acknowledged: sent, refused: 0, unanswered: 0 });
});
