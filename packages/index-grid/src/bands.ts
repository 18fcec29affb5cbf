// Probes in no order would read a large grid from main memory. So they are first copied out band by band, where a band
// is a stretch of cells that fits the cache.
import type { IndexContext, IndexProbes, IntColumn, Memory, QueryShape } from '@tercio/core';
import { findCells, type Grid } from './cells.js';
import { shiftBelow, sliceCount, sliceStart } from './slices.js';
import { countBuckets, startBuckets } from './sort.js';

/** Up to this many rows stay in the cache as they are. */
const MAX_CACHED_ROWS = 250_000;
const BAND_ROWS = 32_768;
/** Fewer probes than one for this many rows share too few reads to repay the copy. */
const MAX_ROWS_PER_PROBE = 16;

export interface Batch {
  readonly probes: IndexProbes;
  readonly group: IntColumn;
  /** Each probe's number in the caller's columns, or 0 if these are those columns. */
  readonly numbers: IntColumn;
}

interface Banding {
  readonly grid: Grid;
  readonly group: IntColumn;
  readonly count: number;
  /** For each axis, a column that says roughly where a probe is. */
  readonly anchors: readonly number[];
  /** Each probe's cell, or -1. Dealing reuses it for a list of places in the copy. */
  readonly keys: IntColumn;
  readonly shift: number;
  readonly bands: number;
  readonly cursors: IntColumn;
}

type Copies = [from: number, to: number][];

export function batchProbes(
  context: IndexContext,
  grid: Grid,
  shape: QueryShape,
  probes: IndexProbes,
  group: IntColumn,
): Batch {
  if (grid.count <= MAX_CACHED_ROWS || probes.count * MAX_ROWS_PER_PROBE < grid.count) {
    return { probes, group, numbers: 0 };
  }
  const slices = sliceCount(probes.count, context.threads);
  const shift = shiftBelow(grid.cells, grid.count / BAND_ROWS);
  const bands = (grid.cells >> shift) + 1;
  const anchors = probes.low.map((low, axis) => probes.centre[axis] ?? low);
  const keys = context.ints(probes.count);
  const cursors = context.ints(slices * bands);
  const banding = { grid, group, count: probes.count, anchors, keys, shift, bands, cursors };
  context.run(keyProbes, banding, slices);
  const count = startBuckets(context.memory.i32, cursors, bands, slices);

  const floats: Copies = [];
  const ints: Copies = [];
  const copy = (list: Copies, from: number) => {
    const to = list === floats ? context.floats(count) : context.ints(count);
    list.push([from, to]);
    return to;
  };
  // Columns that the shape says not to read are passed on as they are.
  const copyFloats = (column: number, read: boolean) => (read ? copy(floats, column) : column);
  const batch = {
    probes: {
      count,
      low: probes.low.map((column) => copyFloats(column, shape.boxed)),
      high: probes.high.map((column) => copyFloats(column, shape.boxed)),
      centre: probes.centre.map((column) => copy(floats, column)),
      radiusSquared: copyFloats(probes.radiusSquared, shape.roundAxes > 0),
      skip: shape.skips ? copy(ints, probes.skip) : probes.skip,
    },
    group: copy(ints, group),
    numbers: context.ints(count),
  };
  context.run(dealProbes, { banding, floats, ints, numbers: batch.numbers }, slices);
  return batch;
}

export function keyProbes({ f64, i32 }: Memory, banding: Banding, slice: number, slices: number): void {
  const { grid, group, anchors, keys, bands } = banding;
  const from = sliceStart(banding.count, slice, slices);
  const to = sliceStart(banding.count, slice + 1, slices);
  const counts = banding.cursors + slice * bands;
  for (const layout of grid.layouts) findCells(f64, i32, layout, grid.bases, group, anchors, from, to, keys);
  i32.fill(0, counts, counts + bands);
  countBuckets(i32, keys, from, to, banding.shift, counts);
}

export function dealProbes(
  { f64, i32 }: Memory,
  { banding, floats, ints, numbers }: { banding: Banding; floats: Copies; ints: Copies; numbers: IntColumn },
  slice: number,
  slices: number,
): void {
  const { keys, shift } = banding;
  const first = sliceStart(banding.count, slice, slices);
  const end = sliceStart(banding.count, slice + 1, slices);
  const cursors = banding.cursors + slice * banding.bands;
  // Probes that pick no group are dropped from the list here, so the copies need no branch.
  const listed = keys + first;
  let count = 0;
  for (let probe = first; probe < end; probe++) {
    const key = i32[keys + probe]!;
    if (key < 0) continue;
    const place = i32[cursors + (key >> shift)]!++;
    i32[numbers + place] = probe;
    i32[listed + count++] = place;
  }
  for (const [from, to] of floats) copyFloats(f64, i32, listed, listed + count, numbers, from, to);
  for (const [from, to] of ints) copyInts(i32, listed, listed + count, numbers, from, to);
}

// prettier-ignore
function copyFloats(
  f64: Float64Array, i32: Int32Array, listed: number, end: number, numbers: number, from: number, to: number,
): void {
  for (let at = listed | 0; at < end; at++) {
    const place = i32[at]!;
    f64[(to + place) | 0] = f64[(from + i32[(numbers + place) | 0]!) | 0]!;
  }
}

function copyInts(i32: Int32Array, listed: number, end: number, numbers: number, from: number, to: number): void {
  for (let at = listed | 0; at < end; at++) {
    const place = i32[at]!;
    i32[(to + place) | 0] = i32[(from + i32[(numbers + place) | 0]!) | 0]!;
  }
}
