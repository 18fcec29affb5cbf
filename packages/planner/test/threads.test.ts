import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pack, unpack } from '../src/threads/packing.js';
import { closeSlices, openSlices, takeSlices, teamFor } from '../src/threads/slices.js';

const SEED = { seed: 1, numRuns: 300 };

function throughMemory(data) {
  const words = new Float64Array(1 << 16);
  pack(words, data);
  return unpack(words);
}

test('plain data reaches a worker as it was', () => {
  const data = fc.anything({ key: fc.stringMatching(/^[a-zA-Zé]{0,6}$/), maxKeys: 24, maxDepth: 2 });
  fc.assert(
    fc.property(data, (value) => void expect(throughMemory(value)).toEqual(value)),
    SEED,
  );
});

test('so do the numbers that JSON loses, and names with one hash', () => {
  const data = { Aa: [NaN, -0, Infinity, -Infinity, 2 ** 31], BB: 'Aa' };
  expect(throughMemory(data)).toEqual(data);
});

/** The slices that each thread runs, when they come to the job one after another. */
function share(job, arrivals, afterEach = () => {}) {
  const [ints, team] = [new Int32Array(1024), teamFor(arrivals.length, job)];
  const taken = arrivals.map(() => []);
  openSlices(ints, team, job);
  for (const thread of arrivals.filter((thread) => thread < team))
    takeSlices(ints, thread, team, job, (slice) => (taken[thread].push(slice), afterEach(ints, team)));
  return taken;
}

test('every slice runs once, whoever comes first', () => {
  const arrivals = fc
    .integer({ min: 1, max: 8 })
    .chain((n) => fc.shuffledSubarray([...Array(n).keys()], { minLength: n }));
  const job = fc.record({ slices: fc.nat(40), isDealt: fc.boolean() });
  const check = (job, arrivals) => {
    const slices = share(job, arrivals).flat();
    expect(slices.sort((a, b) => a - b)).toEqual([...Array(job.slices).keys()]);
  };
  fc.assert(fc.property(job, arrivals, check), SEED);
});

test('a thread starts on its own stretch, and leaves others only what was dealt to them', () => {
  expect(share({ slices: 6 }, [1, 0])).toEqual([[], [3, 4, 5, 0, 1, 2]]);
  expect(share({ slices: 6, isDealt: true }, [1, 0])).toEqual([[0], [3, 4, 5, 1, 2]]);
});

test('no slice begins once a job is withdrawn', () => {
  const job = { slices: 6 };
  expect(share(job, [0, 1], (ints, team) => closeSlices(ints, team, job))).toEqual([[0], []]);
});
