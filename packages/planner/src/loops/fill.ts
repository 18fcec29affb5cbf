import type { Term } from '../terms/term.js';
import { INDEXED, IRREGULAR, IRREGULAR_WEIGHT, LEFT_OUT, type Fill, type Register } from './compiled.js';
import { convert, float, int, type Operand } from './loop-ir.js';
import type { Unit } from './unit.js';
import { Writer } from './writer.js';

/** Collects terms of one row variable that are wanted as columns, and writes the kernel that computes them. */
export class FillWriter {
  private readonly unit: Unit;
  private readonly variable: Term;
  private readonly columns = new Map<Term, Register>();
  private stateColumn: { register: Register; value: Term } | undefined;

  constructor(unit: Unit, variable: Term) {
    this.unit = unit;
    this.variable = variable;
  }

  /** A column of doubles, or of ints for a row. What is a column already is not copied. */
  column(term: Term): Register {
    if (term.op === 'load' && term.args[0] === this.variable)
      return this.unit.column(term.table!, term.value as number);
    if (term.op === 'at' && term.type === 'f64' && term.args[1] === this.variable)
      return this.unit.result(term.args[0]!);
    if (!this.columns.has(term)) this.columns.set(term, this.unit.newRegister());
    return this.columns.get(term)!;
  }

  /** A column of ints: `value` where the conditions hold, and `LEFT_OUT` elsewhere. */
  state(value = this.unit.terms.number(INDEXED)): Register {
    this.stateColumn = { register: this.unit.newRegister(), value };
    return this.stateColumn.register;
  }

  /**
   * The columns hold anything for rows that fail the conditions. Only heavy terms are worth a branch. Unless the `gates` hold,
   * which are the same for every row, nothing is written and the tally is zero.
   */
  finish(conditions: readonly Term[], gates: readonly Term[] = []): Fill {
    const { terms } = this.unit;
    const writer = new Writer(this.unit);
    const state = this.stateColumn;
    const isHeavy = [...this.columns.keys()].some((term) => term.heavy);
    const fillRow = (row: Operand, tally: (mask: Operand, weight: Operand) => void): void => {
      const fill = (value: Term): void => {
        for (const [term, register] of this.columns) writer.store(register, row, writer.term(term));
        if (!state) return;
        writer.store(state.register, row, convert('i32', writer.term(value)));
        const is = (kind: number): Operand => writer.term(terms.compare('eq', value, terms.number(kind)));
        tally(is(INDEXED), float(1));
        if (state.value.op !== 'const') tally(is(IRREGULAR), float(IRREGULAR_WEIGHT));
      };
      const value = state?.value ?? terms.zero;
      const leaveOut = (): void => state && writer.store(state.register, row, int(LEFT_OUT));
      if (isHeavy) writer.when(conditions, () => fill(value), leaveOut);
      else fill(terms.select(terms.all(conditions), value, terms.number(LEFT_OUT)));
    };
    const kernel = writer.finishTally((tally) =>
      writer.when(gates, () => writer.eachRow(this.variable, (row) => fillRow(row, tally), true)),
    );
    const columns = [...this.columns].map(([{ type }, register]) => ({
      register,
      type: type === 'row' ? ('i32' as const) : ('f64' as const),
    }));
    return {
      kernel,
      columns: state ? [...columns, { register: state.register, type: 'i32' }] : columns,
    };
  }
}
