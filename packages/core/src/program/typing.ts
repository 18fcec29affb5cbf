// The typing rules, which the checker and the builder share.
import { LIMITS } from '../limits.js';
import type { AggregateFunction, ListOperator, Operator } from './expression.js';
import type { Combiner } from './program.js';
import type { ElementType, ItemType, Type } from './types.js';

export const NUMBER = { kind: 'number' } as const;
export const INT = { kind: 'int' } as const;
export const BOOL = { kind: 'bool' } as const;

const isNumeric = ({ kind }: Type): boolean => kind === 'number' || kind === 'int';
const isVector = ({ kind }: Type): boolean => kind === 'vec2' || kind === 'vec3';

export const isElement = (type: Type): type is ElementType =>
  isNumeric(type) || type.kind === 'enum' || type.kind === 'ref';

export const isItem = (type: Type): type is ItemType => isElement(type) || isVector(type) || type.kind === 'bool';

export const isListOperator = (operator: Operator): operator is ListOperator =>
  ['list', 'size', 'item', 'join', 'take', 'drop', 'fit'].includes(operator);

/** Whether a value of one type may stand where the other is wanted. An int is a number, in a set too. */
export function fits(from: Type, to: Type): boolean {
  if (from.kind === 'set') return to.kind === 'set' && fits(from.element, to.element);
  if (from.kind === 'list')
    return to.kind === 'list' && from.capacity === to.capacity && fits(from.element, to.element);
  if (from.kind === 'enum') return to.kind === 'enum' && from.name === to.name;
  if (from.kind === 'ref') return to.kind === 'ref' && from.class === to.class;
  return from.kind === to.kind || (from.kind === 'int' && to.kind === 'number');
}

/** The narrowest type that all of these fit. */
export function common(types: readonly Type[]): Type | undefined {
  const widest = types.reduce<Type | undefined>((wide, type) => (!wide || fits(wide, type) ? type : wide), undefined);
  return types.every((type) => fits(type, widest!)) ? widest : undefined;
}

const setOf = (element: Type | undefined): Type | undefined =>
  element && isElement(element) ? { kind: 'set', element } : undefined;

const listOf = (element: Type | undefined, capacity: number): Type | undefined =>
  element && isItem(element)
    ? { kind: 'list', element, capacity: Math.min(capacity, LIMITS.joinedCapacity) }
    : undefined;

type Infer = (types: readonly Type[], a: Type, b: Type) => Type | false | undefined;
/** The least and most operands, what they must be in words, and the result if they are. */
type Rule = readonly [number, number, string, Infer];

/** With no `result`, ints give an int. */
const numeric = (count: number, result?: Type): Rule => [
  count,
  count,
  count === 1 ? 'a number' : `${count} numbers`,
  (types) => types.every(isNumeric) && (result ?? common(types)),
];
const vectors = (count: number, result?: Type): Rule => [
  count,
  count,
  count === 1 ? 'a vector' : 'two vectors of one size',
  (types, a) => isVector(a) && common(types) && (result ?? a),
];
const logical = (count: number): Rule => [count, count, 'bools', (types) => common([BOOL, ...types])];
const scale: Infer = (types, a, b) => isNumeric(b) && (isVector(a) ? a : common(types));
const ADD: Rule = [
  2,
  2,
  'two numbers, or two vectors of one size',
  (types, a) => (isNumeric(a) || isVector(a)) && common(types),
];
const EQUAL: Rule = [2, 2, 'two values of one type', (types) => common(types) && BOOL];
const sets = (result: Infer): Rule => [
  2,
  2,
  'two sets of one type',
  (types, a, b) => a.kind === 'set' && common(types) && result(types, a, b),
];

const CUT: Rule = [2, 2, 'a list and an int', (_, a, b) => a.kind === 'list' && b.kind === 'int' && a];
const join: Infer = (_, a, b) =>
  a.kind === 'list' && b.kind === 'list' && listOf(common([a.element, b.element]), a.capacity + b.capacity);

