// Decides which nodes may stand for their rows. This is where the error is bounded.
//
// Each node that is taken as its poles has a bound on its error, and a floor under its terms' magnitudes. It may always err
// by `OWN_SHARE` of the allowed share of its floor. Beyond that it borrows from a pool: the rest of the allowed share of a
// floor under all the terms. A pass that overdraws the pool is made again with smaller loans, so the errors never total
// more than is allowed.
import { Ints } from '@tercio/core/assembly/column';
import {
  addTotal,
  append,
  appendPoles,
  clearList,
  length,
  LIST_LENGTH,
  setTotal,
  totalX,
  totalY,
  totalZ,
} from './list';
import { addressOf, Node, NODE_BYTES, nodeAt } from './node';
import { axes, placeOf, pointAt, rowAt, rowCount } from './rows';
import { beginStage, magnification, MAX_OPEN, openNodes, roughnessOf, sampleCount, settleList, Stage } from './stage';

const OWN_SHARE = 0.05;
/** The last hundredth is left for rounding. */
const POOLED_SHARE = 0.99 - OWN_SHARE;
/** The part of the pool that each node may take from a probe, at the first try. Equal loans need the fewest nodes. */
const LOAN = 0.016;
/** A cell with this many rows lends as much as a probe does. A larger one lends less, since its work is shared more. */
const LOAN_ROWS = 6.0;
/** The most of what is left in the pool that one cell's samples may take. */
const CREDIT = 0.3;
/** A node that is too near to be interpolated is opened only while its size is more than this times the cell's. */
const OPENING = 2.0;
/** After so many tries with smaller and smaller loans, nothing is lent. */
const MAX_TRIES = 6;
const BATCH = 64;

/** Bins of squared distance are told by the exponent and the first three bits of the fraction. */
const BIN_SHIFT = 49;
/** `Bounds` in ../src says what these are. */
const BOUND_LAYERS = 5;
const ENTRY_BYTES: usize = 48;

// As type arguments, these choose the pass that `narrow` is compiled for.
/** Settles what can be interpolated over a cell, and leaves the rest open. */
type Samples = u8;
/** Lists all that is open, for any probe in a cell. */
type Cell = u16;
/** Only finds a floor for one probe, by opening the nodes that are wider than they are far. */
type Survey = u32;
/** Adds all that is open to one probe's total. */
type Probe = u64;

let bounds: usize = 0;
let firstBin = 0;
let bins = 0;
let share = 0.0;
let pending: usize = 0;

export function describeBounds(boundsAt: usize, first: i32, count: i32, allowed: f64): void {
  bounds = boundsAt;
  firstBin = first;
  bins = count;
  share = allowed;
}

/** It takes three batches, and a stack of `MAX_OPEN` nodes and a batch more for each level of a tree. */
export function placePending(address: usize): void {
  pending = address;
}

function listAt(number: usize): Ints {
  return changetype<Ints>(pending + number * 4 * <usize>(BATCH + 1));
}

function keptIf(flag: i32, value: f64): f64 {
  return reinterpret<f64>(reinterpret<i64>(value) & -(<i64>flag));
}

function binOf(squared: f64): i32 {
  return min(max(<i32>(reinterpret<u64>(squared) >> BIN_SHIFT) - firstBin, 0), bins - 1);
}

function poolOf(stage: Stage): f64 {
  return max(POOLED_SHARE * share * stage.whole - stage.borrowed, 0);
}

function addList(point: Node, limit: f64, skip: i32): void {
  addTotal(point.lowX, point.lowY, point.lowZ, limit, skip);
  clearList();
}

/**
 * Goes through the nodes that `outer` left open, for the box of `cell`, and writes what is then known to `stage`. `limit`
 * is as for `addTotal`. For a cell, `skip` is 0 if each probe leaves out some row that lies in the cell, or else -1.
 * Each node may borrow up to `loan`. Returns what part of the pool was borrowed, or infinity if a cell's list filled.
 */
