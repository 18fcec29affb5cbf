// Interval arithmetic on a kernel and its first three derivatives. NaN stands for "no bound is known".
import { portable } from '@tercio/core';
import { SQUARED, type Kernel, type Primitive } from './kernel.js';

export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** What a function of the distance, and its derivatives by the distance, can be over some range of it. */
interface Jet {
  readonly value: Interval;
  readonly slope: Interval;
  readonly curve: Interval;
  readonly third: Interval;
}

export const between = (low: number, high = low): Interval => ({ low, high });
export const plus = (a: Interval, b: Interval): Interval => between(a.low + b.low, a.high + b.high);
export const minus = (a: Interval, b: Interval): Interval => between(a.low - b.high, a.high - b.low);
const hull = (a: Interval, b: Interval): Interval => between(Math.min(a.low, b.low), Math.max(a.high, b.high));

export function times({ low, high }: Interval, b: Interval): Interval {
  const [p, q, r, s] = [low * b.low, low * b.high, high * b.low, high * b.high];
  return between(Math.min(p, q, r, s), Math.max(p, q, r, s));
}

const ZERO = between(0);
const ONE = between(1);
const TWO = between(2);
const UNKNOWN = between(NaN);

const inverse = ({ low, high }: Interval): Interval => (low > 0 || high < 0 ? between(1 / high, 1 / low) : UNKNOWN);
const flat = (value: Interval): Jet => ({ value, slope: ZERO, curve: ZERO, third: ZERO });
const jump = (value: Interval): Jet => ({ value, slope: UNKNOWN, curve: UNKNOWN, third: UNKNOWN });
const rising = (f: (x: number) => number, { low, high }: Interval): Interval => between(f(low), f(high));
const flag = (isAlways: boolean, isNever: boolean): Jet =>
  isAlways ? flat(ONE) : isNever ? flat(ZERO) : jump(between(0, 1));

export const scaled = (factor: number, { low, high }: Interval): Interval =>
  factor < 0 ? between(factor * high, factor * low) : between(factor * low, factor * high);

/** f(a), given f and its three derivatives over the values of a. */
function chain(a: Jet, value: Interval, first: Interval, second: Interval, third: Interval): Jet {
  const square = times(a.slope, a.slope);
  const mixed = scaled(3, times(second, times(a.slope, a.curve)));
  return {
    value,
    slope: times(first, a.slope),
    curve: plus(times(second, square), times(first, a.curve)),
    third: plus(plus(times(third, times(square, a.slope)), mixed), times(first, a.third)),
  };
}

function product(a: Jet, b: Jet): Jet {
  const mixed = scaled(3, plus(times(a.curve, b.slope), times(a.slope, b.curve)));
  return {
    value: times(a.value, b.value),
    slope: plus(times(a.slope, b.value), times(a.value, b.slope)),
    curve: plus(plus(times(a.curve, b.value), times(a.value, b.curve)), scaled(2, times(a.slope, b.slope))),
    third: plus(plus(times(a.third, b.value), times(a.value, b.third)), mixed),
  };
}

function reciprocal(a: Jet): Jet {
  const value = inverse(a.value);
  const square = times(value, value);
  return chain(a, value, scaled(-1, square), scaled(2, times(square, value)), scaled(-6, times(square, square)));
}

/** Where the two may cross there is a kink, which has a slope but no second derivative. */
function extreme(pick: (a: number, b: number) => number, a: Jet, b: Jet): Jet {
  const value = between(pick(a.value.low, b.value.low), pick(a.value.high, b.value.high));
  const areApart = a.value.high < b.value.low || b.value.high < a.value.low;
  return areApart
    ? value.low === a.value.low
      ? a
      : b
    : { value, slope: hull(a.slope, b.slope), curve: UNKNOWN, third: UNKNOWN };
}

const lanewise =
  (f: (a: Interval, b: Interval) => Interval) =>
  (a: Jet, b: Jet): Jet => ({
    value: f(a.value, b.value),
    slope: f(a.slope, b.slope),
    curve: f(a.curve, b.curve),
    third: f(a.third, b.third),
  });

const RULES: Record<Primitive, (a: Jet, b: Jet, c: Jet) => Jet> = {
  add: lanewise(plus),
  sub: lanewise(minus),
  mul: product,
  div: (a, b) => product(a, reciprocal(b)),
  min: (a, b) => extreme(Math.min, a, b),
  max: (a, b) => extreme(Math.max, a, b),
  lt: ({ value: a }, { value: b }) => flag(a.high < b.low, a.low >= b.high),
  le: ({ value: a }, { value: b }) => flag(a.high <= b.low, a.low > b.high),
  eq: ({ value: a }, { value: b }) => flag(a.low === b.high && a.high === b.low, a.high < b.low || a.low > b.high),
  sqrt(a) {
    const value = rising(Math.sqrt, a.value);
    if (value.high === 0 && value.low === 0) return flat(ZERO);
    const first = inverse(times(TWO, value));
    const cube = times(first, times(first, first));
    return chain(a, value, first, scaled(-2, cube), scaled(12, times(cube, times(first, first))));
  },
  exp(a) {
    const value = rising(portable.exp, a.value);
    return chain(a, value, value, value, value);
  },
  log(a) {
    const first = inverse(a.value);
    const square = times(first, first);
    return chain(a, rising(portable.log, a.value), first, scaled(-1, square), scaled(2, times(square, first)));
  },
  choose({ value: test }, a, b) {
    if (test.low > 0 || test.high < 0) return a;
    return test.low === 0 && test.high === 0 ? b : jump(hull(a.value, b.value));
  },
};

/** The kernel over a range of distances. */
export function enclose({ instructions, constants, result }: Kernel, distance: Interval): Jet {
  const jets: Jet[] = [{ value: times(distance, distance), slope: times(TWO, distance), curve: TWO, third: ZERO }];
  const jetOf = (operand = SQUARED): Jet => (operand < 0 ? flat(between(constants[~operand]!)) : jets[operand]!);
  for (const { code, args } of instructions) {
    const isDistance = code === 'sqrt' && args[0] === SQUARED;
    const jet = isDistance
      ? { value: distance, slope: ONE, curve: ZERO, third: ZERO }
      : RULES[code](jetOf(args[0]), jetOf(args[1]), jetOf(args[2]));
    // A range with one end unknown holds a NaN, which no comparison may take for a number.
    jets.push(jet.value.low <= jet.value.high ? jet : jump(UNKNOWN));
  }
  return jets[result]!;
}
