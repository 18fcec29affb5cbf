import type { EnumDefinition } from '../program/program.js';
import { laneCount, typeName, type ListType, type Type } from '../program/types.js';
import { toSet } from '../math/order.js';
import type { FieldSnapshot } from '../snapshot/snapshot.js';
import type { Renames } from './renames.js';

export interface Conversion {
  readonly renames: Renames;
  /** The saved class that each of the new program's continues. */
  readonly forebears: Map<string, string>;
  readonly oldEnums: readonly EnumDefinition[];
  readonly newEnums: readonly EnumDefinition[];
}

export type Columns = Pick<FieldSnapshot, 'lanes' | 'elements'>;

/** Why some values cannot be carried over, and perhaps a way to keep them. */
export interface Misfit {
  readonly reason: string;
  readonly fix?: string;
}

const isVector = ({ kind }: Type): boolean => kind === 'vec2' || kind === 'vec3';

/** Members go by name, so that reordering an enum changes no row's meaning. */
function convertMembers(values: Float64Array, from: string, to: string, conversion: Conversion): Float64Array | Misfit {
  const old = conversion.oldEnums.find(({ name }) => name === from)!.members;
  const { members } = conversion.newEnums.find(({ name }) => name === to)!;
  const newPlaces = new Map(members.map((member, place) => [`${to}.${member}`, place]));
  const places = old.map((member) => newPlaces.get(conversion.renames.current(`${to}.${member}`)) ?? -1);
  const lost = values.find((place) => places[place] === -1);
  if (lost === undefined) return values.map((place) => places[place]!);
  return {
    reason: `a row holds ${from}.${old[lost]}, which is gone`,
    fix: `\`rename ${from}.${old[lost]} to …;\` to give such rows another member`,
  };
}

/** Undefined when no value of the one type can be read as the other. */
function convertValues(values: Float64Array, from: Type, to: Type, conversion: Conversion) {
  const { renames } = conversion;
  if (from.kind === 'enum' && to.kind === 'enum')
    return renames.current(from.name) === to.name ? convertMembers(values, from.name, to.name, conversion) : undefined;
  if (from.kind === 'ref' && to.kind === 'ref') {
    if (renames.current(from.class) !== to.class) return undefined;
    const key = conversion.forebears.get(to.class) === from.class ? undefined : values.find((each) => each !== 0);
    return key === undefined ? values : { reason: `a row holds the key ${key} of a ${from.class} that is removed` };
  }
  if (from.kind === 'number' && to.kind === 'int') {
    const misfit = values.find((value) => (value | 0) !== value);
    return misfit === undefined ? values : { reason: `a row holds ${misfit}, which is no int` };
  }
  return from.kind === to.kind || (from.kind === 'int' && to.kind === 'number') ? values : undefined;
}

/** New places for an enum's members may reorder a set, or make two of its members one. */
function sortSets(sizes: Float64Array, elements: Float64Array): Columns {
  const sorted = new Float64Array(elements.length);
  let [read, written] = [0, 0];
  const newSizes = sizes.map((size) => {
    const members = toSet([...elements.subarray(read, (read += size))]);
    sorted.set(members, written);
    written += members.length;
    return members.length;
  });
  return { lanes: [newSizes], elements: sorted.subarray(0, written) };
}

/** Lists keep their items if every row's fit the new capacity. */
function convertLists([sizes, ...lanes]: Columns['lanes'], from: ListType, to: ListType, conversion: Conversion) {
  const longer = sizes!.find((size) => size > to.capacity);
  if (longer !== undefined) return { reason: `a row holds ${longer} items, and ${typeName(to)} has room for fewer` };
  const width = laneCount(from.element);
  const converted = [sizes!];
  for (let place = 0; place < to.capacity; place++) {
    // Places past a row's size hold zeros, which are no items, and must stay zeros.
    const rows = [...sizes!.keys()].filter((row) => place < sizes![row]!);
    const part = (lane: number) => Float64Array.from(rows, (row) => lanes[place * width + lane]![row]!);
    const saved = { name: '', type: from.element, lanes: Array.from({ length: width }, (_, lane) => part(lane)) };
    const items: Columns | Misfit = convert(saved, to.element, conversion);
    if ('reason' in items) return items;
    for (const values of items.lanes) {
      const lane = new Float64Array(sizes!.length);
      rows.forEach((row, i) => (lane[row] = values[i]!));
      converted.push(lane);
    }
  }
  return { lanes: converted };
}

/** A saved field's values as another type, if every one of them keeps its meaning. */
export function convert(
  { type: from, lanes, elements }: FieldSnapshot,
  to: Type,
  conversion: Conversion,
): Columns | Misfit {
  if (from.kind === 'list' && to.kind === 'list') return convertLists(lanes, from, to, conversion);
  const mismatch: Misfit = { reason: `its values are ${typeName(from)}, which cannot be read as ${typeName(to)}` };
  const first = lanes[0]!;
  if (isVector(from) && isVector(to)) {
    const z = lanes[2] ?? new Float64Array(first.length);
    if (to.kind === 'vec3') return { lanes: [first, lanes[1]!, z] };
    const height = z.find((value) => value !== 0);
    return height === undefined
      ? { lanes: lanes.slice(0, 2) }
      : { reason: `a row has z = ${height}, and vec2 has no z` };
  }
  if (from.kind === 'set' && to.kind === 'set') {
    const members = convertValues(elements!, from.element, to.element, conversion) ?? mismatch;
    if ('reason' in members) return members;
    return to.element.kind === 'enum' ? sortSets(first, members) : { lanes, elements: members };
  }
  const values = convertValues(first, from, to, conversion) ?? mismatch;
  return 'reason' in values ? values : { lanes: [values] };
}
