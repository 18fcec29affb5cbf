// Splits nodes near their median, and fits their boxes.
import { NODE, LEAF_SHIFT, MAX_LEAF_ROWS, type Tree } from './tree.js';

const { BOX, CHILD, END, LEAST_ROW, START } = NODE;
const SPREAD_SAMPLES = 8;
/** A box-only axis with no typical width, such as `health > 50`, is split only this near the root. */
const OPEN_AXIS_DEPTH = 6;
const NO_ROW = 0x7fff_ffff;

export function startNode(i32: Int32Array, node: number, start: number, end: number): void {
  i32[2 * node + START] = start;
  i32[2 * node + END] = end;
  i32[2 * node + CHILD] = 0;
}

export function sizeOf(i32: Int32Array, node: number): number {
  return i32[2 * node + END]! - i32[2 * node + START]!;
}

/** Builds everything below a node. */
export function growNode(f64: Float64Array, i32: Int32Array, tree: Tree, node: number, depth: number): void {
  if (sizeOf(i32, node) <= MAX_LEAF_ROWS) return fitLeaf(f64, i32, tree, node);
  const child = splitNode(f64, i32, tree, node, depth);
  growNode(f64, i32, tree, child, depth + 1);
  growNode(f64, i32, tree, child + tree.nodeWords, depth + 1);
  fitParent(f64, i32, tree, node);
}

/** Gives a node two children, and returns the first. */
export function splitNode(f64: Float64Array, i32: Int32Array, tree: Tree, node: number, depth: number): number {
  const start = i32[2 * node + START]!;
  const end = i32[2 * node + END]!;
  const axis = chooseAxis(f64, tree, start, end, depth);
  // A selection that stops at the first cut in the middle half: usually one pass, where an exact median takes three.
  const quarter = Math.max((end - start + 3) >> 2, 1 << LEAF_SHIFT);
  let from = start;
  let to = end;
  let cut;
  do {
    cut = partition(f64, i32, tree, axis, from, to, choosePivot(f64, tree, axis, from, to));
    if (cut < start + quarter) from = cut + 1;
    else to = cut;
  } while (cut < start + quarter || cut > end - quarter);
  const child = tree.pairs + (cut >> LEAF_SHIFT) * 2 * tree.nodeWords;
  i32[2 * node + CHILD] = child;
  startNode(i32, child, start, cut);
  startNode(i32, child + tree.nodeWords, cut, end);
  return child;
}

/** The round axis on which a sample spreads widest; but box-only axes take turns while a probe could rule out a side. */
function chooseAxis(f64: Float64Array, tree: Tree, start: number, end: number, depth: number): number {
  const { axes, roundAxes } = tree.shape;
  const step = (((end - start) / SPREAD_SAMPLES) | 0) * axes;
  let chosen = 0;
  let widest = 0;
  for (let axis = 0; axis < axes; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let sample = 0, at = tree.points + start * axes + axis; sample < SPREAD_SAMPLES; sample++, at += step) {
      low = Math.min(low, f64[at]!);
      high = Math.max(high, f64[at]!);
    }
    const spread = high - low;
    if (axis < roundAxes) {
      if (spread > widest) chosen = axis;
      widest = Math.max(widest, spread);
    } else if (spread > 0) {
      const width = tree.widths[axis]!;
      const turn = depth % 2 === 1 && (depth >> 1) % (axes - roundAxes) === axis - roundAxes;
      if (widest === 0 || (turn && (width < Infinity ? spread > width : depth < OPEN_AXIS_DEPTH))) return axis;
    }
  }
  return chosen;
}

/** The median of three places, scrambled so that no natural order of rows is a bad case. */
function choosePivot(f64: Float64Array, tree: Tree, axis: number, from: number, to: number): number {
  const third = ((to - from) / 3) | 0;
  if (third === 0) return from;
  const first = from + ((Math.imul(from ^ Math.imul(to, 0x85eb_ca6b), 0x9e37_79b1) >>> 8) % third);
  const at = tree.points + first * tree.shape.axes + axis;
  const a = f64[at]!;
  const b = f64[at + third * tree.shape.axes]!;
  const c = f64[at + 2 * third * tree.shape.axes]!;
  const rising = +(a <= b);
  return first + third * ((rising ^ +(b <= c)) === 0 ? 1 : 2 * (rising ^ +(a <= c) ^ 1));
}

