import { laneCount, type FieldSnapshot, type Snapshot, type TableSnapshot } from '@tercio/core';
import type { Desync, Difference } from '../events.js';

const MAX_SHOWN_CHARACTERS = 200;

/** Reads a field row by row, as text that is equal only for equal values. */
function cursor({ strings, enums }: Snapshot, { type, lanes, elements }: FieldSnapshot): (row: number) => string {
  const element = 'element' in type ? type.element : type;
  const members = element.kind === 'enum' ? enums.find(({ name }) => name === element.name)?.members : undefined;
  const show = (value: number): string => {
    if (element.kind === 'string') return JSON.stringify(strings[value]);
    if (element.kind === 'bool') return String(value === 1);
    return element.kind === 'ref' && value === 0 ? 'null' : (members?.[value] ?? String(value));
  };
  const width = laneCount(element);
  const item = (row: number, first: number): string => {
    const parts = lanes.slice(first, first + width).map((lane) => lane[row]!);
    return width > 1 ? `(${parts.join(', ')})` : show(parts[0]!);
  };
  let used = 0;
  return (row) => {
    if (elements) return `{${Array.from(elements.subarray(used, (used += lanes[0]![row]!)), show).join(', ')}}`;
    if (type.kind !== 'list') return item(row, 0);
    return `[${Array.from({ length: lanes[0]![row]! }, (_, place) => item(row, 1 + place * width)).join(', ')}]`;
  };
}

function inTable(a: Snapshot, b: Snapshot, ours: TableSnapshot, theirs: TableSnapshot): Difference | undefined {
  const fields = ours.fields.map((field, i) => [field.name, cursor(a, field), cursor(b, theirs.fields[i]!)] as const);
  for (let row = 0; row < Math.max(ours.keys.length, theirs.keys.length); row++) {
    const [ourKey = Infinity, theirKey = Infinity] = [ours.keys[row], theirs.keys[row]];
    const place = { class: ours.name, key: Math.min(ourKey, theirKey) };
    if (ourKey < theirKey) return { ...place, ours: 'present', theirs: 'absent' };
    if (ourKey > theirKey) return { ...place, ours: 'absent', theirs: 'present' };
    for (const [field, readOurs, readTheirs] of fields) {
      const [x, y] = [readOurs(row), readTheirs(row)];
      if (x !== y)
        return { ...place, field, ours: x.slice(0, MAX_SHOWN_CHARACTERS), theirs: y.slice(0, MAX_SHOWN_CHARACTERS) };
    }
  }
  return undefined;
}

/** The first difference between two states: by class as declared, then by key, then by field. */
export function firstDifference(ours: Snapshot, theirs: Snapshot): Difference | undefined {
  const schema = ({ tables }: Snapshot): string =>
    JSON.stringify(tables.map(({ name, fields }) => [name, fields.map((field) => [field.name, field.type.kind])]));
  if (schema(ours) !== schema(theirs)) return { ours: 'one schema', theirs: 'another' };
  for (const [i, table] of ours.tables.entries()) {
    const difference = inTable(ours, theirs, table, theirs.tables[i]!);
    if (difference) return difference;
  }
  const counter = (['seed', 'tick', 'lastKey'] as const).find((name) => ours[name] !== theirs[name]);
  return counter && { ours: `${counter} ${ours[counter]}`, theirs: `${counter} ${theirs[counter]}` };
}

/** `other` says whose the other state is, such as "for player 2". */
export function desyncReport(player: number, tick: number, other: string, difference: Difference | undefined): Desync {
  if (!difference)
    return { kind: 'desync', player, tick, message: `After tick ${tick}, the state has another hash ${other}.` };
  const { key, field, ours, theirs } = difference;
  const name = [difference.class, field].filter((part) => part !== undefined).join('.') || 'the world';
  const verb = difference.class === undefined && field === undefined ? 'has' : 'is';
  const message = `After tick ${tick}, ${name}${key ? ` of key ${key}` : ''} ${verb} ${ours} here, but ${theirs} ${other}.`;
  return { kind: 'desync', player, tick, difference, message };
}
