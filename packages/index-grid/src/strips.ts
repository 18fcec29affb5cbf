// The kernel that turns probes into runs, one for each strip that a probe crosses.
import type { IntColumn, QueryShape } from '@tercio/core';
import type { Batch } from './bands.js';
import { cellMath, type Grid, type Layout } from './cells.js';

const { position, wrap, reachOf } = cellMath;
/** In cells. It is far more than rounding can move a position. */
const MARGIN = 1e-5;
/** A disc of more fine cells than this is taken as its box, so that a chord's ends fit an integer. */
const MAX_CHORD_CELLS = 0x1000_0000;

export interface Search extends Batch {
  readonly grid: Grid;
  readonly shape: QueryShape;
  /** The room for runs that each probe adds to its slice's pool. */
  readonly allowance: number;
  /** A probe's bucket is the start of its first run, shifted by this. */
  readonly shift: number;
}

/** A slice's progress. Places are in `i32`. */
export interface Pool {
  /** Where the next probe with runs goes: its number, and how many it has. */
  hit: number;
  /** Where the next run goes, and how far the probes so far have paid for. */
  at: number;
  paid: number;
  /** Runs that were wanted but had no room. */
  refused: number;
  /** For each bucket, a count of probes and a count of runs. */
  readonly counts: IntColumn;
}

/** Appends the run of the cells `from` up to `to`, and keeps it, without a branch, only if it holds a row. */
function addRun(i32: Int32Array, at: number, from: number, to: number): number {
  const start = i32[from]!;
  const end = i32[to]!;
  i32[at] = start;
  i32[(at + 1) | 0] = end;
  return (at + (((start - end) >> 31) & 2)) | 0;
}

/** Appends the one or two runs of `count` steps of `stride` cells from step `first`, where steps wrap at `steps`. */
// prettier-ignore
function addWrapped(
  i32: Int32Array, at: number, base: number, first: number, count: number, steps: number, stride: number,
): number {
  at = addRun(i32, at, base + first * stride, base + Math.min(first + count, steps) * stride);
  return first + count > steps ? addRun(i32, at, base, base + (first + count - steps) * stride) : at;
}

/** At most twice the distance from a centre to the strip whose middle is `offset` away, in strips. */
function doubleGap(offset: number): number {
  const gap = Math.abs(offset) - (0.5 + MARGIN);
  return gap + Math.abs(gap);
}

