// Each slice finds its probes' runs in the order given, which reads their columns straight through, and then copies
// them out in the order of the rows that they cover.
import type { CandidateRuns, FloatColumn, GroupPick, IndexContext, IndexProbes, IntColumn, Memory } from '@tercio/core';
import { batchProbes } from './bands.js';
import type { CandidateGrid } from './candidates.js';
import { clamp } from './layout.js';
import { BLOCK_ITEMS, countsToStarts, probeSliceCount, shiftBelow, sliceStart } from './slices.js';
import { listRuns, type Search } from './strips.js';

/** A probe that cannot afford a run for each strip takes whole strips instead, in at most this many runs. */
const SLAB_RUNS = 2;
/** Room for runs is pooled over a slice, so one wide probe may take far more than this mean. */
const MAX_MEAN_RUNS = 32;
const SPARE_RUNS = 512;
/** Probes are ordered only to within about this many, as finer order saves no reads. */
const BUCKET_PROBES = 32;

/** Each slice's tally: probes with runs, runs, and runs that were wanted but had no room. */
const HITS = 0;
const RUNS = 1;
const REFUSED = 2;
const TALLY_WORDS = 3;

interface Work extends Search {
  readonly tallies: FloatColumn;
  /** Each slice's part of these two starts at its first probe's share. A run fills one word. */
  readonly hits: IntColumn;
  readonly runs: FloatColumn;
  readonly buckets: number;
  /** For each slice and bucket: first the counts of probes and runs, then the next place for each. */
  readonly cursors: IntColumn;
}

export function probeRuns(context: IndexContext, grid: CandidateGrid, given: IndexProbes, pick: GroupPick) {
  const { probes, group, numbers } = batchProbes(context, grid, grid.shape, given, pick.group);
  const slices = probeSliceCount(probes.count, context.threads);
  const shift = shiftBelow(grid.count, 1 + probes.count / slices / BUCKET_PROBES);
  const buckets = (grid.count >> shift) + 1;
  const cursors = context.ints(2 * buckets * slices);
  const tallies = context.floats(slices * TALLY_WORDS);
  const hits = context.ints(2 * probes.count);
  const total = (field: number) => sumTallies(context.memory.f64, tallies + field, slices);
  const attempt = (meanRuns: number): Work => {
    const allowance = Math.ceil(clamp(meanRuns, SLAB_RUNS, MAX_MEAN_RUNS));
    const runs = context.floats(probes.count * allowance + slices * SPARE_RUNS);
    const work = {
      grid,
      shape: grid.shape,
      probes,
      group,
      numbers,
      allowance,
      shift,
      tallies,
      hits,
      runs,
      buckets,
      cursors,
    };
    context.run(findRuns, work, slices);
    return work;
  };
  let work = attempt(grid.runsPerProbe + 1);
  if (total(REFUSED) > 0 && work.allowance < MAX_MEAN_RUNS) {
    work = attempt(work.allowance + (2 * total(REFUSED)) / probes.count);
  }

  const probeCount = total(HITS);
  const result: CandidateRuns = {
    probeCount,
    probes: context.ints(probeCount),
    firstRun: context.ints(probeCount + 1),
    runs: 2 * context.floats(total(RUNS)),
  };
  context.memory.i32[result.firstRun + probeCount] = total(RUNS);
  context.run(arrangeRuns, { work, result }, slices);
  return result;
}

function sumTallies(f64: Float64Array, field: number, slices: number): number {
  let total = 0;
  for (let slice = 0; slice < slices; slice++) total += f64[field + slice * TALLY_WORDS]!;
  return total | 0;
}

function sliceOf(work: Work, slice: number, slices: number) {
  const from = sliceStart(work.probes.count, slice, slices);
  return {
    from,
    hits: work.hits + 2 * from,
    runs: work.runs + from * work.allowance + slice * SPARE_RUNS,
    cursors: work.cursors + 2 * work.buckets * slice,
    tally: work.tallies + slice * TALLY_WORDS,
  };
}

export function findRuns({ f64, i32 }: Memory, work: Work, slice: number, slices: number): void {
  const { from, hits, runs, cursors, tally } = sliceOf(work, slice, slices);
  const to = sliceStart(work.probes.count, slice + 1, slices);
  i32.fill(0, cursors, cursors + 2 * work.buckets);
  const pool = { hit: hits, at: 2 * runs, paid: 2 * (runs + SPARE_RUNS), refused: 0, counts: cursors };
  for (const layout of work.grid.layouts) {
    for (let first = from; first < to; first += BLOCK_ITEMS) {
      listRuns(f64, i32, work, layout, first, Math.min(first + BLOCK_ITEMS, to), pool);
    }
  }
  f64[tally + HITS] = (pool.hit - hits) / 2;
  f64[tally + RUNS] = pool.at / 2 - runs;
  f64[tally + REFUSED] = Math.min(pool.refused, (to - from) * MAX_MEAN_RUNS);
}

export function arrangeRuns(
  memory: Memory,
  input: { work: Work; result: CandidateRuns },
  slice: number,
  slices: number,
) {
  const { f64, i32 } = memory;
  const { work, result } = input;
  const { hits, runs, cursors, tally } = sliceOf(work, slice, slices);
  countsToStarts(i32, cursors, work.buckets, 2, sumTallies(f64, work.tallies + HITS, slice));
  countsToStarts(i32, cursors + 1, work.buckets, 2, sumTallies(f64, work.tallies + RUNS, slice));
  copyHits(f64, i32, hits, (hits + 2 * f64[tally + HITS]!) | 0, runs, work.shift, cursors, result);
}

/** A run moves as one double. Places are far too small to spell a NaN, so its bits are kept. */
// prettier-ignore
function copyHits(
  f64: Float64Array, i32: Int32Array, hits: number, hitsEnd: number, pool: number,
  shift: number, cursors: number, result: CandidateRuns,
): void {
  const probes = result.probes | 0, firstRun = result.firstRun | 0, runs = result.runs >> 1;
  for (let hit = hits | 0, at = pool | 0; hit < hitsEnd; hit = (hit + 2) | 0) {
    const bucket = (cursors + ((i32[at << 1]! >> shift) << 1)) | 0;
    const count = i32[(hit + 1) | 0]!, place = i32[bucket]!++, run = i32[(bucket + 1) | 0]!;
    i32[(bucket + 1) | 0] = run + count;
    i32[(probes + place) | 0] = i32[hit]!;
    i32[(firstRun + place) | 0] = run;
    for (let to = (runs + run) | 0, end = (at + count) | 0; at < end; at++, to = (to + 1) | 0) f64[to] = f64[at]!;
  }
}
