import type { Update } from '../lower/routines.js';
import { reachable, type Term } from '../terms/term.js';
import type { KernelId } from './compiled.js';
import { float, type Operand } from './loop-ir.js';
import type { Unit } from './unit.js';
import { Writer } from './writer.js';

/** With fewer light writes than this, a second loop costs more than it saves. */
const MIN_WRITES_TO_SPLIT = 8;
/** A processor fetches ahead in only so many columns at once. */
const MAX_WRITES_IN_ONE_LOOP = 24;
const WRITES_IN_A_PART = 4;

type Writes = Update['writes'];

/**
 * The writes that get loops of their own. A heavy rule brings branches, which keep a loop from taking two rows at once, so a
 * class with many light rules runs the heavy ones apart. A wide class runs the light ones a few at a time too.
 */
function partsOf(writes: Writes): Writes[] {
  const light = writes.filter(({ value }) => !value.heavy);
  if (light.length < MIN_WRITES_TO_SPLIT) return [];
  const parts = [writes.filter(({ value }) => value.heavy)];
  if (light.length > MAX_WRITES_IN_ONE_LOOP)
    for (let i = 0; i < light.length; i += WRITES_IN_A_PART) parts.push(light.slice(i, i + WRITES_IN_A_PART));
  return parts.filter((part) => part.length > 0);
}

/** The kernel that runs a class's rules, and counts the rows that may have faulted. */
export function writeUpdate(unit: Unit, me: Term | undefined, { table, writes, suspect }: Update): KernelId {
  const writer = new Writer(unit);
  const store = (some: Writes, row: Operand): void => {
    writer.together(some.map(({ value }) => value).filter(({ heavy }) => heavy));
    for (const { slot, value } of some) writer.store(unit.column(table, slot), row, writer.term(value));
  };
  const parts = me ? partsOf(writes) : [];
  for (const part of parts) writer.eachRow(me, (row) => store(part, row), true);
  const early = new Set(parts.flat());
  const late = writes.filter((write) => !early.has(write));
  const needed = new Set(reachable([suspect, ...late.map(({ value }) => value)]));
  return writer.finishTally((tally) => {
    const update = (row: Operand): void => {
      for (const { slot, value } of early)
        if (needed.has(value)) writer.bind(value, writer.let(writer.load('f64', unit.column(table, slot), row)));
      store(late, row);
      tally(writer.term(suspect), float(1));
    };
    writer.eachRow(me, update, true);
  });
}
