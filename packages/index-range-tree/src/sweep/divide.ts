import { sweepLeasts } from './least-tree.js';
import { mergeBack, selectEdges, selectRows } from './lists.js';
import { fewPairs, scan } from './scan.js';
import { sweepSums } from './sum-tree.js';
import type { Sweep } from './workspace.js';

/** By the highest axis left: how many pairs for each row and box a scan may test before dividing is cheaper. */
const MAX_PAIRS_PER_ITEM = [0, 16, 48, 64];

/**
 * Answers boxes over rows that are known to lie within them on every axis above `axis`. This walks a range tree without
 * ever storing it: boxes that cover all the rows on `axis` drop that axis, and the rest go on to each half of the rows.
 * Each call halves the span of ranks or drops an axis, so calls nest at most 31 deep for each axis.
 */
export function divide(
  sweep: Sweep,
  axis: number,
  rows: number,
  rowCount: number,
  edges: number,
  edgeCount: number,
): void {
  if (rowCount === 0 || edgeCount === 0) return;
  const { i32, index, points } = sweep;
  if (fewPairs(i32, rows, rowCount, edges, edgeCount, MAX_PAIRS_PER_ITEM[axis]! * (rowCount + (edgeCount >> 1)))) {
    scan(sweep, rows, rowCount, edges, edgeCount);
    return;
  }
  if (axis === 1) {
    sweepSums(sweep, rows, rowCount, edges, edgeCount);
    if (index.shape.leasts > 0) sweepLeasts(sweep, rows, rowCount, edges, edgeCount);
    return;
  }
  let low = sweep.height;
  let high = 0;
  for (let at = rows; at < rows + rowCount; at++) {
    const rank = i32[points + i32[at]! * index.pointStride + axis]!;
    if (rank < low) low = rank;
    if (rank >= high) high = rank + 1;
  }
  const covering = selectEdges(sweep, edges, edgeCount, axis, low, high);
  divide(sweep, axis - 1, rows, rowCount, edges, covering);
  if (covering < edgeCount) {
    const rest = edges + covering;
    const restCount = edgeCount - covering;
    const middle = (low + high) >> 1;
    const below = selectRows(sweep, rows, rowCount, axis, middle);
    divideHalf(sweep, axis, low, middle, rows, below, rest, restCount);
    divideHalf(sweep, axis, middle, high, rows + below, rowCount - below, rest, restCount);
    mergeBack(sweep, rows, rowCount, below, false);
  }
  mergeBack(sweep, edges, edgeCount, covering, true);
}

function divideHalf(
  sweep: Sweep,
  axis: number,
  low: number,
  high: number,
  rows: number,
  rowCount: number,
  edges: number,
  edgeCount: number,
) {
  const touching = selectEdges(sweep, edges, edgeCount, axis, high - 1, low + 1);
  divide(sweep, axis, rows, rowCount, edges, touching);
  mergeBack(sweep, edges, edgeCount, touching, true);
}
