import type { Position } from '@tercio/core';
import type { InnerLoop } from '../loops/unit.js';
import type { Action } from '../lower/routines.js';
import { isOwnership, type Term } from '../terms/term.js';
import type { PlanOperator } from './plan.js';
import type { Step } from './schedule.js';

/** What an operator stands for. */
type Subject =
  | { readonly kind: 'scan' }
  | { readonly kind: 'step'; readonly innerLoops: readonly InnerLoop[] }
  | { readonly kind: 'action'; readonly action: Action }
  | ({ readonly kind: 'select'; readonly tests: readonly Term[] } & Branch);

/** All the conditions up to a select. One that stands round an action has the place of its `if` or `over`. */
interface Branch {
  readonly conditions: readonly Term[];
  readonly action?: Action;
  readonly at?: Position;
}

export type OutlineNode = Subject & {
  readonly id: number;
  readonly phase: PlanOperator['phase'];
  /** The step that it is, or that first needed it. */
  readonly step: Step;
  /** The class whose rows act as `me`. */
  readonly table: string | undefined;
  /** The operators whose rows it reads, with those of `me` first. */
  readonly sources: readonly number[];
};

/**
 * Numbers a plan's operators and says whose rows each reads. That is all that a running game needs of them, so its bundle
 * leaves out plan-writer.ts, which puts them into words.
 */
export class Outline {
  readonly nodes: OutlineNode[] = [];
  private readonly shared = new Map<string, number>();
  private current!: Pick<OutlineNode, 'phase' | 'step'>;

  /** Returns the operator that the step's time belongs to. */
  add(phase: PlanOperator['phase'], step: Step, innerLoops: readonly InnerLoop[]): number {
    this.current = { phase, step };
    const [table, sources] = this.sourcesOf(step);
    const id = this.push({ kind: 'step', innerLoops }, table, sources);
    const actions = step.kind === 'join' ? step.join.actions : step.kind === 'act' ? step.actions : [];
    for (const action of actions) {
      if (!action.isRare) this.push({ kind: 'action', action }, table, [this.rowsReaching(table!, action, id)]);
    }
    return id;
  }

  private sourcesOf(step: Step): [table: string | undefined, sources: number[]] {
    const rowsOf = (table: string | undefined, guard: readonly Term[] = []): number[] =>
      table === undefined ? [] : [this.select(table, this.share({ kind: 'scan' }, table, []), guard)];
    switch (step.kind) {
      case 'query':
      case 'join': {
        const { me, variable, guard } = step.kind === 'query' ? step.query : step.join;
        return [me.table, [...rowsOf(me.table, guard), ...rowsOf(variable.table)]];
      }
      case 'field':
        return [undefined, rowsOf(step.definition.args[0]!.args[0]!.table)];
      case 'probe':
      case 'extend': {
        const { table } = step.kind === 'probe' ? step.definitions[0]! : step.definition;
        return [table, rowsOf(table, step.guard)];
      }
      case 'act':
      case 'update': {
        const { table } = step.kind === 'act' ? step : step.update;
        return [table, rowsOf(table)];
      }
    }
  }

  /** One select for each `if` or `over` round the action, so that actions in one branch share it. */
  private rowsReaching(table: string, action: Action, rows: number): number {
    const { conditions, branches, statement } = action;
    const places = conditions.map((test) => (branches.find((each) => each.conditions.includes(test)) ?? statement).at);
    let first = 0;
    places.forEach((at, i) => {
      if (i + 1 < places.length && places[i + 1] === at) return;
      const branch = { conditions: conditions.slice(0, i + 1), action, at };
      rows = this.select(table, rows, conditions.slice(first, i + 1), branch);
      first = i + 1;
    });
    return rows;
  }

  /** The operator that gives those of another's rows which meet the conditions. */
  private select(table: string, rows: number, conditions: readonly Term[], branch: Branch = { conditions }): number {
    const tests = conditions.filter((condition) => !isOwnership(condition));
    return tests.length === 0 ? rows : this.share({ kind: 'select', tests, ...branch }, table, [rows], tests);
  }

  private share(subject: Subject, table: string, sources: number[], tests: readonly Term[] = []): number {
    const key = JSON.stringify([this.current.phase, table, sources, tests.map(({ id }) => id)]);
    if (!this.shared.has(key)) this.shared.set(key, this.push(subject, table, sources));
    return this.shared.get(key)!;
  }

  private push(subject: Subject, table: string | undefined, sources: number[]): number {
    return this.nodes.push({ ...subject, ...this.current, id: this.nodes.length, table, sources }) - 1;
  }
}
