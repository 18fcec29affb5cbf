import {
  floatsAt,
  sliceStart,
  type FloatColumn,
  type IndexContext,
  type IndexTask,
  type IntColumn,
  type Memory,
} from '@tercio/core';
import { kernelsFor } from './kernels.js';
import type { Layout, RangeIndex } from './layout.js';
import { slicesFor, type Partition } from './partition.js';

interface Sizes {
  readonly layout: Layout;
  /** In one cell. */
  readonly mostRows: number;
  readonly mostVisits: number;
}

interface Answering {
  readonly sizes: Sizes;
  readonly cells: number;
  /** The records of each kind, and for each cell and one more its first. */
  readonly rows: FloatColumn;
  readonly rowStarts: IntColumn;
  readonly visits: FloatColumn;
  readonly visitStarts: IntColumn;
  readonly workspaces: readonly FloatColumn[];
}

/** Replaces the bounds in the visits' records with their answers. */
export function answer(context: IndexContext, index: RangeIndex, parted: Partition, visits: FloatColumn): void {
  const slices = slicesFor(context, parted.visits);
  const mostVisits = Math.min(parted.largestCell, Math.ceil(parted.visits / slices));
  const sizes = { layout: index.layout, mostRows: index.largestCell, mostVisits };
  const words = prepare(context.memory, sizes, 0);
  const workspaces = Array.from({ length: slices }, () => context.floats(words));
  const starts = { rowStarts: index.starts, visitStarts: parted.starts };
  context.run(answerCells, { sizes, cells: parted.cells, rows: index.records, visits, ...starts, workspaces }, slices);
}

/** Tells this thread's kernels of the query and their working memory. Returns the size of that. */
function prepare(memory: Memory, { layout, mostRows, mostVisits }: Sizes, workspace: FloatColumn): number {
  const { shape, lanes, sumWords, rowWords, visitWords } = layout;
  const kernels = kernelsFor(memory);
  kernels.describe(shape.axes, shape.leasts, lanes, +shape.skips, 8 * sumWords, 8 * rowWords, 8 * visitWords);
  return kernels.layOut(floatsAt(workspace), mostRows, mostVisits);
}

/** Slices take equal shares of the visits. Two that share a cell each sweep it for their own. */
export const answerCells: IndexTask<Answering> = (memory, input, slice, slices) => {
  const { sizes, rows, rowStarts, visits, visitStarts } = input;
  const { rowWords, visitWords } = sizes.layout;
  const { i32 } = memory;
  const kernels = kernelsFor(memory);
  prepare(memory, sizes, input.workspaces[slice]!);
  const total = i32[visitStarts + input.cells]!;
  const end = sliceStart(total, slice + 1, slices);
  for (let cell = 0, from = sliceStart(total, slice, slices); from < end; cell++) {
    const to = Math.min(i32[visitStarts + cell + 1]!, end);
    if (to <= from) continue;
    const first = i32[rowStarts + cell]!;
    const count = i32[rowStarts + cell + 1]! - first;
    kernels.answerCell(floatsAt(rows + first * rowWords), count, floatsAt(visits + from * visitWords), to - from);
    from = to;
  }
};
