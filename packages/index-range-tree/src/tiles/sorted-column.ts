import type { FloatColumn, IndexContext, IntColumn, Memory } from '@tercio/core';
import { bucketOf } from './tiling.js';

/** One column of the rows, sorted within each cell by a bucket sort whose buckets then speed up searches. */
export interface SortedColumn {
  readonly keys: FloatColumn;
  /** For each rank, where in its cell the row lay before sorting. Equal keys keep their order. */
  readonly order: IntColumn;
  /** For each bucket of a cell and one more, the first rank in it. */
  readonly directory: IntColumn;
  /** For each cell, the `low` and `scale` of its buckets. */
  readonly scales: FloatColumn;
}

const BUCKETS_PER_ROW = 2;
/** A search may read this far past the last key. */
const SEARCH_SLACK = 4;
/** Insertion sort alone is too slow for a bucket fuller than this. */
const MAX_PLAIN_BUCKET = 24;
const RANGE_SAMPLES = 16;

export function allocateSorted(context: IndexContext, rows: number, cells: number): SortedColumn {
  return {
    keys: context.floats(rows + SEARCH_SLACK),
    order: context.ints(rows),
    directory: context.ints(BUCKETS_PER_ROW * rows + cells),
    scales: context.floats(2 * cells),
  };
}

/** Doubles of working memory that `sortCell` needs. */
export const sortSpace = (rows: number): number => rows + ((rows + 1) >> 1);

/** Sorts the `count` keys from `start` on, with NaN taken as infinity. */
export function sortCell(
  memory: Pick<Memory, 'f64' | 'i32'>,
  column: SortedColumn,
  cell: number,
  start: number,
  count: number,
  spare: FloatColumn,
) {
  const { f64, i32 } = memory;
  const keys = (column.keys + start) | 0;
  const order = (column.order + start) | 0;
  const directory = (column.directory + BUCKETS_PER_ROW * start + cell) | 0;
  const scales = (column.scales + 2 * cell) | 0;
  const bucketCount = BUCKETS_PER_ROW * count;
  const buckets = 2 * (spare + count);
  fitBuckets(f64, keys, count, spare, scales);
  i32.fill(0, directory, directory + bucketCount + 1);
  countBuckets(f64, i32, spare, count, scales, buckets, directory);
  const fullest = accumulate(i32, directory, bucketCount + 1);
  fillBuckets(f64, i32, spare, count, buckets, keys, order);
  if (fullest > MAX_PLAIN_BUCKET) {
    for (let bucket = directory; bucket < directory + bucketCount; bucket++) {
      const first = i32[bucket]!;
      const size = i32[bucket + 1]! - first;
      if (size <= MAX_PLAIN_BUCKET) continue;
      // Shell sort; the pass below is its last.
      for (let gap = (size * 0.44) | 1; gap > 1; gap = (gap * 0.44) | 1)
        insertionSort(f64, i32, keys + first, order + first, size, gap);
    }
  }
  insertionSort(f64, i32, keys, order, count, 1);
}

/** Copies the keys to `spare`, and spreads the buckets over them, outliers aside. */
function fitBuckets(f64: Float64Array, keys: number, count: number, spare: number, scales: number) {
  let low = Infinity;
  let high = -Infinity;
  for (let row = 0; row < count; row++) {
    const key = f64[keys + row]!;
    f64[spare + row] = key;
    if (key - key === 0) {
      if (key < low) low = key;
      if (key > high) high = key;
    } else if (key !== key) f64[spare + row] = Infinity;
  }
  if (count > 4 * RANGE_SAMPLES) {
    // Outliers are rare, so one of two samples is very likely free of them.
    for (let offset = 0; offset < 2; offset++) {
      let least = Infinity;
      let most = -Infinity;
      for (let row = offset; row < count; row += (count / RANGE_SAMPLES) | 1) {
        least = Math.min(least, f64[spare + row]!);
        most = Math.max(most, f64[spare + row]!);
      }
      const margin = 2 * (most - least);
      if (margin > 0 && least - margin > low) low = least - margin;
      if (margin > 0 && most + margin < high) high = most + margin;
    }
  }
  f64[scales] = low;
  f64[scales + 1] = high > low ? (BUCKETS_PER_ROW * count) / (high - low) : 0;
}

