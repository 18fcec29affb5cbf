import { afterAll, expect, test } from 'vitest';
import { randomGame } from './planner/games.js';
import { chosenSeeds, Property } from './planner/property.js';

const SEED_COUNT = 14;
const SHRINK_MS = 5000;
const TRAITS = { isDesigner: true };

const seeds = chosenSeeds(SEED_COUNT);
const property = new Property(SHRINK_MS);
afterAll(() => property.executors.close());

test.each(seeds)('the planner equals the reference on random game %i, with lists and behaviors', async (seed) => {
  const report = await property.check(seed, TRAITS);
  if (report) expect.fail(report);
});

test.runIf(seeds.length >= SEED_COUNT)('those games compiled, and used each form', () => {
  expect(property.refused.length, property.refused.join('\n')).toBeLessThan(seeds.length / 20);
  const text = seeds.map((seed) => randomGame(seed, TRAITS).source).join('\n');
  const forms = [': APPEND', 'take(', 'drop(', 'match (', 'when (', 'wait until', 'for v', 'abort when', '.cost'];
  expect(forms.filter((form) => !text.includes(form))).toEqual([]);
  expect(text).toMatch(/ : (variance|width);[^]* : (median|twoBest);/);
});
