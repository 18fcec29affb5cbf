import { REWRITES } from '@tercio/planner';
import { afterAll, describe, expect, test } from 'vitest';
import { chosenSeeds, Property } from './planner/property.js';
import { EVERY_FORM, EVERY_SPLIT } from './planner/setups.js';

const SEED_COUNT = 60;
const SHRINK_MS = 5000;

const seeds = chosenSeeds(SEED_COUNT);
const property = new Property(SHRINK_MS);
afterAll(() => property.executors.close());

test.each(seeds)('the planner equals the reference executor on random game %i', async (seed) => {
  const report = await property.check(seed);
  if (report) expect.fail(report);
});

describe.runIf(seeds.length >= SEED_COUNT)('those games', () => {
  test('nearly all compiled', () => {
    expect(property.refused.length, property.refused.join('\n')).toBeLessThan(seeds.length / 20);
  });

  test('fired every rewrite', () => {
    expect([...property.rewrites].sort()).toEqual([...REWRITES].sort());
  });

  test('used every index in every form that it offers', () => {
    expect([...property.executors.served].sort()).toEqual(EVERY_FORM);
  });

  test('ran on both back ends, split across 1, 2 and 3 threads', () => {
    expect([...property.executors.splits].sort()).toEqual(EVERY_SPLIT);
  });
});
