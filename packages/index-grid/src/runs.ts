// Each slice finds its probes' runs in the order given, which reads their columns straight through, and then copies
// them out in the order of the rows that they cover.
import type { CandidateRuns, FloatColumn, GroupPick, IndexContext, IndexProbes, IntColumn, Memory } from '@tercio/core';
import { AXIS_WORDS, CELLS, SCALE } from './build.js';
import type { CandidateGrid } from './candidates.js';
import { clamp, MAX_CELL_NUMBER } from './layout.js';
import { countsToStarts, probeSliceCount, shiftBelow, sliceStart } from './slices.js';
import { BLOCK_PROBES, clearRecords, findReaches, findSpans, REACH, RECORD_WORDS, SPAN_WORDS } from './spans.js';

/** A probe that cannot afford a run for each strip takes whole strips instead, in at most this many runs. */
const SLAB_RUNS = 2;
/** Room for runs is pooled over a slice, so one wide probe may take far more than this mean. */
const MAX_MEAN_RUNS = 32;
const SPARE_RUNS = 512;
/** In cells. It is far more than rounding can move a position. */
const MARGIN = 1e-5;
/** Probes are ordered only to within about this many, as finer order saves no reads. */
const BUCKET_PROBES = 16;

/** Each slice's tally: probes with runs, runs, and runs that were wanted but had no room. A cache line each. */
const HITS = 0;
const RUNS = 1;
const REFUSED = 2;
const TALLY_INTS = 16;

interface Search {
  readonly grid: CandidateGrid;
  readonly probes: IndexProbes;
  readonly group: IntColumn;
  /** The room for runs that each probe adds to its slice's pool. */
  readonly allowance: number;
  readonly records: FloatColumn;
  readonly tallies: IntColumn;
  /** For each probe with runs, its number and how many it has. Each slice starts at its first probe's place. */
  readonly hits: IntColumn;
  readonly runs: IntColumn;
}

export function probeRuns(context: IndexContext, grid: CandidateGrid, probes: IndexProbes, pick: GroupPick) {
  const slices = probeSliceCount(probes.count, context.threads);
  const records = context.floats(slices * BLOCK_PROBES * RECORD_WORDS);
  const tallies = context.ints(slices * TALLY_INTS);
  const hits = context.ints(2 * probes.count);
  const total = (field: number) => sumTallies(context.memory.i32, tallies + field, slices);
  const attempt = (meanRuns: number): Search => {
    const allowance = Math.ceil(clamp(meanRuns, SLAB_RUNS, MAX_MEAN_RUNS));
    const runs = context.ints(2 * (probes.count * allowance + slices * SPARE_RUNS));
    const search = { grid, probes, group: pick.group, allowance, records, tallies, hits, runs };
    context.run(findRuns, search, slices);
    return search;
  };
  let search = attempt(grid.runsPerProbe + 1);
  if (total(REFUSED) > 0 && search.allowance < MAX_MEAN_RUNS) {
    search = attempt(search.allowance + (2 * total(REFUSED)) / probes.count);
  }

  const probeCount = total(HITS);
  const runCount = total(RUNS);
  const shift = shiftBelow(grid.count, 1 + probeCount / slices / BUCKET_PROBES);
  const buckets = (grid.count >> shift) + 1;
  const cursors = context.ints(2 * buckets * slices);
  const result: CandidateRuns = {
    probeCount,
    probes: context.ints(probeCount),
    firstRun: context.ints(probeCount + 1),
    runs: context.ints(2 * runCount),
  };
  context.memory.i32[result.firstRun + probeCount] = runCount;
  context.run(arrangeRuns, { search, result, shift, buckets, cursors }, slices);
  return result;
}

function sumTallies(i32: Int32Array, field: number, slices: number): number {
  let total = 0;
  for (let slice = 0; slice < slices; slice++) total += i32[field + slice * TALLY_INTS]!;
  return total;
}

function poolStart(search: Search, slice: number, firstProbe: number): number {
  return search.runs + 2 * (firstProbe * search.allowance + slice * SPARE_RUNS);
}

