import {
  floatsAt,
  intsAt,
  type FloatColumn,
  type IndexContext,
  type IndexRows,
  type IndexTask,
  type IntColumn,
  type QueryShape,
  type QueryStatistics,
} from '@tercio/core';
import { kernelsFor } from './kernels.js';
import { layoutOf, type Layout, type RangeIndex } from './layout.js';
import { copyColumns, forBlocks, partition, type Lists } from './partition.js';
import { chooseTiling, UNTILED, type Tiling } from './tiling.js';

export function build(
  context: IndexContext,
  shape: QueryShape,
  statistics: QueryStatistics,
  rows: IndexRows,
): RangeIndex {
  const layout = layoutOf(shape, rows.groups);
  const tiling = shape.boxed ? chooseTiling(shape, { ...statistics, groups: rows.groups }, layout.lanes) : UNTILED;
  return buildTiled(context, layout, rows, tiling);
}

export function buildTiled(context: IndexContext, layout: Layout, rows: IndexRows, tiling: Tiling): RangeIndex {
  const { count, coordinates, group, sums } = rows;
  const { shape, lanes, rowWords } = layout;
  const items = { count, low: coordinates, high: coordinates, groups: [group], lanes };
  const { lists, starts, visits, largestCell } = partition(context, items, tiling, rows.groups, count)!;
  const records = context.floats(visits * rowWords);
  const places = shape.skips ? context.ints(count) : 0;
  if (shape.skips && visits < count) context.memory.i32.fill(0, places, places + count);
  // Padding repeats a real column, since leftover bits could be denormals, which are slow to add.
  const columns = [...sums, ...sums.slice(0, layout.sumWords - sums.length), ...coordinates, ...rows.leasts];
  context.run(placeRows, { lists, columns, records, rowWords, lanes: lanes > 1 ? group : 0, places }, lists.shares);
  return { layout, rows, tiling, records, starts, largestCell, places };
}

interface Placing {
  readonly lists: Lists;
  readonly columns: readonly FloatColumn[];
  readonly records: FloatColumn;
  readonly rowWords: number;
  /** Each is 0 if it is not needed. */
  readonly lanes: IntColumn;
  readonly places: IntColumn;
}

export const placeRows: IndexTask<Placing> = (memory, { lists, columns, records, rowWords, lanes, places }, slice) => {
  const kernels = kernelsFor(memory);
  forBlocks(memory, lists, slice, (from, to, _, cursors) => {
    kernels.assignRecords(from, to, cursors, floatsAt(records), 8 * rowWords);
    copyColumns(kernels, from, to, columns);
    kernels.tagRows(from, to, 8 * (rowWords - 1), intsAt(lanes), intsAt(places));
  });
};
