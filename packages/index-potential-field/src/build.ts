import {
  floatsAt,
  intsAt,
  type FieldPoints,
  type FieldShape,
  type FloatColumn,
  type IndexContext,
  type IndexTask,
  type IntColumn,
} from '@tercio/core';
import { boundsOf, NO_BOUNDS, type Bounds } from './bounds.js';
import { Groups, type TreePlan } from './groups.js';
import { assemble, PRIMITIVES, type Kernel } from './kernel.js';
import { kernelsFor, kernelsOf, type Forest } from './wasm.js';

// The sizes of the records in ../assembly/node.ts.
const NODE_WORDS = 24;
const POLE_WORDS = 4;
const TREE_INTS = 8;
/** Where a node has its box's corners, and then the square of its diagonal. */
const NODE_SIZE = 6;

const MIN_ROWS_TO_BOUND = 64;
/** Bounds reach this many octaves of squared distance beyond the rows' own, each way, and end at multiples of it. */
const OCTAVE_STEP = 16;

/** What the kernels need in order to answer probes. It is plain data. */
export interface Layout {
  readonly forest: Forest;
  readonly code: IntColumn;
  readonly instructions: number;
  readonly constants: FloatColumn;
  readonly result: number;
  readonly directed: boolean;
  readonly bounds: FloatColumn;
  readonly firstBin: number;
  readonly bins: number;
  readonly share: number;
  /** The greatest squared distance that any probe takes in, or NaN if they have no such limit in common. */
  readonly limit: number;
  readonly cutoff: FieldShape['cutoff'];
  readonly ids: FloatColumn | undefined;
}

export interface Field {
  readonly layout: Layout;
  readonly groups: Groups;
}

/** The bounds that each sum last needed. They take a few milliseconds, and seldom differ from one tick to the next. */
export type BoundsCache = WeakMap<FieldShape, { readonly key: string; readonly bounds: Bounds }>;

export const growTrees: IndexTask<{ forest: Forest; order: IntColumn; trees: number }> = (
  memory,
  { forest, order, trees },
  slice,
  slices,
) => {
  const { growTree } = kernelsFor(memory, forest);
  for (let tree = slice; tree < trees; tree += slices) growTree(tree, intsAt(order));
};

const spareOf = ({ from, to }: TreePlan): number => ((to - from) >> 3) + Math.min((to - from) >> 2, 32);

/** A leaf has at least four rows unless a lopsided split made it. One more node holds the irregular rows. */
const nodesOf = (tree: TreePlan): number => 2 * (((tree.to - tree.from) >> 2) + spareOf(tree) + 1);

/** The exponent of the greatest power of two that is at most the value, in whole steps. */
function stepsOf(value: number): number {
  const bits = new DataView(new ArrayBuffer(8));
  bits.setFloat64(0, value);
  return Math.floor(((bits.getUint16(0) >> 4) - 1023) / OCTAVE_STEP);
}

/** The octaves of squared distance that are worth bounding: from far below the rows' extent to far above their coordinates. */
function octavesOf(f64: Float64Array, roots: readonly FloatColumn[]): [number, number] {
  let [least, most] = [1, 1];
  for (const root of roots) {
    const size = f64[root + NODE_SIZE]!;
    if (!(size > 0 && size < Infinity)) continue;
    least = Math.min(least, size);
    for (const corner of f64.subarray(root, root + NODE_SIZE)) most = Math.max(most, corner * corner);
  }
  return [OCTAVE_STEP * (stepsOf(least) - 2), OCTAVE_STEP * (stepsOf(most) + 3)];
}

function storeKernel(context: IndexContext, { instructions, constants, result }: Kernel) {
  const [code, pool] = [context.ints(4 * instructions.length), context.floats(4 * constants.length)];
  const { f64, i32 } = context.memory;
  instructions.forEach(({ code: name, args: [a = 0, b = 0, c = 0] }, i) =>
    i32.set([PRIMITIVES.indexOf(name), a, b, c], code + 4 * i),
  );
  constants.forEach((value, i) => f64.fill(value, pool + 4 * i, pool + 4 * i + 4));
  return { code, instructions: instructions.length, constants: pool, result };
}

function plantForest(context: IndexContext, shape: FieldShape, rows: FieldPoints) {
  const order = context.ints(rows.count);
  const groups = new Groups(context.memory, rows, order);
  const { trees, layers } = groups;
  const forest: Forest = {
    position: rows.position,
    weight: rows.weight,
    count: rows.count,
    layerRows: groups.rows,
    rowAt: context.ints(layers * groups.rows),
    placeOf: rows.id === undefined ? undefined : context.ints(layers * rows.count),
    points: context.floats(POLE_WORDS * layers * groups.rows),
    trees: context.ints(TREE_INTS * trees.length),
  };
  let nodes = context.floats(NODE_WORDS * trees.reduce((total, tree) => total + nodesOf(tree), 0));
  const { i32 } = context.memory;
  if (forest.placeOf !== undefined) i32.fill(-1, forest.placeOf, forest.placeOf + layers * rows.count);
  const sharesCells = shape.batched && (!shape.cutoff || shape.cutoff.parameter !== undefined);
  const roots = trees.map((tree, i) => {
    const { from, to, layer, sibling, parent, hasCells } = tree;
    const record = [floatsAt(nodes), from, to, layer, sibling, parent, spareOf(tree), Number(hasCells && sharesCells)];
    i32.set(record, forest.trees + TREE_INTS * i);
    return (nodes += NODE_WORDS * nodesOf(tree)) - NODE_WORDS * nodesOf(tree);
  });
  if (trees.length > 0)
    context.run(growTrees, { forest, order, trees: trees.length }, Math.min(trees.length, 4 * context.threads - 1));
  return { groups, forest, tops: roots.filter((_, i) => trees[i]!.parent < 0) };
}

export function buildField(
  cache: BoundsCache,
  context: IndexContext,
  shape: FieldShape,
  parameters: readonly number[],
  rows: FieldPoints,
): Field {
  const { directed, share, cutoff } = shape;
  const { groups, forest, tops } = plantForest(context, shape, rows);
  const kernel = assemble(shape.kernel, parameters);
  let bounds = NO_BOUNDS;
  if (groups.rows >= MIN_ROWS_TO_BOUND) {
    const octaves = octavesOf(context.memory.f64, tops);
    // A kernel can tell 0 from -0.
    const key = [...octaves, ...kernel.constants.flatMap((value) => [value, 1 / value])].join();
    if (cache.get(shape)?.key !== key) cache.set(shape, { key, bounds: boundsOf(kernel, directed, ...octaves) });
    ({ bounds } = cache.get(shape)!);
  }
  const { firstBin, bins, entries } = bounds;
  const table = context.floats(entries.length);
  context.memory.f64.set(entries, table);
  const limit =
    cutoff?.parameter === undefined
      ? NaN
      : kernelsOf(context.memory).limitOf(parameters[cutoff.parameter]!, cutoff.rooted, cutoff.strict);
  const stored = storeKernel(context, kernel);
  return {
    groups,
    layout: { forest, ...stored, directed, bounds: table, firstBin, bins, share, limit, cutoff, ids: rows.id },
  };
}
