import type { FloatColumn, IndexContext, IndexTask, IntColumn } from '@tercio/core';
import { copyColumns, type Copy } from './copy.js';
import { bucketOf, type Tiling } from './tiling.js';

/** Rows or probes. A row is a box whose `low` and `high` are the same columns. */
export interface Items {
  readonly count: number;
  readonly low: readonly FloatColumn[];
  readonly high: readonly FloatColumn[];
  /** With several columns, an item is kept if any names a group. */
  readonly groups: readonly IntColumn[];
  /** False when all groups share their cells. */
  readonly byGroup: boolean;
}

interface Counting {
  readonly items: Items;
  readonly tiling: Tiling;
  readonly cells: number;
  /** For each item: its first cell or -1, then how many more tiles it touches, as `across | down << 16`. */
  readonly reach: IntColumn;
  /** For each slice and cell: a count of visits, and later the next free slot. */
  readonly cursors: IntColumn;
}

/** A *visit* is an item in one of the cells that it touches. Slots number the visits by cell, then by item. */
export interface Partition extends Counting {
  readonly slices: number;
  readonly visits: number;
  readonly largestCell: number;
  /** For each cell and one more, its first slot. */
  readonly starts: IntColumn;
  /** For each slice and one more, how many visits the slices before it have. */
  readonly sliceStarts: readonly number[];
}

/** Less work than this is not worth waking a thread for. */
const MIN_ITEMS_PER_SLICE = 512;

export const slicesFor = (context: IndexContext, items: number): number =>
  Math.max(1, Math.min(context.threads, Math.floor(items / MIN_ITEMS_PER_SLICE)));

export const sliceStart = (count: number, slice: number, slices: number): number => ((count * slice) / slices) | 0;

export function partition(context: IndexContext, items: Items, tiling: Tiling, groups: number): Partition {
  const cells = (items.byGroup ? groups : 1) * tiling[0].count * tiling[1].count;
  const slices = slicesFor(context, items.count);
  const reach = context.ints(2 * items.count);
  const cursors = context.ints(slices * cells);
  const starts = context.ints(cells + 1);
  context.run(countVisits, { items, tiling, cells, reach, cursors }, slices);

  const { i32 } = context.memory;
  const sliceStarts = Array<number>(slices + 1).fill(0);
  let visits = 0;
  let largestCell = 0;
  for (let cell = 0; cell < cells; cell++) {
    const start = visits;
    i32[starts + cell] = start;
    for (let slice = 0; slice < slices; slice++) {
      const count = i32[cursors + slice * cells + cell]!;
      i32[cursors + slice * cells + cell] = visits;
      visits += count;
      sliceStarts[slice + 1]! += count;
    }
    largestCell = Math.max(largestCell, visits - start);
  }
  i32[starts + cells] = visits;
  for (let slice = 0; slice < slices; slice++) sliceStarts[slice + 1]! += sliceStarts[slice]!;
  return { items, tiling, cells, reach, cursors, slices, visits, largestCell, starts, sliceStarts };
}

export const countVisits: IndexTask<Counting> = ({ f64, i32 }, input, slice, slices) => {
  const { items, cells } = input;
  const from = sliceStart(items.count, slice, slices);
  const to = sliceStart(items.count, slice + 1, slices);
  const counts = input.cursors + slice * cells;
  i32.fill(0, counts, counts + cells);
  countTiles(f64, i32, input, counts, from, to);
};

function picksAny(i32: Int32Array, groups: readonly IntColumn[], item: number): boolean {
  for (let pick = 1; pick < groups.length; pick++) if (i32[groups[pick]! + item]! >= 0) return true;
  return false;
}

