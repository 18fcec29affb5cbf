/** A position and a weight: a row, or all of a node's rows of one sign at their centre of weight. */
@unmanaged
export class Pole {
  x: f64;
  y: f64;
  z: f64;
  weight: f64;
}

export const POLE_BYTES: usize = 32;

/** The rows from place `start` up to `end`. A plane has z = 0. `NODE_WORDS` in ../src is its size. */
@unmanaged
export class Node {
  lowX: f64;
  lowY: f64;
  highX: f64;
  highY: f64;
  lowZ: f64;
  highZ: f64;
  /** The square of the box's diagonal. */
  size: f64;
  /** The total of the weights' magnitudes. */
  weight: f64;
  /** The mean squared distance, by that weight, of a row from the pole of its sign. */
  variance: f64;
  /** How far rounding may have moved a pole. */
  drift: f64;
  /** The address of the first child, with the second just after, or 0 in a leaf. */
  child: usize;
  start: i32;
  end: i32;
  /** Which copy of the rows its tree is over. */
  layer: i32;
  // The positive pole and then the negative, each followed by its own variance, lie from here up to `split`.
}

const POLES: usize = 96;
const SIGN_BYTES: usize = POLE_BYTES + 8;
const BRANCH: usize = POLES + 2 * SIGN_BYTES;
export const NODE_BYTES: usize = 192;

/** What only the search for a probe's cell needs. */
@unmanaged
export class Branch {
  /** The first child has the rows that are below this on the axis. */
  split: f64;
  parent: usize;
  axis: u16;
  depth: u16;
}

/** A tree over the rows of some sides of one group. The trees of a group form a binary hierarchy over its sides. */
@unmanaged
export class Tree {
  /** The root of the regular rows. The next node is a leaf of the rest, which are always taken one by one. */
  nodes: usize;
  /** Its rows, as places in the order by group and side. */
  from: i32;
  to: i32;
  layer: i32;
  /** Numbers of trees, or -1 at the top. */
  sibling: i32;
  parent: i32;
  /** How many lopsided splits its nodes have room for. */
  spare: i32;
  /** Whether the probes of its group share cells. */
  hasCells: i32;
}

export const TREE_BYTES: usize = 32;

export function nodeAt(address: usize): Node {
  return changetype<Node>(address);
}

export function addressOf(node: Node): usize {
  return changetype<usize>(node);
}

export function branchOf(node: Node): Branch {
  return changetype<Branch>(addressOf(node) + BRANCH);
}

/** `sign` is 0 for the positive pole and 1 for the negative. */
export function poleOf(node: Node, sign: usize): Pole {
  return changetype<Pole>(addressOf(node) + POLES + sign * SIGN_BYTES);
}

export function holds(node: Node, x: f64, y: f64, z: f64): bool {
  return x >= node.lowX && x <= node.highX && y >= node.lowY && y <= node.highY && z >= node.lowZ && z <= node.highZ;
}
