// A depth-first search, nearer child first. A node's distance is summed as a row's is, from gaps that are no larger,
// and rounding keeps order, so it never exceeds the distance of a row inside: pruning needs no margin.
import { Ints } from '@tercio/core/assembly/column';
import { bound, clearBest, foresee, keep, prepareBest, wins, writeBest } from './best';
import { CENTRE, Probe, probeBytes } from './probes';
import { BOX, bytesOf, Deep, Flat, MAX_LEAF_ROWS, Node, nodeAt, pointBytes, points, roundMask, rows } from './tree';

/** A node that is yet to be tried, and no more than its squared distance. */
@unmanaged
class Waiting {
  distance: f64;
  node: usize;
}

const WAITING_BYTES: usize = 16;
/** A child has at most three quarters of its parent's rows, so this covers 2^31 of them. */
const MAX_DEPTH = 80;

let boxed = false;
/** The squared distances of one leaf's rows. */
let distances: usize = 0;
let stack: usize = 0;

/** `workspace` holds a leaf's distances, the stack and the best rows. Returns how many nodes were opened. */
// prettier-ignore
export function searchProbes(
  records: usize, count: i32, found: usize, wanted: i32, rooted: bool, hasBoxes: bool, workspace: usize,
): i32 {
  boxed = hasBoxes;
  distances = workspace;
  stack = distances + 8 * MAX_LEAF_ROWS;
  prepareBest(stack + MAX_DEPTH * WAITING_BYTES, wanted, rooted);
  // The bottom of the stack is never too far, and ends the search.
  push(stack - WAITING_BYTES, -1, 0);
  let opened = 0;
  for (; count > 0; count--, records += probeBytes(), found += wanted << 2) {
    const probe = changetype<Probe>(records);
    clearBest(probe.radiusSquared);
    if (probe.root.end > probe.root.start) opened += pointBytes == 16 ? search<Flat>(probe) : search<Deep>(probe);
    writeBest(changetype<Ints>(found));
  }
  return opened;
}

function push(top: usize, distance: f64, node: usize): usize {
  const waiting = changetype<Waiting>(top + WAITING_BYTES);
  waiting.distance = distance;
  waiting.node = node;
  return top + WAITING_BYTES;
}

function search<Point>(probe: Probe): i32 {
  const nodeSize = BOX + 2 * bytesOf<Point>();
  const centre = changetype<usize>(probe) + CENTRE;
  const mask = roundMask;
  let top = stack;
  let node = probe.root;
  // Nothing can be pruned until some row is found, so the first way down looks only at the splits.
  while (node.child) {
    const offset = node.axisOffset;
    const beyond = load<f64>(centre + offset) - node.split;
    const gap = f64x2.extract_lane(v128.and(f64x2.splat(beyond), v128.load64_zero(mask + offset)), 0);
    if (beyond > 0) {
      top = push(top, gap * gap, node.child);
      node = nodeAt(node.child + nodeSize);
    } else {
      top = push(top, gap * gap, node.child + nodeSize);
      node = nodeAt(node.child);
    }
  }
  let opened = 0;
  let distance = Measure.toNode<Point>(changetype<usize>(node), centre);
  while (true) {
    if (wins(distance, node.leastRow)) {
      opened++;
      if (node.child) {
        const first = node.child;
        const second = first + nodeSize;
        const toFirst = Measure.toNode<Point>(first, centre);
        const toSecond = Measure.toNode<Point>(second, centre);
        if (toFirst < toSecond || (toFirst == toSecond && nodeAt(first).leastRow < nodeAt(second).leastRow)) {
          top = push(top, toSecond, second);
          node = nodeAt(first);
          distance = toFirst;
        } else {
          top = push(top, toFirst, first);
          node = nodeAt(second);
          distance = toSecond;
        }
        continue;
      }
      searchLeaf<Point>(node, probe);
    }
    while (changetype<Waiting>(top).distance > bound) top -= WAITING_BYTES;
    if (top == stack) return opened;
    node = nodeAt(changetype<Waiting>(top).node);
    top -= WAITING_BYTES;
    distance = Measure.toNode<Point>(changetype<usize>(node), centre);
  }
}

