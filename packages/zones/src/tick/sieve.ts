// Censuses and commands search all of a zone's rows outside the planner. Reading columns is far faster than interpreting.
import type { Expression } from '@tercio/core';
import {
  bind,
  evaluate,
  isFixed,
  isScalar,
  KEY_SLOT,
  OPERATORS,
  READ_ONLY_SLOT,
  rowsByEquality,
  slotOf,
  type Scope,
  type Table,
} from '@tercio/core/executor';

type OfRow = (row: number) => number;

const AXES = ['x', 'y', 'z'];

/** Evaluates expressions for rows of one table, each of which they see as `variable`. */
export class Sieve {
  private readonly table: Table;
  private readonly variable: string;
  private readonly scope: Scope;

  constructor(table: Table, variable: string, scope: Scope) {
    this.table = table;
    this.variable = variable;
    this.scope = scope;
  }

  /** The zone's own rows that meet a condition, ascending. */
  rows(where: Expression): number[] {
    const { table } = this;
    const meets = this.lane(where);
    const candidates = rowsByEquality(where, this.variable, table, this.scope);
    if (candidates) return candidates.filter((row) => table.at(READ_ONLY_SLOT, row) === 0 && meets(row));
    const rows: number[] = [];
    for (let row = 0; row < table.count; row++) if (table.at(READ_ONLY_SLOT, row) === 0 && meets(row)) rows.push(row);
    return rows;
  }

  /** One lane of a number or a vector. */
  lane(node: Expression, lane = 0): OfRow {
    const { table, variable, scope } = this;
    const slot = slotOf(node, variable, table);
    if (slot !== undefined) return (row) => table.at(slot + lane, row);
    const interpret = (inner: Scope): number => {
      const value = evaluate(node, inner);
      return typeof value === 'number' ? value : value[lane]!;
    };
    if (isFixed(node, variable)) {
      const value = interpret(scope);
      return () => value;
    }
    return this.operation(node) ?? ((row) => interpret(bind(scope, variable, table.at(KEY_SLOT, row))));
  }

  private operation(node: Expression): OfRow | undefined {
    if (node.op !== 'apply' || !isScalar(node)) return undefined;
    const { operator, args } = node;
    if (AXES.includes(operator)) return this.lane(args[0]!, AXES.indexOf(operator));
    if (!args.every(isScalar)) return undefined;
    const [a, b, c] = args.map((each) => this.lane(each)) as [OfRow, OfRow, OfRow];
    if (operator === 'and') return (row) => a(row) && b(row);
    if (operator === 'or') return (row) => a(row) || b(row);
    if (operator === 'choose') return (row) => (a(row) ? b(row) : c(row));
    const operate = (OPERATORS as Record<string, unknown>)[operator] as (...args: number[]) => number;
    if (args.length === 1) return (row) => operate(a(row));
    return args.length === 2 ? (row) => operate(a(row), b(row)) : undefined;
  }
}
