// The nearest search: it reads a box round each probe, and a larger one until no row outside can win.
import { Floats, Ints } from '@tercio/core/assembly/column';
import { Group, Layout, Query } from './layout';

const GROWTH: f64 = 2.5;
/** After this many boxes, the search takes the probe's whole region. */
const MAX_ROUNDS = 16;
/** Squared distances with one square root differ by less than this factor. */
const ROOT_SLACK: f64 = 1 + 1e-15;
const RANK_BITS: i64 = ~(<i64>0xffff_ffff);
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

/** What nearly every search needs to know of its probe. */
@unmanaged
class Seeker {
  centre: v128;
  probe: i32;
  group: i32;
  skip: i32;
  /** Every row within this distance is in the probe's region. */
  clear: f32;

  @inline static at(seekers: usize, place: i32): Seeker {
    return changetype<Seeker>(seekers + ((<usize>place) << 5));
  }
}

/** Appends each probe to its bucket's part of `seekers`, as `dealRows` does. */
// prettier-ignore
export function dealSeekers(search: Search, keys: Ints, from: i32, to: i32, shift: i32, cursors: Ints, seekers: usize): void {
  const query = search.query;
  for (let probe = from; probe < to; probe++) {
    const key = keys[probe];
    const place = cursors[key >> shift];
    cursors[key >> shift] = place + 1 + (key >> 31);
    const centre = query.centreX.pairWith(query.centreY, probe);
    let gaps = f64x2.pmin(f64x2.sub(centre, query.low(probe)), f64x2.sub(query.high(probe), centre));
    gaps = f64x2.pmin(f64x2.pmin(gaps, f64x2.splat(1e30)), f64x2.splat(sqrt<f64>(query.radiusSquared[probe])));
    const gap = f64x2.extract_lane(f64x2.pmin(gaps, f64x2.shuffle(gaps, gaps, 1, 0)), 0);
    const seeker = Seeker.at(seekers, place);
    seeker.centre = centre;
    seeker.probe = probe;
    seeker.group = query.picks[probe];
    seeker.skip = search.skip(probe);
    // The margins make up for rounding to single precision.
    seeker.clear = <f32>(gap * 0.999_999 - 1e-30);
  }
}

/**
 * The one nearest row, with no branch for each row read. A rank is the top half of the squared distance's bits above the
 * row's place; so near ties, like a winner outside the box and the seam, are left to `findSeveral`.
 */
function findOnly(search: Search, seeker: Seeker): i32 {
  const query = search.query;
  const group = Group.at(query.groups, seeker.group);
  const layout = group.layout;
  const cellsX = layout.cellsX,
    cellsY = layout.cellsY;
  const starts = query.starts,
    order = search.order,
    points = search.points;
  const centre = seeker.centre,
    probe = seeker.probe,
    skip = seeker.skip;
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
        let rank = (reinterpret<i64>(Search.squared(points.pair(place), centre)) & RANK_BITS) | (<u32>place);
        if (skip >= 0) rank = select<i64>(NO_ROW, rank, order[place] == skip);
        second = min<i64>(second, max<i64>(best, rank));
        best = min<i64>(best, rank);
      }
    }
    if (best == NO_ROW) {
      if (seeker.clear < reach && Query.reachOf(query.radiusSquared[probe]) <= reach) return -1;
      reach *= 2;
      continue;
    }
    const point = points.pair(<i32>best);
    const squared = Search.squared(point, centre);
    const needed = Query.reachOf(squared * ROOT_SLACK);
    if (needed > seeker.clear) {
      const limit = query.radiusSquared[probe];
      // A rank is never above the squared distance of any row that was read.
      if (reinterpret<f64>(best & RANK_BITS) > limit) {
        if (Query.reachOf(limit) <= reach) return -1;
        reach = Query.reachOf(limit);
        continue;
      }
      if (squared > limit || Search.isOutside(point, query.low(probe), query.high(probe))) break;
    }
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

/** Finds the rows of the seekers from `from` up to `to`, and lists their probes. */
// prettier-ignore
export function searchProbes(search: Search, seekers: usize, from: i32, to: i32, listed: Ints, found: Ints, ranks: Floats): void {
  for (let visit = from; visit < to; visit++) {
    const seeker = Seeker.at(seekers, visit);
    const rows = changetype<Ints>(changetype<usize>(found) + ((<usize>(visit * search.wanted)) << 2));
    const only = search.wanted == 1 ? findOnly(search, seeker) : UNSURE;
    if (only == UNSURE) findSeveral(search, seeker.probe, rows, ranks);
    else rows[0] = only;
    listed[visit] = seeker.probe;
  }
}
