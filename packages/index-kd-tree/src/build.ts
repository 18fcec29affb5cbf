import type { IndexContext, IndexRows, IntColumn, Memory, QueryShape, QueryStatistics } from '@tercio/core';
import { fitParent, growNode, sizeOf, splitNode, startNode } from './split.js';
import { NODE, LEAF_SHIFT, MIN_SLICE_ITEMS, sliceCount, sliceStart, type Tree } from './tree.js';

const { BOX, CHILD, START } = NODE;
/** Subtrees differ in size, so each thread gets several. */
const SUBTREES_PER_THREAD = 4;

interface Deal {
  readonly source: IndexRows;
  readonly tree: Tree;
  /** For each slice and group: first a count of rows, then the next place for one. */
  readonly cursors: IntColumn;
}

interface Subtree {
  readonly node: number;
  readonly depth: number;
}

interface Growth {
  readonly tree: Tree;
  readonly subtrees: readonly Subtree[];
}

export function buildTree(context: IndexContext, shape: QueryShape, statistics: QueryStatistics, source: IndexRows) {
  const { groups } = source;
  // Each slice counts every group, which only pays while groups are few.
  const slices = sliceCount(source.count - groups * context.threads, context.threads);
  const cursors = context.ints(slices * groups);
  const nodeWords = BOX + 2 * shape.axes;
  const roots = context.floats(groups * nodeWords);
  context.run(countGroups, { source, cursors }, slices);
  const count = startRoots(context.memory.i32, roots, nodeWords, cursors, groups, slices);
  const tree: Tree = {
    shape,
    count,
    groups,
    rows: context.ints(count),
    points: context.floats(count * shape.axes),
    nodeWords,
    roots,
    pairs: context.floats(((count >> LEAF_SHIFT) + 1) * 2 * nodeWords),
    widths: statistics.width,
    extent: statistics.extent,
  };
  context.run(dealRows, { source, tree, cursors }, slices);

  const { threads } = context;
  const mostRows = threads > 1 ? Math.max(MIN_SLICE_ITEMS, Math.ceil(count / threads / SUBTREES_PER_THREAD)) : count;
  context.run(growGroups, { tree, mostRows }, sliceCount(count, threads));
  growLargeGroups(context, tree, mostRows);
  return tree;
}

function startRoots(i32: Int32Array, roots: number, words: number, cursors: number, groups: number, slices: number) {
  let place = 0;
  for (let group = 0; group < groups; group++) {
    const start = place;
    for (let at = cursors + group; at < cursors + slices * groups; at += groups) {
      place += i32[at]!;
      i32[at] = place - i32[at]!;
    }
    startNode(i32, roots + group * words, start, place);
  }
  return place;
}

/** Splits groups of more than `mostRows` a level at a time, until the parts are small enough to share out. */
function growLargeGroups(context: IndexContext, tree: Tree, mostRows: number): void {
  const isLarge = (node: number) => sizeOf(context.memory.i32, node) > mostRows;
  const parents: number[] = [];
  const small: Subtree[] = [];
  let large: Subtree[] = [];
  for (let node = tree.roots; node < tree.roots + tree.groups * tree.nodeWords; node += tree.nodeWords) {
    if (isLarge(node)) large.push({ node, depth: 0 });
  }
  while (large.length > 0) {
    const subtrees = large;
    context.run(splitNodes, { tree, subtrees }, subtrees.length);
    large = [];
    for (const { node, depth } of subtrees) {
      parents.push(node);
      const first = context.memory.i32[2 * node + CHILD]!;
      for (const child of [first, first + tree.nodeWords]) {
        (isLarge(child) ? large : small).push({ node: child, depth: depth + 1 });
      }
    }
  }
  if (small.length > 0) context.run(growSubtrees, { tree, subtrees: small }, small.length);
  for (const node of parents.reverse()) fitParent(context.memory.f64, context.memory.i32, tree, node);
}

export function countGroups({ i32 }: Memory, input: Omit<Deal, 'tree'>, slice: number, slices: number): void {
  const { group, groups, count } = input.source;
  const counts = input.cursors + slice * groups;
  i32.fill(0, counts, counts + groups);
  for (let row = sliceStart(count, slice, slices), to = sliceStart(count, slice + 1, slices); row < to; row++) {
    if (i32[group + row]! >= 0) i32[counts + i32[group + row]!]!++;
  }
}

export function dealRows({ f64, i32 }: Memory, input: Deal, slice: number, slices: number): void {
  const { group, groups, count, coordinates } = input.source;
  const { rows, points } = input.tree;
  const { axes } = input.tree.shape;
  const cursors = input.cursors + slice * groups;
  for (let row = sliceStart(count, slice, slices), to = sliceStart(count, slice + 1, slices); row < to; row++) {
    if (i32[group + row]! < 0) continue;
    const place = i32[cursors + i32[group + row]!]!++;
    i32[rows + place] = row;
    for (let axis = 0; axis < axes; axis++) f64[points + place * axes + axis] = f64[coordinates[axis]! + row]!;
  }
}

/** Builds the trees of at most `mostRows` rows that start in this slice of the places. */
export function growGroups(memory: Memory, input: { tree: Tree; mostRows: number }, slice: number, slices: number) {
  const { f64, i32 } = memory;
  const { tree, mostRows } = input;
  const from = sliceStart(tree.count + 1, slice, slices);
  const to = sliceStart(tree.count + 1, slice + 1, slices);
  for (let node = tree.roots; node < tree.roots + tree.groups * tree.nodeWords; node += tree.nodeWords) {
    const start = i32[2 * node + START]!;
    if (start >= from && start < to && sizeOf(i32, node) <= mostRows) growNode(f64, i32, tree, node, 0);
  }
}

export function splitNodes({ f64, i32 }: Memory, { tree, subtrees }: Growth, slice: number): void {
  splitNode(f64, i32, tree, subtrees[slice]!.node, subtrees[slice]!.depth);
}

export function growSubtrees({ f64, i32 }: Memory, { tree, subtrees }: Growth, slice: number): void {
  growNode(f64, i32, tree, subtrees[slice]!.node, subtrees[slice]!.depth);
}
