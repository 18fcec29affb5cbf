import { Floats, Ints } from '@tercio/core/assembly/column';
import { Pole, POLE_BYTES, Tree, TREE_BYTES } from './node';

// One field's rows. These belong to one thread, and each slice sets them before it starts.
export let axes = 0;
export let rowCount = 0;
export let rowX = changetype<Floats>(0);
export let rowY = changetype<Floats>(0);
export let rowZ = changetype<Floats>(0);
export let rowWeight = changetype<Floats>(0);
/** Each layer is a copy of the included rows, `layerRows` long, in the order of its trees. */
export let layerRows = 0;
export let rowAt = changetype<Ints>(0);
/** For each layer, the place of every row, or -1. It is absent unless probes leave out a row. */
export let placeOf = changetype<Ints>(0);
let points: usize = 0;
let trees: usize = 0;

// prettier-ignore
export function describeRows(
  axisCount: i32, count: i32, x: Floats, y: Floats, z: Floats, weight: Floats, included: i32, rows: Ints, places: Ints,
  pointsAt: usize, treesAt: usize,
): void {
  axes = axisCount;
  rowCount = count;
  rowX = x;
  rowY = y;
  rowZ = z;
  rowWeight = weight;
  layerRows = included;
  rowAt = rows;
  placeOf = places;
  points = pointsAt;
  trees = treesAt;
}

export function pointAt(place: i32): Pole {
  return changetype<Pole>(points + <usize>place * POLE_BYTES);
}

export function treeAt(tree: i32): Tree {
  return changetype<Tree>(trees + <usize>tree * TREE_BYTES);
}
