// Turns a block of probes into ranges of cells, one axis at a time.
import type { IndexProbes, QueryShape } from '@tercio/core';
import { AXIS_WORDS, CELLS, position, wrap, type Grid } from './build.js';
import { MAX_GRID_AXES } from './layout.js';

export const BLOCK_PROBES = 128;
/**
 * A probe's record has two words for each axis: its first cell and how many it covers, as integers, then its centre's
 * position from that cell's edge, or NaN if that is no guide. The disc's reach follows.
 */
export const SPAN_WORDS = 2;
export const REACH = MAX_GRID_AXES * SPAN_WORDS;
export const RECORD_WORDS = 8;

/** More than the true distance of any row whose squared distance, after rounding and underflow, is at most `squared`. */
export function reachOf(squared: number): number {
  return Math.sqrt(squared) * 1.000_000_001 + 1e-150;
}

/** Gives the axes that the grid lacks their one cell. */
export function clearRecords(f64: Float64Array, i32: Int32Array, records: number, count: number): void {
  f64.fill(0, records, records + count * RECORD_WORDS);
  for (let record = records; record < records + count * RECORD_WORDS; record += RECORD_WORDS) {
    for (let axis = 1; axis < MAX_GRID_AXES; axis++) i32[2 * (record + axis * SPAN_WORDS) + 1] = 1;
  }
}

export function findReaches(f64: Float64Array, radii: number, from: number, to: number, records: number): void {
  for (let probe = from, at = records + REACH; probe < to; probe++, at += RECORD_WORDS) {
    f64[at] = reachOf(f64[radii + probe]!);
  }
}

// prettier-ignore
export function findSpans(
  f64: Float64Array, i32: Int32Array, grid: Grid, shape: QueryShape, probes: IndexProbes,
  group: number, axis: number, from: number, to: number, records: number,
): void {
  const { source, origin, least, most } = grid.axes[axis]!;
  const groups = grid.groups | 0;
  const boxed = shape.boxed, round = source < shape.roundAxes;
  const lows = probes.low[source]! | 0, highs = probes.high[source]! | 0;
  const centres = round ? probes.centre[source]! | 0 : 0;
  for (let probe = from, record = records; probe < to; probe++, record += RECORD_WORDS) {
    const picked = i32[group + probe]!;
    if (picked < 0) continue;
    const layout = i32[groups + 2 * picked + 1]! + axis * AXIS_WORDS;
    let low = +least, high = +most, middle = 0;
    if (round) {
      const centre = f64[centres + probe]!, reach = f64[record + REACH]!;
      if (centre - reach > low) low = centre - reach;
      if (centre + reach < high) high = centre + reach;
      middle = position(f64, layout, centre - origin);
    }
    if (boxed) {
      if (f64[lows + probe]! > low) low = f64[lows + probe]!;
      if (f64[highs + probe]! < high) high = f64[highs + probe]!;
    }
    const first = position(f64, layout, low - origin) | 0;
    const count = low > high ? 0 : (position(f64, layout, high - origin) | 0) - first + 1;
    const cells = i32[2 * (layout + CELLS)]!;
    const span = record + axis * SPAN_WORDS;
    if (count > cells) {
      i32[2 * span] = 0;
      i32[2 * span + 1] = cells;
      f64[span + 1] = NaN;
    } else {
      i32[2 * span] = wrap(first, cells);
      i32[2 * span + 1] = count;
      f64[span + 1] = middle - first;
    }
  }
}