/** The three axes are spelt out, since passing their values through memory doubles the time. */
// prettier-ignore
export function listRuns(
  f64: Float64Array, i32: Int32Array, search: Search, layout: Layout, from: number, to: number, pool: Pool,
): void {
  const { grid, shape, probes } = search;
  const { x, y, z } = layout;
  const group = search.group | 0, bases = grid.bases | 0, starts = grid.starts | 0, shift = search.shift | 0;
  const firstCell = layout.firstCell | 0, endCell = layout.endCell | 0, allowance = (2 * search.allowance) | 0;
  const originX = +x.origin, scaleX = +x.scale, topX = +x.top, cellsX = x.cells | 0, leastX = +x.least, mostX = +x.most;
  const originY = +y.origin, scaleY = +y.scale, topY = +y.top, cellsY = y.cells | 0, leastY = +y.least, mostY = +y.most;
  const cellsZ = z.cells | 0, layerCells = Math.imul(cellsX, cellsY), halfHeight = (0.5 * scaleX) / scaleY;
  const lowsX = probes.low[x.source]! | 0, highsX = probes.high[x.source]! | 0, xs = probes.centre[x.source] ?? 0;
  const lowsY = probes.low[y.source]! | 0, highsY = probes.high[y.source]! | 0, ys = probes.centre[y.source] ?? 0;
  const radii = probes.radiusSquared | 0, counts = pool.counts | 0, numbers = search.numbers | 0, boxed = +shape.boxed;
  // Round axes come first, so this counts the grid's own.
  const round = +(x.source < shape.roundAxes) + +(grid.axes > 1 && y.source < shape.roundAxes) +
    +(grid.axes > 2 && z.source < shape.roundAxes);
  let hit = pool.hit | 0, at = pool.at | 0, paid = pool.paid | 0;
  for (let probe = from | 0; probe < to; probe++) {
    const picked = i32[(group + probe) | 0]!;
    if (picked < 0) continue;
    let base = i32[(bases + picked) | 0]!;
    if (base < firstCell || base >= endCell) continue;
    base = (base + starts) | 0;
    paid = (paid + allowance) | 0;

    let lowX = -Infinity, highX = Infinity, lowY = -Infinity, highY = Infinity, reach = Infinity, centreX = 0, centreY = 0;
    if (boxed !== 0) {
      lowX = f64[(lowsX + probe) | 0]!;
      highX = f64[(highsX + probe) | 0]!;
      lowY = f64[(lowsY + probe) | 0]!;
      highY = f64[(highsY + probe) | 0]!;
    }
    if (round > 0) {
      reach = reachOf(f64[(radii + probe) | 0]!);
      centreX = f64[(xs + probe) | 0]!;
      if (centreX - reach > lowX) lowX = centreX - reach;
      if (centreX + reach < highX) highX = centreX + reach;
      if (round > 1) {
        centreY = f64[(ys + probe) | 0]!;
        if (centreY - reach > lowY) lowY = centreY - reach;
        if (centreY + reach < highY) highY = centreY + reach;
      }
    }
    if (highX < leastX || lowX > mostX || highY < leastY || lowY > mostY || lowX > highX || lowY > highY) continue;
    const startX = position((lowX - originX) * scaleX, topX) | 0, startY = position((lowY - originY) * scaleY, topY) | 0;
    let countX = ((position((highX - originX) * scaleX, topX) | 0) - startX + 1) | 0, firstX = wrap(startX, cellsX);
    let countY = ((position((highY - originY) * scaleY, topY) | 0) - startY + 1) | 0, firstY = wrap(startY, cellsY);
    // A range of more than one turn takes each cell once, and then a cell no longer says where its rows are.
    let narrow = round > 1;
    if (countX > cellsX) { firstX = 0; countX = cellsX; narrow = false; }
    if (countY > cellsY) { firstY = 0; countY = cellsY; narrow = false; }

    let firstZ = 0, countZ = 1, offsetZ = 0, halfDepth = 0;
    if (cellsZ > 1) {
      let lowZ = boxed !== 0 ? f64[probes.low[z.source]! + probe]! : -Infinity;
      let highZ = boxed !== 0 ? f64[probes.high[z.source]! + probe]! : Infinity;
      const centreZ = round > 2 ? f64[probes.centre[z.source]! + probe]! : 0;
      if (round > 2 && centreZ - reach > lowZ) lowZ = centreZ - reach;
      if (round > 2 && centreZ + reach < highZ) highZ = centreZ + reach;
      if (highZ < z.least || lowZ > z.most || lowZ > highZ) continue;
      const startZ = position((lowZ - z.origin) * z.scale, z.top) | 0;
      countZ = (position((highZ - z.origin) * z.scale, z.top) | 0) - startZ + 1;
      if (countZ > cellsZ) countZ = cellsZ;
      else firstZ = wrap(startZ, cellsZ);
      if (round > 2 && countZ < cellsZ) {
        offsetZ = startZ + 0.5 - position((centreZ - z.origin) * z.scale, z.top);
        halfDepth = (0.5 * scaleX) / z.scale;
      }
    }

    const seam = ((firstX + countX) | 0) > cellsX;
    const wanted = Math.imul(countY, countZ) << (seam ? 1 : 0);
    const before = at;
    if (wanted > (paid - at) >> 1) {
      pool.refused += wanted;
      at = cellsZ > 1
        ? addWrapped(i32, at, base, firstZ, countZ, cellsZ, layerCells)
        : addWrapped(i32, at, base, firstY, countY, cellsY, cellsX);
    } else {
      let middle = 0, offsetY = 0;
      if (narrow) {
        // From here the disc is measured in fine cells.
        reach *= scaleX;
        middle = position((centreX - originX) * scaleX, topX) - startX;
        offsetY = startY + 0.5 - position((centreY - originY) * scaleY, topY);
        narrow = !seam && reach < MAX_CHORD_CELLS && middle >= 0 && middle < countX;
      }
      for (let cellZ = firstZ; ; cellZ = cellZ + 1 === cellsZ ? 0 : cellZ + 1, offsetZ++) {
        const layer = (base + Math.imul(cellZ, layerCells) + firstX) | 0, layerEnd = (layer + layerCells) | 0;
        let cell = (layer + Math.imul(firstY, cellsX)) | 0;
        if (narrow) {
          const gapZ = doubleGap(offsetZ) * halfDepth, inLayer = reach * reach - gapZ * gapZ;
          for (let strips = countY, offset = offsetY; strips > 0; strips--, offset++) {
            const gapY = doubleGap(offset) * halfHeight, left = inLayer - gapY * gapY;
            if (left >= 0) {
              const chord = Math.sqrt(left) + MARGIN;
              const low = (middle - chord) | 0, over = (((middle + chord) | 0) + 1 - countX) | 0;
              at = addRun(i32, at, (cell + (low & ~(low >> 31))) | 0, (cell + countX + (over & (over >> 31))) | 0);
            }
            cell = (cell + cellsX) | 0;
            if (cell === layerEnd) cell = layer;
          }
        } else {
          for (let strips = countY; strips > 0; strips--) {
            at = seam ? addWrapped(i32, at, cell - firstX, firstX, countX, cellsX, 1) : addRun(i32, at, cell, (cell + countX) | 0);
            cell = (cell + cellsX) | 0;
            if (cell === layerEnd) cell = layer;
          }
        }
        if (--countZ === 0) break;
      }
    }
    if (at === before) continue;
    const runs = (at - before) >> 1, bucket = (counts + ((i32[before]! >> shift) << 1)) | 0;
    i32[bucket]!++;
    i32[(bucket + 1) | 0]! += runs;
    i32[hit] = numbers === 0 ? probe : i32[numbers + probe]!;
    i32[(hit + 1) | 0] = runs;
    hit = (hit + 2) | 0;
  }
  pool.hit = hit;
  pool.at = at;
  pool.paid = paid;
}
