import { MAX_LANES, PICK_BITS } from '../layout.js';
import { BOX_ANSWERS, BOX_LANES, type Sweep } from './workspace.js';

/*
 * A sweep passes the rows along axis 0 and adds each to a tree over axis 1. A box's answer is the total of its ranks
 * on axis 1 where it closes, less that where it opens.
 *
 * Reads far outnumber writes, so the tree is wide and has three levels: a prefix is three loads and no branch. Each
 * level is cut into blocks. An entry holds the total before it less the total before the middle of its block, so a
 * row changes only the entries between itself and the nearer end of the block. The next level does the same for the
 * middles. What the top level leaves out is the same for every prefix, and cancels.
 *
 * Every value on the way adds or subtracts each row at most once, so all are exact.
 */

const PICK_MASK = (1 << PICK_BITS) - 1;
/** A sweep over fewer rows than the tree has entries, by this factor, clears only the blocks that it wrote. */
const SPARSE_FACTOR = 64;

/** The levels' blocks have `1 << bits` entries, and the bits add up to those of the highest rank. */
function blockBits(height: number, level: number): number {
  return Math.max(1, ((32 - Math.clz32(height) + level) / 3) | 0);
}

/** How many entries the levels below `level` have. */
function levelStart(height: number, level: number): number {
  let start = 0;
  for (let below = 0, last = height; below < level; below++) {
    const bits = blockBits(height, below);
    start += (last | ((1 << bits) - 1)) + 1;
    last >>= bits;
  }
  return start;
}

/** Enough entries for any height up to this one. */
export function sumTreeSize(height: number): number {
  return height + (1 << blockBits(height, 0)) + (2 << (blockBits(height, 1) + blockBits(height, 2)));
}

/** Adds to each box's sums the terms of its rows among these. Both lists are in the order of axis 0. */
export function sweepSums(sweep: Sweep, rows: number, rowCount: number, edges: number, edgeCount: number): void {
  const { sumWidth, lanes } = sweep.index;
  for (let sum = 0; sum < sumWidth && edgeCount > 0; sum += 4) {
    const width = sum + 1 === sumWidth ? 1 : 4;
    (width === 1 ? sweepOne : sweepFour)(sweep, sum, rows, rows + rowCount, edges, edges + edgeCount);
    clearTree(sweep, rows, rowCount, width * lanes);
  }
}

function clearTree(
  { f64, i32, index, workspace, points, height }: Sweep,
  rows: number,
  rowCount: number,
  stride: number,
) {
  const tree = workspace.sumTree;
  const sparse = rowCount * SPARSE_FACTOR < height;
  f64.fill(0, tree + (sparse ? levelStart(height, 1) * stride : 0), tree + levelStart(height, 3) * stride);
  const size = 1 << blockBits(height, 0);
  for (let at = rows; sparse && at < rows + rowCount; at++) {
    const block = tree + (i32[points + i32[at]! * index.pointStride + 1]! & -size) * stride;
    for (let entry = block; entry < block + size * stride; entry++) f64[entry] = 0;
  }
}

function sweepFour(sweep: Sweep, sum: number, row: number, rowsEnd: number, edge: number, edgesEnd: number) {
  const { f64, i32, index, height } = sweep;
  const points = sweep.points | 0;
  const terms = (sweep.terms + sum) | 0;
  const pointStride = index.pointStride | 0;
  const termStride = index.termStride | 0;
  const sumWidth = index.sumWidth | 0;
  const stride = (4 * index.lanes) | 0;
  const bits0 = blockBits(height, 0) | 0;
  const bits1 = blockBits(height, 1) | 0;
  const bits2 = blockBits(height, 2) | 0;
  const level0 = sweep.workspace.sumTree | 0;
  const level1 = (level0 + levelStart(height, 1) * stride) | 0;
  const level2 = (level0 + levelStart(height, 2) * stride) | 0;
  for (let open = 0; edge < edgesEnd; edge++) {
    const address = i32[edge]!;
    const position = i32[address]!;
    for (; row < rowsEnd && i32[row]! < position; row++) {
      if (open === 0) continue;
      const point = points + Math.imul(i32[row]!, pointStride);
      const term = terms + Math.imul(i32[row]!, termStride);
      const lane = (i32[point]! & (MAX_LANES - 1)) << 2;
      const a = f64[term]!,
        b = f64[term + 1]!,
        c = f64[term + 2]!,
        d = f64[term + 3]!;
      let rank = i32[point + 1]!;
      rank = addFour(f64, level0 + lane, stride, bits0, rank, a, b, c, d);
      rank = addFour(f64, level1 + lane, stride, bits1, rank, a, b, c, d);
      addFour(f64, level2 + lane, stride, bits2, rank, a, b, c, d);
    }
    const box = address & ~1;
    const sign = ((address & 1) << 1) - 1;
    open -= sign;
    const low = i32[box + 2]!;
    const high = i32[box + 3]!;
    const low0 = (level0 + Math.imul(low, stride)) | 0;
    const high0 = (level0 + Math.imul(high, stride)) | 0;
    const low1 = (level1 + Math.imul(low >> bits0, stride)) | 0;
    const high1 = (level1 + Math.imul(high >> bits0, stride)) | 0;
    const low2 = (level2 + Math.imul(low >> (bits0 + bits1), stride)) | 0;
    const high2 = (level2 + Math.imul(high >> (bits0 + bits1), stride)) | 0;
    let answer = (i32[box + BOX_ANSWERS]! + sum) | 0;
    for (let lanes = i32[box + BOX_LANES]!; lanes !== 0; lanes >>= PICK_BITS, answer = (answer + sumWidth) | 0) {
      const lane = ((lanes & PICK_MASK) - 1) << 2;
      if (lane < 0) continue;
      f64[answer]! += sign * between(f64, lane, low0, high0, low1, high1, low2, high2);
      f64[(answer + 1) | 0]! += sign * between(f64, lane | 1, low0, high0, low1, high1, low2, high2);
      f64[(answer + 2) | 0]! += sign * between(f64, lane | 2, low0, high0, low1, high1, low2, high2);
      f64[(answer + 3) | 0]! += sign * between(f64, lane | 3, low0, high0, low1, high1, low2, high2);
    }
  }
}