// prettier-ignore
export const OPERATOR_RULES: Readonly<Record<Operator, Rule>> = {
  add: ADD, sub: ADD, rem: numeric(2), mod: numeric(2),
  mul: [2, 2, 'two numbers, or a vector and a number', (types, a, b) => scale(types, a, b) || scale(types, b, a)],
  div: [2, 2, 'a number or a vector, then a number', (_, a, b) => scale([a, NUMBER], a, b)],
  neg: [1, 1, 'a number or a vector', ADD[3]],
  eq: EQUAL, ne: EQUAL, lt: numeric(2, BOOL), le: numeric(2, BOOL), gt: numeric(2, BOOL), ge: numeric(2, BOOL),
  and: logical(2), or: logical(2), not: logical(1),
  choose: [3, 3, 'a bool, then two values of one type', (types, a) => a.kind === 'bool' && common(types.slice(1))],
  abs: numeric(1), min: numeric(2), max: numeric(2), clamp: numeric(3),
  floor: numeric(1, INT), ceil: numeric(1, INT), round: numeric(1, INT),
  sqrt: numeric(1, NUMBER), sin: numeric(1, NUMBER), cos: numeric(1, NUMBER), tan: numeric(1, NUMBER),
  exp: numeric(1, NUMBER), log: numeric(1, NUMBER), atan2: numeric(2, NUMBER), pow: numeric(2, NUMBER),
  roll: [2, 2, 'a draw and an int', (_, a, b) => a.kind === 'number' && b.kind === 'int' && INT],
  vector: [2, 3, 'two or three numbers', (types) => types.every(isNumeric) && { kind: types[2] ? 'vec3' : 'vec2' }],
  x: vectors(1, NUMBER), y: vectors(1, NUMBER), z: [1, 1, 'a vec3', (_, a) => a.kind === 'vec3' && NUMBER],
  dot: vectors(2, NUMBER), length: vectors(1, NUMBER), dist: vectors(2, NUMBER), normalize: vectors(1),
  set: [1, Infinity, 'numbers, members of one enum or rows of one class', (types) => setOf(common(types))],
  range: [1, 1, 'an int', (_, a) => a.kind === 'int' && setOf(INT)],
  in: [2, 2, 'a value and a set of such values', (_, a, b) => b.kind === 'set' && common([a, b.element]) && BOOL],
  union: sets(common), setminus: sets((_, a) => a), intersect: sets((_, a, b) => (fits(a, b) ? a : b)),
  ordinal: [1, 1, 'a member of an enum', (_, a) => a.kind === 'enum' && INT],
  list: [1, LIMITS.joinedCapacity, `up to ${LIMITS.joinedCapacity} numbers, bools, vectors, enum members or rows, of one type`, (types) => listOf(common(types), types.length)],
  size: [1, 1, 'a list', (_, a) => 'element' in a && INT],
  item: [2, 2, 'a list and an int', (_, a, b) => 'element' in a && b.kind === 'int' && a.element],
  join: [2, 2, 'two lists of one type', join], take: CUT, drop: CUT, fit: [1, 1, 'a list', (_, a) => a.kind === 'list' && a],
};

/** The type of the result, or what the operator takes. The empty `set` has no type of its own. */
export function operatorType(operator: Operator, types: readonly Type[]): Type | string {
  const [least, most, takes, infer] = OPERATOR_RULES[operator];
  return (types.length >= least && types.length <= most && infer(types, types[0]!, types[1]!)) || takes;
}

const SUMMED = 'a number or a vector';

/** What each function takes as its value, and the result for a member and such a value. */
export const AGGREGATE_RULES: Readonly<
  Record<AggregateFunction, readonly [string, (member: Type, value: Type) => Type | false | undefined]>
> = {
  count: ['no value', () => false],
  sum: [SUMMED, (_, value) => (isNumeric(value) || isVector(value)) && value],
  avg: [SUMMED, (_, value) => (isNumeric(value) ? NUMBER : isVector(value) && value)],
  min: ['a number', (_, value) => isNumeric(value) && value],
  max: ['a number', (_, value) => isNumeric(value) && value],
  product: ['a number', (_, value) => isNumeric(value) && NUMBER],
  argmin: ['a number', (member, value) => isNumeric(value) && member],
  argmax: ['a number', (member, value) => isNumeric(value) && member],
  lowest: ['a number', (member, value) => isNumeric(value) && setOf(member)],
  collect: ['a number, an enum member or a row', (_, value) => setOf(value)],
  each: [
    'a number, a bool or a vector',
    (_, value) => (isNumeric(value) || isVector(value) || value.kind === 'bool') && value,
  ],
};

/** The type of the result, or what the function takes. */
export function aggregateType(name: AggregateFunction, member: Type, value: Type | undefined): Type | string {
  const [takes, infer] = AGGREGATE_RULES[name];
  return (value ? infer(member, value) : name === 'count' && INT) || takes;
}

const isBool = ({ kind }: Type): boolean => kind === 'bool';

/** Whether each combiner can combine values of a type. */
export const COMBINER_RULES: Readonly<Record<Combiner, (type: Type) => boolean>> = {
  sum: (type) => isNumeric(type) || isVector(type),
  avg: (type) => type.kind === 'number' || isVector(type),
  min: isNumeric,
  max: isNumeric,
  product: isNumeric,
  or: isBool,
  and: isBool,
  union: (type) => type.kind === 'set',
  argmin: () => true,
  argmax: () => true,
  append: (type) => type.kind === 'list',
  gather: (type) => type.kind === 'set',
};

export const takesRank = (combiner: Combiner): boolean => combiner.startsWith('arg') || combiner === 'append';
