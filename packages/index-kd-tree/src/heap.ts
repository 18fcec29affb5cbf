// The best rows found so far, as a binary heap with the worst on top. An entry is a rank and then a row, both doubles.

export const ENTRY_WORDS = 2;

function isWorse(f64: Float64Array, a: number, b: number): boolean {
  return f64[a]! > f64[b]! || (f64[a] === f64[b] && f64[a + 1]! > f64[b + 1]!);
}

function copyEntry(f64: Float64Array, from: number, to: number): void {
  f64[to] = f64[from]!;
  f64[to + 1] = f64[from + 1]!;
}

/** Puts the entry at `entry`, which lies outside the heap's `size` entries, in place of the one at `hole`. */
export function sink(f64: Float64Array, heap: number, size: number, hole: number, entry: number): void {
  for (let child = 2 * hole + 1; child < size; hole = child, child = 2 * hole + 1) {
    const at = heap + child * ENTRY_WORDS;
    if (child + 1 < size) {
      child +=
        f64[at] === f64[at + ENTRY_WORDS] ? +isWorse(f64, at + ENTRY_WORDS, at) : +(f64[at + ENTRY_WORDS]! > f64[at]!);
    }
    if (!isWorse(f64, heap + child * ENTRY_WORDS, entry)) break;
    copyEntry(f64, heap + child * ENTRY_WORDS, heap + hole * ENTRY_WORDS);
  }
  copyEntry(f64, entry, heap + hole * ENTRY_WORDS);
}

/** Orders `size` entries into a heap. The entry after them is used as spare room. */
export function heapify(f64: Float64Array, heap: number, size: number): void {
  const spare = heap + size * ENTRY_WORDS;
  for (let hole = (size >> 1) - 1; hole >= 0; hole--) {
    copyEntry(f64, heap + hole * ENTRY_WORDS, spare);
    sink(f64, heap, size, hole, spare);
  }
}

/** Empties a heap into `wanted` places from `out`: best first, then -1. */
export function drain(f64: Float64Array, i32: Int32Array, heap: number, size: number, out: number, wanted: number) {
  for (let place = size; place < wanted; place++) i32[out + place] = -1;
  for (let last = size - 1; last >= 0; last--) {
    i32[out + last] = f64[heap + 1]!;
    if (last > 0) sink(f64, heap, last, 0, heap + last * ENTRY_WORDS);
  }
}
