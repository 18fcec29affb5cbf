import {
  floatsAt,
  intsAt,
  type AnswerPick,
  type FloatColumn,
  type IndexContext,
  type IndexProbes,
  type IndexTask,
  type IntColumn,
} from '@tercio/core';
import { answer } from './answer.js';
import { buildTiled } from './build.js';
import { kernelsFor } from './kernels.js';
import type { Layout, RangeIndex } from './layout.js';
import { copyColumns, forBlocks, partition, type Lists } from './partition.js';
import { UNTILED } from './tiling.js';

/** Past this many visits for each probe, and one for each row, it is cheaper to build again without tiles. */
const MAX_VISITS_PER_PROBE = 2;

export function probe(
  context: IndexContext,
  index: RangeIndex,
  probes: IndexProbes,
  picks: readonly AnswerPick[],
): void {
  if (index.largestCell === 0 || probes.count === 0) return;
  const { layout, rows, tiling, places } = index;
  const { count, low, high } = layout.shape.boxed ? probes : everywhere(context, probes.count, layout.shape.axes);
  const items = { count, low, high, groups: picks.map((pick) => pick.group), lanes: layout.lanes };
  const mostVisits = tiling[0].count * tiling[1].count > 1 ? MAX_VISITS_PER_PROBE * count + rows.count : count;
  const parted = partition(context, items, tiling, rows.groups, mostVisits);
  // With one tile a probe has one visit, so this happens at most once.
  if (!parted) return probe(context, buildTiled(context, layout, rows, UNTILED), probes, picks);
  if (parted.visits === 0) return;

  const { lists } = parted;
  const records = context.floats(parted.visits * layout.visitWords);
  const bounds = low.flatMap((column, axis) => [column, high[axis]!]);
  context.run(placeProbes, { lists, layout, bounds, records, skip: probes.skip, places }, lists.shares);
  answer(context, index, parted, records);
  context.run(collectAnswers, { lists, layout, picks, values: rows.leasts }, lists.shares);
}

/** Bounds for probes without a box, whose own columns need not hold anything. */
function everywhere(context: IndexContext, count: number, axes: number) {
  const [low, high] = [-Infinity, Infinity].map((bound) => {
    const column = context.floats(count);
    context.memory.f64.fill(bound, column, column + count);
    return Array<number>(axes).fill(column);
  });
  return { count, low: low!, high: high! };
}

interface Placing {
  readonly lists: Lists;
  readonly layout: Layout;
  readonly bounds: readonly FloatColumn[];
  readonly records: FloatColumn;
  readonly skip: IntColumn;
  readonly places: IntColumn;
}

export const placeProbes: IndexTask<Placing> = (memory, { lists, layout, bounds, records, skip, places }, slice) => {
  const kernels = kernelsFor(memory);
  forBlocks(memory, lists, slice, (from, to, _, cursors) => {
    kernels.assignRecords(from, to, cursors, floatsAt(records), 8 * layout.visitWords);
    copyColumns(kernels, from, to, bounds);
    if (layout.shape.skips) kernels.copySkips(from, to, 8 * bounds.length, intsAt(skip), intsAt(places));
  });
};

interface Collecting {
  readonly lists: Lists;
  readonly layout: Layout;
  readonly picks: readonly AnswerPick[];
  /** The rows' leasts. */
  readonly values: readonly FloatColumn[];
}

/** Merges the answers of each probe's visits into the caller's columns. */
export const collectAnswers: IndexTask<Collecting> = (memory, { lists, layout, picks, values }, slice) => {
  const kernels = kernelsFor(memory);
  const sumBytes = 8 * layout.sumWords;
  const laneBytes = layout.lanes > 1 ? sumBytes : 0;
  forBlocks(memory, lists, slice, (from, to, first) => {
    kernels.touchRecords(from, to);
    for (let pick = first; pick < first + layout.lanes; pick++) {
      const { group, sums, leasts } = picks[pick]!;
      for (let sum = 0; sum < sums.length; sum += 4) {
        // prettier-ignore
        kernels.collectSums(
          from, to, 8 * sum, intsAt(group), laneBytes,
          floatsAt(sums[sum]), floatsAt(sums[sum + 1]), floatsAt(sums[sum + 2]), floatsAt(sums[sum + 3]),
        );
      }
      for (let least = 0; least < leasts.length; least++) {
        kernels.collectLeasts(from, to, sumBytes + 4 * least, floatsAt(values[least]), intsAt(leasts[least]));
      }
    }
  });
};
