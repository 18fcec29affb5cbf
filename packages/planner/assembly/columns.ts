import { Floats, Ints } from '@tercio/core/assembly/column';

/**
 * Rounds values to terms, with 0 for rows whose state is negative. Returns the total of their magnitudes, or infinity if
 * one is not below `limit`. `from` is even.
 */
// prettier-ignore
export function roundTerms(values: Floats, state: Ints, rounder: f64, limit: f64, from: i32, to: i32, terms: Floats): f64 {
  const rounders = f64x2.splat(rounder), limits = f64x2.splat(limit);
  let total = f64x2.splat(0);
  let areSmall = i32x4.splat(-1);
  for (let row = from; row < to; row += 2) {
    let isOut = i32x4.shr_s(i64x2.extend_low_i32x4_s(state.vector(row)), 31);
    if (row + 1 == to) isOut = i64x2.replace_lane(isOut, 1, -1);
    const value = v128.andnot(values.pair(row >> 1), isOut);
    const size = f64x2.pmax(value, f64x2.sub(f64x2.splat(0), value));
    total = f64x2.add(total, size);
    areSmall = v128.and(areSmall, f64x2.lt(size, limits));
    terms.setPair(row >> 1, f64x2.sub(f64x2.add(value, rounders), rounders));
  }
  return i32x4.all_true(areSmall) ? f64x2.extract_lane(total, 0) + f64x2.extract_lane(total, 1) : Infinity;
}

/** Copies values, with NaN for rows whose state is negative or whose mask is 0. Returns whether another row is NaN too. */
export function maskValues(values: Floats, state: Ints, mask: Floats | null, count: i32, masked: Floats): bool {
  let anyNaN = 0;
  for (let row = 0; row < count; row++) {
    let isOut = state[row] >> 31;
    if (mask) isOut |= -(<i32>(mask[row] == 0));
    const value = values[row];
    anyNaN |= (<i32>(value != value)) & ~isOut;
    masked[row] = reinterpret<f64>(reinterpret<i64>(value) | (<i64>isOut));
  }
  return anyNaN != 0;
}

/** Whether every row whose state is not negative has a finite value. */
export function areFinite(values: Floats, state: Ints, count: i32): bool {
  let anyBad = 0;
  for (let row = 0; row < count; row++) anyBad |= (<i32>(values[row] - values[row] != 0)) & (~state[row] >>> 31);
  return anyBad == 0;
}

/** Stores each probe's one nearest row as an ARGMIN's result. */
export function storeNearest(probes: Ints, rows: Ints, from: i32, to: i32, result: Floats): void {
  for (let visit = from; visit < to; visit++) result[probes[visit]] = <f64>(rows[visit] + 1);
}
