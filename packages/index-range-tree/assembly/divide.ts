import { read } from './common';
import { sweepLeasts } from './least-tree';
import { mergeBack, selectEdges, selectRows } from './lists';
import { fewPairs, scan } from './scan';
import { sweepSums } from './sum-tree';
import { leasts, ranksOf } from './workspace';

/** For each axis left: how many pairs for each row and box a scan may test before dividing is cheaper. */
const MAX_PAIRS_PER_AXIS: i64 = 64;

/**
 * Answers boxes over rows that are known to lie within them on every axis above `axis`. This walks a range tree without
 * ever storing it: boxes that cover all the rows on `axis` drop that axis, and the rest go on to each half of the rows.
 * Each call halves the span of ranks or drops an axis, so calls nest at most 31 deep for each axis.
 */
export function divide(axis: i32, rows: usize, rowsEnd: usize, edges: usize, edgesEnd: usize): void {
  if (rows == rowsEnd || edges == edgesEnd) return;
  const items = ((rowsEnd - rows) >> 2) + ((edgesEnd - edges) >> 3);
  if (fewPairs(rows, rowsEnd, edges, edgesEnd, MAX_PAIRS_PER_AXIS * axis * items)) {
    return scan(axis, rows, rowsEnd, edges, edgesEnd);
  }
  if (axis == 1) {
    sweepSums(rows, rowsEnd, edges, edgesEnd);
    if (leasts > 0) sweepLeasts(rows, rowsEnd, edges, edgesEnd);
    return;
  }
  const ranks = ranksOf(axis);
  let low = i32.MAX_VALUE;
  let high = 0;
  for (let at = rows; at < rowsEnd; at += 4) {
    low = min(low, read(ranks, load<i32>(at)));
    high = max(high, read(ranks, load<i32>(at)) + 1);
  }
  const rest = selectEdges(edges, edgesEnd, axis, low, high);
  divide(axis - 1, rows, rowsEnd, edges, rest);
  if (rest < edgesEnd) {
    const middle = (low + high) >> 1;
    const above = selectRows(rows, rowsEnd, axis, middle);
    divideHalf(axis, low, middle, rows, above, rest, edgesEnd);
    divideHalf(axis, middle, high, above, rowsEnd, rest, edgesEnd);
    mergeBack(rows, above, rowsEnd, false);
  }
  mergeBack(edges, rest, edgesEnd, true);
}

function divideHalf(axis: i32, low: i32, high: i32, rows: usize, rowsEnd: usize, edges: usize, edgesEnd: usize): void {
  const touching = selectEdges(edges, edgesEnd, axis, high - 1, low + 1);
  divide(axis, rows, rowsEnd, edges, touching);
  mergeBack(edges, touching, edgesEnd, true);
}
