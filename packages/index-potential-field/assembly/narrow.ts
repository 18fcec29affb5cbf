// Decides which nodes may stand for their rows. This is where the error is bounded.
//
// Each node that is taken as its poles has a bound on its error and a floor under its terms' magnitudes. It may always err
// by `OWN_SHARE` of the allowed share of its floor. Beyond that it borrows from a pool: the rest of the allowed share of a
// floor under all the terms. Nothing is lent that the pool does not hold, so the errors total no more than is allowed.
import { Ints } from '@tercio/core/assembly/column';
import { addTotal, append, clearList, length, LIST_LENGTH } from './list';
import { addressOf, Node, NODE_BYTES, nodeAt, poleOf } from './node';
import { axes, placeOf, pointAt, rowAt, rowCount } from './rows';
import { MAX_OPEN, openNodes, Stage } from './stage';

const OWN_SHARE = 0.3;
/** The last hundredth is left for rounding. */
const POOLED_SHARE = 0.99 - OWN_SHARE;
/** The part of what is left in the pool that one node may take from a probe. */
const LOAN = 1.0 / 24;
/** A cell with this many rows lends as much as a probe does. A larger one lends less, since its work is shared more. */
const LOAN_ROWS = 12.0;
/** A node is opened for a cell while its size is more than this times the cell's. */
const OPENING = 0.3;

/** Bins of squared distance are told by the exponent and the first three bits of the fraction. */
const BIN_SHIFT = 49;
/** Layer k of the bounds covers 2^k bins from each. */
const BOUND_LAYERS = 5;

// As type arguments, these choose the pass that `narrow` is compiled for.
/** Settles what can be interpolated over a cell, and leaves the rest open. */
type Corners = u8;
/** Lists all that is open, for any probe in a cell. It fails if the list fills. */
type Cell = u16;
/** Only finds a floor for one probe, by opening the nodes that are wider than they are far. */
type Survey = u32;
/** Adds all that is open to one probe's total. */
type Probe = u64;

let bounds: usize = 0;
let firstBin = 0;
let bins = 0;
let share = 0.0;
let pending = changetype<Ints>(0);

export function describeBounds(boundsAt: usize, first: i32, count: i32, allowed: f64): void {
  bounds = boundsAt;
  firstBin = first;
  bins = count;
  share = allowed;
}

export function placePending(address: usize): void {
  pending = changetype<Ints>(address);
}

function binOf(squared: f64): i32 {
  return min(max(<i32>(reinterpret<u64>(squared) >> BIN_SHIFT) - firstBin, 0), bins - 1);
}

/**
 * Goes through the nodes that `outer` left open, for the box of `cell`, and writes what is then known to `stage`. `limit`
 * is as for `addTotal`. For a cell, `skip` is 0 if each probe leaves out some row that lies in the cell, or else -1.
 */
