import { Ints } from '@tercio/core/assembly/column';
import { addressOf, branchOf, Node, NODE_BYTES, nodeAt, Pole, POLE_BYTES, poleOf } from './node';
import { axes, layerRows, placeOf, pointAt, rowAt, rowCount, rowWeight, rowX, rowY, rowZ, treeAt } from './rows';

const LEAF_ROWS = 8;
/** A split that leaves fewer on one side is lopsided. */
const LEAST_ROWS = 4;
/** Below this depth nodes are halved as they lie, so no tree is deeper than `MAX_DEPTH`. */
const SPATIAL_DEPTH = 48;
export const MAX_DEPTH = SPATIAL_DEPTH + 24;
/** Larger values could overflow when they are squared or totalled. */
const MAX_REGULAR = 1e150;
/** Merging moves a pole by a rounding of its coordinates, once for each level and each row of a leaf. */
const DRIFT = 1e-13;

let nextNode: usize = 0;
let spare = 0;

function fitBox(node: Node): void {
  let low = f64x2.splat(Infinity);
  let high = f64x2.splat(-Infinity);
  let lowZ = low;
  let highZ = high;
  const end = changetype<usize>(pointAt(node.end));
  for (let at = changetype<usize>(pointAt(node.start)); at < end; at += POLE_BYTES) {
    low = f64x2.pmin(low, v128.load(at));
    high = f64x2.pmax(high, v128.load(at));
    lowZ = f64x2.pmin(lowZ, v128.load(at, 16));
    highZ = f64x2.pmax(highZ, v128.load(at, 16));
  }
  v128.store(addressOf(node), low);
  v128.store(addressOf(node), high, 16);
  node.lowZ = f64x2.extract_lane(lowZ, 0);
  node.highZ = f64x2.extract_lane(highZ, 0);
}

/** Moves the rows that are below the split to the front, without a branch, and returns where they end. */
function partition(node: Node, axis: usize, split: f64): i32 {
  let middle = node.start;
  for (let place = node.start, end = node.end; place < end; place++) {
    const from = changetype<usize>(pointAt(place));
    const to = changetype<usize>(pointAt(middle));
    const isBelow = load<f64>(from + axis * 8) < split;
    const front = v128.load(from);
    const back = v128.load(from, 16);
    const row = rowAt[place];
    v128.store(from, v128.load(to));
    v128.store(from, v128.load(to, 16), 16);
    rowAt[place] = rowAt[middle];
    v128.store(to, front);
    v128.store(to, back, 16);
    rowAt[middle] = row;
    middle += i32(isBelow);
  }
  return middle;
}

function varianceOf(pole: Pole): f64 {
  return load<f64>(changetype<usize>(pole), POLE_BYTES);
}

/** Adds weight of the pole's own sign. Rows that coincide leave it exactly where they are. */
function merge(pole: Pole, other: Pole, variance: f64): void {
  if (other.weight == 0) return;
  const total = pole.weight + other.weight;
  const taken = other.weight / total;
  const kept = pole.weight / total;
  const dx = other.x - pole.x;
  const dy = other.y - pole.y;
  const dz = other.z - pole.z;
  const merged = kept * varianceOf(pole) + taken * (variance + kept * (dx * dx + dy * dy + dz * dz));
  store<f64>(changetype<usize>(pole), merged, POLE_BYTES);
  pole.x = kept == 0 ? other.x : pole.x + taken * dx;
  pole.y = kept == 0 ? other.y : pole.y + taken * dy;
  pole.z = kept == 0 ? other.z : pole.z + taken * dz;
  pole.weight = total;
}

