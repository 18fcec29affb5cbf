// exp and log for two doubles at once, from additions, products and quotients alone, so every engine agrees on them.

const LOG_2_HIGH = 0.69314718036912381649;
const LOG_2_LOW = 1.90821492927058770002e-10;
/** Adding this leaves a small whole number in the last bits of a double. */
const TO_BITS = 6755399441055744.0;

function powerOfTwo(whole: v128): v128 {
  return i64x2.shl(f64x2.add(whole, f64x2.splat(TO_BITS + 1023)), 52);
}

export function exponential(value: v128): v128 {
  const x = f64x2.min(f64x2.max(value, f64x2.splat(-750)), f64x2.splat(750));
  const twos = f64x2.nearest(f64x2.mul(x, f64x2.splat(1 / (LOG_2_HIGH + LOG_2_LOW))));
  const rest = f64x2.sub(
    f64x2.sub(x, f64x2.mul(twos, f64x2.splat(LOG_2_HIGH))),
    f64x2.mul(twos, f64x2.splat(LOG_2_LOW)),
  );
  let series = f64x2.splat(0);
  for (let power = 12.0, coefficient = 1 / 479001600.0; power >= 0; coefficient *= power, power--)
    series = f64x2.add(f64x2.mul(series, rest), f64x2.splat(power > 0 ? coefficient : 1));
  // In two steps, since the whole power may be out of range where the result is not.
  const half = f64x2.floor(f64x2.mul(twos, f64x2.splat(0.5)));
  return f64x2.mul(f64x2.mul(series, powerOfTwo(half)), powerOfTwo(f64x2.sub(twos, half)));
}

export function logarithm(value: v128): v128 {
  const one = f64x2.splat(1);
  const isTiny = f64x2.lt(value, f64x2.splat(1e-300));
  const bits = v128.bitselect(f64x2.mul(value, powerOfTwo(f64x2.splat(64))), value, isTiny);
  // The offset makes the fraction run from the root of a half to the root of two.
  const exponent = i64x2.shr_s(i64x2.sub(bits, f64x2.splat(0.7071067811865476)), 52);
  const fraction = i64x2.sub(bits, i64x2.shl(exponent, 52));
  const twos = f64x2.sub(
    f64x2.sub(i64x2.add(exponent, f64x2.splat(TO_BITS)), f64x2.splat(TO_BITS)),
    v128.and(isTiny, f64x2.splat(64)),
  );
  const ratio = f64x2.div(f64x2.sub(fraction, one), f64x2.add(fraction, one));
  const square = f64x2.mul(ratio, ratio);
  let series = f64x2.splat(0);
  for (let power = 19.0; power >= 1; power -= 2) series = f64x2.add(f64x2.mul(series, square), f64x2.splat(2 / power));
  const result = f64x2.add(f64x2.mul(twos, f64x2.splat(LOG_2_HIGH + LOG_2_LOW)), f64x2.mul(ratio, series));
  const isPlain = v128.and(f64x2.gt(value, f64x2.splat(0)), f64x2.lt(value, f64x2.splat(Infinity)));
  // The root of a negative number is NaN, and that of infinity is infinity.
  const odd = v128.bitselect(f64x2.splat(-Infinity), f64x2.sqrt(value), f64x2.eq(value, f64x2.splat(0)));
  return v128.bitselect(result, odd, isPlain);
}
