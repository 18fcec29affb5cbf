import { Floats, Ints } from '@tercio/core/assembly/column';

/** Every leaf but a root holds at least `1 << LEAF_SHIFT` rows. A leaf's rows must fit the bits of an integer. */
export const LEAF_SHIFT = 3;
export const MAX_LEAF_ROWS = 32;

/** A node covers the places from `start` up to `end`. After its fields come two points: the lows and highs of its rows. */
@unmanaged
export class Node {
  start: i32;
  end: i32;
  /** The address of the first child, with the second just after, or 0 in a leaf. */
  child: usize;
  /** It lets a search pass over a node that could only tie and lose, which keeps coincident points cheap. */
  leastRow: i32;
  /** No row of the first child is above this on the axis, and none of the second below. */
  split: f64;
  /** Where that axis lies in a point. */
  axisOffset: usize;
}

export const BOX: usize = 32;

export function nodeAt(address: usize): Node {
  return changetype<Node>(address);
}

// The fields of `Tree` in ../src. They belong to one thread, and each slice sets them before it starts.
export let axes = 0;
export let roundAxes = 0;
export let pointBytes: usize = 0;
export let nodeBytes: usize = 0;
export let rows = changetype<Ints>(0);
export let points: usize = 0;
export let roots: usize = 0;
export let pairs: usize = 0;
export let widths = changetype<Floats>(0);
export let roundMask: usize = 0;

// prettier-ignore
export function describe(
  axisCount: i32, roundCount: i32, rowsAt: Ints, pointsAt: usize, rootsAt: usize, pairsAt: usize, widthsAt: Floats,
  maskAt: usize,
): void {
  axes = axisCount;
  roundAxes = roundCount;
  pointBytes = ((axisCount + 1) >> 1) << 4;
  nodeBytes = BOX + 2 * pointBytes;
  rows = rowsAt;
  points = pointsAt;
  roots = rootsAt;
  pairs = pairsAt;
  widths = widthsAt;
  roundMask = maskAt;
}

/** As type arguments, these choose between code for points of one vector and code for points of any size. */
export type Flat = u8;
export type Deep = u16;

export function bytesOf<Point>(): usize {
  return sizeof<Point>() == sizeof<Flat>() ? 16 : pointBytes;
}

export function startNode(node: Node, start: i32, end: i32): void {
  node.start = start;
  node.end = end;
  node.child = 0;
}
