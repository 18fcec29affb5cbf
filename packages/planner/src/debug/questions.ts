// Says which rows stand in each role at each operator, in the terms that the operator itself was planned from.
import type { Lowering } from '../lower/expressions.js';
import type { Action } from '../lower/routines.js';
import type { Outline } from '../plan/outline.js';
import type { Step } from '../plan/schedule.js';
import { reduce } from '../terms/loops.js';
import { asLoop, uses, type Loop, type Term } from '../terms/term.js';
import type { Terms } from '../terms/terms.js';

export const ROLES = ['reached', 'passed', 'matched', 'picked', 'given'] as const;
export type Role = (typeof ROLES)[number];

/** Each `me` of the actor, with each member of the loops, that meets the conditions. What is computed once has no actor. */
interface Tuples extends Pick<Action, 'loops' | 'conditions'> {
  readonly actor: string | undefined;
}

/** The rows of `table` that `row` is in any of the tuples. */
export interface Question extends Tuples {
  readonly table: string;
  readonly row: Term;
}

type Questions = { readonly [Name in Role]?: Question };

const NONE: Pick<Tuples, 'loops' | 'conditions'> = { loops: [], conditions: [] };

export class Questioner {
  private readonly lowering: Lowering;
  private readonly terms: Terms;
  private readonly outline: Outline;
  private readonly always: (variable: Term) => Term;

  /** `always` gives a condition that every row meets, and that no query of the program has. */
  constructor(lowering: Lowering, outline: Outline, always: (variable: Term) => Term) {
    this.lowering = lowering;
    this.terms = lowering.terms;
    this.outline = outline;
    this.always = always;
  }

  /** One set of questions, or one for each origin of an operator that has several. */
  about(id: number): Questions[] {
    const node = this.outline.nodes[id]!;
    const { table: actor, sources } = node;
    if (node.kind === 'step') return this.ofStep(node.step);
    if (node.kind === 'scan') return [this.through({ actor, ...NONE })];

    const { action } = node;
    const conditions = node.kind === 'select' ? node.conditions : undefined;
    const reached = this.about(sources[0]!)[0]!.passed;
    const outer = this.joinAbove(id) ?? NONE;
    const all = action?.loops ?? [];
    // A select stands inside the loops up to the last that it reads.
    const last = all.findLastIndex(({ variable }) => conditions?.some((test) => uses(test, variable)) ?? true);
    const tuples = {
      actor,
      loops: [...outer.loops, ...all.slice(0, last + 1)],
      conditions: [...outer.conditions, ...(conditions ?? action!.conditions)],
    };
    const passed = this.actors(tuples);
    if (conditions) return [{ reached, passed, matched: this.members(tuples) }];
    const { give } = action!;
    return [{ reached, passed, given: give && { ...tuples, table: give.table, row: give.row } }];
  }

  private ofStep(step: Step): Questions[] {
    switch (step.kind) {
      case 'query':
        return step.query.parts
          .flatMap(({ aggregates }) => aggregates)
          .map((each) => this.ofLoop(each, each.definition, each.guard, each.form === 'nearest'));
      case 'extend': {
        const { definition, guard } = step;
        const [body] = definition.args as [Term];
        if (body.op === 'loop') return [this.ofLoop(asLoop(body), definition, guard, false)];
        return [this.through({ actor: definition.table, loops: [], conditions: guard })];
      }
      case 'field': {
        const [variable, condition] = step.definition.args[0]!.args as [Term, Term];
        return [{ matched: this.members({ actor: undefined, loops: [{ variable }], conditions: [condition] }) }];
      }
      case 'probe':
        return [this.through({ actor: step.definitions[0]!.table, loops: [], conditions: step.guard })];
      case 'join': {
        const pairs = this.pairsOf(step);
        const reached = this.actors({ ...pairs, loops: [], conditions: step.join.guard });
        return [{ reached, passed: this.actors(pairs), matched: this.members(pairs) }];
      }
      case 'act':
        return [this.through({ actor: step.table, ...NONE })];
      case 'update':
        return this.changes(step.update.table).map((condition) => {
          const rows = { actor: step.update.table, loops: [], conditions: [step.update.owned] };
          const changed = { ...rows, conditions: [...rows.conditions, condition] };
          return { reached: this.actors(rows), passed: this.actors(changed) };
        });
    }
  }

