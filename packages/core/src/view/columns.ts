import type { EnumDefinition } from '../program/program.js';
import { laneCount, type DataValue, type ListType, type Type } from '../program/types.js';
import type { FieldSnapshot, Snapshot } from '../snapshot/snapshot.js';
import { Codec } from '../state/codec.js';
import { StringPool } from '../state/string-pool.js';

const AXES = ['x', 'y', 'z'];

/** One field of a component. */
export interface FieldColumn {
  /** Makes room for entities below `capacity`, and returns what the component now holds. */
  grow(capacity: number): unknown;
  write(field: FieldSnapshot, entities: Uint32Array, strings: Snapshot['strings']): void;
  /** As hosts spell it. */
  read(entity: number): DataValue;
}

export function grown(values: Float64Array, capacity: number): Float64Array {
  const larger = new Float64Array(capacity);
  larger.set(values);
  return larger;
}

export function scatter(target: Float64Array, values: Float64Array, entities: Uint32Array): void {
  for (let row = 0; row < values.length; row++) target[entities[row]!] = values[row]!;
}

/** Filled in order, since engines turn an array with far-flung entries into a dictionary. */
function extended<Item>(items: Item[], capacity: number, blank: Item): Item[] {
  while (items.length < capacity) items.push(blank);
  return items;
}

function numberColumn(type: Type): FieldColumn {
  let lanes: Float64Array[] = Array.from({ length: laneCount(type) }, () => new Float64Array());
  const vector: Record<string, Float64Array> = {};
  return {
    grow(capacity) {
      lanes = lanes.map((lane) => grown(lane, capacity));
      if (lanes.length === 1) return lanes[0];
      lanes.forEach((lane, i) => (vector[AXES[i]!] = lane));
      return vector;
    },
    write(field, entities) {
      for (let i = 0; i < lanes.length; i++) scatter(lanes[i]!, field.lanes[i]!, entities);
    },
    read(entity) {
      if (lanes.length > 1) return lanes.map((lane) => lane[entity]!);
      return type.kind === 'ref' ? lanes[0]![entity] || null : lanes[0]![entity]!;
    },
  };
}

function boolColumn(): FieldColumn {
  let flags = new Uint8Array();
  return {
    grow(capacity) {
      const old = flags;
      (flags = new Uint8Array(capacity)).set(old);
      return flags;
    },
    write({ lanes }, entities) {
      const [values, target] = [lanes[0]!, flags];
      for (let row = 0; row < values.length; row++) target[entities[row]!] = values[row]!;
    },
    read: (entity) => flags[entity] === 1,
  };
}

/** An enum, whose members are given, or a string. */
function textColumn(members: readonly string[] | undefined): FieldColumn {
  const texts: string[] = [];
  return {
    grow: (capacity) => extended(texts, capacity, members?.[0] ?? ''),
    write({ lanes }, entities, strings) {
      const [places, names] = [lanes[0]!, members ?? strings];
      for (let row = 0; row < places.length; row++) texts[entities[row]!] = names[places[row]!]!;
    },
    read: (entity) => texts[entity]!,
  };
}

/** A set is a frozen array that is replaced when it changes, so `!==` tells the caller that it did. */
function setColumn(members: readonly string[] | undefined): FieldColumn {
  const sets: (readonly (number | string)[])[] = [];
  const empty = Object.freeze([]);
  const spell = (element: number): number | string => (members ? members[element]! : element);
  return {
    grow: (capacity) => extended(sets, capacity, empty),
    write({ lanes, elements }, entities) {
      const sizes = lanes[0]!;
      for (let row = 0, start = 0; row < sizes.length; start += sizes[row++]!) {
        const size = sizes[row]!;
        const old = sets[entities[row]!]!;
        let same = old.length === size;
        for (let i = 0; same && i < size; i++) same = old[i] === spell(elements![start + i]!);
        if (!same) sets[entities[row]!] = Object.freeze(Array.from(elements!.subarray(start, start + size), spell));
      }
    },
    read: (entity) => sets[entity]!,
  };
}

/** A list is replaced when it changes, as a set is. */
function listColumn(type: ListType, codec: Codec): FieldColumn {
  const lists: DataValue[] = [];
  const itemLanes = laneCount(type.element);
  let shown: Float64Array[] = Array.from({ length: laneCount(type) }, () => new Float64Array());
  return {
    grow(capacity) {
      shown = shown.map((lane) => grown(lane, capacity));
      return extended(lists, capacity, Object.freeze([]));
    },
    write({ lanes }, entities) {
      for (let row = 0; row < lanes[0]!.length; row++) {
        const entity = entities[row]!;
        // The size comes first, and the lanes past the last item say nothing.
        const used = 1 + lanes[0]![row]! * itemLanes;
        let same = 0;
        while (same < used && shown[same]![entity] === lanes[same]![row]) same++;
        if (same === used) continue;
        const values = lanes.map((lane, i) => (shown[i]![entity] = lane[row]!));
        lists[entity] = Object.freeze(codec.format(type, values));
      }
    },
    read: (entity) => lists[entity]!,
  };
}

export function columnFor(type: Type, enums: readonly EnumDefinition[]): FieldColumn {
  if (type.kind === 'list') return listColumn(type, new Codec(enums, new StringPool()));
  const element = type.kind === 'set' ? type.element : type;
  const members = element.kind === 'enum' ? enums.find(({ name }) => name === element.name)!.members : undefined;
  if (type.kind === 'set') return setColumn(members);
  if (type.kind === 'enum' || type.kind === 'string') return textColumn(members);
  return type.kind === 'bool' ? boolColumn() : numberColumn(type);
}
