import { LIMITS } from '@tercio/core';
import { Violation, type ByteReader } from '../wire/bytes.js';
import { readColumn, readFlags, unzigzag } from '../wire/columns.js';
import { emptyBlob, matchRows, WORD } from './sight.js';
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

/** Moves the values of these rows by a column for each of their words. A lane that `isShared` is copied first, if any moves. */
function readValues(
  reader: ByteReader,
  form: Form,
  given: Float64Array,
  rows: Int32Array,
  isShared = false,
): Float64Array {
  const { length } = rows;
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

/** The lanes' values at these places, in one new buffer. Place -1 holds zero. */
function gather(lanes: readonly Float64Array[], places: Int32Array): Float64Array[] {
  const { length } = places;
  const values = new Float64Array(lanes.length * length);
  return lanes.map((lane, i) => {
    for (let row = 0, at = i * length; row < length; row++, at++)
      if (places[row]! >= 0) values[at] = lane[places[row]!]!;
    return values.subarray(i * length, (i + 1) * length);
  });
}

/** Ascending keys, as the steps between them. The first step is from -1, since a global's key is 0. */
function readKeys(reader: ByteReader, most: number): Float64Array {
  const keys = new Float64Array(reader.whole(Math.min(most, 8 * reader.left)));
  const rows = new Int32Array(keys.length);
  for (let row = 0; row < keys.length; row++) rows[row] = row;
  readValues(reader, 'key', keys, rows);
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

function countOf(flags: Uint8Array): number {
  let count = 0;
  for (let row = 0; row < flags.length; row++) count += flags[row]!;
  return count;
}

function flagged(flags: Uint8Array): Int32Array {
  const rows = new Int32Array(countOf(flags));
  for (let row = 0, count = 0; count < rows.length; row++) if (flags[row] === 1) rows[count++] = row;
  return rows;
}

function readRows(reader: ByteReader, olds: Float64Array): Float64Array {
  const gone = readFlags(reader, olds.length);
  const keptCount = olds.length - countOf(gone);
  const added = readKeys(reader, LIMITS.rows - keptCount);
  if (keptCount === olds.length && added.length === 0) return olds;
  const keys = new Float64Array(keptCount + added.length);
  for (let row = 0, at = 0; row < olds.length; row++) if (gone[row] === 0) keys[at++] = olds[row]!;
  keys.set(added, keptCount);
  return added.length > 0 ? keys.sort() : keys;
}

export function readDelta(reader: ByteReader, layout: ClassLayout, base: SightTable): SightTable {
  if (reader.whole(1) === 0) return base;
  const keys = readRows(reader, base.keys);
  // With the same rows, a column in which nothing moves is the base's own.
  const from = keys === base.keys ? undefined : matchRows(keys, base.keys);
  const olds = from ? gather(base.lanes, from) : base.lanes;
  const blobs = layout.blobKinds.map((kind, i) => {
    if (!from) return base.blobs[i]!.slice();
    const [known, column] = [base.blobs[i]!, new Array<Blob>(keys.length)];
    for (let row = 0; row < keys.length; row++) column[row] = from[row]! < 0 ? emptyBlob(kind) : known[from[row]!]!;
    return column;
  });
  const rows = flagged(readFlags(reader, keys.length));
  if (rows.length === 0) return { keys, lanes: olds, blobs };
  const lanes = olds.map((lane, i) => readValues(reader, layout.forms[i]!, lane, rows, !from));
  layout.blobKinds.forEach((kind, i) => {
    for (const j of flagged(readFlags(reader, rows.length))) blobs[i]![rows[j]!] = readBlob(reader, kind);
  });
  return { keys, lanes, blobs };
}
