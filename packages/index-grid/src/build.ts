import {
  floatsAt,
  intsAt,
  sliceStart,
  type FloatColumn,
  type IndexContext,
  type IndexRows,
  type IntColumn,
  type Memory,
  type QueryStatistics,
  type RowOrder,
} from '@tercio/core';
import { kernels } from './kernels.js';
import {
  cellCounts,
  cellSizes,
  clamp,
  describeAxis,
  MAX_CELL_NUMBER,
  survey,
  type Axis,
  type CellChoice,
  type Terrain,
} from './layout.js';
import { sliceCount } from './slices.js';
import { countKeys, finishSort, planSort, type Buckets } from './sort.js';

/** Groups share a layout when they are within the same power of four of the largest. */
const SIZE_CLASSES = 16;
/** The statistics' extent leaves out the tails, so it is widened by this part on each side. */
const EXTENT_MARGIN = 0.25;

/** The size of ../assembly's `Layout`. */
const LAYOUT_WORDS = 22;
/** For each slice: the least x and y, the most, and then the same for z. */
const BOUNDS_WORDS = 8;
/** Keeps two slices' counts off one cache line. */
const LINE_INTS = 16;

export interface Grid extends RowOrder {
  /** The places in the query of x, and of y and z if they are used. */
  readonly sources: readonly number[];
  /** For each group, its first cell and the address of its layout. */
  readonly groups: IntColumn;
  readonly cells: number;
  /** For each cell, and one past the last, its first place in `order`. */
  readonly starts: IntColumn;
}

interface Bounds {
  readonly least: number;
  readonly most: number;
}

/** One axis of a layout. ../assembly/layout.ts says how it is read. */
interface Ruler extends Bounds {
  readonly origin: number;
  readonly scale: number;
  readonly top: number;
  readonly cells: number;
}

interface Columns {
  readonly count: number;
  readonly group: IntColumn;
  /** x, y and z. An axis that is not used repeats x. */
  readonly points: readonly FloatColumn[];
}

interface Measure {
  readonly columns: Columns;
  readonly axes: number;
  /** For each slice, `stride` apart, the size of each group from group -1 on. */
  readonly sizes: IntColumn;
  readonly stride: number;
  readonly bounds: FloatColumn;
}

/** Sorts the rows by group and cell, on the axes `sources`. */
export function buildGrid(
  context: IndexContext,
  statistics: QueryStatistics,
  rows: IndexRows,
  sources: readonly number[],
  choose: CellChoice,
): Grid {
  const points = [0, 1, 2].map((axis) => rows.coordinates[sources[axis] ?? sources[0]!]!);
  const columns = { count: rows.count, group: rows.group, points };
  // Each slice counts every group, which only pays while groups are few.
  const slices = sliceCount(rows.count - rows.groups * context.threads, context.threads);
  const stride = rows.groups + LINE_INTS;
  const sizes = context.ints(slices * stride) + 1;
  const measured = context.floats(slices * BOUNDS_WORDS);
  const groups = context.ints(2 * rows.groups);
  context.run(measureRows, { columns, axes: sources.length, sizes, stride, bounds: measured }, slices);

  const { classes, typicalRows } = classifyGroups(context.memory.i32, sizes, stride, rows.groups, slices);
  const bounds = sources.map((_, axis) => mergeBounds(context.memory.f64, measured + (axis < 2 ? axis : 4), slices));
  const axes = sources.map((source, axis) => fitAxis(source, statistics, bounds[axis]!));
  const terrain = survey(axes, statistics, typicalRows);
  let cells = 0;
  for (const sizeClass of classes) {
    if (!sizeClass) continue;
    const rulers = makeRulers(terrain, bounds, Math.max(1, sizeClass.rows / sizeClass.groups), choose);
    sizeClass.layout = storeLayout(context, rulers);
    sizeClass.nextCell = cells;
    sizeClass.cells = rulers[0].cells * rulers[1].cells * rulers[2].cells;
    cells += sizeClass.cells * sizeClass.groups;
  }
  const { i32 } = context.memory;
  for (let group = 0; group < rows.groups; group++) {
    const sizeClass = classes[i32[sizes + group]!]!;
    i32[groups + 2 * group] = sizeClass.nextCell;
    i32[groups + 2 * group + 1] = sizeClass.layout;
    sizeClass.nextCell += sizeClass.cells;
  }

  const sort = planSort(context, rows.count, cells);
  context.run(keyRows, { columns, groups, sort }, sort.slices);
  return { sources, groups, cells, starts: sort.starts, order: sort.order, count: finishSort(context, sort) };
}

