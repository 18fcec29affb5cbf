import { laneCount, type FieldSnapshot, type Program, type Snapshot, type Type } from '@tercio/core';
import { misuse } from '../options.js';

/** A string, or a set's members. */
export type Blob = string | Float64Array;

/** Rows of one class in key order. Nothing in it is ever changed, so tables share columns freely. */
export interface SightTable {
  readonly keys: Float64Array;
  readonly lanes: readonly Float64Array[];
  readonly blobs: readonly (readonly Blob[])[];
}

/** What one client knows of the world at a tick's edge: a table for each class. Whatever is hidden is zero or absent. */
export interface Sight {
  readonly tick: number;
  readonly tables: readonly SightTable[];
}

/** Every table's first lanes: 1 if the row is the viewer's own, and the name of its origin if the viewer caused it. */
export const [OWN_LANE, NAME_LANE] = [0, 1];

/** How a lane's numbers travel. `key` is a whole number up to 2^53. */
export type Form = 'int' | 'key' | 'float32' | 'float64';

export const WORD = 2 ** 32;
export const wordsPerValue = (form: Form): number => (form === 'int' || form === 'float32' ? 1 : 2);

interface FieldPlace {
  readonly name: string;
  readonly type: Type;
  /** Its places among the table's lanes, or else among its blobs. */
  readonly lanes: readonly number[];
  readonly blob?: number;
  /** The place of the class that it refers to. */
  readonly target?: number;
}

export interface ClassLayout {
  readonly fields: readonly FieldPlace[];
  readonly forms: readonly Form[];
  readonly blobKinds: readonly ('string' | 'set')[];
}

const NO_MEMBERS = new Float64Array();
export const emptyBlob = (kind: 'string' | 'set'): Blob => (kind === 'set' ? NO_MEMBERS : '');

function formsOf(type: Type, float: Form): Form[] {
  if (type.kind === 'ref') return ['key'];
  if (type.kind === 'list')
    return ['int', ...Array.from({ length: type.capacity }, () => formsOf(type.element, float)).flat()];
  const isFloat = type.kind === 'number' || type.kind === 'vec2' || type.kind === 'vec3';
  return Array.from({ length: laneCount(type) }, () => (isFloat ? float : 'int'));
}

/** `float32` names the fields that travel rounded, as `Class.field`. */
export function layOut({ classes }: Program, float32: readonly string[]): ClassLayout[] {
  const unused = new Set(float32);
  const layouts = classes.map((definition) => {
    const forms: Form[] = ['int', 'key'];
    const blobKinds: ('string' | 'set')[] = [];
    const fields = definition.fields.map(({ name, type }): FieldPlace => {
      const element = 'element' in type ? type.element : type;
      const target = element.kind === 'ref' ? classes.findIndex((other) => other.name === element.class) : undefined;
      if (type.kind === 'string' || type.kind === 'set')
        return { name, type, target, lanes: [], blob: blobKinds.push(type.kind) - 1 };
      const own = formsOf(type, unused.has(`${definition.name}.${name}`) ? 'float32' : 'float64');
      if (own.includes('float32')) unused.delete(`${definition.name}.${name}`);
      return { name, type, target, lanes: own.map((form) => forms.push(form) - 1) };
    });
    return { fields, forms, blobKinds };
  });
  for (const name of unused) misuse(`float32 names ${name}, which is no number or vector field. Write Class.field.`);
  return layouts;
}

export function emptySight(layouts: readonly ClassLayout[]): Sight {
  const tables = layouts.map(({ forms, blobKinds }) => ({
    keys: NO_MEMBERS,
    lanes: forms.map(() => NO_MEMBERS),
    blobs: blobKinds.map(() => []),
  }));
  return { tick: -1, tables };
}

/** The place of a key, or -1. */
export function findRow(keys: Float64Array, key: number, count = keys.length): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keys[middle]! < key) low = middle + 1;
    else high = middle;
  }
  return low < count && keys[low] === key ? low : -1;
}

