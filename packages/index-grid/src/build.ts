import type { FloatColumn, IndexContext, IndexRows, IntColumn, Memory, QueryStatistics } from '@tercio/core';
import { findCells, type Grid, type Layout, type Ruler } from './cells.js';
import { cellCounts, cellSizes, clamp, describeAxis, MAX_CELL_NUMBER, survey } from './layout.js';
import type { Axis, CellChoice, Terrain } from './layout.js';
import { sliceCount, sliceStart } from './slices.js';
import { countBuckets, planSort, sortRows, type Sort } from './sort.js';

/** Groups share a layout when they are within the same power of four of the largest. */
const SIZE_CLASSES = 16;
/** The statistics' extent leaves out the tails, so it is widened by this part on each side. */
const EXTENT_MARGIN = 0.25;

interface Bounds {
  readonly least: number;
  readonly most: number;
}

interface Measure {
  readonly rows: IndexRows;
  readonly sources: readonly number[];
  /** For each slice, the size of each group and the bounds of each axis. */
  readonly sizes: IntColumn;
  readonly bounds: FloatColumn;
}

interface Keying {
  readonly rows: IndexRows;
  readonly layouts: readonly Layout[];
  readonly bases: IntColumn;
  readonly sort: Sort;
}

/** Sorts the rows by group and cell, on the axes `sources`, and perhaps two `carried` columns with them. */
export function buildGrid(
  context: IndexContext,
  statistics: QueryStatistics,
  rows: IndexRows,
  sources: readonly number[],
  choose: CellChoice,
  carried: readonly FloatColumn[] = [],
): Grid {
  // Each slice counts every group, which only pays while groups are few.
  const slices = sliceCount(rows.count - rows.groups * context.threads, context.threads);
  const sizes = context.ints(slices * rows.groups);
  const measured = context.floats(2 * slices * sources.length);
  const bases = context.ints(rows.groups);
  context.run(measureRows, { rows, sources, sizes, bounds: measured }, slices);

  const { f64, i32 } = context.memory;
  const { classes, count, typicalRows } = classifyGroups(i32, sizes, rows.groups, slices);
  const bounds = sources.map((_, axis) => mergeBounds(f64, measured + 2 * axis * slices, slices));
  const axes = sources.map((source, axis) => fitAxis(source, statistics, bounds[axis]!));
  const terrain = survey(axes, statistics, typicalRows);
  const layouts: Layout[] = [];
  let cells = 0;
  for (const sizeClass of classes) {
    if (!sizeClass) continue;
    const [x, y, z] = makeRulers(terrain, bounds, Math.max(1, sizeClass.rows / sizeClass.groups), choose);
    sizeClass.nextCell = cells;
    sizeClass.cells = x.cells * y.cells * z.cells;
    cells += sizeClass.cells * sizeClass.groups;
    layouts.push({ firstCell: sizeClass.nextCell, endCell: cells, x, y, z });
  }
  for (let group = 0; group < rows.groups; group++) {
    const sizeClass = classes[i32[sizes + group]!]!;
    i32[bases + group] = sizeClass.nextCell;
    sizeClass.nextCell += sizeClass.cells;
  }

  const sort = planSort(context, count > 0 ? rows.count : 0, count, cells, carried);
  if (count > 0) context.run(keyRows, { rows, layouts, bases, sort }, sort.slices);
  sortRows(context, sort);
  return {
    axes: sources.length,
    layouts,
    bases,
    cells,
    starts: sort.starts,
    points: sort.points,
    order: sort.order,
    count,
  };
}

export function measureRows({ f64, i32 }: Memory, input: Measure, slice: number, slices: number): void {
  const { rows, sources } = input;
  const from = sliceStart(rows.count, slice, slices);
  const to = sliceStart(rows.count, slice + 1, slices);
  const sizes = input.sizes + slice * rows.groups;
  i32.fill(0, sizes, sizes + rows.groups);
  for (let axis = 0; axis < sources.length; axis += 2) {
    const next = Math.min(axis + 1, sources.length - 1);
    const columns = [axis, next].map((at) => rows.coordinates[sources[at]!]!);
    const outputs = [axis, next].map((at) => input.bounds + 2 * (at * slices + slice));
    measurePair(f64, i32, rows.group, columns, from, to, axis === 0 ? sizes : 0, outputs);
  }
}

