import { Arena } from '@tercio/core';
import { indexContext } from '@tercio/core/testing';
import { describe, expect, test } from 'vitest';
import { rangeTree } from '../src/index.js';

const times = (count, make) => Array.from({ length: count }, (_, place) => make(place));
const SIDE = 1000;
const CHECKED_PROBES = 120;

/** Probes centred on rows, at sizes that the conformance suite's brute force cannot afford. A sample is checked. */
function run({
  count,
  axes = 2,
  groups = 2,
  picks = 1,
  sums = 1,
  leasts = 0,
  skips = false,
  threads = 1,
  radius,
  width,
}) {
  let seed = count + axes;
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 0x1_0000_0000;
  const draw = (columns, limit) => times(columns, () => times(count, () => Math.floor(random() * limit * 4) / 4));
  const [coordinates, terms, values] = [draw(axes, SIDE), draw(sums, 1e6), draw(leasts, 50)];
  const radii = times(count, radius);
  const groupOf = (row) => row % groups;

  const arena = new Arena();
  const context = indexContext(arena, { threads });
  const store = (kind, view) => (make) => {
    const at = context[kind](count);
    arena[view].set(times(count, make), at);
    return at;
  };
  const [floats, ints] = [store('floats', 'f64'), store('ints', 'i32')];
  const copy = (columns) => columns.map((column) => floats((row) => column[row]));
  const bounds = (sign) => coordinates.map((column) => floats((row) => column[row] + sign * radii[row]));
  const rows = {
    count,
    groups,
    group: ints(groupOf),
    coordinates: copy(coordinates),
    sums: copy(terms),
    leasts: copy(values),
  };
  const probes = { count, low: bounds(-1), high: bounds(1), centre: [], radiusSquared: 0, skip: ints((row) => row) };
  const request = times(picks, (pick) => ({
    group: ints((row) => groupOf(row + pick)),
    sums: times(sums, () => floats(() => 0)),
    leasts: times(leasts, () => ints(() => -1)),
  }));

  const shape = { axes, roundAxes: 0, boxed: true, skips, sums, leasts, picks };
  const extent = times(axes, () => ({ low: 0, high: SIDE }));
  const statistics = {
    rows: count,
    probes: count,
    groups,
    matches: 20,
    extent,
    width: extent.map(() => width),
    wanted: 0,
  };
  const { answers } = rangeTree();
  const wordsBefore = arena.peakWords;
  answers.probe(context, answers.build(context, shape, statistics, rows), probes, request);

  const actual = [];
  const expected = [];
  const all = times(count, (row) => row);
  for (const probe of times(CHECKED_PROBES, () => Math.floor(random() * count))) {
    const near = all.filter((row) => coordinates.every((at) => Math.abs(at[row] - at[probe]) <= radii[probe]));
    request.forEach((pick, place) => {
      const found = near.filter((row) => groupOf(row) === groupOf(probe + place) && !(skips && row === probe));
      const least = (value) => found.reduce((best, row) => (best < 0 || value[row] < value[best] ? row : best), -1);
      expected.push([...terms.map((term) => found.reduce((total, row) => total + term[row], 0)), ...values.map(least)]);
      actual.push([...pick.sums.map((at) => arena.f64[at + probe]), ...pick.leasts.map((at) => arena.i32[at + probe])]);
    });
  }
  return { actual, expected, bytes: 8 * (arena.peakWords - wordsBefore) };
}

describe('at scale', () => {
  const tiled = { count: 30_000, radius: () => 20, width: 40 };
  const varied = (row) => [0, 3, 30, 150][row % 4];
  test.each([
    ['two picks share tiles', { ...tiled, picks: 2, sums: 4 }],
    ['slices share tiles and skip their own rows', { ...tiled, picks: 3, groups: 4, sums: 5, skips: true, threads: 3 }],
    ['tied leasts merge across tiles', { ...tiled, picks: 2, leasts: 2, skips: true, threads: 2 }],
    ['some boxes span many tiles', { ...tiled, groups: 1, sums: 3, leasts: 1, radius: varied }],
    ['boxes are far wider than the statistics say', { ...tiled, count: 60_000, picks: 2, radius: () => 600 }],
    ['every row has its own group', { ...tiled, groups: tiled.count, picks: 2, leasts: 1, threads: 2 }],
    ['there is one axis', { ...tiled, axes: 1, leasts: 1, skips: true, radius: varied }],
    ['there are three axes', { ...tiled, axes: 3, groups: 1, sums: 2, leasts: 1, skips: true, radius: varied }],
  ])('agrees with brute force when %s', (_, query) => {
    const { actual, expected } = run(query);
    expect(actual).toEqual(expected);
  });

  test('answers four axes over 10,000 rows in under 6 MB', () => {
    const query = { count: 10_000, axes: 4, groups: 1, sums: 4, leasts: 1, radius: () => 300, width: 600 };
    const { actual, expected, bytes } = run(query);
    expect(actual).toEqual(expected);
    expect(bytes).toBeLessThan(6e6);
  });
});

describe('estimate', () => {
  const shape = { axes: 2, roundAxes: 0, boxed: true, skips: false, sums: 2, leasts: 0, picks: 1 };
  const statistics = { rows: 1e5, probes: 1e5, groups: 1, matches: 5, extent: [], width: [], wanted: 0 };
  const timeNs = (change) => rangeTree().answers.estimate(shape, { ...statistics, ...change }).timeNs;

  test.each([{ roundAxes: 2 }, { axes: 0 }, { axes: 5 }])('declines %o', (change) => {
    expect(rangeTree().answers.estimate({ ...shape, ...change }, statistics)).toBeUndefined();
  });

  test('names a cost for no rows, and hardly follows the matches', () => {
    expect(timeNs({ rows: 0, probes: 0, groups: 0 })).toBeGreaterThan(0);
    expect(timeNs({ matches: 50_000 })).toBeLessThan(2 * timeNs({}));
  });
});
