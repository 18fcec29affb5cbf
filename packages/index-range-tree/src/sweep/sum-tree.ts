import { MAX_LANES, PICK_BITS, PICK_MASK } from '../layout.js';
import { BOX_ANSWERS, BOX_LANES, type Sweep } from './workspace.js';

/*
 * A sweep passes the rows along axis 0 and adds each to a tree over axis 1. A box's answer is the total of its ranks
 * on axis 1 where it closes, less that where it opens.
 *
 * Reads far outnumber writes, so the tree is wide: a prefix is one load on each of a few levels, and nothing to
 * mispredict. Each level is cut into blocks, and the top is one block. A node holds the total before it less the total
 * before the middle of its block, so a row changes only the nodes between itself and the nearer end of the block. The
 * next level does the same for the middles. What the top leaves out is the same for every prefix, and cancels.
 *
 * Nodes are numbered as in a heap: the parent of `node` is `node >> BLOCK_BITS`. Each has a run of sums for each lane.
 * Every value on the way adds or subtracts each row at most once, so all are exact.
 */

const BLOCK_BITS = 4;
const BLOCK = 1 << BLOCK_BITS;
const MAX_TOP_NODES = 40;
/** A sweep over fewer rows than the tree has ranks, by this factor, clears only the leaves that it wrote. */
const SPARSE_FACTOR = 64;

/** The top's nodes are those from `top` up to `topEnd`. Shifted left by `shift`, these bound the leaves. */
function treeShape(height: number) {
  let shift = 0;
  while (height >> shift >= MAX_TOP_NODES) shift += BLOCK_BITS;
  const nodes = (height >> shift) + 1;
  const top = Math.ceil(nodes / (BLOCK - 1)) | 0;
  return { shift, top, topEnd: top + nodes };
}

/** Enough nodes for any height up to this one. */
export function sumTreeSize(height: number): number {
  const { shift, topEnd } = treeShape(height);
  return topEnd << shift;
}

/** Adds to each box's sums the terms of its rows among these. Both lists are in the order of axis 0. */
export function sweepSums(sweep: Sweep, rows: number, rowCount: number, edges: number, edgeCount: number): void {
  const { sumWidth, lanes } = sweep.index;
  for (let sum = 0; sum < sumWidth && edgeCount > 0; sum += 4) {
    const width = sum + 1 === sumWidth ? 1 : 4;
    sweepColumns(sweep, sum, width, rows, rows + rowCount, edges, edges + edgeCount);
    clearTree(sweep, rows, rowCount, width * lanes);
  }
}

function clearTree(sweep: Sweep, rows: number, rowCount: number, stride: number) {
  const { f64, i32, index, points, height } = sweep;
  const tree = sweep.workspace.sumTree;
  const { shift, top, topEnd } = treeShape(height);
  const sparse = shift > 0 && rowCount * SPARSE_FACTOR < height;
  f64.fill(0, tree, tree + ((sparse ? top : topEnd) << shift) * stride);
  for (let at = rows; sparse && at < rows + rowCount; at++) {
    const leaf = (top << shift) + i32[points + i32[at]! * index.pointStride + 1]!;
    const half = tree + (leaf & -(BLOCK >> 1)) * stride;
    for (let entry = half; entry < half + (BLOCK >> 1) * stride; entry++) f64[entry] = 0;
  }
}

