import type { ListOperator, Operator } from '@tercio/core';
import type { NumberOp, Term } from '../terms/term.js';
import type { Terms } from '../terms/terms.js';

/** A value that is not a set: one term, or one for each lane of a vector. */
export type Lanes = readonly Term[];

type PlainOperator = Exclude<Operator, 'set' | 'range' | 'in' | 'union' | 'setminus' | 'intersect' | ListOperator>;

/** An operator in scalar terms, in the very order of operations that the reference uses. */
export function lowerOperator(terms: Terms, operator: PlainOperator, args: readonly Lanes[]): Lanes {
  const [a, b, c] = args as [Lanes, Lanes, Lanes];
  const [x, y, z] = args.map((lanes) => lanes[0]) as [Term, Term, Term];
  const lanewise = (op: NumberOp, p: Lanes, q: Lanes): Lanes =>
    (p.length > q.length ? p : q).map((_, i) => terms.apply(op, p[i] ?? p[0]!, q[i] ?? q[0]!));
  const dot = (p: Lanes, q: Lanes): Term =>
    lanewise('mul', p, q).reduce((total, term) => terms.apply('add', total, term));
  const length = (p: Lanes): Term => terms.apply('sqrt', dot(p, p));
  const asNumber = (term: Term): Term => (term.type === 'bool' ? terms.toNumber(term) : term);
  const equal = (): Term => terms.all(a.map((lane, i) => terms.compare('eq', asNumber(lane), asNumber(b[i]!))));
  switch (operator) {
    case 'add':
    case 'sub':
    case 'mul':
    case 'div':
      return lanewise(operator, a, b);
    case 'neg':
      return a.map((lane) => terms.apply('neg', lane));
    case 'eq':
      return [equal()];
    case 'ne':
      return [terms.not(equal())];
    case 'lt':
    case 'le':
      return [terms.compare(operator, x, y)];
    case 'gt':
    case 'ge':
      return [terms.compare(operator === 'gt' ? 'lt' : 'le', y, x)];
    case 'and':
    case 'or':
      return [terms.logic(operator, x, y)];
    case 'not':
      return [terms.not(x)];
    case 'choose':
      return b.map((lane, i) => terms.select(x, lane, c[i]!));
    case 'clamp':
      return [terms.apply('min', terms.apply('max', x, y), z)];
    case 'roll': {
      const face = terms.apply('add', terms.apply('floor', terms.apply('mul', x, y)), terms.one);
      return [terms.select(terms.compare('lt', y, terms.one), terms.zero, face)];
    }
    case 'vector':
    case 'ordinal':
      return args.flat();
    case 'x':
    case 'y':
    case 'z':
      return [a['xyz'.indexOf(operator)]!];
    case 'dot':
      return [dot(a, b)];
    case 'length':
      return [length(a)];
    case 'dist':
      return [length(lanewise('sub', a, b))];
    case 'normalize': {
      const isZero = terms.compare('eq', length(a), terms.zero);
      return a.map((lane) => terms.select(isZero, terms.zero, terms.apply('div', lane, length(a))));
    }
    default:
      return [terms.apply(operator, ...args.flat())];
  }
}
