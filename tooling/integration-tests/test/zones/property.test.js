import { expect, test } from 'vitest';
import { chosenSeeds } from '../planner/property.js';
import { checkSeed } from './property.js';
import { planned } from './rig.js';

const SEED_COUNT = 24;
const seeds = chosenSeeds(SEED_COUNT);
const outcomes = [];

test.each(seeds)('zones equal one process, or name the reach, on random game %i', async (seed) => {
  outcomes.push(await checkSeed(seed, seed % 5 === 0 ? planned() : undefined));
});

test.runIf(seeds.length >= SEED_COUNT)('those games were played to the end, stopped in a tick, and refused', () => {
  expect(outcomes.filter((outcome) => outcome === 'same').length).toBeGreaterThan(seeds.length / 4);
  expect(outcomes).toContain('strayed');
  expect(outcomes).toContain('refused');
});
