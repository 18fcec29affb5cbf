import { TercioError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { typeName, type Type } from '../program/types.js';
import { KEY_SLOT, READ_ONLY_SLOT } from '../state/layout.js';
import type { RowBatch, Table } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import type { FieldSnapshot, Snapshot, TableSnapshot } from './snapshot.js';

function refuse(reason: string): never {
  throw new TercioError(`This snapshot cannot be restored: ${reason}.`, { code: 'snapshot' });
}

const isCount = (value: number): boolean => Number.isSafeInteger(value) && value >= 0;

/** Whether every value is a whole number in this interval, and none is -0. */
function allWhole(values: Float64Array, least: number, most: number): boolean {
  for (let i = 0; i < values.length; i++) {
    const value = values[i]!;
    if (!(value >= least && value <= most && Math.floor(value) === value) || Object.is(value, -0)) return false;
  }
  return true;
}

function allFinite(values: Float64Array): boolean {
  for (let i = 0; i < values.length; i++) if (values[i]! - values[i]! !== 0 || Object.is(values[i], -0)) return false;
  return true;
}

function isAscending(values: Float64Array): boolean {
  for (let i = 1; i < values.length; i++) if (!(values[i - 1]! < values[i]!)) return false;
  return true;
}

function holdsType(snapshot: Snapshot, type: Type, values: Float64Array): boolean {
  switch (type.kind) {
    case 'int':
      return allWhole(values, -0x8000_0000, 0x7fff_ffff);
    case 'bool':
      return allWhole(values, 0, 1);
    case 'string':
      return allWhole(values, 0, snapshot.strings.length - 1);
    case 'enum':
      return allWhole(values, 0, snapshot.enums.find(({ name }) => name === type.name)!.members.length - 1);
    case 'ref':
      return allWhole(values, 0, LIMITS.key);
    case 'set':
      return allWhole(values, 0, LIMITS.setElements);
    default:
      return allFinite(values);
  }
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

function storeSets(state: WorldState, snapshot: Snapshot, field: FieldSnapshot, name: string): Float64Array {
  const { element } = field.type as Extract<Type, { kind: 'set' }>;
  const { elements = new Float64Array() } = field;
  let used = 0;
  const handles = field.lanes[0]!.map((size) => {
    const members = elements.slice(used, (used += size));
    if (!isAscending(members) || (element.kind === 'ref' && members[0] === 0)) refuse(`${name} holds a malformed set`);
    return state.sets.store(members);
  });
  if (used !== elements.length || !holdsType(snapshot, element, elements)) refuse(`${name} holds a malformed set`);
  return handles;
}

function toBatch(state: WorldState, snapshot: Snapshot, table: Table, saved: TableSnapshot): RowBatch {
  const { keys, readOnly } = saved;
  const keysHold = saved.global ? keys.length === 1 && allWhole(keys, 0, 0) : allWhole(keys, 1, snapshot.lastKey);
  if (!keysHold || !isAscending(keys)) refuse(`the keys of ${saved.name} are out of order or out of range`);
  const batch: Float64Array[] = [];
  batch[KEY_SLOT] = keys;
  batch[READ_ONLY_SLOT] = new Float64Array(keys.length).map((_, row) => (readOnly?.[row] ? 1 : 0));
  for (const field of saved.fields) {
    const name = `${saved.name}.${field.name}`;
    const { slot, lanes } = table.layout.fields.get(field.name)!;
    const holds = (lane: Float64Array): boolean => lane.length === keys.length && holdsType(snapshot, field.type, lane);
    if (field.lanes.length !== lanes || !field.lanes.every(holds))
      refuse(`${name} holds what is no ${typeName(field.type)}`);
    field.lanes.forEach((lane, i) => (batch[slot + i] = lane));
    if (field.type.kind === 'set') batch[slot] = storeSets(state, snapshot, field, name);
    if (field.type.kind === 'string')
      batch[slot] = batch[slot]!.map((place) => state.strings.intern(snapshot.strings[place]!));
  }
  return batch;
}

/** Replaces the state with a snapshot of the same schema, or throws and changes nothing. */
export function restore(state: WorldState, snapshot: Snapshot): void {
  checkSchema(state, snapshot);
  const { seed, tick, lastKey, started } = snapshot;
  if (![seed, tick, lastKey].every(isCount)) refuse('its seed, tick or last key is not a whole number');
  const rows = snapshot.tables.reduce((total, { keys, global }) => total + (global ? 0 : keys.length), 0);
  if (rows > LIMITS.rows) refuse(`it has ${rows} rows, and the limit is ${LIMITS.rows}`);
  if (snapshot.tables.some(({ keys }) => keys.buffer === state.arena.f64.buffer)) {
    refuse('it came from peek(), which is no copy; use snapshot()');
  }
  const tables = [...state.tables.values()];
  const batches = tables.map((table, i) => toBatch(state, snapshot, table, snapshot.tables[i]!));
  tables.forEach((table, i) => table.reserve(snapshot.tables[i]!.keys.length));
  tables.forEach((table, i) => {
    table.clear();
    table.insert(batches[i]!);
  });
  Object.assign(state, { seed, tick, lastKey, started });
}
