// A stable counting sort by cell. Items are first dealt into buckets of adjacent cells, so that each bucket is sorted
// within the cache and apart from the others.
import { intsAt, sliceStart, type IndexContext, type IntColumn, type Memory } from '@tercio/core';
import { kernels } from './kernels.js';
import { shiftBelow, sliceCount } from './slices.js';

const MAX_BUCKETS = 256;
const BUCKET_CELLS = 8192;
/** Threads share out whole buckets, so each needs several. */
const BUCKETS_PER_SLICE = 8;
/** Keeps what two slices write off one cache line. */
const LINE_INTS = 16;
const SPARE_PLACES = LINE_INTS / 2;

export interface Buckets {
  readonly items: number;
  readonly cells: number;
  readonly slices: number;
  /** Each item's cell, or -1 to leave it out. */
  readonly keys: IntColumn;
  /** A cell's bucket is `cell >> shift`. */
  readonly shift: number;
  readonly buckets: number;
  /** For each slice and bucket, from bucket -1 on: first a count of items, then the next place to deal one to. */
  readonly cursors: IntColumn;
}

export interface Sort extends Buckets {
  /** Pairs of a key and its item. */
  readonly dealt: IntColumn;
  /** For each cell, and one past the last, its first place in `order`. */
  readonly starts: IntColumn;
  readonly order: IntColumn;
}

export const cursorsOf = ({ cursors, buckets }: Buckets, slice: number): IntColumn =>
  cursors + 1 + slice * (buckets + LINE_INTS);

export function planBuckets(context: IndexContext, items: number, cells: number): Buckets {
  const slices = sliceCount(items, context.threads);
  const wanted = Math.max(cells / BUCKET_CELLS, slices > 1 ? BUCKETS_PER_SLICE * slices : 1);
  const shift = shiftBelow(cells, Math.min(wanted, MAX_BUCKETS));
  const buckets = (cells >> shift) + 1;
  return {
    items,
    cells,
    slices,
    shift,
    buckets,
    keys: context.ints(items),
    cursors: context.ints(slices * (buckets + LINE_INTS)),
  };
}

/** How many places items are dealt to. Each slice deals the items that it leaves out to a spare place of its own. */
export const dealtPlaces = ({ items, slices }: Buckets): number => items + slices * SPARE_PLACES;

export function planSort(context: IndexContext, items: number, cells: number): Sort {
  const buckets = planBuckets(context, items, cells);
  const dealt = context.ints(2 * dealtPlaces(buckets));
  return Object.assign(buckets, { dealt, starts: context.ints(cells + 1), order: context.ints(items + 1) });
}

/** The task that writes a slice's keys ends with this. */
export function countKeys(memory: Memory, sort: Buckets, slice: number): void {
  const cursors = cursorsOf(sort, slice);
  const [from, to] = [sliceStart(sort.items, slice, sort.slices), sliceStart(sort.items, slice + 1, sort.slices)];
  memory.i32.fill(0, cursors - 1, cursors + sort.buckets);
  kernels(memory).countBuckets(intsAt(sort.keys), from, to, sort.shift, intsAt(cursors));
}

/** Turns the counts of keys into cursors, and returns how many items will be dealt. */
export function placeCursors({ i32 }: Memory, sort: Buckets): number {
  let count = 0;
  for (let bucket = 0; bucket < sort.buckets; bucket++) {
    for (let slice = 0; slice < sort.slices; slice++) {
      const at = cursorsOf(sort, slice) + bucket;
      const size = i32[at]!;
      i32[at] = count;
      count += size;
    }
  }
  for (let slice = 0; slice < sort.slices; slice++) i32[cursorsOf(sort, slice) - 1] = count + slice * SPARE_PLACES;
  return count;
}

/** Finishes a sort whose keys are counted, and returns how many items are in `order`. */
export function finishSort(context: IndexContext, sort: Sort): number {
  const count = placeCursors(context.memory, sort);
  context.memory.i32[sort.starts + sort.cells] = count;
  context.run(dealItems, sort, sort.slices);
  context.run(sortBuckets, sort, sort.slices);
  return count;
}

export function dealItems(memory: Memory, sort: Sort, slice: number, slices: number): void {
  const [from, to] = [sliceStart(sort.items, slice, slices), sliceStart(sort.items, slice + 1, slices)];
  kernels(memory).dealRows(intsAt(sort.keys), from, to, sort.shift, intsAt(cursorsOf(sort, slice)), intsAt(sort.dealt));
}

export function sortBuckets(memory: Memory, sort: Sort, slice: number, slices: number): void {
  const { i32 } = memory;
  const { sortCells } = kernels(memory);
  // After dealing, the last slice's cursors stand at the buckets' ends.
  const ends = cursorsOf(sort, slices - 1);
  const count = i32[sort.starts + sort.cells]!;
  for (let bucket = 0, from = 0; bucket < sort.buckets; from = i32[ends + bucket++]!) {
    const to = i32[ends + bucket]!;
    if (Math.floor(((from + to) * slices) / (2 * count + 1)) !== slice) continue;
    const endCell = Math.min((bucket + 1) << sort.shift, sort.cells);
    sortCells(intsAt(sort.dealt), from, to, bucket << sort.shift, endCell, intsAt(sort.starts), intsAt(sort.order));
  }
}
