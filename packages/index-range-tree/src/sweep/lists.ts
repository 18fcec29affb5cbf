import type { Sweep } from './workspace.js';

/*
 * Dividing a problem moves some entries of a list to its front, and merges them back afterwards. Both parts stay in
 * the order of axis 0, and no level of the recursion needs memory of its own.
 */

/** Brings forward the edges of boxes that start at `from` or before on `axis`, and stop at `to` or after. */
export function selectEdges(
  { i32, workspace }: Sweep,
  edges: number,
  count: number,
  axis: number,
  from: number,
  to: number,
): number {
  const spare = workspace.spare | 0;
  let kept = 0;
  for (let place = 0; place < count; place++) {
    const edge = i32[edges + place]!;
    const ranks = (edge & ~1) + 2 * axis;
    i32[edges + kept] = i32[spare + place - kept] = edge;
    kept += +(i32[ranks]! <= from) & +(i32[ranks + 1]! >= to);
  }
  i32.copyWithin(edges + kept, spare, spare + count - kept);
  return kept;
}

/** Brings forward the rows whose rank on `axis` is below `limit`. */
export function selectRows(
  { i32, workspace, points, index }: Sweep,
  rows: number,
  count: number,
  axis: number,
  limit: number,
): number {
  const spare = workspace.spare | 0;
  const stride = index.pointStride | 0;
  let kept = 0;
  for (let place = 0; place < count; place++) {
    const row = i32[rows + place]!;
    i32[rows + kept] = i32[spare + place - kept] = row;
    kept += +(i32[points + Math.imul(row, stride) + axis]! < limit);
  }
  i32.copyWithin(rows + kept, spare, spare + count - kept);
  return kept;
}

/** Undoes a selection of `kept` entries. Rows are their own keys, and edges point to theirs. */
export function mergeBack({ i32, workspace }: Sweep, list: number, count: number, kept: number, edges: boolean): void {
  if (kept === 0 || kept === count) return;
  let front = workspace.spare | 0;
  let back = list + kept;
  const frontEnd = front + kept;
  const backEnd = list + count;
  i32.copyWithin(front, list, back);
  while (front < frontEnd && back < backEnd) {
    const first = i32[front]!;
    const second = i32[back]!;
    const fromBack = edges ? +(i32[second]! < i32[first]!) : +(second < first);
    i32[list++] = first ^ ((first ^ second) & -fromBack);
    back += fromBack;
    front += 1 - fromBack;
  }
  while (front < frontEnd) i32[list++] = i32[front++]!;
}
