import { LIMITS, typing, type AggregateFunction, type Binding, type Expression } from '@tercio/core';
import type * as Ast from '../syntax/ast.js';
import { positionOf, type Span } from '../syntax/source-file.js';
import { aggregateWord, type AggregateWord } from './built-ins.js';
import { conversionFix, settle } from './convert.js';
import { lowerAs, lowerExpression } from './expression.js';
import { asValues, isList } from './lists.js';
import { isPositive } from './operators.js';
import type { Scope } from './scope.js';
import {
  apply,
  BOOL,
  describe,
  follow,
  INT,
  isTyped,
  literal,
  memberType,
  NUMBER,
  UNKNOWN,
  variable,
  withLets,
  type Let,
  type Step,
  type Term,
} from './term.js';

/** A visit to each member of a set or each value of a bag. */
export interface Visit {
  /** Undefined after an error. */
  readonly binding: Binding | undefined;
  /** The member, or for a bag the value that `steps` reach from the row. */
  readonly item: Term;
  readonly steps: readonly Step[];
  /** As in `Bag`. */
  readonly lets?: readonly Let[];
}

function visit(node: Ast.Expression, name: string, scope: Scope, given = lowerExpression(node, scope)): Visit {
  const term = asValues(given, scope);
  const steps = term.op === 'bag' ? term.steps : [];
  const from = term.op === 'bag' ? term.from : settle(term, undefined, node.span, scope);
  if (from?.type.kind === 'set') {
    const binding = { variable: scope.fresh(term.op === 'bag' ? 'row' : name), from };
    return {
      binding,
      item: follow(variable(binding.variable, memberType(from)), steps),
      steps,
      lets: 'lets' in term ? term.lets : undefined,
    };
  }
  if (term.op !== 'unknown') scope.error(node.span, `Expected a set, but got ${describe(term)}.`, notASetFix(term));
  return { binding: undefined, item: UNKNOWN, steps };
}

function notASetFix(term: Term): string {
  const isCount = isTyped(term) && term.type.kind === 'int';
  return isCount
    ? 'Write `range(n)` for the ints from 0 to n - 1.'
    : 'Give a class, `all (…)`, a field of a set, or `{a, b}`.';
}

/** Lowers `name in from where condition`, declaring the name in `inner`. */
export function lowerBinder({ name, from, where }: Ast.Binder, scope: Scope, inner: Scope): Visit {
  const visited = visit(from, name.text, scope);
  inner.declare(name, visited.item);
  if (!where) return visited;
  const condition = lowerAs(where, BOOL, 'the condition', inner);
  return { ...visited, binding: condition && visited.binding && { ...visited.binding, where: condition } };
}

/** Some of a bag's rows are a bag again. */
const someOf = (from: Expression, { steps, lets }: Visit): Term =>
  steps.length > 0 ? { op: 'bag', lets, from, steps } : from;

export function lowerAll({ binder, span }: Ast.ExpressionOf<'all'>, scope: Scope): Term {
  const visited = lowerBinder(binder, scope, scope.nested());
  const { binding } = visited;
  return binding
    ? someOf({ op: 'filter', ...binding, type: binding.from.type, at: positionOf(span) }, visited)
    : UNKNOWN;
}

/** Takes a leading `name in` off an argument. The parser has read `u in c ? A : B` as `(u in c) ? A : B`. */
export function splitBinder(node: Ast.Expression): Pick<Ast.Binder, 'name' | 'from'> | undefined {
  if (node.kind !== 'binary' && node.kind !== 'choose') return undefined;
  if (node.kind === 'binary' && node.operator.text === 'in' && node.left.kind === 'name')
    return { name: node.left, from: node.right };
  const split = splitBinder(node.kind === 'binary' ? node.left : node.condition);
  if (!split) return undefined;
  const span: Span = { ...node.span, from: split.from.span.from };
  return {
    ...split,
    from: node.kind === 'binary' ? { ...node, left: split.from, span } : { ...node, condition: split.from, span },
  };
}

export const startsWithBinder = (argument: Ast.Argument): boolean => splitBinder(argument.value) !== undefined;

