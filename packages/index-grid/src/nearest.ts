// The nearest rows on a plane, by a box that grows round each probe over fine cells.
import {
  floatsAt,
  intsAt,
  sliceStart,
  type FloatColumn,
  type IntColumn,
  type Memory,
  type NearestMethod,
  type QueryShape,
} from '@tercio/core';
import { buildGrid, keyRows, type Grid } from './build.js';
import { kernels, queryOf, record } from './kernels.js';
import { cellSizes, expectedTerrain, meanGroupRows, type Terrain } from './layout.js';
import { sliceCount, unevenSliceCount } from './slices.js';
import { cursorsOf, dealtPlaces, placeCursors, planBuckets, type Buckets } from './sort.js';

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
/** The size of ../assembly's `Seeker`. */
const SEEKER_WORDS = 4;

function chooseCells({ axes, crowding }: Terrain, rows: number): number[] {
  const [x, y] = axes.map((axis) => axis.size) as [number, number];
  const dense = rows * crowding;
  // Rows along a line are spaced by its length, not by its area.
  const width = FIRST_WIDTH * Math.max(Math.sqrt((x * y) / dense), Math.max(x, y) / dense);
  return [width / FINE_CELLS, width];
}

interface NearestGrid {
  readonly grid: Grid;
  readonly shape: QueryShape;
  /** The x and y of each place in the grid's order. */
  readonly points: FloatColumn;
}

export const nearest: NearestMethod<NearestGrid> = {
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
    const grid = buildGrid(context, statistics, rows, PLANE, chooseCells);
    const points = context.floats(2 * grid.count + 2);
    const input = { order: grid.order, count: grid.count, columns: rows.coordinates, points };
    context.run(gatherPoints, input, sliceCount(grid.count, context.threads));
    return { grid, shape, points };
  },

  probe(context, { grid, shape, points }, probes, { group, wanted, rooted }) {
    const query = queryOf(context, grid, shape, probes, group);
    const skips = shape.skips ? intsAt(probes.skip) : 0;
    const search = record(context, [query, intsAt(grid.order), floatsAt(points), skips, wanted, Number(rooted)]);
    // Probes are dealt into buckets of nearby cells, so that the rows that they read are in the cache.
    const sort = planBuckets(context, probes.count, grid.cells);
    const [x, y] = probes.centre as [FloatColumn, FloatColumn];
    context.run(
      keyRows,
      { columns: { count: probes.count, group, points: [x, y, x] }, groups: grid.groups, sort },
      sort.slices,
    );
    const count = placeCursors(context.memory, sort);
    const seekers = context.floats(SEEKER_WORDS * dealtPlaces(sort));
    context.run(dealProbes, { search, sort, seekers }, sort.slices);

    const [listed, found] = [context.ints(count), context.ints(count * wanted)];
    const slices = unevenSliceCount(count, context.threads);
    const ranks = context.floats(slices * (wanted + LINE_WORDS));
    context.run(findNearest, { search, seekers, listed, count, found, ranks, stride: wanted + LINE_WORDS }, slices);
    return { probeCount: count, probes: listed, rows: found };
  },
};

export function gatherPoints(
  memory: Memory,
  {
    order,
    count,
    columns,
    points,
  }: { order: IntColumn; count: number; columns: readonly FloatColumn[]; points: FloatColumn },
  slice: number,
  slices: number,
): void {
  const [from, to] = [sliceStart(count, slice, slices), sliceStart(count, slice + 1, slices)];
  kernels(memory).gatherPoints(intsAt(order), floatsAt(columns[0]!), floatsAt(columns[1]!), from, to, floatsAt(points));
}

export function dealProbes(
  memory: Memory,
  { search, sort, seekers }: { search: number; sort: Buckets; seekers: FloatColumn },
  slice: number,
  slices: number,
): void {
  const [from, to] = [sliceStart(sort.items, slice, slices), sliceStart(sort.items, slice + 1, slices)];
  const cursors = intsAt(cursorsOf(sort, slice));
  kernels(memory).dealSeekers(search, intsAt(sort.keys), from, to, sort.shift, cursors, floatsAt(seekers));
}

export function findNearest(
  memory: Memory,
  input: Record<'search' | 'seekers' | 'listed' | 'count' | 'found' | 'ranks' | 'stride', number>,
  slice: number,
  slices: number,
): void {
  const { search, seekers, listed, count, found } = input;
  const [from, to] = [sliceStart(count, slice, slices), sliceStart(count, slice + 1, slices)];
  const ranks = floatsAt(input.ranks + slice * input.stride);
  kernels(memory).searchProbes(search, floatsAt(seekers), from, to, intsAt(listed), intsAt(found), ranks);
}