/** Sweeps the `width` sums from `sum` on. Each `| 0` spares the engine a test for overflow. */
function sweepColumns(
  sweep: Sweep,
  sum: number,
  width: number,
  row: number,
  rowsEnd: number,
  edge: number,
  edgesEnd: number,
) {
  const { f64, i32, index } = sweep;
  const points = sweep.points | 0;
  const terms = (sweep.terms + sum) | 0;
  const pointStride = index.pointStride | 0;
  const termStride = index.termStride | 0;
  const sumWidth = index.sumWidth | 0;
  const stride = (width * index.lanes) | 0;
  const tree = sweep.workspace.sumTree | 0;
  const { shift, top, topEnd } = treeShape(sweep.height);
  const leaves = top << shift;
  let next = i32[row]!;
  let blank = true;
  for (let open = 0; edge < edgesEnd; edge++) {
    const address = i32[edge]!;
    const position = i32[address]!;
    for (; next < position && row < rowsEnd; next = i32[++row]!) {
      if (open === 0) continue;
      blank = false;
      const point = (points + Math.imul(next, pointStride)) | 0;
      const term = (terms + Math.imul(next, termStride)) | 0;
      const lane = (tree + Math.imul(i32[point]! & (MAX_LANES - 1), width)) | 0;
      const leaf = (leaves + i32[(point + 1) | 0]!) | 0;
      write(f64, lane, stride, width, leaf, shift, top, topEnd, term);
    }
    const closing = address & 1;
    open = (open + 1 - (closing << 1)) | 0;
    if (blank) continue;
    // Where a box opens, its ends swap places, which subtracts.
    const box = address & ~1;
    const low = (leaves + i32[(box + 3 - closing) | 0]!) | 0;
    const high = (leaves + i32[(box + 2 + closing) | 0]!) | 0;
    let answer = (i32[(box + BOX_ANSWERS) | 0]! + sum) | 0;
    for (let lanes = i32[(box + BOX_LANES) | 0]!; lanes !== 0; lanes >>= PICK_BITS, answer = (answer + sumWidth) | 0) {
      if ((lanes & PICK_MASK) === 0) continue;
      const lane = (tree + Math.imul((lanes & PICK_MASK) - 1, width)) | 0;
      if (width === 1) readOne(f64, lane, stride, low, high, top, answer);
      else readFour(f64, lane, stride, low, high, top, answer);
    }
  }
}

function readOne(
  f64: Float64Array,
  tree: number,
  stride: number,
  low: number,
  high: number,
  top: number,
  answer: number,
) {
  let total = 0;
  for (; low >= top; low >>= BLOCK_BITS, high >>= BLOCK_BITS) {
    total += f64[(tree + Math.imul(high, stride)) | 0]! - f64[(tree + Math.imul(low, stride)) | 0]!;
  }
  f64[answer]! += total;
}

function readFour(
  f64: Float64Array,
  tree: number,
  stride: number,
  low: number,
  high: number,
  top: number,
  answer: number,
) {
  let a = 0,
    b = 0,
    c = 0,
    d = 0;
  for (; low >= top; low >>= BLOCK_BITS, high >>= BLOCK_BITS) {
    const from = (tree + Math.imul(low, stride)) | 0;
    const to = (tree + Math.imul(high, stride)) | 0;
    a += f64[to]! - f64[from]!;
    b += f64[(to + 1) | 0]! - f64[(from + 1) | 0]!;
    c += f64[(to + 2) | 0]! - f64[(from + 2) | 0]!;
    d += f64[(to + 3) | 0]! - f64[(from + 3) | 0]!;
  }
  f64[answer]! += a;
  f64[(answer + 1) | 0]! += b;
  f64[(answer + 2) | 0]! += c;
  f64[(answer + 3) | 0]! += d;
}

/**
 * On each level a row in the upper half of its block is added to the nodes after it, and one in the lower half is
 * subtracted from the nodes up to it. A row before a level's first middle goes on as the node before the next level,
 * which is the end of a block and writes nothing.
 */
function write(
  f64: Float64Array,
  tree: number,
  stride: number,
  width: number,
  node: number,
  shift: number,
  top: number,
  topEnd: number,
  term: number,
) {
  for (; shift >= 0; shift -= BLOCK_BITS) {
    const upper = shift > 0 ? (node >> (BLOCK_BITS - 1)) & 1 : (((top + topEnd) >> 1) - 1 - node) >>> 31;
    const next = ((node >> BLOCK_BITS) + upper) | 0;
    const edge = shift > 0 ? next << BLOCK_BITS : (top + ((topEnd - top) & -upper)) | 0;
    const sign = ((upper << 1) - 1) | 0;
    const step = Math.imul(sign, stride);
    const stop = (tree + Math.imul(edge + upper - 1, stride)) | 0;
    let at = (tree + Math.imul(node + upper, stride)) | 0;
    node = (next - 1) | 0;
    const a = sign * f64[term]!;
    if (width === 1) {
      for (; at !== stop; at = (at + step) | 0) f64[at]! += a;
      continue;
    }
    const b = sign * f64[(term + 1) | 0]!;
    const c = sign * f64[(term + 2) | 0]!;
    const d = sign * f64[(term + 3) | 0]!;
    for (; at !== stop; at = (at + step) | 0) {
      f64[at]! += a;
      f64[(at + 1) | 0]! += b;
      f64[(at + 2) | 0]! += c;
      f64[(at + 3) | 0]! += d;
    }
  }
}
