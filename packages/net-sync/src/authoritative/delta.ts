import { LIMITS } from '@tercio/core';
import { Violation, type ByteReader } from '../wire/bytes.js';
import { readColumn, readFlags, unzigzag } from '../wire/columns.js';
import { emptyBlob, WORD } from './sight.js';
import type { Blob, ClassLayout, Form, SightTable } from './sight.js';

/*
 * A table's delta is the byte 0 if nothing differs. Otherwise it is 1; which rows of the base are gone; the keys of the new ones; which rows are new or differ; and for those,
 * column by column, how far each 32-bit word of each value is from the base's. A number that moved a little has a bit
 * pattern that moved a little, so this is short and exact.
 */

const bits = new Int32Array(2);
const [float32, float64] = [new Float32Array(bits.buffer), new Float64Array(bits.buffer)];
/** Every column is read into this, which costs less than an array for each. */
let steps = new Uint32Array(1024);
/** Most lanes of hidden fields and of empty lists never hold anything else, so they are all views of this. */
let zeros = new Float64Array(1024);

/** Room for a list of rows. Making an array costs more than decoding a small table, so each use keeps its own. */
class Places {
  private places = new Int32Array(1024);

  reserve(count: number): Int32Array {
    return count > this.places.length ? (this.places = new Int32Array(2 * count)) : this.places;
  }
}

const [flagged, changed, sources, counting] = [new Places(), new Places(), new Places(), new Places()];
const isZeros = (lane: Float64Array): boolean => lane.length === 0 || lane.buffer === zeros.buffer;

/** Moves the values of the first `length` of these rows by a column for each of their words. A lane that `isShared` is copied first, if any moves. */
function readValues(
  reader: ByteReader,
  form: Form,
  given: Float64Array,
  rows: Int32Array,
  length: number,
  isShared: boolean,
): Float64Array {
  if (2 * length > steps.length) steps = new Uint32Array(4 * length);
  const isWide = form === 'key' || form === 'float64';
  const hasLows = readColumn(reader, length, steps, 0);
  const hasHighs = isWide && readColumn(reader, length, steps, length);
  if (!hasLows && !hasHighs) return given;
  const lane = isShared ? given.slice() : given;
  for (let i = 0; i < length; i++) {
    const low = hasLows ? unzigzag(steps[i]!) : 0;
    const high = hasHighs ? unzigzag(steps[length + i]!) : 0;
    if (low === 0 && high === 0) continue;
    const old = lane[rows[i]!]!;
    if (form === 'int') lane[rows[i]!] = (old + low) | 0;
    else if (form === 'key') lane[rows[i]!] = (((old | 0) + low) >>> 0) + ((((old / WORD) | 0) + high) >>> 0) * WORD;
    else {
      if (isWide) float64[0] = old;
      else float32[0] = old;
      bits[0]! += low;
      bits[1]! += high;
      lane[rows[i]!] = isWide ? float64[0]! : float32[0]!;
    }
  }
  return lane;
}

/** The lanes' values at the first `length` places, in one new buffer. Place -1 holds zero. */
function gather(lanes: readonly Float64Array[], places: Int32Array, length: number): Float64Array[] {
  const areZeros = lanes.map(isZeros);
  if (length > zeros.length) zeros = new Float64Array(2 * length);
  const blank = zeros.subarray(0, length);
  const buffer = new ArrayBuffer(8 * length * areZeros.filter((is) => !is).length);
  let used = 0;
  return lanes.map((lane, i) => {
    if (areZeros[i]) return blank;
    const values = new Float64Array(buffer, 8 * length * used++, length);
    for (let row = 0; row < length; row++) {
      const place = places[row]!;
      if (place >= 0) values[row] = lane[place]!;
    }
    return values;
  });
}

/** Ascending keys, as the steps between them. The first step is from -1, since a global's key is 0. */
function readKeys(reader: ByteReader, most: number): Float64Array {
  const keys = new Float64Array(reader.whole(Math.min(most, 8 * reader.left)));
  const rows = counting.reserve(keys.length);
  for (let row = 0; row < keys.length; row++) rows[row] = row;
  readValues(reader, 'key', keys, rows, keys.length, false);
  for (let row = 0, key = -1; row < keys.length; row++) keys[row] = key += keys[row]!;
  return keys;
}

function readBlob(reader: ByteReader, kind: 'string' | 'set'): Blob {
  if (kind === 'set')
    return reader.byte() ? readKeys(reader, LIMITS.setElements) : Float64Array.from(reader.list(() => reader.float()));
  const text = reader.text();
  try {
    return String(JSON.parse(text));
  } catch {
    throw new Violation('A string is not spelt as JSON.');
  }
}

/** The keys after the delta. Unless they are the old ones, `from` has each one's place among those, or -1. */
function readRows(reader: ByteReader, olds: Float64Array): { keys: Float64Array; from?: Int32Array } {
  const gone = flagged.reserve(olds.length);
  const goneCount = readFlags(reader, olds.length, gone);
  const added = readKeys(reader, LIMITS.rows - olds.length + goneCount);
  if (goneCount + added.length === 0) return { keys: olds };
  const keys = new Float64Array(olds.length - goneCount + added.length);
  const from = sources.reserve(keys.length);
  for (let row = 0, old = 0, skipped = 0, taken = 0; row < keys.length; row++) {
    for (; skipped < goneCount && gone[skipped] === old; skipped++) old++;
    const isOld = old < olds.length && (taken === added.length || olds[old]! < added[taken]!);
    from[row] = isOld ? old : -1;
    keys[row] = isOld ? olds[old++]! : added[taken++]!;
  }
  return { keys, from };
}

export function readDelta(reader: ByteReader, layout: ClassLayout, base: SightTable): SightTable {
  if (reader.whole(1) === 0) return base;
  const { keys, from } = readRows(reader, base.keys);
  // With the same rows, a column in which nothing moves is the base's own.
  const olds = from ? gather(base.lanes, from, keys.length) : base.lanes;
  const blobs = layout.blobKinds.map((kind, i) => {
    if (!from) return base.blobs[i]!.slice();
    const [known, column] = [base.blobs[i]!, new Array<Blob>(keys.length)];
    for (let row = 0; row < keys.length; row++) column[row] = from[row]! < 0 ? emptyBlob(kind) : known[from[row]!]!;
    return column;
  });
  const rows = changed.reserve(keys.length);
  const count = readFlags(reader, keys.length, rows);
  if (count === 0) return { keys, lanes: olds, blobs };
  const lanes = olds.map((lane, i) => readValues(reader, layout.forms[i]!, lane, rows, count, !from || isZeros(lane)));
  layout.blobKinds.forEach((kind, i) => {
    const news = flagged.reserve(count);
    for (let j = 0, end = readFlags(reader, count, news); j < end; j++)
      blobs[i]![rows[news[j]!]!] = readBlob(reader, kind);
  });
  return { keys, lanes, blobs };
}
