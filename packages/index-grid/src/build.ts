import type { FloatColumn, IndexContext, IndexRows, IntColumn, Memory, QueryStatistics, RowOrder } from '@tercio/core';
import { cellCounts, cellSizes, clamp, describeAxis, MAX_CELL_NUMBER, MAX_GRID_AXES, product } from './layout.js';
import { survey, type Axis, type CellChoice, type Terrain } from './layout.js';
import { sliceCount, sliceStart } from './slices.js';
import { countBuckets, planSort, sortRows, type Sort } from './sort.js';

/**
 * Groups of about one size share a *layout*: for each of three axes, these words. A coordinate's *position* is
 * `(coordinate - origin) * SCALE + BIAS`, kept between 0 and `TOP`, and its cell is the whole part of that, modulo
 * `CELLS`. Position never falls as the coordinate rises, so the cells of a range's ends enclose all its rows.
 */
export const SCALE = 0;
export const BIAS = 1;
export const TOP = 2;
/** An integer, in the first half of its word. */
export const CELLS = 3;
export const AXIS_WORDS = 4;
const LAYOUT_WORDS = MAX_GRID_AXES * AXIS_WORDS;
/** Group sizes with the same number of leading zeros share a layout. */
const SIZE_CLASSES = 33;
/** The statistics' extent leaves out the tails, so it is widened by this part on each side. */
const EXTENT_MARGIN = 0.25;

export interface GridAxis {
  readonly source: number;
  readonly origin: number;
  /** The true bounds of the rows. */
  readonly least: number;
  readonly most: number;
}

export interface Grid extends RowOrder {
  readonly axes: readonly GridAxis[];
  /** Two entries for each group: its first cell, and where its layout lies. The first axis varies fastest. */
  readonly groups: IntColumn;
  readonly cells: number;
  /** For each cell, and one past the last, its first place in `order`. */
  readonly starts: IntColumn;
}

export function position(f64: Float64Array, layout: number, offset: number): number {
  const raw = offset * f64[layout + SCALE]! + f64[layout + BIAS]!;
  const top = f64[layout + TOP]!;
  return raw > 0 ? (raw < top ? raw : top) : 0;
}

export function wrap(cell: number, cells: number): number {
  return cell < cells ? cell : cell % cells;
}

interface Measure {
  readonly rows: IndexRows;
  readonly sources: readonly number[];
  /** For each slice, the size of each group and the bounds of each axis. */
  readonly sizes: IntColumn;
  readonly bounds: FloatColumn;
}

export function measureRows({ f64, i32 }: Memory, input: Measure, slice: number, slices: number): void {
  const { rows, sources } = input;
  const from = sliceStart(rows.count, slice, slices);
  const to = sliceStart(rows.count, slice + 1, slices);
  const sizes = input.sizes + slice * rows.groups;
  i32.fill(0, sizes, sizes + rows.groups);
  countBuckets(i32, rows.group, from, to, 0, sizes);
  sources.forEach((source, axis) => {
    measureAxis(f64, i32, rows.group, rows.coordinates[source]!, from, to, input.bounds + 2 * (axis * slices + slice));
  });
}

// prettier-ignore
function measureAxis(
  f64: Float64Array, i32: Int32Array, group: number, column: number, from: number, to: number, bounds: number,
): void {
  let least = Infinity;
  let most = -Infinity;
  for (let row = from; row < to; row++) {
    if (i32[group + row]! < 0) continue;
    const value = f64[column + row]!;
    if (value < least) least = value;
    if (value > most) most = value;
  }
  f64[bounds] = least;
  f64[bounds + 1] = most;
}

interface Keying {
  readonly rows: IndexRows;
  readonly axes: readonly GridAxis[];
  readonly groups: IntColumn;
  readonly sort: Sort;
}

export function keyRows({ f64, i32 }: Memory, input: Keying, slice: number, slices: number): void {
  const { rows, sort } = input;
  const from = sliceStart(rows.count, slice, slices);
  const to = sliceStart(rows.count, slice + 1, slices);
  findCells(f64, i32, input.axes, input.groups, rows.group, rows.coordinates, from, to, sort.keys);
  if (sort.buckets > 1) countBuckets(i32, sort.keys, from, to, sort.shift, sort.cursors + slice * sort.buckets);
}

/** Writes the cell of each point from `from` up to `to`, or -1 for a point in no group. */
// prettier-ignore
export function findCells(
  f64: Float64Array, i32: Int32Array, axes: readonly GridAxis[], groups: number,
  group: number, columns: readonly number[], from: number, to: number, keys: number,
): void {
  const count = axes.length;
  const [x, y = x, z = x] = axes as [GridAxis, GridAxis?, GridAxis?];
  const xs = columns[x.source]! | 0, ys = columns[y.source]! | 0, zs = columns[z.source]! | 0;
  const originX = +x.origin, originY = +y.origin, originZ = +z.origin;
  for (let point = from; point < to; point++) {
    const picked = i32[group + point]!;
    if (picked < 0) {
      i32[keys + point] = -1;
      continue;
    }
    const layout = i32[groups + 2 * picked + 1]!;
    let cell = 0;
    for (let axis = count - 1; axis >= 0; axis--) {
      const at = layout + axis * AXIS_WORDS;
      const cells = i32[2 * (at + CELLS)]!;
      const offset =
        axis === 0 ? f64[xs + point]! - originX : axis === 1 ? f64[ys + point]! - originY : f64[zs + point]! - originZ;
      cell = (Math.imul(cell, cells) + wrap(position(f64, at, offset) | 0, cells)) | 0;
    }
    i32[keys + point] = i32[groups + 2 * picked]! + cell;
  }
}

