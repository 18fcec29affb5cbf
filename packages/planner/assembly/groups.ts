import { Floats, Ints } from '@tercio/core/assembly/column';

/** A place in a table. An empty one's group is -1. */
@unmanaged
class Entry {
  value: f64;
  outer: i32;
  group: i32;
}

/** What src/runtime/groups.ts calls a `GroupTable`. Its entries follow it. */
@unmanaged
class Table {
  /** The capacity less one. */
  mask: f64;

  /** The entry that holds this pair, or the empty one where it belongs. */
  @inline static entryOf(table: Table, mask: i32, outer: i32, value: f64): Entry {
    // Adding zero gives -0 the bits of 0.
    const bits = reinterpret<u64>(value + 0);
    let slot = <i32>((((bits >>> 32) + (bits << 7) + <u64>outer * 0x85eb_ca6b) * 0x9e37_79b9_7f4a_7c15) >>> 38);
    let entry: Entry;
    do {
      entry = changetype<Entry>(changetype<usize>(table) + 8 + ((<usize>(slot++ & mask)) << 4));
    } while (!((entry.group >>> 31) | ((<i32>(entry.value == value)) & (<i32>(entry.outer == outer)))));
    return entry;
  }
}

/** The group of the entries with this outer group and value, or -1. Kernels call it, so the table's address counts words. */
export function findGroup(words: i32, outer: i32, value: f64): i32 {
  const table = changetype<Table>((<usize>words) << 3);
  return Table.entryOf(table, <i32>table.mask, outer, value).group;
}

/** Numbers the pairs of an outer group and a value. Returns how many groups there are, or -1 if the table is too small. */
export function fillTable(table: Table, outer: Ints, values: Floats, count: i32, group: Ints): i32 {
  const mask = <i32>table.mask;
  let groups = 0;
  for (let i = 0; i < count; i++) {
    const within = outer[i];
    const value = values[i];
    const entry = Table.entryOf(table, mask, within, value);
    let found = entry.group;
    // One test, since it is hard to predict which rows are in no outer group.
    if ((found & ~within) < 0) {
      found = groups++;
      // NaN equals nothing, so each is alone in a group that no lookup finds.
      if (value == value) {
        if (groups > mask >> 1) return -1;
        entry.value = value;
        entry.outer = within;
        entry.group = found;
      }
    }
    group[i] = found;
  }
  return groups;
}

/** Writes each pair's group: `absent` if it has none, and -1 if it has no outer group. Returns whether any was absent. */
// prettier-ignore
export function lookUp(table: Table, outer: Ints, values: Floats, absent: i32, from: i32, to: i32, group: Ints): bool {
  const mask = <i32>table.mask;
  let anyAbsent = 0;
  for (let i = from; i < to; i++) {
    const within = outer[i];
    const found = Table.entryOf(table, mask, within, values[i]).group;
    const missing = found & ~within;
    anyAbsent |= missing;
    group[i] = select<i32>(absent, found, missing < 0);
  }
  return anyAbsent < 0;
}

/** Writes each tag's group at a level, or with `flip` its sibling; -1 if there is no such group, or `mask` is negative. */
// prettier-ignore
export function shiftTags(tags: Ints, mask: Ints, level: i32, flip: i32, groups: i32, from: i32, to: i32, group: Ints): void {
  const flips = i32x4.splat(flip), last = i32x4.splat(groups - 1);
  for (let i = from; i < to; i += 4) {
    const shifted = v128.xor(i32x4.shr_s(tags.vector(i), level), flips);
    const signs = v128.or(v128.or(shifted, mask.vector(i)), i32x4.sub(last, shifted));
    group.setVector(i, v128.or(shifted, i32x4.shr_s(signs, 31)));
  }
}
