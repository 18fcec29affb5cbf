import type { FloatColumn, IntColumn, Memory, Scratch } from '@tercio/core';

/** A number from 0 to `count - 1` for each entry, or a negative one for an entry in no group. */
export interface Groups {
  readonly group: IntColumn;
  readonly count: number;
}

/**
 * An open-addressed hash table from (outer group, value) to a group. Its first word is its capacity less one, and each
 * entry is two more words: the value, then the outer group and the group as ints. An empty entry's group is -1.
 */
export type GroupTable = FloatColumn;

const FIRST_CAPACITY = 64;
const GROWTH = 32;

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** The entry that holds this pair, or the empty one where it belongs. */
function entryOf(f64: Float64Array, i32: Int32Array, table: GroupTable, outer: number, value: number): number {
  let hash = value | 0;
  if (hash !== value) {
    double[0] = value;
    hash = halves[0]! ^ Math.imul(halves[1]!, 0x27d4eb2f);
  }
  hash = Math.imul((hash + Math.imul(outer, 0x85ebca6b)) | 0, 0x9e3779b1);
  const mask = f64[table]! | 0;
  for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
    const entry = table + 1 + 2 * slot;
    if (i32[2 * entry + 3] === -1 || (f64[entry] === value && i32[2 * entry + 2] === outer)) return entry;
  }
}

/** The group of the entries with this outer group and value, or -1. */
export function findGroup(f64: Float64Array, i32: Int32Array, table: GroupTable, outer: number, value: number): number {
  return outer < 0 ? -1 : i32[2 * entryOf(f64, i32, table, outer, value) + 3]!;
}

/** Returns how many groups there are, or -1 if the table is too small. */
function fillTable(
  { f64, i32 }: Memory,
  table: GroupTable,
  outer: IntColumn,
  values: FloatColumn,
  group: IntColumn,
  count: number,
): number {
  const most = f64[table]! / 2;
  let groups = 0;
  for (let i = 0; i < count; i++) {
    const from = i32[outer + i]!;
    const value = f64[values + i]!;
    if (from < 0) i32[group + i] = -1;
    // NaN equals nothing, so each is alone in a group that no lookup finds.
    else if (value !== value) i32[group + i] = groups++;
    else {
      const entry = entryOf(f64, i32, table, from, value);
      if (i32[2 * entry + 3] === -1) {
        if (groups >= most) return -1;
        f64[entry] = value;
        i32[2 * entry + 2] = from;
        i32[2 * entry + 3] = groups++;
      }
      i32[group + i] = i32[2 * entry + 3]!;
    }
  }
  return groups;
}

/** Splits the outer groups by value. */
export function refine(
  scratch: Scratch,
  outer: IntColumn,
  values: FloatColumn,
  count: number,
): Groups & { table: GroupTable } {
  const { arena } = scratch;
  const group = scratch.ints(count);
  const enough = 4 << (31 - Math.clz32(count + 1));
  // Most keys are teams or kinds, and a table that fits the cache is worth starting again for the others.
  for (let capacity = FIRST_CAPACITY; ; capacity = Math.min(capacity * GROWTH, enough)) {
    const mark = scratch.mark();
    const table = scratch.floats(1 + 2 * capacity);
    arena.i32.fill(-1, 2 * table, 2 * table + 2 + 4 * capacity);
    arena.f64[table] = capacity - 1;
    const groups = fillTable(arena, table, outer, values, group, count);
    if (groups >= 0) return { group, count: groups, table };
    scratch.release(mark);
  }
}

/** Sorts entries by group. Group `g` is `order` from `starts[g]` up to `starts[g + 1]`, and group -1 is empty. */
export function sortByGroup(
  scratch: Pick<Scratch, 'ints'>,
  memory: Memory,
  { group, count: groups }: Groups,
  count: number,
) {
  const [starts, order] = [scratch.ints(groups + 3) + 1, scratch.ints(count)];
  const { i32 } = memory;
  i32.fill(0, starts - 1, starts + groups + 2);
  for (let i = 0; i < count; i++) if (i32[group + i]! >= 0) i32[starts + i32[group + i]! + 2]!++;
  for (let g = 2; g < groups + 2; g++) i32[starts + g]! += i32[starts + g - 1]!;
  for (let i = 0; i < count; i++) if (i32[group + i]! >= 0) i32[order + i32[starts + i32[group + i]! + 1]!++] = i;
  return { starts, order };
}
