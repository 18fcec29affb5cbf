import { REWRITES } from '@tercio/planner';
import { afterAll, describe, expect, test } from 'vitest';
import { chosenSeeds, Property } from './planner/property.js';
import { PLUGINS } from './planner/setups.js';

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
    const offered = PLUGINS.flatMap((plugin) =>
      ['answers', 'candidates', 'nearest'].filter((form) => plugin[form]).map((form) => `${plugin.name} ${form}`),
    );
    expect([...property.executors.served].sort()).toEqual(
      [...offered, 'partition answers', 'partition candidates'].sort(),
    );
  });
});
