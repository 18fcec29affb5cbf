import type { CompiledPartition } from '../loops/compiled.js';
import { refine, sortByGroup, type Groups } from './groups.js';
import type { Machine } from './machine.js';

/** One entry for each member of each row's set. */
function spread(machine: Machine, group: number, handles: number, rowCount: number) {
  const { lasting, memory } = machine;
  const sizeOf = (row: number): number => (memory.i32[group + row]! < 0 ? 0 : memory.f64[memory.f64[handles + row]!]!);
  let count = 0;
  for (let row = 0; row < rowCount; row++) count += sizeOf(row);
  const [rows, outer, values] = [lasting.ints(count), lasting.ints(count), lasting.floats(count)];
  const { f64, i32 } = memory;
  for (let row = 0, entry = 0; row < rowCount; row++) {
    for (let place = sizeOf(row); place > 0; place--, entry++) {
      i32[rows + entry] = row;
      i32[outer + entry] = i32[group + row]!;
      f64[values + entry] = f64[f64[handles + row]! + place]!;
    }
  }
  return { count, rows, outer, values };
}

/** Builds a partition for the rest of the phase's kernels to look rows up in. */
export function buildPartition(machine: Machine, partition: CompiledPartition): void {
  const { lasting, memory } = machine;
  let count = machine.count(partition.table);
  machine.fill(partition.fill, count, lasting);
  let groups: Groups = { group: machine.get(partition.state), count: 1 };
  let rowsOfEntries: number | undefined;
  for (const key of partition.keys) {
    let [outer, values] = [groups.group, machine.get(key.column)];
    if (partition.lastIsSet && key === partition.keys.at(-1)) {
      ({ count, rows: rowsOfEntries, outer, values } = spread(machine, outer, values, count));
    }
    const refined = refine(lasting, outer, values, count);
    machine.set(key.table, refined.table);
    groups = refined;
  }
  const { starts, order } = sortByGroup(lasting, memory, groups, count);
  if (rowsOfEntries !== undefined) {
    const { i32 } = memory;
    for (let place = order; place < order + count; place++) i32[place] = i32[rowsOfEntries + i32[place]!]!;
  }
  machine.set(partition.starts, starts);
  machine.set(partition.order, order);
}
