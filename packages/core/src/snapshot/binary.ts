import { TercioError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { laneCount, type ElementType, type Type } from '../program/types.js';
import { isItem } from '../program/typing.js';
import { show } from '../state/codec.js';
import { Reader, unreadable, Writer } from './binary-bytes.js';
import { checkSnapshot } from './check.js';
import { checksum, CHECKSUM_BYTES } from './hasher.js';
import type { FieldSnapshot, Snapshot, TableSnapshot } from './snapshot.js';

/** The format that `encodeSnapshot` writes. docs/formats.md gives its layout. */
export const SNAPSHOT_VERSION = 1;

/** 0x89, "TSNAP", CR, LF: a transfer that treats the file as text changes the first byte or the last two. */
const MAGIC = [0x89, 0x54, 0x53, 0x4e, 0x41, 0x50, 0x0d, 0x0a];
const VERSION_OFFSET = 8;
const LENGTH_OFFSET = 12;
const HEADER_BYTES = 16;

/** A type's code is its place here, so new kinds go last. A set may hold the first four. */
const KINDS = ['number', 'int', 'enum', 'ref', 'bool', 'string', 'vec2', 'vec3', 'set', 'list'] as const;
const ELEMENT_KINDS = 4;

const GLOBAL_FLAG = 1;
const READ_ONLY_FLAG = 2;

function writeType(writer: Writer, type: Type): void {
  writer.word(KINDS.indexOf(type.kind));
  if (type.kind === 'enum') writer.text(type.name);
  if (type.kind === 'ref') writer.text(type.class);
  if ('element' in type) writeType(writer, type.element);
  if (type.kind === 'list') writer.word(type.capacity);
}

function writeTable(writer: Writer, { name, global, keys, readOnly, fields }: TableSnapshot): void {
  writer.text(name);
  writer.word((global ? GLOBAL_FLAG : 0) | (readOnly ? READ_ONLY_FLAG : 0));
  writer.word(keys.length);
  writer.floats(keys);
  if (readOnly) writer.bytes(readOnly);
  writer.list(fields, ({ name, type, lanes, elements = [] }) => {
    writer.text(name);
    writeType(writer, type);
    for (const lane of lanes) writer.floats(lane);
    if (type.kind !== 'set') return;
    writer.word(elements.length);
    writer.floats(elements);
  });
}

/** Returns the length in bytes, with room for the checksum. */
function write(writer: Writer, snapshot: Snapshot, byteLength: number): number {
  writer.bytes(MAGIC);
  writer.word(SNAPSHOT_VERSION);
  writer.word(byteLength);
  writer.floats([snapshot.seed, snapshot.tick, snapshot.lastKey]);
  writer.word(Number(snapshot.started));
  writer.text(snapshot.fingerprint);
  writer.list(snapshot.enums, ({ name, members }) => {
    writer.text(name);
    writer.list(members, (member) => writer.text(member));
  });
  writer.list(snapshot.strings, (text) => writer.text(text));
  writer.list(snapshot.tables, (table) => writeTable(writer, table));
  writer.take(CHECKSUM_BYTES, 8);
  return writer.offset;
}

/** The snapshot as bytes for a file or a wire. Equal snapshots give equal bytes. It may come from `peek()`. */
export function encodeSnapshot(snapshot: Snapshot): Uint8Array<ArrayBuffer> {
  const byteLength = write(new Writer(), snapshot, 0);
  if (byteLength > LIMITS.snapshotBytes) {
    const message = `This snapshot would take ${byteLength} bytes, and the limit is ${LIMITS.snapshotBytes}.`;
    throw new TercioError(message, { code: 'snapshot' });
  }
  const bytes = new Uint8Array(byteLength);
  write(new Writer(bytes.buffer), snapshot, byteLength);
  new DataView(bytes.buffer).setBigUint64(byteLength - CHECKSUM_BYTES, checksum(bytes), true);
  return bytes;
}

/** What lies between the header and the checksum, once both hold. */
function open(given: Uint8Array): Uint8Array {
  if (!ArrayBuffer.isView(given) || given.BYTES_PER_ELEMENT !== 1)
    unreadable(`expected a Uint8Array, but got ${show(given)}`);
  if (MAGIC.some((byte, i) => i < given.length && given[i] !== byte))
    unreadable('it is not a Tercio snapshot, or it was saved as text');
  if (given.length < HEADER_BYTES + CHECKSUM_BYTES) unreadable(`it is truncated, at ${given.length} bytes`);
  const view = new DataView(given.buffer, given.byteOffset, given.length);
  const version = view.getUint32(VERSION_OFFSET, true);
  if (version > SNAPSHOT_VERSION)
    unreadable(`its format is version ${version}, newer than this Tercio's ${SNAPSHOT_VERSION}; upgrade Tercio`);
  if (version !== SNAPSHOT_VERSION) unreadable(`it is damaged: there is no format version ${version}`);
  const length = view.getUint32(LENGTH_OFFSET, true);
  if (length % 8 !== 0 || length > LIMITS.snapshotBytes) unreadable(`it is damaged: it declares ${length} bytes`);
  if (given.length < length) unreadable(`it is truncated, at ${given.length} of ${length} bytes`);
  if (given.length > length) unreadable(`it is damaged: it declares ${length} bytes and has ${given.length}`);
  // A Buffer, or the payload of a message, may start anywhere.
  const bytes = given.byteOffset % 8 === 0 ? given : new Uint8Array(given);
  if (checksum(bytes) !== view.getBigUint64(length - CHECKSUM_BYTES, true))
    unreadable('it is damaged: its checksum does not match');
  return bytes.subarray(HEADER_BYTES, -CHECKSUM_BYTES);
}

function readType(reader: Reader, field: string, kinds: number = KINDS.length): Type {
  const code = reader.word(field);
  if (code >= kinds) unreadable(`${field} has the unknown type ${code}`);
  const kind = KINDS[code]!;
  if (kind === 'enum') return { kind, name: reader.text(field) };
  if (kind === 'ref') return { kind, class: reader.text(field) };
  if (kind === 'list') {
    const element = readType(reader, field, KINDS.indexOf('set'));
    const capacity = reader.count('places in a list', LIMITS.listCapacity);
    return isItem(element) && capacity > 0 ? { kind, element, capacity } : unreadable(`${field} is no valid list`);
  }
  return kind === 'set' ? { kind, element: readType(reader, field, ELEMENT_KINDS) as ElementType } : { kind };
}

function readField(reader: Reader, table: string, rows: number): FieldSnapshot {
  const name = reader.text(`a field of ${show(table)}`);
  const what = `the field ${show(name)} of ${show(table)}`;
  const type = readType(reader, what);
  const lanes = Array.from({ length: laneCount(type) }, () => reader.floats(rows, what));
  if (type.kind !== 'set') return { name, type, lanes };
  return { name, type, lanes, elements: reader.floats(reader.count('set members', LIMITS.setElements), what) };
}

/**
 * Reads what `encodeSnapshot` wrote, with no need of the program, or throws a `snapshot` error that names the cause.
 * Every value in the result fits its type, and the result shares no memory with `bytes`.
 */
export function decodeSnapshot(bytes: Uint8Array): Snapshot {
  const reader = new Reader(open(bytes));
  let declarationsLeft = LIMITS.programItems;

  function declarations<Item>(what: string, read: () => Item): Item[] {
    return reader.list(what, declarationsLeft, () => {
      if (--declarationsLeft < 0) unreadable(`it declares more than ${LIMITS.programItems} names`);
      return read();
    });
  }

  const [seed, tick, lastKey] = [...reader.floats(3, 'its counters')] as [number, number, number];
  const started = reader.word('its counters') !== 0;
  const fingerprint = reader.text('its fingerprint');
  const enums = declarations('enums', () => ({
    name: reader.text('an enum'),
    members: declarations('enum members', () => reader.text('an enum')),
  }));
  const strings = reader.list('strings', Infinity, () => reader.text('a string'));
  const tables = declarations('tables', (): TableSnapshot => {
    const name = reader.text('a table');
    const what = `the table ${show(name)}`;
    const flags = reader.word(what);
    if (flags > (GLOBAL_FLAG | READ_ONLY_FLAG)) unreadable(`${what} has the unknown flags ${flags}`);
    const keys = reader.floats(reader.count('rows', LIMITS.rows), what);
    const readOnly = flags & READ_ONLY_FLAG ? { readOnly: reader.bytes(keys.length, what) } : {};
    const fields = declarations('fields', () => readField(reader, name, keys.length));
    return { name, global: (flags & GLOBAL_FLAG) !== 0, keys, ...readOnly, fields };
  });
  reader.finish();
  const snapshot = { fingerprint, seed, tick, lastKey, started, enums, strings, tables };
  checkSnapshot(snapshot, unreadable);
  return snapshot;
}
