import { greatest } from './edges.js';
import { constantOf, FUNCTIONS, type Term } from './term.js';
import type { Terms } from './terms.js';

/** A term as a function of one operand. The function never turns back, and is NaN only for NaN. */
interface Monotone {
  readonly operand: Term;
  readonly rises: boolean;
  readonly apply: (value: number) => number;
}

function asMonotone(terms: Terms, { op, args }: Term): Monotone | undefined {
  const [a, b] = args as [Term, Term];
  if (op === 'neg') return { operand: a, rises: false, apply: (value) => -value };
  if (op === 'mul' && a === b)
    return { operand: terms.apply('abs', a), rises: true, apply: (value) => value * Math.abs(value) };
  if (op !== 'add' && op !== 'sub' && op !== 'mul' && op !== 'div') return undefined;
  const isFirst = b.op === 'const';
  const fixed = constantOf(isFirst ? b : a);
  const scales = op === 'mul' || op === 'div';
  if (fixed === undefined || !Number.isFinite(fixed) || (scales && fixed === 0) || (op === 'div' && !isFirst))
    return undefined;
  return {
    operand: isFirst ? a : b,
    rises: scales ? fixed > 0 : op === 'add' || isFirst,
    apply: (value) => (isFirst ? FUNCTIONS[op](value, fixed) : FUNCTIONS[op](fixed, value)),
  };
}

/** `d < 0 ? -d : d` and its like, as `abs`. The two differ only in the sign of a zero, which no comparison sees. */
function asMagnitude(terms: Terms, term: Term): Term {
  const [test, then, otherwise] = term.args as [Term, Term, Term];
  if (term.op !== 'select' || (test.op !== 'lt' && test.op !== 'le')) return term;
  const [low, high] = test.args as [Term, Term];
  const isGap = (gap: Term, from: Term, to: Term): boolean =>
    (gap.op === 'sub' && gap.args[0] === to && gap.args[1] === from) ||
    (from === terms.zero && gap === to) ||
    (to === terms.zero && gap.op === 'neg' && gap.args[0] === from);
  return isGap(then, low, high) && isGap(otherwise, high, low) ? terms.apply('abs', then) : term;
}

/**
 * A plainer comparison that holds for the very same doubles, if this one relates two rows and has one. It frees a gap or a
 * distance from the arithmetic round it: `dist(a, b) / 25 <= 1` becomes a bound on the distance, which an index can serve.
 */
export function plainerComparison(terms: Terms, op: 'lt' | 'le', a: Term, b: Term): Term | undefined {
  const isUpper = a.free.length > b.free.length;
  const [side, other] = isUpper ? [a, b] : [b, a];
  if (side.free.length < 2) return undefined;
  const inOrder = (first: Term, second: Term): Term =>
    isUpper ? terms.compare(op, first, second) : terms.compare(op, second, first);
  const magnitude = asMagnitude(terms, side);
  if (magnitude !== side) return inOrder(magnitude, other);
  const limit = constantOf(other);
  if (limit === undefined) return undefined;
  // A difference has the sign of the comparison, unless it is of two infinities, which are equal and give NaN.
  if (limit === 0 && side.op === 'sub' && (op === 'lt' || side.args.some((arg) => arg.finite)))
    return inOrder(side.args[0]!, side.args[1]!);
  const monotone = asMonotone(terms, side);
  if (!monotone) return undefined;
  const holds = (value: number): boolean => {
    const [low, high] = isUpper ? [monotone.apply(value), limit] : [limit, monotone.apply(value)];
    return op === 'lt' ? low < high : low <= high;
  };
  return monotone.rises === isUpper
    ? terms.compare('le', monotone.operand, terms.number(greatest(limit, holds)))
    : terms.compare('le', terms.number(-greatest(-limit, (value) => holds(-value))), monotone.operand);
}
