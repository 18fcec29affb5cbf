import { add, read } from './common';
import { BOX_ANSWERS, CLOSING, lanes, ranksOf, spare, sumBytes, sumTree, tags, terms } from './workspace';

/*
 * A sweep passes the rows along axis 0 and adds each to a tree over axis 1. A box's answer is the total of its ranks
 * on axis 1 where it closes, less that where it opens.
 *
 * Reads outnumber writes, so the tree is wide: a prefix is one load on each of a few levels. A level is cut into blocks
 * of 16. A node holds the total before it less the total before the middle of its block, so a row changes only the
 * nodes between itself and the nearer end of the block. It writes half a block all the same, which is never
 * mispredicted, and what overshoots falls in a gap between blocks. The next level does likewise for the middles. The
 * top holds plain totals, which are added up afresh after each run of rows.
 *
 * Below the top, nodes are numbered as in a heap: the parent of `node` is `node >> 4`. Each has a run of sums for each
 * lane. Every value on the way adds or subtracts each row at most once, so all are exact.
 */

/** Trimmed boxes leave long runs of rows, which can afford a larger top. */
const MAX_TOP_NODES = 16;
const MAX_TRIMMED_TOP_NODES = 44;
/** The number that the top's first node would have. It keeps the levels apart. */
const TOP = 3;
/** A sweep over fewer rows than the tree has nodes, by this factor, clears it by taking them out again. */
const SPARSE_FACTOR = 32;

let leafShift = 0;
let leaves = 0;
/** In memory the top comes first, then the changes from each of its nodes to the next, then the other levels. */
let topNodes = 0;
let usedNodes = 0;

/** Makes an empty tree for boxes that reach up to `height`, and whose unit is `1 << shift` ranks. */
export function plantSumTree(height: i32, shift: i32): void {
  let topShift = 0;
  while (height >> topShift >= (shift > 0 ? MAX_TRIMMED_TOP_NODES : MAX_TOP_NODES)) topShift += 4;
  leafShift = shift;
  leaves = TOP << topShift;
  topNodes = (height >> topShift) + 2;
  usedNodes = 2 * topNodes + (topShift > 0 ? spread(leaves + height) + 24 : 0);
  memory.fill(sumTree, 0, usedNodes * min(sumBytes, 32) * lanes);
}

function spread(node: i32): i32 {
  return node + ((node >> 4) << 3);
}

/** Adds to each box's sums the terms of its rows among these. Both lists are in the order of axis 0. */
export function sweepSums(row: usize, rowsEnd: usize, edge: usize, edgesEnd: usize): void {
  for (let offset = 0; offset < sumBytes; offset += 32) {
    const isWide = offset + 16 < sumBytes;
    if (lanes > 1 && isWide) sweep<u16, u16>(offset, row, rowsEnd, edge, edgesEnd);
    else if (lanes > 1) sweep<u8, u16>(offset, row, rowsEnd, edge, edgesEnd);
    else if (isWide) sweep<u16, u8>(offset, row, rowsEnd, edge, edgesEnd);
    else sweep<u8, u8>(offset, row, rowsEnd, edge, edgesEnd);
  }
}

/** The sizes of the two types are how many vectors of sums to carry, and how many lanes there are. */
function sweep<Vectors, Lanes>(offset: usize, first: usize, rowsEnd: usize, edge: usize, edgesEnd: usize): void {
  while (first < rowsEnd && load<i32>(first) < load<i32>(load<usize>(edge)) << leafShift) first += 4;
  let row = first;
  while (edge < edgesEnd) {
    row = writeRows<Vectors, Lanes>(offset, row, rowsEnd, load<i32>(load<usize>(edge)) << leafShift, 0);
    const position = row < rowsEnd ? load<i32>(row) >> leafShift : i32.MAX_VALUE;
    const end = findRun(edge, edgesEnd, position);
    if (row > first) readEdges<Vectors, Lanes>(offset, edge, end);
    edge = end;
  }
  if (<i32>((row - first) >> 2) < usedNodes / SPARSE_FACTOR) {
    writeRows<Vectors, Lanes>(offset, first, row, i32.MAX_VALUE, 1);
  } else memory.fill(sumTree, 0, usedNodes * 16 * sizeof<Vectors>() * sizeof<Lanes>());
}

/** The end of the edges up to `position`. It touches their answers, since a loop this short waits for many at once. */
export function findRun(at: usize, end: usize, position: i32): usize {
  let touched = 0;
  for (; at < end; at += 4) {
    const edge = load<usize>(at);
    if (load<i32>(edge) > position) break;
    touched |= load<i32>(load<usize>((edge & ~CLOSING) - BOX_ANSWERS));
  }
  store<i32>(spare, touched);
  return at;
}

