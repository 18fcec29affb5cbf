/** Below this many items, waking a thread costs more than it saves. */
const MIN_SLICE_ITEMS = 2048;
/** A slice of probes is sorted by itself, and this many stay in the cache. */
const MAX_SLICE_PROBES = 131_072;

/**
 * Large kernels are called on this many items at a time. In one long call V8 compiles the loop before the code after it
 * has ever run, and then falls out of that compiled code at the end of every call.
 */
export const BLOCK_ITEMS = 2048;

export function sliceCount(items: number, threads: number): number {
  return Math.max(1, Math.min(threads, Math.floor(items / MIN_SLICE_ITEMS)));
}

export function probeSliceCount(probes: number, threads: number): number {
  const slices = sliceCount(probes, threads);
  return slices * Math.max(1, Math.ceil(probes / slices / MAX_SLICE_PROBES));
}

export function sliceStart(items: number, slice: number, slices: number): number {
  return Math.floor((items * slice) / slices) | 0;
}

/** The least shift that brings every number below `count` under `limit`. */
export function shiftBelow(count: number, limit: number): number {
  let shift = 0;
  while (count >> shift >= limit) shift++;
  return shift;
}

/** Turns `count` counts, `stride` apart, into starts that begin at `first`. */
export function countsToStarts(i32: Int32Array, at: number, count: number, stride: number, first: number): void {
  for (let place = at, end = at + count * stride; place < end; place += stride) {
    const size = i32[place]!;
    i32[place] = first;
    first = (first + size) | 0;
  }
}
