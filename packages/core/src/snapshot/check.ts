import { LIMITS } from '../limits.js';
import { laneCount, typeName, type ListType, type Type } from '../program/types.js';
import type { FieldSnapshot, Snapshot } from './snapshot.js';

const isCount = (value: number): boolean => Number.isSafeInteger(value) && value >= 0 && !Object.is(value, -0);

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

function isAscending(values: Float64Array, start = 0, end = values.length): boolean {
  for (let i = start + 1; i < end; i++) if (!(values[i - 1]! < values[i]!)) return false;
  return true;
}

/** A key that two of these ascending lists share. Merging them in pairs keeps this quick for many tables. */
function sharedKey(lists: readonly Float64Array[]): number | undefined {
  const queue = lists.filter(({ length }) => length > 0);
  for (let next = 0; next + 1 < queue.length; next += 2) {
    const [a, b] = [queue[next]!, queue[next + 1]!];
    const merged = new Float64Array(a.length + b.length);
    let [i, j] = [0, 0];
    while (i < a.length && j < b.length) {
      if (a[i] === b[j]) return a[i];
      merged[i + j] = a[i]! < b[j]! ? a[i++]! : b[j++]!;
    }
    merged.set(i < a.length ? a.subarray(i) : b.subarray(j), i + j);
    queue.push(merged);
    queue[next] = queue[next + 1] = new Float64Array();
  }
  return undefined;
}

/** Refuses a snapshot that no world could hold, judging it by its own schema. */
export function checkSnapshot(snapshot: Snapshot, refuse: (reason: string) => never): void {
  const { seed, tick, lastKey, strings, tables } = snapshot;
  const memberCounts = new Map(snapshot.enums.map(({ name, members }) => [name, members.length]));
  const classes = new Set(tables.filter(({ global }) => !global).map(({ name }) => name));

  function holds(type: Type, values: Float64Array): boolean {
    switch (type.kind) {
      case 'int':
        return allWhole(values, -0x8000_0000, 0x7fff_ffff);
      case 'bool':
        return allWhole(values, 0, 1);
      case 'string':
        return allWhole(values, 0, strings.length - 1);
      case 'enum':
        return memberCounts.has(type.name) && allWhole(values, 0, memberCounts.get(type.name)! - 1);
      case 'ref':
        return classes.has(type.class) && allWhole(values, 0, LIMITS.key);
      case 'set':
        return allWhole(values, 0, LIMITS.setElements);
      default:
        return allFinite(values);
    }
  }

  /** Each row's size must be in range, and all its lanes past that size zero. */
  function holdsLists({ element, capacity }: ListType, [sizes, ...lanes]: readonly Float64Array[]): boolean {
    const isTidy = (lane: Float64Array, place: number): boolean =>
      lane.every((value, row) => value === 0 || place < sizes![row]! * laneCount(element));
    return allWhole(sizes!, 0, capacity) && lanes.every((lane, place) => holds(element, lane) && isTidy(lane, place));
  }

  function holdsSets({ type, lanes, elements = new Float64Array() }: FieldSnapshot): boolean {
    if (type.kind !== 'set') return true;
    let used = 0;
    for (const size of lanes[0]!) {
      if (used + size > elements.length || !isAscending(elements, used, used + size)) return false;
      used += size;
    }
    const holdsNull = type.element.kind === 'ref' && elements.includes(0);
    return used === elements.length && !holdsNull && holds(type.element, elements);
  }

  if (![seed, tick, lastKey].every(isCount)) refuse('its seed, tick or last key is not a whole number');
  if (strings[0] !== '') refuse('its strings do not begin with the empty one');
  if (strings.some(({ length }) => length > LIMITS.stringLength))
    refuse(`it has a string of more than ${LIMITS.stringLength} characters`);
  const keyLists = tables.filter(({ global }) => !global).map(({ keys }) => keys);
  const rows = keyLists.reduce((total, { length }) => total + length, 0);
  if (rows > LIMITS.rows) refuse(`it has ${rows} rows, and the limit is ${LIMITS.rows}`);
  const members = tables
    .flatMap(({ fields }) => fields)
    .reduce((sum, { elements }) => sum + (elements?.length ?? 0), 0);
  if (members > LIMITS.setElements) refuse(`its sets have ${members} members, and the limit is ${LIMITS.setElements}`);

  for (const { name, global, keys, fields } of tables) {
    const keysHold = global ? keys.length === 1 && allWhole(keys, 0, 0) : allWhole(keys, 1, lastKey);
    if (!keysHold || !isAscending(keys)) refuse(`the keys of ${name} are out of order or out of range`);
    for (const field of fields) {
      const { type, lanes } = field;
      if (lanes.length !== laneCount(type) || !lanes.every((lane) => lane.length === keys.length && holds(type, lane)))
        refuse(`${name}.${field.name} holds what is no ${typeName(type)}`);
      if (type.kind === 'list' && !holdsLists(type, lanes)) refuse(`${name}.${field.name} holds a malformed list`);
      if (!holdsSets(field)) refuse(`${name}.${field.name} holds a malformed set`);
    }
  }
  const shared = sharedKey(keyLists);
  if (shared !== undefined) refuse(`two of its classes have a row with the key ${shared}`);
}