export function findRuns({ f64, i32 }: Memory, search: Search, slice: number, slices: number): void {
  const { grid, probes, group } = search;
  const first = sliceStart(probes.count, slice, slices);
  const end = sliceStart(probes.count, slice + 1, slices);
  const records = search.records + slice * BLOCK_PROBES * RECORD_WORDS;
  const tally = search.tallies + slice * TALLY_INTS;
  i32.fill(0, tally, tally + TALLY_INTS);
  clearRecords(f64, i32, records, Math.min(BLOCK_PROBES, end - first));
  for (let from = first; from < end; from += BLOCK_PROBES) {
    const to = Math.min(from + BLOCK_PROBES, end);
    if (grid.shape.roundAxes > 0) findReaches(f64, probes.radiusSquared, from, to, records);
    for (let axis = 0; axis < grid.axes.length; axis++) {
      findSpans(f64, i32, grid, grid.shape, probes, group, axis, from, to, records);
    }
    listRuns(f64, i32, search, records, from, to, first, poolStart(search, slice, first), tally);
  }
}

/** Appends the run of the cells `from` up to `to`, and keeps it, without a branch, only if it holds a row. */
function addRun(i32: Int32Array, at: number, from: number, to: number): number {
  const start = i32[from]!;
  const end = i32[to]!;
  i32[at] = start;
  i32[(at + 1) | 0] = end;
  return (at + (((start - end) >> 31) & 2)) | 0;
}

/** Appends the runs of `count` steps of `stride` cells from step `first`, where steps wrap round at `steps`. */
// prettier-ignore
function addWrapped(
  i32: Int32Array, at: number, base: number, first: number, count: number, steps: number, stride: number,
): number {
  at = addRun(i32, at, base + first * stride, base + Math.min(first + count, steps) * stride);
  return first + count > steps ? addRun(i32, at, base, base + (first + count - steps) * stride) : at;
}

/** At most the distance from a centre to the strip whose middle is `offset` away, in strips. */
function gapOf(offset: number): number {
  const gap = Math.abs(offset) - (0.5 + MARGIN);
  return (gap + Math.abs(gap)) * 0.5;
}

// prettier-ignore
function listRuns(
  f64: Float64Array, i32: Int32Array, search: Search, records: number,
  from: number, to: number, firstProbe: number, pool: number, tally: number,
): void {
  const { axes, shape } = search.grid;
  const group = search.group | 0, groups = search.grid.groups | 0, starts = search.grid.starts | 0;
  const allowance = search.allowance | 0, hits = (search.hits + 2 * firstProbe) | 0;
  const roundY = axes.length > 1 && axes[1]!.source < shape.roundAxes;
  const roundZ = axes.length > 2 && axes[2]!.source < shape.roundAxes;
  let hit = hits + 2 * i32[tally + HITS]!;
  let at = pool + 2 * i32[tally + RUNS]!;
  for (let probe = from, record = records; probe < to; probe++, record += RECORD_WORDS) {
    const picked = i32[group + probe]!;
    if (picked < 0) continue;
    const firstX = i32[2 * record]!, countX = i32[2 * record + 1]!;
    const firstY = i32[2 * (record + SPAN_WORDS)]!, countY = i32[2 * (record + SPAN_WORDS) + 1]!;
    const firstZ = i32[2 * (record + 2 * SPAN_WORDS)]!, countZ = i32[2 * (record + 2 * SPAN_WORDS) + 1]!;
    if (countX === 0 || countY === 0 || countZ === 0) continue;
    const base = starts + i32[groups + 2 * picked]!, layout = i32[groups + 2 * picked + 1]!;
    const cellsX = i32[2 * (layout + CELLS)]!;
    const cellsY = i32[2 * (layout + AXIS_WORDS + CELLS)]!;
    const cellsZ = i32[2 * (layout + 2 * AXIS_WORDS + CELLS)]!;
    const seam = firstX + countX > cellsX;
    const wanted = Math.imul(countY, countZ) << (seam ? 1 : 0);
    const before = at;

    if (wanted > (probe - firstProbe + 1) * allowance + SPARE_RUNS - ((at - pool) >> 1)) {
      i32[tally + REFUSED] = Math.min(i32[tally + REFUSED]! + wanted, MAX_CELL_NUMBER);
      at = cellsZ > 1
        ? addWrapped(i32, at, base, firstZ, countZ, cellsZ, cellsX * cellsY)
        : addWrapped(i32, at, base, firstY, countY, cellsY, cellsX);
    } else {
      // The disc is measured in fine cells. Clamping positions only brings them closer, which keeps this conservative.
      const scale = f64[layout + SCALE]!, reach = f64[record + REACH]! * scale;
      const centreX = f64[record + 1]!, centreY = f64[record + SPAN_WORDS + 1]! - 0.5;
      const centreZ = f64[record + 2 * SPAN_WORDS + 1]! - 0.5;
      const narrow = roundY && !seam && reach < MAX_CELL_NUMBER && centreX >= 0 && centreX < countX &&
        !Number.isNaN(centreY + centreZ);
      for (let z = 0, cellZ = firstZ; z < countZ; z++, cellZ = cellZ + 1 === cellsZ ? 0 : cellZ + 1) {
        const layer = (base + Math.imul(cellZ, Math.imul(cellsX, cellsY))) | 0;
        const layerEnd = (layer + Math.imul(cellsX, cellsY)) | 0;
        let strip = (layer + Math.imul(firstY, cellsX)) | 0;
        if (narrow) {
          const gapZ = roundZ ? (gapOf(z - centreZ) * scale) / f64[layout + 2 * AXIS_WORDS + SCALE]! : 0;
          const inLayer = reach * reach - gapZ * gapZ, height = scale / f64[layout + AXIS_WORDS + SCALE]!;
          for (let y = 0; y < countY; y++) {
            const gapY = gapOf(y - centreY) * height, left = inLayer - gapY * gapY;
            if (left >= 0) {
              const chord = Math.sqrt(left) + MARGIN;
              const low = (centreX - chord) | 0, over = (((centreX + chord) | 0) + 1 - countX) | 0;
              const cell = (strip + firstX) | 0;
              at = addRun(i32, at, (cell + (low & ~(low >> 31))) | 0, (cell + countX + (over & (over >> 31))) | 0);
            }
            strip = (strip + cellsX) | 0;
            if (strip === layerEnd) strip = layer;
          }
        } else {
          for (let y = 0; y < countY; y++) {
            at = seam
              ? addWrapped(i32, at, strip, firstX, countX, cellsX, 1)
              : addRun(i32, at, (strip + firstX) | 0, (strip + firstX + countX) | 0);
            strip = (strip + cellsX) | 0;
            if (strip === layerEnd) strip = layer;
          }
        }
      }
    }
    i32[hit] = probe;
    i32[hit + 1] = (at - before) >> 1;
    hit += ((before - at) >> 31) & 2;
  }
  i32[tally + HITS] = (hit - hits) >> 1;
  i32[tally + RUNS] = (at - pool) >> 1;
}

