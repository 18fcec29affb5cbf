import { describe, expect, test } from 'vitest';
import { Arena } from '../src/memory/arena.js';
import { Scratch } from '../src/memory/scratch.js';
import { indexConformance, indexContext } from '../src/testing/index.js';

/** A plugin that scans every row for every probe. Each flaw breaks the port's contract in one way. */
function scanner(flaw = '') {
  function matches({ f64, i32 }, { shape, rows }, probes, probe, group) {
    const found = [];
    for (let row = 0; group >= 0 && row < rows.count; row++) {
      if (i32[rows.group + row] !== group) continue;
      if (shape.skips && flaw !== 'skip' && i32[probes.skip + probe] === row) continue;
      let inside = true;
      let squared = 0;
      for (let axis = 0; axis < shape.axes; axis++) {
        const value = f64[rows.coordinates[axis] + row];
        const high = f64[probes.high[axis] + probe];
        const isOut = value < f64[probes.low[axis] + probe] || value > high || (flaw === 'edge' && value === high);
        if (isOut && (shape.boxed || flaw === 'unboxed')) inside = false;
        const difference = axis < shape.roundAxes ? value - f64[probes.centre[axis] + probe] : 0;
        squared += difference * difference;
      }
      const limit = shape.roundAxes > 0 ? f64[probes.radiusSquared + probe] : Infinity;
      if (inside && (flaw === 'rim' ? squared < limit : squared <= limit)) found.push({ row, squared });
    }
    return flaw === 'ties' ? found.reverse() : found;
  }

  function answer(memory, { index, probes, picks, spare }, slice, slices) {
    const { f64, i32 } = memory;
    if (flaw === 'shared') i32[spare] = slice + 100;
    if (flaw === 'overrun') i32[spare + 1] = 0;
    if (flaw === 'input' && probes.count > 0) f64[probes.radiusSquared] = 123;
    for (let probe = slice; probe < probes.count; probe += slices) {
      for (const pick of picks) {
        for (const { row } of matches(memory, index, probes, probe, i32[pick.group + probe])) {
          pick.sums.forEach((at, column) => (f64[at + probe] += f64[index.rows.sums[column] + row]));
          pick.leasts.forEach((at, column) => {
            const value = (of) => f64[index.rows.leasts[column] + of];
            const best = i32[at + probe];
            if (best < 0 ? !Number.isNaN(value(row)) : value(row) < value(best)) i32[at + probe] = row;
          });
        }
      }
    }
  }

  function store(context, values) {
    const stale = context.memory.i32;
    const at = context.ints(values.length);
    (flaw === 'stale' ? stale : context.memory.i32).set(values, at);
    return at;
  }

  function search(context, index, probes, { group }) {
    const picked = [...context.memory.i32.subarray(group, group + probes.count)];
    const live = picked.flatMap((id, probe) => (id >= 0 ? [probe] : []));
    const found = live.map((probe) => matches(context.memory, index, probes, probe, picked[probe]));
    return { found, list: { probeCount: live.length, probes: store(context, live) } };
  }

  const common = {
    estimate: () => (flaw === 'declines' ? undefined : { timeNs: flaw === 'cost' ? NaN : 1 }),
    build(context, shape, _statistics, rows) {
      const groups = [...context.memory.i32.subarray(rows.group, rows.group + rows.count)];
      const order = groups.flatMap((group, row) => (group >= 0 || flaw === 'order' ? [row] : []));
      const places = groups.map((_, row) => order.indexOf(row));
      return { shape, rows, count: order.length, order: store(context, order), places: store(context, places) };
    },
  };
  return {
    name: 'scanner',
    module: import.meta.url,
    tasks: flaw === 'unlisted' ? {} : { answer },
    answers: {
      ...common,
      probe(context, index, probes, picks) {
        const extra = flaw === 'typed' ? new Int32Array(1) : Infinity;
        context.run(answer, { index, probes, picks, spare: context.ints(1), extra }, context.threads);
      },
    },
    candidates: {
      ...common,
      probe(context, index, probes, request) {
        const { found, list } = search(context, index, probes, request);
        const live = [...context.memory.i32.subarray(list.probes, list.probes + list.probeCount)];
        if (flaw === 'twice') for (const rows of found) rows.push(...rows);
        let end = 0;
        const spans = found.flatMap((rows) => [end, (end += rows.length)]);
        const places = found.flat().map(({ row }) => context.memory.i32[index.places + row]);
        const runs = places.flatMap((place) => [place, place + 1]);
        const pairs = live.flatMap((probe) => [probe, -1]);
        return {
          visits: live.length,
          probes: store(context, pairs),
          spans: store(context, spans),
          runs: store(context, runs),
        };
      },
    },
    nearest: {
      ...common,
      probe(context, index, probes, request) {
        const { found, list } = search(context, index, probes, request);
        const rank = ({ squared }) => (request.rooted ? Math.sqrt(squared) : squared);
        const rows = found.flatMap((near) => {
          near.sort((a, b) => rank(a) - rank(b) || 0);
          return Array.from({ length: request.wanted }, (_, place) => near[place]?.row ?? -1);
        });
        return { ...list, rows: store(context, rows) };
      },
    },
  };
}

