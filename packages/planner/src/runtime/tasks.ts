import type { FloatColumn, IndexTask, IntColumn, Memory } from '@tercio/core';
import { fillFloats, SMALL_TERM, TERM_ROUNDER } from '@tercio/core/executor';
import { findGroup, type GroupTable } from './groups.js';

// The planner's own passes over columns, as tasks that any thread can run.

/** A task that gives each slice a stretch of `count` entries. */
function stretches<Input>(
  work: (memory: Memory, input: Input, from: number, to: number, slice: number) => void,
): IndexTask<Input & { count: number }> {
  return (memory, input, slice, slices) =>
    work(
      memory,
      input,
      Math.floor((input.count * slice) / slices),
      Math.floor((input.count * (slice + 1)) / slices),
      slice,
    );
}

export const fill = stretches<{ columns: readonly FloatColumn[]; value: number }>(
  ({ f64 }, { columns, value }, from, to) => {
    for (const column of columns) fillFloats(f64, value, column + from, to - from);
  },
);

/** For each probe, the group that `refine` gave to its outer group and value, or `absent`; -1 if it has no outer group. */
export const lookUp = stretches<{
  group: IntColumn;
  table: GroupTable;
  outer: IntColumn;
  values: FloatColumn;
  absent: number;
  anyAbsent: IntColumn;
}>((memory, { group, table, outer, values, absent, anyAbsent }, from, to, slice) => {
  const { f64, i32 } = memory;
  let isAbsent = 0;
  for (let i = from; i < to; i++) {
    const within = i32[outer + i]!;
    const found = findGroup(f64, i32, table, within, f64[values + i]!);
    const isMissing = found < 0 && within >= 0;
    if (isMissing) isAbsent = 1;
    i32[group + i] = isMissing ? absent : found;
  }
  i32[anyAbsent + slice] = isAbsent;
});

/** Each tag's group at a level, or with `flip` its sibling; -1 if there is no such group, or `mask` is negative. */
export const shiftTags = stretches<{
  group: IntColumn;
  tags: IntColumn;
  mask: IntColumn;
  level: number;
  flip: number;
  groups: number;
}>(({ i32 }, { group, tags, mask, level, flip, groups }, from, to) => {
  for (let i = from; i < to; i++) {
    const shifted = (i32[tags + i]! >> level) ^ flip;
    i32[group + i] = shifted | ((shifted | i32[mask + i]! | (groups - 1 - shifted)) >> 31);
  }
});

/** Rounds values to terms. Each slice leaves the total of their magnitudes, or infinity if one was too great to round. */
export const roundTerms = stretches<{ terms: FloatColumn; values: FloatColumn; state: IntColumn; totals: FloatColumn }>(
  ({ f64, i32 }, { terms, values, state, totals }, from, to, slice) => {
    let total = 0;
    for (let row = from; row < to; row++) {
      const value = i32[state + row]! < 0 ? 0 : f64[values + row]!;
      const size = Math.abs(value);
      total += size < SMALL_TERM ? size : Infinity;
      f64[terms + row] = value + TERM_ROUNDER - TERM_ROUNDER;
    }
    f64[totals + slice] = total;
  },
);

/** Stores each probe's one nearest row as an ARGMIN's result. */
export const storeNearest = stretches<{ result: FloatColumn; probes: IntColumn; rows: IntColumn }>(
  ({ f64, i32 }, { result, probes, rows }, from, to) => {
    for (let visit = from; visit < to; visit++) f64[result + i32[probes + visit]!] = i32[rows + visit]! + 1;
  },
);

export const ownTasks: Readonly<Record<string, IndexTask<never>>> = {
  fill,
  lookUp,
  shiftTags,
  roundTerms,
  storeNearest,
};
