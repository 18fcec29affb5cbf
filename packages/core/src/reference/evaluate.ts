import { mapValues, type Aggregate } from '../fields/field-sum.js';
import { ExactSum } from '../math/exact-sum.js';
import { compareNumbers, product, toSet } from '../math/order.js';
import { mixDraw, siteKey } from '../math/random.js';
import type { Binding, Expression } from '../program/expression.js';
import { laneCount, type Type } from '../program/types.js';
import { isListOperator } from '../program/typing.js';
import { KEY_SLOT } from '../state/layout.js';
import type { Table } from '../state/table.js';
import { zeroOf, type Value } from '../state/value.js';
import type { WorldState } from '../state/world-state.js';
import { applyToLists } from './lists.js';
import { OPERATORS } from './operators.js';

/** Who acts: a row, with its key; a command, with its sender and its place among that sender's; or `start`. */
interface Actor {
  readonly state: WorldState;
  readonly keys: readonly number[];
  /** In `remove`: what the rules gave. */
  readonly next?: (field: string) => Value;
  readonly observer?: Observer;
  /** A command's way to pass over members that cannot meet a binding's condition. */
  readonly shortlist?: (binding: Binding, scope: Scope) => readonly number[] | undefined;
}

/** Sees what an expression reads, for a debugger. */
export interface Observer {
  read(table: Table, row: number, name: string, isEffect: boolean): void;
  /** Evaluates a binding's `where`. */
  test(where: Expression, scope: Scope): Value;
}

/** The names in scope, innermost first. */
export interface Scope {
  readonly actor: Actor;
  /** The members that the enclosing bindings are at, outermost first. */
  readonly path: readonly number[];
  readonly name?: string;
  readonly value?: Value;
  /** For a temporary column, its values by key. */
  readonly column?: Map<number, Value>;
  readonly outer?: Scope;
}

export function bind(scope: Scope, name: string, value: Value): Scope {
  return { actor: scope.actor, path: scope.path, name, value, outer: scope };
}

export function lookUp(scope: Scope, name: string, kind: 'value' | 'column'): Scope {
  while (scope.name !== name || scope[kind] === undefined) scope = scope.outer!;
  return scope;
}

/** A scope for each member that the binding selects. Rows that are absent from this world are passed over. */
export function select(binding: Binding, scope: Scope): Scope[] {
  const { variable, from, where } = binding;
  const { element } = from.type as Extract<Type, { kind: 'set' }>;
  const selected: Scope[] = [];
  for (const member of scope.actor.shortlist?.(binding, scope) ?? (evaluate(from, scope) as readonly number[])) {
    if (element.kind === 'ref' && scope.actor.state.tableOf(element).find(member) < 0) continue;
    const inner = { actor: scope.actor, path: [...scope.path, member], name: variable, value: member, outer: scope };
    if (!where || (scope.actor.observer?.test(where, inner) ?? evaluate(where, inner))) selected.push(inner);
  }
  return selected;
}

const withoutNull = (type: Type, members: readonly number[]): readonly number[] =>
  type.kind === 'set' && type.element.kind === 'ref' ? members.filter((key) => key !== 0) : members;