function runChecks(plugin, prefix, rounds) {
  for (const check of indexConformance(plugin, { rounds })) if (check.name.startsWith(prefix)) check.run();
}

describe('indexConformance', () => {
  test('passes a plugin that scans every row', () => {
    expect(() => runChecks(scanner(), '', 2)).not.toThrow();
  });

  test.each([
    ['drops a row at the edge of a box', 'edge', 'answers', /should be .*\n.*seed 1, round/],
    ['drops a candidate at the edge of a box', 'edge', 'candidates', /matches, but is in no run/],
    ['drops a neighbour at the edge of a box', 'edge', 'nearest', /the nearest.* should be/],
    ['drops a row on the rim of a disc', 'rim', 'candidates', /matches, but is in no run/],
    ['lists a candidate twice', 'twice', 'candidates', /hold row \d+ twice/],
    ['reads boxes that are not there', 'unboxed', 'nearest', /the nearest.* should be/],
    ['counts the skipped row', 'skip', 'answers', /should be/],
    ['gives a tied least to the highest row', 'ties', 'answers', /least \d should be row/],
    ['gives a tied distance to the highest row', 'ties', 'nearest', /the nearest.* should be/],
    ['orders rows that are in no group', 'order', 'candidates', /The order should hold/],
    ['shares memory between slices', 'shared', 'answers', /Slices \d and \d of answer both wrote/],
    ['writes past a column', 'overrun', 'answers', /outside its columns/],
    ['changes its input', 'input', 'answers', /wrote to the probes' radii/],
    ['keeps a view across an allocation', 'stale', 'candidates', /detached/],
    ['runs a task that it does not list', 'unlisted', 'answers', /not in the plugin's tasks/],
    ['passes a typed array to a task', 'typed', 'answers', /extra must be plain data/],
    ['names a cost that is not a number', 'cost', '', /A cost must be 0 or more/],
    ['declines everything', 'declines', '', /declines every query/],
  ])('fails a plugin that %s', (_, flaw, method, message) => {
    expect(() => runChecks(scanner(flaw), method, 2)).toThrow(message);
  });

  test('fails a plugin with no method', () => {
    expect(() => runChecks({ name: 'hollow', module: '', tasks: {} }, '', 1)).toThrow(/has none/);
  });
});

test('indexContext runs every slice, and allocates from the given scratch', () => {
  const arena = new Arena();
  const scratch = new Scratch(arena);
  const context = indexContext(arena, { threads: 3, scratch });
  const at = context.ints(3);
  context.run(({ i32 }, base, slice, slices) => void (i32[at + slice] = base + slice * slices), 10, context.threads);
  expect([...arena.i32.subarray(at, at + 3)]).toEqual([10, 13, 16]);
  scratch.release();
  expect(context.ints(3)).toBe(at);
});
