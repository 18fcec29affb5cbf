/** The rank of a least that is NaN, or of no row at all. */
export const NO_RANK: i32 = i32.MAX_VALUE;

/** The address of an entry in a list of 32-bit values. */
export function slot(list: usize, place: i32): usize {
  return list + ((<usize>place) << 2);
}

export function read(list: usize, place: i32): i32 {
  return load<i32>(slot(list, place));
}

export function fill(list: usize, count: i32, value: i32): void {
  for (let place = 0; place < count; place++) store<i32>(slot(list, place), value);
}

export function loadPair(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

export function add(answer: usize, sums: v128): void {
  v128.store(answer, f64x2.add(v128.load(answer), sums));
}

/** Adding 2^52 leaves a whole number in the low bits of a double. */
const ROUNDER: f64 = 4503599627370496;

/**
 * The buckets, from 0 to `last`, of two values, as lanes 0 and 2 of four integers. A bucket never falls as its value
 * rises, whatever overflows on the way.
 */
export function bucketsOf(values: v128, origin: v128, scale: v128, last: v128): v128 {
  const position = f64x2.mul(f64x2.sub(values, origin), scale);
  return f64x2.add(f64x2.pmin(last, f64x2.pmax(f64x2.splat(0), position)), f64x2.splat(ROUNDER));
}

/** Of four lanes, those are negative whose rank is from `low` up to `high`. */
function within(ranks: v128, low: v128, high: v128): v128 {
  return v128.andnot(i32x4.sub(ranks, high), i32x4.sub(ranks, low));
}

/** Likewise for the eight ranks at an address, in 16-bit lanes. */
export function eightWithin(ranks: usize, low: v128, high: v128): v128 {
  return i16x8.narrow_i32x4_s(within(v128.load(ranks), low, high), within(v128.load(ranks, 16), low, high));
}
