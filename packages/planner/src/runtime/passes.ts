import { floatsAt, intsAt, wasmModule, type FloatColumn, type IndexTask, type Memory } from '@tercio/core';
import { fillFloats, SMALL_TERM, TERM_ROUNDER } from '@tercio/core/executor';
import { KERNELS } from '../kernels.generated.js';

// The planner's own passes over columns, and the tasks that let any thread run a part of one.

// prettier-ignore
type Name =
  | 'fillTable' | 'findGroup' | 'lookUp' | 'shiftTags' | 'areFinite' | 'maskValues' | 'roundTerms' | 'storeNearest' | 'has'
  | 'rowOf' | 'sampleEntries' | 'sampleValues' | 'sampleRanges' | 'narrowPairs';

/** The functions of ../../assembly. */
export const passes = wasmModule<Record<Name, (...args: number[]) => number>>(KERNELS);

/** Stretches start on a cache line. A pass may write to the end of its last one, as a block of the arena lets it. */
const LINE_INTS = 16;

/** A task that gives each slice a stretch of `count` entries. */
function stretches<Input>(
  work: (memory: Memory, input: Input, from: number, to: number, slice: number) => void,
): IndexTask<Input & { count: number }> {
  return (memory, input, slice, slices) => {
    const length = Math.ceil(input.count / slices / LINE_INTS) * LINE_INTS;
    work(memory, input, Math.min(slice * length, input.count), Math.min((slice + 1) * length, input.count), slice);
  };
}

export const fill = stretches<{ columns: readonly FloatColumn[]; value: number }>(
  ({ f64 }, { columns, value }, from, to) => {
    for (const column of columns) fillFloats(f64, value, column + from, to - from);
  },
);

/** Each slice says in `anyAbsent` whether it gave `absent` to a probe. */
export const lookUp = stretches<Record<'group' | 'table' | 'outer' | 'values' | 'absent' | 'anyAbsent', number>>(
  (memory, { group, table, outer, values, absent, anyAbsent }, from, to, slice) => {
    const columns = [floatsAt(table), intsAt(outer), floatsAt(values)];
    memory.i32[anyAbsent + slice] = passes(memory).lookUp(...columns, absent, from, to, intsAt(group));
  },
);

export const shiftTags = stretches<Record<'group' | 'tags' | 'mask' | 'level' | 'flip' | 'groups', number>>(
  (memory, { group, tags, mask, level, flip, groups }, from, to) =>
    passes(memory).shiftTags(intsAt(tags), intsAt(mask), level, flip, groups, from, to, intsAt(group)),
);

/** Each slice leaves in `totals` the total of its magnitudes, or infinity if one was too great to round. */
export const roundTerms = stretches<Record<'terms' | 'values' | 'state' | 'totals', number>>(
  (memory, { terms, values, state, totals }, from, to, slice) => {
    const inputs = [floatsAt(values), intsAt(state), TERM_ROUNDER, SMALL_TERM];
    memory.f64[totals + slice] = passes(memory).roundTerms(...inputs, from, to, floatsAt(terms));
  },
);

export const storeNearest = stretches<Record<'result' | 'probes' | 'rows', number>>(
  (memory, { result, probes, rows }, from, to) =>
    passes(memory).storeNearest(intsAt(probes), intsAt(rows), from, to, floatsAt(result)),
);

export const ownTasks: Readonly<Record<string, IndexTask<never>>> = {
  fill,
  lookUp,
  shiftTags,
  roundTerms,
  storeNearest,
};
