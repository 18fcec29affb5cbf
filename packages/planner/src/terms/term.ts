import type { Position } from '@tercio/core';
import { mixDraw, OPERATORS, READ_ONLY_SLOT } from '@tercio/core/executor';
import { edge, nextUp, squareEdge } from './edges.js';

/** A `row` is a place in a table, or -1 for none. A reference, a string's number and a set's handle are all `f64`. */
export type TermType = 'f64' | 'bool' | 'row';

const { rem, mod, abs, min, max, floor, ceil, round, sqrt, sin, cos, tan, atan2, exp, log, pow } = OPERATORS;

// prettier-ignore
export type NumberOp =
  | 'add' | 'sub' | 'mul' | 'div' | 'neg' | 'rem' | 'mod' | 'abs' | 'min' | 'max' | 'floor' | 'ceil' | 'round' | 'sqrt'
  | 'sin' | 'cos' | 'tan' | 'atan2' | 'exp' | 'log' | 'pow' | 'mixDraw' | 'edge' | 'nextUp' | 'squareEdge';

/** The pure functions of numbers, with their meanings. */
export const FUNCTIONS: Readonly<Record<NumberOp, (a: number, b: number) => number>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  neg: (a) => -a,
  ...{ rem, mod, abs, min, max, floor, ceil, round, sqrt, sin, cos, tan, atan2, exp, log, pow },
  ...{ mixDraw, edge, nextUp, squareEdge },
};

/** A call's `value` is its number times this, plus the lane of the result. */
export const MAX_LANES = 3;
/** In place of a handle, for a plugin's `rows` that are a whole table, so that no set of them is built. */
export const WHOLE_TABLE = -1;

export type SetOp = 'setOf' | 'union' | 'setminus' | 'intersect';

/** AVG is a sum over a count, MAX the MIN of the negated values, and a vector's sum one sum for each lane. */
export type Reduction = 'count' | 'sum' | 'min' | 'argmin' | 'product' | 'collect' | 'lowest' | 'each';

export type TermOp =
  | NumberOp
  | SetOp
  | ('eq' | 'lt' | 'le' | 'and' | 'or' | 'not' | 'select' | 'toNumber')
  /** `value` is the number, the variable's name, `tick` or `seed`, or the string. */
  | ('const' | 'variable' | 'input' | 'string')
  /** [row]: slot `value` of `table`. */
  | 'load'
  /** [key]: the row of `table` with that key. [row]: whether it is one. */
  | ('rowOf' | 'present')
  /** [set], [set, value] and [set, place from 1]. */
  | ('size' | 'has' | 'member')
  /** A plugin's function. `value` is the call's number and the result's lane. */
  | 'call'
  /** [define]: the address of its column. [address, row]: an entry of the column that a call for a whole table gave. */
  | ('column' | 'entry')
  /** [index, ...lanes]: the same for a function with an index. A `test` is one that gives a bool. */
  | ('ask' | 'test')
  /** [set] of `table`, or [] for all of it: the address of the index that call number `value` builds over those rows. */
  | 'index'
  /** [me]: whether a sieve has settled this probe's candidates. `value` is the register of the column that says. */
  | 'settled'
  /** [variable, condition, ...values]: the field of an approximate sum, of kind `value`. Only a `define` holds one. */
  | 'field'
  /** [field, ...values]: a field at a point. `value` is its kind and the result's lane, as for a call. */
  | 'probe'
  /** [count]: the source of a loop over the ints below it. */
  | 'range'
  /** [variable, source, limit, value, ...where]: the reduction `value`. A loop over a table has no source. */
  | 'loop'
  /** [term]: a column with the term's value for each `me` of `table`, or one value if there is no table. */
  | 'define'
  /** [define, row]. */
  | 'at';

/**
 * A scalar expression. Terms are interned, so equal terms are one object, and a term's id is greater than its operands'.
 * They are pure and never fail, so a term may be computed for more rows than need it, or not at all.
 */
export interface Term {
  readonly id: number;
  readonly op: TermOp;
  readonly type: TermType;
  readonly args: readonly Term[];
  readonly value: number | string;
  readonly table: string | undefined;
  /** The variables that it depends on. */
  readonly free: readonly Term[];
  /** How deep loops nest in it. */
  readonly height: number;
  /** Whether it is worth a branch to skip it. */
  readonly heavy: boolean;
  /** Known of every value that it can take. `finite` implies `ordered`, which means never NaN. */
  readonly finite: boolean;
  readonly ordered: boolean;
  readonly neverNegative: boolean;
  /** Where a loop was first written. */
  at?: Position;
}

/** The rows of a table, or the values of a `source`, that meet every condition. */
export interface Selection {
  readonly variable: Term;
  readonly source?: Term;
  readonly where: readonly Term[];
}

export interface Loop extends Selection {
  readonly reduction: Reduction;
  readonly value: Term;
  /** How many `lowest` keeps. */
  readonly limit: Term;
  readonly at?: Position;
}

export function asLoop({ args, value: reduction, at }: Term): Loop {
  const [variable, source, limit, value, ...where] = args as [Term, Term, Term, Term, ...Term[]];
  return {
    reduction: reduction as Reduction,
    variable,
    source: variable.table === undefined ? source : undefined,
    limit,
    value,
    where,
    at,
  };
}

export const uses = (term: Term, variable: Term): boolean => term.free.includes(variable);
export const usesOnly = (term: Term, variable: Term | undefined): boolean =>
  term.free.every((free) => free === variable);
/** Whether the term relates this variable to another. */
export const correlates = (term: Term, variable: Term): boolean => uses(term, variable) && term.free.length > 1;
export const constantOf = (term: Term): number | undefined =>
  term.op === 'const' ? (term.value as number) : undefined;
/** Whether the condition only says that a row is not read-only. */
export const isOwnership = (condition: Term): boolean =>
  condition.op === 'eq' && condition.args.some((arg) => arg.op === 'load' && arg.value === READ_ONLY_SLOT);
export const byId = (a: Term, b: Term): number => a.id - b.id;

/** Every term that these reach, operands first. It enters definitions only if asked to. */
export function reachable(roots: Iterable<Term>, enterDefinitions = false): Term[] {
  const seen = new Set(roots);
  for (const term of seen) if (enterDefinitions || term.op !== 'define') for (const arg of term.args) seen.add(arg);
  return [...seen].sort(byId);
}

export const definitionsIn = (roots: Iterable<Term>): Term[] => reachable(roots).filter((term) => term.op === 'define');
