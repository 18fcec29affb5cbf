import { describe, expect, it } from 'vitest';
import { portable } from '../src/index.js';
import { Hasher, scramble } from '../src/snapshot/hasher.js';

const view = new DataView(new ArrayBuffer(8));

/** A double's place among all doubles. */
function place(x) {
  view.setFloat64(0, Math.abs(x));
  return x < 0 ? -view.getBigInt64(0) : view.getBigInt64(0);
}

const ulpsApart = (a, b) => (Object.is(a, b) ? 0 : Math.abs(Number(place(a) - place(b))));

/** Arguments made with exact operations alone, so that every engine makes the same. */
function samples(name, count) {
  let counter = 0;
  const word = () => scramble(++counter);
  const between = (low, high) => low + (high - low) * ((word() >>> 0) / 0x1_0000_0000 + word() / 1e20);
  const anyDouble = () => {
    view.setInt32(0, word());
    view.setInt32(4, word());
    return view.getFloat64(0) || 0;
  };
  const angles = [
    () => [between(-7, 7)],
    () => [between(-2e6, 2e6)],
    () => [Math.floor(between(0, 1e6)) * (Math.PI / 2)],
    () => [anyDouble()],
  ];
  const makers = {
    sin: angles,
    cos: angles,
    tan: angles,
    exp: [() => [between(-1, 1)], () => [between(-750, 712)], () => [anyDouble()]],
    log: [() => [between(0, 4)], () => [1 + between(-1e-6, 1e-6)], () => [anyDouble()], () => [between(0, 1e-310)]],
    atan2: [
      () => [between(-9, 9), between(-9, 9)],
      () => [anyDouble(), anyDouble()],
      () => [between(-1e307, 1e307), between(-1e307, 1e307)],
      () => [between(-1e-310, 1e-310), between(-1e-308, 1e-308)],
    ],
    pow: [
      () => [between(0, 10), between(-10, 10)],
      () => [between(-10, 10), Math.floor(between(-20, 20))],
      () => [anyDouble(), between(-1.1, 1.1)],
      () => [1 + between(-1e-9, 1e-9), between(-1e11, 1e11)],
      () => [anyDouble(), anyDouble()],
    ],
  }[name];
  return Array.from({ length: count }, (_, i) => makers[i % makers.length]());
}

const NAMES = ['sin', 'cos', 'tan', 'atan2', 'exp', 'log', 'pow'];

describe('portable math', () => {
  it.each(NAMES)('%s is within one unit in the last place of the engine’s', (name) => {
    const far = samples(name, 40_000).filter((args) => !(ulpsApart(portable[name](...args), Math[name](...args)) <= 1));
    expect(far.slice(0, 5)).toEqual([]);
  });

  it.each(NAMES)('%s has the engine’s special cases', (name) => {
    const sizes = [0, 1, 2, 3, 0.5, Infinity, NaN, Number.MIN_VALUE, Number.MAX_VALUE, Number.MAX_SAFE_INTEGER];
    const values = sizes.flatMap((size) => [size, -size]);
    for (const args of values.flatMap((a) => values.map((b) => [a, b]))) {
      const [ours, theirs] = [portable[name](...args), Math[name](...args)];
      if (Number.isFinite(theirs) && theirs !== 0) expect(ulpsApart(ours, theirs), `${args}`).toBeLessThanOrEqual(1);
      else expect(ours, `${args}`).toBe(theirs);
    }
  });

  it('gives a power exactly when a double can hold it', () => {
    const wrong = [];
    const check = (x, y, power) => portable.pow(x, y) === power || wrong.push([x, y]);
    for (let base = 2; base <= 1000; base++) {
      for (let n = 1, power = base; power <= Number.MAX_SAFE_INTEGER; n++, power *= base) {
        check(base, n, power);
        check(-base, n, n % 2 ? -power : power);
        check(base * base, n / 2, power);
        check(base * base * base * base, n / 4, power);
      }
    }
    for (let n = -1074, power = Number.MIN_VALUE; n <= 1023; n++, power *= 2) {
      check(2, n, power);
      check(0.25, -n / 2, power);
      check(power, 1, power);
    }
    check(10, 22, 1e22);
    expect(wrong).toEqual([]);
  });

  it('reduces the double that lies nearest to a multiple of a quarter turn', () => {
    expect(portable.cos(Number(6381956970095103n << 797n))).toBe(-4.687165924254628e-19);
  });

  it('never changes its bits', () => {
    const hasher = new Hasher();
    for (const name of NAMES)
      hasher.text(
        samples(name, 10_000)
          .map((args) => portable[name](...args))
          .join(),
      );
    expect(hasher.digest()).toBe('ee3d5ed3a033700b');
  });
});
