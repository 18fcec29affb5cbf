import { typeName, typing, type Expression, type Operator, type Type } from '@tercio/core';

export const { BOOL, INT, NUMBER } = typing;

/** One step from a value to a part of it: a field, an effect, a column, a key, a lane or any value made from it. */
export type Step = { readonly type: Type } & (
  | { readonly op: 'field' | 'effect' | 'column'; readonly name: string }
  | { readonly op: 'key' }
  | { readonly op: 'lane'; readonly name: 'x' | 'y' | 'z' }
  | { readonly op: 'value'; readonly name: string; readonly of: (start: Expression) => Expression }
);

/** `S.a.b`: a value for each row of `from`, duplicates kept. The IR has no such node, so whatever uses it visits `from`. */
export interface Bag {
  readonly op: 'bag';
  /** Present if the steps read names of their own, as a list's do. Whatever uses the bag must bind these first. */
  readonly lets?: readonly Let[];
  readonly from: Expression;
  readonly steps: readonly Step[];
}

/** The columns of a SELECT. */
interface Columns {
  readonly op: 'record';
  readonly columns: ReadonlyMap<string, Expression>;
}

/**
 * What an SGL expression lowers to. `null` and `empty` wait for a type from their context. `unknown` stands for a value
 * whose error is reported, or for an untyped parameter when there is no call; nothing done with it is an error.
 */
export type Term =
  Expression | Bag | Columns | { readonly op: 'null' } | { readonly op: 'empty' } | { readonly op: 'unknown' };

export const UNKNOWN = { op: 'unknown' } as const;
export const NULL = { op: 'null' } as const;
export const EMPTY = { op: 'empty' } as const;

export const isTyped = (term: Term): term is Expression => 'type' in term;
export const isNumeric = (type: Type): boolean => typing.fits(type, NUMBER);

export const literal = (value: number | boolean | string | null, type: Type): Expression => ({
  op: 'literal',
  value,
  type,
});
export const variable = (name: string, type: Type): Expression => ({ op: 'variable', name, type });
export const apply = (operator: Operator, type: Type, ...args: Expression[]): Expression => ({
  op: 'apply',
  operator,
  args,
  type,
});

/** The type of a set's members. */
export const memberType = (set: Expression): Type => (set.type as Extract<Type, { kind: 'set' }>).element;

export function follow(start: Expression, steps: readonly Step[]): Expression {
  return steps.reduce<Expression>(
    (row, step) =>
      step.op === 'value' ? step.of(row) : step.op === 'lane' ? apply(step.name, NUMBER, row) : { ...step, row },
    start,
  );
}

/** Needs no `let`: it costs nothing to repeat, and has the same value wherever it stands. */
export const isAtom = ({ op }: Expression): boolean => ['literal', 'variable', 'me', 'global', 'table'].includes(op);

export interface Let {
  readonly name: string;
  readonly value: Expression;
}

export function withLets(lets: readonly Let[], body: Expression): Expression {
  return lets.reduceRight(
    (inner, { name, value }) => ({ op: 'let', name, value, body: inner, type: inner.type }),
    body,
  );
}

/** Any term, inside these `let`s. */
export function underLets(lets: readonly Let[], term: Term): Term {
  if (term.op === 'bag')
    return term.lets ? { ...term, lets: [...lets, ...term.lets] } : { ...term, from: withLets(lets, term.from) };
  if (term.op !== 'record') return isTyped(term) ? withLets(lets, term) : term;
  return { ...term, columns: new Map([...term.columns].map(([name, value]) => [name, withLets(lets, value)])) };
}

/** A term's type, for a message. */
export function describe(term: Term): string {
  if (term.op === 'bag')
    return `one ${typeName(term.steps.at(-1)!.type)} for each ${term.lets ? 'item of a list' : 'row of a set'}`;
  if (term.op === 'record') return `a record of ${[...term.columns.keys()].join(', ')}`;
  return isTyped(term) ? typeName(term.type) : term.op === 'empty' ? '{}' : term.op;
}