function narrow<Pass>(stage: Stage, outer: Stage, cell: Node, limit: f64, skip: i32, loan: f64): f64 {
  const isSamples = sizeof<Pass>() == sizeof<Samples>();
  const isCell = sizeof<Pass>() == sizeof<Cell>();
  const isSurvey = sizeof<Pass>() == sizeof<Survey>();
  const isProbe = sizeof<Pass>() == sizeof<Probe>();
  const keepsOpen = isSamples || isSurvey;
  const isDeep = axes == 3;
  const low = v128.load(addressOf(cell));
  const high = v128.load(addressOf(cell), 16);
  const roughness = roughnessOf(cell);
  const drift = cell.drift;
  const kink = magnification() * (sqrt(cell.size) + drift);
  const jump = magnification() + 1;
  // With hardly more probes than samples, nothing is gained by interpolating.
  const settles = i32(isSamples ? cell.end - cell.start > sampleCount() : !isSurvey);
  const opening = OPENING * cell.size;
  const own = OWN_SHARE * share;
  const credit = outer.borrowed + CREDIT * poolOf(outer);
  const batch = listAt(0);
  const taken = listAt(1);
  const leaves = listAt(2);
  const work = listAt(3);
  const open = openNodes(stage);
  let openCount = 0;
  let settled = outer.settled;
  let unsettled = 0.0;
  let borrowed = outer.borrowed;
  let waiting = outer.openCount;
  for (let i = 0; i < waiting; i++) work[i] = openNodes(outer)[i];
  clearList();

  // Nodes go in batches, and to their fates with no branch, so that one's reads overlap with the next one's.
  while (waiting > 0) {
    const size = min(waiting, BATCH);
    waiting -= size;
    for (let i = 0; i < size; i++) batch[i] = work[waiting + i];
    const hasRoom = i32(!keepsOpen || openCount + waiting + 2 * size <= MAX_OPEN);
    let takenCount = 0;
    let leafCount = 0;
    for (let i = 0; i < size; i++) {
      const node = nodeAt(<usize>batch[i]);
      const before = f64x2.sub(v128.load(addressOf(node)), high);
      const after = f64x2.sub(low, v128.load(addressOf(node), 16));
      const gap = f64x2.pmax(f64x2.pmax(before, after), f64x2.splat(0));
      const span = f64x2.pmin(before, after);
      const gaps = f64x2.mul(gap, gap);
      const spans = f64x2.mul(span, span);
      let squares = f64x2.add(v128.shuffle<f64>(gaps, spans, 0, 2), v128.shuffle<f64>(gaps, spans, 1, 3));
      if (isDeep) {
        const gapZ = max(max(node.lowZ - cell.highZ, cell.lowZ - node.highZ), 0);
        const spanZ = min(node.lowZ - cell.highZ, cell.lowZ - node.highZ);
        squares = f64x2.add(squares, f64x2(gapZ * gapZ, spanZ * spanZ));
      }
      const nearest = f64x2.extract_lane(squares, 0);
      const furthest = f64x2.extract_lane(squares, 1);
      if (nearest > limit) continue;

      let mayHoldSkip = skip >= 0 && nearest == 0;
      if ((isSurvey || isProbe) && skip >= 0) {
        const place = placeOf[node.layer * rowCount + skip];
        mayHoldSkip = place >= node.start && place < node.end;
      }
      // A node that a cut-off passes through can only be left out altogether.
      const isCut = furthest > limit;
      const from = binOf(nearest);
      const count = binOf(furthest) - from + 1;
      // Of taking the poles for the rows, and of interpolating them.
      let error = Infinity;
      let blur = Infinity;
      let floor = 0.0;
      if (!mayHoldSkip && furthest < Infinity && count < 1 << BOUND_LAYERS) {
        const layer = 31 - clz(count);
        const first = bounds + <usize>(layer * bins + from) * ENTRY_BYTES;
        const last = first + <usize>(count - (1 << layer)) * ENTRY_BYTES;
        const sizes = f64x2.pmax(v128.load(first), v128.load(last));
        const slopes = f64x2.pmax(v128.load(first, 16), v128.load(last, 16));
        const greatest = f64x2.extract_lane(sizes, 0);
        const slope = f64x2.extract_lane(slopes, 0);
        const curvature = f64x2.extract_lane(slopes, 1);
        if (greatest == 0) continue;
        // About a centre of weight the first-order terms cancel. At a kink only the slope is bounded, and at a jump not that.
        if (isCut) error = greatest;
        else if (curvature < Infinity) error = 0.5 * curvature * node.variance + slope * node.drift;
        else error = slope < Infinity ? slope * (sqrt(node.variance) + node.drift) : 2 * greatest;
        if (isSamples) {
          const third = f64x2.extract_lane(f64x2.pmax(v128.load(first, 32), v128.load(last, 32)), 0);
          if (third < Infinity) blur = third * roughness + slope * drift;
          else blur = min(slope * kink, jump * greatest);
          blur = isCut ? 0 : blur * node.weight;
        }
        error *= node.weight;
        floor = isCut ? 0 : -f64x2.extract_lane(sizes, 1) * node.weight;
      }

      const excess = (isSamples ? error + blur : error) - own * floor;
      const isSmall = i32(excess <= loan);
      let isClose = isSmall & i32(error < Infinity) & settles;
      if (isSamples) isClose &= i32(excess <= 0) | i32(borrowed + excess <= credit);
      const isExact = keepsOpen ? 0 : i32(node.size == 0) & i32(!mayHoldSkip);
      const isTaken = isExact | isClose;
      let opens = isSurvey ? i32(node.size > nearest) : 1;
      if (isSamples) {
        const partsWouldSettle = settles & i32(!isCut) & i32(blur <= 2 * loan) & i32(borrowed + 2 * loan <= credit);
        opens = partsWouldSettle | (i32(node.size > opening) & (isSmall ^ 1));
      }
      opens &= hasRoom & i32(node.child != 0) & (isTaken ^ 1);
      const stays = 1 ^ (isTaken | opens);

      taken[takenCount] = <i32>addressOf(node);
      takenCount += isExact | (isClose & i32(!isCut));
      work[waiting] = <i32>node.child;
      work[waiting + 1] = <i32>(node.child + NODE_BYTES);
      waiting += 2 * opens;
      borrowed += keptIf(isClose & (isExact ^ 1), excess);
      if (keepsOpen) {
        open[openCount] = <i32>addressOf(node);
        openCount += stays;
        settled += keptIf(isTaken, floor);
        unsettled += keptIf(stays, floor);
      } else {
        leaves[leafCount] = <i32>addressOf(node);
        leafCount += stays;
        settled += keptIf(opens ^ 1, floor);
      }
    }

    if (length > LIST_LENGTH - 2 * takenCount - 1) {
      if (isCell) return Infinity;
      if (isSamples) settleList(stage);
      else addList(cell, limit, skip);
    }
    appendPoles(taken, takenCount);
    for (let i = 0; i < leafCount; i++) {
      const leaf = nodeAt(<usize>leaves[i]);
      for (let place = leaf.start; place < leaf.end; place++) {
        if (length == LIST_LENGTH) {
          if (isCell) return Infinity;
          addList(cell, limit, skip);
        }
        append(pointAt(place), rowAt[place]);
      }
    }
  }

  if (isProbe) addList(cell, limit, skip);
  if (isSamples && length > 0) settleList(stage);
  const whole = max(outer.whole, settled + unsettled);
  const pool = POOLED_SHARE * share * whole - outer.borrowed;
  const lent = borrowed - outer.borrowed;
  if (keepsOpen) {
    stage.openCount = openCount;
    stage.settled = settled;
    stage.whole = whole;
    stage.borrowed = borrowed;
  }
  return loan > 0 && lent > 0 ? lent / max(pool, f64.MIN_VALUE) : 0;
}

