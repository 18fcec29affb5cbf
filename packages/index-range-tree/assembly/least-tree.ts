import { fill, NO_RANK, read, slot } from './common';
import { mergeBack, selectEdges } from './lists';
import { axes, BOX_ANSWERS, CLOSING, leasts, leastTree, ranksOf, sumBytes } from './workspace';

/** A sweep over fewer rows than the tree has leaves, by this factor, clears only the nodes that it wrote. */
const SPARSE_FACTOR = 16;

/** The tree is a binary heap of ranks, with the leaves of axis 1 from `height` on. */
let height = 0;

export function plantLeastTree(leaves: i32): void {
  height = leaves;
  fill(leastTree, 2 * height, NO_RANK);
}

/**
 * Lowers each box's leasts to those of its rows among these. A least cannot be subtracted, so the boxes that hold the
 * middle row are answered by two sweeps outwards from it, and the others by the half that they lie in.
 */
export function sweepLeasts(rows: usize, rowsEnd: usize, edges: usize, edgesEnd: usize): void {
  if (rows == rowsEnd || edges == edgesEnd) return;
  const half = slot(rows, <i32>((rowsEnd - rows) >> 3));
  const middle = load<i32>(half);
  const crossing = selectEdges(edges, edgesEnd, 0, middle, middle + 1);
  // All of these boxes open before any of them closes.
  const closing = edges + ((crossing - edges) >> 1);
  for (let least = 0; crossing > edges && least < leasts; least++) {
    sweepOutwards(least, half - 4, rows - 4, closing - 4, edges - 4, -4);
    sweepOutwards(least, half, rowsEnd, closing, crossing, 4);
  }
  let split = crossing;
  while (split < edgesEnd && load<i32>(load<usize>(split)) <= middle) split += 4;
  sweepLeasts(rows, half, crossing, split);
  sweepLeasts(half + 4, rowsEnd, split, edgesEnd);
  if (axes > 2) mergeBack(edges, crossing, edgesEnd, true);
}

export function sweepOutwards(least: i32, first: usize, rowsEnd: usize, edge: usize, edgesEnd: usize, step: i32): void {
  const tree = leastTree;
  const leaves = height;
  const across = ranksOf(1);
  const ranks = ranksOf(max(axes, 2) + least);
  const offset = sumBytes + (least << 2);
  let row = first;
  for (; edge != edgesEnd; edge += step) {
    const position = load<i32>(load<usize>(edge));
    for (; row != rowsEnd && ((load<i32>(row) - position) ^ step) < 0; row += step) {
      const rank = read(ranks, load<i32>(row));
      for (let node = leaves + read(across, load<i32>(row)); node > 0 && read(tree, node) > rank; node >>= 1) {
        store<i32>(slot(tree, node), rank);
      }
    }
    const box = load<usize>(edge) & ~CLOSING;
    const answer = load<usize>(box - BOX_ANSWERS) + offset;
    let best = v128.load32_zero(answer);
    // Reading a node that its parent will cover again does no harm, and saves two branches.
    let last = leaves + load<i32>(box, 12) - 1;
    for (let low = leaves + load<i32>(box, 8); low <= last; low = (low + 1) >> 1, last = (last - 1) >> 1) {
      best = i32x4.min_s(best, i32x4.min_s(v128.load32_zero(slot(tree, low)), v128.load32_zero(slot(tree, last))));
    }
    v128.store32_lane(answer, best, 0);
  }
  if (abs(<i32>(row - first)) >> 2 >= leaves / SPARSE_FACTOR) return fill(tree, 2 * leaves, NO_RANK);
  for (; first != row; first += step) {
    for (let node = leaves + read(across, load<i32>(first)); node > 0 && read(tree, node) != NO_RANK; node >>= 1) {
      store<i32>(slot(tree, node), NO_RANK);
    }
  }
}
