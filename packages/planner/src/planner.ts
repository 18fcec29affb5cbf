import {
  checkProgram,
  TercioError,
  type Execution,
  type Executor,
  type FunctionSignature,
  type IndexPlugin,
  type Program,
} from '@tercio/core';
import type { WorldState } from '@tercio/core/executor';
import { compileProgram } from './compile.js';
import type { CompiledStep } from './loops/compiled.js';
import type { OperatorProfile, Plan } from './plan/plan.js';
import { Chooser } from './runtime/chooser.js';
import { buildPartition } from './runtime/inner-partition.js';
import { Machine } from './runtime/machine.js';
import { partitionIndex } from './runtime/partition-index.js';
import { runSearch } from './runtime/search-step.js';

export interface PlannerOptions {
  /** With none, queries still run on partitions and give the same results. */
  readonly indices?: readonly IndexPlugin[];
  /** The most threads to use. */
  readonly threads?: number;
  /** Use this index wherever it accepts a query, whatever the cost. `partition` names the planner's own. */
  readonly force?: string;
  /** Called after each tick's update phase. */
  readonly profile?: (operators: readonly OperatorProfile[]) => void;
}

/** The program's relational plan. `functions` are the plugin functions that it calls. */
export function planProgram(program: Program, functions: readonly FunctionSignature[] = []): Plan {
  checkProgram(program, functions);
  return compileProgram(JSON.parse(JSON.stringify(program)) as Program).plan;
}

function execute(state: WorldState, chooser: Chooser, profile: PlannerOptions['profile']): Execution {
  const program = compileProgram(state.program);
  const machine = new Machine(state, program);
  let profiles: OperatorProfile[] = [];
  let suspects = 0;

  function runStep(step: CompiledStep): Omit<OperatorProfile, 'operator' | 'timeMs'> {
    for (const partition of step.partitions) buildPartition(machine, partition);
    if (step.kind === 'search') return runSearch(machine, step, chooser);
    const probes = machine.count(step.table);
    if (step.kind === 'extend') machine.openResult(step.result, probes);
    suspects += machine.launch(step.kernel, probes);
    return { probes };
  }

  function runPhase(steps: readonly CompiledStep[]): void {
    try {
      machine.beginPhase();
      for (const step of steps) {
        const began = profile ? performance.now() : 0;
        const report = runStep(step);
        machine.scratch.release();
        if (profile) profiles.push({ operator: step.operator, timeMs: performance.now() - began, ...report });
      }
    } finally {
      machine.endPhase();
    }
  }

  return {
    query() {
      profiles = [];
      runPhase(program.query);
    },
    update() {
      suspects = 0;
      runPhase(program.update);
      profile?.(profiles);
      return suspects === 0;
    },
    close() {},
  };
}

/** An executor that runs scripts as indexed, compiled queries. Its results are the reference executor's, bit for bit. */
export function planner({ indices = [], threads = 1, force, profile }: PlannerOptions = {}): Executor {
  const names = [partitionIndex, ...indices].map(({ name }) => name);
  if (force !== undefined && !names.includes(force)) {
    throw new TercioError(`There is no index ${JSON.stringify(force)} to force; there are ${names.join(', ')}.`, {
      code: 'usage',
    });
  }
  if (!Number.isInteger(threads) || threads < 1) {
    throw new TercioError(`threads must be a whole number from 1 up, but got ${threads}.`, { code: 'usage' });
  }
  return { name: 'planned', prepare: (state) => execute(state, new Chooser(indices, force), profile) };
}
