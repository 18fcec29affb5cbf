import type { Expression, ListType, Type } from '@tercio/core';
import { listValues } from '@tercio/core/expand';
import type * as Ast from '../syntax/ast.js';
import type { Span } from '../syntax/source-file.js';
import { convert } from './convert.js';
import { lowerAs, lowerExpression } from './expression.js';
import { checkArguments } from './inline.js';
import { operate } from './operators.js';
import type { Scope } from './scope.js';
import { apply, describe, INT, isTyped, UNKNOWN, variable, type Bag, type Term } from './term.js';

/** A game's own function may take one of these names. */
export const LIST_FUNCTIONS = ['take', 'drop'];

export type List = Expression & { readonly type: ListType };

export const isList = (term: Term): term is List => isTyped(term) && term.type.kind === 'list';

/** How many items a list written as `[a, b]` has. */
export const writtenSize = (term: Term): number | undefined =>
  term.op === 'apply' && term.operator === 'list' ? term.args.length : undefined;

export function lowerList({ items, span }: Ast.ExpressionOf<'vector' | 'set' | 'list'>, scope: Scope): Term {
  if (items.length === 0) return apply('list', { kind: 'list', element: INT, capacity: 1 });
  return operate(
    'list',
    items.map((item) => lowerExpression(item, scope)),
    'A list',
    span,
    scope,
  );
}

/** The list with the capacity of `type`. `[]` takes its type of item too. */
export function resized(list: List, type: ListType): Expression {
  if (writtenSize(list) === 0) return { ...list, type };
  return list.type.capacity === type.capacity ? list : apply('fit', { ...list.type, capacity: type.capacity }, list);
}

/** A list as the values that aggregates and `over` visit. Any other term stays as it is. */
export function asValues(term: Term, scope: Scope): Term {
  if (!isList(term)) return term;
  const name = scope.fresh('list');
  const { places, at } = listValues(variable(name, term.type));
  const step = { op: 'value', name, of: at, type: term.type.element } as const;
  return { op: 'bag', lets: [{ name, value: term }], from: places, steps: [step] } satisfies Bag;
}

function expectList(node: Ast.Expression, scope: Scope): List | undefined {
  const term = lowerExpression(node, scope);
  if (isList(term)) return term;
  const isSet = term.op === 'bag' || (isTyped(term) && term.type.kind === 'set');
  const fix = isSet
    ? 'A set has no places. Pick a member with `ONEOF(…)` or `ARGMIN(…)`.'
    : 'Write a list as `[a, b]`.';
  if (term.op !== 'unknown') scope.error(node.span, `Expected a list, but got ${describe(term)}.`, fix);
  return undefined;
}

export function lowerIndex(node: Ast.ExpressionOf<'index'>, scope: Scope): Term {
  const [list, place] = [expectList(node.list, scope), lowerAs(node.place, INT, 'the place in a list', scope)];
  return list && place ? apply('item', list.type.element, list, place) : UNKNOWN;
}

export function lowerCut(call: Ast.Call, scope: Scope): Term {
  if (!checkArguments(call, ['list', 'n'], scope)) return UNKNOWN;
  const operator = call.callee.text as 'take' | 'drop';
  const list = expectList(call.args[0]!.value, scope);
  const count = lowerAs(call.args[1]!.value, INT, `the count of \`${operator}\``, scope);
  return list && count ? apply(operator, list.type, list, count) : UNKNOWN;
}

export function joinLists(a: Term, b: Term, span: Span, scope: Scope): Term {
  if (isList(a) && isList(b) && (writtenSize(a) === 0 || writtenSize(b) === 0)) return writtenSize(a) === 0 ? b : a;
  return operate('join', [a, b], '`+`', span, scope);
}

/** What is given to an APPEND effect: a list, or one item. */
export function appended(term: Term, type: Type, what: string, span: Span, scope: Scope): Expression | undefined {
  if (isList(term) || type.kind !== 'list') return convert(term, type, what, span, scope);
  const item = convert(term, type.element, `an item of ${what}`, span, scope);
  return item && apply('list', type, item);
}
