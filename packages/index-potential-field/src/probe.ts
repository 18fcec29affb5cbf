import {
  floatsAt,
  intsAt,
  sliceStart,
  type FieldPoints,
  type FloatColumn,
  type IndexContext,
  type IndexTask,
  type IntColumn,
  type Memory,
} from '@tercio/core';
import type { Field, Layout } from './build.js';
import { kernelsFor, kernelsOf } from './wasm.js';

// A slice's working memory, as ../assembly/list.ts and ../assembly/probes.ts lay it out.
const LIST_LENGTH = 4096;
const LIST_COLUMNS = 7;
const STAGE_WORDS = 599;
/** The last eight hold the nodes that wait. */
const STAGES = 84;

/** Each slice starts from the top of the tree, which costs about as much as answering a few hundred probes. */
const MIN_SLICE_PROBES = 128;
/** Several slices for each thread even out probes that differ in cost. */
const SLICES_PER_THREAD = 8;

export interface Job {
  readonly layout: Layout;
  readonly probes: FieldPoints;
  readonly picks: IntColumn;
  readonly skips: IntColumn;
  readonly cells: IntColumn;
}

const workspaceWords = ({ instructions }: Layout): number =>
  (LIST_COLUMNS + instructions) * (LIST_LENGTH + 8) + STAGES * STAGE_WORDS;

function begin(memory: Memory, { layout, probes, picks, skips, cells }: Job) {
  const kernels = kernelsFor(memory, layout.forest);
  const [x, y, z] = probes.position;
  kernels.describeProbes(floatsAt(x), floatsAt(y), floatsAt(z), intsAt(picks), intsAt(skips), intsAt(cells));
  return kernels;
}

export const locateProbes: IndexTask<Job & { ranks: IntColumn }> = (memory, job, slice, slices) => {
  const { layout, probes, ranks } = job;
  const [from, to] = [sliceStart(probes.count, slice, slices), sliceStart(probes.count, slice + 1, slices)];
  begin(memory, job).locate(from, to, floatsAt(layout.ids), floatsAt(probes.id), intsAt(ranks));
};

export const answerProbes: IndexTask<
  Job & { order: IntColumn; count: number; workspaces: FloatColumn; results: readonly FloatColumn[] }
> = (memory, job, slice, slices) => {
  const { layout, probes, order, count, workspaces, results } = job;
  const { cutoff, limit, ids } = layout;
  const kernels = begin(memory, job);
  const { code, instructions, constants, result, directed } = layout;
  kernels.describeKernel(intsAt(code), instructions, floatsAt(constants), result, directed);
  kernels.describeBounds(floatsAt(layout.bounds), layout.firstBin, layout.bins, layout.share);
  const workspace = floatsAt(workspaces + slice * workspaceWords(layout));
  // prettier-ignore
  kernels.answer(
    sliceStart(count, slice, slices), sliceStart(count, slice + 1, slices), intsAt(order), workspace,
    limit, floatsAt(probes.reach), cutoff?.rooted ?? false, cutoff?.strict ?? false, ids !== undefined,
    floatsAt(probes.weight), floatsAt(results[0]), floatsAt(results[1]), floatsAt(results[2]),
  );
};

/** Orders probes by a key from -1 up to `range`. With few probes it sorts coarsely, so as to take time in step with them. */
function sorted(context: IndexContext, count: number, input: IntColumn | undefined, keys: IntColumn, range: number) {
  const shift = Math.max(Math.clz32(4 * count) - Math.clz32(range), 0);
  const buckets = (range >> shift) + 1;
  const [starts, order] = [context.ints(buckets + 1), context.ints(count)];
  kernelsOf(context.memory).sortProbes(
    count,
    intsAt(input),
    intsAt(keys),
    shift,
    intsAt(starts),
    buckets,
    intsAt(order),
  );
  return order;
}

/** The order and the slices only save time: a probe's result is the same wherever it comes. */
export function probeField(
  context: IndexContext,
  field: Field,
  probes: FieldPoints,
  results: readonly FloatColumn[],
): void {
  const { layout, groups } = field;
  const { count } = probes;
  if (count === 0 || groups.rows === 0) return;
  const [picks, skips, cells, ranks] = [
    context.ints(count),
    context.ints(count),
    context.ints(count),
    context.ints(count),
  ];
  groups.pick(context.memory, probes, picks);
  const job = { layout, probes, picks, skips, cells };
  const most = context.threads > 1 ? SLICES_PER_THREAD * context.threads : 1;
  const slices = Math.min(Math.max(most, count >> 13), Math.ceil(count / MIN_SLICE_PROBES));
  context.run(locateProbes, { ...job, ranks }, slices);
  const byPlace = sorted(context, count, undefined, ranks, 2 * groups.rows + 2);
  const sortedOrder = sorted(context, count, byPlace, picks, 2 * groups.trees.length);
  // Probes that pick nothing come first, and would leave some slices idle.
  let idle = 0;
  for (const { i32 } = context.memory; idle < count && i32[picks + i32[sortedOrder + idle]!]! < 0;) idle++;
  const workspaces = context.floats(slices * workspaceWords(layout));
  context.run(answerProbes, { ...job, order: sortedOrder + idle, count: count - idle, workspaces, results }, slices);
}