function narrow<Pass>(stage: Stage, outer: Stage, cell: Node, limit: f64, skip: i32): bool {
  const isCorners = sizeof<Pass>() == sizeof<Corners>();
  const isCell = sizeof<Pass>() == sizeof<Cell>();
  const isSurvey = sizeof<Pass>() == sizeof<Survey>();
  const isProbe = sizeof<Pass>() == sizeof<Probe>();
  const isPoint = isSurvey || isProbe;
  const isDeep = axes == 3;
  const low = v128.load(addressOf(cell));
  const high = v128.load(addressOf(cell), 16);
  const lowZ = cell.lowZ;
  const highZ = cell.highZ;
  const cellSize: f64 = isCorners ? cell.size : 0;
  const loan = isCorners ? LOAN * min(LOAN_ROWS / <f64>(cell.end - cell.start), 1) : LOAN;
  const own = OWN_SHARE * share;
  const pooled = POOLED_SHARE * share;
  const work = pending;
  const open = openNodes(stage);
  let openCount = 0;
  let settled = outer.settled;
  let unsettled = 0.0;
  let borrowed = outer.borrowed;
  const whole = outer.whole;
  let waiting = outer.openCount;
  for (let i = 0; i < waiting; i++) work[i] = openNodes(outer)[waiting - 1 - i];
  clearList();

  while (waiting > 0) {
    const node = nodeAt(<usize>work[--waiting]);
    const before = f64x2.sub(v128.load(addressOf(node)), high);
    const after = f64x2.sub(low, v128.load(addressOf(node), 16));
    const gap = f64x2.pmax(f64x2.pmax(before, after), f64x2.splat(0));
    const span = f64x2.pmin(before, after);
    const gaps = f64x2.mul(gap, gap);
    const spans = f64x2.mul(span, span);
    let squares = f64x2.add(v128.shuffle<f64>(gaps, spans, 0, 2), v128.shuffle<f64>(gaps, spans, 1, 3));
    if (isDeep) {
      const gapZ = max(max(node.lowZ - highZ, lowZ - node.highZ), 0);
      const spanZ = min(node.lowZ - highZ, lowZ - node.highZ);
      squares = f64x2.add(squares, f64x2(gapZ * gapZ, spanZ * spanZ));
    }
    const nearest = f64x2.extract_lane(squares, 0);
    const furthest = f64x2.extract_lane(squares, 1);
    if (nearest > limit) continue;

    let mayHoldSkip = skip >= 0 && nearest == 0;
    if (isPoint && skip >= 0) {
      const place = placeOf[node.layer * rowCount + skip];
      mayHoldSkip = place >= node.start && place < node.end;
    }
    const isCut = furthest > limit;
    const from = binOf(nearest);
    const count = binOf(furthest) - from + 1;
    let error = Infinity;
    let floor = 0.0;
    if (!mayHoldSkip && furthest < Infinity && count < 1 << BOUND_LAYERS) {
      const layer = 31 - clz(count);
      const first = bounds + ((<usize>(layer * bins + from)) << 5);
      const last = first + ((<usize>(count - (1 << layer))) << 5);
      const slopes = f64x2.pmax(v128.load(first), v128.load(last));
      const sizes = f64x2.pmax(v128.load(first, 16), v128.load(last, 16));
      const curvature = f64x2.extract_lane(slopes, 0);
      const slope = f64x2.extract_lane(slopes, 1);
      const greatest = f64x2.extract_lane(sizes, 0);
      if (greatest == 0) continue;
      // About a centre of weight the first-order terms cancel, and interpolation has none. At a kink only the slope is bounded.
      if (isCut) error = greatest;
      else if (curvature < Infinity) error = curvature * (0.5 * node.variance + 0.125 * cellSize) + slope * node.drift;
      else if (slope < Infinity) error = slope * (sqrt(node.variance) + 0.5 * sqrt(cellSize) + node.drift);
      else error = 2 * greatest;
      error *= node.weight;
      floor = isCut ? 0 : -f64x2.extract_lane(sizes, 1) * node.weight;
    }

    const keepsOpen = isCorners || isSurvey;
    if (!keepsOpen && length > LIST_LENGTH - 2) {
      if (isCell) return false;
      flush(cell, limit, skip);
    }
    const excess = error - own * floor;
    const known = settled + unsettled;
    const isClose = excess <= loan * (pooled * (known > whole ? known : whole) - borrowed) && error < Infinity;
    const isExact = !keepsOpen && node.size == 0 && !mayHoldSkip;
    if (isExact || (isClose && !isSurvey && length <= LIST_LENGTH - 2)) {
      settled += floor;
      borrowed += isExact ? -own * floor : excess;
      if (isExact || !isCut) {
        // A pole of no weight still shows whether the kernel is finite there.
        if (poleOf(node, 1).weight != 0) append(poleOf(node, 1), -1);
        if (poleOf(node, 0).weight != 0 || node.weight == 0) append(poleOf(node, 0), -1);
      }
      continue;
    }

    const isWide = node.size > (isCorners ? OPENING * cellSize : nearest);
    if (node.child && (!keepsOpen || (isWide && openCount + waiting + 2 <= MAX_OPEN))) {
      work[waiting++] = <i32>(node.child + NODE_BYTES);
      work[waiting++] = <i32>node.child;
    } else if (keepsOpen) {
      open[openCount++] = <i32>addressOf(node);
      unsettled += floor;
    } else {
      for (let place = node.start; place < node.end; place++) {
        if (length == LIST_LENGTH) {
          if (isCell) return false;
          flush(cell, limit, skip);
        }
        append(pointAt(place), rowAt[place]);
      }
      settled += floor;
      borrowed -= own * floor;
    }
  }

  if (isProbe) flush(cell, limit, skip);
  if (isCorners || isSurvey) {
    stage.openCount = openCount;
    stage.settled = settled;
    stage.whole = max(whole, settled + unsettled);
    stage.borrowed = borrowed;
  }
  return true;
}

function flush(point: Node, limit: f64, skip: i32): void {
  addTotal(point.lowX, point.lowY, point.lowZ, limit, skip);
  clearList();
}

/** Leaves in the list the poles that are to be added at the corners. */
export function narrowToCell(stage: Stage, outer: Stage, cell: Node, limit: f64, skip: i32): void {
  narrow<Corners>(stage, outer, cell, limit, skip);
}

export function listForCell(stage: Stage, limit: f64, skip: i32): bool {
  return narrow<Cell>(stage, stage, nodeAt(stage.cell), limit, skip);
}

/** `spare` is a stage to work in. */
export function addForPoint(spare: Stage, outer: Stage, point: Node, limit: f64, skip: i32): void {
  narrow<Survey>(spare, outer, point, limit, skip);
  narrow<Probe>(spare, spare, point, limit, skip);
}
