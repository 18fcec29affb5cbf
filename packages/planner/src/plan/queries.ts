import { substitution } from '../terms/loops.js';
import { asLoop, correlates, usesOnly, type Loop, type Term } from '../terms/term.js';
import { implies, type Terms } from '../terms/terms.js';
import { analyse, forCandidates, isBoxed, isSelective, prefersLoop, type Access } from './access.js';
import type { Form } from './plan.js';
import { distanceOf, type Distance } from './region.js';
import { findSieve } from './sieve.js';

/** A definition that searches a table for each `me`, with its variable renamed `u`, as in every other. */
export interface Aggregate extends Loop {
  readonly definition: Term;
  readonly guard: readonly Term[];
  readonly form: Form;
  readonly nearest?: Distance & { readonly rooted: boolean };
}

/** Which side of the access's `split` a part of a query takes. */
export type Side = 'same' | 'other';

export interface Part {
  readonly side: Side;
  /** What a candidate must still be tested for. */
  readonly tests: readonly Term[];
  /** Each with the conditions that it has beyond the query's. */
  readonly aggregates: readonly (Aggregate & { readonly mask: Term })[];
}

/** One search of a table for each `me` that meets the guard. */
export interface Search {
  readonly me: Term;
  readonly variable: Term;
  readonly guard: readonly Term[];
  readonly access: Access;
}

/** Aggregates that share one index. */
export interface Query extends Search {
  readonly form: Form;
  readonly nearest?: Aggregate['nearest'];
  readonly parts: readonly Part[];
}

/** The definition as an aggregate for an index, unless a plain loop serves it better. */
export function asAggregate(terms: Terms, definition: Term, guard: readonly Term[]): Aggregate | undefined {
  const [body] = definition.args as [Term];
  if (definition.table === undefined || body.op !== 'loop') return undefined;
  const written = asLoop(body);
  if (prefersLoop(terms, written)) return undefined;
  const variable = terms.variable('u', written.variable.table);
  const rename = substitution(terms, [[written.variable, variable]]);
  const where = written.where.flatMap((condition) => terms.conjuncts(rename(condition)));
  const loop = { ...written, variable, value: rename(written.value), where, definition, guard };
  const { reduction, value } = loop;
  const rooted = value.op === 'sqrt';
  const ranks = reduction === 'min' || reduction === 'argmin' || reduction === 'lowest';
  const distance = ranks ? distanceOf(rooted ? value.args[0]! : value, variable) : undefined;
  if (distance) return { ...loop, form: 'nearest', nearest: { ...distance, rooted } };
  const access = analyse(terms, variable, where);
  const isMeasure = ['count', 'sum', 'min', 'argmin'].includes(reduction) && usesOnly(value, variable);
  return { ...loop, form: isMeasure && access.residual.length === 0 && !access.distance ? 'answers' : 'candidates' };
}

const pairConditions = ({ where, variable }: Aggregate): Term[] =>
  where.filter((condition) => correlates(condition, variable));

/**
 * Whether `other` can be computed by the search that `leader` needs anyway. If they take opposite sides of one `==`, the
 * result is the `!=` to split by.
 */
