import { expect, test } from 'vitest';
import { ExactSum, roundTerm } from '../src/math/exact-sum.js';
import { Dice } from '../src/testing/index-dice.js';

/** The nearest whole number of 2^-20 units, ties to even, worked out from the bits. */
function units(value: number): bigint {
  const bits = new BigUint64Array(Float64Array.of(Math.abs(value)).buffer)[0];
  const exponent = bits >> 52n;
  const mantissa = (bits & ((1n << 52n) - 1n)) | (exponent > 0n ? 1n << 52n : 0n);
  const shift = 1055n - (exponent || 1n);
  let whole = mantissa >> shift;
  const twiceRest = shift > 0n ? 2n * (mantissa - (whole << shift)) : 0n;
  if (shift > 0n && (twiceRest > 1n << shift || (twiceRest === 1n << shift && whole % 2n === 1n))) whole++;
  return value < 0 ? -whole : whole;
}

/** Parsing a decimal rounds correctly, and shares nothing with the code under test. */
const toDouble = (total: bigint): number => Number(`${total * 5n ** 20n}e-20`);
const sumOf = (values: number[]) => values.reduce((sum, value) => sum.add(value), new ExactSum());

function draw(dice: Dice): number {
  const scale = 2 ** dice.oneOf([-1074, -22, -21, -20, 0, 30, 31, 32, 33, 52, 53, 200, 979, 980, 1021]);
  const size = dice.oneOf([1, 3, 1 + dice.fraction(), 1 - 2 ** -53]) * scale + dice.below(4) * 2 ** -21;
  return dice.chance(0.5) ? size : -size;
}

test('terms round to multiples of 2^-20 with ties to even, at every magnitude', () => {
  const dice = new Dice(1);
  const values = Array.from({ length: 3000 }, () => draw(dice));
  expect(values.map(roundTerm)).toEqual(values.map((value) => toDouble(units(value))));
});

test('a sum equals the BigInt total rounded once, in any order and split any way', () => {
  const dice = new Dice(2);
  for (let round = 0; round < 1000; round++) {
    const values = Array.from({ length: dice.below(12) }, () => draw(dice));
    values.push(...values.filter(() => dice.chance(0.6)).map((value) => -value));
    const expected = toDouble(values.reduce((total, value) => total + units(value), 0n));
    const shuffled = dice.shuffled(values.length).map((i) => values[i]);
    const cut = dice.below(values.length + 1);
    const merged = [shuffled.slice(0, cut), shuffled.slice(cut)].flatMap((part) => sumOf(part).terms());
    expect([values, shuffled, merged].map((terms) => sumOf(terms).value)).toEqual([expected, expected, expected]);
  }
});

test('small terms stay exact after their total has passed 2^33', () => {
  const term = 2 ** 31 - 2 ** -20;
  expect(sumOf([...new Array(99).fill(term), ...new Array(99).fill(-(2 ** 31))]).value).toBe(-99 * 2 ** -20);
});

test('a term that is not finite gives NaN, and a total may pass the greatest double and come back', () => {
  for (const bad of [NaN, Infinity, -Infinity]) expect(sumOf([1e300, bad, 2 ** 40, 1]).value).toBeNaN();
  const most = Number.MAX_VALUE;
  expect(sumOf([most, most]).value).toBe(Infinity);
  expect(sumOf([...sumOf([most, most, most, 1]).terms(), -most, -most, -most]).value).toBe(1);
});
