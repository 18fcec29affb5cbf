import { KEY_SLOT } from '@tercio/core/executor';
import {
  asLoop,
  byId,
  constantOf,
  correlates,
  definitionsIn,
  FUNCTIONS,
  uses,
  usesOnly,
  type Loop,
  type NumberOp,
  type Reduction,
  type Term,
} from './term.js';
import { strongest, type Terms } from './terms.js';

/** What a reduction gives for no members. */
export const EMPTY_VALUES: Readonly<Record<Reduction, number>> = {
  count: 0,
  sum: 0,
  min: Infinity,
  argmin: 0,
  product: 1,
  collect: 0,
  lowest: 0,
  each: 0,
};

function rebuild(terms: Terms, term: Term, args: Term[]): Term {
  const [a, b, c] = args as [Term, Term, Term];
  if (args.every((arg, i) => arg === term.args[i])) return term;
  if (term.op in FUNCTIONS) return terms.apply(term.op as NumberOp, ...args);
  switch (term.op) {
    case 'eq':
    case 'lt':
    case 'le':
      return terms.compare(term.op, a, b);
    case 'and':
    case 'or':
      return terms.logic(term.op, a, b);
    case 'not':
    case 'toNumber':
    case 'present':
      return terms[term.op](a);
    case 'select':
      return terms.select(a, b, c);
    case 'rowOf':
      return terms.rowOf(term.table!, a);
    default:
      return terms.make(term.op, term.type, args, term.value, term.table, term.finite);
  }
}

/** Returns a function that replaces variables, all at once. */
export function substitution(terms: Terms, pairs: Iterable<readonly [Term, Term]>): (term: Term) => Term {
  const replacements = new Map(pairs);
  const done = new Map(replacements);
  const replace = (term: Term): Term => {
    if (!term.free.some((variable) => replacements.has(variable))) return term;
    let result = done.get(term);
    if (result) return result;
    if (term.op === 'loop') {
      const loop = asLoop(term);
      const variable = terms.fresh(loop.variable.table);
      const inner = substitution(terms, [...replacements, [loop.variable, variable]]);
      const outer = { source: loop.source && replace(loop.source), limit: replace(loop.limit) };
      result = reduce(terms, { ...loop, ...outer, variable, value: inner(loop.value), where: loop.where.map(inner) });
    } else result = rebuild(terms, term, term.args.map(replace));
    done.set(term, result);
    return result;
  };
  return replace;
}

/**
 * Returns a function that simplifies a term where the `known` conditions hold. A temporary column is a choice that is
 * mostly read on the very rows that it was filled for, and `A SETMINUS B` repeats the conditions that A and B share.
 */
export function assuming(terms: Terms, known: readonly Term[]): (term: Term) => Term {
  const done = new Map<Term, Term>();
  for (const condition of known) {
    done.set(condition, terms.true);
    done.set(terms.not(condition), terms.false);
  }
  const simplify = (term: Term): Term => {
    if (term.free.length === 0 || term.op === 'loop') return term;
    let result = done.get(term);
    if (!result) {
      result = rebuild(terms, term, term.args.map(simplify));
      const holds = result.type === 'bool' && terms.conjuncts(result).every((part) => done.get(part) === terms.true);
      done.set(term, (result = holds ? terms.true : result));
    }
    return result;
  };
  return simplify;
}

/** The conditions split up, each simplified by those before it. */
export function tidyConditions(terms: Terms, conditions: readonly Term[]): Term[] {
  const known: Term[] = [];
  for (const condition of conditions.flatMap((term) => terms.conjuncts(term))) {
    known.push(...terms.conjuncts(assuming(terms, known)(condition)));
  }
  return [...new Set(known)];
}

/** ARGMINs that were written as the first row whose value equals the MIN. */
export const recognisedArgmins = new WeakSet<Term>();

function recogniseArgmin(terms: Terms, loop: Loop): Term | undefined {
  if (loop.reduction !== 'argmin' || uses(loop.value, loop.variable)) return undefined;
  for (const condition of loop.where.filter(({ op }) => op === 'eq' || op === 'le')) {
    const [side, other] = uses(condition.args[0]!, loop.variable) ? condition.args : [...condition.args].reverse();
    if (uses(other!, loop.variable) || (other!.height === 0 && definitionsIn([other!]).length === 0)) continue;
    const where = loop.where.filter((rest) => rest !== condition);
    const value = other!.op === 'squareEdge' ? terms.apply('sqrt', side!) : side!;
    for (const rank of [value, terms.apply('neg', value)]) {
      const least = reduce(terms, { ...loop, reduction: 'min', where, value: rank });
      // No value passes the MIN or the MAX, so reaching it is equalling it.
      const [low, high] = rank === value ? [value, least] : [negateLeast(terms, least), value];
      if (condition !== terms.compare(condition.op as 'eq' | 'le', low, high)) continue;
      const best = reduce(terms, { ...loop, where, value: rank });
      recognisedArgmins.add(best.op === 'at' ? best.args[0]! : best);
      // A NaN makes the MIN NaN, which nothing equals.
      return rank.ordered ? best : terms.select(terms.compare('eq', least, least), best, emptyResult(terms, loop));
    }
  }
  return undefined;
}

/** The loop with `c ? x : 0` under a sum turned into a condition, which an index may then serve. */
function withoutZeroTerms(terms: Terms, loop: Loop): Loop | undefined {
  if (loop.reduction !== 'sum' || loop.value.op !== 'select') return undefined;
  const [test, then, otherwise] = loop.value.args as [Term, Term, Term];
  if (!correlates(test, loop.variable)) return undefined;
  if (otherwise === terms.zero) return { ...loop, where: [...loop.where, test], value: then };
  return then === terms.zero ? { ...loop, where: [...loop.where, terms.not(test)], value: otherwise } : undefined;
}

