import { TercioError } from '../errors.js';
import { typeName, type Type } from '../program/types.js';
import { KEY_SLOT, READ_ONLY_SLOT } from '../state/layout.js';
import type { RowBatch, Table } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import { checkSnapshot } from './check.js';
import type { FieldSnapshot, Snapshot, TableSnapshot } from './snapshot.js';

function refuse(reason: string): never {
  throw new TercioError(`This snapshot cannot be restored: ${reason}.`, { code: 'snapshot' });
}

function checkSchema({ program }: WorldState, snapshot: Snapshot): void {
  type Shape = { name: string; global: boolean; fields: readonly { name: string; type: Type }[] };
  const describe = (enums: Snapshot['enums'], tables: readonly Shape[]): string[] => [
    ...enums.map(({ name, members }) => `enum ${name} { ${members.join(', ')} }`),
    ...tables.flatMap(({ name, global, fields }) => [
      `${global ? 'global' : 'class'} ${name}`,
      ...fields.map((field) => `${typeName(field.type)} ${name}.${field.name}`),
    ]),
  ];
  const [ours, theirs] = [describe(program.enums, program.classes), describe(snapshot.enums, snapshot.tables)];
  for (let i = 0; i < Math.max(ours.length, theirs.length); i++) {
    if (ours[i] !== theirs[i]) refuse(`it has ${theirs[i] ?? 'nothing'} where the program has ${ours[i] ?? 'nothing'}`);
  }
}

function storeSets(state: WorldState, { lanes, elements = new Float64Array() }: FieldSnapshot): Float64Array {
  let used = 0;
  return lanes[0]!.map((size) => state.sets.store(elements.subarray(used, (used += size))));
}

function toBatch(state: WorldState, snapshot: Snapshot, table: Table, saved: TableSnapshot): RowBatch {
  const { keys, readOnly } = saved;
  const batch: Float64Array[] = [];
  batch[KEY_SLOT] = keys;
  batch[READ_ONLY_SLOT] = new Float64Array(keys.length).map((_, row) => (readOnly?.[row] ? 1 : 0));
  for (const field of saved.fields) {
    const { slot } = table.layout.fields.get(field.name)!;
    field.lanes.forEach((lane, i) => (batch[slot + i] = lane));
    if (field.type.kind === 'set') batch[slot] = storeSets(state, field);
    if (field.type.kind === 'string')
      batch[slot] = batch[slot]!.map((place) => state.strings.intern(snapshot.strings[place]!));
  }
  return batch;
}

/** Replaces the state with a snapshot of the same schema, or throws and changes nothing. */
export function restore(state: WorldState, snapshot: Snapshot): void {
  checkSchema(state, snapshot);
  const { seed, tick, lastKey, started } = snapshot;
  if (snapshot.tables.some(({ keys }) => keys.buffer === state.arena.f64.buffer)) {
    refuse('it came from peek(), which is no copy; use snapshot()');
  }
  checkSnapshot(snapshot, refuse);
  const tables = [...state.tables.values()];
  const batches = tables.map((table, i) => toBatch(state, snapshot, table, snapshot.tables[i]!));
  tables.forEach((table, i) => table.reserve(snapshot.tables[i]!.keys.length));
  tables.forEach((table, i) => {
    table.clear();
    table.insert(batches[i]!);
  });
  Object.assign(state, { seed, tick, lastKey, started });
}
