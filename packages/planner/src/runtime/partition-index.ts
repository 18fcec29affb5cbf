import type {
  AnswerMethod,
  AnswerPick,
  CandidateMethod,
  IndexPlugin,
  IndexRows,
  IntColumn,
  Memory,
  RowOrder,
} from '@tercio/core';
import { sortByGroup } from './groups.js';

/** Each probe's candidates are its whole group. */
const candidates: CandidateMethod<RowOrder & { readonly starts: IntColumn; readonly groups: number }> = {
  estimate: (shape, { rows, probes, groups, matches }) => ({
    timeNs: 3 * rows + 3 * probes,
    candidates: shape.axes === 0 ? matches : Math.max(matches, rows / Math.max(groups, 1)),
  }),
  build(context, _shape, _statistics, rows) {
    const { starts, order } = sortByGroup(
      context,
      context.memory,
      { group: rows.group, count: rows.groups },
      rows.count,
    );
    return { starts, order, groups: rows.groups, count: context.memory.i32[starts + rows.groups]! };
  },
  probe(context, { starts, groups }, { count }, { group }) {
    const [probes, spans] = [context.ints(2 * count), context.ints(2 * count)];
    // For each group: its one run, and the entry that waits for a second probe.
    const [runs, waiting] = [context.ints(2 * groups), context.ints(groups)];
    const { i32 } = context.memory;
    for (let picked = 0; picked < groups; picked++) {
      i32[runs + 2 * picked] = i32[starts + picked]!;
      i32[runs + 2 * picked + 1] = i32[starts + picked + 1]!;
      i32[waiting + picked] = -1;
    }
    let entries = 0;
    for (let probe = 0; probe < count; probe++) {
      const picked = i32[group + probe]!;
      if (picked < 0) continue;
      if (i32[waiting + picked]! >= 0) {
        i32[probes + i32[waiting + picked]!] = probe;
        i32[waiting + picked] = -1;
        continue;
      }
      i32[probes + entries] = probe;
      i32[spans + entries++] = picked;
      i32[waiting + picked] = entries;
      i32[probes + entries] = -1;
      i32[spans + entries++] = picked + 1;
    }
    return { visits: entries >> 1, probes, spans, runs };
  },
};

interface Totals {
  readonly rows: IndexRows;
  readonly skips: boolean;
  /** For each sum a total by group; for each least the best row and the next best, side by side. */
  readonly sums: readonly number[];
  readonly leasts: readonly IntColumn[];
}

function totalGroups({ f64, i32 }: Memory, { rows, sums, leasts }: Totals): void {
  const { count, group, groups } = rows;
  sums.forEach((totals, lane) => {
    const terms = rows.sums[lane]!;
    f64.fill(0, totals, totals + groups);
    for (let row = 0; row < count; row++)
      if (i32[group + row]! >= 0) f64[totals + i32[group + row]!]! += f64[terms + row]!;
  });
  leasts.forEach((best, lane) => {
    const values = rows.leasts[lane]!;
    i32.fill(-1, best, best + 2 * groups);
    for (let row = 0; row < count; row++) {
      const value = f64[values + row]!;
      if (i32[group + row]! < 0 || value !== value) continue;
      const first = best + 2 * i32[group + row]!;
      if (i32[first]! < 0 || value < f64[values + i32[first]!]!) {
        i32[first + 1] = i32[first]!;
        i32[first] = row;
      } else if (i32[first + 1]! < 0 || value < f64[values + i32[first + 1]!]!) i32[first + 1] = row;
    }
  });
}

function answerPick(
  { f64, i32 }: Memory,
  { rows, skips, sums, leasts }: Totals,
  count: number,
  skip: IntColumn,
  pick: AnswerPick,
): void {
  for (let probe = 0; probe < count; probe++) {
    const group = i32[pick.group + probe]!;
    if (group < 0) continue;
    const skipped = skips ? i32[skip + probe]! : -1;
    const isInGroup = skipped >= 0 && i32[rows.group + skipped] === group;
    for (let lane = 0; lane < sums.length; lane++) {
      f64[pick.sums[lane]! + probe] = f64[sums[lane]! + group]! - (isInGroup ? f64[rows.sums[lane]! + skipped]! : 0);
    }
    for (let lane = 0; lane < leasts.length; lane++) {
      const first = leasts[lane]! + 2 * group;
      i32[pick.leasts[lane]! + probe] = i32[isInGroup && i32[first] === skipped ? first + 1 : first]!;
    }
  }
}

/** GROUP BY: with no region, every probe of a group has the same answer. */
const answers: AnswerMethod<Totals> = {
  estimate: ({ axes, sums, leasts, picks }, { rows, probes }) =>
    axes === 0 ? { timeNs: 2 * (sums + leasts) * (rows + picks * probes) } : undefined,
  build(context, { skips }, _statistics, rows) {
    const sums = rows.sums.map(() => context.floats(rows.groups));
    const totals = { rows, skips, sums, leasts: rows.leasts.map(() => context.ints(2 * rows.groups)) };
    totalGroups(context.memory, totals);
    return totals;
  },
  probe(context, totals, { count, skip }, picks) {
    for (const pick of picks) answerPick(context.memory, totals, count, skip, pick);
  },
};

/** What serves a query when no plugin does better. It reads no coordinate, so it takes any rows and probes. */
export const partitionIndex = {
  name: 'partition',
  module: import.meta.url,
  tasks: {},
  candidates,
  answers,
} satisfies IndexPlugin;
