import type { FloatColumn, IndexContext, IntColumn } from '@tercio/core';
import { rankedAxes, type RangeIndex } from '../layout.js';
import { sumTreeSize } from './sum-tree.js';

/**
 * A box is a visit in ranks: the address of its answers, its lanes, then a rank to start at and one to stop before on
 * each axis. Boxes start at even addresses.
 */
export const BOX_ANSWERS = -2;
export const BOX_LANES = -1;
export const boxStrideOf = ({ shape }: RangeIndex): number => 2 + 2 * rankedAxes(shape);

/** One slice's working memory. Both trees are empty between sweeps. */
export interface Workspace {
  readonly boxes: IntColumn;
  /** An *edge* is the address of a box's rank on axis 0: even where the box opens and odd where it closes. */
  readonly edges: IntColumn;
  readonly rows: IntColumn;
  readonly spare: IntColumn;
  readonly sumTree: FloatColumn;
  readonly sumTreeLength: number;
  readonly leastTree: IntColumn;
  readonly leastTreeLength: number;
}

/** Everything that a sweep reads. The fields that can change describe the cell at hand. */
export interface Sweep {
  readonly f64: Float64Array;
  readonly i32: Int32Array;
  readonly index: RangeIndex;
  readonly workspace: Workspace;
  readonly axes: number;
  terms: FloatColumn;
  points: IntColumn;
  /** How many ranks axis 1 has. */
  height: number;
}

export function allocateWorkspace(context: IndexContext, index: RangeIndex, visits: number): Workspace {
  const { shape, largestCell } = index;
  // A box is cut in two round its skipped row, since a least cannot be taken back.
  const boxes = shape.skips && shape.leasts > 0 ? 2 * visits : visits;
  const height = shape.axes > 1 ? largestCell : 1;
  const sumTreeLength = sumTreeSize(height) * index.lanes * Math.min(index.sumWidth, 4);
  const leastTreeLength = shape.leasts > 0 ? 2 * height + 2 : 0;
  return {
    boxes: 2 * context.floats((boxes * boxStrideOf(index)) / 2) - BOX_ANSWERS,
    edges: context.ints(2 * boxes),
    rows: context.ints(largestCell + 1),
    spare: context.ints(Math.max(2 * boxes, largestCell + 2)),
    sumTree: context.floats(sumTreeLength),
    sumTreeLength,
    leastTree: context.ints(leastTreeLength),
    leastTreeLength,
  };
}