/** Bounds two columns in one pass, and counts the groups too unless `sizes` is 0. */
// prettier-ignore
function measurePair(
  f64: Float64Array, i32: Int32Array, group: number, columns: number[],
  from: number, to: number, sizes: number, outputs: number[],
): void {
  const xs = columns[0]! | 0, ys = columns[1]! | 0;
  let leastX = Infinity, mostX = -Infinity, leastY = Infinity, mostY = -Infinity;
  for (let row = from | 0; row < to; row++) {
    const picked = i32[(group + row) | 0]!;
    if (picked < 0) continue;
    if (sizes !== 0) i32[(sizes + picked) | 0]!++;
    const x = f64[(xs + row) | 0]!, y = f64[(ys + row) | 0]!;
    if (x < leastX) leastX = x;
    if (x > mostX) mostX = x;
    if (y < leastY) leastY = y;
    if (y > mostY) mostY = y;
  }
  f64[outputs[0]!] = leastX;
  f64[outputs[0]! + 1] = mostX;
  f64[outputs[1]!] = leastY;
  f64[outputs[1]! + 1] = mostY;
}

export function keyRows({ f64, i32 }: Memory, { rows, layouts, bases, sort }: Keying, slice: number, slices: number) {
  const from = sliceStart(rows.count, slice, slices);
  const to = sliceStart(rows.count, slice + 1, slices);
  for (const layout of layouts) findCells(f64, i32, layout, bases, rows.group, rows.coordinates, from, to, sort.keys);
  if (sort.buckets > 1) countBuckets(i32, sort.keys, from, to, sort.shift, sort.cursors + slice * sort.buckets);
}

/** Adds up the slices' counts, and leaves each group's size class in the first slice's. */
function classifyGroups(i32: Int32Array, sizes: number, groups: number, slices: number) {
  let count = 0;
  let squares = 0;
  let largest = 1;
  for (let at = sizes; at < sizes + groups; at++) {
    for (let slice = 1; slice < slices; slice++) i32[at]! += i32[at + slice * groups]!;
    count += i32[at]!;
    squares += i32[at]! * i32[at]!;
    largest = Math.max(largest, i32[at]!);
  }
  const classes = new Array<{ groups: number; rows: number; cells: number; nextCell: number } | undefined>(
    SIZE_CLASSES,
  );
  for (let at = sizes; at < sizes + groups; at++) {
    const size = i32[at]!;
    i32[at] = (31 - Math.clz32(largest / Math.max(1, size))) >> 1;
    const sizeClass = (classes[i32[at]!] ??= { groups: 0, rows: 0, cells: 0, nextCell: 0 });
    sizeClass.groups++;
    sizeClass.rows += size;
  }
  return { classes, count, typicalRows: squares / count };
}

function mergeBounds(f64: Float64Array, measured: number, slices: number): Bounds {
  let least = Infinity;
  let most = -Infinity;
  for (let at = measured; at < measured + 2 * slices; at += 2) {
    least = Math.min(least, f64[at]!);
    most = Math.max(most, f64[at + 1]!);
  }
  return { least, most };
}

/** The statistics' extent, cut to the rows' true bounds, or those bounds if too little of it is left. */
function fitAxis(source: number, statistics: QueryStatistics, { least, most }: Bounds): Axis {
  const extent = statistics.extent[source]!;
  const margin = (extent.high - extent.low) * EXTENT_MARGIN;
  const low = Math.max(least, extent.low - margin);
  const high = Math.min(most, extent.high + margin);
  const width = statistics.width[source]!;
  // An extent that one probe covers cannot guide the cells.
  const usable = high - low > (width < Infinity ? width : 0);
  return usable ? describeAxis(source, low, high, width) : describeAxis(source, least, most, width);
}

function makeRulers(terrain: Terrain, bounds: Bounds[], rows: number, choose: CellChoice): [Ruler, Ruler, Ruler] {
  const { axes } = terrain;
  const sizes = cellSizes(terrain, rows, choose);
  const below = axes.map(({ low }, at) => Math.ceil(clamp((low - bounds[at]!.least) / sizes[at]!, 0, MAX_CELL_NUMBER)));
  const above = axes.map(({ low }, at) => clamp((bounds[at]!.most - low) / sizes[at]!, 0, MAX_CELL_NUMBER));
  const spans = above.map((cells, at) => below[at]! + Math.floor(cells) + 1);
  const counts = cellCounts(terrain, rows, sizes, spans);
  const rulers = axes.map(({ source, low }, at): Ruler => {
    const cells = counts[at]!;
    // Moving the origin by whole turns keeps positions positive, and the seam at the extent's edge.
    const turns = Math.ceil(below[at]! / cells) * cells;
    const { least, most } = bounds[at]!;
    return {
      source,
      origin: low - turns * sizes[at]!,
      scale: 1 / sizes[at]!,
      top: turns + above[at]!,
      cells,
      least,
      most,
    };
  });
  const x = rulers[0]!;
  const unused = { source: x.source, origin: 0, scale: 1, top: 0, cells: 1, least: x.least, most: x.most };
  return [x, rulers[1] ?? unused, rulers[2] ?? unused];
}