export function evaluate(node: Expression, scope: Scope): Value {
  const { state, keys } = scope.actor;
  switch (node.op) {
    case 'literal':
      return state.codec.constant(node.type, node.value);
    case 'variable':
      return lookUp(scope, node.name, 'value').value!;
    case 'let':
      return evaluate(node.body, bind(scope, node.name, evaluate(node.value, scope)));
    case 'me':
    case 'sender':
      return keys[0]!;
    case 'tick':
      return state.tick;
    case 'dt':
      return 1 / state.program.tickrate;
    case 'table':
      return [...state.tables.get(node.class)!.view(KEY_SLOT)];
    case 'global':
      return 0;
    case 'key':
      return evaluate(node.row, scope);
    case 'field':
    case 'effect':
    case 'assigned': {
      const table = state.tableOf(node.row.type);
      const row = table.find(evaluate(node.row, scope) as number);
      if (row < 0) return zeroOf(node.type);
      scope.actor.observer?.read(table, row, node.name, node.op !== 'field');
      if (node.op === 'assigned') return Number(table.at(table.layout.effects.get(node.name)!.countSlot, row) > 0);
      return table.read(node.type, table.layout[node.op === 'field' ? 'fields' : 'effects'].get(node.name)!.slot, row);
    }
    case 'column':
      return lookUp(scope, node.name, 'column').column!.get(evaluate(node.row, scope) as number) ?? zeroOf(node.type);
    case 'next':
      return scope.actor.next!(node.name);
    case 'draw': {
      const own = node.keys?.map((key) => evaluate(key, scope) as number) ?? [...keys, ...scope.path];
      return [state.tick, siteKey(node.site), ...own].reduce(mixDraw, state.seed);
    }
    case 'apply': {
      const { operator, args } = node;
      if (operator === 'and') return evaluate(args[0]!, scope) && evaluate(args[1]!, scope);
      if (operator === 'or') return evaluate(args[0]!, scope) || evaluate(args[1]!, scope);
      if (operator === 'choose') return evaluate(args[evaluate(args[0]!, scope) ? 1 : 2]!, scope);
      const values: Value[] = [];
      for (const argument of args) values.push(evaluate(argument, scope));
      if (isListOperator(operator)) return applyToLists(node, values);
      const result = (OPERATORS[operator] as (...args: Value[]) => Value)(...values);
      return operator === 'set' ? withoutNull(node.type, result as readonly number[]) : result;
    }
    case 'call':
      return state.call(
        node.name,
        node.args.map((argument) => argument.type),
        node.args.map((argument) => evaluate(argument, scope)),
      );
    case 'filter':
      return select(node, scope).map((inner) => inner.value as number);
    case 'aggregate':
      return node.within === undefined ? aggregate(node, scope) : approximate(node, scope);
  }
}

/** The plugin defines the result. The rows are the same for every actor, so the first to ask has them read. */
function approximate(node: Aggregate, scope: Scope): Value {
  const { fields } = scope.actor.state;
  const sum = fields.formOf(node);
  if ('op' in sum) return evaluate(sum, scope);
  const number = (part: Expression, inner = scope): number => evaluate(part, inner) as number;
  const probe = mapValues(sum.probe, number);
  // An observer is owed every read, and may come between phases.
  if (scope.actor.observer) fields.clear();
  const field = fields.fieldOf(sum, () => {
    const members = select(sum, scope);
    const rows = mapValues(sum.rows, (part) => members.map((inner) => number(part, inner)));
    return { parameters: sum.parameters.map((part) => number(part)), rows };
  });
  const lanes = fields.probe(field, probe, laneCount(node.type));
  return lanes.length === 1 ? lanes[0]! : lanes;
}

function aggregate(node: Aggregate, scope: Scope): Value {
  const members = select(node, scope);
  if (node.function === 'count') return members.length;
  const values = members.map((inner) => evaluate(node.value!, inner));
  const numbers = values as number[];
  /** The members from the best rank on. The sort is stable, so ties stay in key order. */
  const ranked = (sign: number): number[] =>
    numbers
      .map((_, i) => i)
      .sort((a, b) => compareNumbers(sign * numbers[a]!, sign * numbers[b]!))
      .map((i) => members[i]!.value as number);
  switch (node.function) {
    case 'sum':
    case 'avg': {
      const sums = Array.from({ length: laneCount(node.type) }, () => new ExactSum());
      for (const value of values)
        (typeof value === 'number' ? [value] : value).forEach((term, lane) => sums[lane]!.add(term));
      const divisor = node.function === 'avg' ? Math.max(values.length, 1) : 1;
      const lanes = sums.map((sum) => sum.value / divisor);
      return lanes.length === 1 ? lanes[0]! : lanes;
    }
    case 'min':
      return numbers.reduce((least, value) => Math.min(least, value), Infinity) + 0;
    case 'max':
      return numbers.reduce((most, value) => Math.max(most, value), -Infinity) + 0;
    case 'product':
      return product(numbers);
    case 'argmin':
      return ranked(1)[0] ?? 0;
    case 'argmax':
      return ranked(-1)[0] ?? 0;
    case 'lowest':
      return toSet(ranked(1).slice(0, Math.max(evaluate(node.limit!, scope) as number, 0)));
    case 'each':
      return values.flat();
    case 'collect':
      return withoutNull(node.type, toSet(numbers));
  }
}
