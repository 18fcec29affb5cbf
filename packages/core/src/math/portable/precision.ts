// Two ways past a double's 53 bits. Constants are worked out once in BigInt fixed point, so no digits are typed in. Hot
// code carries a value as a double and the small remainder that rounding took from it.

/** Fraction bits of a fixed-point constant. */
export const BITS = 160n;
export const ONE = 1n << BITS;

const SPLITTER = 0x800_0001;

/** What rounding took from `sum`, which is `a + b`. */
export function sumError(a: number, b: number, sum: number): number {
  const ofB = sum - a;
  return a - (sum - ofB) + (b - ofB);
}

/** What rounding took from `product`, which is `a * b`. Halves of 26 bits multiply exactly. */
export function productError(a: number, b: number, product: number): number {
  const spreadA = a * SPLITTER;
  const spreadB = b * SPLITTER;
  const highA = spreadA - (spreadA - a);
  const highB = spreadB - (spreadB - b);
  const lowA = a - highA;
  const lowB = b - highB;
  return highA * highB - product + highA * lowB + lowA * highB + lowA * lowB;
}

/** What `quotient`, which is `a / b`, lacks of `(a + aRest) / (b + bRest)`. */
export function quotientError(a: number, aRest: number, b: number, bRest: number, quotient: number): number {
  const product = quotient * b;
  return (a - product - productError(quotient, b, product) + aRest - quotient * bRest) / b;
}

export const toDouble = (fixed: bigint): number => Number(fixed) / Number(ONE);

/** The nearest double, and the remainder. */
export function toPair(fixed: bigint): [number, number] {
  return [toDouble(fixed), toDouble(fixed - BigInt(Number(fixed)))];
}

/** Pairs, one after another. */
export function pairTable(length: number, entry: (i: bigint) => bigint): Float64Array {
  return new Float64Array(Array.from({ length }, (_, i) => toPair(entry(BigInt(i)))).flat());
}

/** The fraction bits after place `from`, down to place `to`: few enough that a whole multiple of them is exact. */
export function slice(fixed: bigint, from: bigint, to: bigint): number {
  const upTo = (place: bigint): bigint => (fixed >> (BITS - place)) << (BITS - place);
  return toDouble(upTo(to) - (from === 0n ? 0n : upTo(from)));
}

/** The sum of a series whose terms shrink to nothing. */
export function series(first: bigint, next: (term: bigint, n: bigint) => bigint): bigint {
  let total = 0n;
  for (let term = first, n = 1n; term !== 0n; term = next(term, n++)) total += term;
  return total;
}
