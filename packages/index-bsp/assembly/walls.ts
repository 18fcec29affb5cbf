// The walls that may meet a box. ../src/tree.ts gives the layout.
import { Ints } from '@tercio/core/assembly/column';

@unmanaged
class Wall {
  ax: f64;
  ay: f64;
  bx: f64;
  by: f64;
  place: f64;

  /** 1 if the wall's box meets this one, and 0 if not. */
  @inline static meets(wall: usize, low: v128, high: v128): i32 {
    const a = v128.load(wall);
    const b = v128.load(wall, 16);
    return <i32>!v128.any_true(v128.or(f64x2.lt(high, f64x2.pmin(a, b)), f64x2.gt(low, f64x2.pmax(a, b))));
  }
}

@unmanaged
class Node {
  px: f64;
  py: f64;
  qx: f64;
  qy: f64;
  left: f64;
  right: f64;
  count: f64;
}

const ROOT: usize = 8;
const NODE_BYTES: usize = 56;
const WALL_BYTES: usize = 40;
/** As in ../src/geometry.ts. */
export const CROSS_ERROR: f64 = 1e-14;
const CROSS_FLOOR: f64 = 1e-290;

let found = changetype<Ints>(0);
let stamps = changetype<Ints>(0);
let stamp = 0;
let count = 0;
let most = 0;

/**
 * Lists the walls' addresses, and returns how many, or more than `limit` if it gave up. `seen` has an entry for each wall,
 * and none that equals `mark`.
 */
// prettier-ignore
export function listWalls(tree: usize, low: v128, high: v128, list: Ints, limit: i32, seen: Ints, mark: i32): i32 {
  found = list;
  stamps = seen;
  stamp = mark;
  count = 0;
  most = limit;
  visit(tree + ROOT, low, high);
  return count;
}

/** Copies to `kept` those of a list that may meet a smaller box, and returns how many. */
export function narrowWalls(list: Ints, length: i32, low: v128, high: v128, kept: Ints): i32 {
  let meeting = 0;
  for (let i = 0; i < length; i++) {
    kept[meeting] = list[i];
    meeting += Wall.meets(list[i], low, high);
  }
  return meeting;
}

function visit(address: usize, low: v128, high: v128): void {
  while (count <= most) {
    const node = changetype<Node>(address);
    const end = address + NODE_BYTES + <usize>node.count * WALL_BYTES;
    for (let wall = address + NODE_BYTES; wall < end && count <= most; wall += WALL_BYTES) {
      const place = <i32>changetype<Wall>(wall).place;
      found[count] = <i32>wall;
      count += Wall.meets(wall, low, high) & (<i32>(stamps[place] != stamp));
      stamps[place] = stamp;
    }
    if (node.left == 0) return;
    // The two terms of the cross product, at the box's low and high corners. A NaN sends the box to both sides.
    const origin = v128.load(address);
    const normal = f64x2(node.py - node.qy, node.qx - node.px);
    const atLow = f64x2.mul(normal, f64x2.sub(low, origin));
    const atHigh = f64x2.mul(normal, f64x2.sub(high, origin));
    const error = CROSS_ERROR * Lanes.total(f64x2.add(f64x2.abs(atLow), f64x2.abs(atHigh))) + CROSS_FLOOR;
    const hasLeft = !(Lanes.total(f64x2.pmax(atLow, atHigh)) < -error);
    const hasRight = !(Lanes.total(f64x2.pmin(atLow, atHigh)) > error);
    if (hasLeft && hasRight) visit(address + ((<usize>node.left) << 3), low, high);
    address += (<usize>(hasRight ? node.right : node.left)) << 3;
  }
}

export class Lanes {
  @inline static total(pair: v128): f64 {
    return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
  }
}
