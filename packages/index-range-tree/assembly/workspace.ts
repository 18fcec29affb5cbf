import { slot } from './common';

/*
 * What the kernels know of a query, and where its working memory lies. These variables belong to one thread, and each
 * slice sets them all before it starts. A *key* is an axis or, after the axes, a least. Within a cell a key is replaced
 * by its rank, and a row is known by its rank on axis 0.
 */

export let axes = 0;
export let leasts = 0;
export let lanes = 0;
/** The size of one row's terms, and of one lane of a visit's answers. It is a whole number of vectors. */
export let sumBytes = 0;
export let rowBytes = 0;
export let visitBytes = 0;
export let skips = false;
/** Sums alone on up to two axes need one sweep, for which the boxes are trimmed. */
export let isTrimmed = false;

/** A box is a visit in ranks: on each axis one to start at and one to stop before. Its own fields lie before them. */
export let boxes: usize = 0;
export let boxBytes = 0;
/** How far before a box the address of its answers lies, and a word that any step may use. */
export const BOX_ANSWERS: usize = 8;
export const BOX_NOTE: usize = 4;
/** An *edge* is the address of a box's rank on axis 0. This bit is set in the one at which the box closes. */
export const CLOSING: usize = 4;
export let edges: usize = 0;
/** The cell's rows, in order. */
export let rows: usize = 0;
/** By row. */
export let terms: usize = 0;
export let tags: usize = 0;
export let members: usize = 0;
export let spare: usize = 0;
export let sumTree: usize = 0;
export let leastTree: usize = 0;
/** Visits go through their first steps in blocks of this many, which stay in the first-level cache. */
export const BLOCK_VISITS = 128;

/** The entries in each list by row. Vector loads read past the last row. */
export let pitch = 0;
let keyed: usize = 0;
let top: u64 = 0;

/** Each key has six lists' worth of memory. By row, its rank; but for axis 0, by record. */
export function ranksOf(key: i32): usize {
  return slot(keyed, 6 * pitch * key);
}

/** By rank, the row; but for axis 0, the record. */
export function orderOf(key: i32): usize {
  return slot(ranksOf(key), pitch);
}

/** The values in order, and a directory of their buckets. Each takes two lists. */
export function sortedOf(key: i32): usize {
  return slot(ranksOf(key), 2 * pitch);
}

export function directoryOf(key: i32): usize {
  return slot(ranksOf(key), 4 * pitch);
}

function take(bytes: u64): usize {
  const start = <usize>top;
  top += (bytes + 63) & ~63;
  return start;
}

export function describe(
  axisCount: i32,
  leastCount: i32,
  laneCount: i32,
  hasSkips: bool,
  sumSize: i32,
  rowSize: i32,
  visitSize: i32,
): void {
  axes = axisCount;
  leasts = leastCount;
  lanes = laneCount;
  skips = hasSkips;
  isTrimmed = axes <= 2 && leasts == 0;
  sumBytes = sumSize;
  rowBytes = rowSize;
  visitBytes = visitSize;
  boxBytes = 8 + 8 * max(axes, 2);
}

/** Lays out working memory from `start` on, for cells with at most so many rows and visits. Returns its size in doubles. */
export function layOut(start: usize, mostRows: i32, mostVisits: i32): f64 {
  // A box is cut in two round its skipped row, since a least cannot be taken back.
  const mostBoxes = (<u64>mostVisits) << (skips && leasts > 0 ? 1 : 0);
  pitch = (mostRows + 31) & ~15;
  const list = 4 * <u64>pitch;
  top = start;
  keyed = take(6 * list * (max(axes, 2) + leasts));
  boxes = take(mostBoxes * boxBytes) + BOX_ANSWERS;
  edges = take(8 * mostBoxes);
  rows = take(list);
  terms = take(<u64>pitch * sumBytes);
  tags = take(list);
  members = take(isTrimmed ? 2 * list : 0);
  spare = take(max(max(3 * list, 8 * mostBoxes), 64 * BLOCK_VISITS + 16));
  leastTree = take(leasts > 0 ? 2 * list : 0);
  // With its gaps and upper levels, a tree has at most six nodes for each leaf.
  const leaves = isTrimmed ? pitch >> 4 : pitch;
  sumTree = take((6 * <u64>leaves + 256) * min(sumBytes, 32) * lanes);
  return <f64>((top - start) >> 3);
}