function weigh(node: Node): void {
  let moment = 0.0;
  node.weight = 0;
  for (let sign: usize = 0; sign < 2; sign++) {
    const pole = poleOf(node, sign);
    pole.x = node.lowX;
    pole.y = node.lowY;
    pole.z = node.lowZ;
    pole.weight = 0;
    store<f64>(changetype<usize>(pole), 0, POLE_BYTES);
    if (node.child) {
      const first = poleOf(nodeAt(node.child), sign);
      const second = poleOf(nodeAt(node.child + NODE_BYTES), sign);
      merge(pole, first, varianceOf(first));
      merge(pole, second, varianceOf(second));
    } else {
      for (let place = node.start; place < node.end; place++)
        if (usize(pointAt(place).weight < 0) == sign) merge(pole, pointAt(place), 0);
    }
    pole.x = min(max(pole.x, node.lowX), node.highX);
    pole.y = min(max(pole.y, node.lowY), node.highY);
    pole.z = min(max(pole.z, node.lowZ), node.highZ);
    node.weight += abs(pole.weight);
  }
  for (let sign: usize = 0; sign < 2 && node.weight > 0; sign++)
    moment += (abs(poleOf(node, sign).weight) / node.weight) * varianceOf(poleOf(node, sign));
  node.variance = moment;
  node.drift = node.size > 0 ? DRIFT * (abs(node.lowX) + abs(node.lowY) + abs(node.lowZ) + sqrt(node.size)) : 0;
}

function start(node: Node, from: i32, to: i32, layer: i32, parent: usize): void {
  node.start = from;
  node.end = to;
  node.layer = layer;
  node.child = 0;
  branchOf(node).parent = parent;
  branchOf(node).depth = parent ? branchOf(nodeAt(parent)).depth + 1 : 0;
}

/** Splitting the longest side in the middle keeps boxes fat, and puts rows that tie on one side. */
function grow(node: Node): void {
  fitBox(node);
  const wide = node.highX - node.lowX;
  const tall = node.highY - node.lowY;
  const deep = node.highZ - node.lowZ;
  // Only rows that coincide have no size, however the squares underflow.
  node.size = wide + tall + deep > 0 ? max(wide * wide + tall * tall + deep * deep, f64.MIN_VALUE) : 0;
  const count = node.end - node.start;
  if (count > LEAF_ROWS) {
    const branch = branchOf(node);
    branch.axis = wide >= max(tall, deep) ? 0 : tall >= deep ? 1 : 2;
    branch.split =
      branch.axis == 0 ? node.lowX + wide / 2 : branch.axis == 1 ? node.lowY + tall / 2 : node.lowZ + deep / 2;
    let middle = partition(node, branch.axis, branch.split);
    const fewer = min(middle - node.start, node.end - middle);
    if (fewer == 0 || branch.depth >= <u16>SPATIAL_DEPTH || (fewer < LEAST_ROWS && spare-- <= 0))
      middle = node.start + (count >> 1);
    node.child = nextNode;
    nextNode += 2 * NODE_BYTES;
    start(nodeAt(node.child), node.start, middle, node.layer, addressOf(node));
    start(nodeAt(node.child + NODE_BYTES), middle, node.end, node.layer, addressOf(node));
    grow(nodeAt(node.child));
    grow(nodeAt(node.child + NODE_BYTES));
  }
  weigh(node);
}

/** Builds one tree. `order` lists the included rows by group and side. */
export function growTree(number: i32, order: Ints): void {
  const tree = treeAt(number);
  const first = tree.layer * layerRows + tree.from;
  const last = tree.layer * layerRows + tree.to;
  let regular = first;
  let stray = last;
  for (let entry = tree.from; entry < tree.to; entry++) {
    const row = order[entry];
    const z = axes == 3 ? rowZ[row] : 0;
    const place = abs(rowX[row]) + abs(rowY[row]) + abs(z) + abs(rowWeight[row]) < MAX_REGULAR ? regular++ : --stray;
    const point = pointAt(place);
    point.x = rowX[row];
    point.y = rowY[row];
    point.z = z;
    point.weight = rowWeight[row];
    rowAt[place] = row;
  }

  const root = nodeAt(tree.nodes);
  const strays = nodeAt(tree.nodes + NODE_BYTES);
  start(root, first, regular, tree.layer, 0);
  start(strays, regular, last, tree.layer, 0);
  strays.lowX = strays.lowY = strays.lowZ = -Infinity;
  strays.highX = strays.highY = strays.highZ = strays.size = Infinity;
  nextNode = tree.nodes + 2 * NODE_BYTES;
  spare = tree.spare;
  grow(root);
  if (changetype<usize>(placeOf))
    for (let place = first; place < last; place++) placeOf[tree.layer * rowCount + rowAt[place]] = place;
}
