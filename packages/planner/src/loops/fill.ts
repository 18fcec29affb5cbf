import type { Term } from '../terms/term.js';
import { INDEXED, LEFT_OUT, type Fill, type Register } from './compiled.js';
import { convert, int, op } from './loop-ir.js';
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

  /** The columns hold anything for rows that fail the conditions. Only a rare or heavy failure is worth a branch. */
  finish(conditions: readonly Term[], branches: boolean): Fill {
    const { terms } = this.unit;
    const writer = new Writer(this.unit);
    const state = this.stateColumn;
    const isHeavy = [...this.columns.keys()].some((term) => term.heavy);
    writer.eachRow(
      this.variable,
      (row) => {
        const holds = writer.term(terms.all(conditions));
        const fill = (): void => {
          for (const [term, register] of this.columns) writer.store(register, row, writer.term(term));
          if (state)
            writer.store(
              state.register,
              row,
              op('select', holds, convert('i32', writer.term(state.value)), int(LEFT_OUT)),
            );
        };
        if (branches || isHeavy)
          writer.branch(holds, fill, () => state && writer.store(state.register, row, int(LEFT_OUT)));
        else fill();
      },
      true,
    );
    const columns = [...this.columns].map(([{ type }, register]) => ({
      register,
      type: type === 'row' ? ('i32' as const) : ('f64' as const),
    }));
    return {
      kernel: writer.finish(),
      columns: state ? [...columns, { register: state.register, type: 'i32' }] : columns,
    };
  }
}
