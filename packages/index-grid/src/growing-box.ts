// The kernel of the nearest search: it reads a box round each probe, and a larger one until no row outside can win.
import type { FloatColumn, IntColumn, QueryShape } from '@tercio/core';
import type { Batch } from './bands.js';
import { cellMath, type Grid, type Layout } from './cells.js';

const { position, wrap, reachOf } = cellMath;
const GROWTH = 2.5;
/** After this many boxes, the search takes the probe's whole region. */
const MAX_ROUNDS = 16;
/** Squared distances with one square root differ by less than this factor. */
const ROOT_SLACK = 1 + 1e-15;

export interface Search extends Batch {
  readonly grid: Grid;
  readonly shape: QueryShape;
  readonly wanted: number;
  readonly rooted: boolean;
  /** The probes to visit, and `wanted` rows for each. */
  readonly listed: IntColumn;
  readonly found: IntColumn;
}

/** Moves the entry at `place` forward to where it belongs, in a list ordered by rank and then by row. */
function settle(f64: Float64Array, i32: Int32Array, ranks: number, rows: number, place: number): void {
  const rank = f64[ranks + place]!;
  const row = i32[rows + place]!;
  for (; place > 0; place--) {
    const before = f64[ranks + place - 1]!;
    if (before < rank || (before === rank && i32[rows + place - 1]! < row)) break;
    f64[ranks + place] = before;
    i32[rows + place] = i32[rows + place - 1]!;
  }
  f64[ranks + place] = rank;
  i32[rows + place] = row;
}

/** `ranks` is room for `wanted` values. */
// prettier-ignore
export function searchProbes(
  f64: Float64Array, i32: Int32Array, search: Search, layout: Layout, from: number, to: number, ranks: FloatColumn,
): void {
  const { grid, shape, probes } = search;
  const bases = grid.bases | 0, starts = grid.starts | 0, order = grid.order | 0, points = grid.points | 0;
  const firstCell = layout.firstCell | 0, endCell = layout.endCell | 0;
  const originX = +layout.x.origin, scaleX = +layout.x.scale, topX = +layout.x.top, cellsX = layout.x.cells | 0;
  const originY = +layout.y.origin, scaleY = +layout.y.scale, topY = +layout.y.top, cellsY = layout.y.cells | 0;
  const xs = probes.centre[0]! | 0, lowsX = probes.low[0]! | 0, highsX = probes.high[0]! | 0;
  const ys = probes.centre[1]! | 0, lowsY = probes.low[1]! | 0, highsY = probes.high[1]! | 0;
  const group = search.group | 0, radii = probes.radiusSquared | 0, boxed = +shape.boxed;
  const skips = shape.skips ? probes.skip | 0 : 0, listed = search.listed | 0, found = search.found | 0;
  const rooted = +search.rooted, slack = rooted ? ROOT_SLACK : 1, wanted = search.wanted | 0;
  // For one row, just under half a strip, so that the first box nearly always has two.
  const firstReach = (0.4999 * Math.sqrt((wanted + 1) / 2)) / scaleY;
  for (let visit = from | 0; visit < to; visit++) {
    const probe = i32[(listed + visit) | 0]!;
    const base = i32[(bases + i32[(group + probe) | 0]!) | 0]!;
    if (base < firstCell || base >= endCell) continue;
    const x = f64[(xs + probe) | 0]!, y = f64[(ys + probe) | 0]!, skip = skips === 0 ? -1 : i32[(skips + probe) | 0]!;
    let lowX = -Infinity, highX = Infinity, lowY = -Infinity, highY = Infinity;
    if (boxed !== 0) {
      lowX = f64[(lowsX + probe) | 0]!;
      highX = f64[(highsX + probe) | 0]!;
      lowY = f64[(lowsY + probe) | 0]!;
      highY = f64[(highsY + probe) | 0]!;
    }
    // No row beyond `bound`, a squared distance, can win. `last` is the row to beat, once enough are found.
    const out = (found + Math.imul(visit, wanted)) | 0;
    let bound = f64[(radii + probe) | 0]!, lastRank = Infinity, last = -1, size = 0, reach = firstReach;
    for (let round = 1; ; round++) {
      // A larger box reads the same rows again, so a list starts afresh.
      if (wanted > 1) { size = 0; lastRank = Infinity; last = -1; }
      const left = x - reach > lowX ? x - reach : lowX, right = x + reach < highX ? x + reach : highX;
      const near = y - reach > lowY ? y - reach : lowY, far = y + reach < highY ? y + reach : highY;
      let firstX = position((left - originX) * scaleX, topX) | 0, cellY = position((near - originY) * scaleY, topY) | 0;
      let countX = ((position((right - originX) * scaleX, topX) | 0) - firstX + 1) | 0;
      let countY = ((position((far - originY) * scaleY, topY) | 0) - cellY + 1) | 0;
      if (countX > cellsX) countX = cellsX;
      if (countY > cellsY) countY = cellsY;
      if (countX <= 0) countY = 0;
      firstX = wrap(firstX, cellsX);
      cellY = wrap(cellY, cellsY);
      // A strip is read in two parts if the range crosses the seam.
      for (let cellX = firstX, endX = (firstX + countX) | 0; countY > 0; ) {
        const strip = (starts + base + Math.imul(cellY, cellsX)) | 0;
        const end = i32[(strip + (endX < cellsX ? endX : cellsX)) | 0]!;
        for (let place = i32[(strip + cellX) | 0]!; place < end; place++) {
          const rowX = f64[(points + (place << 1)) | 0]!, rowY = f64[(points + (place << 1) + 1) | 0]!;
          const squared = (rowX - x) * (rowX - x) + (rowY - y) * (rowY - y);
          if (squared > bound || rowX < lowX || rowX > highX || rowY < lowY || rowY > highY) continue;
          const row = i32[(order + place) | 0]!, rank = rooted !== 0 ? Math.sqrt(squared) : squared;
          if (row === skip || !(rank < lastRank || (rank === lastRank && row >>> 0 < last >>> 0))) continue;
          if (wanted === 1) {
            last = row;
            lastRank = rank;
            if (squared * slack < bound) bound = squared * slack;
            continue;
          }
          if (size < wanted) size++;
          f64[ranks + size - 1] = rank;
          i32[out + size - 1] = row;
          settle(f64, i32, ranks, out, size - 1);
          if (size < wanted) continue;
          last = i32[out + size - 1]!;
          lastRank = f64[ranks + size - 1]!;
          bound = Math.min(bound, rooted !== 0 ? lastRank * lastRank * slack : lastRank);
        }
        if (endX > cellsX) {
          endX -= cellsX;
          cellX = 0;
        } else {
          endX = (firstX + countX) | 0;
          cellX = firstX;
          cellY = cellY + 1 === cellsY ? 0 : cellY + 1;
          countY--;
        }
      }
      const needed = reachOf(bound);
      if (needed <= reach || (left === lowX && right === highX && near === lowY && far === highY)) break;
      reach = round < MAX_ROUNDS && reach * GROWTH < needed ? reach * GROWTH : needed;
    }
    if (wanted === 1) i32[out] = last;
    else for (; size < wanted; size++) i32[out + size] = -1;
  }
}
