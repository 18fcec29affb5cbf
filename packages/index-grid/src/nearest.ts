// The one nearest row on a plane, by a box that grows round each probe over fine cells.
import type { FloatColumn, IndexProbes, IndexRows, IntColumn, Memory, NearestMethod } from '@tercio/core';
import type { NearestRequest, NearestRows, QueryShape } from '@tercio/core';
import { AXIS_WORDS, buildGrid, CELLS, findCells, position, SCALE, wrap, type Grid } from './build.js';
import { cellSizes, expectedTerrain, meanGroupRows, type Terrain } from './layout.js';
import { countsToStarts, probeSliceCount, shiftBelow, sliceCount, sliceStart } from './slices.js';
import { countBuckets } from './sort.js';
import { BLOCK_PROBES, reachOf } from './spans.js';

const PLANE = [0, 1];
const FIXED_NS = 6000;
const ROW_NS = 16;
const PROBE_NS = 70;
const STRIP_NS = 4;
const CANDIDATE_NS = 2;
/** The statistics cannot show how rows lie inside a range, so a probe is charged for this part of its matches. */
const MATCH_SHARE = 0.03;
/** The first box, in mean distances between rows. It holds the nearest row about nine times in ten. */
const FIRST_WIDTH = 1.8;
const FINE_CELLS = 4;
const GROWTH = 2.5;
/** After this many boxes, the search takes the probe's whole region. */
const MAX_ROUNDS = 16;
/** Squared distances with one square root differ by less than this factor. */
const ROOT_SLACK = 1 + 1e-15;
const BUCKET_PROBES = 4;

/** A probe's record, in words. The last holds its group and its `skip` row, as integers. */
const CENTRE = 0;
const LOW = 2;
const HIGH = 4;
const RADIUS_SQUARED = 6;
const GROUP_AND_SKIP = 7;
const RECORD_WORDS = 8;

export interface PointGrid extends Grid {
  readonly shape: QueryShape;
  /** The x and y of each place in `order`. */
  readonly points: FloatColumn;
}

function chooseCells({ axes, crowding }: Terrain, rows: number): number[] {
  const [x, y] = axes.map((axis) => axis.size) as [number, number];
  const dense = rows * crowding;
  // Rows along a line are spaced by its length, not by its area.
  const width = FIRST_WIDTH * Math.max(Math.sqrt((x * y) / dense), Math.max(x, y) / dense);
  return [width / FINE_CELLS, width];
}

export const nearest: NearestMethod<PointGrid> = {
  estimate(shape, statistics) {
    if (shape.axes !== 2 || shape.roundAxes !== 2 || statistics.wanted !== 1) return undefined;
    const terrain = expectedTerrain(PLANE, statistics);
    const rows = meanGroupRows(statistics);
    const [fine, height] = cellSizes(terrain, rows, chooseCells) as [number, number];
    const [x, y] = terrain.axes;
    const firstShare = Math.min(1, (height + fine) / x!.size) * Math.min(1, (2 * height) / y!.size);
    const read = rows * Math.min(1, firstShare * terrain.crowding) + MATCH_SHARE * statistics.matches;
    // A probe with no row nearby crosses every strip of its range.
    const probeNs = PROBE_NS + CANDIDATE_NS * read + (STRIP_NS * y!.width) / height;
    return { timeNs: FIXED_NS + ROW_NS * statistics.rows + probeNs * statistics.probes * Math.max(1, shape.picks) };
  },

  build(context, shape, statistics, rows) {
    const built = buildGrid(context, statistics, rows, PLANE, chooseCells);
    const grid = { ...built, shape, points: context.floats(2 * built.count) };
    context.run(copyPoints, { grid, rows }, sliceCount(grid.count, context.threads));
    return grid;
  },

  probe(context, grid, probes, request) {
    const slices = probeSliceCount(probes.count, context.threads);
    const firsts = [0];
    for (let slice = 0; slice < slices; slice++) {
      const from = request.group + sliceStart(probes.count, slice, slices);
      const to = request.group + sliceStart(probes.count, slice + 1, slices);
      firsts.push(firsts[slice]! + countPicks(context.memory.i32, from, to));
    }
    const probeCount = firsts[slices]!;
    const result = { probeCount, probes: context.ints(probeCount), rows: context.ints(probeCount) };
    const shift = shiftBelow(grid.cells, 1 + probeCount / slices / BUCKET_PROBES);
    const keys = context.ints(probes.count);
    const cursors = context.ints(slices * ((grid.cells >> shift) + 1));
    const records = context.floats(slices * BLOCK_PROBES * RECORD_WORDS);
    context.run(findNearest, { grid, probes, request, result, firsts, shift, keys, cursors, records }, slices);
    return result;
  },
};