function countTiles(f64: Float64Array, i32: Int32Array, input: Counting, counts: number, from: number, to: number) {
  const { items, tiling } = input;
  // Unary plus unboxes these once, outside the loop.
  const left = +tiling[0].low,
    scaleX = +tiling[0].scale,
    top = +tiling[1].low,
    scaleY = +tiling[1].scale;
  const columns = tiling[0].count | 0;
  const lastX = (columns - 1) | 0;
  const lastY = (tiling[1].count - 1) | 0;
  const groupCells = items.byGroup ? Math.imul(columns, lastY + 1) : 0;
  const groups = items.groups[0]! | 0;
  const lowX = items.low[0]! | 0;
  const highX = items.high[0]! | 0;
  const lowY = (items.low[1] ?? lowX) | 0;
  const highY = (items.high[1] ?? highX) | 0;
  const boxes = lowX !== highX || lowY !== highY;
  for (let item = from, reach = (input.reach + 2 * from) | 0; item < to; item++, reach = (reach + 2) | 0) {
    const group = i32[(groups + item) | 0]!;
    if (group < 0 && !picksAny(i32, items.groups, item)) {
      i32[reach] = -1;
      continue;
    }
    const x = bucketOf(f64[(lowX + item) | 0]!, left, scaleX, lastX);
    const y = bucketOf(f64[(lowY + item) | 0]!, top, scaleY, lastY);
    const across = boxes ? (bucketOf(f64[(highX + item) | 0]!, left, scaleX, lastX) - x) | 0 : 0;
    const down = boxes ? (bucketOf(f64[(highY + item) | 0]!, top, scaleY, lastY) - y) | 0 : 0;
    const cell = (Math.imul(group, groupCells) + Math.imul(y, columns) + x) | 0;
    i32[reach] = cell;
    i32[(reach + 1) | 0] = across | (down << 16);
    if (across + down <= 1) {
      i32[(counts + cell) | 0]!++;
      if (boxes) i32[(counts + cell + Math.imul(down, columns) + across) | 0]! += across | down;
      continue;
    }
    for (let strip = 0; strip <= down; strip++) {
      for (let step = 0; step <= across; step++) i32[counts + cell + Math.imul(strip, columns) + step]!++;
    }
  }
}

export interface Placing {
  readonly partition: Partition;
  /** Receives the item and the slot of each visit, in the order of the items. */
  readonly list: IntColumn;
  readonly copies: readonly Copy[];
}

/** Gives each visit its slot, and copies the items' columns there. */
export const placeVisits: IndexTask<Placing> = (memory, { partition, list, copies }, slice, slices) => {
  const { items, sliceStarts } = partition;
  const start = list + 2 * sliceStarts[slice]!;
  const cursors = partition.cursors + slice * partition.cells;
  const from = sliceStart(items.count, slice, slices);
  const to = sliceStart(items.count, slice + 1, slices);
  listVisits(memory.i32, partition.reach, cursors, partition.tiling[0].count, start, from, to);
  copyColumns(memory, copies, start, list + 2 * sliceStarts[slice + 1]!);
};

function listVisits(
  i32: Int32Array,
  reach: number,
  cursors: number,
  columns: number,
  at: number,
  from: number,
  to: number,
) {
  for (let item = from; item < to; item++) {
    const cell = i32[reach + 2 * item]!;
    if (cell < 0) continue;
    const more = i32[reach + 2 * item + 1]!;
    i32[at++] = item;
    i32[at++] = i32[cursors + cell]!++;
    if (more === 0) continue;
    const across = more & 0xffff;
    const last = cursors + cell + Math.imul(more >> 16, columns) + across;
    // One loop over the tiles is mispredicted less often than two.
    for (let cursor = cursors + cell, left = across; cursor < last;) {
      const wrap = --left >> 31;
      cursor += 1 + ((columns - across - 1) & wrap);
      left += (across + 1) & wrap;
      i32[at++] = item;
      i32[at++] = i32[cursor]!++;
    }
  }
}

/** The first cell that starts at `slot` or later. */
export function firstCellFrom(i32: Int32Array, starts: IntColumn, cells: number, slot: number): number {
  let low = 0;
  let high = cells;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (i32[starts + middle]! < slot) low = middle + 1;
    else high = middle;
  }
  return low;
}
