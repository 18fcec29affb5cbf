// Shares out the probes, and puts each slice in an order in which neighbours follow one another down the same nodes.
import type { IndexContext, IndexProbes, IntColumn, Memory, NearestRequest, NearestRows } from '@tercio/core';
import { BLOCK_PROBES, gatherProbes, searchProbes, workspaceWords, type Search } from './search.js';
import { sizeOf } from './split.js';
import { NODE, sliceCount, sliceStart, type Tree } from './tree.js';

const { START } = NODE;
/** A slice of probes is sorted by itself, and this many stay in the cache. */
const MAX_SLICE_PROBES = 131_072;
const BUCKET_PROBES = 2;
/** Steps along each axis of the Z-order curve. */
const CURVE_STEPS = 1024;

interface Visit extends Search {
  /** Where each slice's probes start in the result. */
  readonly firsts: readonly number[];
  readonly buckets: number;
  /** Each probe's bucket, or -1. */
  readonly keys: IntColumn;
  readonly cursors: IntColumn;
  readonly workspaces: number;
}

export function probeTree(context: IndexContext, tree: Tree, probes: IndexProbes, request: NearestRequest) {
  const threads = sliceCount(probes.count, context.threads);
  const slices = threads * Math.max(1, Math.ceil(probes.count / threads / MAX_SLICE_PROBES));
  const { i32 } = context.memory;
  const firsts = [0];
  let probeCount = 0;
  for (let slice = 1, probe = 0; slice <= slices; slice++) {
    for (const to = sliceStart(probes.count, slice, slices); probe < to; probe++) {
      probeCount += ~i32[request.group + probe]! >>> 31;
    }
    firsts.push(probeCount);
  }
  const rows = context.ints(probeCount * request.wanted);
  const result: NearestRows = { probeCount, probes: context.ints(probeCount), rows };
  const buckets = Math.floor(probeCount / slices / BUCKET_PROBES) + 1;
  const keys = context.ints(probes.count);
  const cursors = context.ints(slices * buckets);
  const workspaces = context.floats(slices * workspaceWords(tree, request.wanted));
  context.run(findNearest, { tree, probes, request, result, firsts, buckets, keys, cursors, workspaces }, slices);
  return result;
}

export function findNearest({ f64, i32 }: Memory, visit: Visit, slice: number, slices: number): void {
  const from = sliceStart(visit.probes.count, slice, slices);
  const to = sliceStart(visit.probes.count, slice + 1, slices);
  const cursors = visit.cursors + slice * visit.buckets;
  i32.fill(0, cursors, cursors + visit.buckets);
  keyProbes(f64, i32, visit, from, to, cursors);
  listProbes(i32, visit, from, to, cursors, visit.result.probes + visit.firsts[slice]!);
  const workspace = visit.workspaces + slice * workspaceWords(visit.tree, visit.request.wanted);
  for (let first = visit.firsts[slice]!, end = visit.firsts[slice + 1]!; first < end; first += BLOCK_PROBES) {
    const last = Math.min(first + BLOCK_PROBES, end);
    gatherProbes(f64, i32, visit, first, last, workspace);
    searchProbes(f64, i32, visit, first, last, workspace);
  }
}

/** Spreads the low ten bits of a step over the even bits. Steps outside the extent wrap round, which is harmless. */
function spreadBits(step: number): number {
  let bits = step & (CURVE_STEPS - 1);
  bits = (bits | (bits << 8)) & 0x00ff_00ff;
  bits = (bits | (bits << 4)) & 0x0f0f_0f0f;
  bits = (bits | (bits << 2)) & 0x3333_3333;
  return (bits | (bits << 1)) & 0x5555_5555;
}

/** Each group has buckets in proportion to its rows, and its probes fall into them along a Z-order curve. */
function keyProbes(f64: Float64Array, i32: Int32Array, visit: Visit, from: number, to: number, counts: number): void {
  const { tree, keys } = visit;
  const { group } = visit.request;
  const second = tree.shape.roundAxes > 1 ? 1 : 0;
  const xs = visit.probes.centre[0]!;
  const ys = visit.probes.centre[second]!;
  const lowX = tree.extent[0]!.low;
  const lowY = tree.extent[second]!.low;
  const scaleX = CURVE_STEPS / (tree.extent[0]!.high - lowX);
  const scaleY = CURVE_STEPS / (tree.extent[second]!.high - lowY);
  const bucketsPerPlace = visit.buckets / (tree.count + 1);
  for (let probe = from; probe < to; probe++) {
    const picked = i32[group + probe]!;
    i32[keys + probe] = -1;
    if (picked < 0) continue;
    const root = tree.roots + picked * tree.nodeWords;
    const x = spreadBits(((f64[xs + probe]! - lowX) * scaleX) | 0);
    const y = spreadBits(((f64[ys + probe]! - lowY) * scaleY) | 0);
    const along = (x | (y << 1)) / (CURVE_STEPS * CURVE_STEPS);
    const key = ((i32[2 * root + START]! + along * sizeOf(i32, root)) * bucketsPerPlace) | 0;
    i32[keys + probe] = key;
    i32[counts + key]!++;
  }
}

function listProbes(i32: Int32Array, visit: Visit, from: number, to: number, cursors: number, out: number): void {
  const { keys, buckets } = visit;
  for (let at = cursors; at < cursors + buckets; at++) i32[at] = out += i32[at]!;
  for (let probe = to - 1; probe >= from; probe--) {
    const key = i32[keys + probe]!;
    if (key >= 0) i32[--i32[cursors + key]!] = probe;
  }
}