function countPicks(i32: Int32Array, from: number, to: number): number {
  let count = 0;
  for (let at = from; at < to; at++) count += ~i32[at]! >>> 31;
  return count;
}

export function copyPoints(memory: Memory, input: { grid: PointGrid; rows: IndexRows }, slice: number, slices: number) {
  const { f64, i32 } = memory;
  const { order, points, count } = input.grid;
  const [xs, ys] = input.rows.coordinates as [number, number];
  for (let place = sliceStart(count, slice, slices), to = sliceStart(count, slice + 1, slices); place < to; place++) {
    const row = i32[order + place]!;
    f64[points + 2 * place] = f64[xs + row]!;
    f64[points + 2 * place + 1] = f64[ys + row]!;
  }
}

interface Search {
  readonly grid: PointGrid;
  readonly probes: IndexProbes;
  readonly request: NearestRequest;
  readonly result: NearestRows;
  /** Where each slice's probes start in the result. */
  readonly firsts: readonly number[];
  /** A slice visits its probes in the order of `key >> shift`, where the key is the centre's cell. */
  readonly shift: number;
  readonly keys: IntColumn;
  readonly cursors: IntColumn;
  readonly records: FloatColumn;
}

export function findNearest({ f64, i32 }: Memory, search: Search, slice: number, slices: number): void {
  const { grid, probes, shift, keys } = search;
  const from = sliceStart(probes.count, slice, slices);
  const to = sliceStart(probes.count, slice + 1, slices);
  const buckets = (grid.cells >> shift) + 1;
  const cursors = search.cursors + slice * buckets;
  findCells(f64, i32, grid.axes, grid.groups, search.request.group, probes.centre, from, to, keys);
  i32.fill(0, cursors, cursors + buckets);
  countBuckets(i32, keys, from, to, shift, cursors);
  countsToStarts(i32, cursors, buckets, 1, search.result.probes + search.firsts[slice]!);
  listProbes(i32, keys, from, to, shift, cursors);

  const records = search.records + slice * BLOCK_PROBES * RECORD_WORDS;
  for (let first = search.firsts[slice]!, end = search.firsts[slice + 1]!; first < end; first += BLOCK_PROBES) {
    const last = Math.min(first + BLOCK_PROBES, end);
    gatherProbes(f64, i32, search, first, last, records);
    searchProbes(f64, i32, search, first, last, records);
  }
}

function listProbes(i32: Int32Array, keys: number, from: number, to: number, shift: number, cursors: number): void {
  for (let probe = from; probe < to; probe++) {
    const key = i32[keys + probe]!;
    if (key >= 0) i32[i32[cursors + (key >> shift)]!++] = probe;
  }
}

/** These reads miss the cache. In a loop of their own they overlap; among the search's branches they would not. */
// prettier-ignore
function gatherProbes(f64: Float64Array, i32: Int32Array, search: Search, from: number, to: number, records: number) {
  const { centre, low, high, radiusSquared, skip } = search.probes;
  const { boxed, skips } = search.grid.shape;
  const listed = search.result.probes, group = search.request.group;
  const centreX = centre[0]!, centreY = centre[1]!, lowX = low[0]!, lowY = low[1]!, highX = high[0]!, highY = high[1]!;
  for (let visit = from, record = records; visit < to; visit++, record += RECORD_WORDS) {
    const probe = i32[listed + visit]!;
    f64[record + CENTRE] = f64[centreX + probe]!;
    f64[record + CENTRE + 1] = f64[centreY + probe]!;
    f64[record + LOW] = boxed ? f64[lowX + probe]! : -Infinity;
    f64[record + LOW + 1] = boxed ? f64[lowY + probe]! : -Infinity;
    f64[record + HIGH] = boxed ? f64[highX + probe]! : Infinity;
    f64[record + HIGH + 1] = boxed ? f64[highY + probe]! : Infinity;
    f64[record + RADIUS_SQUARED] = f64[radiusSquared + probe]!;
    i32[2 * (record + GROUP_AND_SKIP)] = i32[group + probe]!;
    i32[2 * (record + GROUP_AND_SKIP) + 1] = skips ? i32[skip + probe]! : -1;
  }
}

