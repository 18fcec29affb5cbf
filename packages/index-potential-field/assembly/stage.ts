// What is known at one step of the way from the whole of space down to a probe.
import { Floats, Ints } from '@tercio/core/assembly/column';
import { addTotal, clearList, setTotal, totalX, totalY, totalZ } from './list';
import { Node, nodeAt } from './node';
import { axes } from './rows';

export const MAX_OPEN = 1024;
const SAMPLES: usize = 48;
const SAMPLE_BYTES: usize = 24;
const OPEN: usize = SAMPLES + 27 * SAMPLE_BYTES;
/** `STAGE_WORDS` in ../src. */
export const STAGE_BYTES: usize = OPEN + 4 * MAX_OPEN;

/** On each axis a cell is sampled at its middle and at this share of its width to either side: Chebyshev's three points. */
const SAMPLE_OFFSET = 0.4330127018922193;
/** Interpolating at those points on one axis magnifies a function at most this much. */
const MAGNIFICATION = 5.0 / 3;

/**
 * For every point of a cell, the rows are in two parts. The *settled* ones have their total at the cell's samples, to be
 * interpolated by a quadratic on each axis. The rest are in the *open* nodes, which later stages deal with.
 */
@unmanaged
export class Stage {
  /** A node whose box is the cell, or 0 for all of space, where nothing is settled. */
  cell: usize;
  openCount: i32;
  /** At most the total of the settled terms' magnitudes, at any point of the cell. */
  settled: f64;
  /** The same for all terms. */
  whole: f64;
  /** By how much the settled nodes' errors may exceed their own allowances, all told. */
  borrowed: f64;
}

export function openNodes(stage: Stage): Ints {
  return changetype<Ints>(changetype<usize>(stage) + OPEN);
}

export function sampleCount(): i32 {
  return axes == 3 ? 27 : 9;
}

/** How much interpolating on every axis can magnify a function. */
export function magnification(): f64 {
  return MAGNIFICATION * MAGNIFICATION * (axes == 3 ? MAGNIFICATION : 1);
}

/** Interpolation over the cell errs by at most this times the function's greatest third derivative along an axis. */
export function roughnessOf(cell: Node): f64 {
  const wide = max(cell.highX - cell.lowX, cell.highY - cell.lowY);
  const narrow = min(cell.highX - cell.lowX, cell.highY - cell.lowY);
  const deep = cell.highZ - cell.lowZ;
  return (wide * wide * wide + MAGNIFICATION * (narrow * narrow * narrow + MAGNIFICATION * deep * deep * deep)) / 192;
}

function sampleAt(stage: Stage, sample: i32): Floats {
  return changetype<Floats>(changetype<usize>(stage) + SAMPLES + <usize>sample * SAMPLE_BYTES);
}

function storeTotal(sample: Floats): void {
  sample[0] = totalX;
  sample[1] = totalY;
  sample[2] = totalZ;
}

/** The part that sample `place` of an axis has in the value at `along`, which is -1, 0 and 1 at the samples. */
function partOf(place: i32, along: f64): f64 {
  return place == 1 ? 1 - along * along : 0.5 * along * (along + <f64>(place - 1));
}

function alongOf(offset: f64, width: f64): f64 {
  return width > 0 ? (offset / width - 0.5) / SAMPLE_OFFSET : 0;
}

/** Sets the total to that of the stage's settled rows, at these offsets from the low corner of its cell. */
function interpolateAt(stage: Stage, x: f64, y: f64, z: f64): void {
  const cell = nodeAt(stage.cell);
  const u = alongOf(x, cell.highX - cell.lowX);
  const v = alongOf(y, cell.highY - cell.lowY);
  const w = alongOf(z, cell.highZ - cell.lowZ);
  const before = partOf(0, u);
  const middle = partOf(1, u);
  const after = partOf(2, u);
  let plane = f64x2.splat(0);
  let depth = 0.0;
  for (let line = 0, lines = sampleCount() / 3; line < lines; line++) {
    const part = axes == 3 ? partOf(line % 3, v) * partOf(line / 3, w) : partOf(line, v);
    const at = changetype<usize>(sampleAt(stage, 3 * line));
    let sum = f64x2.mul(f64x2.splat(before), v128.load(at));
    sum = f64x2.add(sum, f64x2.mul(f64x2.splat(middle), v128.load(at, SAMPLE_BYTES)));
    sum = f64x2.add(sum, f64x2.mul(f64x2.splat(after), v128.load(at, 2 * SAMPLE_BYTES)));
    plane = f64x2.add(plane, f64x2.mul(f64x2.splat(part), sum));
    if (axes == 3)
      depth += part * (before * load<f64>(at, 16) + middle * load<f64>(at, 40) + after * load<f64>(at, 64));
  }
  setTotal(f64x2.extract_lane(plane, 0), f64x2.extract_lane(plane, 1), depth);
}

export function interpolate(stage: Stage, x: f64, y: f64, z: f64): void {
  const cell = nodeAt(stage.cell);
  if (stage.cell) interpolateAt(stage, x - cell.lowX, y - cell.lowY, z - cell.lowZ);
  else setTotal(0, 0, 0);
}

function offsetOf(place: i32, width: f64): f64 {
  return (0.5 + <f64>(place - 1) * SAMPLE_OFFSET) * width;
}

/** Starts a stage's samples from the stage outside it, which adds no error, since that is a quadratic already. */
export function beginStage(stage: Stage, cell: Node, outer: Stage): void {
  stage.cell = changetype<usize>(cell);
  const around = nodeAt(outer.cell);
  setTotal(0, 0, 0);
  for (let sample = 0; sample < sampleCount(); sample++) {
    if (outer.cell) {
      const x = cell.lowX - around.lowX + offsetOf(sample % 3, cell.highX - cell.lowX);
      const y = cell.lowY - around.lowY + offsetOf((sample / 3) % 3, cell.highY - cell.lowY);
      interpolateAt(outer, x, y, cell.lowZ - around.lowZ + offsetOf(sample / 9, cell.highZ - cell.lowZ));
    }
    storeTotal(sampleAt(stage, sample));
  }
}

/** Adds the list's total at each sample, and empties the list. */
export function settleList(stage: Stage): void {
  const cell = nodeAt(stage.cell);
  for (let sample = 0; sample < sampleCount(); sample++) {
    const x = min(cell.lowX + offsetOf(sample % 3, cell.highX - cell.lowX), cell.highX);
    const y = min(cell.lowY + offsetOf((sample / 3) % 3, cell.highY - cell.lowY), cell.highY);
    const z = min(cell.lowZ + offsetOf(sample / 9, cell.highZ - cell.lowZ), cell.highZ);
    const total = sampleAt(stage, sample);
    setTotal(total[0], total[1], total[2]);
    addTotal(x, y, z, NaN, -1);
    storeTotal(total);
  }
  clearList();
}