/** Measures two rows at a time without a branch, and then looks only at those within the bound. */
function searchLeaf<Point>(leaf: Node, probe: Probe): void {
  const size = bytesOf<Point>();
  const centre = changetype<usize>(probe) + CENTRE;
  const start = leaf.start;
  const count = leaf.end - start;
  const firstRow = changetype<usize>(rows) + (start << 2);
  const firstPoint = points + start * size;
  const skip = i32x4.splat(probe.skip);
  const list = distances;
  const hasBox = boxed;
  let left = i32x4(count, count, count - 1, count - 1);
  let least = f64x2.splat(Infinity);
  let place = 0;
  do {
    const pair = v128.load64_zero(firstRow + (place << 2));
    // A mask of all ones is NaN, which every comparison passes over.
    let out = v128.or(i32x4.eq(i32x4.shuffle(pair, pair, 0, 0, 1, 1), skip), i32x4.eq(left, i32x4.splat(0)));
    let squared = f64x2.splat(0);
    let offset: usize = 0;
    do {
      let a = v128.load(firstPoint + place * size + offset);
      let b = v128.load(firstPoint + place * size + size + offset);
      if (hasBox) {
        const outA = misses(a, a, centre + offset, size);
        const outB = misses(b, b, centre + offset, size);
        out = v128.or(out, v128.or(i64x2.shuffle(outA, outB, 0, 2), i64x2.shuffle(outA, outB, 1, 3)));
      }
      a = squares(f64x2.sub(a, v128.load(centre + offset)), offset);
      b = squares(f64x2.sub(b, v128.load(centre + offset)), offset);
      const firsts = i64x2.shuffle(a, b, 0, 2);
      squared = f64x2.add(size == 16 ? firsts : f64x2.add(squared, firsts), i64x2.shuffle(a, b, 1, 3));
    } while ((offset += 16) < size);
    squared = v128.or(squared, out);
    v128.store(list + (place << 3), squared);
    least = f64x2.pmin(least, squared);
    left = i32x4.sub(left, i32x4.splat(2));
  } while ((place += 2) < count);

  const nearest = f64x2.extract_lane(f64x2.pmin(least, i64x2.shuffle(least, least, 1, 0)), 0);
  if (nearest > bound) return;
  foresee(nearest);
  const limit = f64x2.splat(bound);
  let near = 0;
  do {
    place -= 2;
    near = (near << 2) | i64x2.bitmask(f64x2.le(v128.load(list + (place << 3)), limit));
  } while (place > 0);
  for (; near; near &= near - 1) {
    const squared = load<f64>(list + (ctz(near) << 3));
    const row = rows[start + ctz(near)];
    if (wins(squared, row)) keep(squared, row);
  }
}

/** Of two axes, those on which a range lies outside the box of the probe whose centre has them at `centre`. */
function misses(lows: v128, highs: v128, centre: usize, size: usize): v128 {
  return v128.or(f64x2.lt(highs, v128.load(centre + size)), f64x2.gt(lows, v128.load(centre + 2 * size)));
}

/** Box-only axes count as 0. */
function squares(gaps: v128, offset: usize): v128 {
  const round = v128.and(gaps, v128.load(roundMask + offset));
  return f64x2.mul(round, round);
}

/** Only a method can be marked for inlining in a way that TypeScript's tools accept. */
class Measure {
  /** The squared distance to a node, or NaN if it lies outside the probe's box. */
  @inline static toNode<Point>(node: usize, centre: usize): f64 {
    const size = bytesOf<Point>();
    let total: f64 = 0;
    let offset: usize = 0;
    do {
      const lows = v128.load(node + offset, BOX);
      const highs = v128.load(node + size + offset, BOX);
      const point = v128.load(centre + offset);
      let squared = squares(f64x2.sub(f64x2.pmin(f64x2.pmax(point, lows), highs), point), offset);
      if (boxed) squared = v128.or(squared, misses(lows, highs, centre + offset, size));
      total = total + f64x2.extract_lane(squared, 0) + f64x2.extract_lane(squared, 1);
    } while ((offset += 16) < size);
    return total;
  }
}
