import { Floats, Ints } from '@tercio/core/assembly/column';
import { MAX_DEPTH } from './grow';
import { addTotal, isDirected, placeList, totalX, totalY, totalZ } from './list';
import { addForPoint, listForCell, narrowToCell, placePending } from './narrow';
import { addressOf, branchOf, holds, Node, NODE_BYTES, nodeAt, Tree } from './node';
import { axes, placeOf, rowCount, rowX, rowY, rowZ, treeAt } from './rows';
import { interpolate, openNodes, Stage, STAGE_BYTES } from './stage';

/** The probes in a node with no more rows than this share one list. */
const CELL_ROWS = 32;

let probeX = changetype<Floats>(0);
let probeY = changetype<Floats>(0);
let probeZ = changetype<Floats>(0);
/** Twice a tree's number, for the rows of its group that are not in it, or one more for those that are; or -1 for none. */
let picks = changetype<Ints>(0);
/** The row that each probe leaves out, or -1; and the node that is its cell, or 0. */
let skips = changetype<Ints>(0);
let cells = changetype<Ints>(0);

export function describeProbes(x: Floats, y: Floats, z: Floats, picksAt: Ints, skipsAt: Ints, cellsAt: Ints): void {
  probeX = x;
  probeY = y;
  probeZ = z;
  picks = picksAt;
  skips = skipsAt;
  cells = cellsAt;
}

function topOf(pick: i32): Tree {
  let tree = treeAt(pick >> 1);
  while (tree.parent >= 0) tree = treeAt(tree.parent);
  return tree;
}

function isLastCell(node: Node): bool {
  return node.end - node.start <= CELL_ROWS || node.size == 0;
}