function countBuckets(
  f64: Float64Array,
  i32: Int32Array,
  keys: number,
  count: number,
  scales: number,
  buckets: number,
  directory: number,
) {
  const low = f64[scales]!;
  const scale = f64[scales + 1]!;
  const last = BUCKETS_PER_ROW * count - 1;
  for (let row = 0; row < count; row++) {
    const bucket = directory + bucketOf(f64[keys + row]!, low, scale, last);
    i32[buckets + row] = bucket;
    i32[bucket]!++;
  }
}

/** Replaces each count with the total up to and including it. Returns the largest count. */
export function accumulate(i32: Int32Array, counts: number, length: number): number {
  let total = 0;
  let largest = 0;
  for (let at = counts, end = counts + length; at < end; at++) {
    const count = i32[at]!;
    if (count > largest) largest = count;
    i32[at] = total = (total + count) | 0;
  }
  return largest;
}

/** Fills each bucket from its end, which leaves the directory holding the buckets' starts. */
function fillBuckets(
  f64: Float64Array,
  i32: Int32Array,
  spare: number,
  count: number,
  buckets: number,
  keys: number,
  order: number,
) {
  for (let row = count - 1; row >= 0; row--) {
    const rank = --i32[i32[buckets + row]!]!;
    f64[keys + rank] = f64[spare + row]!;
    i32[order + rank] = row;
  }
}

function insertionSort(f64: Float64Array, i32: Int32Array, keys: number, order: number, count: number, gap: number) {
  for (let next = gap; next < count; next++) {
    const key = f64[keys + next]!;
    if (f64[keys + next - gap]! < key) continue;
    const row = i32[order + next]!;
    let rank = next;
    for (; rank >= gap; rank -= gap) {
      const before = f64[keys + rank - gap]!;
      const rowBefore = i32[order + rank - gap]!;
      if (before < key || (before === key && rowBefore < row)) break;
      f64[keys + rank] = before;
      i32[order + rank] = rowBefore;
    }
    f64[keys + rank] = key;
    i32[order + rank] = row;
  }
}

/** Pairs of bounds to turn into pairs of ranks. */
export interface Intervals {
  readonly count: number;
  readonly bounds: FloatColumn;
  readonly boundStride: number;
  readonly ranks: IntColumn;
  readonly rankStride: number;
}

/** For each interval on `axis`, writes how many of the cell's keys are below its low, and how many up to its high. */
export function rankIntervals(
  memory: Pick<Memory, 'f64' | 'i32'>,
  column: SortedColumn,
  cell: number,
  start: number,
  count: number,
  intervals: Intervals,
  axis: number,
) {
  const { f64, i32 } = memory;
  const keys = (column.keys + start) | 0;
  const end = keys + count;
  const directory = (column.directory + BUCKETS_PER_ROW * start + cell) | 0;
  const origin = f64[column.scales + 2 * cell]!;
  const scale = f64[column.scales + 2 * cell + 1]!;
  const last = BUCKETS_PER_ROW * count - 1;
  const boundStride = intervals.boundStride | 0;
  const rankStride = intervals.rankStride | 0;
  let bounds = (intervals.bounds + 2 * axis) | 0;
  let ranks = (intervals.ranks + 2 * axis) | 0;
  for (let left = intervals.count | 0; left > 0; left--, bounds += boundStride, ranks += rankStride) {
    const low = f64[bounds]!;
    const high = f64[bounds + 1]!;
    const lowBucket = directory + bucketOf(low, origin, scale, last);
    const highBucket = directory + bucketOf(high, origin, scale, last);
    let from = keys + i32[lowBucket]!;
    let to = keys + i32[highBucket]!;
    // Most buckets hold two keys at most, and steps without branches cannot be mispredicted.
    from += +(f64[from]! < low);
    to += +(f64[to]! <= high);
    from += +(f64[from]! < low);
    to += +(f64[to]! <= high);
    if (f64[from]! < low) from = search(f64, from, keys + i32[lowBucket + 1]!, low, false);
    if (f64[to]! <= high) to = search(f64, to, keys + i32[highBucket + 1]!, high, true);
    i32[ranks] = (from < end ? from : end) - keys;
    i32[ranks + 1] = (to < end ? to : end) - keys;
  }
}

function search(f64: Float64Array, from: number, to: number, bound: number, inclusive: boolean): number {
  while (from < to) {
    // Trying the last key first settles a bucket of equal keys at once.
    const lastKey = f64[to - 1]!;
    if (inclusive ? lastKey <= bound : lastKey < bound) return to;
    const middle = (from + --to) >> 1;
    const key = f64[middle]!;
    if (inclusive ? key <= bound : key < bound) from = middle + 1;
    else to = middle;
  }
  return from;
}
