import { LIMITS } from '@tercio/core';
import { Violation, type ByteReader } from '../wire/bytes.js';
import { readColumn, readFlags, unzigzag } from '../wire/columns.js';
import { emptyBlob, matchRows, WORD, wordsPerValue } from './sight.js';
import type { Blob, ClassLayout, Form, SightTable } from './sight.js';

/*
 * A table's delta: which rows of the base are gone; the keys of the new ones; which rows are new or differ; and for those,
 * column by column, how far each 32-bit word of each value is from the base's. A number that moved a little has a bit
 * pattern that moved a little, so this is short and exact.
 */

function toWords(form: Form, values: Float64Array): Int32Array {
  if (form === 'int') return new Int32Array(values);
  if (form !== 'key') return new Int32Array((form === 'float32' ? new Float32Array(values) : values).buffer);
  const words = new Int32Array(2 * values.length);
  for (let i = 0; i < values.length; i++) {
    words[2 * i] = values[i]!;
    words[2 * i + 1] = values[i]! / WORD;
  }
  return words;
}

function fromWords(form: Form, words: Int32Array): Float64Array {
  if (form === 'int') return new Float64Array(words);
  if (form === 'float32') return new Float64Array(new Float32Array(words.buffer));
  if (form === 'float64') return new Float64Array(words.buffer);
  return new Float64Array(words.length / 2).map((_, i) => (words[2 * i]! >>> 0) + (words[2 * i + 1]! >>> 0) * WORD);
}

/** A new array of the values at these places. Place -1 holds zero. */
function gather(lane: Float64Array, places: Int32Array): Float64Array {
  const values = new Float64Array(places.length);
  for (let i = 0; i < places.length; i++) if (places[i]! >= 0) values[i] = lane[places[i]!]!;
  return values;
}

function readValues(reader: ByteReader, form: Form, olds: Float64Array): Float64Array {
  const [words, stride] = [toWords(form, olds), wordsPerValue(form)];
  for (let part = 0; part < stride; part++)
    readColumn(reader, olds.length).forEach((word, i) => (words[stride * i + part]! += unzigzag(word)));
  return fromWords(form, words);
}

/** Ascending keys, as the steps between them. The first step is from -1, since a global's key is 0. */
function readKeys(reader: ByteReader, most: number): Float64Array {
  let key = -1;
  const count = reader.whole(Math.min(most, 8 * reader.left));
  return readValues(reader, 'key', new Float64Array(count)).map((step) => (key += step));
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

function flagged(flags: Uint8Array): Int32Array {
  const rows = new Int32Array(flags.length);
  let count = 0;
  for (let row = 0; row < flags.length; row++) if (flags[row] === 1) rows[count++] = row;
  return rows.subarray(0, count);
}

export function readDelta(reader: ByteReader, layout: ClassLayout, base: SightTable): SightTable {
  const gone = readFlags(reader, base.keys.length);
  const kept = base.keys.filter((_, row) => gone[row] === 0);
  const added = readKeys(reader, LIMITS.rows - kept.length);
  const keys = new Float64Array(kept.length + added.length);
  keys.set(kept);
  keys.set(added, kept.length);
  if (added.length > 0) keys.sort();
  const from = matchRows(keys, base.keys);
  const lanes = base.lanes.map((lane) => gather(lane, from));
  const blobs = layout.blobKinds.map((kind, i) => Array.from(from, (row) => base.blobs[i]![row] ?? emptyBlob(kind)));
  const rows = flagged(readFlags(reader, keys.length));
  if (rows.length === 0) return { keys, lanes, blobs };
  lanes.forEach((lane, i) =>
    readValues(reader, layout.forms[i]!, gather(lane, rows)).forEach((value, j) => (lane[rows[j]!] = value)),
  );
  layout.blobKinds.forEach((kind, i) => {
    for (const j of flagged(readFlags(reader, rows.length))) blobs[i]![rows[j]!] = readBlob(reader, kind);
  });
  return { keys, lanes, blobs };
}
