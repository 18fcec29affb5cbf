// The nearest rows on a plane, by a box that grows round each probe over fine cells.
import type { FloatColumn, Memory, NearestMethod, QueryShape } from '@tercio/core';
import { batchProbes } from './bands.js';
import { buildGrid } from './build.js';
import type { Grid } from './cells.js';
import { searchProbes, type Search } from './growing-box.js';
import { cellSizes, expectedTerrain, meanGroupRows, type Terrain } from './layout.js';
import { BLOCK_ITEMS, sliceCount, sliceStart } from './slices.js';

const PLANE = [0, 1];
const FIXED_NS = 6000;
const ROW_NS = 28;
const PROBE_NS = 85;
const STRIP_NS = 4;
const CANDIDATE_NS = 2;
/** For each further row wanted, and for each pair of them, as they are kept in order by insertion. */
const WANTED_NS = 85;
const WANTED_PAIR_NS = 1.5;
/** The statistics cannot show how rows lie inside a range, so a probe is charged for this part of its matches. */
const MATCH_SHARE = 0.03;
/** The first box, in mean distances between rows. It holds the nearest row about nine times in ten. */
const FIRST_WIDTH = 1.8;
const FINE_CELLS = 4;
/** Keeps two threads' lists of ranks off one cache line. */
const LINE_WORDS = 8;

function chooseCells({ axes, crowding }: Terrain, rows: number): number[] {
  const [x, y] = axes.map((axis) => axis.size) as [number, number];
  const dense = rows * crowding;
  // Rows along a line are spaced by its length, not by its area.
  const width = FIRST_WIDTH * Math.max(Math.sqrt((x * y) / dense), Math.max(x, y) / dense);
  return [width / FINE_CELLS, width];
}

export const nearest: NearestMethod<{ readonly grid: Grid; readonly shape: QueryShape }> = {
  estimate(shape, statistics) {
    if (shape.axes !== 2 || shape.roundAxes !== 2) return undefined;
    const terrain = expectedTerrain(PLANE, statistics);
    const rows = meanGroupRows(statistics);
    const [fine, height] = cellSizes(terrain, rows, chooseCells) as [number, number];
    const [x, y] = terrain.axes;
    const firstShare = Math.min(1, (height + fine) / x!.size) * Math.min(1, (2 * height) / y!.size);
    const read = rows * Math.min(1, firstShare * terrain.crowding) + MATCH_SHARE * statistics.matches;
    const further = Math.max(0, Math.min(statistics.wanted, statistics.matches) - 1);
    const listNs = further * (WANTED_NS + WANTED_PAIR_NS * further);
    // A probe with no row nearby crosses every strip of its range.
    const probeNs = PROBE_NS + CANDIDATE_NS * read + listNs + (STRIP_NS * y!.width) / height;
    return { timeNs: FIXED_NS + ROW_NS * statistics.rows + probeNs * statistics.probes * Math.max(1, shape.picks) };
  },

  build(context, shape, statistics, rows) {
    return { grid: buildGrid(context, statistics, rows, PLANE, chooseCells, rows.coordinates), shape };
  },

  probe(context, { grid, shape }, given, request) {
    const { probes, group, numbers } = batchProbes(context, grid, shape, given, request.group);
    const { wanted, rooted } = request;
    const listed = context.ints(probes.count);
    const count = listPicks(context.memory.i32, group, probes.count, listed);
    const found = context.ints(count * wanted);
    const slices = sliceCount(count, context.threads);
    const ranks = context.floats(slices * (wanted + LINE_WORDS));
    const search = { grid, shape, probes, group, numbers, wanted, rooted, listed, found };
    context.run(findNearest, { search, count, ranks }, slices);
    // A batch that was copied holds only probes that pick a group, so all are listed, in order.
    return { probeCount: count, probes: numbers === 0 ? listed : numbers, rows: found };
  },
};

function listPicks(i32: Int32Array, group: number, count: number, listed: number): number {
  let out = listed;
  for (let probe = 0; probe < count; probe++) {
    i32[out] = probe;
    out += ~i32[group + probe]! >>> 31;
  }
  return out - listed;
}

export function findNearest(
  { f64, i32 }: Memory,
  { search, count, ranks }: { search: Search; count: number; ranks: FloatColumn },
  slice: number,
  slices: number,
): void {
  const from = sliceStart(count, slice, slices);
  const to = sliceStart(count, slice + 1, slices);
  const room = ranks + slice * (search.wanted + LINE_WORDS);
  for (const layout of search.grid.layouts) {
    for (let first = from; first < to; first += BLOCK_ITEMS) {
      searchProbes(f64, i32, search, layout, first, Math.min(first + BLOCK_ITEMS, to), room);
    }
  }
}
