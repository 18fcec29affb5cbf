import type { Execution } from '@tercio/core';
import type { CompiledProgram, CompiledStep } from '../loops/compiled.js';
import type { OperatorProfile } from '../plan/plan.js';
import type { Chooser } from './chooser.js';
import { FunctionIndices } from './function-indices.js';
import { buildPartition } from './inner-partition.js';
import type { KeptIndex } from './kept-index.js';
import type { Machine } from './machine.js';
import { runSearch } from './search-step.js';

export type Profiler = (operators: readonly OperatorProfile[]) => void;

/** Runs a compiled program's steps. `afterStep` may read and write the tables' columns between them. */
export function execute(
  machine: Machine,
  program: CompiledProgram,
  chooser: Chooser,
  profile?: Profiler,
  afterStep?: (step: CompiledStep) => void,
): Omit<Execution, 'close'> {
  const kept = new Map([...program.query, ...program.update].map((step) => [step, new Map<string, KeptIndex>()]));
  const functionIndices = new FunctionIndices(machine);
  let profiles: OperatorProfile[] = [];
  let suspects = 0;

  function runStep(step: CompiledStep): Omit<OperatorProfile, 'operator' | 'timeMs' | 'threads'> {
    for (const partition of step.partitions) buildPartition(machine, partition);
    if (step.kind === 'search') return runSearch(machine, step, chooser, kept.get(step)!);
    if (step.kind === 'field') return machine.fields.prepare(step);
    if (step.kind === 'probe') return machine.fields.probeAll(step);
    const probes = machine.count(step.table);
    machine.threads = machine.threadsFor(probes);
    if (step.kind === 'extend') {
      machine.placeResults([step.result], probes);
      machine.clearResults([step.result], probes);
    }
    if (step.kind === 'act' && step.quick && machine.fill(step.quick, probes) === 0) return { probes };
    suspects += machine.launch(step.kernel, probes);
    if (step.kind === 'extend' && step.functionIndex)
      return { probes, rows: functionIndices.provide(step.functionIndex, step.result.register) };
    return { probes };
  }

  function runPhase(steps: readonly CompiledStep[]): void {
    if (steps.length === 0) return;
    machine.beginPhase();
    try {
      for (const step of steps) {
        const began = profile ? performance.now() : 0;
        const report = runStep(step);
        machine.scratch.release();
        afterStep?.(step);
        if (profile)
          profiles.push({
            operator: step.operator,
            timeMs: performance.now() - began,
            threads: machine.threads,
            ...report,
          });
      }
    } catch (error) {
      machine.abortPhase();
      throw error;
    }
    machine.endPhase();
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
  };
}
