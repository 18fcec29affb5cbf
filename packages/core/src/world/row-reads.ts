// How an expression reads the rows of a table, each of which it sees as `variable`. What is interpreted for every row can
// then go to the columns, which is far quicker.
import { conjunctsOf } from '../program/conjuncts.js';
import type { Binding, Expression } from '../program/expression.js';
import { laneCount } from '../program/types.js';
import { evaluate, type Scope } from '../reference/evaluate.js';
import { KEY_SLOT } from '../state/layout.js';
import type { Table } from '../state/table.js';

const ATOMS: readonly Expression['op'][] = ['literal', 'variable', 'me', 'sender', 'tick', 'dt', 'global'];

const isRow = (node: Expression, variable: string): boolean => node.op === 'variable' && node.name === variable;

export const isScalar = ({ type }: Expression): boolean => !('element' in type) && laneCount(type) === 1;

/** Whether it is plainly the same for every row. */
export function isFixed(node: Expression, variable: string): boolean {
  if (node.op === 'apply') return node.args.every((each) => isFixed(each, variable));
  if (node.op === 'key' || node.op === 'field' || node.op === 'effect') return isFixed(node.row, variable);
  return ATOMS.includes(node.op) && !isRow(node, variable);
}

/** The first column of what is read straight off the row. */
export function slotOf(node: Expression, variable: string, { layout }: Table): number | undefined {
  if (isRow(node, variable)) return KEY_SLOT;
  if ((node.op !== 'field' && node.op !== 'effect') || !isRow(node.row, variable)) return undefined;
  return layout[node.op === 'field' ? 'fields' : 'effects'].get(node.name)!.slot;
}

/** For a condition with a part such as `u.player == sender`: the rows that meet that part, ascending. */
export function rowsByEquality(where: Expression, variable: string, table: Table, scope: Scope): number[] | undefined {
  for (const test of conjunctsOf(where)) {
    if (test.op !== 'apply' || test.operator !== 'eq' || !test.args.every(isScalar)) continue;
    const slot = test.args.map((each) => slotOf(each, variable, table)).find((each) => each !== undefined);
    const fixed = test.args.find((each) => isFixed(each, variable));
    if (slot === undefined || !fixed) continue;
    const [wanted, column] = [evaluate(fixed, scope) as number, table.view(slot)];
    const rows: number[] = [];
    for (let row = column.indexOf(wanted); row >= 0; row = column.indexOf(wanted, row + 1)) rows.push(row);
    return rows;
  }
  return undefined;
}

/** For a command's search of a whole class: the keys that `rowsByEquality` leaves. */
export function shortlist({ variable, from, where }: Binding, scope: Scope): number[] | undefined {
  if (from.op !== 'table' || !where) return undefined;
  const table = scope.actor.state.tables.get(from.class)!;
  return rowsByEquality(where, variable, table, scope)?.map((row) => table.at(KEY_SLOT, row));
}
