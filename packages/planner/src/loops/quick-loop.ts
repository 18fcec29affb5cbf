import { SMALL_TERM, SMALL_TOTAL, TERM_ROUNDER } from '@tercio/core/executor';
import type { Part } from '../plan/queries.js';
import { correlates, reachable, uses, usesOnly, type Term } from '../terms/term.js';
import { HEAVY } from '../terms/terms.js';
import { convert, float, int, op, TRUE, type Local, type Operand } from './loop-ir.js';
import type { QuickBody, QuickLoop } from './candidates.js';
import type { Writer } from './writer.js';

// A loop over candidates with no branch is several times quicker when matches are hard to predict, and serves two probes
// at once. Its sums are exact only while they are small, so it ends by saying whether the careful loop must do it again.

const QUICK_REDUCTIONS = ['count', 'sum', 'min', 'argmin'];

export function hasQuickLoop({ tests, aggregates }: Part, variable: Term): boolean {
  const used = reachable([...tests, ...aggregates.flatMap(({ mask, value }) => [mask, value])]);
  const isHeavy = used.some((term) => HEAVY.has(term.op) && correlates(term, variable));
  return !isHeavy && aggregates.every(({ reduction }) => QUICK_REDUCTIONS.includes(reduction));
}

/** The operands that a term's magnitude is bounded by, if it is so bounded. */
function boundingOperands(term: Term, variable: Term): readonly Term[] | undefined {
  if (!correlates(term, variable) || term.op === 'toNumber') return [];
  if (term.op === 'select') return term.args.slice(1);
  if (term.op === 'div') return uses(term.args[1]!, variable) ? undefined : term.args;
  return ['add', 'sub', 'mul', 'neg', 'abs', 'min', 'max'].includes(term.op) ? term.args : undefined;
}

/** A limit to the term's magnitude for every candidate of this probe, worked out before the loop. */
function boundOf(writer: Writer, root: Term, { variable, rowBound }: QuickLoop): Operand | undefined {
  const parts = new Set([root]);
  for (const term of parts) {
    const operands = boundingOperands(term, variable);
    if (!operands) return undefined;
    for (const operand of operands) parts.add(operand);
  }
  const bounds = new Map<Term, Operand>();
  const compute = (term: Term): Operand => {
    if (term.op === 'toNumber') return float(1);
    if (!uses(term, variable)) return op('abs', writer.term(term));
    if (usesOnly(term, variable)) return rowBound(term);
    const [a, b] = boundingOperands(term, variable)!.map((operand) => bounds.get(operand)!);
    return b ? op(term.op === 'mul' || term.op === 'div' ? term.op : 'add', a!, b) : a!;
  };
  for (const term of [...parts].sort((a, b) => a.id - b.id)) bounds.set(term, writer.let(compute(term)));
  return bounds.get(root);
}

/** Writes the aggregates of one probe. */
export function writeQuickLoop(writer: Writer, { tests, aggregates }: Part, loop: QuickLoop): ReturnType<QuickBody> {
  const { terms } = writer.unit;
  const rounder = terms.number(TERM_ROUNDER);
  const tested = new Set(reachable(tests));
  const totals: Local[] = [];
  const newTotal = (): Local => totals[totals.push(writer.newLocal('f64')) - 1]!;
  const accumulate = (total: Local, mask: Operand, value: Operand): void =>
    writer.add({ kind: 'accumulate', total, mask, value });
  /** The total magnitude of terms that have no bound, or NaN once a rank is. */
  let doubt: Local | undefined;
  const addDoubt = (mask: Operand, value: Operand): void =>
    accumulate((doubt ??= newTotal()), TRUE, op('select', mask, op('abs', value), float(0)));
  const bounds: Operand[] = [];

  const states = aggregates.map(({ reduction, value }): { add(mask: Operand): void; result: Operand } => {
    if (reduction === 'count') {
      const total = newTotal();
      return { add: (mask) => accumulate(total, mask, float(1)), result: total };
    }
    if (reduction === 'min') {
      const least = writer.let(float(Infinity));
      return {
        add: (mask) => writer.set(least, op('min', least, op('select', mask, writer.term(value), float(Infinity)))),
        result: op('add', least, float(0)),
      };
    }
    if (reduction === 'argmin') {
      const [rank, best] = [writer.let(float(Infinity)), writer.let(float(Infinity))];
      const add = (mask: Operand): void => {
        const [offered, row] = [writer.term(value), loop.encodedRow()];
        const isAhead = op('or', op('lt', offered, rank), op('and', op('eq', offered, rank), op('lt', row, best)));
        const isBetter = writer.let(op('and', mask, isAhead));
        writer.set(rank, op('select', isBetter, offered, rank));
        writer.set(best, op('select', isBetter, row, best));
        if (!value.ordered) addDoubt(mask, op('sub', offered, offered));
      };
      return { add, result: op('select', op('lt', best, float(Infinity)), best, float(0)) };
    }
    // Rounding is symmetric, so a difference that the tests have the other way round need not be taken again.
    const reversed = value.op === 'sub' ? terms.apply('sub', value.args[1]!, value.args[0]!) : value;
    const term = tested.has(reversed) ? reversed : value;
    const rounded = terms.apply('sub', terms.apply('add', term, rounder), rounder);
    const [total, bound] = [newTotal(), boundOf(writer, term, loop)];
    if (bound) bounds.push(bound);
    const add = (mask: Operand): void => {
      if (bound) return accumulate(total, mask, writer.term(rounded));
      accumulate(total, TRUE, op('select', mask, writer.term(rounded), float(0)));
      addDoubt(mask, writer.term(term));
    };
    return { add, result: term === value ? total : op('sub', float(0), total) };
  });

  const bound = bounds.length > 0 ? writer.let(bounds.reduce((a, b) => op('add', a, b))) : undefined;
  // Two more than there are keeps each term below `SMALL_TERM`.
  const candidates = writer.let(int(2));
  writer.reduce(totals, () =>
    loop.eachCandidate(
      () =>
        aggregates.forEach(({ mask }, i) => states[i]!.add(writer.term(terms.logic('and', terms.all(tests), mask)))),
      (length) => bound && writer.set(candidates, op('add', candidates, length)),
    ),
  );
  const isBounded = bound ? op('lt', op('mul', bound, convert('f64', candidates)), float(SMALL_TOTAL)) : TRUE;
  const isRight = doubt ? op('and', isBounded, op('lt', doubt, float(SMALL_TERM))) : isBounded;
  return { values: states.map(({ result }) => result), isRight };
}