export function measureRows(memory: Memory, input: Measure, slice: number, slices: number): void {
  const { count, group, points } = input.columns;
  const [from, to] = [sliceStart(count, slice, slices), sliceStart(count, slice + 1, slices)];
  const sizes = input.sizes + slice * input.stride;
  for (let axis = 0; axis < input.axes; axis += 2) {
    memory.i32.fill(0, sizes - 1, sizes - 1 + input.stride);
    const [xs, ys] = [floatsAt(points[axis]!), floatsAt(points[axis + 1] ?? points[axis]!)];
    const bounds = floatsAt(input.bounds + slice * BOUNDS_WORDS + 2 * axis);
    kernels(memory).measureRows(intsAt(group), xs, ys, from, to, intsAt(sizes), bounds);
  }
}

export function keyRows(
  memory: Memory,
  { columns: { count, group, points }, groups, sort }: { columns: Columns; groups: IntColumn; sort: Buckets },
  slice: number,
  slices: number,
): void {
  const [from, to] = [sliceStart(count, slice, slices), sliceStart(count, slice + 1, slices)];
  kernels(memory).keyRows(intsAt(groups), intsAt(group), ...points.map(floatsAt), from, to, intsAt(sort.keys));
  countKeys(memory, sort, slice);
}

/** Adds up the slices' counts, and leaves each group's size class in the first slice's. */
function classifyGroups(i32: Int32Array, sizes: number, stride: number, groups: number, slices: number) {
  let count = 0;
  let squares = 0;
  let largest = 1;
  for (let at = sizes; at < sizes + groups; at++) {
    for (let slice = 1; slice < slices; slice++) i32[at]! += i32[at + slice * stride]!;
    count += i32[at]!;
    squares += i32[at]! * i32[at]!;
    largest = Math.max(largest, i32[at]!);
  }
  const classes = new Array<Record<'groups' | 'rows' | 'cells' | 'nextCell' | 'layout', number> | undefined>(
    SIZE_CLASSES,
  );
  for (let at = sizes; at < sizes + groups; at++) {
    const size = i32[at]!;
    i32[at] = (31 - Math.clz32(largest / Math.max(1, size))) >> 1;
    const sizeClass = (classes[i32[at]!] ??= { groups: 0, rows: 0, cells: 0, nextCell: 0, layout: 0 });
    sizeClass.groups++;
    sizeClass.rows += size;
  }
  return { classes, typicalRows: squares / count };
}

function mergeBounds(f64: Float64Array, measured: number, slices: number): Bounds {
  let least = Infinity;
  let most = -Infinity;
  for (let at = measured; at < measured + slices * BOUNDS_WORDS; at += BOUNDS_WORDS) {
    least = Math.min(least, f64[at]!);
    most = Math.max(most, f64[at + 2]!);
  }
  return { least, most };
}

/** Stores a `Layout`, and returns its address. */
function storeLayout(context: IndexContext, [x, y, z]: readonly [Ruler, Ruler, Ruler]): number {
  const at = context.floats(LAYOUT_WORDS);
  const lanes = (a: Ruler, b: Ruler): number[] => [
    a.origin,
    b.origin,
    a.scale,
    b.scale,
    a.top,
    b.top,
    a.least,
    b.least,
    a.most,
    b.most,
  ];
  const { f64, i32 } = context.memory;
  i32.set([x.cells, y.cells, z.cells], 2 * at);
  f64.set(lanes(x, y), at + 2);
  f64.set(lanes(z, z), at + 12);
  return floatsAt(at);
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
  const rulers = axes.map(({ low }, at): Ruler => {
    const cells = counts[at]!;
    // Moving the origin by whole turns keeps positions positive, and the seam at the extent's edge.
    const turns = Math.ceil(below[at]! / cells) * cells;
    const { least, most } = bounds[at]!;
    return {
      origin: low - turns * sizes[at]!,
      scale: 1 / sizes[at]!,
      top: turns + above[at]!,
      cells,
      least,
      most,
    };
  });
  const x = rulers[0]!;
  const unused = { origin: 0, scale: 1, top: 0, cells: 1, least: -Infinity, most: Infinity };
  return [x, rulers[1] ?? unused, rulers[2] ?? unused];
}
