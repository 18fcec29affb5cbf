// A depth-first search, nearer child first. A node's distance is summed as a row's is, from gaps that are no larger,
// and rounding keeps order, so it never exceeds the distance of a row inside: pruning needs no margin.
import type { IndexProbes, NearestRequest, NearestRows } from '@tercio/core';
import { drain, ENTRY_WORDS, heapify, sink } from './heap.js';
import { NODE, MAX_DEPTH, type Tree } from './tree.js';

const { BOX, CHILD, END, LEAST_ROW, START } = NODE;
export const BLOCK_PROBES = 64;
/** Squared distances with one square root differ by less than this factor. */
const ROOT_SLACK = 1 + 1e-15;

/** A probe's record, in words: its group and `skip` row as integers, these two, then centre, low and high by axis. */
const RADIUS_SQUARED = 1;
/** A node nearer than this squared distance reaches into the probe's box, so need not be tested against it. */
const CLEAR = 2;
const AXES = 3;
const AXIS_WORDS = 3;
/** A waiting node is its squared distance and then, as an integer, its address. */
const STACK_WORDS = 2 * MAX_DEPTH;

export interface Search {
  readonly tree: Tree;
  readonly probes: IndexProbes;
  readonly request: NearestRequest;
  readonly result: NearestRows;
}

function recordWords(tree: Tree): number {
  return AXES + AXIS_WORDS * tree.shape.axes;
}

/** A slice's own memory: a block of records, the stack, and the heap with one spare entry. */
export function workspaceWords(tree: Tree, wanted: number): number {
  return BLOCK_PROBES * recordWords(tree) + STACK_WORDS + (wanted + 1) * ENTRY_WORDS;
}

/** These reads miss the cache. In loops of their own they overlap; among the search's branches they would not. */
// prettier-ignore
export function gatherProbes(
  f64: Float64Array, i32: Int32Array, search: Search, from: number, to: number, records: number,
): void {
  const { probes, tree } = search;
  const { axes, roundAxes, boxed, skips } = tree.shape;
  const listed = search.result.probes, words = recordWords(tree), group = search.request.group;
  for (let visit = from, record = records; visit < to; visit++, record += words) {
    const probe = i32[listed + visit]!;
    i32[2 * record] = i32[group + probe]!;
    i32[2 * record + 1] = skips ? i32[probes.skip + probe]! : -1;
    f64[record + RADIUS_SQUARED] = f64[probes.radiusSquared + probe]!;
    let clear = boxed && axes > roundAxes ? 0 : Infinity;
    for (let axis = 0, at = record + AXES; axis < axes; axis++, at += AXIS_WORDS) {
      const centre = axis < roundAxes ? f64[probes.centre[axis]! + probe]! : 0;
      f64[at] = centre;
      if (!boxed) continue;
      const low = (f64[at + 1] = f64[probes.low[axis]! + probe]!), high = (f64[at + 2] = f64[probes.high[axis]! + probe]!);
      clear = Math.min(clear, centre - low, high - centre);
    }
    f64[record + CLEAR] = clear > 0 ? clear * clear : 0;
  }
}

/** Whether the ranges from `at` on, `step` words apart with their highs `step - 1` further, miss the probe's box. */
function missesBox(f64: Float64Array, record: number, axes: number, at: number, step: number): boolean {
  for (let axis = 0, box = record + AXES; axis < axes; axis++, box += AXIS_WORDS, at += step) {
    if (f64[at + step - 1]! < f64[box + 1]! || f64[at]! > f64[box + 2]!) return true;
  }
  return false;
}

/**
 * The squared distance from `centre` to the range at `at`, without a branch. It is NaN if a difference overflows, so
 * each test of a node's distance is written to keep the node then.
 */
function gapSquared(f64: Float64Array, at: number, centre: number): number {
  const below = f64[at]! - centre;
  const above = centre - f64[(at + 1) | 0]!;
  const gap = (below + Math.abs(below) + (above + Math.abs(above))) * 0.5;
  return gap * gap;
}

