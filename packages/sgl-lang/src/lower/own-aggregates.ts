// `aggregate name(values) = …;` is a function whose first parameter is many values. It may also combine an effect.
import type { Expression } from '@tercio/core';
import { eachExpression, givenValues } from '@tercio/core/expand';
import type * as Ast from '../syntax/ast.js';
import { positionOf } from '../syntax/source-file.js';
import { lowerBinder, splitBinder } from './aggregates.js';
import { inlineFunction } from './calls.js';
import { convert } from './convert.js';
import { lowerExpression } from './expression.js';
import { asValues } from './lists.js';
import type { Callable, Member, Schema } from './schema.js';
import { Scope } from './scope.js';
import { describe, isTyped, UNKNOWN, withLets, type Term } from './term.js';

/** The values of `u in S where c, value`. */
function boundValues(binder: Ast.Binder, given: Ast.Expression | undefined, scope: Scope): Term {
  const inner = scope.nested();
  const { binding, item, lets } = lowerBinder(binder, scope, inner);
  const value = given ? lowerExpression(given, inner) : item;
  if (!binding || value.op === 'unknown') return UNKNOWN;
  const { span } = given ?? binder.name;
  if (!isTyped(value))
    return scope.error(span, `Expected one value for each member, but got ${describe(value)}.`, 'Give a plain value.');
  let draws = false;
  eachExpression(value, (node) => void (draws ||= node.op === 'draw' && !node.keys));
  if (draws) {
    const fix = 'Draw into a temporary column with `over`, and pass that column.';
    return scope.error(span, 'The aggregate may read each value many times, so it cannot be a draw.', fix);
  }
  const from: Expression = { op: 'filter', ...binding, type: binding.from.type, at: positionOf(binder.from.span) };
  const of = (member: Expression) => withLets([{ name: binding.variable, value: member }], value);
  return { op: 'bag', lets, from, steps: [{ op: 'value', name: binding.variable, of, type: value.type }] };
}

export function lowerOwnAggregate(callable: Callable, call: Ast.Call, scope: Scope): Term {
  const [source, ...rest] = call.args;
  const binder = source && splitBinder(source.value);
  if (!binder) {
    if (!source || source.where) return inlineFunction(callable, call, scope);
    const values = asValues(lowerExpression(source.value, scope), scope);
    if (!isTyped(values) || values.type.kind === 'set') return inlineFunction(callable, call, scope, values);
    const fix = `Write \`${call.callee.text}(set.field)\` or \`${call.callee.text}(u in set where condition, value)\`.`;
    return scope.error(source.value.span, `Expected many values, but got ${describe(values)}.`, fix);
  }
  const given = rest.length >= callable.parameters.length && !rest[0]?.where ? rest.shift() : undefined;
  const values = boundValues({ ...binder, where: source.where }, given?.value, scope);
  return inlineFunction(
    callable,
    { ...call, args: [{ value: { kind: 'damaged', span: call.span } }, ...rest] },
    scope,
    values,
  );
}

/** The formula of an effect that names an aggregate as its combiner. */
export function lowerCombiner({ type, aggregate }: Member, schema: Schema): Expression | undefined {
  const callable = schema.callables.get(aggregate!.text)!;
  if (!type || callable.syntax.kind !== 'aggregate') return undefined;
  const scope = Scope.root(schema, 'combiner', 'combiner');
  const { text, span } = aggregate!;
  if (callable.parameters.length > 1) {
    const fix = `Declare an aggregate of one parameter that calls \`${text}\`.`;
    return void scope.error(span, `A combiner takes only the values given, but \`${text}\` takes more.`, fix);
  }
  const { places, at } = givenValues(type);
  const values: Term = { op: 'bag', from: places, steps: [{ op: 'value', name: 'given', of: at, type }] };
  const call: Ast.Call = { callee: aggregate!, args: [{ value: { kind: 'damaged', span } }], span };
  return convert(inlineFunction(callable, call, scope, values), type, `the result of \`${text}\``, span, scope);
}
