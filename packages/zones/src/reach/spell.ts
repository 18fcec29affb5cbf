import type { Assignment, Binding, Expression } from '@tercio/core';
import { mapOperands, ME, operandsOf, reachable, type Graph } from './graph.js';

interface Spelled {
  readonly lets: readonly Assignment[];
  readonly value: Expression;
}

const nested = ({ lets, value }: Spelled): Expression =>
  lets.reduceRight((body, { name, value }) => ({ op: 'let', name, value, body, type: body.type }), value);

/** A graph's node as a tree, with a `let` for each part that is used twice. Written out, it could be vast. */
export function spell(graph: Graph, root: Expression): Spelled {
  const uses = new Map<Expression, number>();
  for (const node of reachable([root]))
    for (const operand of operandsOf(node)) uses.set(operand, (uses.get(operand) ?? 0) + 1);

  /** A set stays a query, and a plugin's column must stand in its call. */
  const deservesName = (node: Expression): boolean =>
    uses.get(node)! > 1 &&
    operandsOf(node).length > 0 &&
    node.type.kind !== 'set' &&
    !(node.op === 'aggregate' && node.function === 'each');

  function scope(top: Expression, bound: ReadonlySet<string>, outer: ReadonlyMap<Expression, Expression>): Spelled {
    const names = new Map(outer);
    const write = (node: Expression): Expression =>
      names.get(node) ??
      mapOperands(node, (operand, isInside) =>
        isInside ? nested(scope(operand, new Set([...bound, (node as Binding).variable]), names)) : write(operand),
      );
    const lets: Assignment[] = [];
    for (const node of reachable([top], new Set(outer.keys()))) {
      if (names.has(node) || !deservesName(node) || [...graph.freeIn(node)].some((name) => !bound.has(name))) continue;
      const name = `part#${graph.idOf(node)}`;
      lets.push({ name, value: write(node) });
      names.set(node, { op: 'variable', name, type: node.type });
    }
    return { lets, value: write(top) };
  }
  return scope(root, new Set([ME, ...graph.freeIn(root)]), new Map());
}

/** The same, as one expression. */
export const spellWhole = (graph: Graph, root: Expression): Expression => nested(spell(graph, root));