/** Adds the rows before `position`, or with `undo` subtracts them. Returns where it stopped. */
function writeRows<Vectors, Lanes>(offset: usize, at: usize, end: usize, position: i32, undo: i32): usize {
  const NODE: i32 = 16 * sizeof<Vectors>() * sizeof<Lanes>();
  const ranks = ranksOf(1);
  const changes = sumTree + topNodes * NODE;
  const lower = changes + (topNodes - 7) * NODE;
  const column = terms + offset;
  const flip = i64x2.shl(i32x4.splat(undo), 63);
  for (; at < end; at += 4) {
    const row = load<i32>(at);
    if (row >= position) break;
    const term = column + row * sumBytes;
    const a = v128.xor(v128.load(term), flip);
    const b = sizeof<Vectors>() > 1 ? v128.xor(v128.load(term, 16), flip) : a;
    const lane = sizeof<Lanes>() > 1 ? (read(tags, row) & 1) * (NODE >> 1) : 0;
    let node = leaves + (read(ranks, row) >> leafShift);
    // A row in the upper half of its block is added to the nodes after it, and one in the lower half is subtracted from
    // the nodes up to it. A row before a level's first middle goes on as the node before the next level.
    for (let level = leaves; level > TOP; level >>= 4) {
      const sign = i64x2.shl(i32x4.splat(~node >> 3), 63);
      const run = lower + lane + (spread(node) + (node & 8)) * NODE;
      Nodes.addToFour<Vectors, Lanes>(run, v128.xor(a, sign), v128.xor(b, sign));
      Nodes.addToFour<Vectors, Lanes>(run + 4 * NODE, v128.xor(a, sign), v128.xor(b, sign));
      node = (node - 8) >> 4;
    }
    const change = changes + lane + (node + 1 - TOP) * NODE;
    add(change, a);
    if (sizeof<Vectors>() > 1) add(change + 16, b);
  }
  let a = f64x2.splat(0),
    b = a,
    c = a,
    d = a;
  for (let node = sumTree, change = changes; node < changes - NODE; node += NODE, change += NODE) {
    v128.store(node, (a = f64x2.add(a, v128.load(change))));
    if (NODE > 16) v128.store(node, (b = f64x2.add(b, v128.load(change, 16))), 16);
    if (NODE > 32) v128.store(node, (c = f64x2.add(c, v128.load(change, 32))), 32);
    if (NODE > 32) v128.store(node, (d = f64x2.add(d, v128.load(change, 48))), 48);
  }
  return at;
}

/** Only a method can be marked for inlining in a way that TypeScript's tools accept. */
class Nodes {
  @inline static addToFour<Vectors, Lanes>(run: usize, first: v128, second: v128): void {
    const NODE: usize = 16 * sizeof<Vectors>() * sizeof<Lanes>();
    v128.store(run, f64x2.add(v128.load(run), first));
    v128.store(run, f64x2.add(v128.load(run, NODE), first), NODE);
    v128.store(run, f64x2.add(v128.load(run, 2 * NODE), first), 2 * NODE);
    v128.store(run, f64x2.add(v128.load(run, 3 * NODE), first), 3 * NODE);
    if (sizeof<Vectors>() == 1) return;
    v128.store(run, f64x2.add(v128.load(run, 16), second), 16);
    v128.store(run, f64x2.add(v128.load(run, NODE + 16), second), NODE + 16);
    v128.store(run, f64x2.add(v128.load(run, 2 * NODE + 16), second), 2 * NODE + 16);
    v128.store(run, f64x2.add(v128.load(run, 3 * NODE + 16), second), 3 * NODE + 16);
  }
}

function readEdges<Vectors, Lanes>(offset: usize, at: usize, end: usize): void {
  const NODE: i32 = 16 * sizeof<Vectors>() * sizeof<Lanes>();
  const firstLeaf = leaves;
  const top = sumTree - TOP * NODE;
  const lower = sumTree + 2 * topNodes * NODE;
  const laneBytes = sumBytes;
  do {
    const edge = load<usize>(at);
    // Where a box opens, its ends swap places, which subtracts.
    let low = firstLeaf + load<i32>(edge ^ CLOSING, 8);
    let high = firstLeaf + load<i32>(edge, 8);
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let d = a;
    // The lowest level is taken apart from the loop, since it is most often the only one below the top.
    if (firstLeaf > TOP) {
      const from = lower + spread(low) * NODE;
      const to = lower + spread(high) * NODE;
      a = f64x2.sub(v128.load(to), v128.load(from));
      if (NODE > 16) b = f64x2.sub(v128.load(to, 16), v128.load(from, 16));
      if (NODE > 32) c = f64x2.sub(v128.load(to, 32), v128.load(from, 32));
      if (NODE > 32) d = f64x2.sub(v128.load(to, 48), v128.load(from, 48));
      low >>= 4;
      high >>= 4;
    }
    if (firstLeaf > TOP << 4)
      do {
        const from = lower + spread(low) * NODE;
        const to = lower + spread(high) * NODE;
        a = f64x2.add(a, f64x2.sub(v128.load(to), v128.load(from)));
        if (NODE > 16) b = f64x2.add(b, f64x2.sub(v128.load(to, 16), v128.load(from, 16)));
        if (NODE > 32) c = f64x2.add(c, f64x2.sub(v128.load(to, 32), v128.load(from, 32)));
        if (NODE > 32) d = f64x2.add(d, f64x2.sub(v128.load(to, 48), v128.load(from, 48)));
        low >>= 4;
        high >>= 4;
      } while (low >= TOP << 4);
    const from = top + low * NODE;
    const to = top + high * NODE;
    a = f64x2.add(a, f64x2.sub(v128.load(to), v128.load(from)));
    if (NODE > 16) b = f64x2.add(b, f64x2.sub(v128.load(to, 16), v128.load(from, 16)));
    if (NODE > 32) c = f64x2.add(c, f64x2.sub(v128.load(to, 32), v128.load(from, 32)));
    if (NODE > 32) d = f64x2.add(d, f64x2.sub(v128.load(to, 48), v128.load(from, 48)));
    const answer = load<usize>((edge & ~CLOSING) - BOX_ANSWERS) + offset;
    add(answer, a);
    if (NODE > 16) add(answer + (sizeof<Vectors>() > 1 ? 16 : laneBytes), b);
    if (NODE > 32) add(answer + laneBytes, c);
    if (NODE > 32) add(answer + laneBytes + 16, d);
  } while ((at += 4) < end);
}
