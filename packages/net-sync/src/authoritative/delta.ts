import { LIMITS } from '@tercio/core';
import { Violation, type ByteReader, type ByteWriter } from '../wire/bytes.js';
import { readColumn, readFlags, unzigzag, writeColumn, writeFlags, zigzag } from '../wire/columns.js';
import { emptyBlob, matchRows, sameBlob } from './sight.js';
import type { Blob, ClassLayout, Form, SightTable } from './sight.js';

/*
 * A table's delta: which rows of the base are gone; the keys of the new ones; which rows are new or differ; and for those,
 * column by column, how far each 32-bit word of each value is from the base's. A number that moved a little has a bit
 * pattern that moved a little, so this is short and exact.
 */
const WORD = 2 ** 32;
const NO_VALUES = new Float64Array();
const wordsPerValue = (form: Form): number => (form === 'int' || form === 'float32' ? 1 : 2);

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

function sameAt(lane: Float64Array, rows: Int32Array, old: Float64Array, oldRows: Int32Array): boolean {
  for (let i = 0; i < rows.length; i++) if (lane[rows[i]!] !== (oldRows[i]! < 0 ? 0 : old[oldRows[i]!])) return false;
  return true;
}

function writeValues(writer: ByteWriter, form: Form, values: Float64Array, olds: Float64Array): void {
  const [words, oldWords, stride] = [toWords(form, values), toWords(form, olds), wordsPerValue(form)];
  const column = new Uint32Array(values.length);
  for (let part = 0; part < stride; part++) {
    for (let i = 0; i < column.length; i++)
      column[i] = zigzag(words[stride * i + part]! - oldWords[stride * i + part]!);
    writeColumn(writer, column);
  }
}

function readValues(reader: ByteReader, form: Form, olds: Float64Array): Float64Array {
  const [words, stride] = [toWords(form, olds), wordsPerValue(form)];
  for (let part = 0; part < stride; part++)
    readColumn(reader, olds.length).forEach((word, i) => (words[stride * i + part]! += unzigzag(word)));
  return fromWords(form, words);
}

/** Ascending keys, as the steps between them. The first step is from -1, since a global's key is 0. */
function writeKeys(writer: ByteWriter, keys: Float64Array): void {
  const steps = keys.map((key, i) => key - (i > 0 ? keys[i - 1]! : -1));
  writeValues(writer.whole(keys.length), 'key', steps, new Float64Array(keys.length));
}

function readKeys(reader: ByteReader, most: number): Float64Array {
  let key = -1;
  const count = reader.whole(Math.min(most, 8 * reader.left));
  return readValues(reader, 'key', new Float64Array(count)).map((step) => (key += step));
}

function writeBlob(writer: ByteWriter, blob: Blob): void {
  // JSON keeps half of a surrogate pair, which UTF-8 cannot.
  if (typeof blob === 'string') return void writer.text(JSON.stringify(blob));
  const areKeys = blob.every((member) => Number.isSafeInteger(member) && member >= 0);
  writer.byte(Number(areKeys));
  if (areKeys) writeKeys(writer, blob);
  else writer.list([...blob], (member) => writer.float(member));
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

function flagChanges(changed: Uint8Array, lane: Float64Array, old: Float64Array, from: Int32Array): void {
  for (let row = 0; row < from.length; row++) if (changed[row] === 0 && lane[row] !== old[from[row]!]) changed[row] = 1;
}

/** 1 for each row of `next` that is new or differs. `from` is each one's row in `base`. */
export function changedRows(base: SightTable, next: SightTable, from: Int32Array): Uint8Array {
  const changed = new Uint8Array(from.length);
  for (let row = 0; row < from.length; row++) if (from[row]! < 0) changed[row] = 1;
  next.lanes.forEach((lane, i) => flagChanges(changed, lane, base.lanes[i]!, from));
  next.blobs.forEach((blobs, i) =>
    blobs.forEach((blob, row) => (changed[row] ||= Number(!sameBlob(blob, base.blobs[i]![from[row]!]!)))),
  );
  return changed;
}

function flagged(flags: Uint8Array): Int32Array {
  const rows = new Int32Array(flags.length);
  let count = 0;
  for (let row = 0; row < flags.length; row++) if (flags[row] === 1) rows[count++] = row;
  return rows.subarray(0, count);
}

export function writeDelta(writer: ByteWriter, layout: ClassLayout, base: SightTable, next: SightTable): void {
  const from = matchRows(next.keys, base.keys);
  const gone = new Uint8Array(base.keys.length).fill(1);
  const added: number[] = [];
  for (let row = 0; row < from.length; row++) {
    if (from[row]! >= 0) gone[from[row]!] = 0;
    else added.push(next.keys[row]!);
  }
  writeFlags(writer, gone);
  writeKeys(writer, new Float64Array(added));
  const changed = changedRows(base, next, from);
  writeFlags(writer, changed);
  const rows = flagged(changed);
  if (rows.length === 0) return;
  const olds = rows.length === from.length ? from : rows.map((row) => from[row]!);
  layout.forms.forEach((form, i) => {
    const [lane, old] = [next.lanes[i]!, base.lanes[i]!];
    // Most lanes are hidden or at rest, and a column of zeros is the same at any length.
    if (sameAt(lane, rows, old, olds)) writeValues(writer, form, NO_VALUES, NO_VALUES);
    else writeValues(writer, form, gather(lane, rows), gather(old, olds));
  });
  layout.blobKinds.forEach((kind, i) => {
    const blobs = Array.from(rows, (row) => next.blobs[i]![row]!);
    const differs = Uint8Array.from(blobs, (blob, j) => +!sameBlob(blob, base.blobs[i]![olds[j]!] ?? emptyBlob(kind)));
    writeFlags(writer, differs);
    for (const j of flagged(differs)) writeBlob(writer, blobs[j]!);
  });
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
