import { correlates, uses, usesOnly, type Term } from '../terms/term.js';
import type { Terms } from '../terms/terms.js';
import { ceilingOf } from './ceiling.js';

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
interface Bounds {
  readonly axes: readonly Axis[];
  readonly exact: boolean;
}

const UNBOUNDED: Bounds = { axes: [], exact: false };
/** A loose bound is widened by this share, and then by `SLACK`, which covers a square that underflows. */
const PADDING = 1e-12;
const SLACK = 1e-150;
/** How many operations deep a condition is searched for bounds. */
const MAX_DEPTH = 12;
/** How deep `||` inside `&&` inside `||` is searched. */
const MAX_CHOICE_DEPTH = 2;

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

function withoutOffset(term: Term): Term {
  const moving = term.args.filter(({ op }) => op !== 'const');
  const isOffset = moving.length === 1 && (term.op === 'add' || (term.op === 'sub' && moving[0] === term.args[0]));
  return isOffset ? moving[0]! : term;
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

  bounds(condition: Term, depth = 0): Bounds {
    const { terms } = this;
    if (condition.op === 'eq') {
      const [value, point] = uses(condition.args[0]!, this.row) ? condition.args : [...condition.args].reverse();
      return uses(point!, this.row) ? UNBOUNDED : { axes: this.within(value!, point, point, 0).axes, exact: false };
    }
    if (condition.op !== 'le' && condition.op !== 'lt') return this.hull(terms.alternatives(condition), depth);
    const [a, b] = condition.args as [Term, Term];
    const gap = a === terms.zero ? b : b === terms.zero ? a : undefined;
    if (gap?.op === 'sub' && gap.args.every((arg) => uses(arg, this.row)) && !usesOnly(gap, this.row)) {
      const ends = gap === a ? gap.args : [...gap.args].reverse();
      return { axes: this.bounds(terms.make('le', 'bool', ends), depth).axes, exact: false };
    }
    const upper = this.upperBound(condition);
    if (upper) return this.within(a, undefined, upper.limit, 0);
    if (!uses(a, this.row)) return this.within(b, condition.op === 'lt' ? terms.apply('nextUp', a) : a, undefined, 0);
    // A range that depends on the row too, as in `dist <= u.size + me.size`, is at most what the greatest row gives.
    const most = ceilingOf(terms, this.row, b);
    return most && !usesOnly(a, this.row) ? { axes: this.within(a, undefined, most, 0).axes, exact: false } : UNBOUNDED;
  }

  /**
   * Two rows' boxes overlap when `x - size` is below one bound and `x + size` above another. Each of those alone lets half
   * the rows through, so this puts one axis on `x` in their place, widened by the greatest size.
   */
  closeOpenAxes(axes: readonly Axis[]): readonly Axis[] {
    const { terms, row } = this;
    const widened = (axis: Axis): Axis[] => {
      const { coordinate, low, high } = axis;
      const { op, args } = coordinate;
      if (low && high) return [];
      if (op !== (low ? 'add' : 'sub')) return [axis];
      return (low ? [args, [...args].reverse()] : [args]).flatMap(([place, size]) =>
        place!.finite && uses(place!, row)
          ? this.within(terms.apply(op, place!, ceilingOf(terms, row, size!)!), low, high, 0).axes
          : [],
      );
    };
    const open = axes.flatMap((source) => widened(source).map((axis) => ({ ...axis, source })));
    for (const { coordinate, low, source } of open) {
      const upper = low && open.find((other) => other.high && other.coordinate === coordinate);
      if (!upper) continue;
      const rest = axes.filter((axis) => axis !== source && axis !== upper.source);
      if (rest.some((axis) => axis.coordinate === coordinate)) continue;
      return this.closeOpenAxes([...rest, { coordinate, low, high: upper.high }]);
    }
    return axes;
  }

  /** A box round the rows that meet any of these conditions. */
  private hull(alternatives: readonly Term[], depth: number): Bounds {
    const { terms } = this;
    if (alternatives.length < 2 || depth >= MAX_CHOICE_DEPTH) return UNBOUNDED;
    const sides = alternatives.map((side) =>
      terms.conjuncts(side).flatMap((part) => this.bounds(part, depth + 1).axes),
    );
    const outermost = (coordinate: Term, end: 'low' | 'high'): Term | undefined => {
      const ends = sides.map((axes) => axes.find((axis) => axis.coordinate === coordinate && axis[end])?.[end]);
      if (ends.includes(undefined)) return undefined;
      // A bound of NaN lets no row through, so it must not widen the others.
      const none = terms.number(end === 'low' ? Infinity : -Infinity);
      return ends
        .map((bound) => terms.select(terms.compare('eq', bound!, bound!), bound!, none))
        .reduce((a, b) => terms.apply(end === 'low' ? 'min' : 'max', a, b));
    };
    // Where every side is an `==`, a box is small only round values that are a constant apart, as neighbouring tiles are.
    const pointsOn = (coordinate: Term): Term[] => {
      const points = sides.map((axes) => axes.find((axis) => axis.coordinate === coordinate && axis.low === axis.high));
      return points.includes(undefined) ? [] : points.map((axis) => axis!.low!);
    };
    const axes = [...new Set(sides[0]!.map(({ coordinate }) => coordinate))]
      .filter((coordinate) => new Set(pointsOn(coordinate).map(withoutOffset)).size <= 1)
      .map((coordinate) => ({ coordinate, low: outermost(coordinate, 'low'), high: outermost(coordinate, 'high') }))
      .filter(({ low, high }) => low && high);
    const isRegion = axes.some(({ coordinate }) => new Set(pointsOn(coordinate)).size !== 1);
    return isRegion ? { axes, exact: false } : UNBOUNDED;
  }

  /** A box for `value - size <= most`, where both depend on the row: the greatest size allows the greatest value. */
  private lessSize(value: Term, size: Term, most: Term | undefined, depth: number): Bounds {
    const { terms, row } = this;
    const greatest = most && correlates(value, row) && ceilingOf(terms, row, size);
    if (!greatest) return UNBOUNDED;
    const infinity = terms.number(Infinity);
    const isFinite = terms.compare('lt', terms.apply('abs', greatest), infinity);
    const reach = terms.select(isFinite, terms.apply('edge', greatest, most), infinity);
    const { axes } = this.within(value, undefined, reach, depth + 1);
    return { axes: axes.filter(({ low, high }) => low && high), exact: false };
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
    if (term.op === 'sub') return loose(this.lessSize(a, b, high, depth), this.lessSize(b, a, negate(low), depth));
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
}
