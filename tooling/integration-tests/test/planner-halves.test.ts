import { afterAll, expect, test } from 'vitest';
import { compileGame, difference, play } from './planner/compare.js';
import { randomGame } from './planner/games.js';
import { asSeenByHalves, playInHalves } from './planner/halves.js';
import { chosenSeeds } from './planner/property.js';
import { Executors, setupsFor } from './planner/setups.js';

const SEED_COUNT = 16;
// Each half would run a command or a global's script again.
const TRAITS = { hasCommands: false, hasGlobalScripts: false, hasHostWrites: false };

const seeds = chosenSeeds(SEED_COUNT);
const executors = new Executors();
afterAll(() => executors.close());
let crossings = 0;

test.each(seeds)('two half-worlds that exchange partial effects equal one whole world in game %i', async (seed) => {
  const game = { ...randomGame(seed, TRAITS), onFault: 'keep' };
  const program = compileGame(game);
  const whole = (await play(game, program)).map(asSeenByHalves);
  const setups = setupsFor(seed);
  const pair = [await executors.get(setups[seed % 4]), await executors.get(setups.at(seed >= 1 && seed < 5 ? -1 : -2))];
  const halves = await playInHalves(game, program, pair, ({ key, x }) => (seed % 3 ? Number(x > 1) : key % 2));
  expect(difference(whole, halves.ticks)).toBeUndefined();
  crossings += halves.crossings;
});

test.runIf(seeds.length >= SEED_COUNT)('many effects crossed between the halves', () => {
  expect(crossings).toBeGreaterThan(100);
});
