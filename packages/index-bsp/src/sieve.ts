// Narrows a search's candidates to those in sight. ../assembly does the work.
import {
  floatsAt,
  intsAt,
  sliceStart,
  wasmModule,
  type CandidateRuns,
  type FloatColumn,
  type IndexContext,
  type IntColumn,
  type Memory,
  type SieveRequest,
} from '@tercio/core';
import { KERNELS } from './kernels.generated.js';

type Name = 'fitBlocks' | 'fitLevel' | 'countRuns' | 'countCandidates' | 'siftVisits';

/** They take addresses in bytes. */
const kernels = wasmModule<Readonly<Record<Name, (...values: number[]) => number>>>(KERNELS);

// These follow ../assembly.
const BLOCK_PLACES = 16;
const LEVEL_BLOCKS = 4;
const BOX_WORDS = 4;
const VECTOR_POINTS = 4;
const MAX_WALLS = 1024;
/** The sights, three lists of walls, their shadows, and a list of shadows for each level and one more. */
const workspaceWords = (levels: number): number => 280 + MAX_WALLS * (1.5 + 6 + 0.5 * (levels + 1));

/** Runs beyond those that were given, which bounds the memory. A probe that finds no room is left to single rays. */
const MAX_SPARE_RUNS = 1 << 23;
const MIN_SLICE_VISITS = 256;
const SLICES_PER_THREAD = 4;

interface Blocks {
  readonly order: IntColumn;
  readonly count: number;
  /** x and y by row, and then by place. */
  readonly columns: readonly FloatColumn[];
  readonly boxes: FloatColumn;
}

interface Sifting {
  readonly job: IntColumn;
  readonly visits: number;
  readonly walls: number;
  readonly slices: readonly Readonly<Record<'firstRun' | 'spare' | 'stamps' | 'workspace', number>>[];
  /** How many visits each slice made. */
  readonly made: IntColumn;
}

export function fitBlocks(
  memory: Memory,
  { order, count, columns, boxes }: Blocks,
  slice: number,
  slices: number,
): void {
  const blocks = Math.ceil(count / BLOCK_PLACES);
  const [from, to] = [sliceStart(blocks, slice, slices), sliceStart(blocks, slice + 1, slices)];
  kernels(memory).fitBlocks(intsAt(order), count, ...columns.map(floatsAt), floatsAt(boxes), from, to);
}

export function siftVisits(memory: Memory, input: Sifting, slice: number, slices: number): void {
  const { firstRun, spare, stamps, workspace } = input.slices[slice]!;
  const [from, to] = [sliceStart(input.visits, slice, slices), sliceStart(input.visits, slice + 1, slices)];
  memory.i32.fill(0, stamps, stamps + input.walls);
  const { siftVisits } = kernels(memory);
  const made = siftVisits(intsAt(input.job), from, to, firstRun, spare, intsAt(stamps), floatsAt(workspace));
  memory.i32[input.made + slice] = made;
}

function record(context: IndexContext, fields: readonly number[]): IntColumn {
  const column = context.ints(fields.length);
  context.memory.i32.set(fields, column);
  return column;
}

/** Returns the points by place, and each level's boxes. The last level has one. */
function buildBlocks(context: IndexContext, { order, count }: SieveRequest['order'], byRow: readonly FloatColumn[]) {
  const points = byRow.map(() => context.floats(count + VECTOR_POINTS));
  let blocks = Math.ceil(count / BLOCK_PLACES);
  const levels = [context.floats(BOX_WORDS * blocks)];
  const input = { order, count, columns: [...byRow, ...points], boxes: levels[0]! };
  context.run(fitBlocks, input, blocks < MIN_SLICE_VISITS ? 1 : context.threads);
  for (; blocks > 1; blocks = Math.ceil(blocks / LEVEL_BLOCKS)) {
    levels.push(context.floats(BOX_WORDS * Math.ceil(blocks / LEVEL_BLOCKS)));
    kernels(context.memory).fitLevel(floatsAt(levels.at(-2)!), blocks, floatsAt(levels.at(-1)!));
  }
  return { points, levels };
}

/** The low, high and centre columns of the region's axis on this coordinate, with 0 for what it lacks. */
function axisOn(coordinate: FloatColumn, { shape, coordinates, probes }: SieveRequest): FloatColumn[] {
  const axis = coordinates.indexOf(coordinate);
  const box = axis >= 0 && shape.boxed ? [probes.low[axis]!, probes.high[axis]!] : [0, 0];
  return [...box, axis >= 0 && axis < shape.roundAxes ? probes.centre[axis]! : 0];
}

export function sieve(context: IndexContext, tree: FloatColumn, request: SieveRequest): CandidateRuns | undefined {
  const { args, candidates: given } = request;
  const ends = [args.slice(0, 2), args.slice(2)];
  const [eyes, targets] = ['probe', 'row'].map((side) =>
    ends.find((lanes) => lanes.every(({ of }) => of === side))?.map(({ column }) => column),
  );
  if (!eyes || !targets || given.visits === 0 || request.order.count === 0) return undefined;
  const { points, levels } = buildBlocks(context, request.order, targets);
  const bounds = levels.at(-1)!;
  if (!context.memory.f64.subarray(bounds, bounds + BOX_WORDS).every(Number.isFinite)) return undefined;

  const { visits } = given;
  const wanted = context.threads > 1 ? context.threads * SLICES_PER_THREAD : 1;
  const count = Math.max(1, Math.min(wanted, Math.floor(visits / MIN_SLICE_VISITS)));
  const walls = context.memory.f64[tree]!;
  let runCount = 0;
  const slices = Array.from({ length: count }, (_, slice) => {
    const { countRuns, countCandidates } = kernels(context.memory);
    const range = [sliceStart(visits, slice, count), sliceStart(visits, slice + 1, count)];
    const candidates = countCandidates(intsAt(given.spans), intsAt(given.runs), ...range);
    const [firstRun, spare] = [runCount, Math.min(candidates, Math.floor(MAX_SPARE_RUNS / count))];
    runCount += 2 * countRuns(intsAt(given.spans), ...range) + spare;
    return { firstRun, spare, stamps: context.ints(walls), workspace: context.floats(workspaceWords(levels.length)) };
  });
  const [probes, spans, runs] = [context.ints(4 * visits), context.ints(4 * visits), context.ints(2 * runCount)];
  const region = [...targets.flatMap((coordinate) => axisOn(coordinate, request)), request.probes.radiusSquared];
  const job = record(context, [
    ...[tree, ...points].map(floatsAt),
    intsAt(record(context, levels.map(floatsAt))),
    ...[bounds, ...eyes, ...region].map(floatsAt),
    ...[given.probes, given.spans, given.runs, probes, spans, runs, request.settled].map(intsAt),
  ]);
  const made = context.ints(count);
  context.run(siftVisits, { job, visits, walls, slices, made }, count);

  const { i32 } = context.memory;
  let total = 0;
  for (let slice = 0; slice < count; total += i32[made + slice++]!) {
    const from = 4 * sliceStart(visits, slice, count);
    for (const column of [probes, spans])
      i32.copyWithin(column + 2 * total, column + from, column + from + 2 * i32[made + slice]!);
  }
  return { visits: total, probes, spans, runs };
}
