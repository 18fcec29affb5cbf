import { conjunctsOf } from '../program/conjuncts.js';
import type { Binding, Expression } from '../program/expression.js';
import { evaluate, type Scope } from '../reference/evaluate.js';
import { KEY_SLOT } from '../state/layout.js';

/**
 * For a search of a whole class with a condition such as `u.player == sender`: the keys that meet it, read off the column.
 * Commands are interpreted, which takes far longer for each row.
 */
export function shortlist({ variable, from, where }: Binding, scope: Scope): number[] | undefined {
  if (from.op !== 'table' || !where) return undefined;
  const isRow = (node: Expression): boolean => node.op === 'variable' && node.name === variable;
  const isFixed = (node: Expression): boolean => ['sender', 'literal', 'variable'].includes(node.op) && !isRow(node);
  for (const test of conjunctsOf(where)) {
    if (test.op !== 'apply' || test.operator !== 'eq') continue;
    const field = test.args.find((node) => node.op === 'field' && isRow(node.row));
    const fixed = test.args.find(isFixed);
    const wanted = fixed && evaluate(fixed, scope);
    if (field?.op !== 'field' || typeof wanted !== 'number') continue;
    const table = scope.actor.state.tables.get(from.class)!;
    const column = table.view(table.layout.fields.get(field.name)!.slot);
    const keys: number[] = [];
    for (let row = column.indexOf(wanted); row >= 0; row = column.indexOf(wanted, row + 1))
      keys.push(table.at(KEY_SLOT, row));
    return keys;
  }
  return undefined;
}
