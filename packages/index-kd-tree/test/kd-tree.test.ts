import { Arena } from '@tercio/core';
import { indexContext } from '@tercio/core/testing';
import { expect, test } from 'vitest';
import { kdTree } from '../src/index.js';

/** The nearest rows to `centre`, and how many nodes the search opened. */
function search(points, centre, { wanted = 1, rooted = false, threads = 1 } = {}) {
  const arena = new Arena();
  const context = indexContext(arena, { threads });
  const store = (kind, values) => {
    const at = context[kind](values.length);
    (kind === 'floats' ? arena.f64 : arena.i32).set(values, at);
    return at;
  };
  const each = (value) => centre.map((_, axis) => store('floats', value(axis)));
  const [count, axes] = [points.length, centre.length];
  const shape = { axes, roundAxes: axes, boxed: false, skips: false, sums: 0, leasts: 0, picks: 1 };
  const extent = centre.map(() => ({ low: 0, high: 1 }));
  const statistics = {
    rows: count,
    probes: 1,
    groups: 1,
    matches: count,
    extent,
    width: centre.map(() => Infinity),
    wanted,
  };
  const coordinates = each((axis) => points.map((point) => point[axis]));
  const rows = { count, group: store('ints', new Array(count).fill(0)), groups: 1, coordinates, sums: [], leasts: [] };
  const probes = {
    count: 1,
    low: each(() => [-Infinity]),
    high: each(() => [Infinity]),
    centre: each((axis) => [centre[axis]]),
    radiusSquared: store('floats', [Infinity]),
    skip: store('ints', [-1]),
  };
  const { nearest } = kdTree();
  const index = nearest.build(context, shape, statistics, rows);

  let opened = 0;
  const run = (task, input, slices) => (opened += task(arena, input, 0, slices));
  const result = nearest.probe({ ...context, run }, index, probes, { group: store('ints', [0]), wanted, rooted });
  return { found: [...arena.i32.subarray(result.rows, result.rows + wanted)], opened };
}

const lattice = Array.from({ length: 40_000 }, (_, row) => [row % 200, Math.floor(row / 200)]);
/** A scan of the lattice would open over 2,500. */
const FEW_NODES = 60;

test('places left over hold -1', () => {
  expect(search([], [0, 0], { wanted: 2 }).found).toEqual([-1, -1]);
  expect(search([[5], [1]], [0], { wanted: 3 }).found).toEqual([1, 0, -1]);
});

test('rows whose distances share a square root tie only when rooted', () => {
  // The squared distances are 1 + 2^-52 and 1.
  const points = [
    [1, 1 / 0x400_0000],
    [1, 0],
  ];
  expect(search(points, [0, 0]).found).toEqual([1]);
  expect(search(points, [0, 0], { rooted: true }).found).toEqual([0]);
  expect(search(points, [0, 0], { rooted: true, wanted: 2 }).found).toEqual([0, 1]);
});

test.each([
  ['coincident rows', lattice.map(() => [3, 4]), [0, 0], [0, 1, 2]],
  ['distances that all overflow', lattice, [1e200, 0], [0, 1, 2]],
  ['a probe far from every row', lattice, [1e5, 50.25], [10_199, 10_399, 9999]],
  ['an outlier', [...lattice, [1e23, 1e23]], [7.25, 0], [7, 8, 207]],
])('a search stays short with %s', (_, points, centre, expected) => {
  for (const threads of [1, 3]) {
    const { found, opened } = search(points, centre, { wanted: 3, rooted: true, threads });
    expect(found).toEqual(expected);
    expect(opened).toBeGreaterThan(0);
    expect(opened).toBeLessThan(FEW_NODES);
  }
});

test('hundreds of rows come nearest first, with ties to the lowest row', () => {
  const squared = (row) => (lattice[row][0] - 90) ** 2 + (lattice[row][1] - 30) ** 2;
  const expected = [...lattice.keys()].sort((a, b) => squared(a) - squared(b)).slice(0, 300);
  expect(search(lattice, [90, 30], { wanted: 300 }).found).toEqual(expected);
});
