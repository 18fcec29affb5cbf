/** Small enough to stay in the nearest cache while it is copied. */
const BLOCK_WORDS = 1024;

/** `fill` goes word by word on shared memory and for any value but 0, where copying a block goes at full speed. */
export function fillFloats(f64: Float64Array, value: number, at: number, count: number): void {
  f64.fill(value, at, at + Math.min(count, BLOCK_WORDS));
  for (let done = BLOCK_WORDS; done < count; done += BLOCK_WORDS) {
    f64.copyWithin(at + done, at, at + Math.min(count - done, BLOCK_WORDS));
  }
}
