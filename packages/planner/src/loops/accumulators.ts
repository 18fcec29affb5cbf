import { SMALL_TERM, SMALL_TOTAL, TERM_ROUNDER } from '@tercio/core/executor';
import type { Loop } from '../terms/term.js';
import { eachSelected } from './inner-loops.js';
import { float, host, int, isNotANumber, op, TRUE, type Operand } from './loop-ir.js';
import type { Writer } from './writer.js';

/** One aggregate's running state, for members that come in any order. */
interface Accumulator {
  /** `order` rises with the member's key, and settles ties. */
  add(order: Operand): void;
  result(): Operand;
}

const NO_MEMBER = 0x7fff_ffff;

export const roundToTerm = (value: Operand): Operand =>
  op('sub', op('add', value, float(TERM_ROUNDER)), float(TERM_ROUNDER));

/** Whether a total in a double can take the value exactly. */
export const fitsTotal = (value: Operand, total: Operand): Operand =>
  op('and', op('lt', op('abs', value), float(SMALL_TERM)), op('lt', op('abs', total), float(SMALL_TOTAL)));

/** Whether one list of numbers comes before another, with NaN last. `tie` says so for equal lists. */
export function comesBefore(a: readonly Operand[], b: readonly Operand[], tie: Operand = op('not', TRUE)): Operand {
  return a.reduceRight((rest, x, i) => {
    const y = b[i]!;
    const less = op('or', op('lt', x, y), op('and', isNotANumber(y), op('eq', x, x)));
    const same = op('or', op('eq', x, y), op('and', isNotANumber(x), isNotANumber(y)));
    return op('or', less, op('and', same, rest));
  }, tie);
}

export function accumulator(writer: Writer, { reduction, variable, value: term, limit }: Loop): Accumulator {
  const value = (): Operand => writer.term(term);
  const bag = int(writer.unit.newBag());
  const push = (item: Operand): void => writer.add({ kind: 'do', value: host('push', bag, item) });
  switch (reduction) {
    case 'count': {
      const total = writer.let(float(0));
      return { add: () => writer.set(total, op('add', total, float(1))), result: () => total };
    }
    case 'sum': {
      const total = writer.let(float(0));
      const overflowed = writer.let(op('not', TRUE));
      const overflow = (): void => {
        push(value());
        writer.set(overflowed, TRUE);
      };
      return {
        add: () =>
          writer.branch(
            fitsTotal(value(), total),
            () => writer.set(total, op('add', total, roundToTerm(value()))),
            overflow,
          ),
        result() {
          writer.branch(overflowed, () => writer.set(total, host('finishSum', bag, total)));
          return total;
        },
      };
    }
    case 'min': {
      const least = writer.let(float(Infinity));
      return { add: () => writer.set(least, op('min', least, value())), result: () => op('add', least, float(0)) };
    }
    case 'argmin': {
      const [rank, place] = [writer.let(float(NaN)), writer.let(int(NO_MEMBER))];
      const best = writer.let(variable.type === 'row' ? int(-1) : float(0));
      const take = (order: Operand): void => {
        writer.set(rank, value());
        writer.set(place, order);
        writer.set(best, writer.term(variable));
      };
      // Most members are plainly worse, and one comparison says so.
      const add = (order: Operand): void =>
        writer.branch(op('not', op('lt', rank, value())), () =>
          writer.branch(comesBefore([value()], [rank], op('lt', order, place)), () => take(order)),
        );
      return { add, result: () => best };
    }
    case 'product':
      return { add: () => push(value()), result: () => host('finishProduct', bag) };
    case 'collect': {
      // Many rows may share a value, as those of a team do, and a repeat is not worth a call.
      const last = writer.let(float(NaN));
      const add = (): void => writer.branch(op('ne', value(), last), () => push(writer.set(last, value())));
      return { add, result: () => host('finishSet', bag, int(0)) };
    }
    case 'lowest':
    case 'each':
      return {
        add: () => [value(), writer.term(writer.unit.terms.keyOf(variable))].forEach(push),
        result: () => (reduction === 'each' ? host('finishEach', bag) : host('finishLowest', bag, writer.term(limit))),
      };
  }
}

/** An aggregate as a loop in the middle of a kernel. */
export function reduceInline(writer: Writer, loop: Loop): Operand {
  const state = accumulator(writer, loop);
  eachSelected(writer, loop, (tests, order) => writer.when(tests, () => state.add(order)));
  return state.result();
}