function findRow(ids: Floats, id: f64, guess: i32): i32 {
  if (guess < rowCount && ids[guess] == id) return guess;
  let low = 0;
  for (let high = rowCount; low < high;) {
    const middle = (low + high) >> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return low < rowCount && ids[low] == id ? low : -1;
}

/**
 * Finds each probe's cell: the smallest node on its way down its group's tree that holds both it and the row that it
 * leaves out. So cells depend on the rows alone. `ranks` gets numbers that are close for probes that are.
 */
export function locate(from: i32, to: i32, rowIds: Floats, probeIds: Floats, ranks: Ints): void {
  for (let probe = from; probe < to; probe++) {
    ranks[probe] = 0;
    if (picks[probe] < 0) continue;
    const x = probeX[probe];
    const y = probeY[probe];
    const z = axes == 3 ? probeZ[probe] : 0;
    let skip = changetype<usize>(rowIds) ? findRow(rowIds, probeIds[probe], probe) : -1;
    if (skip >= 0 && placeOf[skip] < 0) skip = -1;
    const top = topOf(picks[probe]);
    let node = nodeAt(top.nodes);
    while (!isLastCell(node)) {
      const branch = branchOf(node);
      const value = select(x, select(y, z, branch.axis == 1), branch.axis == 0);
      node = nodeAt(node.child + usize(value >= branch.split) * NODE_BYTES);
    }
    const last = node;
    while (addressOf(node) && !holds(node, x, y, z)) node = nodeAt(branchOf(node).parent);
    while (skip >= 0 && addressOf(node) && !holds(node, rowX[skip], rowY[skip], axes == 3 ? rowZ[skip] : 0))
      node = nodeAt(branchOf(node).parent);
    skips[probe] = skip;
    cells[probe] = top.hasCells ? <i32>addressOf(node) : 0;
    ranks[probe] = 2 * last.start + i32(node != last);
  }
}

let stages: usize = 0;
/** The stages up to this one are those of a path down the tree. */
let deepest = 0;

function stageAt(depth: i32): Stage {
  return changetype<Stage>(stages + <usize>depth * STAGE_BYTES);
}

function openTree(stage: Stage, tree: Tree): void {
  for (let root = tree.nodes; root <= tree.nodes + NODE_BYTES; root += NODE_BYTES)
    if (nodeAt(root).end > nodeAt(root).start) openNodes(stage)[stage.openCount++] = <i32>root;
}

function beginPick(pick: i32): void {
  const stage = stageAt((deepest = 0));
  stage.cell = stage.openCount = 0;
  stage.settled = stage.whole = stage.borrowed = 0;
  let tree = treeAt(pick >> 1);
  if (pick & 1) openTree(stage, tree);
  else for (; tree.parent >= 0; tree = treeAt(tree.parent)) openTree(stage, treeAt(tree.sibling));
}

/** A cell's stage depends on those above it and on no probe, so it is the same whether it is kept or made again. */
function stageOf(cell: usize, limit: f64, skip: i32): Stage {
  if (!cell) return stageAt(0);
  const branch = branchOf(nodeAt(cell));
  const depth = <i32>branch.depth + 1;
  const stage = stageAt(depth);
  if (depth <= deepest && stage.cell == cell) return stage;
  const outer = stageOf(branch.parent, limit, skip);
  narrowToCell(stage, outer, nodeAt(cell), limit, skip);
  deepest = depth;
  return stage;
}

function nextTo(value: f64, step: i64): f64 {
  return reinterpret<f64>(reinterpret<i64>(value) + step);
}

/** The greatest squared distance that is within reach, to the last bit, or -1. */
export function limitOf(reach: f64, isRooted: bool, isStrict: bool): f64 {
  if (!(isStrict ? reach > 0 : reach >= 0)) return -1;
  const most = isStrict ? nextTo(reach, -1) : abs(reach);
  if (!isRooted || most == Infinity) return most;
  let limit = most * most;
  while (sqrt(limit) > most) limit = nextTo(limit, -1);
  while (sqrt(nextTo(limit, 1)) <= most) limit = nextTo(limit, 1);
  return limit;
}

function finish(total: f64, weight: f64): f64 {
  const result = total == 0 ? 0 : total * weight;
  return abs(result) < Infinity ? result + 0 : NaN;
}

/** Answers the probes that `order` lists from `from` up to `to`. Without `reaches`, `limit` is that of them all. */
// prettier-ignore
export function answer(
  from: i32, to: i32, order: Ints, workspace: usize, limit: f64, reaches: Floats, isRooted: bool, isStrict: bool,
  leavesOut: bool, weights: Floats, resultX: Floats, resultY: Floats, resultZ: Floats,
): void {
  stages = placeList(workspace);
  const spare = stageAt(MAX_DEPTH + 2);
  const point = changetype<Node>(stageAt(MAX_DEPTH + 3));
  placePending(changetype<usize>(stageAt(MAX_DEPTH + 4)));
  const cellSkip = leavesOut ? 0 : -1;
  let pick = -1;
  // The cell whose list is in place, and the last one whose list did not fit.
  let listed: usize = 0;
  let crowded: usize = 0;
  for (let entry = from; entry < to; entry++) {
    const probe = order[entry];
    if (picks[probe] < 0) continue;
    if (picks[probe] != pick) {
      beginPick((pick = picks[probe]));
      listed = crowded = 0;
    }
    const x = probeX[probe];
    const y = probeY[probe];
    const z = axes == 3 ? probeZ[probe] : 0;
    const cell = <usize>cells[probe];
    const stage = stageOf(cell, limit, cellSkip);
    if (cell != listed) {
      const isLast = cell != 0 && cell != crowded && isLastCell(nodeAt(cell));
      listed = isLast && listForCell(stage, limit, cellSkip) ? cell : 0;
      if (isLast && !listed) crowded = cell;
    }
    interpolate(stage, x, y, z);
    if (listed) addTotal(x, y, z, limit, skips[probe]);
    else {
      point.lowX = point.highX = x;
      point.lowY = point.highY = y;
      point.lowZ = point.highZ = z;
      const own = changetype<usize>(reaches) ? limitOf(reaches[probe], isRooted, isStrict) : limit;
      addForPoint(spare, stage, point, own, skips[probe]);
    }
    resultX[probe] = finish(totalX, weights[probe]);
    if (isDirected) resultY[probe] = finish(totalY, weights[probe]);
    if (isDirected && axes == 3) resultZ[probe] = finish(totalZ, weights[probe]);
  }
}

/** A stable counting sort of probes by `(keys[probe] + 1) >> shift`. Without `input` they come as numbered. */
export function sortProbes(
  count: i32,
  input: Ints,
  keys: Ints,
  shift: i32,
  starts: Ints,
  buckets: i32,
  output: Ints,
): void {
  for (let bucket = 0; bucket <= buckets; bucket++) starts[bucket] = 0;
  for (let probe = 0; probe < count; probe++) starts[((keys[probe] + 1) >> shift) + 1]++;
  for (let bucket = 0; bucket < buckets; bucket++) starts[bucket + 1] += starts[bucket];
  for (let entry = 0; entry < count; entry++) {
    const probe = changetype<usize>(input) ? input[entry] : entry;
    output[starts[(keys[probe] + 1) >> shift]++] = probe;
  }
}
