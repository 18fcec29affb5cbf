// An index for rows that are intervals, as in `s.begin <= t && t <= s.end`. The planner sees such a row as a point with two
// axes, and such a probe as a box that is open on two sides, which suits a grid badly.
//
// Rows go into bands of about one length, and each band is sorted by the first axis. The second axis is then nearly sorted
// too, so its greatest value so far and its least value from here on cut a band to little more than the matches. Lengths
// only choose the band: every cut compares coordinates as they are, so no rounding can lose a row.

/** @import { CandidateMethod, CandidateRuns, IndexPlugin, IndexProbes, IndexTask } from '@tercio/core' */

/**
 * @typedef {object} Bands
 * @property {number} count
 * @property {number} order
 * @property {number} first The first axis, in that order.
 * @property {number} greatest The greatest second coordinate from the band's start to here.
 * @property {number} least The least from here to the band's end.
 * @property {number} bandStarts Where each band that has rows starts, and where the last ends.
 * @property {number} groupBands Each group's first band, and the end of the last group's.
 */

/** Each band's intervals are up to four times as long as the next one's. The last takes all that are shorter. */
const BANDS = 6;

/** @type {(f64: Float64Array, column: number, from: number, to: number, bound: number) => number} */
function firstAtLeast(f64, column, from, to, bound) {
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (f64[column + middle] >= bound) to = middle;
    else from = middle + 1;
  }
  return from;
}

/** @type {typeof firstAtLeast} */
function firstAbove(f64, column, from, to, bound) {
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (f64[column + middle] > bound) to = middle;
    else from = middle + 1;
  }
  return from;
}

/** @type {IndexTask<{ index: Bands, probes: IndexProbes, picked: number, found: CandidateRuns }>} */
function cutBands({ f64, i32 }, { index, probes, picked, found }, slice, slices) {
  const { first, greatest, least, bandStarts, groupBands } = index;
  const last = Math.floor((found.visits * (slice + 1)) / slices);
  for (let visit = Math.floor((found.visits * slice) / slices); visit < last; visit++) {
    const probe = i32[found.probes + 2 * visit];
    const group = i32[picked + probe];
    const lowFirst = f64[probes.low[0] + probe];
    const highFirst = f64[probes.high[0] + probe];
    const lowSecond = f64[probes.low[1] + probe];
    const highSecond = f64[probes.high[1] + probe];
    let run = BANDS * visit;
    i32[found.spans + 2 * visit] = run;
    for (let band = i32[groupBands + group]; band < i32[groupBands + group + 1]; band++) {
      let from = i32[bandStarts + band];
      let to = i32[bandStarts + band + 1];
      if (lowFirst > -Infinity) from = firstAtLeast(f64, first, from, to, lowFirst);
      if (highFirst < Infinity) to = firstAbove(f64, first, from, to, highFirst);
      if (lowSecond > -Infinity) from = firstAtLeast(f64, greatest, from, to, lowSecond);
      if (highSecond < Infinity) to = firstAbove(f64, least, from, to, highSecond);
      if (from === to) continue;
      i32[found.runs + 2 * run] = from;
      i32[found.runs + 2 * run++ + 1] = to;
    }
    i32[found.spans + 2 * visit + 1] = run;
  }
}

export const tasks = { cutBands };

/** @type {CandidateMethod<Bands>} */
const candidates = {
  estimate({ axes, boxed }, { rows, probes, matches, width }) {
    if (axes !== 2 || !boxed || width.some(Number.isFinite)) return undefined;
    return { timeNs: Math.log2(rows + 2) * (20 * rows + 8 * BANDS * probes), candidates: 2 * matches + BANDS };
  },

  build(context, _shape, _statistics, rows) {
    const { count: all, groups } = rows;
    const [order, keys, bandStarts, groupBands] = [all, all, all + 1, groups + 1].map((size) => context.ints(size));
    const [first, greatest, least] = [all, all, all].map((size) => context.floats(size));
    const { f64, i32 } = context.memory;
    const [x, y] = rows.coordinates;
    const lengthOf = (/** @type {number} */ row) => Math.abs(f64[y + row] - f64[x + row]);

    let count = 0;
    let longest = 0;
    for (let row = 0; row < all; row++) {
      if (i32[rows.group + row] < 0) continue;
      i32[order + count++] = row;
      longest = Math.max(longest, lengthOf(row));
    }
    const sorted = i32.subarray(order, order + count);
    for (const row of sorted) {
      let band = 0;
      for (let limit = longest / 4; band < BANDS - 1 && lengthOf(row) <= limit; limit /= 4) band++;
      i32[keys + row] = BANDS * i32[rows.group + row] + band;
    }
    sorted.sort((a, b) => i32[keys + a] - i32[keys + b] || f64[x + a] - f64[x + b]);

    const sharesBand = (/** @type {number} */ place) =>
      place > 0 && place < count && i32[keys + sorted[place]] === i32[keys + sorted[place - 1]];
    let bands = 0;
    let group = 0;
    sorted.forEach((row, place) => {
      while (group <= i32[rows.group + row]) i32[groupBands + group++] = bands;
      if (!sharesBand(place)) i32[bandStarts + bands++] = place;
      f64[first + place] = f64[x + row];
      f64[greatest + place] = Math.max(f64[y + row], sharesBand(place) ? f64[greatest + place - 1] : -Infinity);
    });
    i32[bandStarts + bands] = count;
    i32.fill(bands, groupBands + group, groupBands + groups + 1);
    for (let place = count - 1; place >= 0; place--)
      f64[least + place] = Math.min(f64[y + sorted[place]], sharesBand(place + 1) ? f64[least + place + 1] : Infinity);
    return { count, order, first, greatest, least, bandStarts, groupBands };
  },

  probe(context, index, probes, { group: picked }) {
    const [visited, spans, runs] = [2, 2, 2 * BANDS].map((size) => context.ints(size * probes.count));
    const { i32 } = context.memory;
    let visits = 0;
    for (let probe = 0; probe < probes.count; probe++) {
      if (i32[picked + probe] < 0) continue;
      i32[visited + 2 * visits] = probe;
      i32[visited + 2 * visits++ + 1] = -1;
    }
    const found = { visits, probes: visited, spans, runs };
    context.run(cutBands, { index, probes, picked, found }, context.threads);
    return found;
  },
};

/** @returns {IndexPlugin} */
export default function intervals() {
  return { name: 'intervals', module: import.meta.url, tasks, candidates };
}
