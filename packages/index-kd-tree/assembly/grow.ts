// Splits nodes near their median, and fits their boxes.
// prettier-ignore
import {
  axes, BOX, bytesOf, Deep, Flat, LEAF_SHIFT, MAX_LEAF_ROWS, Node, nodeAt, nodeBytes, pairs, pointBytes, points, roots,
  roundAxes, rows, startNode, widths,
} from './tree';

const SPREAD_SAMPLES = 8;
/** A box-only axis with no typical width, such as `health > 50`, is split only this near the root. */
const OPEN_AXIS_DEPTH = 6;
/** Above this many places, a pivot is the median of three medians. */
const CAREFUL_PLACES = 128;

/** Builds the trees of at most `mostRows` rows that start at these places. */
export function growGroups(groups: i32, from: i32, to: i32, mostRows: i32): void {
  for (let group = 0; group < groups; group++) {
    const root = nodeAt(roots + group * nodeBytes);
    if (root.start >= from && root.start < to && root.end - root.start <= mostRows) growNode(root, 0);
  }
}

/** Builds everything below a node. */
export function growNode(node: Node, depth: i32): void {
  if (node.end - node.start <= MAX_LEAF_ROWS) return fitLeaf(node);
  splitNode(node, depth);
  growNode(nodeAt(node.child), depth + 1);
  growNode(nodeAt(node.child + nodeBytes), depth + 1);
  fitParent(node);
}

/** A selection that stops at the first cut in the middle half: usually one pass, where an exact median takes three. */
export function splitNode(node: Node, depth: i32): void {
  const start = node.start;
  const end = node.end;
  const offset = (<usize>chooseAxis(node, depth)) << 3;
  const quarter = (end - start + 3) >> 2;
  let from = start;
  let to = end;
  let cut: i32;
  do {
    swap(choosePivot(points + offset, from, to), to - 1);
    cut = pointBytes == 16 ? partition<Flat>(offset, from, to - 1) : partition<Deep>(offset, from, to - 1);
    swap(cut, to - 1);
    if (cut < start + quarter) from = cut + 1;
    else to = cut;
  } while (cut < start + quarter || cut > end - quarter);
  node.split = load<f64>(points + cut * pointBytes + offset);
  node.axisOffset = offset;
  node.child = pairs + (cut >> LEAF_SHIFT) * 2 * nodeBytes;
  startNode(nodeAt(node.child), start, cut);
  startNode(nodeAt(node.child + nodeBytes), cut, end);
}

/** The round axis on which a sample spreads widest; but box-only axes take turns while a probe could rule out a side. */
function chooseAxis(node: Node, depth: i32): i32 {
  fitBox(node, (node.end - node.start) / SPREAD_SAMPLES);
  let chosen = 0;
  let widest: f64 = 0;
  for (let axis = 0; axis < axes; axis++) {
    const low = changetype<usize>(node) + BOX + (axis << 3);
    const spread = load<f64>(low + pointBytes) - load<f64>(low);
    if (axis < roundAxes) {
      chosen = select<i32>(axis, chosen, spread > widest);
      widest = max(widest, spread);
    } else if (spread > 0) {
      const width = widths[axis];
      const hasTurn = depth % 2 == 1 && (depth >> 1) % (axes - roundAxes) == axis - roundAxes;
      if (widest == 0 || (hasTurn && (width < Infinity ? spread > width : depth < OPEN_AXIS_DEPTH))) return axis;
    }
  }
  return chosen;
}

/** The places tried are scrambled, so that no natural order of rows is a bad case. */
function choosePivot(column: usize, from: i32, to: i32): i32 {
  const isCareful = to - from > CAREFUL_PLACES;
  const step = isCareful ? (to - from) / 9 : (to - from) / 3;
  const scrambled = <u32>((from ^ (to * 0x85ebca6b)) * 0x9e3779b1);
  const first = from + <i32>((<u64>scrambled * step) >> 32);
  if (!isCareful) return median(column, first, first + step, first + 2 * step);
  return median(
    column,
    median(column, first, first + step, first + 2 * step),
    median(column, first + 3 * step, first + 4 * step, first + 5 * step),
    median(column, first + 6 * step, first + 7 * step, first + 8 * step),
  );
}

function median(column: usize, first: i32, second: i32, third: i32): i32 {
  const a = load<f64>(column + first * pointBytes);
  const b = load<f64>(column + second * pointBytes);
  const c = load<f64>(column + third * pointBytes);
  const rises = a <= b;
  return select<i32>(second, select<i32>(third, first, rises == a <= c), rises == b <= c);
}

function swap(a: i32, b: i32): void {
  const row = rows[a];
  rows[a] = rows[b];
  rows[b] = row;
  swapPoints<Deep>(points + a * pointBytes, points + b * pointBytes);
}

function swapPoints<Point>(a: usize, b: usize): void {
  let offset: usize = 0;
  do {
    const moved = v128.load(a + offset);
    v128.store(a + offset, v128.load(b + offset));
    v128.store(b + offset, moved);
  } while ((offset += 16) < bytesOf<Point>());
}

/**
 * Brings forward the places that are below the pivot, which is at `last`, and returns where they end. Equal coordinates
 * are ordered by row, so no two keys are equal. Every place is swapped, since a branch would be mispredicted.
 */
function partition<Point>(offset: usize, from: i32, last: i32): i32 {
  if (from == last) return from;
  const size = bytesOf<Point>();
  const byPlace = rows;
  const firstPoint = points;
  const pivot = load<f64>(firstPoint + last * size + offset);
  const pivotRow = byPlace[last];
  let cut = from;
  let place = from;
  do {
    const point = firstPoint + place * size;
    const value = load<f64>(point + offset);
    const row = byPlace[place];
    byPlace[place] = byPlace[cut];
    byPlace[cut] = row;
    swapPoints<Point>(point, firstPoint + cut * size);
    cut += <i32>(pivot > value);
    if (value == pivot) cut += <i32>(row < pivotRow);
  } while (++place < last);
  return cut;
}

/** Fits a node's box to one in every `step` of its places. */
function fitBox(node: Node, step: i32): void {
  const size = pointBytes;
  const end = points + node.end * size;
  for (let offset: usize = 0; offset < size; offset += 16) {
    let at = points + node.start * size + offset;
    let lows = v128.load(at);
    let highs = lows;
    while ((at += step * size) < end) {
      lows = f64x2.pmin(lows, v128.load(at));
      highs = f64x2.pmax(highs, v128.load(at));
    }
    v128.store(changetype<usize>(node) + offset, lows, BOX);
    v128.store(changetype<usize>(node) + offset + size, highs, BOX);
  }
}

function fitLeaf(node: Node): void {
  if (node.start == node.end) return;
  let least = i32x4.splat(i32.MAX_VALUE);
  for (let place = node.start; place < node.end; place++) least = i32x4.min_s(least, i32x4.splat(rows[place]));
  node.leastRow = i32x4.extract_lane(least, 0);
  fitBox(node, 1);
}

export function fitParent(node: Node): void {
  const size = pointBytes;
  const box = changetype<usize>(node) + BOX;
  const first = node.child + BOX;
  const second = first + nodeBytes;
  node.leastRow = min(nodeAt(node.child).leastRow, nodeAt(node.child + nodeBytes).leastRow);
  for (let low: usize = 0, high = size; low < size; low += 16, high += 16) {
    v128.store(box + low, f64x2.pmin(v128.load(first + low), v128.load(second + low)));
    v128.store(box + high, f64x2.pmax(v128.load(first + high), v128.load(second + high)));
  }
}
