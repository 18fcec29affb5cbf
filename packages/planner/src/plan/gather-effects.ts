import { SMALL_TOTAL } from '@tercio/core/executor';
import { isCombinedByCore, type Action } from '../lower/routines.js';
import { negateLeast, reduce, substitution } from '../terms/loops.js';
import { correlates, definitionsIn, uses, usesOnly, type Reduction, type Term } from '../terms/term.js';
import type { Terms } from '../terms/terms.js';
import { analyse, prefersLoop } from './access.js';

/**
 * Swaps the roles in an area effect, so that `me` receives and the loop is over senders. That pays when an aggregate index
 * can then answer it, at a cost that does not grow with the number of senders in range.
 */
function invert(terms: Terms, action: Action): Action | undefined {
  const receiver = action.loops[0]!.variable;
  const me = terms.me(action.actor);
  const isRanked = action.order.length > 0;
  const measures = isRanked ? action.order.slice(0, 1) : action.values;
  if (action.give!.row !== receiver || measures.some((value) => uses(value, receiver))) return undefined;
  const pairs = action.conditions.filter((condition) => correlates(condition, receiver));
  const swapped = analyse(terms, me, pairs);
  const isAnswerable = swapped.residual.length === 0 && !swapped.distance;
  if (
    !isAnswerable ||
    prefersLoop(terms, { variable: receiver, where: pairs }) ||
    prefersLoop(terms, { variable: me, where: pairs })
  )
    return undefined;

  const sender = terms.fresh(action.actor);
  const swap = substitution(terms, [
    [me, sender],
    [receiver, terms.me(receiver.table!)],
  ]);
  const sends = terms.all(action.conditions.filter((condition) => !uses(condition, receiver)));
  // What a sender read from other queries is kept as a column, so that those queries keep their guards.
  const ofSender = (term: Term, guarded: Term): Term =>
    usesOnly(term, me) && definitionsIn([term]).length > 0 ? terms.stored(guarded, me, sender) : swap(term);
  const value = (term: Term): Term => ofSender(term, terms.select(sends, term, terms.zero));
  return {
    ...action,
    actor: receiver.table!,
    loops: [{ variable: sender }],
    conditions: [
      ...action.conditions.filter((condition) => uses(condition, receiver)).map(swap),
      ofSender(sends, sends),
    ],
    values: action.values.map(value),
    order: action.order.map(value),
    give: { ...action.give!, row: swap(receiver) },
    rewrite: 'invert-effect',
  };
}

/** Replaces a loop that gives many values to one row by aggregates, and one value that stands for them all. */
function fold(terms: Terms, action: Action): Action[] {
  const { variable } = action.loops[0]!;
  const give = action.give!;
  const where = action.conditions.filter((condition) => uses(condition, variable));
  const outside = action.conditions.filter((condition) => !uses(condition, variable));
  const over = (reduction: Reduction, value: Term): Term =>
    reduce(terms, { variable, where, reduction, value, limit: terms.zero, at: action.overAt });
  const folded = { ...action, loops: [], rewrite: action.rewrite ?? ('fold-effect' as const) };
  const { combiner } = give.layout.effect;
  if (combiner === 'argmin' || combiner === 'argmax') {
    const best = over('argmin', action.order[0]!);
    const atBest = substitution(terms, [[variable, best]]);
    return [
      {
        ...folded,
        conditions: [...outside, terms.present(best)],
        values: action.values.map(atBest),
        order: action.order.map(atBest),
      },
    ];
  }
  const count = over('count', terms.zero);
  const conditions = [...outside, terms.compare('lt', terms.zero, count)];
  if (combiner !== 'sum' && combiner !== 'avg') {
    const least = (value: Term): Term =>
      combiner === 'min' || combiner === 'and'
        ? over('min', value)
        : negateLeast(terms, over('min', terms.apply('neg', value)));
    return [
      {
        ...folded,
        conditions,
        values: action.values.map((value) => (uses(value, variable) ? least(value) : value)),
        give: { ...give, count },
      },
    ];
  }
  const values = action.values.map((value) => over('sum', value));
  // A sum this great may have been rounded, and must meet the effect's other values unrounded.
  const isGreat = terms.any(
    values.map((sum) => terms.compare('le', terms.number(SMALL_TOTAL), terms.apply('abs', sum))),
  );
  return [
    { ...folded, conditions: [...conditions, terms.not(isGreat)], values, give: { ...give, count } },
    { ...action, conditions: [...conditions, isGreat, ...where], isRare: true },
  ];
}

/** Turns effects that one `over` gives into aggregates, where the combiner allows it. */
export function gatherEffects(terms: Terms, action: Action, isGlobal: boolean): Action[] {
  const [loop] = action.loops;
  const combiner = action.give?.layout.effect.combiner;
  if (!combiner || isCombinedByCore(combiner) || action.loops.length !== 1 || loop!.source) return [action];
  if (!uses(action.give!.row, loop!.variable)) return fold(terms, action);
  const inverted = isGlobal ? undefined : invert(terms, action);
  return inverted ? fold(terms, inverted) : [action];
}