// prettier-ignore
export function searchProbes(
  f64: Float64Array, i32: Int32Array, search: Search, from: number, to: number, records: number,
): void {
  const { tree } = search;
  const axes = tree.shape.axes | 0, roundAxes = tree.shape.roundAxes | 0, boxed = tree.shape.boxed;
  const rows = tree.rows | 0, points = tree.points | 0, nodeWords = tree.nodeWords | 0, words = recordWords(tree) | 0;
  const wanted = search.request.wanted | 0, rooted = search.request.rooted, slack = rooted ? ROOT_SLACK : 1;
  const stack = (records + BLOCK_PROBES * words) | 0, heap = (stack + STACK_WORDS) | 0;
  const spare = (heap + wanted * ENTRY_WORDS) | 0;
  for (let visit = from, record = records; visit < to; visit++, record += words) {
    const skip = i32[2 * record + 1]!, clear = f64[record + CLEAR]!;
    const x = f64[record + AXES]!, y = roundAxes > 1 ? f64[record + AXES + AXIS_WORDS]! : 0;
    // Once the heap is full, a row beyond `bound` loses, one within `sure` wins, and one between may tie.
    let bound = f64[record + RADIUS_SQUARED]!, sure = Infinity, worstRank = Infinity, worstRow = 0x7fff_ffff;
    let size = 0, top = stack, node = (tree.roots + i32[2 * record]! * nodeWords) | 0, distance = 0;
    for (;;) {
      const open = !(distance > bound) &&
        (!(distance >= sure) || i32[(node << 1) + LEAST_ROW]! < worstRow || (rooted ? Math.sqrt(distance) : distance) < worstRank) &&
        (distance < clear || !boxed || !missesBox(f64, record, axes, node + BOX, 2));
      if (open) {
        const first = i32[((node << 1) + CHILD) | 0]!;
        if (first !== 0) {
          const second = (first + nodeWords) | 0;
          let toFirst = gapSquared(f64, (first + BOX) | 0, x), toSecond = gapSquared(f64, (second + BOX) | 0, x);
          for (let axis = 1; axis < roundAxes; axis++) {
            const centre = f64[(record + AXES + axis * AXIS_WORDS) | 0]!;
            toFirst += gapSquared(f64, (first + BOX + (axis << 1)) | 0, centre);
            toSecond += gapSquared(f64, (second + BOX + (axis << 1)) | 0, centre);
          }
          if (toFirst < toSecond || (toFirst === toSecond && i32[2 * first + LEAST_ROW]! < i32[2 * second + LEAST_ROW]!)) {
            node = first;
            distance = toFirst;
            f64[top] = toSecond;
            i32[((top << 1) + 2) | 0] = second;
          } else {
            node = second;
            distance = toSecond;
            f64[top] = toFirst;
            i32[((top << 1) + 2) | 0] = first;
          }
          top = (top + 2) | 0;
          continue;
        }
        const end = i32[(node << 1) + END]!;
        let place = i32[(node << 1) + START]!;
        for (let at = (points + Math.imul(place, axes)) | 0; place < end; place++, at = (at + axes) | 0) {
          const dx = f64[at]! - x, dy = roundAxes > 1 ? f64[(at + 1) | 0]! - y : 0;
          let squared = dx * dx + dy * dy;
          for (let axis = 2; axis < roundAxes; axis++) {
            const delta = f64[at + axis]! - f64[record + AXES + axis * AXIS_WORDS]!;
            squared += delta * delta;
          }
          if (squared > bound) continue;
          const row = i32[rows + place]!, rank = rooted ? Math.sqrt(squared) : squared;
          if (row === skip || rank > worstRank || (rank === worstRank && row > worstRow)) continue;
          if (boxed && squared >= clear && missesBox(f64, record, axes, at, 1)) continue;
          if (wanted === 1) {
            size = 1;
            worstRank = rank;
            worstRow = row;
          } else {
            const entry = size < wanted ? heap + size * ENTRY_WORDS : spare;
            f64[entry] = rank;
            f64[entry + 1] = row;
            if (size === wanted) sink(f64, heap, size, 0, spare);
            else if (++size === wanted) heapify(f64, heap, size);
            else continue;
            worstRank = f64[heap]!;
            worstRow = f64[heap + 1]! | 0;
            squared = rooted ? worstRank * worstRank : worstRank;
          }
          if (squared * slack < bound) bound = squared * slack;
          sure = squared / slack;
        }
      }
      do top = (top - 2) | 0;
      while (top >= stack && f64[top]! > bound);
      if (top < stack) break;
      distance = f64[top]!;
      node = i32[((top << 1) + 2) | 0]!;
    }
    const out = search.result.rows + visit * wanted;
    if (wanted === 1) {
      i32[out] = size === 0 ? -1 : worstRow;
    } else {
      if (size < wanted) heapify(f64, heap, size);
      drain(f64, i32, heap, size, out, wanted);
    }
  }
}
