import { negateLeast, reduce } from '../terms/loops.js';
import { constantOf, uses, usesOnly, type Term } from '../terms/term.js';
import type { Terms } from '../terms/terms.js';

/** Closed bounds on a term of the row alone. The bounds are terms of the probe alone. */
export interface Axis {
  readonly coordinate: Term;
  readonly low?: Term;
  readonly high?: Term;
}

/** A squared distance in exactly the form that index plugins compute. */
export interface Distance {
  readonly squared: Term;
  readonly coordinates: readonly Term[];
  readonly centre: readonly Term[];
}

/** What one condition says of where a row lies. If it is `exact`, a row within the bounds meets the condition. */
export interface Bounds {
  readonly axes: readonly Axis[];
  readonly exact: boolean;
}

const UNBOUNDED: Bounds = { axes: [], exact: false };
/** A loose bound is widened by this share, and then by `SLACK`, which covers a square that underflows. */
const PADDING = 1e-12;
const SLACK = 1e-150;
/** How many operations deep a condition is searched for bounds. */
const MAX_DEPTH = 12;

export function distanceOf(squared: Term, row: Term): Distance | undefined {
  const isSquare = (term: Term): boolean => term.op === 'mul' && term.args[0] === term.args[1];
  const coordinates: Term[] = [];
  const centre: Term[] = [];
  const visit = (term: Term): boolean => {
    if (term.op === 'add') {
      // Plugins add from left to right, so one side of each sum must be a single square.
      const [rest, last] = isSquare(term.args[1]!) ? term.args : [...term.args].reverse();
      return isSquare(last!) && visit(rest!) && visit(last!);
    }
    const difference = isSquare(term) ? term.args[0]! : undefined;
    if (difference?.op !== 'sub') return false;
    const [coordinate, middle] = uses(difference.args[0]!, row) ? difference.args : [...difference.args].reverse();
    centre.push(middle!);
    coordinates.push(coordinate!);
    return uses(coordinate!, row) && usesOnly(coordinate!, row) && !uses(middle!, row);
  };
  return visit(squared) && new Set(coordinates).size === coordinates.length
    ? { squared, coordinates, centre }
    : undefined;
}

/** Finds the boxes in conditions that relate one row variable to a probe. */
export class Regions {
  private readonly terms: Terms;
  private readonly row: Term;

  constructor(terms: Terms, row: Term) {
    this.terms = terms;
    this.row = row;
  }

  /** The condition as `value <= limit`, with a limit that does not depend on the row. */
  upperBound(condition: Term): { value: Term; limit: Term } | undefined {
    const [value, limit] = condition.args as [Term, Term];
    if ((condition.op !== 'le' && condition.op !== 'lt') || uses(limit, this.row)) return undefined;
    return { value, limit: condition.op === 'lt' ? this.terms.below(limit) : limit };
  }

  bounds(condition: Term): Bounds {
    const { terms } = this;
    if (condition.op !== 'le' && condition.op !== 'lt') return UNBOUNDED;
    const [a, b] = condition.args as [Term, Term];
    const upper = this.upperBound(condition);
    if (upper) return this.within(a, undefined, upper.limit, 0);
    if (!uses(a, this.row)) return this.within(b, condition.op === 'lt' ? terms.apply('nextUp', a) : a, undefined, 0);
    // A range that depends on the row too, as in `dist <= u.size + me.size`, is at most what the greatest row gives.
    const most = this.ceiling(b, 0);
    return most && !usesOnly(a, this.row) ? { axes: this.within(a, undefined, most, 0).axes, exact: false } : UNBOUNDED;
  }

  private padded(reach: Term): Term {
    const { terms } = this;
    return terms.apply('add', terms.apply('mul', reach, terms.number(1 + PADDING)), terms.number(SLACK));
  }