/** A condition that holds wherever the term is not zero, if a factor such as `max(0, 1 - d / 5)` shows one. */
function whereNonZero(terms: Terms, { op, args }: Term): Term | undefined {
  const [a, b, c] = args as [Term, Term, Term];
  if (op === 'select') return c === terms.zero ? a : b === terms.zero ? terms.not(a) : undefined;
  if (op === 'max' && args.includes(terms.zero))
    return terms.not(terms.compare('le', a === terms.zero ? b : a, terms.zero));
  const keepsZero = (other: Term): boolean =>
    op === 'mul' ? other.finite || a === b : op === 'min' ? constantOf(other)! >= 0 : constantOf(other)! > 0;
  if (op !== 'mul' && op !== 'min' && op !== 'div') return undefined;
  const first = keepsZero(b) ? whereNonZero(terms, a) : undefined;
  return first ?? (op !== 'div' && a !== b && keepsZero(a) ? whereNonZero(terms, b) : undefined);
}

/** MAX, from the MIN of the negated values. Subtracting from zero gives no -0. */
export const negateLeast = (terms: Terms, least: Term): Term => terms.apply('sub', terms.zero, least);

function emptyResult(terms: Terms, { reduction, variable }: Loop): Term {
  if (reduction === 'argmin' && variable.type === 'row') return terms.make('const', 'row', [], -1);
  return terms.number(EMPTY_VALUES[reduction]);
}

/**
 * The values of `me` that a loop's `==` and `!=` compare rows with, if it reads `me` in no other way. Only LOWEST and PRODUCT
 * need this: an index reduces a whole partition at once for the other aggregates.
 */
function groupOf({ reduction, variable, source, limit, value, where }: Loop, me: Term): Term[] | undefined {
  if (reduction !== 'lowest' && reduction !== 'product') return undefined;
  if (source || uses(limit, me) || uses(value, me)) return undefined;
  const isKey = ({ op, value }: Term): boolean => op === 'load' && value === KEY_SLOT;
  const group: Term[] = [];
  for (const condition of where.filter((term) => uses(term, me))) {
    const { op, args } = condition.op === 'not' ? condition.args[0]! : condition;
    if (op !== 'eq' || args.some(isKey)) return undefined;
    const [ours, theirs] = (uses(args[0]!, me) ? args : [...args].reverse()) as [Term, Term];
    // A NaN would be in no group.
    if (!usesOnly(theirs, variable) || !usesOnly(ours, me) || !(ours.ordered || ours.op === 'toNumber'))
      return undefined;
    group.push(ours);
  }
  return group;
}

/** Conditions that hold for one row of each group. */
export const groupLeaders = new WeakSet<Term>();

/** The loop runs for the first row of each group, such as a team, and the group's other rows read its result. */
function onceForGroup(terms: Terms, loop: Term, group: readonly Term[], me: Term, row: Term): Term {
  const { zero } = terms;
  const variable = terms.fresh(me.table);
  const ofMember = substitution(terms, [[me, variable]]);
  const where = group.map((value) => terms.compare('eq', ofMember(value), value));
  const first = reduce(terms, { variable, where, reduction: 'argmin', value: zero, limit: zero, at: loop.at });
  const isFirst = terms.compare('eq', terms.keyOf(first, me.table), terms.keyOf(me));
  groupLeaders.add(isFirst);
  return terms.stored(terms.select(isFirst, terms.stored(loop, me), zero), me, substitution(terms, [[me, row]])(first));
}

/**
 * The term for a loop, in the one spelling that all its rewordings share. A loop that depends on at most one outer row
 * becomes a column of that row's table, to be computed set-at-a-time.
 */
export function reduce(terms: Terms, given: Loop): Term {
  const { variable, source, limit, reduction } = given;
  const counts = reduction === 'sum' && given.value.op !== 'select' && whereNonZero(terms, given.value);
  const conditions = tidyConditions(
    terms,
    counts && correlates(counts, variable) ? [...given.where, counts] : given.where,
  );
  const value = assuming(terms, conditions)(given.value);
  const outside = conditions.filter((condition) => !uses(condition, variable));
  const loop = { ...given, value, where: conditions.filter((condition) => uses(condition, variable)) };
  if (outside.length > 0) return terms.select(terms.all(outside), reduce(terms, loop), emptyResult(terms, loop));
  const narrowed = withoutZeroTerms(terms, loop);
  if (narrowed) return reduce(terms, narrowed);
  const recognised = recogniseArgmin(terms, loop);
  if (recognised) return recognised;

  const parts = [source ?? terms.zero, limit, value, ...strongest(loop.where)];
  const outer = [...new Set(parts.flatMap((part) => part.free))].filter((free) => free !== variable);
  const row = outer.length === 1 && outer[0]!.type === 'row' ? outer[0] : undefined;
  const me = row && terms.me(row.table!);
  // Numbering a variable by the depth of the loops inside it gives equal loops equal names, and none is captured.
  const bound = terms.variable(`loop ${Math.max(...parts.map((part) => part.height)) + 1}`, variable.table);
  const rename = substitution(
    terms,
    row && row !== me
      ? [
          [variable, bound],
          [row, me!],
        ]
      : [[variable, bound]],
  );
  const [head, where] = [parts.slice(0, 3).map(rename), parts.slice(3).map(rename)];
  const type = reduction === 'argmin' ? variable.type : 'f64';
  const term = terms.make('loop', type, [bound, ...head, ...[...new Set(where)].sort(byId)], reduction);
  term.at ??= given.at;
  const group = row && groupOf(asLoop(term), me!);
  if (group) return onceForGroup(terms, term, group, me!, row);
  return row || outer.length === 0 ? terms.stored(term, me, row) : term;
}
