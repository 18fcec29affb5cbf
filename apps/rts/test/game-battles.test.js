import { reference } from '@tercio/core';
import { afterAll, expect, test } from 'vitest';
import { PLAYERS, playOut } from './game/players.js';
import { distance, keysOf, openTable, SCENARIOS, SECOND } from './game/rig.js';

const { world, begin } = await openTable();
afterAll(() => world.close());

const army = (player) => world.rows('Unit').filter((unit) => unit.player === player);
const run = (ticks) => Array.from({ length: ticks }, () => world.step().events).flat();
const victories = (events) => events.filter(({ name }) => name === 'Victory').map(({ args }) => args.player);

function kill(units) {
  const snapshot = world.snapshot();
  const { keys, fields } = snapshot.tables.find(({ name }) => name === 'Unit');
  for (const { key } of units) fields.find(({ name }) => name === 'health').lanes[0][keys.indexOf(key)] = -99;
  world.restore(snapshot);
}

test.each(SCENARIOS)('%s is won by whoever breaks the other army, once', (scenario) => {
  const start = begin(scenario, { units: 100 }).snapshot();
  expect(Math.abs(world.count('Unit') - 100)).toBeLessThanOrEqual(2);
  for (const winner of [1, 2]) {
    world.restore(start);
    expect(victories(run(10))).toEqual([]);
    kill(army(3 - winner).slice(1));
    expect(victories(run(20))).toEqual([winner]);
    expect(world.global('Battle').winner).toBe(winner);
  }
});

test.each([
  ['pass', { holdSeconds: 2 }, 1],
  ['siege', { holdSeconds: 2 }, 2],
  ['ambush', { limitSeconds: 2 }, 1],
  ['start', { limitSeconds: 2 }, 0],
])('the banners of %s with %o give the verdict %i', (scenario, battle, winner) => {
  begin(scenario, { units: 100, ...battle });
  expect(victories(run(3 * SECOND))).toEqual([winner]);
});

test.each([
  ['idle', 'pass', 2],
  ['sensible', 'siege', 1],
])('the computer fights a player who is %s in the %s, and side %i wins', (player, scenario, winner) => {
  const attackers = new Set();
  begin(scenario, { units: 100 });
  const note = ({ events }) => events.forEach(({ name, args }) => name === 'Blow' && attackers.add(args.player));
  expect(playOut(world, scenario, PLAYERS[player], note)).toBe(winner);
  expect(attackers).toContain(2);
});

test('the computer leads a side until a player joins it, and again when they leave', () => {
  begin('start', { units: 100 });
  const isLed = (player) => army(player).some(({ order }) => order !== 'Guard');
  world.send(1, 'Join', {});
  world.send(3, 'Join', {});
  expect(world.step().refusals).toMatchObject([{ reason: 'There is no such side in this battle.' }]);
  run(3 * SECOND);
  expect([isLed(1), isLed(2)]).toEqual([false, true]);
  world.send(1, 'Leave', {});
  run(SECOND);
  expect(isLed(1)).toBe(true);
});

test('reserves of the chosen kind make good the losses', () => {
  begin('start', { units: 100 });
  for (const player of [1, 2]) world.send(player, 'Join', {});
  world.send(1, 'Recruit', { mix: 'Healers' });
  run(1);
  kill(army(1).slice(0, 4));
  const last = Math.max(...keysOf(world.rows('Unit')));
  run(46 * SECOND);
  const recruits = world.rows('Unit').filter(({ key }) => key > last);
  expect(recruits).toMatchObject(Array(4).fill({ player: 1, kind: 'Healer' }));
});

test('the frontier gives each newcomer a camp of its own, and a new army for a lost one, and never ends', () => {
  begin('frontier');
  for (let player = 1; player <= 50; player++) world.send(player, 'Join', {});
  run(5);
  world.send(7, 'Join', {});
  kill(army(9));
  expect(victories(run(15))).toEqual([]);
  const sides = world.rows('Side');
  expect(sides.map(({ alive }) => alive)).toEqual(Array(50).fill(20));
  expect(army(9)).toHaveLength(20);
  const gaps = sides.flatMap((a, i) => sides.slice(0, i).map((b) => distance(a.home, b.home)));
  expect(Math.min(...gaps)).toBeGreaterThan(20);
});

test('100,000 units fit on the field, apart', () => {
  begin('start', { units: 100_000 });
  const { fields } = world.peek().tables.find(({ name }) => name === 'Unit');
  const [xs, ys] = fields.find(({ name }) => name === 'pos').lanes;
  const { size } = world.rows('Tile')[0];
  expect(xs.every((x, i) => x > 1 && x < 64 * size - 1 && ys[i] > 1 && ys[i] < 40 * size - 1)).toBe(true);
  expect(new Set(xs.map((x, i) => 1e4 * Math.floor(x) + Math.floor(ys[i]))).size).toBe(100_000);
  run(1);
  expect(world.count('Unit')).toBe(100_000);
});

test("the planner gives the reference's bits in the thick of a small battle", async () => {
  begin('siege', { units: 40 });
  let attacks = 0;
  for (let i = 0; i < 300 && attacks < 40; i++) attacks += run(SECOND).filter(({ args }) => 'hit' in args).length;
  expect(attacks).toBeGreaterThanOrEqual(40);
  const start = world.snapshot();
  const history = (each) => {
    each.restore(start);
    return Array.from({ length: 10 }, () => [each.step().events, each.hash()]);
  };
  const other = (await openTable(reference())).world;
  expect(history(world)).toEqual(history(other));
});
