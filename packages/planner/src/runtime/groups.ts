import { floatsAt, intsAt, type FloatColumn, type IntColumn, type Memory, type Scratch } from '@tercio/core';
import { passes } from './passes.js';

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
    const groups = passes(arena).fillTable(floatsAt(table), intsAt(outer), floatsAt(values), count, intsAt(group));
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
