import { BITS, ONE, pairTable, productError, quotientError, series, slice, sumError, toPair } from './precision.js';

/** atan(p / q) by Euler's series, in units of 1 / `one`. */
function fixedAtan(p: bigint, q: bigint, one: bigint): bigint {
  const norm = p * p + q * q;
  return series((one * p * q) / norm, (term, n) => (term * 2n * n * p * p) / ((2n * n + 1n) * norm));
}

/** Enough that the greatest double, less a multiple of a quarter turn, still has more good bits than a pair holds. */
const WIDE_BITS = 1248n;
const WIDE_QUARTER = 8n * fixedAtan(1n, 5n, 1n << WIDE_BITS) - 2n * fixedAtan(1n, 239n, 1n << WIDE_BITS);
const FIXED_QUARTER = WIDE_QUARTER >> (WIDE_BITS - BITS);
const [QUARTER, QUARTER_REST] = toPair(FIXED_QUARTER);
const QUARTER_1 = slice(FIXED_QUARTER, 0n, 32n);
const QUARTER_2 = slice(FIXED_QUARTER, 32n, 64n);
const QUARTER_3 = slice(FIXED_QUARTER, 64n, 96n);
const QUARTER_4 = slice(FIXED_QUARTER, 96n, BITS);
const QUARTERS_PER_UNIT = 1 / QUARTER;
/** Below this, the count of quarter turns times each slice is exact. */
const MAX_QUICK_ANGLE = 0x10_0000;
/** atan(i / 32). */
const ARCTANGENTS = pairTable(33, (i) => fixedAtan(i, 32n, ONE));

/** The results of `reduce`: an angle within an eighth of a turn of 0, and its remainder. */
const reduced = new Float64Array(2);

/** Takes whole quarter turns from an angle that is not negative, and gives their number modulo 4. */
function reduce(x: number): number {
  if (!(x < MAX_QUICK_ANGLE)) return reduceHuge(x);
  const quarters = Math.floor(x * QUARTERS_PER_UNIT + 0.5);
  const first = x - quarters * QUARTER_1;
  const second = first - quarters * QUARTER_2;
  const third = second - quarters * QUARTER_3;
  const lost = sumError(first, -quarters * QUARTER_2, second) + sumError(second, -quarters * QUARTER_3, third);
  const rest = lost - quarters * QUARTER_4;
  const angle = third + rest;
  reduced[0] = angle;
  reduced[1] = third - angle + rest;
  return quarters & 3;
}

function reduceHuge(x: number): number {
  if (!(x < Infinity)) {
    reduced.fill(NaN);
    return 0;
  }
  const wide = (BigInt(Math.floor(x)) << WIDE_BITS) + (BigInt((x % 1) * 0x1_0000_0000) << (WIDE_BITS - 32n));
  const quarters = (wide + WIDE_QUARTER / 2n) / WIDE_QUARTER;
  reduced.set(toPair((wide - quarters * WIDE_QUARTER) >> (WIDE_BITS - BITS)));
  return Number(quarters & 3n);
}

/** sin(r + rest) - r, by Taylor's series. */
function sineTail(r: number, rest: number): number {
  const z = r * r;
  const far = -1 / 39916800 + z * (1 / 6227020800 + z * (-1 / 1307674368000 + z * (1 / 355687428096000)));
  return rest * (1 - z / 2) + r * z * (-1 / 6 + z * (1 / 120 + z * (-1 / 5040 + z * (1 / 362880 + z * far))));
}

/** cos(r + rest) - head, where `head` is 1 - r * r / 2 as rounded. */
function cosineTail(r: number, rest: number, head: number): number {
  const z = r * r;
  const far = 1 / 479001600 + z * (-1 / 87178291200 + z * (1 / 20922789888000));
  const terms = z * z * (1 / 24 + z * (-1 / 720 + z * (1 / 40320 + z * (-1 / 3628800 + z * far))));
  return 1 - head - z / 2 - r * rest + terms;
}

/** The sine of the reduced angle plus some quarter turns. */
function turnedSine(quarters: number): number {
  const r = reduced[0]!;
  const head = 1 - (r * r) / 2;
  const value = quarters & 1 ? head + cosineTail(r, reduced[1]!, head) : r + sineTail(r, reduced[1]!);
  return quarters & 2 ? -value : value;
}

export function sin(x: number): number {
  return x === 0 ? x : turnedSine(reduce(Math.abs(x)) + (x < 0 ? 2 : 0));
}

export function cos(x: number): number {
  return turnedSine(reduce(Math.abs(x)) + 1);
}

/** (a + aTail) / (b + bTail), rounded once. */
function divide(a: number, aTail: number, b: number, bTail: number): number {
  const top = a + aTail;
  const bottom = b + bTail;
  const quotient = top / bottom;
  return quotient + quotientError(top, a - top + aTail, bottom, b - bottom + bTail, quotient);
}

export function tan(x: number): number {
  if (Math.abs(x) < 1e-9) return x;
  const quarters = reduce(Math.abs(x));
  const r = reduced[0]!;
  const head = 1 - (r * r) / 2;
  const sine = sineTail(r, reduced[1]!);
  const cosine = cosineTail(r, reduced[1]!, head);
  const value = quarters & 1 ? -divide(head, cosine, r, sine) : divide(r, sine, head, cosine);
  return x < 0 ? -value : value;
}

const TWO_TO_512 = Number(1n << 512n);

export function atan2(y: number, x: number): number {
  if (x !== x || y !== y) return NaN;
  const steep = Math.abs(y) > Math.abs(x);
  const less = Math.abs(steep ? x : y);
  const more = Math.abs(steep ? y : x);
  const slope = less === Infinity ? 1 : less === 0 ? 0 : less / more;
  // Scaling keeps the products in `quotientError` from overflowing or vanishing.
  const scale = more > 1e200 ? 1 / TWO_TO_512 : more < 1e-200 ? TWO_TO_512 : 1;
  const slopeRest = slope > 1e-20 && less < more ? quotientError(less * scale, 0, more * scale, 0, slope) : 0;

  // atan(slope) is atan(near) + atan(u), and u is small.
  const step = Math.floor(slope * 32);
  const near = step / 32;
  const product = slope * near;
  const bottom = 1 + product;
  const u = (slope - near) / bottom;
  const bottomRest = 1 - bottom + product + productError(slope, near, product);
  const uRest = step === 0 ? slopeRest : quotientError(slope - near, slopeRest, bottom, bottomRest, u);
  const z = u * u;
  const tail = uRest + u * z * (-1 / 3 + z * (1 / 5 + z * (-1 / 7 + z * (1 / 9 - z * (1 / 11)))));
  const base = ARCTANGENTS[2 * step]!;
  const angle = base + u;
  const rest = sumError(base, u, angle) + ARCTANGENTS[2 * step + 1]! + tail;

  const left = x < 0 || (x === 0 && 1 / x < 0);
  const quarters = steep ? 1 : left ? 2 : 0;
  const way = steep === left ? 1 : -1;
  const turned = quarters * QUARTER + way * angle;
  const value = turned + (sumError(quarters * QUARTER, way * angle, turned) + quarters * QUARTER_REST + way * rest);
  return y < 0 || (y === 0 && 1 / y < 0) ? -value : value;
}
