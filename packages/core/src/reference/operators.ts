import { LIMITS } from '../limits.js';
import { search, toSet } from '../math/order.js';
import { atan2, cos, exp, log, pow, sin, tan } from '../math/portable.js';
import type { ListOperator, Operator } from '../program/expression.js';
import type { Value } from '../state/value.js';

type List = readonly number[];

/** Applies `f` to numbers, to vectors lane by lane, or to a vector's lanes and a number. */
const lanewise =
  (f: (a: number, b: number) => number) =>
  (a: Value, b: Value): Value => {
    if (typeof a !== 'number') return a.map((lane, i) => f(lane, typeof b === 'number' ? b : b[i]!));
    return typeof b === 'number' ? f(a, b) : b.map((lane) => f(a, lane));
  };

const subtract = lanewise((a, b) => a - b);
const dot = (a: List, b: List): number => a.map((lane, i) => lane * b[i]!).reduce((total, term) => total + term);
const length = (a: List): number => Math.sqrt(dot(a, a));
const has = (set: List, value: number): boolean => search(set, 0, set.length, value) >= 0;

function equal(a: Value, b: Value): boolean {
  if (typeof a === 'number' || typeof b === 'number') return a === b;
  return a.length === b.length && a.every((lane, i) => lane === b[i]);
}

function mod(a: number, b: number): number {
  const rest = a % b;
  return rest !== 0 && rest < 0 !== b < 0 ? rest + b : rest;
}

/** What each operator means. `and`, `or` and `choose` are not here: they skip an operand. */
export const OPERATORS = {
  add: lanewise((a, b) => a + b),
  sub: subtract,
  mul: lanewise((a, b) => a * b),
  div: lanewise((a, b) => a / b),
  rem: (a: number, b: number) => a % b,
  mod,
  neg: (a: Value) => (typeof a === 'number' ? -a : a.map((lane) => -lane)),
  eq: (a: Value, b: Value) => Number(equal(a, b)),
  ne: (a: Value, b: Value) => Number(!equal(a, b)),
  lt: (a: number, b: number) => Number(a < b),
  le: (a: number, b: number) => Number(a <= b),
  gt: (a: number, b: number) => Number(a > b),
  ge: (a: number, b: number) => Number(a >= b),
  not: (a: number) => 1 - a,
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
  clamp: (x: number, low: number, high: number) => Math.min(Math.max(x, low), high),
  floor: Math.floor,
  ceil: Math.ceil,
  round: Math.round,
  sqrt: Math.sqrt,
  sin,
  cos,
  tan,
  atan2,
  exp,
  log,
  pow,
  roll: (draw: number, sides: number) => (sides < 1 ? 0 : Math.floor(draw * sides) + 1),
  vector: (...lanes: number[]) => lanes,
  x: (a: List) => a[0]!,
  y: (a: List) => a[1]!,
  z: (a: List) => a[2]!,
  dot,
  length,
  dist: (a: List, b: List) => length(subtract(a, b) as List),
  normalize: (a: List) => a.map((lane) => (length(a) === 0 ? 0 : lane / length(a))),
  set: (...members: number[]) => toSet(members),
  range: (count: number) => Array.from({ length: Math.min(count, LIMITS.range) }, (_, i) => i),
  in: (value: number, set: List) => Number(has(set, value)),
  union: (a: List, b: List) => toSet([...a, ...b]),
  setminus: (a: List, b: List) => a.filter((member) => !has(b, member)),
  intersect: (a: List, b: List) => a.filter((member) => has(b, member)),
  ordinal: (member: number) => member,
} satisfies Record<Exclude<Operator, 'and' | 'or' | 'choose' | ListOperator>, (...args: never[]) => Value>;
