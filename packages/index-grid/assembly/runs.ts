// Turns probes into boxes of cells, and neighbouring boxes into visits with a run for each strip that they cross.
import { Floats, Ints } from '@tercio/core/assembly/column';
import { Group, Layout, Query } from './layout';

/** In cells. It is far more than rounding can move a position. */
const MARGIN: f64 = 1e-5;
/** With fewer strips than this, cutting runs to a disc's chords saves less than it costs. */
const MIN_CHORD_STRIPS = 7;
/** Boxes lie in the probes' order. Touching this many at a time lets their cache misses overlap. */
const TOUCHED_BOXES = 64;

/** Cell numbers before wrapping, ends included. */
@unmanaged
class Box {
  /** The first x and y, and the last. */
  plane: v128;
  firstZ: i32;
  lastZ: i32;
  group: i32;

  @inline static at(boxes: usize, probe: i32): Box {
    return changetype<Box>(boxes + ((<usize>probe) << 5));
  }

  /** Roughly the work of reading it. A float cannot overflow. */
  @inline static size(plane: v128, layers: i32): f32 {
    const counts = f32x4.convert_i32x4_s(i32x4.sub(i32x4.shuffle(plane, plane, 2, 3, 2, 3), plane));
    return (f32x4.extract_lane(counts, 0) + 3) * (f32x4.extract_lane(counts, 1) + 1) * <f32>(layers + 1);
  }
}

/** Writes each probe's box, and as its key the box's first cell, shifted; or -1 if no row can match. */
export function boxProbes(query: Query, from: i32, to: i32, shift: i32, boxes: usize, keys: Ints): void {
  const roundAxes = query.roundAxes;
  const picks = query.picks;
  const flat = f64x2(0, roundAxes > 1 ? 0 : Infinity);
  for (let probe = from; probe < to; probe++) {
    keys[probe] = -1;
    const picked = picks[probe];
    if (picked < 0) continue;
    const group = Group.at(query.groups, picked);
    const layout = group.layout;
    let low = query.low(probe);
    let high = query.high(probe);
    let reach: f64 = 0;
    if (roundAxes > 0) {
      reach = Query.reachOf(query.radiusSquared[probe]);
      const centre = query.centreX.pairWith(query.centreY, probe);
      const reaches = f64x2.add(f64x2.splat(reach), flat);
      low = f64x2.pmax(low, f64x2.sub(centre, reaches));
      high = f64x2.pmin(high, f64x2.add(centre, reaches));
    }
    if (layout.plane.misses(low, high)) continue;
    const box = Box.at(boxes, probe);
    let layers = i32x4.splat(0);
    if (layout.cellsZ > 1) {
      let near = query.isBoxed ? query.lowZ[probe] : -Infinity;
      let far = query.isBoxed ? query.highZ[probe] : Infinity;
      if (roundAxes > 2) {
        near = max<f64>(near, query.centreZ[probe] - reach);
        far = min<f64>(far, query.centreZ[probe] + reach);
      }
      if (layout.depth.misses(f64x2.splat(near), f64x2.splat(far))) continue;
      layers = layout.depth.cells(f64x2(near, far));
    }
    const first = layout.plane.cells(low);
    box.plane = i32x4.shuffle(first, layout.plane.cells(high), 0, 2, 4, 6);
    box.firstZ = i32x4.extract_lane(layers, 0);
    box.lastZ = i32x4.extract_lane(layers, 2);
    box.group = picked;
    keys[probe] = (group.firstCell + layout.cellAt(first, i32x4.extract_lane(layers, 0))) >> shift;
  }
}

class Runs {
  /** Appends the run of the cells `from` up to `to`, and keeps it, without a branch, only if it holds a row. */
  @inline static add(runs: Ints, run: i32, starts: Ints, from: i32, to: i32): i32 {
    const start = starts[from];
    const end = starts[to];
    runs[run << 1] = start;
    runs[(run << 1) + 1] = end;
    return run + <i32>(start < end);
  }
}

/** Appends the one or two runs of `count` steps of `stride` cells from step `first`, where steps wrap at `steps`. */
// prettier-ignore
function addWrapped(
  runs: Ints, run: i32, starts: Ints, base: i32, first: i32, count: i32, steps: i32, stride: i32,
): i32 {
  run = Runs.add(runs, run, starts, base + first * stride, base + min<i32>(first + count, steps) * stride);
  return first + count > steps ? Runs.add(runs, run, starts, base, base + (first + count - steps) * stride) : run;
}

