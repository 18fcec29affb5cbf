// What is known at one step of the way from the whole of space down to a probe.
import { Ints } from '@tercio/core/assembly/column';
import { addTotal, setTotal, totalX, totalY, totalZ } from './list';
import { Node, nodeAt } from './node';
import { axes } from './rows';

/** `STAGE_WORDS` in ../src covers it. */
export const MAX_OPEN = 1024;
const CORNERS: usize = 48;
const CORNER_BYTES: usize = 24;
const OPEN: usize = CORNERS + 8 * CORNER_BYTES;
export const STAGE_BYTES: usize = OPEN + 4 * MAX_OPEN;

/**
 * For every point of a cell, the rows are in two parts. The *settled* ones have their total at the cell's corners, to be
 * interpolated. The rest are in the *open* nodes, which later stages deal with.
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

function cornerAt(stage: Stage, corner: i32): usize {
  return changetype<usize>(stage) + CORNERS + <usize>corner * CORNER_BYTES;
}

function along(value: f64, low: f64, high: f64): f64 {
  return high > low ? (value - low) / (high - low) : 0;
}

/** Sets the total to that of the stage's settled rows at a point of its cell. */
export function interpolate(stage: Stage, x: f64, y: f64, z: f64): void {
  let plane = f64x2.splat(0);
  let depth = 0.0;
  if (stage.cell) {
    const cell = nodeAt(stage.cell);
    const u = along(x, cell.lowX, cell.highX);
    const v = along(y, cell.lowY, cell.highY);
    const w = along(z, cell.lowZ, cell.highZ);
    for (let corner = 0; corner < 1 << axes; corner++) {
      const part = (corner & 1 ? u : 1 - u) * (corner & 2 ? v : 1 - v) * (corner & 4 ? w : 1 - w);
      plane = f64x2.add(plane, f64x2.mul(f64x2.splat(part), v128.load(cornerAt(stage, corner))));
      depth += part * load<f64>(cornerAt(stage, corner), 16);
    }
  }
  setTotal(f64x2.extract_lane(plane, 0), f64x2.extract_lane(plane, 1), depth);
}

/** Gives the stage's corners what `outer` has there, and the list's total. */
export function settleCorners(stage: Stage, cell: Node, outer: Stage): void {
  for (let corner = 0; corner < 1 << axes; corner++) {
    const x = corner & 1 ? cell.highX : cell.lowX;
    const y = corner & 2 ? cell.highY : cell.lowY;
    const z = corner & 4 ? cell.highZ : cell.lowZ;
    interpolate(outer, x, y, z);
    addTotal(x, y, z, NaN, -1);
    store<f64>(cornerAt(stage, corner), totalX);
    store<f64>(cornerAt(stage, corner), totalY, 8);
    store<f64>(cornerAt(stage, corner), totalZ, 16);
  }
}
