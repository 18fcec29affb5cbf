import type { Expression, Operator, Type } from '@tercio/core';
import { conjunctsOf } from '@tercio/core/executor';

/**
 * A view rule asks "does this viewer see this row?". Most can be turned round, to "who sees this row?", and then one pass
 * serves all viewers. A condition is split at each `||` into clauses, and a row is shown if any of them shows it.
 */
export type Clause =
  /** A bool that is the same for every viewer; the one viewer, or -1; and a bool that has to be worked out for each. */
  | { readonly kind: 'all' | 'one' | 'each'; readonly value: Expression }
  /** The set of viewers. If it takes a join, `asked` is the bool for one viewer, which costs less where there are few. */
  | { readonly kind: 'many'; readonly value: Expression; readonly asked?: Expression };

export const VIEWER = 'viewer';
const [INT, BOOL] = [{ kind: 'int' }, { kind: 'bool' }] as const;
const INTS: Type = { kind: 'set', element: INT };
const MAX_INT = 0x7fff_ffff;

export const apply = (operator: Operator, type: Type, ...args: Expression[]): Expression => ({
  op: 'apply',
  operator,
  type,
  args,
});
export const int = (value: number): Expression => ({ op: 'literal', value, type: INT });
export const and = (a: Expression, b: Expression): Expression => apply('and', BOOL, a, b);
const NOBODY = apply('set', INTS);

type Node = Partial<Record<'op' | 'name' | 'variable', unknown>>;

export function someNode(tree: unknown, holds: (node: Node) => boolean): boolean {
  return (
    typeof tree === 'object' &&
    tree !== null &&
    (holds(tree) || Object.values(tree).some((inner) => someNode(inner, holds)))
  );
}

export function replaceNodes(tree: Expression, holds: (node: Node) => boolean, by: Expression): Expression {
  return JSON.parse(JSON.stringify(tree), (_key, node) => (node && holds(node) ? by : node));
}

const isViewer = ({ op, name }: Node): boolean => op === 'variable' && name === VIEWER;
const asksViewer = (tree: Expression): boolean => someNode(tree, isViewer);
const binds = (tree: Expression, name: string): boolean =>
  someNode(tree, (node) => node.variable === name || (node.op === 'let' && node.name === name));
const operands = (tree: Expression, operator: Operator): readonly Expression[] | undefined =>
  tree.op === 'apply' && tree.operator === operator ? tree.args : undefined;
/** Arithmetic on ints can give what no int field may hold, and no viewer equals. */
const fits = (value: Expression): Expression => apply('le', BOOL, apply('abs', INT, value), int(MAX_INT));
const isStored = ({ op }: Expression): boolean => op === 'field';

/** The `x` of `viewer == x`. */
function equalToViewer(tree: Expression): Expression | undefined {
  const [a, b] = operands(tree, 'eq') ?? [];
  const other = a && isViewer(a) ? b : b && isViewer(b) ? a : undefined;
  return other?.type.kind === 'int' && !asksViewer(other) ? other : undefined;
}

/** For `ANY(u in S where u.player == viewer && near)`, the players of the rows of S that are near. */
function joined(tree: Expression): Expression | undefined {
  const [count, zero] = operands(tree, 'gt') ?? [];
  if (count?.op !== 'aggregate' || count.function !== 'count' || zero?.op !== 'literal' || zero.value !== 0)
    return undefined;
  const { variable, from, where } = !count.where && count.from.op === 'filter' ? count.from : count;
  const parts = where ? conjunctsOf(where) : [];
  const [asking, another] = parts.filter(asksViewer);
  const value = asking && !another && !asksViewer(from) ? equalToViewer(asking) : undefined;
  if (!value) return undefined;
  const rest = [...parts.filter((part) => part !== asking), ...(isStored(value) ? [] : [fits(value)])];
  return {
    op: 'aggregate',
    function: 'collect',
    type: INTS,
    variable,
    from,
    value,
    ...(rest.length > 0 && { where: rest.reduce(and) }),
  };
}

/** The clause where this bool holds, and nothing elsewhere. */
export function guarded(clause: Clause, guard: Expression): Clause {
  const { kind, value } = clause;
  if (kind === 'one') return { kind, value: apply('choose', INT, guard, value, int(-1)) };
  if (kind !== 'many') return { kind, value: and(guard, value) };
  return { kind, value: apply('choose', INTS, guard, value, NOBODY), asked: clause.asked && and(guard, clause.asked) };
}

function split(tree: Expression): Clause[] {
  if (!asksViewer(tree)) return [{ kind: 'all', value: tree }];
  const either = operands(tree, 'or');
  if (either) return either.flatMap(split);
  if (tree.op === 'let' && isViewer(tree.value) && !binds(tree.body, tree.name))
    return split(replaceNodes(tree.body, ({ op, name }) => op === 'variable' && name === tree.name, tree.value));
  if (tree.op === 'let' && !asksViewer(tree.value)) {
    const within = (body: Expression): Expression => ({ ...tree, body, type: body.type });
    return split(tree.body).map((clause) => ({
      ...clause,
      value: within(clause.value),
      ...(clause.kind === 'many' && clause.asked && { asked: within(clause.asked) }),
    }));
  }
  const parts = conjunctsOf(tree);
  const [asking, another] = parts.filter(asksViewer);
  if (parts.length > 1 && !another) {
    const guard = parts.filter((part) => part !== asking).reduce(and);
    return split(asking!).map((clause) => guarded(clause, guard));
  }
  const one = equalToViewer(tree);
  if (one) return [{ kind: 'one', value: isStored(one) ? one : apply('choose', INT, fits(one), one, int(-1)) }];
  const [member, set] = operands(tree, 'in') ?? [];
  if (
    member &&
    isViewer(member) &&
    isStored(set!) &&
    !asksViewer(set!) &&
    JSON.stringify(set!.type) === JSON.stringify(INTS)
  )
    return [{ kind: 'many', value: set! }];
  const players = joined(tree);
  return [players ? { kind: 'many', value: players, asked: tree } : { kind: 'each', value: tree }];
}

export function clausesOf(where: Expression): Clause[] {
  return binds(where, VIEWER) ? [{ kind: 'each', value: where }] : split(where);
}
