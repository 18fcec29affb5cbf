import {
  createWorld,
  TercioError,
  type Command,
  type Executor,
  type Program,
  type Snapshot,
  type WorldOptions,
} from '@tercio/core';
import { KEY_SLOT, type WorldState } from '@tercio/core/executor';
import { buildKernels, loadKernels } from '../backends/backend.js';
import { Compiler } from '../compile.js';
import type { CompiledStep } from '../loops/compiled.js';
import { writePlan } from '../plan/plan-writer.js';
import type { Plan } from '../plan/plan.js';
import { checkOptions, type PlannerOptions } from '../planner.js';
import { Chooser } from '../runtime/chooser.js';
import { execute } from '../runtime/execution.js';
import { createHost } from '../runtime/host.js';
import { Machine } from '../runtime/machine.js';
import { CHOSEN, MARK, Marker, withMarks } from './marks.js';
import { Questioner, ROLES, type Role } from './questions.js';
import { RowSet } from './row-set.js';

/** The rows at one operator in one tick. What is computed once, for no `me`, has neither `reached` nor `passed`. */
export interface Flow {
  /** The rows that came to it as `me`. */
  readonly reached?: RowSet;
  /** Those that met its condition, found a row in its search, or were changed or removed by its rules. */
  readonly passed?: RowSet;
  /** The rows that a search or a loop found for any of them. A nearest search finds only the rows that it picks. */
  readonly matched?: RowSet;
  /** The rows that an ARGMIN, ARGMAX, ONEOF, LOWEST or nearest search chose. */
  readonly picked?: RowSet;
  /** The rows whose effect a `combine` gave a value. */
  readonly given?: RowSet;
}

export interface OperatorFlow extends Flow {
  /** Unfused: one for each of the operator's origins, if it has several. The operator's own rows are their union. */
  readonly parts: readonly Flow[];
}

export interface StepperOptions
  extends Pick<PlannerOptions, 'indices' | 'backend' | 'force'>, Pick<WorldOptions, 'functions' | 'onFault'> {}

export interface Stepper {
  /** The same as `planProgram` gives. */
  readonly plan: Plan;
  /**
   * Replays the tick that follows the snapshot, and gives the rows at each operator of the plan. With `row`, a key or the
   * name of a global, only that row is followed as `me`; it still meets all the others.
   */
  trace(
    snapshot: Snapshot,
    options?: { readonly commands?: readonly Command[]; readonly row?: number | string },
  ): OperatorFlow[];
  close(): void;
}

type ByRole<Value> = { [Name in Role]?: Value };

const byRole = <Value>(valueOf: (role: Role) => Value | undefined): ByRole<Value> =>
  Object.fromEntries(ROLES.map((role) => [role, valueOf(role)]).filter(([, value]) => value)) as ByRole<Value>;

function choose({ tables }: WorldState, chosen: number | string | undefined): void {
  let isFound = chosen === undefined;
  for (const [name, table] of tables) {
    const { definition, effects } = table.layout;
    const column = table.view(effects.get(CHOSEN)!.countSlot).fill(Number(chosen === undefined));
    const row = definition.global ? (name === chosen ? 0 : -1) : typeof chosen === 'number' ? table.find(chosen) : -1;
    if (row >= 0) [column[row], isFound] = [1, true];
  }
  if (isFound) return;
  const message = typeof chosen === 'number' ? 'No row has the key' : 'There is no global';
  throw new TercioError(`${message} ${JSON.stringify(chosen)}.`, { code: 'data', path: ['row'] });
}

/** Step mode for one program. It compiles once, and then traces any number of ticks in a world of its own. */
export async function stepper(program: Program, options: StepperOptions = {}): Promise<Stepper> {
  const { indices = [], backend = 'wasm', force, functions: plugins, onFault } = options;
  checkOptions({ indices, backend, force });
  let plan!: Plan;
  let state!: WorldState;
  let asked!: ByRole<CompiledStep>[][];
  let keys = new Map<string, Float64Array>();
  const answers = new Map<CompiledStep, RowSet>();

  function harvest(step: CompiledStep, name: string | undefined): void {
    if (name === undefined) return;
    const table = state.tables.get(name)!;
    const marks = table.view(table.layout.effects.get(MARK)!.countSlot);
    const flags = new Uint8Array(marks.length);
    for (let row = 0; row < flags.length; row++) flags[row] = Number(marks[row]! > 0);
    marks.fill(0);
    answers.set(step, new RowSet(name, keys.get(name)!, flags));
  }

  const executor: Executor = {
    name: 'stepped',
    async prepare(given) {
      state = given;
      const compiler = new Compiler(state.program, [...state.functions.values()], state.fields.forms);
      plan = writePlan(compiler.lowering, compiler.outline);
      const marker = new Marker(compiler);
      const questioner = new Questioner(compiler.lowering, compiler.outline, marker.always);
      asked = plan.operators.map((operator) =>
        questioner.about(operator.id).map((part) => byRole((role) => part[role] && marker.ask(operator, part[role]))),
      );
      const compiled = compiler.finish();
      const functions = compiled.calls.map(({ name }) => state.functions.get(name)!.indexed);
      const host = createHost(state, compiled, functions);
      const kernels = loadKernels(await buildKernels(compiled.kernels, backend, false), state.arena, host.functions);
      const machine = new Machine(state, compiled, { kernels, host, functions, crew: undefined, threadedRows: 0 });
      const afterStep = (step: CompiledStep): void => harvest(step, marker.answers.get(step));
      return { ...execute(machine, compiled, new Chooser(indices, force), undefined, afterStep), close() {} };
    },
  };
  const world = await createWorld(withMarks(program), { executor, functions: plugins, onFault });

  function flowOf(steps: readonly ByRole<CompiledStep>[]): OperatorFlow {
    const parts = steps.map((part) => byRole((role) => part[role] && answers.get(part[role])));
    const union = (role: Role): RowSet | undefined => {
      const [first, ...rest] = new Set(parts.flatMap((part) => part[role] ?? []));
      return first && rest.reduce((a, b) => a.union(b), first);
    };
    return { ...byRole(union), parts: parts.length > 1 ? parts : [] };
  }

  return {
    plan,
    trace(snapshot, { commands = [], row } = {}) {
      world.restore(snapshot);
      const tick = world.begin();
      try {
        keys = new Map([...state.tables].map(([name, table]) => [name, table.view(KEY_SLOT).slice()]));
        tick.commands(commands);
        choose(state, row);
        tick.query();
        tick.combine();
        tick.update();
        return asked.map(flowOf);
      } finally {
        tick.abort();
        answers.clear();
      }
    },
    close: () => world.close(),
  };
}