/** For each of `keys`, its place among `others`, or -1. */
export function matchRows(keys: Float64Array, others: Float64Array): Int32Array {
  const places = new Int32Array(keys.length);
  for (let row = 0, other = 0; row < keys.length; row++) {
    while (other < others.length && others[other]! < keys[row]!) other++;
    places[row] = other < others.length && others[other] === keys[row] ? other : -1;
  }
  return places;
}

export function sameBlob(a: Blob, b: Blob): boolean {
  if (typeof a === 'string' || a === b) return a === b;
  return a.length === b.length && a.every((member, i) => member === b[i]);
}

export interface OwnTable extends SightTable {
  readonly lanes: Float64Array[];
  readonly blobs: Blob[][];
}

/** A new table, which its caller may change. A pick is a row of `first`, or `~row` for one of `second`. */
export function pickRows(picks: ArrayLike<number>, first: SightTable, second = first): OwnTable {
  const numbers = (a: Float64Array, b: Float64Array): Float64Array => {
    const picked = new Float64Array(picks.length);
    for (let i = 0; i < picks.length; i++) picked[i] = picks[i]! >= 0 ? a[picks[i]!]! : b[~picks[i]!]!;
    return picked;
  };
  return {
    keys: numbers(first.keys, second.keys),
    lanes: first.lanes.map((lane, i) => numbers(lane, second.lanes[i]!)),
    blobs: first.blobs.map((blobs, i) =>
      Array.from(picks, (row) => (row >= 0 ? blobs[row]! : second.blobs[i]![~row]!)),
    ),
  };
}

/** The whole of a snapshot, sharing its columns. No row is anybody's own. */
export function sightOf({ tick, tables, strings }: Snapshot): Sight {
  const blobsOf = ({ lanes, elements }: FieldSnapshot): Blob[] => {
    let used = 0;
    const [values, blobs] = [lanes[0]!, new Array<Blob>(lanes[0]!.length)];
    for (let row = 0; row < values.length; row++) {
      const value = values[row]!;
      blobs[row] = !elements ? strings[value]! : value > 0 ? elements.subarray(used, (used += value)) : NO_MEMBERS;
    }
    return blobs;
  };
  const isBlob = ({ type }: FieldSnapshot): boolean => type.kind === 'string' || type.kind === 'set';
  return {
    tick,
    tables: tables.map(({ keys, fields }) => {
      const zeros = new Float64Array(keys.length);
      const lanes = [zeros, zeros, ...fields.flatMap((field) => (isBlob(field) ? [] : field.lanes))];
      return { keys, lanes, blobs: fields.filter(isBlob).map(blobsOf) };
    }),
  };
}

/** A sight as a snapshot like `model`, in which every row that is not the viewer's own is read-only. */
export function snapshotOf(sight: Sight, layouts: readonly ClassLayout[], model: Snapshot): Snapshot {
  const strings = new Map([['', 0]]);
  const placeOf = (text: Blob): number =>
    strings.get(text as string) ?? strings.set(text as string, strings.size).size - 1;
  const tables = sight.tables.map(({ keys, lanes, blobs }, i) => {
    const fields = layouts[i]!.fields.map(({ name, type, lanes: places, blob }): FieldSnapshot => {
      if (blob === undefined) return { name, type, lanes: places.map((place) => lanes[place]!) };
      if (type.kind === 'string') return { name, type, lanes: [Float64Array.from(blobs[blob]!, placeOf)] };
      const sets = blobs[blob] as readonly Float64Array[];
      const sizes = new Float64Array(sets.length);
      let total = 0;
      for (let row = 0; row < sets.length; row++) total += sizes[row] = sets[row]!.length;
      const elements = new Float64Array(total);
      for (let row = 0, at = 0; at < total; at += sizes[row++]!) if (sizes[row]! > 0) elements.set(sets[row]!, at);
      return { name, type, lanes: [sizes], elements };
    });
    const { name, global } = model.tables[i]!;
    const [owns, readOnly] = [lanes[OWN_LANE]!, new Uint8Array(keys.length)];
    for (let row = 0; row < keys.length; row++) readOnly[row] = 1 - owns[row]!;
    return { name, global, keys, fields, readOnly };
  });
  return { ...model, tick: sight.tick, strings: [...strings.keys()], tables };
}
