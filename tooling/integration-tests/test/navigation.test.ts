import { readFileSync } from 'node:fs';
import path from 'node:path';
import { createWorld } from '@tercio/core';
import { potentialField } from '@tercio/index-potential-field';
import { navigation } from '@tercio/navigation';
import { compileOrThrow } from '@tercio/sgl-lang';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { hashes, MAZE, play } from './navigation/maze.js';
import { Executors } from './planner/setups.js';
import { bundle, findProgram, runProgram } from './support/index.js';

const functions = [...navigation, potentialField()];
const executors = new Executors();
afterAll(() => executors.close());
const planned = (backend, threads) => executors.get({ indices: ['grid'], backend, threads });

const jsc = findProgram('jsc', 'navigation on JavaScriptCore');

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

test.skipIf(!jsc)('so does JavaScriptCore', async () => {
  const built = await bundle(path.join(import.meta.dirname, 'navigation/in-jsc.js'));
  onTestFinished(built.close);
  const { stdout } = await runProgram(jsc, ['-m', path.join(built.folder, 'in-jsc.js')]);
  expect(JSON.parse(stdout)).toEqual(await hashes(1, await planned('wasm', 1)));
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
