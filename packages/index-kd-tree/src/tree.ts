import type { FloatColumn, IntColumn, QueryShape } from '@tercio/core';

/** Every leaf but a root holds at least `1 << LEAF_SHIFT` rows. */
export const LEAF_SHIFT = 2;
export const MAX_LEAF_ROWS = 16;
/** A child has at most three quarters of its parent's rows, so this covers 2^31 of them. */
export const MAX_DEPTH = 80;

/**
 * A node is four integers and then the low and high of its rows on each axis. It covers the places from `START` up to
 * `END`. `CHILD` is where its first child lies, with the second just after, or 0 in a leaf. `LEAST_ROW` lets a search
 * pass over a node that could only tie and lose, which keeps coincident points cheap. `BOX` counts words.
 * Kernels take these into their own constants, because V8 reloads and checks an imported name at every use.
 */
export const NODE = { START: 0, END: 1, CHILD: 2, LEAST_ROW: 3, BOX: 2 } as const;

/** One tree for each group. */
export interface Tree {
  readonly shape: QueryShape;
  readonly count: number;
  readonly groups: number;
  /** For each place, its row and its coordinates. A node's rows lie together. */
  readonly rows: IntColumn;
  readonly points: FloatColumn;
  readonly nodeWords: number;
  /** One node for each group. */
  readonly roots: FloatColumn;
  /** The children of a split at place `p` are pair `p >> LEAF_SHIFT`, so threads need not agree on who takes which. */
  readonly pairs: FloatColumn;
  /** From the statistics: a typical probe's width on each axis, and the extent of the first two. */
  readonly widths: readonly number[];
  readonly extent: readonly { readonly low: number; readonly high: number }[];
}

/** Below this many items, waking a thread costs more than it saves. */
export const MIN_SLICE_ITEMS = 1024;

export function sliceCount(items: number, threads: number): number {
  return Math.max(1, Math.min(threads, Math.floor(items / MIN_SLICE_ITEMS)));
}

export function sliceStart(items: number, slice: number, slices: number): number {
  return Math.floor((items * slice) / slices) | 0;
}
