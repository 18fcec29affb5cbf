import { negateLeast, reduce } from '../terms/loops.js';
import { constantOf, uses, usesOnly, type Term } from '../terms/term.js';
import type { Terms } from '../terms/terms.js';

/** How many operations deep a term is searched. */
const MAX_DEPTH = 8;

/**
 * A term of the probe that no row's value of `term` exceeds, and that is NaN only if every row's is. Rounding never turns
 * a rising function back, so the same operations on the greatest operands give it.
 */
export function ceilingOf(terms: Terms, row: Term, term: Term): Term | undefined {
  function joined(op: 'add' | 'sub' | 'mul' | 'div' | 'min' | 'max', a?: Term, b?: Term): Term | undefined {
    const most = a && b && terms.apply(op, a, b);
    return most && terms.select(terms.compare('eq', most, most), most, terms.number(Infinity));
  }

  function ceiling(part: Term, depth: number): Term | undefined {
    if (!uses(part, row)) return part;
    if (usesOnly(part, row)) {
      const [where, value] = [[terms.compare('eq', part, part)], terms.apply('neg', part)];
      return negateLeast(terms, reduce(terms, { variable: row, where, reduction: 'min', value, limit: terms.zero }));
    }
    if (depth > MAX_DEPTH) return undefined;
    const [a, b, c] = part.args as [Term, Term, Term];
    const most = (operand: Term): Term | undefined => ceiling(operand, depth + 1);
    const size = (operand: Term): Term | undefined => most(terms.apply('abs', operand));
    switch (part.op) {
      case 'add':
      case 'min':
      case 'max':
        return joined(part.op, most(a), most(b));
      case 'sub':
        return joined('add', most(a), most(terms.apply('neg', b)));
      case 'select':
        return joined('max', most(b), most(c));
      case 'mul':
        return part.args.some((factor) => constantOf(factor)! > 0)
          ? joined('mul', most(a), most(b))
          : joined('mul', size(a), size(b));
      case 'div':
        return uses(b, row) ? undefined : joined('div', size(a), size(b));
      case 'abs':
        if (a.op === 'add' || a.op === 'sub') return joined('add', size(a.args[0]!), size(a.args[1]!));
        return a.op === 'mul' ? joined('mul', size(a.args[0]!), size(a.args[1]!)) : undefined;
      default:
        return undefined;
    }
  }

  return ceiling(term, 0);
}