function swap(f64: Float64Array, i32: Int32Array, tree: Tree, a: number, b: number): void {
  const { rows, points } = tree;
  const { axes } = tree.shape;
  const row = i32[rows + a]!;
  i32[rows + a] = i32[rows + b]!;
  i32[rows + b] = row;
  for (let axis = 0; axis < axes; axis++) {
    const value = f64[points + a * axes + axis]!;
    f64[points + a * axes + axis] = f64[points + b * axes + axis]!;
    f64[points + b * axes + axis] = value;
  }
}

/**
 * Moves the places below the pivot before it, and returns where it ends up. Equal coordinates are ordered by row, so
 * no two keys are equal. Every place is swapped, since a branch here would be mispredicted half the time.
 */
// prettier-ignore
function partition(
  f64: Float64Array, i32: Int32Array, tree: Tree, axis: number, from: number, to: number, pivot: number,
): number {
  const rows = tree.rows | 0, points = tree.points | 0, axes = tree.shape.axes | 0, last = to - 1;
  swap(f64, i32, tree, pivot, last);
  const pivotValue = f64[points + last * axes + axis]!, pivotRow = i32[rows + last]!;
  const other = axis === 0 ? axes - 1 : 0;
  let cut = (rows + from) | 0, cutAt = (points + from * axes) | 0;
  for (let place = cut, at = cutAt, end = (rows + last) | 0; place < end; place++, at = (at + axes) | 0) {
    const value = f64[(at + axis) | 0]!, row = i32[place]!;
    i32[place] = i32[cut]!;
    i32[cut] = row;
    if (axes === 2) {
      const moved = f64[(at + other) | 0]!;
      f64[at] = f64[cutAt]!;
      f64[(at + 1) | 0] = f64[(cutAt + 1) | 0]!;
      f64[(cutAt + axis) | 0] = value;
      f64[(cutAt + other) | 0] = moved;
    } else {
      for (let each = 0; each < axes; each++) {
        const moved = f64[(at + each) | 0]!;
        f64[(at + each) | 0] = f64[(cutAt + each) | 0]!;
        f64[(cutAt + each) | 0] = moved;
      }
    }
    const below = value === pivotValue ? +(row < pivotRow) : +(value < pivotValue);
    cut = (cut + below) | 0;
    cutAt = (cutAt + (axes & -below)) | 0;
  }
  swap(f64, i32, tree, cut - rows, last);
  return cut - rows;
}

function fitLeaf(f64: Float64Array, i32: Int32Array, tree: Tree, node: number): void {
  const { rows, points } = tree;
  const { axes } = tree.shape;
  const start = i32[2 * node + START]!;
  const end = i32[2 * node + END]!;
  let leastRow = NO_ROW;
  for (let place = start; place < end; place++) {
    const lower = (i32[rows + place]! - leastRow) | 0;
    leastRow = (leastRow + (lower & (lower >> 31))) | 0;
  }
  i32[2 * node + LEAST_ROW] = leastRow;
  for (let axis = 0; axis < axes; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let at = points + start * axes + axis, stop = points + end * axes; at < stop; at += axes) {
      low = Math.min(low, f64[at]!);
      high = Math.max(high, f64[at]!);
    }
    f64[node + BOX + 2 * axis] = low;
    f64[node + BOX + 2 * axis + 1] = high;
  }
}

export function fitParent(f64: Float64Array, i32: Int32Array, tree: Tree, node: number): void {
  const first = i32[2 * node + CHILD]!;
  const second = first + tree.nodeWords;
  i32[2 * node + LEAST_ROW] = Math.min(i32[2 * first + LEAST_ROW]!, i32[2 * second + LEAST_ROW]!);
  for (let word = BOX; word < tree.nodeWords; word += 2) {
    f64[node + word] = Math.min(f64[first + word]!, f64[second + word]!);
    f64[node + word + 1] = Math.max(f64[first + word + 1]!, f64[second + word + 1]!);
  }
}
