import type { AnswerPick, IndexContext, IndexProbes, IndexTask, IntColumn, Memory } from '@tercio/core';
import { buildTiled } from './build.js';
import type { RangeIndex } from './layout.js';
import { answerVisits, visitLayout, type Answering } from './sweep/visits.js';
import { allocateWorkspace } from './sweep/workspace.js';
import { copyColumns, type Copy } from './tiles/copy.js';
import { partition, placeVisits, slicesFor, type Partition } from './tiles/partition.js';
import { UNTILED } from './tiles/tiling.js';

/** Past this many visits for each probe, and one for each row, it is cheaper to build again without tiles. */
const MAX_VISITS_PER_PROBE = 2;

export function probe(
  context: IndexContext,
  tiled: RangeIndex,
  probes: IndexProbes,
  picks: readonly AnswerPick[],
): void {
  if (tiled.largestCell === 0 || probes.count === 0) return;
  let index = tiled;
  const { shape, rows, lanes } = index;
  for (const together of lanes > 1 ? [picks] : picks.map((pick) => [pick])) {
    const { count, low, high } = shape.boxed ? probes : everywhere(context, probes.count, shape.axes);
    const items = { count, low, high, groups: together.map((pick) => pick.group), byGroup: lanes === 1 };
    let parted = partition(context, items, index.tiling, rows.groups);
    if (parted.visits > MAX_VISITS_PER_PROBE * count + rows.count) {
      index = buildTiled(context, shape, rows, UNTILED);
      parted = partition(context, items, UNTILED, rows.groups);
    }
    if (parted.visits > 0) answerPicks(context, index, parted, probes.skip, together);
  }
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

function answerPicks(
  context: IndexContext,
  index: RangeIndex,
  parted: Partition,
  skip: IntColumn,
  picks: readonly AnswerPick[],
) {
  const { shape, lanes, sumWidth } = index;
  const { items, visits, starts, sliceStarts } = parted;
  const layout = visitLayout(index, picks.length);
  const { stride } = layout;
  const records = context.floats(visits * stride);
  const list = context.ints(2 * visits);
  const integers = [...(shape.skips ? [skip] : []), ...(lanes > 1 ? items.groups : [])];
  const copies: Copy[] = [
    { kind: 'floats', columns: items.low.flatMap((low, axis) => [low, items.high[axis]!]), records, stride },
    { kind: 'ints', columns: integers, records: 2 * records + layout.skip, stride: 2 * stride },
  ];
  context.run(placeVisits, { partition: parted, list, copies }, parted.slices);

  const slices = slicesFor(context, visits);
  const mostVisits = Math.min(parted.largestCell, Math.ceil(visits / slices));
  const workspaces = Array.from({ length: slices }, () => allocateWorkspace(context, index, mostVisits));
  context.run<Answering>(answerVisits, { index, layout, records, starts, workspaces }, slices);

  const totals = picks.map(({ sums }, pick): Copy => ({
    kind: 'totals',
    columns: sums,
    records: records + pick * sumWidth,
    stride,
  }));
  const leasts = { columns: picks[0]!.leasts, records: records + sumWidth, stride };
  context.run(collectAnswers, { list, sliceStarts, totals, leasts }, parted.slices);
}

interface Collecting {
  readonly list: IntColumn;
  readonly sliceStarts: readonly number[];
  readonly totals: readonly Copy[];
  readonly leasts: Omit<Copy, 'kind'>;
}

/** Merges the answers of each probe's visits into the caller's columns. */
export const collectAnswers: IndexTask<Collecting> = (memory, { list, sliceStarts, totals, leasts }, slice) => {
  const start = list + 2 * sliceStarts[slice]!;
  const end = list + 2 * sliceStarts[slice + 1]!;
  copyColumns(memory, totals, start, end);
  leasts.columns.forEach((column, least) =>
    collectLeast(memory, column, leasts.records + 2 * least, leasts.stride, start, end),
  );
};

/** A probe's visits are listed together, so `bestValue` belongs to the probe at hand whenever that has a row. */
function collectLeast(
  { f64, i32 }: Memory,
  column: number,
  records: number,
  stride: number,
  start: number,
  end: number,
) {
  let bestValue = 0;
  for (let at = start; at < end; at += 2) {
    const answer = column + i32[at]!;
    const record = records + i32[at + 1]! * stride;
    const row = f64[record]!;
    const value = f64[record + 1]!;
    const best = i32[answer]!;
    if (row >= 0 && (best < 0 || value < bestValue || (value === bestValue && row < best))) {
      i32[answer] = row;
      bestValue = value;
    }
  }
}
