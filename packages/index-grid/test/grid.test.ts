import { Arena } from '@tercio/core';
import { indexContext } from '@tercio/core/testing';
import { describe, expect, test } from 'vitest';
import { grid } from '../src/index.js';

function scatter(count, side, seed = 1) {
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 0x1_0000_0000;
  return Array.from({ length: count }, () => [random() * side, random() * side]);
}

/** Each point probes its own group, with a disc and the box round it. */
function setUp(points, { radius = () => 25, groupOf = () => 0, groups = 1, threads = 1, ...given } = {}) {
  const arena = new Arena();
  const context = indexContext(arena, { threads });
  const column = (kind, value) => {
    const at = context[kind](points.length);
    const view = kind === 'floats' ? arena.f64 : arena.i32;
    points.forEach((point, row) => (view[at + row] = value(point, row)));
    return at;
  };
  const byAxis = (sign) => [0, 1].map((axis) => column('floats', (point, row) => point[axis] + sign * radius(row)));
  const [count, centre, group] = [points.length, byAxis(0), column('ints', (_, row) => groupOf(row))];
  const radiusSquared = column('floats', (_, row) => radius(row) * radius(row));
  const probes = { count, low: byAxis(-1), high: byAxis(1), centre, radiusSquared, skip: column('ints', (_, r) => r) };
  const shape = { axes: 2, roundAxes: 2, boxed: true, skips: true, sums: 0, leasts: 0, picks: 1 };
  const extent = [0, 1].map(() => ({ low: 0, high: Math.sqrt(count * 100) }));
  const statistics = { rows: count, probes: count, groups, matches: 26, extent, width: [50, 50], wanted: 1, ...given };
  const rows = { count, group, groups, coordinates: centre, sums: [], leasts: [] };
  const run = (method, request) => {
    const index = method.build(context, shape, statistics, rows);
    return { index, result: method.probe(context, index, probes, { group, ...request }), i32: arena.i32 };
  };
  const squared = (a, b) => [0, 1].reduce((sum, k) => sum + (points[a][k] - points[b][k]) ** 2, 0);
  const matches = (probe, row) => groupOf(row) === groupOf(probe) && squared(probe, row) <= radius(probe) ** 2;
  return {
    arena,
    shape,
    statistics,
    run,
    squared,
    matching: (probe) => [...points.keys()].filter((row) => matches(probe, row)),
  };
}

/** Checks a spread of probes against brute force, and returns the means for one probe. */
function tryCandidates(points, options) {
  const query = setUp(points, options);
  const { index, result, i32 } = query.run(grid().candidates);
  let [candidates, runs, listed] = [0, 0, 0];
  for (let visit = 0; visit < result.visits; visit++) {
    const [first, last] = i32.subarray(result.spans + 2 * visit);
    const probes = [...i32.subarray(result.probes + 2 * visit, result.probes + 2 * visit + 2)].filter((p) => p >= 0);
    const isChecked = visit % Math.ceil(points.length / 24) === 0;
    const held = new Set();
    for (let at = result.runs + 2 * first; at < result.runs + 2 * last; at += 2) {
      candidates += i32[at + 1] - i32[at];
      if (isChecked) for (const row of i32.subarray(index.order + i32[at], index.order + i32[at + 1])) held.add(row);
    }
    if (isChecked) expect(probes.flatMap(query.matching).filter((row) => !held.has(row))).toEqual([]);
    runs += last - first;
    listed += probes.length;
  }
  return { candidates: candidates / result.visits, runs: runs / listed, listed, visits: result.visits, ...query };
}

function tryNearest(points, wanted, options) {
  const { run, matching, squared } = setUp(points, options);
  const { result, i32 } = run(grid().nearest, { wanted, rooted: false });
  for (let visit = 0; visit < result.probeCount; visit += Math.ceil(points.length / 12)) {
    const probe = i32[result.probes + visit];
    const ranked = matching(probe)
      .filter((row) => row !== probe)
      .sort((a, b) => squared(probe, a) - squared(probe, b));
    const found = i32.subarray(result.rows + visit * wanted, result.rows + (visit + 1) * wanted);
    expect([...found]).toEqual(Array.from({ length: wanted }, (_, rank) => ranked[rank] ?? -1));
  }
  return result.probeCount;
}

describe('candidates', () => {
  // About 21 rows match each probe.
  const points = scatter(10_000, 1000);

  test('are few, and about as many as estimated', () => {
    const { candidates, runs, visits, shape, statistics } = tryCandidates(points);
    expect(candidates).toBeLessThan(50);
    expect(runs).toBeLessThan(2.2);
    expect(visits / points.length).toBeLessThan(0.55);
    expect(grid().candidates.estimate(shape, statistics).candidates / candidates).toBeCloseTo(1, 0);
  });

  test('of a wide disc are cut to its chords', () => {
    const radius = 120;
    const { candidates } = tryCandidates(points, { radius: () => radius, matches: 500, width: [240, 240] });
    expect(candidates).toBeLessThan((2 * radius) ** 2 / 100);
  });

  test.each([
    ['outliers at 1e23', [[1e23, -1e23], [-1e23, 1e23], ...points], {}],
    ['an extent that misses the rows', points, { extent: [0, 1].map(() => ({ low: 1e6, high: 1e6 })) }],
    ['an extent that is far too small', points, { extent: [0, 1].map(() => ({ low: 0, high: 10 })) }],
    [
      'two clusters far apart',
      scatter(10_000, 707).map(([x, y], row) => (row % 2 ? [x + 1e7, y + 1e7] : [x, y])),
      { extent: [0, 1].map(() => ({ low: 0, high: 1e7 + 707 })) },
    ],
    ['one large group among many of one row', points, { groups: 2001, groupOf: (row) => (row < 2000 ? row + 1 : 0) }],
  ])('stay few with %s', (_, rows, options) => {
    expect(tryCandidates(rows, options).candidates).toBeLessThan(100);
  });

  test('keep to a bounded number of runs when most probes are far wider than expected', () => {
    const { runs, listed } = tryCandidates(scatter(3000, 548), {
      width: [0.01, 0.01],
      radius: (row) => (row % 3) * 200,
    });
    expect(listed).toBe(3000);
    expect(runs).toBeLessThan(33);
  });

  test('need memory in proportion to the rows when each has its own group', () => {
    const { arena, candidates } = tryCandidates(points, { groups: points.length, groupOf: (row) => row });
    expect(candidates).toBe(1);
    expect(arena.peakWords / points.length).toBeLessThan(30);
  });
});

test('an index built for one nearest row can be asked for more', () => {
  expect(tryNearest(scatter(2000, 447), 64, { radius: (row) => (row % 2 ? 25 : 300) })).toBe(2000);
});

test('a grid that is sorted in many buckets and slices gives the same answers', () => {
  const points = scatter(60_000, 2449);
  const options = { threads: 3, groups: 2, groupOf: (row) => (row % 10 === 0 ? -1 : row % 10 === 1 ? 1 : 0) };
  expect(tryCandidates(points, options).listed).toBe(54_000);
  expect(tryNearest(points, 1, options)).toBe(54_000);
});
