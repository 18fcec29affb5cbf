import { readFileSync } from 'node:fs';
import { createWorld } from '@tercio/core';
import { potentialField } from '@tercio/index-potential-field';
import { navigation } from '@tercio/navigation';
import { compileOrThrow } from '@tercio/sgl-lang';
import { afterAll, expect, test } from 'vitest';
import { Executors } from './planner/setups.js';

const functions = [...navigation, potentialField()];
const executors = new Executors();
afterAll(() => executors.close());
const planned = (backend, threads) => executors.get({ indices: ['grid'], backend, threads });

const MAZE = compileOrThrow(
  `
class Wall { State: vec2 a, b; int owner = -1; bool open; Update: open = owner >= 0 && random() < 0.3; }
class Unit {
  State: int team; number radius, toGo; vec2 pos, goal, next, end; bool ghost;
  Effects: vec2 step : SUM;
  Update:
    pos = pos + (ghost ? step : collide(me, u in Unit where !u.ghost, u.pos, u.step, u.radius, shut()));
    toGo = pathLength(pos, goal, radius, all (w in shut() where w.owner != team));
    next = waypoint(pos, goal, radius, Wall);
    remove when random() < 0.01;
}
function shut() = all (w in Wall where !w.open);
script Unit {
  let room = SUM(u in Unit where dist(u.pos, me.pos) < 1.5, me.pos - u.pos) * 0.1;
  me.step = flow(me.pos, me.goal, me.radius, shut()) * 0.6 + room;
}
command Send(vec2 to) {
  over u in Unit where u.team == sender { set u.goal = to; set u.end = nearestReachable(u.pos, to, u.radius, shut()); }
}
start {
  spawn Wall { a = (0, 0), b = (16, 0) };
  spawn Wall { a = (16, 16), b = (0, 16) };
  over i in range(8) { spawn Wall { a = (random(), random()) * 16, b = (random(), random()) * 16, owner = i % 3 - 1 }; }
  over i in range(30) {
    spawn Unit { team = i % 2, radius = roll(3) / 5, ghost = i % 9 == 0, pos = (random(), random()) * 16, goal = (8, 8) };
  }
}`,
  { functions },
);

const orders = (tick, guess = 0) =>
  tick % 4 === 1 ? [{ sender: (tick >> 2) % 2, name: 'Send', args: { to: [(tick * 5 + guess) % 19, 3] } }] : [];
const play = (world, ticks, guess) =>
  Array.from({ length: ticks }, () => (world.step(orders(world.tick, guess)), world.hash()));

async function hashes(seed, executor) {
  const world = await createWorld(MAZE, { seed, functions, executor });
  const played = play(world, 12);
  world.close();
  return played;
}

test('the reference, which keeps nothing, both back ends and threads give the same bits', async () => {
  const seeds = [1, 2];
  const wanted = await Promise.all(seeds.map((seed) => hashes(seed)));
  for (const [backend, threads] of [
    ['js', 1],
    ['wasm', 1],
    ['wasm', 2],
    ['js', 3],
  ]) {
    for (const [i, seed] of seeds.entries())
      expect(await hashes(seed, await planned(backend, threads))).toEqual(wanted[i]);
  }
});

test('a world that guesses wrong and rolls back in every tick ends as one that never did', async () => {
  const executor = await planned('wasm', 1);
  const world = await createWorld(MAZE, { seed: 4, functions, executor });
  world.load();
  const played = Array.from({ length: 12 }, () => {
    const before = world.snapshot();
    play(world, 4, 7);
    world.restore(before);
    return play(world, 1)[0];
  });
  expect(played).toEqual(await hashes(4, executor));
});

// `npm run bench crowds` plays these at their full size.
test.each([
  { name: 'gate', units: 200, edits: [], ticks: 900 },
  {
    name: 'gate',
    units: 50,
    edits: [
      ['(80, 38)', '(80, 39.7)'],
      ['(80, 43)', '(80, 41.3)'],
    ],
    ticks: 1500,
  },
  { name: 'crossing', units: 150, edits: [], ticks: 900 },
])('in $name, $units units get through and never overlap', async ({ name, units, edits, ticks }) => {
  const written = readFileSync(new URL(`../../../examples/${name}/game.sgl`, import.meta.url), 'utf8');
  const text = [[/UNITS = \d+/, `UNITS = ${units}`], ...edits].reduce(
    (edited, edit) => edited.replace(...edit),
    written,
  );
  const world = await createWorld(compileOrThrow(text, { functions }), {
    seed: 1,
    functions,
    executor: await planned('wasm', 1),
  });
  world.load();
  expect(world.count('Unit')).toBeGreaterThanOrEqual(units);
  let least = Infinity;
  while (world.tick < ticks && world.count('Unit') > 0) {
    world.step();
    const places = world.rows('Unit').map(({ pos }) => pos);
    for (let i = 0; i < places.length; i++) {
      for (let j = 0; j < i; j++)
        least = Math.min(least, Math.sqrt((places[i][0] - places[j][0]) ** 2 + (places[i][1] - places[j][1]) ** 2));
    }
  }
  expect(world.count('Unit')).toBe(0);
  expect(least).toBeGreaterThanOrEqual(1);
  expect(least).toBeLessThan(1.2);
});
