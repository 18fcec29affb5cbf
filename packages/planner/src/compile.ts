import { laneCount, type Program } from '@tercio/core';
import type { SumForms } from '@tercio/core/executor';
import { writeActions, writeMerges } from './loops/actions.js';
import { writeQuery } from './loops/aggregates.js';
import type { CompiledFunctionIndex, CompiledProgram, CompiledStep } from './loops/compiled.js';
import { writeField, writeProbe } from './loops/fields.js';
import type { Operand } from './loops/loop-ir.js';
import { writeAct } from './loops/quick-gives.js';
import { SearchWriter } from './loops/search.js';
import { Unit } from './loops/unit.js';
import { writeUpdate } from './loops/updates.js';
import { encode, Writer } from './loops/writer.js';
import { Lowering, type KnownFunction } from './lower/expressions.js';
import { lowerProgram } from './lower/routines.js';
import { Outline } from './plan/outline.js';
import type { PlanOperator } from './plan/plan.js';
import { schedule, type Step } from './plan/schedule.js';
import type { Term } from './terms/term.js';

type PhaseName = PlanOperator['phase'];
type Unplaced<T> = T extends unknown ? Omit<T, 'operator' | 'partitions'> : never;

function describeIndex({ calls, functions, layouts }: Lowering, { value, table }: Term): CompiledFunctionIndex {
  const { parameters } = functions.get(calls[value as number]!.name)!;
  const slots = parameters
    .flatMap((parameter) => (parameter.kind === 'rows' ? parameter.fields : []))
    .flatMap(({ name, type }) => {
      const { slot } = layouts.get(table!)!.fields.get(name)!;
      return Array.from({ length: laneCount(type) }, (_, lane) => slot + lane);
    });
  return { site: value as number, table: table!, slots };
}

function writeStep(unit: Unit, lowering: Lowering, step: Step): Unplaced<CompiledStep> {
  const writer = new Writer(unit);
  const meOf = (table: string | undefined): Term | undefined =>
    table === undefined || lowering.layouts.get(table)!.definition.global ? undefined : unit.terms.me(table);
  switch (step.kind) {
    case 'query':
      return writeQuery(unit, step.query);
    case 'field':
      return writeField(unit, lowering, step);
    case 'probe':
      return writeProbe(unit, lowering, step);
    case 'join': {
      const { tests, actions } = step.join;
      const search = new SearchWriter(unit, step.join);
      search.candidates.addLoop('other', [], (inner, _me, eachCandidate) =>
        eachCandidate(() => inner.when(search.carefulTests(tests), () => writeActions(inner, actions, false))),
      );
      const compiled = search.finish();
      unit.merges.set(compiled.loops[0]!.kernel, writeMerges(unit, actions));
      return { kind: 'search', form: 'candidates', search: compiled };
    }
    case 'extend': {
      const { table, args } = step.definition;
      const register = unit.result(step.definition);
      const compute = (row: Operand): void =>
        writer.when(step.guard, () => writer.store(register, row, encode(writer.term(args[0]!))));
      // With no loop round it, a value that is computed once stays under its guard.
      if (table === undefined) compute(writer.from);
      else writer.eachRow(meOf(table), compute, true);
      const functionIndex = args[0]!.op === 'index' ? describeIndex(lowering, args[0]!) : undefined;
      return { kind: 'extend', table, kernel: writer.finish(), result: { register, empty: 0 }, functionIndex };
    }
    case 'act': {
      const act = writeAct(unit, meOf(step.table), step.actions);
      if (meOf(step.table)) unit.merges.set(act.kernel, writeMerges(unit, step.actions));
      return { kind: 'act', table: step.table, ...act };
    }
    case 'update':
      return {
        kind: 'update',
        table: step.update.table,
        kernel: writeUpdate(unit, meOf(step.update.table), step.update),
      };
  }
}

/** One checked program on its way to the loop IR. Step mode adds steps of its own before it finishes. */
export class Compiler {
  readonly lowering: Lowering;
  readonly outline = new Outline();
  /** Each phase's steps, and the definitions that they compute. */
  readonly phases: Readonly<Record<PhaseName, { readonly steps: CompiledStep[]; readonly done: Set<Term> }>>;
  private readonly unit: Unit;

  constructor(program: Program, functions: readonly KnownFunction[], sums: SumForms) {
    const lowering = (this.lowering = new Lowering(program, functions, sums));
    const written = lowerProgram(lowering);
    this.unit = new Unit(lowering.terms);
    const compilePhase = (phase: PhaseName) => {
      const done = new Set<Term>();
      const operatorOf = (step: Step): number => this.outline.add(phase, step, this.unit.innerLoops);
      return { done, steps: this.write(schedule(lowering, written[phase], done), operatorOf) };
    };
    this.phases = { query: compilePhase('query'), update: compilePhase('update') };
  }

  /** Writes steps that run one after another, and share their partitions. */
  write(steps: readonly Step[], operatorOf: (step: Step) => number): CompiledStep[] {
    const { unit } = this;
    unit.partitions.clear();
    return steps.map((step) => {
      [unit.newPartitions, unit.innerLoops] = [[], []];
      const compiled = writeStep(unit, this.lowering, step);
      return { ...compiled, partitions: unit.newPartitions, operator: operatorOf(step) };
    });
  }

  finish(): CompiledProgram {
    const { kernels, registers, inputs, deliveries, merges } = this.unit;
    return {
      kernels,
      registers,
      inputs: [...inputs.values()],
      deliveries,
      merges,
      calls: this.lowering.calls,
      fields: this.lowering.fields,
      query: this.phases.query.steps,
      update: this.phases.update.steps,
    };
  }
}
