import { chooseSource, type Source } from '../plan/access.js';
import { substitution } from '../terms/loops.js';
import type { Selection, Term } from '../terms/term.js';
import type { CompiledPartition } from './compiled.js';
import { FillWriter } from './fill.js';
import { convert, host, int, load, op, type Operand } from './loop-ir.js';
import type { Unit } from './unit.js';
import type { Writer } from './writer.js';

type PartitionSource = Extract<Source, { kind: 'partition' }>;

function partitionOf(unit: Unit, variable: Term, { rowFilter, keys, membership }: PartitionSource): CompiledPartition {
  const row = unit.terms.variable('u', variable.table);
  const rename = substitution(unit.terms, [[variable, row]]);
  const filter = rowFilter.map(rename);
  const values = [...keys, ...(membership ? [membership] : [])].map((match) => rename(match.row));
  const lastIsSet = membership?.setIn === 'row';
  const name = JSON.stringify([row.id, filter.map(({ id }) => id), values.map(({ id }) => id), lastIsSet]);
  let partition = unit.partitions.get(name);
  if (partition) return partition;
  const fill = new FillWriter(unit, row);
  const columns = {
    keys: values.map((value) => ({ column: fill.column(value), table: unit.newRegister() })),
    state: fill.state(),
  };
  partition = {
    table: row.table!,
    ...columns,
    lastIsSet,
    starts: unit.newRegister(),
    order: unit.newRegister(),
    fill: fill.finish(filter),
  };
  unit.partitions.set(name, partition);
  unit.newPartitions.push(partition);
  return partition;
}

function eachMember(writer: Writer, set: Term, body: (member: Operand, place: Operand) => void): void {
  const handle = writer.let(convert('i32', writer.term(set)));
  const size = convert('i32', load('f64', handle, int(0)));
  writer.loop(int(1), op('add', size, int(1)), (place) => body(writer.let(load('f64', handle, place)), place));
}

function eachInPartition(writer: Writer, variable: Term, source: PartitionSource, body: (row: Operand) => void): void {
  const { keys, starts, order } = partitionOf(writer.unit, variable, source);
  const find = (level: number, group: Operand, value: Operand): Operand =>
    writer.let(host('findGroup', writer.register(keys[level]!.table), group, value));
  const visit = (group: Operand): void => {
    // Group -1 is the empty run from `starts[-1]`, which is zero, to `starts[0]`.
    const [from, to] = [writer.load('i32', starts, group), writer.load('i32', starts, op('add', group, int(1)))];
    writer.loop(from, to, (place) => body(writer.let(writer.load('i32', order, place))));
  };
  const group = source.keys.reduce((outer, { probe }, level) => find(level, outer, writer.term(probe)), int(0));
  const { membership } = source;
  if (!membership) visit(group);
  else if (membership.setIn === 'row') visit(find(keys.length - 1, group, writer.term(membership.probe)));
  else eachMember(writer, membership.probe, (member) => visit(find(keys.length - 1, group, member)));
}

/**
 * Writes a loop over a selection inside a kernel. The body gets the conditions that are left to test, and a number that
 * rises with the member's key. `isRare` keeps the loop out of the plan, and spares it a partition.
 */
export function eachSelected(
  writer: Writer,
  selection: Selection,
  body: (tests: readonly Term[], order: Operand) => void,
  { once = false, isRare = false } = {},
): void {
  const { unit } = writer;
  const { variable, where } = selection;
  const repeats = writer.loopDepth > (once ? 1 : 0) && !isRare;
  const source = chooseSource(selection, repeats);
  if (!isRare) unit.innerLoops.push({ selection, source, repeats });
  const visit = (member: Operand, order = member): void => {
    writer.bind(variable, member);
    body(
      where.filter((condition) => !source.served.includes(condition)),
      order,
    );
  };
  const visitKey = (key: Operand): void => {
    const row = writer.let(writer.rowOf(variable.table!, key));
    writer.branch(op('le', int(0), row), () => visit(row));
  };
  switch (source.kind) {
    case 'values': {
      if (selection.source!.op !== 'range') return eachMember(writer, selection.source!, visit);
      const count = selection.source!.args[0]!;
      const { terms } = unit;
      const end = writer.term(terms.select(terms.compare('lt', terms.zero, count), count, terms.zero));
      writer.loop(int(0), convert('i32', end), (i) => visit(writer.let(convert('f64', i)), i));
      return;
    }
    case 'scan':
      writer.loop(int(0), writer.register(unit.input({ kind: 'count', table: variable.table! })), (row) => visit(row));
      return;
    case 'row':
      return visitKey(writer.term(source.term));
    case 'set':
      return eachMember(writer, source.term, visitKey);
    case 'partition':
      return eachInPartition(writer, variable, source, visit);
  }
}
