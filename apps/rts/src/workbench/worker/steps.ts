import type { Program } from '@tercio/core';
import {
  FUNCTIONS,
  INDICES,
  stepper,
  type Flow,
  type OperatorFlow,
  type Stepper,
} from '../../composition/workbench-worker.js';
import type { Hook } from '../../worker/api.js';

export type Role = keyof Flow;
export type ByRole<Value> = { readonly [Name in Role]?: Value };
export type Tally = ByRole<{ readonly class: string; readonly count: number }>;

export interface Trace {
  readonly tick: number;
  /** The row that was followed alone. Absent if it is no longer there. */
  readonly row?: number;
  readonly operators: readonly { readonly whole: Tally; readonly parts: readonly Tally[] }[];
}

function byRole<Value>({ parts: _, ...flow }: Partial<OperatorFlow>, valueOf: (rows: Required<Flow>[Role]) => Value) {
  return Object.fromEntries(Object.entries(flow).map(([role, rows]) => [role, valueOf(rows)])) as ByRole<Value>;
}

const tally = (flow: Flow): Tally => byRole(flow, (rows) => ({ class: rows.class, count: rows.count }));

/** Keeps the rows of a traced tick, so that the page gets only those of the operator on show. */
export class Steps {
  private readonly hook: Hook;
  private compiled: { readonly program: Program; readonly stepper: Stepper } | undefined;
  private flows: readonly OperatorFlow[] = [];

  constructor(hook: Hook) {
    this.hook = hook;
  }

  /** Of the tick that comes next, whose scripts read the state on show. */
  async trace(wanted: number | undefined): Promise<Trace> {
    const snapshot = this.hook.world.peek();
    const row = wanted && snapshot.tables.some(({ keys }) => keys.includes(wanted)) ? wanted : undefined;
    this.flows = await this.flowsOf(row);
    const operators = this.flows.map((flow) => ({ whole: tally(flow), parts: flow.parts.map(tally) }));
    return { tick: snapshot.tick, row, operators };
  }

  /** How many rows each operator has in the tick that comes next. A walk's own rows stay as they are. */
  async tallies(): Promise<Tally[]> {
    return (await this.flowsOf(undefined)).map(tally);
  }

  rows(operator: number, part: number | undefined): ByRole<Float64Array> {
    const flow = this.flows[operator];
    return byRole((part === undefined ? flow : flow?.parts[part]) ?? {}, (rows) => rows.keys());
  }

  end(): void {
    this.compiled?.stepper.close();
    [this.compiled, this.flows] = [undefined, []];
  }

  private async flowsOf(row: number | undefined): Promise<readonly OperatorFlow[]> {
    const { world, commands } = this.hook;
    const { program, onFault } = world;
    if (this.compiled?.program !== program) {
      this.end();
      this.compiled = { program, stepper: await stepper(program, { indices: INDICES, functions: FUNCTIONS, onFault }) };
    }
    return this.compiled.stepper.trace(world.peek(), { commands, row });
  }
}
