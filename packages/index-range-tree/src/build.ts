import type {
  FloatColumn,
  IndexContext,
  IndexRows,
  IndexTask,
  IntColumn,
  Memory,
  QueryShape,
  QueryStatistics,
} from '@tercio/core';
import { LANE_BITS, lanesOf, NO_RANK, rankedAxes, sumWidthOf, type RangeIndex } from './layout.js';
import type { Copy } from './tiles/copy.js';
import { firstCellFrom, partition, placeVisits, sliceStart } from './tiles/partition.js';
import { allocateSorted, sortCell, sortSpace } from './tiles/sorted-column.js';
import { chooseTiling, UNTILED, type Tiling } from './tiles/tiling.js';

interface Building {
  readonly index: RangeIndex;
  /** By slot, before the rows of a cell are sorted. */
  readonly tags: IntColumn;
  /** Working memory for each slice. */
  readonly spares: readonly FloatColumn[];
}

export function build(
  context: IndexContext,
  shape: QueryShape,
  statistics: QueryStatistics,
  rows: IndexRows,
): RangeIndex {
  const lanes = lanesOf(shape, rows.groups);
  const tiling = shape.boxed ? chooseTiling(shape, { ...statistics, groups: rows.groups }, lanes) : UNTILED;
  return buildTiled(context, shape, rows, tiling);
}

export function buildTiled(context: IndexContext, shape: QueryShape, rows: IndexRows, tiling: Tiling): RangeIndex {
  const { coordinates, group } = rows;
  const lanes = lanesOf(shape, rows.groups);
  const items = { count: rows.count, low: coordinates, high: coordinates, groups: [group], byGroup: lanes === 1 };
  const parted = partition(context, items, tiling, rows.groups);
  const { cells, starts, largestCell, visits: count, slices } = parted;

  const keyColumns = [...coordinates, ...rows.leasts];
  const sorted = keyColumns.map(() => allocateSorted(context, count, cells));
  const sumWidth = sumWidthOf(shape.sums);
  const termStride = sumWidth + shape.leasts;
  const pointStride = rankedAxes(shape) + shape.leasts;
  const terms = context.floats(count * termStride);
  const points = context.ints(count * pointStride);
  const places = context.ints(shape.skips ? rows.count : 0);
  const index = {
    shape,
    rows,
    tiling,
    lanes,
    cells,
    starts,
    largestCell,
    sorted,
    terms,
    sumWidth,
    termStride,
    points,
    pointStride,
    places,
  };
  if (shape.skips && count < rows.count) context.memory.i32.fill(-1, places, places + rows.count);

  const tags = context.ints(count);
  // Padding repeats a real column, since leftover bits could be denormals, which are slow to add.
  const padded = Array.from({ length: sumWidth }, (_, sum) => rows.sums[sum] ?? rows.sums[0]!);
  const copies: Copy[] = [
    { kind: 'floats', columns: [...padded, ...rows.leasts], records: terms, stride: termStride },
    { kind: 'tags', columns: lanes > 1 ? [group] : [], records: tags, stride: 1 },
    ...keyColumns.map((column, key): Copy => ({
      kind: 'floats',
      columns: [column],
      records: sorted[key]!.keys,
      stride: 1,
    })),
  ];
  // The points are not written until the cells are sorted, so the list of visits borrows their memory.
  context.run(placeVisits, { partition: parted, list: points, copies }, slices);

  const space = Math.max(sortSpace(largestCell), largestCell * (termStride + 1));
  const spares = Array.from({ length: slices }, () => context.floats(space));
  context.run(sortCells, { index, tags, spares }, slices);
  context.run(arrangeCells, { index, tags, spares }, slices);
  return index;
}

/** Calls `work` for each cell with rows whose first place is from `from` up to `to`. */
function forCells(
  i32: Int32Array,
  { starts, cells }: RangeIndex,
  from: number,
  to: number,
  work: (cell: number, start: number, count: number) => void,
) {
  for (let cell = firstCellFrom(i32, starts, cells, from); cell < cells && i32[starts + cell]! < to; cell++) {
    const start = i32[starts + cell]!;
    const count = i32[starts + cell + 1]! - start;
    if (count > 0) work(cell, start, count);
  }
}