function formOf(word: AggregateWord): string {
  if (word === 'COUNT' || word === 'ANY' || word === 'ONEOF')
    return `\`${word}(set)\` or \`${word}(u in set where condition)\``;
  const bound = `\`${word}(${word === 'LOWEST' ? 'k, ' : ''}u in set where condition, value)\``;
  if (word === 'MIN' || word === 'MAX') return `\`${word.toLowerCase()}(a, b)\`, \`${word}(set.field)\` or ${bound}`;
  return word.startsWith('ARG') || word === 'LOWEST' ? bound : `\`${word}(set.field)\` or ${bound}`;
}

export function lowerAggregate(word: AggregateWord, call: Ast.Call, scope: Scope): Term {
  const args = [...call.args];
  const count = word === 'LOWEST' ? args.shift() : undefined;
  const [source, given, ...extra] = args;
  const binder = source && splitBinder(source.value);
  const takesNoValue = word === 'COUNT' || word === 'ANY' || word === 'ONEOF';
  const ranks = word.startsWith('ARG') || word === 'LOWEST';
  if (
    !source ||
    extra.length > 0 ||
    count?.where ||
    given?.where ||
    (!binder && (given || source.where)) ||
    (given ? takesNoValue : ranks)
  ) {
    return scope.error(call.callee.span, `These are not the arguments that ${word} takes.`, `Write ${formOf(word)}.`);
  }

  const limit = count && lowerAs(count.value, INT, 'the count of LOWEST', scope);
  const inner = scope.nested();
  const whole = binder ? UNKNOWN : lowerExpression(source.value, scope);
  if (isList(whole) && (word === 'COUNT' || word === 'ANY'))
    return word === 'ANY' ? isPositive(apply('size', INT, whole)) : apply('size', INT, whole);
  const visited = binder
    ? lowerBinder({ ...binder, where: source.where }, scope, inner)
    : visit(source.value, 'each', scope, whole);
  const { binding, item, steps, lets = [] } = visited;
  const term = given ? lowerExpression(given.value, inner) : word === 'ONEOF' ? literal(0, INT) : item;
  if (!binding || term.op === 'unknown' || (count && !limit)) return UNKNOWN;
  const common = { op: 'aggregate', ...binding, at: positionOf(call.span) } as const;
  if (word === 'COUNT' || word === 'ANY') {
    const size: Expression = { ...common, function: 'count', type: INT };
    return withLets(lets, word === 'ANY' ? isPositive(size) : size);
  }

  const name = (word === 'ONEOF' ? 'argmin' : word.toLowerCase()) as AggregateFunction;
  const type = typing.aggregateType(name, memberType(binding.from), isTyped(term) ? term.type : undefined);
  if (typeof type === 'string') {
    const fix = given ? conversionFix(term, NUMBER) : `Write ${formOf(word)}.`;
    return scope.error(
      (given ?? source).value.span,
      `${word} takes ${type} for each member, but got ${describe(term)}.`,
      fix,
    );
  }
  const result: Expression = { ...common, function: name, value: term as Expression, limit, type };
  if (name === 'lowest') return someOf(result, visited);
  return withLets(lets, name === 'argmin' || name === 'argmax' ? follow(result, steps) : result);
}

export function lowerWithin({ sum, percent }: Ast.ExpressionOf<'within'>, scope: Scope): Term {
  const term = lowerExpression(sum, scope);
  if (!isTyped(term) || sum.kind !== 'call' || percent.kind !== 'number') return UNKNOWN;
  const { text, span } = sum.callee;
  if (aggregateWord(text) !== 'SUM' || scope.schema.callables.has(text))
    return scope.error(
      span,
      'Only a SUM can be approximate.',
      'Put `within` straight after `SUM(…)`, or leave it out.',
    );
  const within = Number(percent.text) / 100;
  if (!(within >= LIMITS.leastShare && within <= 1))
    return scope.error(percent.span, '`within` takes from 0.0001% to 100%.', 'Leave it out for an exact sum.');
  const type = term.type.kind === 'int' ? NUMBER : term.type;
  const approximate = (node: Expression): Expression =>
    node.op === 'let' ? { ...node, body: approximate(node.body), type } : ({ ...node, within, type } as Expression);
  return approximate(term);
}
