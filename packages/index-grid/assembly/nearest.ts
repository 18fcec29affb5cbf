// The nearest search: it reads a box round each probe, and a larger one until no row outside can win.
import { Floats, Ints } from '@tercio/core/assembly/column';
import { Group, Layout, Query } from './layout';

const GROWTH: f64 = 2.5;
/** After this many boxes, the search takes the probe's whole region. */
const MAX_ROUNDS = 16;
/** Squared distances with one square root differ by less than this factor. */
const ROOT_SLACK: f64 = 1 + 1e-15;
/** The cells of this many probes are touched before any is searched, so that their cache misses overlap. */
const TOUCHED_PROBES = 64;
const NO_ROW: i64 = 0x7fff_ffff_ffff_ffff;
/** What `findOnly` gives when it cannot tell. */
const UNSURE = -2;

/** As src/nearest.ts writes it. */
@unmanaged
class Search {
  query: Query;
  order: Ints;
  points: Floats;
  /** Null if no probe skips a row. */
  skips: Ints | null;
  wanted: i32;
  isRooted: i32;

  /** For one row, just under half a strip, so that the first box nearly always has two. */
  @inline static firstReach(layout: Layout): f64 {
    return 0.4999 / f64x2.extract_lane(layout.plane.scale, 1);
  }

  @inline static squared(point: v128, centre: v128): f64 {
    const offset = f64x2.sub(point, centre);
    const squares = f64x2.mul(offset, offset);
    return f64x2.extract_lane(squares, 0) + f64x2.extract_lane(squares, 1);
  }

  @inline static isOutside(point: v128, low: v128, high: v128): bool {
    return v128.any_true(v128.or(f64x2.lt(point, low), f64x2.gt(point, high)));
  }

  @inline skip(probe: i32): i32 {
    return this.skips ? changetype<Ints>(this.skips)[probe] : -1;
  }
}

/** Lists the probes that pick a group, and returns how many there are. */
export function listPicks(picks: Ints, count: i32, listed: Ints): i32 {
  let length = 0;
  for (let probe = 0; probe < count; probe++) {
    listed[length] = probe;
    length += ~picks[probe] >>> 31;
  }
  return length;
}

/**
 * The one nearest row, with no branch for each row read. A rank is the top half of the squared distance's bits above the
 * row's place; so near ties, like a winner outside the box and the seam, are left to `findSeveral`.
 */
function findOnly(search: Search, probe: i32): i32 {
  const query = search.query;
  const group = Group.at(query.groups, query.picks[probe]);
  const layout = group.layout;
  const cellsX = layout.cellsX,
    cellsY = layout.cellsY;
  const starts = query.starts,
    order = search.order,
    points = search.points;
  const centre = query.centreX.pairWith(query.centreY, probe);
  const skip = search.skip(probe);
  let reach = Search.firstReach(layout);
  for (let round = 0; round < 3; round++) {
    const first = layout.plane.cells(f64x2.sub(centre, f64x2.splat(reach)));
    const spans = i32x4.sub(layout.plane.cells(f64x2.add(centre, f64x2.splat(reach))), first);
    const firstX = Layout.wrap(i32x4.extract_lane(first, 0), cellsX),
      endX = firstX + i32x4.extract_lane(spans, 0) + 1;
    const firstY = Layout.wrap(i32x4.extract_lane(first, 2), cellsY),
      endY = firstY + i32x4.extract_lane(spans, 2) + 1;
    if (endX > cellsX || endY > cellsY) break;
    let best = NO_ROW,
      second = NO_ROW;
    for (let strip = group.firstCell + firstY * cellsX, strips = endY - firstY; strips > 0; strips--, strip += cellsX) {
      for (let place = starts[strip + firstX], end = starts[strip + endX]; place < end; place++) {
        let rank = (reinterpret<i64>(Search.squared(points.pair(place), centre)) & ~(<i64>0xffff_ffff)) | (<u32>place);
        if (skip >= 0) rank = select<i64>(NO_ROW, rank, order[place] == skip);
        second = min<i64>(second, max<i64>(best, rank));
        best = min<i64>(best, rank);
      }
    }
    const limit = query.radiusSquared[probe];
    if (best == NO_ROW) {
      if (Query.reachOf(limit) <= reach) return -1;
      reach *= 2;
      continue;
    }
    const point = points.pair(<i32>best);
    const squared = Search.squared(point, centre);
    const needed = Query.reachOf(squared * ROOT_SLACK);
    if (squared > limit || Search.isOutside(point, query.low(probe), query.high(probe))) break;
    if (needed <= reach) return (second >> 32) - (best >> 32) > 1 ? order[<i32>best] : UNSURE;
    reach = needed;
  }
  return UNSURE;
}