/** The columns are shared out as if laid end to end, so that even a single cell gives several threads work. */
export const sortCells: IndexTask<Building> = (memory, { index, spares }, slice, slices) => {
  const rows = memory.i32[index.starts + index.cells]!;
  const from = sliceStart(rows * index.sorted.length, slice, slices);
  const to = sliceStart(rows * index.sorted.length, slice + 1, slices);
  index.sorted.forEach((column, key) => {
    forCells(memory.i32, index, from - key * rows, to - key * rows, (cell, start, count) =>
      sortCell(memory, column, cell, start, count, spares[slice]!),
    );
  });
};

export const arrangeCells: IndexTask<Building> = (memory, { index, tags, spares }, slice, slices) => {
  const rows = memory.i32[index.starts + index.cells]!;
  forCells(memory.i32, index, sliceStart(rows, slice, slices), sliceStart(rows, slice + 1, slices), (_, start, count) =>
    arrangeCell(memory, index, tags + start, start, count, spares[slice]!),
  );
};

/** Puts a cell's terms and points in the order of axis 0. A least's `order` is left naming rows by that rank. */
function arrangeCell(
  { f64, i32 }: Memory,
  index: RangeIndex,
  tags: number,
  start: number,
  count: number,
  spare: number,
) {
  const { shape, sorted, termStride, pointStride } = index;
  const order = sorted[0]!.order + start;
  const terms = index.terms + start * termStride;
  const points = index.points + start * pointStride;
  const rankOf = 2 * (spare + count * termStride);
  f64.copyWithin(spare, terms, terms + count * termStride);
  gatherTerms(f64, i32, order, count, spare, terms, termStride);
  gatherTags(i32, order, count, tags, points, pointStride, rankOf);
  for (let axis = 1; axis < shape.axes; axis++) {
    writeRanks(i32, sorted[axis]!.order + start, count, rankOf, points + axis, pointStride);
  }
  for (let least = 0; least < shape.leasts; least++) {
    const leastOrder = sorted[shape.axes + least]!.order + start;
    const ranks = points + rankedAxes(shape) + least;
    for (let rank = 0; rank < count; rank++) {
      const row = (i32[leastOrder + rank] = i32[rankOf + i32[leastOrder + rank]!]!);
      i32[ranks + row * pointStride] = Number.isNaN(f64[terms + row * termStride + index.sumWidth + least])
        ? NO_RANK
        : rank;
    }
  }
  if (!shape.skips) return;
  for (let row = 0; row < count; row++)
    i32[index.places + (i32[points + row * pointStride]! >> LANE_BITS)] = start + row;
}

function gatherTerms(
  f64: Float64Array,
  i32: Int32Array,
  order: number,
  count: number,
  source: number,
  target: number,
  stride: number,
) {
  for (let rank = 0; rank < count; rank++) {
    let from = source + Math.imul(i32[order + rank]!, stride);
    const end = target + stride;
    for (; target + 4 <= end; target += 4, from += 4) {
      f64[target] = f64[from]!;
      f64[target + 1] = f64[from + 1]!;
      f64[target + 2] = f64[from + 2]!;
      f64[target + 3] = f64[from + 3]!;
    }
    for (; target < end;) f64[target++] = f64[from++]!;
  }
}

function gatherTags(
  i32: Int32Array,
  order: number,
  count: number,
  tags: number,
  point: number,
  stride: number,
  rankOf: number,
) {
  for (let rank = 0; rank < count; rank++, point += stride) {
    const slot = i32[order + rank]!;
    i32[rankOf + slot] = rank;
    i32[point] = i32[tags + slot]!;
    i32[point + 1] = 0;
  }
}

function writeRanks(i32: Int32Array, order: number, count: number, rankOf: number, ranks: number, stride: number) {
  for (let rank = 0; rank < count; rank++) i32[ranks + Math.imul(i32[rankOf + i32[order + rank]!]!, stride)] = rank;
}
