import { afterAll, expect, test } from 'vitest';
import { compileGame, departure, play } from './planner/compare.js';
import { gameOf, GEOMETRIES, magnitudes } from './planner/extremes.js';
import { chosenSeeds } from './planner/property.js';
import { EVERY_FORM, EVERY_SPLIT, Executors, FIXED_SETUPS } from './planner/setups.js';

const SEED_COUNT = 24;
/** Threads that must all meet for each small job are slow on a busy machine, so each crew takes one share of the worlds. */
const SHARES = 6;

const executors = new Executors();
afterAll(() => executors.close());

const shares = (worlds, ticks) =>
  Array.from({ length: SHARES }, (_, share) =>
    gameOf(
      worlds.filter((_, i) => i % SHARES === share),
      ticks,
    ),
  );
const [geometries, sums] = [Object.values(GEOMETRIES), chosenSeeds(SEED_COUNT).map(magnitudes)];
const [everyGeometry, everySum] = [gameOf(geometries, 1), gameOf(sums, 2)];
const [someGeometries, someSums] = [shares(geometries, 1), shares(sums, 1)];
const program = compileGame(everyGeometry);
const expected = new Map();

function gamesFor({ backend, threads }, turn) {
  if (threads > 1) return [someGeometries[(turn + 1) % SHARES], someSums[turn % SHARES]];
  return [everyGeometry, backend === 'wasm' ? everySum : someSums[turn % SHARES]];
}

test.each(FIXED_SETUPS.map((setup, turn) => [JSON.stringify(setup), setup, turn]))(
  'extreme points, radii and sums give the bits of the reference with %s',
  async (_, setup, turn) => {
    const executor = await executors.get(setup);
    for (const game of gamesFor(setup, turn)) {
      if (!expected.has(game)) expected.set(game, await play(game, program));
      expect(expected.get(game).filter(({ result }) => result?.thrown)).toEqual([]);
      expect(await departure(game, program, executor, expected.get(game))).toBeUndefined();
    }
  },
);

test('those worlds reached every index, back end and number of threads', () => {
  expect([...executors.served].sort()).toEqual(EVERY_FORM);
  expect([...executors.splits].sort()).toEqual(EVERY_SPLIT);
});
