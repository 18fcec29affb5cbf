import type { InnerLoop } from '../loops/unit.js';
import type { Lowering } from '../lower/expressions.js';
import { termsOf, type Action } from '../lower/routines.js';
import { Describer, shownName } from '../terms/describe.js';
import { groupLeaders, recognisedArgmins } from '../terms/loops.js';
import { asLoop, definitionsIn, isOwnership, reachable, usesOnly, type Loop, type Term } from '../terms/term.js';
import { accessTerms, analyse, isBoxed, referenceJoin } from './access.js';
import { describeField, describeProbe } from './field-text.js';
import type { Outline, OutlineNode } from './outline.js';
import { withPlaces } from './places.js';
import type { Origin, Plan, PlanOperator, Rewrite } from './plan.js';
import type { Query, Search } from './queries.js';
import type { Step } from './schedule.js';
import { findSieve } from './sieve.js';

/** `inputs` are the operators whose columns it reads. */
type Draft = Pick<PlanOperator, 'kind' | 'text'> & Partial<PlanOperator>;

const when = <Item>(condition: unknown, item: Item): Item[] => (condition ? [item] : []);

/** Tells apart the aggregates of one operator, of which there are fewer than letters. */
const letterOf = (place: number): string => 'abcdefghijklmnopqrstuvwxyz'[place]!;

/** Describes an outline's nodes as relational operators. */
export function writePlan(lowering: Lowering, { nodes }: Outline): Plan {
  const writer = new PlanWriter(lowering);
  return withPlaces({ operators: nodes.map((node, i) => writer.write(node, node.step !== nodes[i - 1]?.step)) });
}

class PlanWriter {
  private readonly lowering: Lowering;
  private readonly describer: Describer;

  constructor(lowering: Lowering) {
    this.lowering = lowering;
    this.describer = new Describer(lowering.layouts, lowering.program.enums, lowering.calls);
  }

  /** Nodes must come in order, since an operator's text names the results of earlier ones. */
  write(node: OutlineNode, beginsStep: boolean): PlanOperator {
    const { id, phase, step, table, sources } = node;
    if (beginsStep) this.describer.beginStep(step.kind === 'query' || step.kind === 'join' || step.kind === 'field');
    const { details = [], origins = [], rewrites = [], inputs = [], ...draft } = this.draft(node);
    if (node.kind === 'step') this.nameResults(step, id);
    return {
      id,
      phase,
      class: table,
      ...draft,
      details,
      origins,
      rewrites: [...new Set(rewrites)],
      inputs: [...new Set([...sources, ...inputs])],
    };
  }

  private draft(node: OutlineNode): Draft {
    switch (node.kind) {
      case 'scan':
        return { kind: 'scan', text: node.table! };
      case 'select': {
        const { tests, action, at } = node;
        const origins = when(action, { text: 'branch', at });
        return { kind: 'select', text: this.describer.conditions(tests), inputs: this.inputsOf(tests), origins };
      }
      case 'action':
        return this.action(node.action);
      case 'step':
        return this.withLoops(this.step(node), node.innerLoops);
    }
  }

  private step({ step, phase }: OutlineNode): Draft {
    const { lowering, describer } = this;
    switch (step.kind) {
      case 'query':
        return this.query(step.query);
      case 'field': {
        const [field] = step.definition.args as [Term];
        return { kind: 'extend', inputs: this.inputsOf(field.args), ...describeField(lowering, describer, field) };
      }
      case 'probe': {
        const { args } = step.definitions[0]!;
        const text = describeProbe(lowering, describer, args[0]!);
        return { kind: 'aggregate', inputs: this.inputsOf(args), rewrites: this.guardRewrites(step.guard), ...text };
      }
      case 'join': {
        const { variable, tests, actions } = step.join;
        const search = this.search(step.join, tests, actions.flatMap(termsOf), false);
        const origins = [{ text: 'over', at: actions[0]!.overAt }];
        return { ...search, kind: 'join', form: 'candidates', text: `over u in ${variable.table}`, origins };
      }
      case 'extend': {
        const { table, args } = step.definition;
        const [body] = args as [Term];
        const isLoop = body.op === 'loop';
        return {
          kind: isLoop ? 'aggregate' : 'extend',
          origins: isLoop ? [this.originOf(asLoop(body))] : [],
          text: describer.text(body),
          inputs: this.inputsOf([body]),
          rewrites: [
            ...when<Rewrite>(table === undefined, 'hoist'),
            ...this.guardRewrites(step.guard),
            ...this.loopRewrites(step.definition),
          ],
        };
      }
      case 'act': {
        const { scripts, onRemove } = lowering.layouts.get(step.table)!.definition;
        return {
          kind: 'extend',
          text: `the conditions and values of ${step.table}'s statements`,
          inputs: this.inputsOf(step.actions.flatMap(termsOf)),
          origins: [{ text: 'script', at: (phase === 'query' ? scripts : onRemove)[0]?.at }],
        };
      }
      case 'update': {
        const { table, writes } = step.update;
        const { rules, remove } = lowering.layouts.get(table)!.definition;
        const origins = [
          ...rules.map(({ name, at }) => ({ text: shownName(name), at })),
          ...when(remove, { text: 'remove', at: remove?.at }),
        ];
        const inputs = this.inputsOf(writes.map(({ value }) => value));
        return { kind: 'update', text: `${table}: ${origins.map(({ text }) => text).join(', ')}`, inputs, origins };
      }
    }
  }

  private nameResults(step: Step, id: number): void {
    const name = (definitions: readonly Term[], suffix: (place: number) => string): void =>
      definitions.forEach((each, i) => this.describer.name(each, id, definitions.length > 1 ? suffix(i) : ''));
    if (step.kind === 'field' || step.kind === 'extend') this.describer.name(step.definition, id);
    else if (step.kind === 'probe') name(step.definitions, (lane) => `.${'xyz'[lane]}`);
    else if (step.kind === 'query') {
      const definitions = step.query.parts.flatMap(({ aggregates }) => aggregates.map(({ definition }) => definition));
      name(definitions, letterOf);
    }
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

  private action({ statement, values, rewrite, give }: Action): Draft {
    const common = { origins: [{ text: statement.kind, at: statement.at }], rewrites: rewrite ? [rewrite] : [] };
    if (statement.kind !== 'give') {
      const text = statement.kind === 'spawn' ? `spawn ${statement.class}` : `emit ${statement.event}`;
      return { ...common, kind: 'output', text };
    }
    const { row, layout, table } = give!;
    const receiver = row.op === 'const' ? table : this.describer.text(row);
    const text = `${layout.effect.combiner.toUpperCase()} into ${receiver}.${shownName(statement.name)}`;
    return { ...common, kind: 'combine', text, details: [this.describer.value(values, layout.effect.type)] };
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
    { variable, guard, access }: Search,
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
      inputs: this.inputsOf([...all, ...accessTerms(access)]),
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