/** Fills `rows` with the probe's `wanted` nearest, for any input. `ranks` is room for as many values. */
function findSeveral(search: Search, probe: i32, rows: Ints, ranks: Floats): void {
  const query = search.query;
  const group = Group.at(query.groups, query.picks[probe]);
  const layout = group.layout;
  const cellsX = layout.cellsX,
    cellsY = layout.cellsY,
    wanted = search.wanted;
  const starts = query.starts,
    points = search.points;
  const centre = query.centreX.pairWith(query.centreY, probe),
    low = query.low(probe),
    high = query.high(probe);
  const skip = search.skip(probe);
  // No row beyond `bound`, a squared distance, can win.
  let bound = query.radiusSquared[probe];
  let reach = Search.firstReach(layout) * sqrt<f64>(<f64>(wanted + 1) / 2);
  let size: i32;
  for (let round = 1; ; round++) {
    // A larger box reads the same rows again, so the list starts afresh.
    size = 0;
    const near = f64x2.pmax(low, f64x2.sub(centre, f64x2.splat(reach)));
    const far = f64x2.pmin(high, f64x2.add(centre, f64x2.splat(reach)));
    const first = layout.plane.cells(near);
    const spans = i32x4.sub(layout.plane.cells(far), first);
    const countX = min<i32>(i32x4.extract_lane(spans, 0) + 1, cellsX);
    const firstX = Layout.wrap(i32x4.extract_lane(first, 0), cellsX);
    let countY = countX > 0 ? min<i32>(i32x4.extract_lane(spans, 2) + 1, cellsY) : 0;
    let cellY = Layout.wrap(i32x4.extract_lane(first, 2), cellsY);
    // A strip is read in two parts if the range crosses the seam.
    for (let cellX = firstX, endX = firstX + countX; countY > 0;) {
      const strip = group.firstCell + cellY * cellsX;
      for (let place = starts[strip + cellX], end = starts[strip + min<i32>(endX, cellsX)]; place < end; place++) {
        const squared = Search.squared(points.pair(place), centre);
        if (squared > bound || Search.isOutside(points.pair(place), low, high)) continue;
        const row = search.order[place];
        if (row == skip) continue;
        const rank = search.isRooted ? sqrt<f64>(squared) : squared;
        let at = size;
        for (; at > 0 && (rank < ranks[at - 1] || (rank == ranks[at - 1] && row < rows[at - 1])); at--) {
          if (at == wanted) continue;
          ranks[at] = ranks[at - 1];
          rows[at] = rows[at - 1];
        }
        if (at == wanted) continue;
        ranks[at] = rank;
        rows[at] = row;
        if (size < wanted) size++;
        if (size < wanted) continue;
        const last = ranks[size - 1];
        // The least double makes up for a square that underflows.
        bound = min<f64>(bound, search.isRooted ? last * last * ROOT_SLACK + 4 * f64.MIN_VALUE : last);
      }
      if (endX > cellsX) {
        endX -= cellsX;
        cellX = 0;
      } else {
        endX = firstX + countX;
        cellX = firstX;
        if (++cellY == cellsY) cellY = 0;
        countY--;
      }
    }
    const needed = Query.reachOf(bound);
    if (needed <= reach || i64x2.all_true(v128.and(f64x2.eq(near, low), f64x2.eq(far, high)))) break;
    reach = round < MAX_ROUNDS && reach * GROWTH < needed ? reach * GROWTH : needed;
  }
  for (; size < wanted; size++) rows[size] = -1;
}

/** Reads the first row of each strip that the probes will start with. The result means nothing. */
function touch(search: Search, listed: Ints, from: i32, to: i32): i32 {
  const query = search.query;
  let sink = 0;
  for (let visit = from; visit < to; visit++) {
    const probe = listed[visit];
    const group = Group.at(query.groups, query.picks[probe]);
    const layout = group.layout;
    const reach = f64x2.splat(Search.firstReach(layout));
    const cell = layout.cellAt(layout.plane.cells(f64x2.sub(query.centreX.pairWith(query.centreY, probe), reach)), 0);
    const lower = query.starts[group.firstCell + cell];
    const upper = query.starts[group.firstCell + min<i32>(cell + layout.cellsX, layout.cellsX * layout.cellsY)];
    const points = changetype<Ints>(search.points);
    sink |= points[lower << 2] | points[upper << 2] | search.order[lower] | search.order[upper];
  }
  return sink;
}

/** Finds the rows of the probes `listed[from]` up to `listed[to]`. The result means nothing. */
export function searchProbes(search: Search, listed: Ints, from: i32, to: i32, found: Ints, ranks: Floats): i32 {
  let sink = 0;
  for (let first = from; first < to; first += TOUCHED_PROBES) {
    const end = min<i32>(first + TOUCHED_PROBES, to);
    sink |= touch(search, listed, first, end);
    for (let visit = first; visit < end; visit++) {
      const rows = changetype<Ints>(changetype<usize>(found) + ((<usize>(visit * search.wanted)) << 2));
      const only = search.wanted == 1 ? findOnly(search, listed[visit]) : UNSURE;
      if (only == UNSURE) findSeveral(search, listed[visit], rows, ranks);
      else rows[0] = only;
    }
  }
  return sink;
}
