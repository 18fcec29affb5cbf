import type { Position } from '@tercio/core';
import type { InnerLoop } from '../loops/unit.js';
import type { Lowering } from '../lower/expressions.js';
import { termsOf, type Action } from '../lower/routines.js';
import { Describer, shownName } from '../terms/describe.js';
import { groupLeaders, recognisedArgmins } from '../terms/loops.js';
import { asLoop, definitionsIn, isOwnership, reachable, usesOnly, type Loop, type Term } from '../terms/term.js';
import { accessTerms, analyse, isBoxed, referenceJoin } from './access.js';
import { describeField, describeProbe } from './field-text.js';
import type { Origin, PlanOperator, Rewrite } from './plan.js';
import type { Query, Search } from './queries.js';
import type { Step } from './schedule.js';
import { findSieve } from './sieve.js';

/** What an operator describes: a step, an action, or all the conditions up to a select. A scan has none. */
export interface Subject {
  readonly step?: Step;
  readonly action?: Action;
  readonly conditions?: readonly Term[];
}

type Draft = Pick<PlanOperator, 'kind' | 'class' | 'text' | 'inputs'> & Partial<PlanOperator>;

const when = <Item>(condition: unknown, item: Item): Item[] => (condition ? [item] : []);

/** Tells apart the aggregates of one operator, of which there are fewer than letters. */
const letterOf = (place: number): string => 'abcdefghijklmnopqrstuvwxyz'[place]!;

/** Describes scheduled steps as relational operators. */
export class PlanWriter {
  readonly operators: PlanOperator[] = [];
  /** By operator, for step mode. */
  readonly subjects: Subject[] = [];
  private readonly lowering: Lowering;
  private readonly describer: Describer;
  private readonly sources = new Map<string, number>();
  private phase: PlanOperator['phase'] = 'query';

  constructor(lowering: Lowering) {
    this.lowering = lowering;
    this.describer = new Describer(lowering.layouts, lowering.program.enums, lowering.calls);
  }

  /** Returns the operator that the step's time belongs to. */
  add(phase: PlanOperator['phase'], step: Step, innerLoops: readonly InnerLoop[]): number {
    this.phase = phase;
    const push = (draft: Draft): number => this.push(this.withLoops(draft, innerLoops), { step });
    const { describer } = this;
    describer.beginStep(step.kind === 'query' || step.kind === 'join' || step.kind === 'field');
    switch (step.kind) {
      case 'query': {
        const id = push(this.query(step.query));
        const aggregates = step.query.parts.flatMap((part) => part.aggregates);
        aggregates.forEach(({ definition }, i) =>
          describer.name(definition, id, aggregates.length > 1 ? letterOf(i) : ''),
        );
        return id;
      }
      case 'field': {
        const [field] = step.definition.args as [Term];
        const inputs = [this.rowsOf(field.args[0]!.table!, []), ...this.inputsOf(field.args)];
        const id = push({ kind: 'extend', inputs, ...describeField(this.lowering, describer, field) });
        describer.name(step.definition, id);
        return id;
      }
      case 'probe': {
        const { definitions, guard } = step;
        const { table, args } = definitions[0]!;
        const inputs = [this.rowsOf(table!, guard), ...this.inputsOf(args)];
        const text = describeProbe(this.lowering, describer, args[0]!);
        const id = push({ kind: 'aggregate', class: table, inputs, rewrites: this.guardRewrites(guard), ...text });
        definitions.forEach((lane, i) => describer.name(lane, id, definitions.length > 1 ? `.${'xyz'[i]}` : ''));
        return id;
      }
      case 'join': {
        const { me, variable, tests, actions } = step.join;
        const search = this.search(step.join, tests, actions.flatMap(termsOf), false);
        const origins = [{ text: 'over', at: actions[0]!.overAt }];
        const id = push({ ...search, kind: 'join', form: 'candidates', text: `over u in ${variable.table}`, origins });
        for (const action of actions) this.action(me.table!, action, id);
        return id;
      }
      case 'extend': {
        const { table, args } = step.definition;
        const [body] = args as [Term];
        const isLoop = body.op === 'loop';
        const rewrites = [
          ...when<Rewrite>(table === undefined, 'hoist'),
          ...this.guardRewrites(step.guard),
          ...this.loopRewrites(step.definition),
        ];
        const inputs = [...(table === undefined ? [] : [this.rowsOf(table, step.guard)]), ...this.inputsOf([body])];
        const origins = isLoop ? [this.originOf(asLoop(body))] : [];
        const id = push({
          kind: isLoop ? 'aggregate' : 'extend',
          class: table,
          text: describer.text(body),
          inputs,
          rewrites,
          origins,
        });
        describer.name(step.definition, id);
        return id;
      }
      case 'act': {
        const inputs = [this.rowsOf(step.table, []), ...this.inputsOf(step.actions.flatMap(termsOf))];
        const origins = [
          {
            text: 'script',
            at: this.lowering.layouts.get(step.table)!.definition[phase === 'query' ? 'scripts' : 'onRemove'][0]?.at,
          },
        ];
        const id = push({
          kind: 'extend',
          class: step.table,
          text: `the conditions and values of ${step.table}'s statements`,
          inputs,
          origins,
        });
        for (const action of step.actions) if (!action.isRare) this.action(step.table, action, id);
        return id;
      }
      case 'update': {
        const { table, writes } = step.update;
        const { rules, remove } = this.lowering.layouts.get(table)!.definition;
        const origins = [
          ...rules.map(({ name, at }) => ({ text: shownName(name), at })),
          ...when(remove, { text: 'remove', at: remove?.at }),
        ];
        const inputs = [this.rowsOf(table, []), ...this.inputsOf(writes.map(({ value }) => value))];
        return push({
          kind: 'update',
          class: table,
          text: `${table}: ${origins.map(({ text }) => text).join(', ')}`,
          inputs,
          origins,
        });
      }
    }
  }

