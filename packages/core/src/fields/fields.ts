import type { Arena } from '../memory/arena.js';
import { indexContext } from '../memory/index-context.js';
import { Scratch } from '../memory/scratch.js';
import type { FieldPlugin, FieldPoints, FieldValues } from '../ports/field-plugin.js';
import type { IndexContext } from '../ports/index-plugin.js';
import type { Expression } from '../program/expression.js';
import type { Program } from '../program/program.js';
import { mapValues, type Aggregate, type FieldSum, type SumForms } from './field-sum.js';
import { fieldPluginFor, pairByPair, readSums } from './forms.js';

/** One world's approximate sums, and the means to build and probe their fields on the calling thread. */
export class Fields {
  readonly plugin: FieldPlugin | undefined;
  readonly forms: SumForms;
  private readonly built = new Map<FieldSum, unknown>();
  private readonly scratch: Scratch;
  private readonly context: IndexContext;

  constructor(program: Program, arena: Arena, plugins: readonly object[]) {
    this.plugin = fieldPluginFor(program, plugins);
    this.forms = this.plugin ? readSums(program, this.plugin).forms : new Map();
    this.scratch = new Scratch(arena);
    this.context = indexContext(arena, { scratch: this.scratch });
  }

  /** Outside the two phases, as in a command, the rows may change between any two sums, so no field is built. */
  formOf(sum: Aggregate): Expression | FieldSum {
    return this.forms.get(sum) ?? pairByPair(sum);
  }

  /** The sum's field, which is built from what `read` gives unless there is one already. */
  fieldOf(sum: FieldSum, read: () => { parameters: readonly number[]; rows: FieldValues<readonly number[]> }): unknown {
    if (!this.built.has(sum)) {
      const { parameters, rows } = read();
      this.built.set(sum, this.plugin!.build(this.context, sum.shape, parameters, this.store(rows)));
    }
    return this.built.get(sum);
  }

  /** The lanes of one probe's result. */
  probe(field: unknown, probe: FieldValues<number>, lanes: number): number[] {
    const mark = this.scratch.mark();
    const results = Array.from({ length: lanes }, () => this.column([0]));
    this.plugin!.probe(this.context, field, this.store(mapValues(probe, (value) => [value])), results);
    const totals = results.map((column) => this.context.memory.f64[column]!);
    this.scratch.release(mark);
    return totals;
  }

  /** Drops the fields. Call it when a phase begins. */
  clear(): void {
    this.built.clear();
    this.scratch.release();
  }

  private column(values: readonly number[]): number {
    const column = this.scratch.floats(values.length);
    this.context.memory.f64.set(values, column);
    return column;
  }

  private store(values: FieldValues<readonly number[]>): FieldPoints {
    const count = values.weight.length;
    const state = this.scratch.ints(count);
    this.context.memory.i32.fill(0, state, state + count);
    return { ...mapValues(values, (column) => this.column(column)), count, state };
  }
}
