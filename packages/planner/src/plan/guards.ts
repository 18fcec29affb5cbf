import { termsOf, type Phase } from '../lower/routines.js';
import { reachable, type Term } from '../terms/term.js';
import type { Terms } from '../terms/terms.js';

/** Conditions further out than this add little, and each is tested again by every query under it. */
const MAX_GUARD_CONDITIONS = 24;

/**
 * For each definition, conditions on `me` that hold wherever it is read, so that it need not be computed for other rows.
 * A guard never depends on what it guards: the first read of a definition comes after only conditions that do not read it.
 */
export function findGuards(terms: Terms, { actions, updates }: Phase): Map<Term, readonly Term[]> {
  const guards = new Map<Term, readonly Term[]>();
  const demand = (term: Term, conditions: readonly Term[]): void => {
    const me = term.op === 'define' ? term.table : term.free.find(({ value }) => value === 'me')?.table;
    const usable = conditions.filter(({ free }) => free.every(({ value, table }) => value === 'me' && table === me));
    guards.set(
      term,
      guards.get(term)?.filter((condition) => usable.includes(condition)) ?? usable.slice(0, MAX_GUARD_CONDITIONS),
    );
  };
  for (const action of actions) {
    action.conditions.forEach((condition, i) => demand(condition, action.conditions.slice(0, i)));
    // A loop's source is read before the conditions inside the loop, so those cannot excuse it.
    const outside = action.conditions.filter((_, i) =>
      action.conditions.slice(0, i + 1).every(({ free }) => free.every(({ value }) => value === 'me')),
    );
    const sources = action.loops.flatMap(({ source }) => source ?? []);
    for (const term of termsOf({ ...action, conditions: [] }))
      demand(term, sources.includes(term) ? outside : action.conditions);
  }
  for (const { writes, suspect, owned } of updates)
    for (const term of [suspect, ...writes.map(({ value }) => value)]) demand(term, [owned]);

  // A term's id is greater than its operands', so each is reached only after every term that reads it.
  for (const term of reachable(guards.keys(), true).reverse()) {
    const guard = guards.get(term)!;
    const [first, second, third] = term.args as [Term, Term, Term];
    const given = (condition: Term): Term[] => [...new Set([...guard, ...terms.conjuncts(condition)])];
    if (term.op === 'and' || term.op === 'or' || term.op === 'select') {
      demand(first, guard);
      demand(second, given(term.op === 'or' ? terms.not(first) : first));
      if (term.op === 'select') demand(third, given(terms.not(first)));
    } else if (term.op === 'at') {
      // Read on some other row than `me`, a definition may be needed for any.
      demand(first, second.value === 'me' || second.op === 'const' ? guard : []);
      demand(second, guard);
    } else for (const arg of term.args) demand(arg, guard);
  }
  return guards;
}
