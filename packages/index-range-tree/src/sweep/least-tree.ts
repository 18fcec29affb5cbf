import { NO_RANK } from '../layout.js';
import { mergeBack, selectEdges } from './lists.js';
import { lesser } from './scan.js';
import { BOX_ANSWERS, type Sweep } from './workspace.js';

/** A sweep over fewer rows than the tree has leaves, by this factor, clears only the nodes that it wrote. */
const SPARSE_FACTOR = 32;

/**
 * Lowers each box's leasts to those of its rows among these. A least cannot be subtracted, so the boxes that hold the
 * middle row are answered by two sweeps outwards from it, and the others by the half that they lie in.
 */
export function sweepLeasts(sweep: Sweep, rows: number, rowCount: number, edges: number, edgeCount: number): void {
  if (rowCount === 0 || edgeCount === 0) return;
  const { i32 } = sweep;
  const half = rowCount >> 1;
  const middle = i32[rows + half]!;
  const crossing = selectEdges(sweep, edges, edgeCount, 0, middle, middle + 1);
  // All of these boxes open before any of them closes.
  const closing = edges + (crossing >> 1);
  for (let least = 0; crossing > 0 && least < sweep.index.shape.leasts; least++) {
    sweepOutwards(sweep, least, rows + half - 1, rows - 1, closing - 1, edges - 1, -1);
    sweepOutwards(sweep, least, rows + half, rows + rowCount, closing, edges + crossing, 1);
  }
  const end = edges + edgeCount;
  let split = edges + crossing;
  while (split < end && i32[i32[split]!]! <= middle) split++;
  sweepLeasts(sweep, rows, half, edges + crossing, split - edges - crossing);
  sweepLeasts(sweep, rows + half + 1, rowCount - half - 1, split, end - split);
  if (sweep.axes > 2) mergeBack(sweep, edges, edgeCount, crossing, true);
}

/** The tree is a binary heap of ranks, with the leaves of axis 1 from `height` on. */
function sweepOutwards(
  sweep: Sweep,
  least: number,
  firstRow: number,
  rowsEnd: number,
  edge: number,
  edgesEnd: number,
  step: number,
) {
  const { f64, i32, index } = sweep;
  const points = sweep.points | 0;
  const height = sweep.height | 0;
  const tree = sweep.workspace.leastTree | 0;
  const stride = index.pointStride | 0;
  const field = (sweep.axes + least) | 0;
  const offset = (index.sumWidth + 2 * least) | 0;
  let row = firstRow;
  for (; edge !== edgesEnd; edge += step) {
    const address = i32[edge]!;
    const position = i32[address]!;
    for (; row !== rowsEnd && i32[row]! < position === step > 0; row += step) {
      const point = points + Math.imul(i32[row]!, stride);
      const rank = i32[point + field]!;
      for (let node = height + i32[point + 1]!; node > 0 && i32[tree + node]! > rank; node >>= 1)
        i32[tree + node] = rank;
    }
    const box = address & ~1;
    const answer = i32[box + BOX_ANSWERS]! + offset;
    let best = f64[answer]! | 0;
    // Reading a node that its parent will cover again does no harm, and saves two branches.
    for (
      let low = height + i32[box + 2]!, last = height + i32[box + 3]! - 1;
      low <= last;
      low = (low + 1) >> 1, last = (last - 1) >> 1
    ) {
      best = lesser(best, lesser(i32[tree + low]!, i32[tree + last]!));
    }
    f64[answer] = best;
  }
  if (Math.abs(row - firstRow) * SPARSE_FACTOR >= height) i32.fill(NO_RANK, tree, tree + 2 * height);
  else {
    for (let at = firstRow; at !== row; at += step) {
      let node = height + i32[points + Math.imul(i32[at]!, stride) + 1]!;
      for (; node > 0 && i32[tree + node] !== NO_RANK; node >>= 1) i32[tree + node] = NO_RANK;
    }
  }
}