/** Appends one layer's runs, each cut to the chords of two probes' discs. `base` is the cell of x `startX` in strip 0. */
// prettier-ignore
function addChords(
  query: Query, layout: Layout, probe: i32, partner: i32, runs: Ints, run: i32,
  base: i32, startX: i32, countX: i32, startY: i32, countY: i32,
): i32 {
  const plane = layout.plane;
  const ours = plane.position(query.centreX.pairWith(query.centreY, probe));
  const theirs = plane.position(query.centreX.pairWith(query.centreY, partner));
  // From here each lane is a probe, and distances count fine cells.
  const middle = f64x2.sub(f64x2.shuffle(ours, theirs, 0, 2), f64x2.splat(startX));
  const height = f64x2.shuffle(ours, theirs, 1, 3);
  const scaleX = f64x2.extract_lane(plane.scale, 0);
  const stripCells = f64x2.splat(scaleX / f64x2.extract_lane(plane.scale, 1));
  const radii = query.radiusSquared;
  const reach = f64x2(Query.reachOf(radii[probe]) * scaleX, Query.reachOf(radii[partner]) * scaleX);
  const zero = f64x2.splat(0);
  const edge = f64x2.splat(countX);
  let cellY = Layout.wrap(startY, layout.cellsY);
  for (let strip = startY; strip < startY + countY; strip++) {
    const offset = f64x2.abs(f64x2.sub(f64x2.splat(<f64>strip + 0.5), height));
    const gap = f64x2.mul(f64x2.pmax(zero, f64x2.sub(offset, f64x2.splat(0.5 + MARGIN))), stripCells);
    // A disc that misses the strip has a chord of NaN, which leaves its lane's range empty.
    const chord = f64x2.add(f64x2.sqrt(f64x2.sub(f64x2.mul(reach, reach), f64x2.mul(gap, gap))), f64x2.splat(MARGIN));
    const lows = f64x2.pmax(zero, f64x2.pmin(edge, f64x2.sub(middle, chord)));
    const highs = f64x2.pmin(edge, f64x2.pmax(zero, f64x2.add(f64x2.add(middle, chord), f64x2.splat(1))));
    const low = min<i32>(<i32>f64x2.extract_lane(lows, 0), <i32>f64x2.extract_lane(lows, 1));
    const high = max<i32>(<i32>f64x2.extract_lane(highs, 0), <i32>f64x2.extract_lane(highs, 1));
    const cell = base + cellY * layout.cellsX;
    run = Runs.add(runs, run, query.starts, cell + low, cell + high);
    if (++cellY == layout.cellsY) cellY = 0;
  }
  return run;
}

/**
 * Lists the visits of the probes `order[from]` up to `order[to]`, from visit `from` and run `run` on. Each probe adds
 * `allowance` to the room for runs, which starts at `spare`. `tally` gets the number of visits, and of runs that found
 * no room.
 */
// prettier-ignore
export function listRuns(
  query: Query, boxes: usize, order: Ints, from: i32, to: i32, allowance: i32, spare: i32,
  probes: Ints, spans: Ints, runs: Ints, run: i32, tally: Floats,
): void {
  const starts = query.starts;
  let visit = from;
  let paid = run + spare;
  let refused: f64 = 0;
  let touched = from;
  let sink = 0;
  for (let place = from; place < to; place++) {
    if (place >= touched) {
      const end = min<i32>(place + TOUCHED_BOXES, to);
      for (touched = place; touched < end; touched++) sink |= Box.at(boxes, order[touched]).group;
    }
    const probe = order[place];
    const box = Box.at(boxes, probe);
    let plane = box.plane, startZ = box.firstZ, lastZ = box.lastZ, partner = -1;
    paid += allowance;
    if (place + 1 < to) {
      const next = Box.at(boxes, order[place + 1]);
      const both = i32x4.shuffle(i32x4.min_s(plane, next.plane), i32x4.max_s(plane, next.plane), 0, 1, 6, 7);
      const near = min<i32>(startZ, next.firstZ), far = max<i32>(lastZ, next.lastZ);
      const apart = Box.size(plane, lastZ - startZ) + Box.size(next.plane, next.lastZ - next.firstZ);
      if (next.group == box.group && Box.size(both, far - near) <= apart) {
        plane = both;
        startZ = near;
        lastZ = far;
        partner = order[++place];
        paid += allowance;
      }
    }

    const group = Group.at(query.groups, box.group);
    const layout = group.layout;
    const cellsX = layout.cellsX, cellsY = layout.cellsY, cellsZ = layout.cellsZ, layerCells = cellsX * cellsY;
    const startX = i32x4.extract_lane(plane, 0), startY = i32x4.extract_lane(plane, 1);
    const spanX = i32x4.extract_lane(plane, 2) - startX + 1, spanY = i32x4.extract_lane(plane, 3) - startY + 1;
    // A range of more than one turn takes each cell once, and then a cell no longer says where its rows are.
    const countX = min<i32>(spanX, cellsX), countY = min<i32>(spanY, cellsY);
    const countZ = min<i32>(lastZ - startZ + 1, cellsZ);
    const firstX = select<i32>(0, Layout.wrap(startX, cellsX), spanX > cellsX);
    const firstY = Layout.wrap(startY, cellsY), firstZ = Layout.wrap(startZ, cellsZ);
    const seam = firstX + countX > cellsX;
    const wanted = (countY * countZ) << <i32>seam;
    const before = run;
    if (wanted > paid - run) {
      refused += <f64>wanted;
      run = cellsZ > 1
        ? addWrapped(runs, run, starts, group.firstCell, firstZ, countZ, cellsZ, layerCells)
        : addWrapped(runs, run, starts, group.firstCell, firstY, countY, cellsY, cellsX);
    } else {
      for (let layers = countZ, cellZ = firstZ; layers > 0; layers--) {
        const layer = group.firstCell + cellZ * layerCells + firstX;
        if (++cellZ == cellsZ) cellZ = 0;
        if (countY >= MIN_CHORD_STRIPS && query.roundAxes > 1 && !seam && spanX <= cellsX && spanY <= cellsY) {
          run = addChords(query, layout, probe, partner < 0 ? probe : partner, runs, run, layer, startX, countX, startY, countY);
          continue;
        }
        for (let strips = countY, cell = layer + firstY * cellsX; strips > 0; strips--) {
          if (seam) run = addWrapped(runs, run, starts, cell - firstX, firstX, countX, cellsX, 1);
          else run = Runs.add(runs, run, starts, cell, cell + countX);
          cell += cellsX;
          if (cell == layer + layerCells) cell = layer;
        }
      }
    }
    probes[visit << 1] = probe;
    probes[(visit << 1) + 1] = partner;
    spans[visit << 1] = before;
    spans[(visit << 1) + 1] = run;
    visit += <i32>(run > before);
  }
  tally[0] = <f64>(visit - from);
  tally[1] = refused;
  tally[2] = <f64>sink;
}