  private push(draft: Draft, subject: Subject): number {
    const id = this.subjects.push(subject) - 1;
    const { details = [], origins = [], rewrites = [], inputs } = draft;
    this.operators.push({
      id,
      phase: this.phase,
      ...draft,
      details,
      origins,
      rewrites: [...new Set(rewrites)],
      inputs: [...new Set(inputs)],
    });
    return id;
  }

  /** A long text is cut short, so only the tests tell two selects apart. */
  private shared(draft: Draft, tests: readonly Term[] = [], subject: Subject = {}): number {
    const key = JSON.stringify([this.phase, draft.class, draft.inputs, tests.map(({ id }) => id)]);
    if (!this.sources.has(key)) this.sources.set(key, this.push(draft, subject));
    return this.sources.get(key)!;
  }

  /** The operator that gives the rows which meet the conditions. */
  private rowsOf(
    table: string,
    conditions: readonly Term[],
    from = this.shared({ kind: 'scan', class: table, text: table, inputs: [] }),
    origins: Origin[] = [],
    subject: Subject = { conditions },
  ): number {
    const tests = conditions.filter((condition) => !isOwnership(condition));
    if (tests.length === 0) return from;
    const inputs = [from, ...this.inputsOf(tests)];
    const text = this.describer.conditions(tests);
    return this.shared({ kind: 'select', class: table, text, inputs, origins }, tests, subject);
  }

  private inputsOf(terms: readonly Term[]): number[] {
    return definitionsIn(terms).flatMap((definition) => this.describer.operatorOf(definition) ?? []);
  }

  private originOf(loop: Loop): Origin {
    return { text: this.describer.reduction(loop), at: loop.at };
  }

  private guardRewrites(guard: readonly Term[]): Rewrite[] {
    return when(!guard.every(isOwnership), 'guard-branch');
  }

  private loopRewrites(definition: Term): Rewrite[] {
    return when(recognisedArgmins.has(definition), 'argmin-from-min');
  }

  /** One select for each `if` or `over` round the action, so that actions in one branch share it. */
  private rowsReaching(table: string, action: Action, from: number): number {
    const { conditions, branches, statement } = action;
    const runs: { readonly at?: Position; readonly conditions: Term[] }[] = [];
    for (const condition of conditions) {
      const { at } = branches.find((branch) => branch.conditions.includes(condition)) ?? statement;
      if (runs.length === 0 || runs.at(-1)!.at !== at) runs.push({ at, conditions: [] });
      runs.at(-1)!.conditions.push(condition);
    }
    return runs.reduce((rows, run, i) => {
      const subject = { action, conditions: runs.slice(0, i + 1).flatMap((each) => each.conditions) };
      return this.rowsOf(table, run.conditions, rows, [{ text: 'branch', at: run.at }], subject);
    }, from);
  }

  private action(table: string, action: Action, from: number): void {
    const { statement, values, rewrite } = action;
    const origins = [{ text: statement.kind, at: statement.at }];
    const inputs = [this.rowsReaching(table, action, from)];
    const common = { class: table, inputs, origins, rewrites: rewrite ? [rewrite] : [] };
    if (statement.kind !== 'give') {
      const text = statement.kind === 'spawn' ? `spawn ${statement.class}` : `emit ${statement.event}`;
      this.push({ ...common, kind: 'output', text }, { action });
      return;
    }
    const { row, layout, table: target } = action.give!;
    const receiver = row.op === 'const' ? target : this.describer.text(row);
    const text = `${layout.effect.combiner.toUpperCase()} into ${receiver}.${shownName(statement.name)}`;
    const details = [this.describer.value(values, layout.effect.type)];
    this.push({ ...common, kind: 'combine', text, details }, { action });
  }

