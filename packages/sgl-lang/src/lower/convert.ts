// How a term takes on the type that its context asks for.
import { typeName, typing, type Expression, type Type } from '@tercio/core';
import { positionOf, type Span } from '../syntax/source-file.js';
import { asValues, isList, resized, writtenSize } from './lists.js';
import type { Scope } from './scope.js';
import {
  apply,
  describe,
  follow,
  INT,
  isNumeric,
  isTyped,
  literal,
  memberType,
  variable,
  withLets,
  type Bag,
  type Let,
  type Term,
} from './term.js';

/** The bag's distinct values, if a set can hold them. */
function collect({ lets = [], from, steps }: Bag, span: Span, scope: Scope): Expression | undefined {
  const element = steps.at(-1)!.type;
  if (!typing.isElement(element)) return undefined;
  const name = scope.fresh('row');
  const value = follow(variable(name, memberType(from)), steps);
  return withLets(lets, {
    op: 'aggregate',
    function: 'collect',
    variable: name,
    from,
    value,
    type: { kind: 'set', element },
    at: positionOf(span),
  });
}

/** The term as an expression, if it can be one. `null` and `{}` take their type from `hint`. */
export function settle(term: Term, hint: Type | undefined, span: Span, scope: Scope): Expression | undefined {
  if (isList(term) && hint?.kind === 'list') return resized(term, hint);
  if (isList(term) && hint?.kind === 'set') return collect(asValues(term, scope) as Bag, span, scope) ?? term;
  if (isTyped(term)) return term;
  if (term.op === 'bag') return collect(term, span, scope);
  if (term.op === 'null' && hint?.kind === 'ref' && !scope.schema.isGlobal(hint)) return literal(null, hint);
  if (term.op === 'empty') return apply('set', hint?.kind === 'set' ? hint : { kind: 'set', element: INT });
  return undefined;
}

/** What usually turns a term into the wanted type. */
export function conversionFix(term: Term, wanted: Type): string {
  if (term.op === 'bag') return 'Reduce it to one value with an aggregate such as SUM, MIN or ONEOF.';
  if (term.op === 'record') return `Read one column, as in \`….${[...term.columns.keys()][0]}\`.`;
  if (wanted.kind === 'list') return `Write a list of ${typeName(wanted.element)} as \`[a, b]\`, or \`[]\`.`;
  if (isList(term)) return 'Take one item with `[place]`, or the size with `COUNT(…)`.';
  const given = isTyped(term) ? term.type : undefined;
  if (wanted.kind === 'int' && given?.kind === 'number')
    return 'Make it whole with `floor(…)`, `ceil(…)` or `round(…)`.';
  if (wanted.kind === 'enum') return `Write a member as \`${wanted.name}.Member\`.`;
  if (!given)
    return term.op === 'null' ? 'Only a reference to a row of a class can be null.' : 'Only a set can be `{}`.';
  if (wanted.kind === 'bool') {
    if (given.kind === 'set') return 'Test a set with `ANY(…)`.';
    return given.kind === 'ref'
      ? 'Compare it, as in `… != null`.'
      : 'Compare it with something, using `==`, `!=` or `<`.';
  }
  if (wanted.kind === 'set' && typing.fits(given, wanted.element)) return 'Write `{…}` for a set of one.';
  if (given.kind === 'set' && typing.fits(given.element, wanted))
    return 'Pick one member with `ONEOF(…)` or `ARGMIN(…)`.';
  if (isNumeric(wanted)) {
    if (given.kind === 'bool') return 'Write `… ? 1 : 0`.';
    if (given.kind === 'set') return 'Write `COUNT(…)` for the size of a set.';
    if (given.kind.startsWith('vec')) return 'Take one number from the vector with `.x`, `.y` or `length(…)`.';
  }
  if (given.kind === 'ref' && wanted.kind !== 'ref') return 'Read one of the fields of the row.';
  if (wanted.kind.startsWith('vec')) return `Write \`${wanted.kind === 'vec2' ? 'vec2(x, y)' : 'vec3(x, y, z)'}\`.`;
  return `Give a value of type ${typeName(wanted)}.`;
}

/** The term as a value of the wanted type, or undefined if that is an error or either is unknown. */
export function convert(
  term: Term,
  wanted: Type | undefined,
  what: string,
  span: Span,
  scope: Scope,
): Expression | undefined {
  if (!wanted || term.op === 'unknown') return undefined;
  if (wanted.kind === 'list' && (writtenSize(term) ?? 0) > wanted.capacity) {
    const message = `This list has ${writtenSize(term)} items, but ${what} holds at most ${wanted.capacity}.`;
    return void scope.error(span, message, 'Leave some out, or raise the capacity.');
  }
  const expression = settle(term, wanted, span, scope);
  if (expression && typing.fits(expression.type, wanted)) return expression;
  scope.error(
    span,
    `Expected ${typeName(wanted)} for ${what}, but got ${describe(term)}.`,
    conversionFix(term, wanted),
  );
  return undefined;
}

/** Gives the term a name in the IR, by adding to `lets`, and returns what stands for it from then on. */
export function bindTerm(name: string, term: Term, lets: Let[]): Term {
  if (term.op === 'bag') {
    lets.push(...(term.lets ?? []));
    return { ...term, lets: term.lets && [], from: bindTerm(name, term.from, lets) as Expression };
  }
  if (term.op === 'record') {
    const columns = [...term.columns].map(([column, value]) => [column, bindTerm(`${name} ${column}`, value, lets)]);
    return { ...term, columns: new Map(columns as [string, Expression][]) };
  }
  if (!isTyped(term)) return term;
  lets.push({ name, value: term });
  return variable(name, term.type);
}