  private within(term: Term, low: Term | undefined, high: Term | undefined, depth: number): Bounds {
    const { terms, row } = this;
    const negate = (bound?: Term): Term | undefined => bound && terms.apply('neg', bound);
    const inner = (part: Term, from?: Term, to?: Term): Bounds => this.within(part, from, to, depth + 1);
    const loose = (...parts: Bounds[]): Bounds => ({ axes: parts.flatMap((part) => part.axes), exact: false });
    const [a, b] = term.args as [Term, Term];
    if (!uses(term, row) || depth > MAX_DEPTH) return UNBOUNDED;
    const [moving, fixed] = term.args.length === 2 && uses(b, row) ? [b, a] : [a, b];
    const hasFixed = term.args.length === 2 && !uses(fixed, row);
    if (term.op === 'neg') return inner(a, negate(high), negate(low));
    if ((term.op === 'add' || term.op === 'sub') && hasFixed) {
      // Each of these is `moving - offset`, or its negation, to the last bit.
      const offset = term.op === 'add' ? terms.apply('neg', fixed) : fixed;
      let [from, to] = term.op === 'sub' && moving === b ? [negate(high), negate(low)] : [low, high];
      // An infinite value less the same infinity is NaN, which the open side must shut out too.
      if (!moving.finite && !offset.finite)
        [from, to] = [from ?? terms.number(-Infinity), to ?? terms.number(Infinity)];
      const edge = (centre: Term, limit?: Term): Term | undefined => limit && terms.apply('edge', centre, limit);
      return inner(moving, negate(edge(terms.apply('neg', offset), negate(from))), edge(offset, to));
    }
    if (term.op === 'abs' && high && !low) return inner(a, negate(high), high);
    if (usesOnly(term, row)) return { axes: [{ coordinate: term, low, high }], exact: true };
    if (!high) return UNBOUNDED;
    if (hasFixed && (term.op === 'mul' || (term.op === 'div' && moving === a)) && moving.neverNegative) {
      // Any other factor could turn the comparison round, or lose more to rounding than the padding covers.
      const isTame = terms.all([
        terms.compare('lt', terms.number(PADDING), fixed),
        terms.compare('lt', fixed, terms.number(1 / PADDING)),
      ]);
      const reach = this.padded(terms.apply(term.op === 'mul' ? 'div' : 'mul', high, fixed));
      if (isTame === terms.false) return UNBOUNDED;
      return loose(inner(moving, undefined, terms.select(isTame, reach, terms.number(Infinity))));
    }
    if (term.op === 'mul' && a === b) {
      const reach = this.padded(terms.apply('sqrt', high));
      return loose(inner(a, negate(reach), reach));
    }
    if (term.op === 'sqrt') return loose(inner(a, undefined, terms.apply('squareEdge', high)));
    if (term.op === 'abs') return loose(inner(a, negate(high), high));
    const partsAreLess = term.op === 'max' || (term.op === 'add' && a.neverNegative && b.neverNegative);
    return partsAreLess ? loose(inner(a, undefined, high), inner(b, undefined, high)) : UNBOUNDED;
  }

  /** A term of the probe that no row's value exceeds, and that is NaN only if every row's is. */
  private ceiling(term: Term, depth: number): Term | undefined {
    const { terms, row } = this;
    if (!uses(term, row)) return term;
    if (usesOnly(term, row)) {
      const where = [terms.compare('eq', term, term)];
      return negateLeast(
        terms,
        reduce(terms, { variable: row, where, reduction: 'min', value: terms.apply('neg', term), limit: terms.zero }),
      );
    }
    const isSquare = term.op === 'mul' && term.args[0] === term.args[1];
    const factor = term.op === 'mul' ? term.args.map(constantOf).find((value) => value !== undefined) : undefined;
    const rises = term.op === 'add' || term.op === 'min' || term.op === 'max' || (factor !== undefined && factor > 0);
    if (depth > MAX_DEPTH || !(rises || isSquare)) return undefined;
    const [base] = term.args as [Term];
    if (isSquare && base.op !== 'add' && base.op !== 'sub') return undefined;
    const parts = (isSquare ? base.args.map((arg) => terms.apply('abs', arg)) : term.args).map((arg) =>
      this.ceiling(arg, depth + 1),
    );
    if (parts.includes(undefined)) return undefined;
    const joined = terms.apply(isSquare ? 'add' : (term.op as 'add' | 'min' | 'max' | 'mul'), ...(parts as Term[]));
    const most = isSquare ? terms.apply('mul', joined, joined) : joined;
    return terms.select(terms.compare('eq', most, most), most, terms.number(Infinity));
  }
}
