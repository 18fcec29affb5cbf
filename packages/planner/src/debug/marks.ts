// A question is answered by an action that gives to a hidden effect of each row in the answer. Such actions follow the
// phase's own steps and read its columns, and the planner indexes them as it does the game's.
import type { Effect, Program } from '@tercio/core';
import type { Compiler } from '../compile.js';
import type { CompiledStep } from '../loops/compiled.js';
import type { Action } from '../lower/routines.js';
import type { PlanOperator } from '../plan/plan.js';
import { schedule } from '../plan/schedule.js';
import { substitution } from '../terms/loops.js';
import type { Term } from '../terms/term.js';
import type { Question } from './questions.js';

/** Only their counts are used: whether a row is in the answer, and whether it is among those asked about. */
export const [MARK, CHOSEN] = ['step#mark', 'step#chosen'];

export function withMarks(program: Program): Program {
  const marks = [MARK, CHOSEN].map((name): Effect => ({ name, type: { kind: 'number' }, combiner: 'max' }));
  const classes = program.classes.map((definition) => ({ ...definition, effects: [...definition.effects, ...marks] }));
  return { ...program, classes };
}

/** Adds steps to a compiler, for a program `withMarks`. */
export class Marker {
  /** The table whose marks are an answer once this step has run. */
  readonly answers = new Map<CompiledStep, string>();
  private readonly compiler: Compiler;
  private readonly asked = new Map<string, CompiledStep>();

  constructor(compiler: Compiler) {
    this.compiler = compiler;
  }

  /**
   * Holds for every row. It keeps a question's aggregates apart from the game's, which have values only for the rows that
   * reach them.
   */
  readonly always = (variable: Term): Term => {
    const { terms, layouts } = this.compiler.lowering;
    const { slot } = layouts.get(variable.table!)!.effects.get(CHOSEN)!;
    return terms.compare('eq', terms.load(variable.table!, slot, variable), terms.zero);
  };

  /** The last step of those that answer the question. */
  ask({ id, phase }: PlanOperator, question: Question): CompiledStep {
    const { actor, loops, conditions, table, row } = question;
    const ids = (terms: readonly (Term | undefined)[]): unknown => terms.map((term) => term?.id);
    const bound = ids(loops.flatMap(({ variable, source }) => [variable, source]));
    const key = JSON.stringify([phase, actor, table, row.id, bound, ids(conditions)]);
    if (!this.asked.has(key)) {
      const { compiler } = this;
      const { steps, done } = compiler.phases[phase];
      const scheduled = schedule(compiler.lowering, { actions: [this.action(question)], updates: [] }, new Set(done));
      steps.push(...compiler.write(scheduled, () => id));
      this.asked.set(key, steps.at(-1)!);
      this.answers.set(steps.at(-1)!, table);
    }
    return this.asked.get(key)!;
  }

  private action({ actor, loops, conditions, table, row }: Question): Action {
    const { terms, layouts } = this.compiler.lowering;
    // With no actor, the rows of the one loop act.
    const renamed = loops.map(({ variable }) => (actor === undefined ? terms.me(table) : terms.fresh(variable.table)));
    const rename = substitution(
      terms,
      loops.map(({ variable }, i) => [variable, renamed[i]!]),
    );
    const kept = actor === undefined ? [] : loops.map(({ source }, i) => ({ variable: renamed[i]!, source }));
    const tests = [
      ...(actor === undefined ? [] : [this.isChosen(actor)]),
      ...conditions.map(rename),
      ...kept.flatMap(({ variable }) => (variable.table === undefined ? [] : [this.always(variable)])),
    ];
    const value = { op: 'literal', type: { kind: 'number' }, value: 0 } as const;
    return {
      actor: actor ?? table,
      statement: { kind: 'give', name: MARK, row: value, value },
      loops: kept.map(({ variable, source }) => ({ variable, source: source && rename(source) })),
      conditions: terms.conjuncts(terms.all(tests)),
      values: [terms.zero],
      order: [],
      give: { table, layout: layouts.get(table)!.effects.get(MARK)!, row: rename(row), count: terms.one },
      branches: [],
    };
  }

  private isChosen(table: string): Term {
    const { terms, layouts } = this.compiler.lowering;
    const { definition, effects } = layouts.get(table)!;
    const row = definition.global ? terms.onlyRow : terms.me(table);
    return terms.toBool(terms.load(table, effects.get(CHOSEN)!.countSlot, row));
  }
}
