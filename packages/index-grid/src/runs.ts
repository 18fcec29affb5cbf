// Probes are sorted by the first cell of their boxes, so that neighbours can share a visit and read the same rows.
import {
  floatsAt,
  intsAt,
  sliceStart,
  type CandidateRuns,
  type FloatColumn,
  type GroupPick,
  type IndexContext,
  type IndexProbes,
  type IntColumn,
  type Memory,
} from '@tercio/core';
import type { CandidateGrid } from './candidates.js';
import { kernels, queryOf } from './kernels.js';
import { clamp } from './layout.js';
import { shiftBelow, sliceCount } from './slices.js';
import { countKeys, finishSort, planSort, type Sort } from './sort.js';

/** A visit that cannot afford a run for each strip takes whole strips instead, in at most this many runs. */
const SLAB_RUNS = 2;
/** Room for runs is pooled over a slice, so one wide probe may take far more than this mean. */
const MAX_MEAN_RUNS = 32;
const SPARE_RUNS = 512;
/** Finer order than this pairs no more probes. */
const MAX_KEYS_PER_PROBE = 2;
const BOX_WORDS = 4;

/** Each slice's tally: its visits, and runs that were wanted but had no room. */
const VISITS = 0;
const REFUSED = 1;
const TALLY_WORDS = 8;

interface Boxing {
  readonly query: number;
  readonly shift: number;
  readonly boxes: FloatColumn;
  readonly sort: Sort;
}

interface Listing extends Omit<CandidateRuns, 'visits'> {
  readonly query: number;
  readonly boxes: FloatColumn;
  readonly order: IntColumn;
  readonly count: number;
  /** The room for runs that each probe adds to its slice's pool. */
  readonly allowance: number;
  readonly tallies: FloatColumn;
}

export function probeRuns(
  context: IndexContext,
  grid: CandidateGrid,
  given: IndexProbes,
  pick: GroupPick,
): CandidateRuns {
  const query = queryOf(context, grid, grid.shape, given, pick.group);
  const shift = shiftBelow(grid.cells, MAX_KEYS_PER_PROBE * given.count + 1);
  const sort = planSort(context, given.count, (grid.cells >> shift) + 1);
  const boxes = context.floats(BOX_WORDS * given.count);
  context.run(boxProbes, { query, shift, boxes, sort }, sort.slices);
  const count = finishSort(context, sort);

  const slices = sliceCount(count, context.threads);
  const tallies = context.floats(slices * TALLY_WORDS);
  const [probes, spans] = [context.ints(2 * count), context.ints(2 * count)];
  const tally = (slice: number, field: number): number => context.memory.f64[tallies + slice * TALLY_WORDS + field]!;
  let runs = 0;
  let allowance = Math.ceil(clamp(grid.runsPerProbe + 1, SLAB_RUNS, MAX_MEAN_RUNS));
  for (let attempt = 0; attempt < 2; attempt++) {
    runs = context.ints(2 * (count * allowance + slices * SPARE_RUNS));
    const listing = { query, boxes, order: sort.order, count, allowance, tallies, probes, spans, runs };
    context.run(listRuns, listing, slices);
    let refused = 0;
    for (let slice = 0; slice < slices; slice++) refused += tally(slice, REFUSED);
    if (refused === 0 || allowance === MAX_MEAN_RUNS) break;
    allowance = Math.min(Math.ceil(allowance + (2 * refused) / count), MAX_MEAN_RUNS);
  }

  // Each slice listed its visits from the place of its first probe.
  let visits = tally(0, VISITS) | 0;
  for (let slice = 1; slice < slices; visits += tally(slice++, VISITS) | 0) {
    const from = 2 * sliceStart(count, slice, slices);
    const to = from + 2 * tally(slice, VISITS);
    for (const column of [probes, spans])
      context.memory.i32.copyWithin(column + 2 * visits, column + from, column + to);
  }
  return { visits, probes, spans, runs };
}

export function boxProbes(memory: Memory, { query, shift, boxes, sort }: Boxing, slice: number, slices: number): void {
  const [from, to] = [sliceStart(sort.items, slice, slices), sliceStart(sort.items, slice + 1, slices)];
  kernels(memory).boxProbes(query, from, to, shift, floatsAt(boxes), intsAt(sort.keys));
  countKeys(memory, sort, slice);
}

export function listRuns(memory: Memory, listing: Listing, slice: number, slices: number): void {
  const { query, boxes, order, count, allowance, probes, spans, runs } = listing;
  const [from, to] = [sliceStart(count, slice, slices), sliceStart(count, slice + 1, slices)];
  const tally = floatsAt(listing.tallies + slice * TALLY_WORDS);
  // prettier-ignore
  kernels(memory).listRuns(
    query, floatsAt(boxes), intsAt(order), from, to, allowance, SPARE_RUNS,
    intsAt(probes), intsAt(spans), intsAt(runs), from * allowance + slice * SPARE_RUNS, tally,
  );
}
