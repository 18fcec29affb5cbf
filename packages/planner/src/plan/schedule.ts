import type { Lowering } from '../lower/expressions.js';
import { probeLanes } from '../lower/fields.js';
import { termsOf, type Action, type Phase, type Update } from '../lower/routines.js';
import { substitution } from '../terms/loops.js';
import { correlates, definitionsIn, usesOnly, type Term } from '../terms/term.js';
import { strongest } from '../terms/terms.js';
import { accessTerms, analyse, forCandidates, prefersLoop } from './access.js';
import { gatherEffects } from './gather-effects.js';
import { findGuards } from './guards.js';
import { asAggregate, fuse, testsOf, type Aggregate, type Query, type Search } from './queries.js';

/** Actions inside an `over` of a table, run for each pair that an index finds. */
interface Join extends Search {
  readonly tests: readonly Term[];
  readonly actions: readonly Action[];
}

/** Reads the rows of an approximate sum. */
export interface FieldStep {
  readonly kind: 'field';
  readonly definition: Term;
}

/** Asks a field for every `me` that meets the guard. There is a definition for each lane of the result. */
export interface ProbeStep {
  readonly kind: 'probe';
  readonly definitions: readonly Term[];
  readonly guard: readonly Term[];
}

/** One set-at-a-time step of a phase. */
export type Step =
  | FieldStep
  | ProbeStep
  | { readonly kind: 'extend'; readonly definition: Term; readonly guard: readonly Term[] }
  | { readonly kind: 'query'; readonly query: Query }
  | { readonly kind: 'join'; readonly join: Join }
  | { readonly kind: 'act'; readonly table: string; readonly actions: readonly Action[] }
  | { readonly kind: 'update'; readonly update: Update };

/** The action as a join, if one of its loops is over a table that an index or a filter can serve. */
function asJoin({ terms, layouts }: Lowering, action: Action): Join | undefined {
  if (action.isRare || layouts.get(action.actor)!.definition.global) return undefined;
  const me = terms.me(action.actor);
  const withMe = (variable: Term): Term[] =>
    action.conditions.filter(
      ({ free }) => free.includes(variable) && free.every((other) => other === me || other === variable),
    );
  const driver = action.loops.find(({ variable, source }, i) => {
    const where = withMe(variable);
    // An inner loop is worth running first only if it has a condition that relates it to `me`.
    const canLead = i === 0 || where.some((condition) => correlates(condition, variable));
    const all = action.conditions.filter(({ free }) => free.includes(variable));
    return !source && canLead && !prefersLoop(terms, { variable, where: all });
  });
  if (!driver) return undefined;
  const variable = terms.variable('u', driver.variable.table);
  const rename = substitution(terms, [[driver.variable, variable]]);
  const guard = action.conditions.filter((condition) => usesOnly(condition, me));
  const served = [...guard, ...withMe(driver.variable)];
  const where = strongest(withMe(driver.variable).map(rename));
  const access = forCandidates(terms, variable, analyse(terms, variable, where));
  const inner: Action = {
    ...action,
    loops: action.loops
      .filter((loop) => loop !== driver)
      .map((loop) => ({ ...loop, source: loop.source && rename(loop.source) })),
    conditions: action.conditions.filter((condition) => !served.includes(condition)).map(rename),
    branches: action.branches.map((branch) => ({ ...branch, conditions: branch.conditions.map(rename) })),
    values: action.values.map(rename),
    order: action.order.map(rename),
    give: action.give && { ...action.give, row: rename(action.give.row) },
  };
  const tests = testsOf(
    access,
    where.filter((condition) => correlates(condition, variable)),
    'other',
  );
  return { me, variable, guard, access, tests, actions: [inner] };
}

function joinTerms({ me, variable, guard, access, tests }: Join): Term[] {
  return [me, variable, ...guard, ...access.rowFilter, ...access.keys.map(({ condition }) => condition), ...tests];
}

/**
 * Orders a phase's work so that every column is computed before it is read, fusing aggregates as it goes. `done` holds the
 * definitions that are computed already, and gains the rest.
 */
export function schedule(lowering: Lowering, written: Phase, done = new Set<Term>()): Step[] {
  const { terms, layouts } = lowering;
  const actions = written.actions.flatMap((action) =>
    gatherEffects(terms, action, layouts.get(action.actor)!.definition.global),
  );
  const guards = findGuards(terms, { ...written, actions });
  const steps: Step[] = [];
  const waiting = new Map<Term, Aggregate & { inputs: Term[] }>();
  for (const [definition, guard] of guards) {
    const aggregate = definition.op === 'define' && !done.has(definition) && asAggregate(terms, definition, guard);
    if (aggregate) waiting.set(definition, { ...aggregate, inputs: definitionsIn(definition.args) });
  }

  const need = (roots: readonly Term[]): void => definitionsIn(roots).forEach(compute);

  function compute(definition: Term): void {
    if (done.has(definition)) return;
    const guard = guards.get(definition) ?? [];
    need([...guard, ...definition.args]);
    // A query that the guard needed may have computed this too.
    if (done.has(definition)) return;
    const wanted = waiting.get(definition);
    const { op } = definition.args[0]!;
    if (op === 'probe' && definition.table !== undefined) {
      const definitions = probeLanes(lowering, definition);
      for (const lane of definitions) done.add(lane);
      const shared = guard.filter((test) => definitions.every((lane) => guards.get(lane)?.includes(test) ?? true));
      steps.push({ kind: 'probe', definitions, guard: shared });
      return;
    }
    if (!wanted) {
      done.add(definition);
      steps.push(op === 'field' ? { kind: 'field', definition } : { kind: 'extend', definition, guard });
      return;
    }
    const ready = [...waiting.values()].filter(({ inputs }) => inputs.every((input) => done.has(input)));
    const query = fuse(
      terms,
      wanted,
      ready.sort((a, b) => a.definition.id - b.definition.id),
    );
    for (const { definition } of query.parts.flatMap((part) => part.aggregates)) {
      done.add(definition);
      waiting.delete(definition);
    }
    need(accessTerms(query.access));
    steps.push({ kind: 'query', query });
  }

  const joins = new Map<string, Join>();
  const direct = new Map<string, Action[]>();
  for (const action of actions) {
    need(termsOf(action));
    const join = asJoin(lowering, action);
    if (join) {
      const key = joinTerms(join)
        .map(({ id }) => id)
        .join();
      joins.set(key, { ...join, actions: [...(joins.get(key)?.actions ?? []), ...join.actions] });
    } else direct.set(action.actor, [...(direct.get(action.actor) ?? []), action]);
  }
  for (const update of written.updates) {
    need([update.suspect, ...update.writes.map(({ value }) => value)]);
    steps.push({ kind: 'update', update });
  }
  for (const join of joins.values()) {
    need([...accessTerms(join.access), ...join.actions.flatMap(termsOf)]);
    steps.push({ kind: 'join', join });
  }
  for (const [table, list] of direct) steps.push({ kind: 'act', table, actions: list });
  return steps;
}
