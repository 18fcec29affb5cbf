// An index for queries with a range. It sorts the rows along the first axis, and gives each probe the run of rows between
// its two bounds. The planner tests those candidates, so an index may give too many, but never too few.

/** @import { CandidateMethod, CandidateRuns, IndexPlugin, IndexProbes, IndexTask } from '@tercio/core' */

/**
 * An index is plain data. A column is the place at which its entries start, in `memory.i32` or `memory.f64`.
 * @typedef {object} Sorted
 * @property {number} count
 * @property {number} order An int column: the rows, by group and then by coordinate.
 * @property {number} coordinates A float column, in that order.
 * @property {number} starts An int column: where each group starts in that order, and where the last ends.
 */

/**
 * The first place from `from` up to `to` at which a sorted column is past `bound`, or at it if that is enough.
 * @type {(f64: Float64Array, column: number, from: number, to: number, bound: number, atIsEnough: boolean) => number}
 */
function search(f64, column, from, to, bound, atIsEnough) {
  while (from < to) {
    const middle = (from + to) >>> 1;
    const value = f64[column + middle];
    if (value > bound || (atIsEnough && value === bound)) to = middle;
    else from = middle + 1;
  }
  return from;
}

/**
 * A task does one slice of a step, on any thread, and writes only what is that slice's own.
 * @type {IndexTask<{ index: Sorted, probes: IndexProbes, picked: number, found: CandidateRuns }>}
 */
function findRuns({ f64, i32 }, { index, probes, picked, found }, slice, slices) {
  const end = Math.floor((found.visits * (slice + 1)) / slices);
  for (let visit = Math.floor((found.visits * slice) / slices); visit < end; visit++) {
    const probe = i32[found.probes + 2 * visit];
    const group = i32[picked + probe];
    const from = i32[index.starts + group];
    const to = i32[index.starts + group + 1];
    // Visit v has the one run v. Both bounds belong to the range.
    i32[found.spans + 2 * visit] = visit;
    i32[found.spans + 2 * visit + 1] = visit + 1;
    i32[found.runs + 2 * visit] = search(f64, index.coordinates, from, to, f64[probes.low[0] + probe], true);
    i32[found.runs + 2 * visit + 1] = search(f64, index.coordinates, from, to, f64[probes.high[0] + probe], false);
  }
}

/** Worker threads load this module, and find each task here by its name. */
export const tasks = { findRuns };

/** @type {CandidateMethod<Sorted>} */
const candidates = {
  // The planner asks every index, in every tick, and uses the cheapest. Fit these numbers to `npm run bench`.
  estimate({ axes, boxed }, { rows, probes, groups, matches, extent, width }) {
    if (axes === 0 || !boxed) return undefined;
    const share = width[0] / (extent[0].high - extent[0].low);
    const steps = Math.log2(rows + 2);
    return {
      timeNs: steps * (20 * rows + 12 * probes),
      candidates: axes === 1 ? matches : (rows / Math.max(groups, 1)) * (share < 1 ? share : 1),
    };
  },

  build(context, _shape, _statistics, rows) {
    const order = context.ints(rows.count);
    const coordinates = context.floats(rows.count);
    const starts = context.ints(rows.groups + 1);
    // Taking memory may replace the views, so read them afterwards.
    const { f64, i32 } = context.memory;
    const [along] = rows.coordinates;
    let count = 0;
    for (let row = 0; row < rows.count; row++) if (i32[rows.group + row] >= 0) i32[order + count++] = row;
    i32
      .subarray(order, order + count)
      .sort((a, b) => i32[rows.group + a] - i32[rows.group + b] || f64[along + a] - f64[along + b]);
    let group = 0;
    for (let place = 0; place < count; place++) {
      const row = i32[order + place];
      f64[coordinates + place] = f64[along + row];
      while (group <= i32[rows.group + row]) i32[starts + group++] = place;
    }
    i32.fill(count, starts + group, starts + rows.groups + 1);
    return { count, order, coordinates, starts };
  },

  probe(context, index, probes, { group: picked }) {
    const pairs = () => context.ints(2 * probes.count);
    const found = { visits: 0, probes: pairs(), spans: pairs(), runs: pairs() };
    const { i32 } = context.memory;
    for (let probe = 0; probe < probes.count; probe++) {
      if (i32[picked + probe] < 0) continue;
      // A visit may serve two probes for the price of one. Here each is alone.
      i32[found.probes + 2 * found.visits] = probe;
      i32[found.probes + 2 * found.visits++ + 1] = -1;
    }
    context.run(findRuns, { index, probes, picked, found }, context.threads);
    return found;
  },
};

/**
 * `tercio run --plugin` calls the default export. A host passes its result to `planner({ indices })`.
 * @returns {IndexPlugin}
 */
export default function plugin() {
  return { name: 'sorted', module: import.meta.url, tasks, candidates };
}
