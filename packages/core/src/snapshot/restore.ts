import { TercioError } from '../errors.js';
import { KEY_SLOT, READ_ONLY_SLOT } from '../state/layout.js';
import type { RowBatch, Table } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import { checkSnapshot } from './check.js';
import { schemaDifference, whyNoSnapshot } from './schema.js';
import type { FieldSnapshot, Snapshot, TableSnapshot } from './snapshot.js';

function refuse(reason: string): never {
  throw new TercioError(`This snapshot cannot be restored: ${reason}.`, { code: 'snapshot' });
}

function storeSets(state: WorldState, { lanes, elements = new Float64Array() }: FieldSnapshot): Float64Array {
  const sizes = lanes[0]!;
  const handles = new Float64Array(sizes.length);
  for (let row = 0, used = 0; row < sizes.length; row++)
    if (sizes[row]! > 0) handles[row] = state.sets.store(elements.subarray(used, (used += sizes[row]!)));
  return handles;
}

function toBatch(state: WorldState, snapshot: Snapshot, table: Table, saved: TableSnapshot): RowBatch {
  const { keys, readOnly } = saved;
  const batch: Float64Array[] = [];
  batch[KEY_SLOT] = keys;
  const flags = (batch[READ_ONLY_SLOT] = new Float64Array(keys.length));
  for (let row = 0; readOnly && row < keys.length; row++) flags[row] = readOnly[row] ? 1 : 0;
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
  const difference =
    whyNoSnapshot(snapshot) ??
    schemaDifference(snapshot, { enums: state.program.enums, tables: state.program.classes }, 'program');
  if (difference) refuse(difference);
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
