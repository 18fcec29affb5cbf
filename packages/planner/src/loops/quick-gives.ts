import { SMALL_TERM, type EffectLayout } from '@tercio/core/executor';
import { termsOf, type Action } from '../lower/routines.js';
import { reachable, usesOnly, type Term } from '../terms/term.js';
import { roundToTerm } from './accumulators.js';
import { writeActions } from './actions.js';
import type { CompiledAct } from './compiled.js';
import { convert, float, op, TRUE, type Operand } from './loop-ir.js';
import type { Unit } from './unit.js';
import { Writer } from './writer.js';

// What a row gives to itself is computed for two rows at once, with masks in place of branches. That kernel also marks the
// rows with anything left to do, and a second one with branches takes those.

/** Every row pays for every masked branch, so beyond this many terms real branches are cheaper. */
const MAX_MASKED_TERMS = 256;
const QUICK_COMBINERS = ['sum', 'avg', 'min', 'max', 'and', 'or'];

/** A row's mark: it may have other actions, or its sums are too great and it has all of them. */
const HAS_OTHERS = 1;
const HAS_ALL = 2;

function chooseQuick(actions: readonly Action[], me: Term): Action[] {
  const masked = new Set<Term>();
  return actions.filter((action) => {
    const { give, loops } = action;
    const terms = termsOf(action);
    if (give?.row !== me || loops.length > 0 || terms.some(({ heavy }) => heavy)) return false;
    if (!QUICK_COMBINERS.includes(give.layout.effect.combiner)) return false;
    const more = reachable(terms).filter((term) => !masked.has(term));
    if (masked.size + more.length > MAX_MASKED_TERMS) return false;
    for (const term of more) masked.add(term);
    return true;
  });
}

interface Combined {
  /** What the effect's columns held, and what they should, from the count on. */
  readonly before: readonly Operand[];
  readonly after: readonly Operand[];
  /** Magnitudes that must total less than `SMALL_TERM` for `after` to be exact. */
  readonly sizes: readonly Operand[];
}

function combine(writer: Writer, layout: EffectLayout, actions: readonly Action[], row: Operand): Combined {
  const { unit } = writer;
  const { combiner } = layout.effect;
  const isSum = combiner === 'sum' || combiner === 'avg';
  const before = Array.from({ length: 1 + layout.lanes }, (_, i) =>
    writer.let(writer.load('f64', unit.column(actions[0]!.give!.table, layout.countSlot + i), row)),
  );
  let [count, ...lanes] = before as [Operand, ...Operand[]];
  const sizes = isSum ? [...lanes] : [];
  for (const { conditions, values, give } of actions) {
    const holds = writer.term(unit.terms.all(conditions));
    const masked = (term: Term): Operand => writer.let(op('select', holds, writer.term(term), float(0)));
    lanes = lanes.map((partial, lane) => {
      if (isSum) return writer.let(op('add', partial, roundToTerm(sizes[sizes.push(masked(values[lane]!)) - 1]!)));
      const value = writer.term(values[lane]!);
      const merged = op(combiner === 'min' || combiner === 'and' ? 'min' : 'max', partial, value);
      const given = op('add', op('select', op('eq', count, float(0)), value, merged), float(0));
      return writer.let(op('select', holds, given, partial));
    });
    count = writer.let(op('add', count, masked(give!.count)));
  }
  return { before, after: [count, ...lanes], sizes };
}

/** The kernels for one class's actions that are in no join. `me` is undefined for a global. */
export function writeAct(unit: Unit, me: Term | undefined, actions: readonly Action[]): CompiledAct {
  const { terms } = unit;
  const quick = me ? chooseQuick(actions, me) : [];
  const careful = new Writer(unit);
  if (quick.length === 0) {
    careful.eachRow(me, () => writeActions(careful, actions, !me));
    return { kernel: careful.finish() };
  }
  const others = actions.filter((action) => !quick.includes(action));
  const isLight = (condition: Term): boolean => !condition.heavy && usesOnly(condition, me);
  const mayAct = terms.any(others.map(({ conditions }) => terms.all(conditions.filter(isLight))));
  const marks = unit.newRegister();

  // Other rows' values are copied first, since cache misses overlap only in a short loop.
  const isStray = ({ op, type, args, free }: Term): boolean =>
    type === 'f64' && (op === 'load' || op === 'at') && free.length > 0 && args.at(-1) !== me;
  const strays = reachable([mayAct, ...quick.flatMap(termsOf)]).filter(isStray);
  const copies = new Map(strays.map((term) => [term, unit.newRegister()]));

  const writer = new Writer(unit);
  const giveAll = (row: Operand, tally: (mask: Operand, weight: Operand) => void): void => {
    copies.forEach((register, term) => writer.bind(term, writer.let(writer.load('f64', register, row))));
    const layouts = [...new Set(quick.map(({ give }) => give!.layout))];
    const effects = layouts.map((layout) =>
      combine(
        writer,
        layout,
        quick.filter(({ give }) => give!.layout === layout),
        row,
      ),
    );
    const sizes = effects.flatMap((effect) => effect.sizes.map((size) => op('abs', size)));
    const size = sizes.reduce((total, more) => writer.let(op('add', total, more)), float(0));
    const fits = writer.let(op('lt', size, float(SMALL_TERM)));
    effects.forEach(({ before, after }, i) =>
      after.forEach((value, slot) =>
        writer.store(
          unit.column(me!.table!, layouts[i]!.countSlot + slot),
          row,
          op('select', fits, value, before[slot]!),
        ),
      ),
    );
    const mark = writer.let(op('select', fits, convert('f64', writer.term(mayAct)), float(HAS_ALL)));
    writer.store(marks, row, mark);
    tally(TRUE, mark);
  };
  const copy = (row: Operand): void =>
    copies.forEach((register, term) => writer.store(register, row, writer.term(term)));
  if (copies.size > 0) writer.eachRow(me, copy, true);
  const kernel = writer.finishTally((tally) => writer.eachRow(me, (row) => giveAll(row, tally), true));

  careful.eachRow(me, (row) => {
    const mark = careful.let(careful.load('f64', marks, row));
    careful.branch(op('le', float(HAS_OTHERS), mark), () => {
      careful.branch(op('eq', mark, float(HAS_ALL)), () => writeActions(careful, quick, false));
      writeActions(careful, others, false);
    });
  });
  const columns = [marks, ...copies.values()].map((register) => ({ register, type: 'f64' as const }));
  return { quick: { kernel, columns }, kernel: careful.finish() };
}
