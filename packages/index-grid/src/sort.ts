// A stable counting sort of rows by cell. Large or threaded sorts first deal the rows into buckets of adjacent cells,
// so that each bucket is sorted within the cache and apart from the others.
import type { IndexContext, IntColumn, Memory } from '@tercio/core';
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
}

export function planSort(context: IndexContext, rows: number, count: number, cells: number): Sort {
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
  return { rows, count, cells, slices, keys, shift, buckets, cursors, dealtKeys, dealtRows, starts, order };
}

/** Finishes a sort whose keys are written and, if it has several buckets, counted. */
export function sortRows(context: IndexContext, sort: Sort): void {
  const { i32 } = context.memory;
  i32[sort.starts + sort.cells] = sort.count;
  if (sort.buckets === 1) return sortCells(i32, sort, 0, sort.rows, 0, sort.cells);
  let place = 0;
  for (let bucket = 0; bucket < sort.buckets; bucket++) {
    for (let slice = 0; slice < sort.slices; slice++) {
      const at = sort.cursors + slice * sort.buckets + bucket;
      const size = i32[at]!;
      i32[at] = place;
      place += size;
    }
  }
  context.run(dealRows, sort, sort.slices);
  context.run(sortBuckets, sort, sort.slices);
}

/** Adds one to `counts[key >> shift]` for each key that is not negative. */
export function countBuckets(i32: Int32Array, keys: number, from: number, to: number, shift: number, counts: number) {
  for (let at = keys + from, end = keys + to; at < end; at++) {
    const key = i32[at]!;
    if (key >= 0) i32[counts + (key >> shift)]!++;
  }
}

export function dealRows({ i32 }: Memory, sort: Sort, slice: number, slices: number): void {
  const { keys, shift, dealtKeys, dealtRows } = sort;
  const cursors = sort.cursors + slice * sort.buckets;
  const to = sliceStart(sort.rows, slice + 1, slices);
  for (let row = sliceStart(sort.rows, slice, slices); row < to; row++) {
    const key = i32[keys + row]!;
    if (key < 0) continue;
    const place = i32[cursors + (key >> shift)]!++;
    i32[dealtKeys + place] = key;
    i32[dealtRows + place] = row;
  }
}

export function sortBuckets({ i32 }: Memory, sort: Sort, slice: number, slices: number): void {
  // After dealing, the last slice's cursors stand at the buckets' ends.
  const ends = sort.cursors + (sort.slices - 1) * sort.buckets;
  for (let bucket = 0, from = 0; bucket < sort.buckets; from = i32[ends + bucket++]!) {
    if (Math.floor((from * slices) / (sort.count + 1)) !== slice) continue;
    const endCell = Math.min((bucket + 1) << sort.shift, sort.cells);
    sortCells(i32, sort, from, i32[ends + bucket]!, bucket << sort.shift, endCell);
  }
}

function sortCells(i32: Int32Array, sort: Sort, from: number, to: number, firstCell: number, endCell: number): void {
  const { dealtKeys, starts } = sort;
  i32.fill(0, starts + firstCell, starts + endCell);
  countBuckets(i32, dealtKeys, from, to, 0, starts);
  countsToEnds(i32, starts + firstCell, starts + endCell, from);
  placeRows(i32, dealtKeys, sort.dealtRows, from, to, starts, sort.order);
}

function countsToEnds(i32: Int32Array, from: number, to: number, total: number): void {
  for (let at = from; at < to; at++) i32[at] = total = (total + i32[at]!) | 0;
}

/** Fills each cell from its end, which leaves `ends` holding the starts. Without `rows`, a key's place is its row. */
// prettier-ignore
function placeRows(
  i32: Int32Array, keys: number, rows: number, from: number, to: number, ends: number, order: number,
): void {
  for (let at = to - 1; at >= from; at--) {
    const key = i32[keys + at]!;
    if (key >= 0) i32[order + --i32[ends + key]!] = rows === 0 ? at : i32[rows + at]!;
  }
}
