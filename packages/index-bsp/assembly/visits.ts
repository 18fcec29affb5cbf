// Turns visits of candidates into visits of the candidates in sight.
import { Floats, Ints } from '@tercio/core/assembly/column';
import { Box } from './blocks';
import { castShadows, SHADOW_BYTES } from './shadows';
import { siftRun, Sight } from './sift';
import { Lanes, listWalls, narrowWalls } from './walls';

/** With more walls in range than this, or than this many for each candidate, single rays are quicker. */
const MAX_WALLS = 1024;
const MAX_WALLS_PER_CANDIDATE = 8;
/** A frame's unit stays within this factor of 1, so that nothing in it overflows or underflows. */
const MAX_UNIT: f64 = 1e50;
const SIGHT_BYTES: usize = 128;
/** Up to this many visits share one search of the tree, if together they cover at most this many times the first's area. */
const BATCH_VISITS = 8;
const BATCH_AREA: f64 = 2.5;

/** The fields that ../src/sieve.ts lists, in its order. A column that the search lacks is 0. */
@unmanaged
class Job {
  tree: usize;
  xs: usize;
  ys: usize;
  levels: Ints;
  /** The box round every row. */
  bounds: Box;
  eyeXs: Floats;
  eyeYs: Floats;
  lowXs: Floats;
  highXs: Floats;
  centreXs: Floats;
  lowYs: Floats;
  highYs: Floats;
  centreYs: Floats;
  radiiSquared: Floats;
  givenProbes: Ints;
  givenSpans: Ints;
  givenRuns: Ints;
  probes: Ints;
  spans: Ints;
  runs: Ints;
  settled: Ints;
}

export function countRuns(spans: Ints, from: i32, to: i32): f64 {
  let total: f64 = 0;
  for (let visit = from; visit < to; visit++) total += spans[2 * visit + 1] - spans[2 * visit];
  return total;
}

export function countCandidates(spans: Ints, runs: Ints, from: i32, to: i32): f64 {
  let total: i64 = 0;
  for (let visit = from; visit < to; visit++) {
    for (let run = spans[2 * visit]; run < spans[2 * visit + 1]; run++) total += runs[2 * run + 1] - runs[2 * run];
  }
  return <f64>total;
}

/** One side of a probe's region on one axis: the low if `sign` is -1, and the high if it is 1. */
function edgeOf(bounds: Floats, centres: Floats, radiiSquared: Floats, probe: i32, sign: f64): f64 {
  const edge = changetype<usize>(bounds) ? sign * bounds[probe] : Infinity;
  if (!changetype<usize>(centres)) return sign * edge;
  // A squared distance may have been rounded down, or have underflowed.
  return sign * min(edge, sign * centres[probe] + (sqrt(radiiSquared[probe]) * (1 + 1e-9) + 1e-150));
}

function aim(job: Job, sight: Sight, probe: i32): void {
  const radii = job.radiiSquared;
  const low = f64x2(
    edgeOf(job.lowXs, job.centreXs, radii, probe, -1),
    edgeOf(job.lowYs, job.centreYs, radii, probe, -1),
  );
  const high = f64x2(
    edgeOf(job.highXs, job.centreXs, radii, probe, 1),
    edgeOf(job.highYs, job.centreYs, radii, probe, 1),
  );
  sight.eye = job.eyeXs.pairWith(job.eyeYs, probe);
  sight.low = f64x2.pmax(low, job.bounds.low);
  sight.high = f64x2.pmin(high, job.bounds.high);
  const toLow = f64x2.abs(f64x2.sub(sight.low, sight.eye));
  const unit = Lanes.total(f64x2.max(toLow, f64x2.abs(f64x2.sub(sight.high, sight.eye))));
  // A scale of 0 leaves the probe to single rays. So does an eye that is not finite.
  sight.scale = unit < MAX_UNIT ? 1 / max(unit, 1 / MAX_UNIT) : 0;
}

let nextVisit = 0;
let nextRun = 0;

function addVisit(job: Job, probe: i32, partner: i32, endRun: i32, isSettled: bool): void {
  job.probes[2 * nextVisit] = probe;
  job.probes[2 * nextVisit + 1] = partner;
  job.spans[2 * nextVisit] = nextRun;
  job.spans[2 * nextVisit + 1] = endRun;
  nextVisit += <i32>(endRun > nextRun);
  nextRun = endRun;
  job.settled[probe] = <i32>isSettled;
  if (partner >= 0) job.settled[partner] = <i32>isSettled;
}

function passOn(job: Job, visit: i32, probe: i32, partner: i32, isSettled: bool): void {
  let copy = 2 * nextRun;
  for (let at = 2 * job.givenSpans[2 * visit]; at < 2 * job.givenSpans[2 * visit + 1]; at++) {
    job.runs[copy++] = job.givenRuns[at];
  }
  addVisit(job, probe, partner, copy >> 1, isSettled);
}

/** A batch's sights; lists of its walls, one probe's walls and their footprints; the shadows; and lists of those. */
class Workspace {
  @inline static sight(workspace: usize, entry: i32): Sight {
    return changetype<Sight>(workspace + <usize>entry * SIGHT_BYTES);
  }

