import type { FloatColumn, IndexRows, IntColumn, QueryShape } from '@tercio/core';
import type { SortedColumn } from './tiles/sorted-column.js';
import type { Tiling } from './tiles/tiling.js';

/** A tag is `row << LANE_BITS | lane`. */
export const LANE_BITS = 2;
export const MAX_LANES = 1 << LANE_BITS;
/** A box holds `lane + 1` for each of its picks, in this many bits of one integer. */
export const PICK_BITS = 3;
export const PICK_MASK = (1 << PICK_BITS) - 1;
export const MAX_SHARED_PICKS = 8;
/** The rank of a least that is NaN, or of no row at all. */
export const NO_RANK = 0x3fff_ffff;

/**
 * Rows by cell, which is one tile of one group. Within a cell a coordinate is replaced by its rank, and a row is known
 * by its rank on axis 0. A row's *place* is that rank plus the start of its cell.
 */
export interface RangeIndex {
  readonly shape: QueryShape;
  /** The caller's columns, for building again without tiles. */
  readonly rows: IndexRows;
  readonly tiling: Tiling;
  /** Above 1, all groups share their cells and each is a lane of the tree, so that picks share sorts and searches. */
  readonly lanes: number;
  readonly cells: number;
  /** For each cell and one more, its first place. */
  readonly starts: IntColumn;
  readonly largestCell: number;
  /** One for each axis, then one for each least. */
  readonly sorted: readonly SortedColumn[];
  /** By place: the terms of the sums, padded to `sumWidth`, then the values of the leasts. */
  readonly terms: FloatColumn;
  readonly sumWidth: number;
  readonly termStride: number;
  /** By place: the tag, the ranks on axis 1 and later, then the ranks of the leasts. */
  readonly points: IntColumn;
  readonly pointStride: number;
  /** By row, its place or -1. Filled only if the shape has skips. */
  readonly places: IntColumn;
}

/** A query on one axis runs as one on two, with every row at rank 0 on the second. */
export const rankedAxes = (shape: QueryShape): number => Math.max(shape.axes, 2);

/** Sweeps carry four sums at a time, or one. */
export const sumWidthOf = (sums: number): number => (sums % 4 === 1 ? sums : (sums + 3) & ~3);

export function lanesOf({ axes, leasts, picks }: QueryShape, groups: number): number {
  const shared = axes <= 2 && leasts === 0 && picks > 1 && picks <= MAX_SHARED_PICKS && groups <= MAX_LANES;
  return shared ? Math.max(groups, 1) : 1;
}