interface Arrangement {
  readonly search: Search;
  readonly result: CandidateRuns;
  /** A probe's bucket is the start of its first run, shifted by this. */
  readonly shift: number;
  readonly buckets: number;
  /** For each slice and bucket, the next place for a probe and for a run. */
  readonly cursors: IntColumn;
}

export function arrangeRuns({ i32 }: Memory, input: Arrangement, slice: number, slices: number): void {
  const { search, shift, buckets } = input;
  const first = sliceStart(search.probes.count, slice, slices);
  const hits = search.hits + 2 * first;
  const hitsEnd = hits + 2 * i32[search.tallies + slice * TALLY_INTS + HITS]!;
  const pool = poolStart(search, slice, first);
  const cursors = input.cursors + 2 * buckets * slice;
  i32.fill(0, cursors, cursors + 2 * buckets);
  countHits(i32, hits, hitsEnd, pool, shift, cursors);
  countsToStarts(i32, cursors, buckets, 2, sumTallies(i32, search.tallies + HITS, slice));
  countsToStarts(i32, cursors + 1, buckets, 2, sumTallies(i32, search.tallies + RUNS, slice));
  copyHits(i32, hits, hitsEnd, pool, shift, cursors, input.result);
}

function countHits(i32: Int32Array, hits: number, hitsEnd: number, pool: number, shift: number, counts: number): void {
  for (let hit = hits, at = pool; hit < hitsEnd; hit += 2) {
    const bucket = counts + 2 * (i32[at]! >> shift);
    const runs = i32[hit + 1]!;
    i32[bucket]!++;
    i32[bucket + 1]! += runs;
    at += 2 * runs;
  }
}

// prettier-ignore
function copyHits(
  i32: Int32Array, hits: number, hitsEnd: number, pool: number, shift: number, cursors: number, result: CandidateRuns,
): void {
  const probes = result.probes | 0, firstRun = result.firstRun | 0, runs = result.runs | 0;
  for (let hit = hits, at = pool; hit < hitsEnd; hit += 2) {
    const bucket = cursors + 2 * (i32[at]! >> shift);
    const count = i32[hit + 1]!, place = i32[bucket]!++, run = i32[bucket + 1]!;
    i32[bucket + 1] = run + count;
    i32[probes + place] = i32[hit]!;
    i32[firstRun + place] = run;
    for (let to = runs + 2 * run, end = at + 2 * count; at < end; at = (at + 2) | 0, to = (to + 2) | 0) {
      i32[to] = i32[at]!;
      i32[(to + 1) | 0] = i32[(at + 1) | 0]!;
    }
  }
}
