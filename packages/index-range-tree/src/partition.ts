import {
  floatsAt,
  intsAt,
  sliceStart,
  type FloatColumn,
  type IndexContext,
  type IndexTask,
  type IntColumn,
  type Memory,
} from '@tercio/core';
import { kernelsFor, type Kernels } from './kernels.js';
import type { Tiling } from './tiling.js';

/** Rows or probes. A row is a box whose `low` and `high` are the same columns. */
interface Items {
  readonly count: number;
  readonly low: readonly FloatColumn[];
  readonly high: readonly FloatColumn[];
  /** One column for each pick. */
  readonly groups: readonly IntColumn[];
  /** With 2, groups share their cells and picks share their visits. */
  readonly lanes: number;
}

/** A *visit* is an item in a cell that it touches. They are listed in *parts*: one for each share of each pick's items. */
export interface Lists {
  readonly shares: number;
  readonly parts: number;
  /** Each part has `capacity` words, of one visit each. */
  readonly lists: FloatColumn;
  readonly capacity: number;
  /** Each part has `pitch` entries: by cell a count of visits, and later the next record. The last is their total. */
  readonly cursors: IntColumn;
  readonly pitch: number;
}

export interface Partition {
  readonly lists: Lists;
  readonly cells: number;
  readonly visits: number;
  readonly largestCell: number;
  /** For each cell and one more, its first record. */
  readonly starts: IntColumn;
}

/** Less work than this is not worth waking a thread for. */
const MIN_ITEMS_PER_SLICE = 1024;
/** A block's records stay in the first-level cache from one column to the next. */
const BLOCK = 512;
/** A box's usual four visits are written before they are known to fit. */
const LIST_SLACK = 8;
const LINE_INTS = 16;
const OVERFLOWED = -1;

export const slicesFor = (context: IndexContext, items: number): number =>
  Math.max(1, Math.min(context.threads, Math.floor(items / MIN_ITEMS_PER_SLICE)));

/** Undefined if a pick has more than about `mostVisits`, which is at least the number of items. */
export function partition(
  context: IndexContext,
  items: Items,
  tiling: Tiling,
  groups: number,
  mostVisits: number,
): Partition | undefined {
  const cells = (groups / items.lanes) * tiling[0].count * tiling[1].count;
  const shares = slicesFor(context, items.count);
  const parts = shares * (items.lanes > 1 ? 1 : items.groups.length);
  const capacity = Math.ceil(mostVisits / shares) + LIST_SLACK;
  const pitch = cells + LINE_INTS;
  const cursors = context.ints(parts * pitch);
  const lists = { shares, parts, lists: context.floats(parts * capacity), capacity, cursors, pitch };
  const starts = context.ints(cells + 1);
  context.run(listVisits, { lists, items, tiling }, shares);

  const { i32 } = context.memory;
  for (let part = 1; part <= parts; part++) if (i32[cursors + part * pitch - 1] === OVERFLOWED) return undefined;
  const largestCell = kernelsFor(context.memory).startCells(intsAt(cursors), pitch, parts, cells, intsAt(starts));
  return { lists, cells, visits: i32[starts + cells]!, largestCell, starts };
}

/** Each slice takes its share of every pick. */
export const listVisits: IndexTask<{ lists: Lists; items: Items; tiling: Tiling }> = (memory, input, slice) => {
  const { lists, items } = input;
  const { low, high, groups, lanes } = items;
  const [across, down] = input.tiling;
  const kernels = kernelsFor(memory);
  const end = sliceStart(items.count, slice + 1, lists.shares);
  for (let part = slice, pick = 0; part < lists.parts; part += lists.shares, pick++) {
    const counts = lists.cursors + part * lists.pitch;
    const list = lists.lists + part * lists.capacity;
    memory.i32.fill(0, counts, counts + lists.pitch);
    let at = floatsAt(list);
    for (let from = sliceStart(items.count, slice, lists.shares); from < end && at !== 0; from += BLOCK) {
      const start = at;
      // prettier-ignore
      at = kernels.listVisits(
        start, floatsAt(list + lists.capacity - LIST_SLACK / 2), from, Math.min(from + BLOCK, end),
        intsAt(groups[pick]), intsAt(groups[lanes > 1 ? groups.length - 1 : pick]),
        lanes > 1 ? 0 : across.count * down.count,
        floatsAt(low[0]), floatsAt(low[1] ?? low[0]), floatsAt(high[0]), floatsAt(high[1] ?? high[0]),
        across.origin, down.origin, across.scale, down.scale, across.count, down.count,
      );
      kernels.countVisits(start, at, intsAt(counts));
    }
    memory.i32[counts + lists.pitch - 1] = at === 0 ? OVERFLOWED : (at >>> 3) - list;
  }
};

/** Calls `work` with the addresses that bound each block of a slice's visits. */
export function forBlocks(
  { i32 }: Memory,
  lists: Lists,
  slice: number,
  work: (from: number, to: number, pick: number, cursors: number) => void,
) {
  for (let part = slice, pick = 0; part < lists.parts; part += lists.shares, pick++) {
    const cursors = lists.cursors + part * lists.pitch;
    const list = lists.lists + part * lists.capacity;
    const end = list + i32[cursors + lists.pitch - 1]!;
    for (let from = list; from < end; from += BLOCK) {
      work(floatsAt(from), floatsAt(Math.min(from + BLOCK, end)), pick, intsAt(cursors));
    }
  }
}

/** Copies columns side by side into a block's records. An odd number of them spoils the word after. */
export function copyColumns(kernels: Kernels, from: number, to: number, columns: readonly FloatColumn[]): void {
  for (let first = 0; first < columns.length; first += 4) {
    const a = floatsAt(columns[first]);
    const c = floatsAt(columns[first + 2]);
    kernels.copyColumns(
      from,
      to,
      8 * first,
      a,
      floatsAt(columns[first + 1]) || a,
      c,
      floatsAt(columns[first + 3]) || c,
    );
  }
}
