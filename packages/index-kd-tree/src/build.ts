import {
  floatsAt,
  intsAt,
  sliceStart,
  type FloatColumn,
  type IndexContext,
  type IndexRows,
  type IndexTask,
  type IntColumn,
  type QueryShape,
  type QueryStatistics,
} from '@tercio/core';
import { kernelsFor, LEAF_SHIFT, MIN_SLICE_ITEMS, NODE, nodeWords, pointWords, sliceCount, type Tree } from './tree.js';

/** Subtrees differ in size, so each thread gets several. */
const SUBTREES_PER_THREAD = 4;

export interface Deal {
  readonly source: IndexRows;
  readonly tree: Tree;
  /** For each slice and group: first a count of rows, then the next place for one. */
  readonly cursors: IntColumn;
  readonly pitch: number;
}

interface Subtree {
  readonly node: FloatColumn;
  readonly depth: number;
}

export interface Growth {
  readonly tree: Tree;
  readonly subtrees: readonly Subtree[];
}

/** Slices' cursors are this far apart at least, so that they share no cache line. */
const LINE_INTS = 16;

export function buildTree(context: IndexContext, shape: QueryShape, statistics: QueryStatistics, source: IndexRows) {
  const { threads } = context;
  const { groups } = source;
  const empty = allocateTree(context, shape, statistics, source);
  // Each slice counts every group, which only pays while groups are few.
  const slices = sliceCount(source.count - groups * threads, threads);
  const pitch = groups + LINE_INTS;
  const deal = { source, tree: empty, cursors: context.ints(slices * pitch), pitch };
  context.run(countGroups, deal, slices);
  const count = kernelsFor(context.memory, empty).startRoots(intsAt(deal.cursors), pitch, groups, slices);
  context.run(dealRows, deal, slices);

  const tree: Tree = { ...empty, count };
  context.run(copyPoints, { tree, coordinates: source.coordinates }, sliceCount(count, threads));
  const mostRows = threads > 1 ? Math.max(MIN_SLICE_ITEMS, Math.ceil(count / threads / SUBTREES_PER_THREAD)) : count;
  context.run(growGroups, { tree, mostRows }, sliceCount(count, threads));
  if (mostRows < count) growLargeGroups(context, tree, mostRows);
  return tree;
}

function allocateTree(context: IndexContext, shape: QueryShape, statistics: QueryStatistics, source: IndexRows): Tree {
  const { count, groups } = source;
  const words = pointWords(shape);
  const tree = {
    shape,
    count,
    groups,
    // Leaves are read two places at a time.
    rows: context.ints(count + 1),
    points: context.floats((count + 1) * words),
    roots: context.floats(groups * nodeWords(shape)),
    pairs: context.floats(((count >> LEAF_SHIFT) + 1) * 2 * nodeWords(shape)),
    roundMask: context.floats(words),
    widths: context.floats(shape.axes),
    extent: statistics.extent,
  };
  const { f64, i32 } = context.memory;
  f64.set(statistics.width, tree.widths);
  f64.fill(0, tree.roundMask, tree.roundMask + words);
  i32.fill(-1, 2 * tree.roundMask, 2 * (tree.roundMask + shape.roundAxes));
  return tree;
}

/** Splits groups of more than `mostRows` a level at a time, until the parts are small enough to share out. */
function growLargeGroups(context: IndexContext, tree: Tree, mostRows: number): void {
  const words = nodeWords(tree.shape);
  const field = (node: FloatColumn, offset: number) => context.memory.i32[2 * node + offset]!;
  const isLarge = (node: FloatColumn) => field(node, NODE.END) - field(node, NODE.START) > mostRows;
  const parents: FloatColumn[] = [];
  const small: Subtree[] = [];
  let large: Subtree[] = [];
  for (let node = tree.roots; node < tree.roots + tree.groups * words; node += words) {
    if (isLarge(node)) large.push({ node, depth: 0 });
  }
  while (large.length > 0) {
    const subtrees = large;
    context.run(splitNodes, { tree, subtrees }, subtrees.length);
    large = [];
    for (const { node, depth } of subtrees) {
      parents.push(node);
      const first = field(node, NODE.CHILD) >>> 3;
      for (const child of [first, first + words])
        (isLarge(child) ? large : small).push({ node: child, depth: depth + 1 });
    }
  }
  if (small.length > 0) context.run(growSubtrees, { tree, subtrees: small }, small.length);
  const kernels = kernelsFor(context.memory, tree);
  for (const node of parents.reverse()) kernels.fitParent(floatsAt(node));
}

export const countGroups: IndexTask<Deal> = (memory, { source, tree, cursors, pitch }, slice, slices) => {
  const counts = cursors + slice * pitch;
  const [from, to] = [sliceStart(source.count, slice, slices), sliceStart(source.count, slice + 1, slices)];
  memory.i32.fill(0, counts, counts + source.groups);
  kernelsFor(memory, tree).countGroups(intsAt(source.group), from, to, intsAt(counts));
};

export const dealRows: IndexTask<Deal> = (memory, { source, tree, cursors, pitch }, slice, slices) => {
  const [from, to] = [sliceStart(source.count, slice, slices), sliceStart(source.count, slice + 1, slices)];
  kernelsFor(memory, tree).dealRows(intsAt(source.group), from, to, intsAt(cursors + slice * pitch));
};

export const copyPoints: IndexTask<{ tree: Tree; coordinates: readonly FloatColumn[] }> = (
  memory,
  input,
  slice,
  slices,
) => {
  const { tree, coordinates } = input;
  const kernels = kernelsFor(memory, tree);
  const [from, to] = [sliceStart(tree.count, slice, slices), sliceStart(tree.count, slice + 1, slices)];
  for (let axis = 0; axis < pointWords(tree.shape); axis++) {
    kernels.copyAxis(floatsAt(coordinates[axis] ?? coordinates[axis - 1]!), axis, from, to);
  }
};

export const growGroups: IndexTask<{ tree: Tree; mostRows: number }> = (memory, { tree, mostRows }, slice, slices) => {
  const [from, to] = [sliceStart(tree.count, slice, slices), sliceStart(tree.count, slice + 1, slices)];
  kernelsFor(memory, tree).growGroups(tree.groups, from, to, mostRows);
};

export const splitNodes: IndexTask<Growth> = (memory, { tree, subtrees }, slice) => {
  kernelsFor(memory, tree).splitNode(floatsAt(subtrees[slice]!.node), subtrees[slice]!.depth);
};

export const growSubtrees: IndexTask<Growth> = (memory, { tree, subtrees }, slice) => {
  kernelsFor(memory, tree).growNode(floatsAt(subtrees[slice]!.node), subtrees[slice]!.depth);
};
