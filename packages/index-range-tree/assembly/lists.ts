import { read } from './common';
import { CLOSING, ranksOf, spare } from './workspace';

/*
 * Dividing a problem moves some entries of a list to its front, and merges them back afterwards. Both parts stay in
 * the order of axis 0, and no level of the recursion needs memory of its own.
 */

/** Brings forward the edges of boxes that start at `from` or before on `axis`, and stop at `to` or after. */
export function selectEdges(at: usize, end: usize, axis: i32, from: i32, to: i32): usize {
  let kept = at;
  let left = spare;
  for (; at < end; at += 4) {
    const edge = load<usize>(at);
    const ranks = (edge & ~CLOSING) + (axis << 3);
    const step = (((from - load<i32>(ranks)) | (load<i32>(ranks, 4) - to)) >> 31) & 4;
    store<usize>(kept, edge);
    store<usize>(left, edge);
    left += step;
    kept += step ^ 4;
  }
  memory.copy(kept, spare, left - spare);
  return kept;
}

/** Brings forward the rows whose rank on `axis` is below `limit`. */
export function selectRows(at: usize, end: usize, axis: i32, limit: i32): usize {
  const ranks = ranksOf(axis);
  let kept = at;
  let left = spare;
  for (; at < end; at += 4) {
    const row = load<i32>(at);
    const step = ((read(ranks, row) - limit) >> 31) & 4;
    store<i32>(kept, row);
    store<i32>(left, row);
    kept += step;
    left += step ^ 4;
  }
  memory.copy(kept, spare, left - spare);
  return kept;
}

/** Undoes a selection that ended at `back`. Rows are their own keys, and edges point to theirs. */
export function mergeBack(list: usize, back: usize, end: usize, areEdges: bool): void {
  if (back == list || back == end) return;
  let front = spare;
  const frontEnd = front + (back - list);
  memory.copy(front, list, back - list);
  for (; front < frontEnd && back < end; list += 4) {
    const first = load<i32>(front);
    const second = load<i32>(back);
    const fromBack = (areEdges ? load<i32>(second) - load<i32>(first) : second - first) >> 31;
    store<i32>(list, first ^ ((first ^ second) & fromBack));
    back += fromBack & 4;
    front += ~fromBack & 4;
  }
  memory.copy(list, front, frontEnd - front);
}
