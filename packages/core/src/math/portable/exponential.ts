import { ONE, pairTable, productError, quotientError, series, slice, sumError, toDouble } from './precision.js';

/** log(p / q), as twice the inverse hyperbolic tangent of (p - q) / (p + q). */
function fixedLog(p: bigint, q: bigint): bigint {
  const [top, bottom] = [p - q, p + q];
  return series(
    (2n * ONE * top) / bottom,
    (term, n) => (term * top * top * (2n * n - 1n)) / (bottom * bottom * (2n * n + 1n)),
  );
}

const LOG_2 = fixedLog(2n, 1n);
const LOG_2_HIGH = slice(LOG_2, 0n, 32n);
const LOG_2_LOW = slice(LOG_2, 32n, 128n);
const STEPS_PER_UNIT = 64 / toDouble(LOG_2);
/** 2^(i / 64). */
const ROOTS = pairTable(64, (i) => series(ONE, (term, n) => (term * LOG_2 * i) / (64n * ONE * n)));
/** log(i / 128), for i from 96 to 192. */
const LOGS = pairTable(97, (i) => fixedLog(i + 96n, 128n));
const TWO_TO_64 = Number(1n << 64n);

/** Holds nothing between calls. */
const bits = new DataView(new ArrayBuffer(8));
/** The second result of `extendedLog`. */
const logRest = new Float64Array(1);

function powerOfTwo(exponent: number): number {
  bits.setInt32(0, (exponent + 1023) << 20);
  bits.setInt32(4, 0);
  return bits.getFloat64(0);
}

/** e^(x + rest). It is so near the truth before its last rounding that a result which a double can hold is exact. */
function extendedExp(x: number, rest: number): number {
  if (!(x < 710)) return x * Infinity;
  if (x < -746) return 0;
  const steps = Math.floor(x * STEPS_PER_UNIT + 0.5);
  const r = x - (steps / 64) * LOG_2_HIGH + (rest - (steps / 64) * LOG_2_LOW);
  const growth = r + r * r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720)))));
  const place = 2 * (steps & 63);
  const root = ROOTS[place]!;
  const value = root + (ROOTS[place + 1]! + root * growth);
  const exponent = steps >> 6;
  if (exponent > -1023 && exponent < 1024) return value * powerOfTwo(exponent);
  return value * powerOfTwo(exponent >> 1) * powerOfTwo(exponent - (exponent >> 1));
}

/** The logarithm of a positive, finite number, to about 68 bits with `logRest`: `pow` magnifies its error 745 times. */
function extendedLog(x: number): number {
  const tiny = x < 1e-300;
  bits.setFloat64(0, tiny ? x * TWO_TO_64 : x);
  // x is m * 2^exponent, with m from 0.75 to 1.5, so that nothing cancels on either side of 1.
  const word = bits.getInt32(0);
  const shift = (word - 0x3fe8_0000) >> 20;
  bits.setInt32(0, word - (shift << 20));
  const m = bits.getFloat64(0);
  const exponent = tiny ? shift - 64 : shift;

  const step = Math.floor(m * 128 + 0.5);
  const near = step / 128;
  const total = m + near;
  const s = (m - near) / total;
  const sRest = quotientError(m - near, 0, total, sumError(m, near, total), s);
  const z = s * s;
  const tail = 2 * sRest + s * z * (2 / 3 + z * (2 / 5 + z * (2 / 7)));

  const place = 2 * (step - 96);
  const whole = exponent * LOG_2_HIGH;
  const coarse = whole + LOGS[place]!;
  const fine = coarse + 2 * s;
  const lost = sumError(whole, LOGS[place]!, coarse) + sumError(coarse, 2 * s, fine);
  const rest = lost + LOGS[place + 1]! + exponent * LOG_2_LOW + tail;
  const result = fine + rest;
  logRest[0] = fine - result + rest;
  return result;
}

export function exp(x: number): number {
  return extendedExp(x, 0);
}

export function log(x: number): number {
  if (x > 0) return x === Infinity ? x : extendedLog(x);
  return x === 0 ? -Infinity : NaN;
}

export function pow(x: number, y: number): number {
  if (y === 2) return x * x;
  if (y === 0) return 1;
  if (x !== x || y !== y) return NaN;
  const size = Math.abs(x);
  if (Math.abs(y) === Infinity) return size === 1 ? NaN : size > 1 === y > 0 ? Infinity : 0;
  const sign = (x < 0 || 1 / x < 0) && Math.abs(y % 2) === 1 ? -1 : 1;
  if (size === 0 || size === Infinity) return sign * (size > 1 === y > 0 ? Infinity : 0);
  if (x < 0 && Math.floor(y) !== y) return NaN;
  if (size === 1) return sign;
  if (y === 0.5) return Math.sqrt(x);
  const logarithm = extendedLog(size);
  const product = y * logarithm;
  return sign * extendedExp(product, productError(y, logarithm, product) + y * logRest[0]!);
}
