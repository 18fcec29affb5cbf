// A stable counting sort of rows by cell. Large or threaded sorts first deal the rows into buckets of adjacent cells,
// so that each bucket is sorted within the cache and apart from the others.
import type { FloatColumn, IndexContext, IntColumn, Memory } from '@tercio/core';
import { shiftBelow, sliceCount, sliceStart } from './slices.js';

/** Up to this many cells, one pass is quicker than two. */
const MAX_DIRECT_CELLS = 500_000;
const MAX_BUCKETS = 256;

export interface Sort {
  readonly rows: number;
  /** How many rows are in a cell. */
  readonly count: number;
  readonly cells: number;
  readonly slices: number;
  /** Each row's cell, or -1. */
  readonly keys: IntColumn;
  /** A cell's bucket is `cell >> shift`. */
  readonly shift: number;
  readonly buckets: number;
  /** For each slice and bucket: first a count of rows, then the next place to deal one to. */
  readonly cursors: IntColumn;
  readonly dealtKeys: IntColumn;
  readonly dealtRows: IntColumn;
  readonly starts: IntColumn;
  readonly order: IntColumn;
  /** Two columns to carry along, or none: their values go in pairs to `dealtPoints` and then to `points`. */
  readonly carried: readonly FloatColumn[];
  readonly dealtPoints: FloatColumn;
  readonly points: FloatColumn;
}

export function planSort(
  context: IndexContext,
  rows: number,
  count: number,
  cells: number,
  carried: readonly FloatColumn[],
): Sort {
  const slices = sliceCount(rows, context.threads);
  const shift = shiftBelow(cells, slices === 1 && cells <= MAX_DIRECT_CELLS ? 1 : MAX_BUCKETS);
  const buckets = (cells >> shift) + 1;
  const cursors = context.ints(slices * buckets);
  context.memory.i32.fill(0, cursors, cursors + slices * buckets);
  const keys = context.ints(rows);
  const dealtKeys = buckets > 1 ? context.ints(count) : keys;
  const dealtRows = buckets > 1 ? context.ints(count) : 0;
  const starts = context.ints(cells + 1);
  const order = context.ints(count);
  const points = carried.length > 0 ? context.floats(2 * count) : 0;
  const dealtPoints = points !== 0 && buckets > 1 ? context.floats(2 * count) : 0;
  const dealt = { dealtKeys, dealtRows, dealtPoints };
  return { rows, count, cells, slices, keys, shift, buckets, cursors, starts, order, carried, points, ...dealt };
}

/** Finishes a sort whose keys are written and, if it has several buckets, counted. */
export function sortRows(context: IndexContext, sort: Sort): void {
  const { f64, i32 } = context.memory;
  i32[sort.starts + sort.cells] = sort.count;
  if (sort.buckets === 1) return sortCells(f64, i32, sort, 0, sort.rows, 0, sort.cells);
  startBuckets(i32, sort.cursors, sort.buckets, sort.slices);
  context.run(dealRows, sort, sort.slices);
  context.run(sortBuckets, sort, sort.slices);
}

/** Turns each slice's count for each bucket into its first place there, and returns the total. */
export function startBuckets(i32: Int32Array, cursors: number, buckets: number, slices: number): number {
  let place = 0;
  for (let bucket = 0; bucket < buckets; bucket++) {
    for (let at = cursors + bucket; at < cursors + slices * buckets; at += buckets) {
      const size = i32[at]!;
      i32[at] = place;
      place += size;
    }
  }
  return place;
}

/** Adds one to `counts[key >> shift]` for each key that is not negative. */
export function countBuckets(i32: Int32Array, keys: number, from: number, to: number, shift: number, counts: number) {
  for (let at = keys + from, end = keys + to; at < end; at++) {
    const key = i32[at]!;
    if (key >= 0) i32[counts + (key >> shift)]!++;
  }
}

export function dealRows({ f64, i32 }: Memory, sort: Sort, slice: number, slices: number): void {
  const { keys, shift, dealtKeys, dealtRows, dealtPoints } = sort;
  const [xs = 0, ys = 0] = sort.carried;
  const cursors = sort.cursors + slice * sort.buckets;
  const to = sliceStart(sort.rows, slice + 1, slices);
  for (let row = sliceStart(sort.rows, slice, slices); row < to; row++) {
    const key = i32[keys + row]!;
    if (key < 0) continue;
    const place = i32[cursors + (key >> shift)]!++;
    i32[dealtKeys + place] = key;
    i32[dealtRows + place] = row;
    if (dealtPoints === 0) continue;
    f64[dealtPoints + 2 * place] = f64[xs + row]!;
    f64[dealtPoints + 2 * place + 1] = f64[ys + row]!;
  }
}

export function sortBuckets({ f64, i32 }: Memory, sort: Sort, slice: number, slices: number): void {
  // After dealing, the last slice's cursors stand at the buckets' ends.
  const ends = sort.cursors + (sort.slices - 1) * sort.buckets;
  for (let bucket = 0, from = 0; bucket < sort.buckets; from = i32[ends + bucket++]!) {
    if (Math.floor((from * slices) / (sort.count + 1)) !== slice) continue;
    const endCell = Math.min((bucket + 1) << sort.shift, sort.cells);
    sortCells(f64, i32, sort, from, i32[ends + bucket]!, bucket << sort.shift, endCell);
  }
}

function sortCells(
  f64: Float64Array,
  i32: Int32Array,
  sort: Sort,
  from: number,
  to: number,
  firstCell: number,
  endCell: number,
): void {
  const { dealtKeys, starts } = sort;
  i32.fill(0, starts + firstCell, starts + endCell);
  countBuckets(i32, dealtKeys, from, to, 0, starts);
  countsToEnds(i32, starts + firstCell, starts + endCell, from);
  placeRows(f64, i32, sort, from, to);
}

function countsToEnds(i32: Int32Array, from: number, to: number, total: number): void {
  for (let at = from; at < to; at++) i32[at] = total = (total + i32[at]!) | 0;
}

/** Fills each cell from its end, which leaves `starts` true to its name. Rows that were not dealt are read in place. */
// prettier-ignore
function placeRows(f64: Float64Array, i32: Int32Array, sort: Sort, from: number, to: number): void {
  const keys = sort.dealtKeys | 0, rows = sort.dealtRows | 0, ends = sort.starts | 0, order = sort.order | 0;
  const points = sort.points | 0, stride = rows === 0 ? 0 : 1;
  const xs = rows === 0 ? (sort.carried[0] ?? 0) : sort.dealtPoints;
  const ys = rows === 0 ? (sort.carried[1] ?? 0) : sort.dealtPoints + 1;
  for (let at = (to - 1) | 0; at >= from; at--) {
    const key = i32[(keys + at) | 0]!;
    if (key < 0) continue;
    const place = --i32[(ends + key) | 0]!;
    i32[(order + place) | 0] = rows === 0 ? at : i32[(rows + at) | 0]!;
    if (points === 0) continue;
    f64[(points + (place << 1)) | 0] = f64[(xs + (at << stride)) | 0]!;
    f64[(points + (place << 1) + 1) | 0] = f64[(ys + (at << stride)) | 0]!;
  }
}
