import type { FloatColumn, IndexRows, IntColumn, QueryShape } from '@tercio/core';
import type { Tiling } from './tiling.js';

/**
 * A row's record holds the terms of its sums, its coordinates, its leasts, and in its last word a tag. A visit's record
 * arrives holding a low and a high for each axis, then its skipped row. It leaves holding the sums of each lane, then
 * as integers a row for each least. Sizes count doubles.
 */
export interface Layout {
  readonly shape: QueryShape;
  /** With 2, both groups share their cells and each is a lane of the tree, so that two picks cost one search. */
  readonly lanes: number;
  /** Sums go in pairs. */
  readonly sumWords: number;
  readonly rowWords: number;
  readonly visitWords: number;
}

/** Rows by cell, which is one tile of one group. A cell is sorted just before it is swept, so it stays in the cache. */
export interface RangeIndex {
  readonly layout: Layout;
  /** The caller's columns, for building again without tiles. */
  readonly rows: IndexRows;
  readonly tiling: Tiling;
  readonly records: FloatColumn;
  /** For each cell and one more, its first record. */
  readonly starts: IntColumn;
  readonly largestCell: number;
  /** By row, the address of its record or 0. It is there only if the shape has skips. */
  readonly places: IntColumn;
}

const even = (count: number): number => count + (count & 1);

export function layoutOf(shape: QueryShape, groups: number): Layout {
  const { axes, leasts, picks, skips } = shape;
  const lanes = axes <= 2 && leasts === 0 && picks === 2 && groups === 2 ? 2 : 1;
  const sumWords = even(shape.sums);
  const visitWords = (Math.max(2 * axes + (skips ? 1 : 0), lanes * sumWords + Math.ceil(leasts / 2)) + 3) & ~3;
  return { shape, lanes, sumWords, rowWords: sumWords + axes + leasts + 1, visitWords };
}
