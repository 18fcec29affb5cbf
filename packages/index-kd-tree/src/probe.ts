import {
  floatsAt,
  intsAt,
  sliceStart,
  type FloatColumn,
  type IndexContext,
  type IndexProbes,
  type IntColumn,
  type Memory,
  type NearestRequest,
  type NearestRows,
} from '@tercio/core';
import { kernelsFor, pointWords, sliceCount, type Kernels, type Tree } from './tree.js';

/** A slice of probes is sorted by itself, and this many stay in the cache. */
const MAX_SLICE_PROBES = 131_072;
const BUCKET_PROBES = 2;
const BLOCK_PROBES = 128;
/** A leaf's distances and the stack, as ../assembly/search.ts lays them out. */
const SEARCH_WORDS = 32 + 2 * 80;

interface Search {
  readonly tree: Tree;
  readonly probes: IndexProbes;
  readonly request: NearestRequest;
  readonly result: NearestRows;
  /** Where each slice's probes start in the result. */
  readonly firsts: readonly number[];
  readonly buckets: number;
  /** Each probe's bucket, or -1. */
  readonly keys: IntColumn;
  readonly cursors: IntColumn;
  /** For each slice: a block of probes' records, then the search's own memory. */
  readonly workspaces: readonly FloatColumn[];
}

const blockWords = (tree: Tree): number => BLOCK_PROBES * (2 + 3 * pointWords(tree.shape));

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
  const words = blockWords(tree) + SEARCH_WORDS + 2 * (request.wanted + 1);
  const workspaces = Array.from({ length: slices }, () => context.floats(words));
  context.run(findNearest, { tree, probes, request, result, firsts, buckets, keys, cursors, workspaces }, slices);
  return result;
}

/** Returns how many nodes it opened. */
export function findNearest(memory: Memory, search: Search, slice: number, slices: number): number {
  const { tree, result, firsts } = search;
  const { wanted, rooted } = search.request;
  const kernels = kernelsFor(memory, tree);
  sortProbes(memory, kernels, search, slice, slices);
  const records = floatsAt(search.workspaces[slice]!);
  const workspace = floatsAt(search.workspaces[slice]! + blockWords(tree));
  let opened = 0;
  for (let first = firsts[slice]!, end = firsts[slice + 1]!; first < end; first += BLOCK_PROBES) {
    const count = Math.min(BLOCK_PROBES, end - first);
    gather(kernels, search, intsAt(result.probes + first), count, records);
    const found = intsAt(result.rows + first * wanted);
    opened += kernels.searchProbes(records, count, found, wanted, +rooted, +tree.shape.boxed, workspace);
  }
  return opened;
}

function sortProbes({ i32 }: Memory, kernels: Kernels, search: Search, slice: number, slices: number): void {
  const { tree, probes, buckets } = search;
  const [from, to] = [sliceStart(probes.count, slice, slices), sliceStart(probes.count, slice + 1, slices)];
  const cursors = search.cursors + slice * buckets;
  const keys = intsAt(search.keys);
  const second = tree.shape.roundAxes > 1 ? 1 : 0;
  const [across, down] = [tree.extent[0]!, tree.extent[second]!];
  i32.fill(0, cursors, cursors + buckets);
  // prettier-ignore
  kernels.keyProbes(
    from, to, intsAt(search.request.group), floatsAt(probes.centre[0]!), floatsAt(probes.centre[second]!), keys,
    intsAt(cursors), buckets, tree.count, across.low, down.low, across.high - across.low, down.high - down.low,
  );
  kernels.listProbes(from, to, keys, intsAt(cursors), buckets, intsAt(search.result.probes + search.firsts[slice]!));
}

function gather(kernels: Kernels, { tree, probes, request }: Search, list: number, count: number, records: number) {
  const { axes, roundAxes, boxed, skips } = tree.shape;
  const skip = skips ? intsAt(probes.skip) : 0;
  kernels.gatherProbes(list, count, records, intsAt(request.group), skip, floatsAt(probes.radiusSquared));
  for (let axis = 0; axis < pointWords(tree.shape); axis++) {
    const source = Math.min(axis, axes - 1);
    // On a box-only axis the centre only guides the search, so without a box any will do.
    const centre = source < roundAxes ? probes.centre[source] : boxed ? probes.low[source] : probes.centre[0];
    kernels.gatherAxis(list, count, records, 0, axis, floatsAt(centre!));
    if (!boxed) continue;
    kernels.gatherAxis(list, count, records, 1, axis, floatsAt(probes.low[source]!));
    kernels.gatherAxis(list, count, records, 2, axis, floatsAt(probes.high[source]!));
  }
}
