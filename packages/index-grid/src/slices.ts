/** Below this many items, waking a thread costs more than it saves. */
const MIN_SLICE_ITEMS = 2048;

export function sliceCount(items: number, threads: number): number {
  return Math.max(1, Math.min(threads, Math.floor(items / MIN_SLICE_ITEMS)));
}

/** For work whose items differ in cost: a thread that finishes early takes another slice. */
export function unevenSliceCount(items: number, threads: number): number {
  return sliceCount(items, threads > 1 ? 4 * threads : 1);
}

/** The least shift that brings every number below `count` under `limit`. */
export function shiftBelow(count: number, limit: number): number {
  let shift = 0;
  while (count >> shift >= limit) shift++;
  return shift;
}