  @inline static list(workspace: usize, which: i32): Ints {
    return changetype<Ints>(workspace + 2 * BATCH_VISITS * SIGHT_BYTES + <usize>which * 4 * (MAX_WALLS + 16));
  }
}

/** How many walls the batch has, or -1 if too many. */
let listed = 0;

function siftProbe(job: Job, visit: i32, probe: i32, sight: Sight, workspace: usize): void {
  const walls = Workspace.list(workspace, 1);
  const eye = sight.eye;
  const low = f64x2.pmin(sight.low, eye);
  const count = narrowWalls(Workspace.list(workspace, 0), listed, low, f64x2.pmax(sight.high, eye), walls);
  sight.footprints = Workspace.list(workspace, 2);
  sight.shadows = changetype<usize>(Workspace.list(workspace, 3));
  const list = changetype<Ints>(sight.shadows + MAX_WALLS * SHADOW_BYTES);
  if (!castShadows(walls, count, eye, sight.scale, sight.shadows, list, sight.footprints)) {
    return passOn(job, visit, probe, -1, false);
  }
  sight.xs = job.xs;
  sight.ys = job.ys;
  sight.levels = job.levels;
  sight.runs = job.runs;
  sight.firstRun = sight.nextRun = nextRun;
  sight.hasDoubt = false;
  for (let run = job.givenSpans[2 * visit]; run < job.givenSpans[2 * visit + 1]; run++) {
    const from = job.givenRuns[2 * run];
    const to = job.givenRuns[2 * run + 1];
    if (from < to) siftRun(sight, from, to, list, count);
  }
  addVisit(job, probe, -1, sight.nextRun, !sight.hasDoubt);
}

function areaOf(low: v128, high: v128): f64 {
  const size = f64x2.sub(high, low);
  return f64x2.extract_lane(size, 0) * f64x2.extract_lane(size, 1);
}

/** Aims the visits from `first` on that lie together, lists the walls round them all, and returns where they end. */
function prepareBatch(job: Job, first: i32, to: i32, stamps: Ints, workspace: usize): i32 {
  let low = f64x2.splat(Infinity);
  let high = f64x2.splat(-Infinity);
  let mostArea: f64 = Infinity;
  let visit = first;
  for (; visit < to && visit < first + BATCH_VISITS; visit++) {
    let widerLow = low;
    let widerHigh = high;
    for (let side = 0; side < 2; side++) {
      const sight = Workspace.sight(workspace, 2 * (visit - first) + side);
      const probe = job.givenProbes[2 * visit + side];
      aim(job, sight, probe < 0 ? job.givenProbes[2 * visit] : probe);
      if (sight.scale == 0) continue;
      widerLow = f64x2.pmin(widerLow, f64x2.pmin(sight.low, sight.eye));
      widerHigh = f64x2.pmax(widerHigh, f64x2.pmax(sight.high, sight.eye));
    }
    if (areaOf(widerLow, widerHigh) > mostArea) break;
    low = widerLow;
    high = widerHigh;
    mostArea = min(mostArea, BATCH_AREA * areaOf(low, high));
  }
  const candidates = countCandidates(job.givenSpans, job.givenRuns, first, visit);
  const limit = <i32>min<f64>(MAX_WALLS, MAX_WALLS_PER_CANDIDATE * candidates);
  listed = listWalls(job.tree, low, high, Workspace.list(workspace, 0), limit, stamps, first + 1);
  if (listed > limit) listed = -1;
  return visit;
}

/**
 * Sifts the visits from `from` up to `to` into those from `2 * from` on, and returns how many that makes. It has room from
 * `firstRun` on for two runs for each that it is given, and `spare` more. `stamps` holds a zero for each wall.
 */
// prettier-ignore
export function siftVisits(job: Job, from: i32, to: i32, firstRun: i32, spare: i32, stamps: Ints, workspace: usize): i32 {
  nextVisit = 2 * from;
  nextRun = firstRun;
  let room = firstRun + spare;
  for (let visit = from, batch = from, batchEnd = from; visit < to; visit++) {
    if (visit == batchEnd) batchEnd = prepareBatch(job, (batch = visit), to, stamps, workspace);
    const first = Workspace.sight(workspace, 2 * (visit - batch));
    const second = Workspace.sight(workspace, 2 * (visit - batch) + 1);
    const probe = job.givenProbes[2 * visit];
    const partner = job.givenProbes[2 * visit + 1];
    const runs = job.givenSpans[2 * visit + 1] - job.givenSpans[2 * visit];
    room += 2 * runs;
    // At worst every other candidate is hidden.
    const fits = nextRun + 2 * runs + <i32>countCandidates(job.givenSpans, job.givenRuns, visit, visit + 1) <= room;
    const isAimed = first.scale > 0 && second.scale > 0;
    if (!isAimed || !fits || listed <= 0) passOn(job, visit, probe, partner, isAimed && listed == 0);
    else {
      siftProbe(job, visit, probe, first, workspace);
      if (partner >= 0) siftProbe(job, visit, partner, second, workspace);
    }
  }
  return nextVisit - 2 * from;
}