export function narrowToCell(stage: Stage, outer: Stage, cell: Node, limit: f64, skip: i32): void {
  const part = min(LOAN_ROWS / <f64>(cell.end - cell.start), 1);
  beginStage(stage, cell, outer);
  narrow<Samples>(stage, outer, cell, limit, skip, LOAN * part * poolOf(outer));
}

/** On a plane the total of the errors goes about as the root of the loan. */
function smallerLoan(loan: f64, used: f64, tries: i32): f64 {
  return tries < MAX_TRIES && used < Infinity ? (0.75 * loan) / (used * used) : 0;
}

/** Returns false if the list would be too long. */
export function listForCell(stage: Stage, limit: f64, skip: i32): bool {
  let loan = LOAN * poolOf(stage);
  let used = 0.0;
  for (let tries = 1; tries == 1 || (used > 1 && used < Infinity); tries++) {
    used = narrow<Cell>(stage, stage, nodeAt(stage.cell), limit, skip, loan);
    loan = smallerLoan(loan, used, tries);
  }
  return used <= 1;
}

/** `spare` is a stage to work in. */
export function addForPoint(spare: Stage, outer: Stage, point: Node, limit: f64, skip: i32): void {
  narrow<Survey>(spare, outer, point, limit, skip, 0);
  const x = totalX;
  const y = totalY;
  const z = totalZ;
  // A second try costs a lone probe as much as the first, so it starts more warily than a cell.
  let loan = 0.5 * LOAN * poolOf(spare);
  let used = Infinity;
  for (let tries = 1; !(used <= 1); tries++) {
    setTotal(x, y, z);
    used = narrow<Probe>(spare, spare, point, limit, skip, loan);
    loan = smallerLoan(loan, used, tries);
  }
}