/** Writes the layout for groups of up to `rows` rows, and returns how many cells each has. */
// prettier-ignore
function writeLayout(
  { f64, i32 }: Memory, layout: number, terrain: Terrain, axes: GridAxis[], rows: number, choose: CellChoice,
): number {
  const sizes = cellSizes(terrain, rows, choose);
  const below = axes.map((axis, at) => Math.ceil(clamp((axis.origin - axis.least) / sizes[at]!, 0, MAX_CELL_NUMBER)));
  const above = axes.map((axis, at) => clamp((axis.most - axis.origin) / sizes[at]!, 0, MAX_CELL_NUMBER));
  const counts = cellCounts(terrain, rows, sizes, above.map((cells, at) => below[at]! + Math.floor(cells) + 1));
  for (let axis = 0; axis < MAX_GRID_AXES; axis++) {
    const at = layout + axis * AXIS_WORDS;
    const cells = counts[axis] ?? 1;
    // A whole number of turns keeps positions positive and the seam at the origin.
    const bias = Math.ceil((below[axis] ?? 0) / cells) * cells;
    f64[at + SCALE] = 1 / (sizes[axis] ?? 1);
    f64[at + BIAS] = bias;
    f64[at + TOP] = bias + (above[axis] ?? 0);
    i32[2 * (at + CELLS)] = cells;
  }
  return product(counts);
}

/** The statistics' extent, cut to the rows' true bounds, or those bounds if the two have nothing in common. */
function fitAxis(source: number, statistics: QueryStatistics, least: number, most: number): Axis {
  const extent = statistics.extent[source]!;
  const margin = (extent.high - extent.low) * EXTENT_MARGIN;
  const low = Math.max(least, extent.low - margin);
  const high = Math.min(most, extent.high + margin);
  const width = statistics.width[source]!;
  return low < high ? describeAxis(source, low, high, width) : describeAxis(source, least, most, width);
}

/** Sorts the rows by group and cell, on the axes `sources`. */
export function buildGrid(
  context: IndexContext,
  statistics: QueryStatistics,
  rows: IndexRows,
  sources: readonly number[],
  choose: CellChoice,
): Grid {
  // Each slice counts every group, which only pays while groups are few.
  const slices = sliceCount(rows.count - rows.groups * context.threads, context.threads);
  const sizes = context.ints(slices * rows.groups);
  const bounds = context.floats(2 * slices * sources.length);
  const groups = context.ints(2 * rows.groups);
  const layouts = context.floats(SIZE_CLASSES * LAYOUT_WORDS);
  context.run(measureRows, { rows, sources, sizes, bounds }, slices);

  const { f64, i32 } = context.memory;
  const largest = new Array<number>(SIZE_CLASSES).fill(0);
  let count = 0;
  let squares = 0;
  for (let group = 0; group < rows.groups; group++) {
    let size = 0;
    for (let slice = 0; slice < slices; slice++) size += i32[sizes + slice * rows.groups + group]!;
    const sizeClass = (i32[sizes + group] = Math.clz32(size));
    largest[sizeClass] = Math.max(largest[sizeClass]!, size, 1);
    count += size;
    squares += size * size;
  }

  const fitted: Axis[] = [];
  const axes = sources.map((source, axis) => {
    let least = Infinity;
    let most = -Infinity;
    for (let slice = 0; slice < slices; slice++) {
      least = Math.min(least, f64[bounds + 2 * (axis * slices + slice)]!);
      most = Math.max(most, f64[bounds + 2 * (axis * slices + slice) + 1]!);
    }
    fitted.push(fitAxis(source, statistics, least, most));
    return { source, origin: fitted[axis]!.low, least, most };
  });
  const terrain = survey(fitted, statistics, squares / count);
  const classCells = largest.map(
    (size, at) => size && writeLayout(context.memory, layouts + at * LAYOUT_WORDS, terrain, axes, size, choose),
  );
  let cells = 0;
  for (let group = 0; group < rows.groups; group++) {
    const sizeClass = i32[sizes + group]!;
    i32[groups + 2 * group] = cells;
    i32[groups + 2 * group + 1] = layouts + sizeClass * LAYOUT_WORDS;
    cells += classCells[sizeClass]!;
  }

  const sort = planSort(context, rows.count, count, cells);
  context.run(keyRows, { rows, axes, groups, sort }, sort.slices);
  sortRows(context, sort);
  return { axes, groups, cells, starts: sort.starts, order: sort.order, count };
}