  private query(query: Query): Draft {
    const { describer } = this;
    const { parts, form, variable, access } = query;
    const aggregates = parts.flatMap((part) => part.aggregates);
    const used = aggregates.flatMap(({ value, mask }) => [value, mask]);
    const search = this.search(query, parts.at(-1)!.tests, used, form !== 'candidates');
    const lines = parts.flatMap(({ side, aggregates }) =>
      aggregates.map((aggregate) => {
        const of =
          access.split && parts.length > 1
            ? ` of ${side === 'same' ? 'the same partition' : 'the other partitions'}`
            : '';
        const where = aggregate.mask.op === 'const' ? '' : ` where ${describer.text(aggregate.mask)}`;
        return describer.reduction(aggregate) + of + where;
      }),
    );
    const rewrites: Rewrite[] = [
      ...when<Rewrite>(aggregates.length > 1, 'fuse-aggregates'),
      ...when<Rewrite>(form === 'nearest', 'nearest-search'),
      ...when<Rewrite>(parts.length > 1, 'partition-equal'),
      ...aggregates.flatMap(({ definition }) => this.loopRewrites(definition)),
    ];
    const what = lines.length === 1 ? lines[0]! : `${lines.length} aggregates`;
    return {
      ...search,
      kind: 'aggregate',
      form,
      text: `${what} over u in ${variable.table}`,
      details: [...(lines.length > 1 ? lines.map((line, i) => `${letterOf(i)}: ${line}`) : []), ...search.details!],
      origins: aggregates.map((aggregate) => this.originOf(aggregate)),
      rewrites: [...rewrites, ...search.rewrites!],
    };
  }

  /** `isAnswered` says that an index could give the result without visiting each match. */
  private search(
    { me, variable, guard, access }: Search,
    tests: readonly Term[],
    used: readonly Term[],
    isAnswered: boolean,
  ): Omit<Draft, 'kind' | 'text'> {
    const { rowFilter, keys, split, skip, axes, radiusSquared, regionConditions, residual } = access;
    const line = (label: string, conditions: readonly Term[]): string[] =>
      when(conditions.length > 0, `${label}: ${this.describer.conditions(conditions)}`);
    const region = `${radiusSquared ? 'disc' : 'box'} on ${axes.map(({ coordinate }) => this.describer.text(coordinate)).join(', ')}`;
    const all = [...rowFilter, ...keys.map(({ condition }) => condition), ...tests, ...used];
    const computesPerRow =
      rowFilter.length > 0 ||
      reachable(all).some(
        (term) => term.args.length > 0 && term.op !== 'load' && term.free.length > 0 && usesOnly(term, variable),
      );
    const sieved = residual.filter((condition) => condition === findSieve(residual, variable)?.condition);
    const narrows = keys.length > 0 || regionConditions.length > 0;
    return {
      class: me.table,
      inputs: [
        this.rowsOf(me.table!, guard),
        this.rowsOf(variable.table!, []),
        ...this.inputsOf([...all, ...accessTerms(access)]),
      ],
      details: [
        ...line('rows', rowFilter),
        ...line(
          'partition',
          [...keys, ...(split ? [split] : [])].map(({ condition }) => condition),
        ),
        ...line(region, regionConditions),
        ...line('leaving out one row', skip ? [skip.condition] : []),
        ...line('sieve', sieved),
        ...line(
          'each candidate',
          residual.filter((condition) => !sieved.includes(condition)),
        ),
      ],
      rewrites: [
        ...when<Rewrite>(keys.length > 0, 'partition-equal'),
        ...when<Rewrite>(split, 'partition-unequal'),
        ...when<Rewrite>(regionConditions.length > 0, 'bound-region'),
        ...when<Rewrite>(computesPerRow, 'hoist'),
        ...this.guardRewrites(guard),
      ],
      quadratic:
        narrows || isAnswered || guard.some((condition) => groupLeaders.has(condition))
          ? undefined
          : this.whyUnserved(variable, residual),
    };
  }

  private whyUnserved(variable: Term, residual: readonly Term[]): string {
    const cause =
      residual.length > 0
        ? `${this.describer.conditions(residual)} is not an equality, a range or a distance between a value of u and one of me`
        : 'no condition narrows the rows, and the result needs each pair';
    return `every ${variable.table} is visited for each row: ${cause}`;
  }

  private withLoops(draft: Draft, innerLoops: readonly InnerLoop[]): Draft {
    const [details, rewrites] = [new Set(draft.details), [...(draft.rewrites ?? [])]];
    let { quadratic } = draft;
    for (const { selection, source, repeats } of innerLoops) {
      const { variable, where } = selection;
      const served = this.describer.conditions(source.served);
      const isKeyed = source.kind === 'partition' && (source.keys.length > 0 || source.membership !== undefined);
      if (source.kind === 'row' || source.kind === 'set') details.add(`follows ${served}`);
      if (isKeyed) details.add(`partition: ${served}`);
      if (source.kind === 'row' || (isKeyed && source.keys.length > 0)) rewrites.push('partition-equal');
      if (source.kind === 'set' || (isKeyed && source.membership)) rewrites.push('partition-membership');
      if (!repeats || (source.kind !== 'scan' && source.kind !== 'partition')) continue;
      const access = analyse(this.lowering.terms, variable, where);
      if (isKeyed && (!isBoxed(access) || referenceJoin(variable, where))) continue;
      quadratic ??=
        access.residual.length > 0 && access.regionConditions.length === 0
          ? this.whyUnserved(variable, access.residual)
          : `every ${variable.table}${isKeyed ? ' of a partition' : ''} is visited for each outer row: an index serves a query that depends on one outer row, and this one is inside another loop`;
    }
    return { ...draft, details: [...details], rewrites, quadratic };
  }
}
