// Censuses and commands search all of a zone's rows outside the planner. Reading columns is far faster than interpreting.
import { laneCount, type Expression } from '@tercio/core';
import {
  bind,
  conjunctsOf,
  evaluate,
  KEY_SLOT,
  OPERATORS,
  READ_ONLY_SLOT,
  type Scope,
  type Table,
} from '@tercio/core/executor';
import { isApply, operandsOf } from '../reach/graph.js';

type OfRow = (row: number) => number;

const AXES = ['x', 'y', 'z'];
const PLAIN_OPS = ['literal', 'variable', 'me', 'sender', 'tick', 'dt', 'global', 'key', 'field', 'effect', 'apply'];

const isScalar = ({ type }: Expression): boolean => !('element' in type) && laneCount(type) === 1;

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
    // With no equality to go by, the own rows are the candidates.
    const [slot, wanted] = this.equalityIn(where) ?? [READ_ONLY_SLOT, 0];
    const candidates: number[] = [];
    const column = table.view(slot);
    for (let row = 0; row < column.length; row++) if (column[row] === wanted) candidates.push(row);
    return candidates.filter((row) => table.at(READ_ONLY_SLOT, row) === 0 && meets(row));
  }

  /** One lane of a number or a vector. */
  lane(node: Expression, lane = 0): OfRow {
    const { table, variable, scope } = this;
    const slot = this.slotOf(node);
    if (slot !== undefined) return (row) => table.at(slot + lane, row);
    const interpret = (inner: Scope): number => {
      const value = evaluate(node, inner);
      return typeof value === 'number' ? value : value[lane]!;
    };
    if (this.isFixed(node)) {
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

  private isMember(node: Expression): boolean {
    return node.op === 'variable' && node.name === this.variable;
  }

  /** Whether it is the same for every row. */
  private isFixed(node: Expression): boolean {
    return PLAIN_OPS.includes(node.op) && !this.isMember(node) && operandsOf(node).every((each) => this.isFixed(each));
  }

  /** The first column of what is read straight off the row. */
  private slotOf(node: Expression): number | undefined {
    if (this.isMember(node)) return KEY_SLOT;
    if ((node.op !== 'field' && node.op !== 'effect') || !this.isMember(node.row)) return undefined;
    return this.table.layout[node.op === 'field' ? 'fields' : 'effects'].get(node.name)!.slot;
  }

  /** A column, and what it holds in every row that meets the condition. */
  private equalityIn(where: Expression): [slot: number, wanted: number] | undefined {
    for (const test of conjunctsOf(where)) {
      if (!isApply(test, 'eq') || !test.args.every(isScalar)) continue;
      const slot = test.args.map((each) => this.slotOf(each)).find((each) => each !== undefined);
      const fixed = test.args.find((each) => this.isFixed(each));
      if (slot !== undefined && fixed) return [slot, evaluate(fixed, this.scope) as number];
    }
    return undefined;
  }
}