function fusion(terms: Terms, leader: Aggregate, other: Aggregate): boolean | Term {
  if (leader.variable !== other.variable || leader.definition.table !== other.definition.table) return false;
  if (!leader.guard.every((condition) => other.guard.includes(condition))) return false;
  const [ours, theirs] = [pairConditions(leader), pairConditions(other)];
  const onlyOurs = ours.filter((condition) => !theirs.includes(condition));
  const onlyTheirs = theirs.filter((condition) => !ours.includes(condition));
  if (leader.form === 'nearest') {
    const sameRows =
      leader.where.length === other.where.length && leader.where.every((condition) => other.where.includes(condition));
    return sameRows && other.form === 'nearest' && leader.value === other.value;
  }
  if (leader.form === 'answers' && other.form !== 'answers') return false;
  // A sieve serves a whole search. As a mask it would be a call for each candidate.
  if (findSieve(onlyTheirs, leader.variable)) return false;
  if (
    onlyOurs.length === 1 &&
    onlyTheirs.length === 1 &&
    onlyOurs[0] === terms.not(onlyTheirs[0]!) &&
    leader.form === other.form
  ) {
    const unequal = onlyOurs[0].op === 'not' ? onlyOurs[0] : onlyTheirs[0]!;
    return analyse(terms, leader.variable, [unequal], undefined, unequal).split !== undefined && unequal;
  }
  if (leader.form === 'answers') return onlyOurs.length === 0 && onlyTheirs.length === 0;
  // A loop over candidates sees every row that a narrower aggregate needs, unless that one has rows of its own to filter.
  const seesAll = onlyOurs.every((weak) => theirs.some((strong) => implies(strong, weak)));
  if (!seesAll || onlyOurs.length + onlyTheirs.length === 0) return seesAll;
  // An aggregate that an index can serve is not drawn into a loop over whole partitions.
  const hasOwnIndex = other.form !== 'candidates' || isSelective(terms, other.variable, onlyTheirs);
  if (hasOwnIndex && !isBoxed(analyse(terms, leader.variable, ours))) return false;
  return leader.where.every((condition) => !usesOnly(condition, leader.variable) || other.where.includes(condition));
}

/** More aggregates than this in one loop spill out of the processor's registers. */
const MAX_FUSED = 24;

/** The query that computes `wanted`, and as many of the `ready` aggregates as can share it. */
export function fuse(terms: Terms, wanted: Aggregate, ready: readonly Aggregate[]): Query {
  let leader = wanted;
  for (const other of ready) {
    const widens = fusion(terms, other, leader) && !fusion(terms, leader, other);
    if (widens && fusion(terms, other, wanted)) leader = other;
  }
  const { variable } = leader;
  let pivot: Term | undefined;
  const members: Aggregate[] = [];
  const flipped = new Set<Aggregate>();
  for (const other of new Set([leader, wanted, ...ready])) {
    const verdict = other === leader || fusion(terms, leader, other);
    if (!verdict || members.length === MAX_FUSED || (verdict !== true && (pivot ??= verdict) !== verdict)) continue;
    if (verdict !== true) flipped.add(other);
    members.push(other);
  }
  const rowFilters = members.map(({ where }) => where.filter((condition) => usesOnly(condition, variable)));
  const common = rowFilters[0]!.filter((condition) => rowFilters.every((filter) => filter.includes(condition)));
  const anyRest = terms.any(
    rowFilters.map((filter) => terms.all(filter.filter((condition) => !common.includes(condition)))),
  );
  const pairs = pairConditions(leader).map((condition) =>
    pivot && condition === terms.not(pivot) ? pivot : condition,
  );
  const exact = analyse(terms, variable, [...common, ...terms.conjuncts(anyRest), ...pairs], leader.nearest, pivot);
  const access = leader.form === 'candidates' ? forCandidates(terms, variable, exact) : exact;

  const leaderSide: Side = access.split && leader.where.includes(access.split.condition) ? 'other' : 'same';
  const parts = (['same', 'other'] as const).map((side) => {
    const tests = testsOf(access, pairs, side);
    const served = [...access.rowFilter, ...pairs, ...(pivot && side === 'same' ? [terms.not(pivot)] : [])];
    const ofSide = members.filter((member) => (side === leaderSide) !== flipped.has(member));
    const rest = ({ where }: Aggregate): Term[] =>
      where.filter((condition) => !served.includes(condition) || (side === 'same' && condition === pivot));
    return { side, tests, aggregates: ofSide.map((member) => ({ ...member, mask: terms.all(rest(member)) })) };
  });
  const me = terms.me(leader.definition.table!);
  const { guard, form, nearest } = leader;
  return { me, variable, guard, access, form, nearest, parts: parts.filter(({ aggregates }) => aggregates.length > 0) };
}

/** Partitions settle `==`. They settle `!=` only in some ticks, and a kernel cannot depend on that. */
export function testsOf({ keys, split }: Access, pairs: readonly Term[], side: Side): Term[] {
  const settled = [...keys.map(({ condition }) => condition), ...(split && side === 'same' ? [split.condition] : [])];
  return pairs.filter((condition) => !settled.includes(condition));
}