  private ofLoop(loop: Loop, definition: Term, guard: readonly Term[], isNearest: boolean): Questions {
    const { terms } = this;
    const { variable, source, where, reduction } = loop;
    const actor = definition.table;
    const among = (tests: readonly Term[]): Tuples => ({
      actor,
      loops: [{ variable, source }],
      conditions: [...guard, ...tests],
    });
    const result = terms.at(definition, actor === undefined ? terms.onlyRow : terms.me(actor));
    const key = terms.keyOf(variable);
    const is = (row: Term): Tuples => among([terms.compare('eq', key, terms.keyOf(row, variable.table))]);
    let picks: Tuples | undefined;
    if (reduction === 'lowest') picks = among([terms.make('has', 'bool', [result, key])]);
    else if (reduction === 'argmin') picks = is(result);
    else if (isNearest)
      picks = is(reduce(terms, { ...loop, reduction: 'argmin', where: [...where, this.always(variable)] }));
    // A nearest search looks no further than the rows that it picks, and may have no range at all.
    const matches = isNearest ? picks! : among(where);
    return {
      reached: this.actors({ actor, loops: [], conditions: guard }),
      passed: this.actors(matches),
      matched: this.members(matches),
      picked: picks && this.members(picks),
    };
  }

  private pairsOf({ join }: Extract<Step, { kind: 'join' }>): Tuples {
    const { me, variable, guard, access, tests } = join;
    const conditions = [...guard, ...access.rowFilter, ...access.keys.map(({ condition }) => condition), ...tests];
    return { actor: me.table, loops: [{ variable }], conditions };
  }

  /** The pairs of the join whose body holds this select, combine or output. */
  private joinAbove(id: number): Tuples | undefined {
    const { kind, step, sources } = this.outline.nodes[id]!;
    if (kind === 'step') return step.kind === 'join' ? this.pairsOf(step) : undefined;
    return kind === 'scan' ? undefined : this.joinAbove(sources[0]!);
  }

  /** For each rule, that it gave its field a new value, and then that the row is removed. */
  private changes(table: string): Term[] {
    const { terms } = this;
    const { definition, fields, removedSlot } = this.lowering.layouts.get(table)!;
    const load = (slot: number): Term => terms.load(table, slot, this.rowOf(table), false);
    const hasMore = (a: Term, b: Term): Term =>
      terms.toBool(terms.make('size', 'f64', [terms.costly('setminus', [a, b])]));
    const changed = definition.rules.map(({ name }) => {
      const { field, slot, nextSlot, lanes } = fields.get(name)!;
      const differences = Array.from({ length: lanes }, (_, lane) => {
        const [old, next] = [load(slot + lane), load(nextSlot! + lane)];
        if (field.type.kind === 'set') return terms.any([hasMore(old, next), hasMore(next, old)]);
        return terms.not(terms.compare('eq', old, next));
      });
      return terms.any(differences);
    });
    return removedSlot === undefined ? changed : [...changed, terms.toBool(load(removedSlot))];
  }

  private rowOf(table: string): Term {
    return this.lowering.layouts.get(table)!.definition.global ? this.terms.onlyRow : this.terms.me(table);
  }

  private actors(tuples: Tuples): Question | undefined {
    return tuples.actor === undefined ? undefined : { ...tuples, table: tuples.actor, row: this.rowOf(tuples.actor) };
  }

  /** The rows of the innermost loop over a table. */
  private members(tuples: Tuples): Question | undefined {
    const { variable } = tuples.loops.findLast(({ variable }) => variable.table !== undefined) ?? {};
    return variable && { ...tuples, table: variable.table!, row: variable };
  }

  private through(tuples: Tuples): Questions {
    return { reached: this.actors(tuples), passed: this.actors(tuples) };
  }
}