// prettier-ignore
function searchProbes(f64: Float64Array, i32: Int32Array, search: Search, from: number, to: number, records: number) {
  const { grid } = search;
  const groups = grid.groups | 0, starts = grid.starts | 0, order = grid.order | 0, points = grid.points | 0;
  const originX = +grid.axes[0]!.origin, originY = +grid.axes[1]!.origin;
  const rooted = search.request.rooted, slack = rooted ? ROOT_SLACK : 1, found = search.result.rows | 0;
  for (let visit = from, record = records; visit < to; visit++, record += RECORD_WORDS) {
    const picked = i32[2 * (record + GROUP_AND_SKIP)]!, skip = i32[2 * (record + GROUP_AND_SKIP) + 1]!;
    const base = starts + i32[groups + 2 * picked]!;
    const layoutX = i32[groups + 2 * picked + 1]!, layoutY = layoutX + AXIS_WORDS;
    const cellsX = i32[2 * (layoutX + CELLS)]!, cellsY = i32[2 * (layoutY + CELLS)]!;
    const x = f64[record + CENTRE]!, y = f64[record + CENTRE + 1]!;
    const lowX = f64[record + LOW]!, lowY = f64[record + LOW + 1]!;
    const highX = f64[record + HIGH]!, highY = f64[record + HIGH + 1]!;
    // No row beyond `bound`, a squared distance, can win.
    let bound = f64[record + RADIUS_SQUARED]!, bestRank = Infinity, best = -1;
    let reach = 0.4999 / f64[layoutY + SCALE]!;
    for (let round = 1; ; round++) {
      const left = x - reach > lowX ? x - reach : lowX, right = x + reach < highX ? x + reach : highX;
      const near = y - reach > lowY ? y - reach : lowY, far = y + reach < highY ? y + reach : highY;
      let firstX = position(f64, layoutX, left - originX) | 0, firstY = position(f64, layoutY, near - originY) | 0;
      const countX = Math.min((position(f64, layoutX, right - originX) | 0) - firstX + 1, cellsX);
      const countY = Math.min((position(f64, layoutY, far - originY) | 0) - firstY + 1, cellsY);
      firstX = wrap(firstX, cellsX);
      firstY = wrap(firstY, cellsY);
      // A range that crosses the seam is read in two parts.
      for (let endX = firstX + countX; endX > firstX; endX -= cellsX, firstX = 0) {
        const lastX = Math.min(endX, cellsX);
        for (let step = 0, cellY = firstY; step < countY; step++, cellY = cellY + 1 === cellsY ? 0 : cellY + 1) {
          const strip = (base + Math.imul(cellY, cellsX)) | 0;
          const end = (points + (i32[strip + lastX]! << 1)) | 0;
          for (let at = (points + (i32[strip + firstX]! << 1)) | 0; at < end; at = (at + 2) | 0) {
            const rowX = f64[at]!, rowY = f64[(at + 1) | 0]!;
            const squared = (rowX - x) * (rowX - x) + (rowY - y) * (rowY - y);
            if (squared > bound || rowX < lowX || rowX > highX || rowY < lowY || rowY > highY) continue;
            const row = i32[order + ((at - points) >> 1)]!, rank = rooted ? Math.sqrt(squared) : squared;
            if (row === skip || !(rank < bestRank || (rank === bestRank && row >>> 0 < best >>> 0))) continue;
            best = row;
            bestRank = rank;
            if (squared * slack < bound) bound = squared * slack;
          }
        }
      }
      const needed = reachOf(bound);
      if (needed <= reach || (left === lowX && right === highX && near === lowY && far === highY)) break;
      reach = round < MAX_ROUNDS && reach * GROWTH < needed ? reach * GROWTH : needed;
    }
    i32[found + visit] = best;
  }
}
