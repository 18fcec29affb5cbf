import { BOX_ANSWERS, BOX_LANES, type Sweep } from './workspace.js';

/** Whether a point is in a box on every axis but the first. */
export function contains(i32: Int32Array, box: number, point: number, axes: number): boolean {
  let outside = 0;
  for (let axis = 1; axis < axes; axis++) {
    const rank = i32[point + axis]!;
    outside |= (rank - i32[box + 2 * axis]!) | (i32[box + 2 * axis + 1]! - 1 - rank);
  }
  return outside >= 0;
}

/** Whether the boxes have at most `limit` rows between their edges on axis 0, all told. */
export function fewPairs(
  i32: Int32Array,
  rows: number,
  rowCount: number,
  edges: number,
  edgeCount: number,
  limit: number,
): boolean {
  const rowsEnd = rows + rowCount;
  let pairs = 0;
  for (let edge = edges, open = 0; edge < edges + edgeCount && pairs <= limit; edge++) {
    const address = i32[edge]!;
    for (; rows < rowsEnd && i32[rows]! < i32[address]!; rows++) pairs += open;
    open += 1 - ((address & 1) << 1);
  }
  return pairs <= limit;
}

/** Tests each of those pairs. It serves only indices with one lane, so a box's lanes are free to note where it opened. */
export function scan(sweep: Sweep, rows: number, rowCount: number, edges: number, edgeCount: number): void {
  const { i32, index, points, axes } = sweep;
  const stride = index.pointStride | 0;
  const found = sweep.workspace.spare | 0;
  const rowsEnd = rows + rowCount;
  for (let edge = edges; edge < edges + edgeCount; edge++) {
    const address = i32[edge]!;
    const box = address & ~1;
    while (rows < rowsEnd && i32[rows]! < i32[address]!) rows++;
    if (address === box) {
      i32[box + BOX_LANES] = rows;
      continue;
    }
    // With fewer than four axes, the last is tested again.
    const third = Math.min(2, axes - 1);
    const fourth = axes - 1;
    const low1 = i32[box + 2]!,
      last1 = i32[box + 3]! - 1;
    const low2 = i32[box + 2 * third]!,
      last2 = i32[box + 2 * third + 1]! - 1;
    const low3 = i32[box + 2 * fourth]!,
      last3 = i32[box + 2 * fourth + 1]! - 1;
    let end = found;
    for (let at = i32[box + BOX_LANES]!; at < rows; at++) {
      const row = i32[at]!;
      const point = (points + Math.imul(row, stride)) | 0;
      const a = i32[(point + 1) | 0]!,
        b = i32[(point + third) | 0]!,
        c = i32[(point + fourth) | 0]!;
      i32[end] = row;
      end = (end + (~((a - low1) | (last1 - a) | (b - low2) | (last2 - b) | (c - low3) | (last3 - c)) >>> 31)) | 0;
    }
    i32[box + BOX_LANES] = 1;
    if (end > found) include(sweep, i32[box + BOX_ANSWERS]!, found, end);
  }
}

function include({ f64, i32, index, points, terms, axes }: Sweep, answers: number, from: number, to: number) {
  const { termStride, pointStride, sumWidth, shape } = index;
  for (let sum = 0; sum < shape.sums; sum++) {
    let total = 0;
    for (let at = from; at < to; at++) total += f64[terms + Math.imul(i32[at]!, termStride) + sum]!;
    f64[answers + sum]! += total;
  }
  for (let least = 0; least < shape.leasts; least++) {
    let best = f64[answers + sumWidth + 2 * least]! | 0;
    for (let at = from; at < to; at++)
      best = lesser(best, i32[points + Math.imul(i32[at]!, pointStride) + axes + least]!);
    f64[answers + sumWidth + 2 * least] = best;
  }
}

/** The minimum of two ranks, without a branch. */
export function lesser(a: number, b: number): number {
  const difference = (a - b) | 0;
  return (b + (difference & (difference >> 31))) | 0;
}
