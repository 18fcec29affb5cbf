import type { Update } from '../lower/routines.js';
import type { Term } from '../terms/term.js';
import type { KernelId } from './compiled.js';
import { float, type Operand } from './loop-ir.js';
import type { Unit } from './unit.js';
import { Writer } from './writer.js';

/** With fewer light writes than this, a second loop costs more than it saves. */
const MIN_WRITES_TO_SPLIT = 8;

/**
 * The kernel that runs a class's rules, and counts the rows that may have faulted. A heavy rule brings branches, which keep a
 * loop from taking two rows at once, so a class with many light rules runs the heavy ones in a loop of their own.
 */
export function writeUpdate(unit: Unit, me: Term | undefined, { table, writes, suspect }: Update): KernelId {
  const writer = new Writer(unit);
  const store = (some: Update['writes'], row: Operand): void => {
    for (const { slot, value } of some) writer.store(unit.column(table, slot), row, writer.term(value));
  };
  const light = writes.filter(({ value }) => !value.heavy);
  const early = me && light.length >= MIN_WRITES_TO_SPLIT ? writes.filter(({ value }) => value.heavy) : [];
  if (early.length > 0) writer.eachRow(me, (row) => store(early, row), true);
  return writer.finishTally((tally) => {
    const update = (row: Operand): void => {
      for (const { slot, value } of early)
        writer.bind(value, writer.let(writer.load('f64', unit.column(table, slot), row)));
      store(early.length > 0 ? light : writes, row);
      tally(writer.term(suspect), float(1));
    };
    writer.eachRow(me, update, true);
  });
}
