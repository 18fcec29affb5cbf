import {
  floatsAt,
  intsAt,
  wasmModule,
  type FloatColumn,
  type IntColumn,
  type Memory,
  type QueryShape,
} from '@tercio/core';
import { KERNELS } from './kernels.generated.js';

/** One tree for each group. ../assembly/tree.ts gives the layout of a node. */
export interface Tree {
  readonly shape: QueryShape;
  readonly count: number;
  readonly groups: number;
  /** For each place, its row and its point. A node's rows lie together. */
  readonly rows: IntColumn;
  readonly points: FloatColumn;
  /** One node for each group. */
  readonly roots: FloatColumn;
  /** The children of a split at place `p` are pair `p >> LEAF_SHIFT`, so threads need not agree on who takes which. */
  readonly pairs: FloatColumn;
  /** A point whose bits are set on the round axes. */
  readonly roundMask: FloatColumn;
  /** From the statistics: a typical probe's width on each axis, and the extent. */
  readonly widths: FloatColumn;
  readonly extent: readonly { readonly low: number; readonly high: number }[];
}

export const LEAF_SHIFT = 3;
/** A node's first integers. */
export const NODE = { START: 0, END: 1, CHILD: 2 } as const;

/** A point is a whole number of vectors. With an odd number of axes, the last is there twice. */
export const pointWords = ({ axes }: QueryShape): number => axes + (axes & 1);
export const nodeWords = (shape: QueryShape): number => 4 + 2 * pointWords(shape);

// prettier-ignore
type Name =
  | 'describe' | 'countGroups' | 'startRoots' | 'dealRows' | 'copyAxis' | 'growGroups' | 'growNode' | 'splitNode'
  | 'fitParent' | 'keyProbes' | 'listProbes' | 'gatherProbes' | 'gatherAxis' | 'searchProbes';

/** The functions of ../assembly. They take addresses in bytes, of which only the low 32 bits count. */
export type Kernels = Readonly<Record<Name, (...values: number[]) => number>>;

const instanceFor = wasmModule<Kernels>(KERNELS);

/** This thread's kernels, set to work on a tree. */
export function kernelsFor(memory: Memory, tree: Tree): Kernels {
  const kernels = instanceFor(memory);
  // prettier-ignore
  kernels.describe(
    tree.shape.axes, tree.shape.roundAxes, intsAt(tree.rows), floatsAt(tree.points), floatsAt(tree.roots),
    floatsAt(tree.pairs), floatsAt(tree.widths), floatsAt(tree.roundMask),
  );
  return kernels;
}

/** Below this many items, waking a thread costs more than it saves. */
export const MIN_SLICE_ITEMS = 1024;

export function sliceCount(items: number, threads: number): number {
  return Math.max(1, Math.min(threads, Math.floor(items / MIN_SLICE_ITEMS)));
}
