// A BSP tree that never cuts a wall, since a cut would round. A wall that crosses a node's line is kept whole on both sides.
import { CROSS_ERROR, CROSS_FLOOR, sideOf } from './geometry.js';

/**
 * A tree is a run of doubles: the count of walls, and then the root. A node has its line, from p to q; the offsets of its
 * children from the node, or 0 in a leaf; and its own walls, which in an inner node are those that lie on the line.
 */
export const ROOT = 1;
export const NODE = { PX: 0, PY: 1, QX: 2, QY: 3, LEFT: 4, RIGHT: 5, COUNT: 6, WALLS: 7 } as const;
/** A wall in a node: its two ends, and its place in the input. */
export const WALL_WORDS = 5;

const LEAF_WALLS = 6;
const MAX_DEPTH = 48;
/** However walls cross, the tree holds at most this many copies of each on average. */
const MAX_COPIES = 12;
const SAMPLED_WALLS = 32;
const TRIED_WALLS = 3;
/** Square cells suit most queries, so another line must cost less than this share of the one across the longer side. */
const OTHER_LINE_SHARE = 0.8;

type Segment = readonly [number, number, number, number];

/** A wall, and a range of fractions along it that holds all of it that is in a cell. */
interface Piece {
  readonly wall: Segment;
  readonly place: number;
  readonly from: number;
  readonly to: number;
}

interface Division {
  readonly left: Piece[];
  readonly right: Piece[];
  readonly on: Piece[];
}

function divide([px, py, qx, qy]: Segment, pieces: readonly Piece[]): Division {
  const division: Division = { left: [], right: [], on: [] };
  for (const piece of pieces) {
    const { wall, place, from, to } = piece;
    const first = sideOf(px, py, qx, qy, wall[0], wall[1]);
    const second = sideOf(px, py, qx, qy, wall[2], wall[3]);
    if (first * second >= 0) {
      (first + second > 0 ? division.left : first + second < 0 ? division.right : division.on).push(piece);
      continue;
    }
    // The crossing is known only roughly, so the two pieces overlap. If it is NaN, neither is shortened.
    const [startY, startX] = [(qx - px) * (wall[1] - py), (qy - py) * (wall[0] - px)];
    const [endY, endX] = [(qx - px) * (wall[3] - py), (qy - py) * (wall[2] - px)];
    const error = CROSS_ERROR * (Math.abs(startY) + Math.abs(startX) + Math.abs(endY) + Math.abs(endX)) + CROSS_FLOOR;
    const before = Math.abs(startY - startX);
    const whole = before + Math.abs(endY - endX);
    const [earliest, latest] = [(before - error) / whole, (before + error) / whole];
    const [near, far] = first > 0 ? [division.left, division.right] : [division.right, division.left];
    if (!(latest < from)) near.push({ wall, place, from, to: latest < to ? latest : to });
    if (!(earliest > to)) far.push({ wall, place, from: earliest > from ? earliest : from, to });
  }
  return division;
}

/** Lines through the median of the pieces' middles, the one across their longer side first. */
function medianLines(pieces: readonly Piece[]): Segment[] {
  const [xs, ys] = [0, 1].map((axis) =>
    Float64Array.from(pieces, ({ wall, from, to }) => {
      const middle = (from + to) / 2;
      return wall[axis]! * (1 - middle) + wall[axis + 2]! * middle;
    }).sort(),
  ) as [Float64Array, Float64Array];
  const [x, y] = [xs[xs.length >> 1]!, ys[ys.length >> 1]!];
  const lines: Segment[] = [
    [x, y, x, y === 0 ? 1 : 0],
    [x, y, x === 0 ? 1 : 0, y],
  ];
  return xs.at(-1)! - xs[0]! >= ys.at(-1)! - ys[0]! ? lines : lines.reverse();
}

function spreadOver<Item>(items: readonly Item[], most: number): Item[] {
  const count = Math.min(most, items.length);
  return Array.from({ length: count }, (_, i) => items[Math.floor(((i + 0.5) * items.length) / count)]!);
}

function chooseLine(pieces: readonly Piece[]): Segment | undefined {
  const sample = spreadOver(pieces, SAMPLED_WALLS);
  const lines = [...medianLines(sample), ...spreadOver(sample, TRIED_WALLS).map(({ wall }) => wall)];
  // A leaf costs its walls for each query. A side is reached about as often as it has walls.
  const leafCost = sample.length * sample.length;
  let [best, bestCost]: [Segment | undefined, number] = [undefined, leafCost];
  for (const line of lines) {
    if (!line.every(Number.isFinite) || (line[0] === line[2] && line[1] === line[3])) continue;
    const { left, right, on } = divide(line, sample);
    const cost = left.length * left.length + right.length * right.length + on.length * sample.length;
    if (cost < bestCost * (best ? OTHER_LINE_SHARE : 1)) [best, bestCost] = [line, cost];
    if (bestCost * OTHER_LINE_SHARE <= leafCost / 2) break;
  }
  return best;
}

function addNode(words: number[], pieces: readonly Piece[], depth: number, mostCopies: number): void {
  const node = words.length;
  const line = pieces.length > LEAF_WALLS && depth < MAX_DEPTH ? chooseLine(pieces) : undefined;
  const division = line && divide(line, pieces);
  const below = division ? division.left.length + division.right.length : 0;
  const isLeaf = !division || below + division.on.length > mostCopies;
  const own = isLeaf ? pieces : division.on;
  words.push(...(line ?? [0, 0, 0, 0]), 0, 0, own.length);
  for (const { wall, place } of own) words.push(wall[0], wall[1], wall[2], wall[3], place);
  if (isLeaf) return;
  for (const [child, side] of [
    [NODE.LEFT, division.left],
    [NODE.RIGHT, division.right],
  ] as const) {
    words[node + child] = words.length - node;
    addNode(words, side, depth + 1, ((mostCopies - own.length) * side.length) / below);
  }
}

/** The words of a tree over finite walls. They may be copied to any address. */
export function layOutTree(count: number, wallAt: (place: number) => Segment): number[] {
  const words = [count];
  const pieces = Array.from({ length: count }, (_, place) => ({ wall: wallAt(place), place, from: 0, to: 1 }));
  addNode(words, pieces, 0, MAX_COPIES * count);
  return words;
}