function between(
  f64: Float64Array,
  lane: number,
  low0: number,
  high0: number,
  low1: number,
  high1: number,
  low2: number,
  high2: number,
) {
  return (
    f64[(high0 + lane) | 0]! -
    f64[(low0 + lane) | 0]! +
    (f64[(high1 + lane) | 0]! - f64[(low1 + lane) | 0]!) +
    (f64[(high2 + lane) | 0]! - f64[(low2 + lane) | 0]!)
  );
}

/** Adds a row to one level, and returns its rank in the next. That is -1 before the first middle, and writes nothing. */
function addFour(
  f64: Float64Array,
  level: number,
  stride: number,
  bits: number,
  rank: number,
  a: number,
  b: number,
  c: number,
  d: number,
) {
  const upper = (rank >> (bits - 1)) & 1;
  const sign = (upper << 1) - 1;
  const end = (level + Math.imul((((rank >> bits) + upper) << bits) + upper - 1, stride)) | 0;
  const step = Math.imul(sign, stride);
  a *= sign;
  b *= sign;
  c *= sign;
  d *= sign;
  for (let at = (level + Math.imul(rank + upper, stride)) | 0; at !== end; at = (at + step) | 0) {
    f64[at]! += a;
    f64[(at + 1) | 0]! += b;
    f64[(at + 2) | 0]! += c;
    f64[(at + 3) | 0]! += d;
  }
  return (rank >> bits) + upper - 1;
}

function sweepOne(sweep: Sweep, sum: number, row: number, rowsEnd: number, edge: number, edgesEnd: number) {
  const { f64, i32, index, height } = sweep;
  const points = sweep.points | 0;
  const terms = (sweep.terms + sum) | 0;
  const pointStride = index.pointStride | 0;
  const termStride = index.termStride | 0;
  const sumWidth = index.sumWidth | 0;
  const stride = index.lanes | 0;
  const bits0 = blockBits(height, 0) | 0;
  const bits1 = blockBits(height, 1) | 0;
  const bits2 = blockBits(height, 2) | 0;
  const level0 = sweep.workspace.sumTree | 0;
  const level1 = (level0 + levelStart(height, 1) * stride) | 0;
  const level2 = (level0 + levelStart(height, 2) * stride) | 0;
  for (let open = 0; edge < edgesEnd; edge++) {
    const address = i32[edge]!;
    const position = i32[address]!;
    for (; row < rowsEnd && i32[row]! < position; row++) {
      if (open === 0) continue;
      const point = points + Math.imul(i32[row]!, pointStride);
      const term = f64[terms + Math.imul(i32[row]!, termStride)]!;
      const lane = i32[point]! & (MAX_LANES - 1);
      let rank = i32[point + 1]!;
      rank = addOne(f64, level0 + lane, stride, bits0, rank, term);
      rank = addOne(f64, level1 + lane, stride, bits1, rank, term);
      addOne(f64, level2 + lane, stride, bits2, rank, term);
    }
    const box = address & ~1;
    const sign = ((address & 1) << 1) - 1;
    open -= sign;
    const low = i32[box + 2]!;
    const high = i32[box + 3]!;
    const low0 = (level0 + Math.imul(low, stride)) | 0;
    const high0 = (level0 + Math.imul(high, stride)) | 0;
    const low1 = (level1 + Math.imul(low >> bits0, stride)) | 0;
    const high1 = (level1 + Math.imul(high >> bits0, stride)) | 0;
    const low2 = (level2 + Math.imul(low >> (bits0 + bits1), stride)) | 0;
    const high2 = (level2 + Math.imul(high >> (bits0 + bits1), stride)) | 0;
    let answer = (i32[box + BOX_ANSWERS]! + sum) | 0;
    for (let lanes = i32[box + BOX_LANES]!; lanes !== 0; lanes >>= PICK_BITS, answer = (answer + sumWidth) | 0) {
      const lane = (lanes & PICK_MASK) - 1;
      if (lane >= 0) f64[answer]! += sign * between(f64, lane, low0, high0, low1, high1, low2, high2);
    }
  }
}

function addOne(f64: Float64Array, level: number, stride: number, bits: number, rank: number, term: number) {
  const upper = (rank >> (bits - 1)) & 1;
  const sign = (upper << 1) - 1;
  const end = (level + Math.imul((((rank >> bits) + upper) << bits) + upper - 1, stride)) | 0;
  const step = Math.imul(sign, stride);
  for (let at = (level + Math.imul(rank + upper, stride)) | 0; at !== end; at = (at + step) | 0)
    f64[at]! += sign * term;
  return (rank >> bits) + upper - 1;
}
