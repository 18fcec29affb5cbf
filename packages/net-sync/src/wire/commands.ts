import type { DataRecord, DataValue } from '@tercio/core';
import type { Entry } from '../game/game.js';
import { NET_LIMITS } from '../limits.js';
import { misuse } from '../options.js';
import { ByteReader, ByteWriter, MAX_SIGNED, Violation } from './bytes.js';

/** A command as a player gives it. It has no sender: whoever receives it knows which link it came by. */
export interface Order {
  readonly name: string;
  readonly args: DataRecord;
}

/** Values describe themselves, since a sequencer has no program. `steps` is a list of whole numbers, as differences. */
const TAG = { null: 0, false: 1, true: 2, whole: 3, float: 4, text: 5, list: 6, steps: 7 } as const;

/** Small enough that the difference of two is a `signed`. */
const isSmallWhole = (value: unknown): value is number =>
  Number.isInteger(value) && Math.abs(value as number) <= MAX_SIGNED / 2 && !Object.is(value, -0);

/** The deepest value is a list of vectors. */
const MAX_NESTING = 2;

export function writeValue(writer: ByteWriter, value: unknown, name: string, nesting = 0): void {
  if (isSmallWhole(value)) writer.byte(TAG.whole).signed(value);
  else if (typeof value === 'number') writer.byte(TAG.float).float(value);
  else if (typeof value === 'string') writer.byte(TAG.text).text(value);
  else if (value === null) writer.byte(TAG.null);
  else if (typeof value === 'boolean') writer.byte(value ? TAG.true : TAG.false);
  else if (!Array.isArray(value)) {
    const got = value === undefined ? value : `a value of type ${typeof value}`;
    misuse(`Argument ${name} must hold a number, boolean, string, null or array, but got ${got}.`);
  } else if (nesting === MAX_NESTING) misuse(`Argument ${name} has arrays more than ${MAX_NESTING} deep.`);
  else if (value.findIndex((item) => !isSmallWhole(item)) < 0) {
    let previous = 0;
    writer.byte(TAG.steps).list(value as number[], (item) => writer.signed(-previous + (previous = item)));
  } else writer.byte(TAG.list).list(value, (item) => writeValue(writer, item, name, nesting + 1));
}

export function readValue(reader: ByteReader, nesting = 0): DataValue {
  const tag = reader.byte();
  if (tag === TAG.whole) return reader.signed();
  if (tag === TAG.float) return reader.float();
  if (tag === TAG.text) return reader.text();
  if (tag <= TAG.true) return tag === TAG.null ? null : tag === TAG.true;
  if (nesting === MAX_NESTING || tag > TAG.steps) throw new Violation(`No value has the tag ${tag} here.`);
  if (tag === TAG.list) return reader.list(() => readValue(reader, nesting + 1));
  let previous = 0;
  return reader.list(() => (previous += reader.signed()));
}

export function expectRecord(record: DataRecord): void {
  if (typeof record !== 'object' || record === null || Array.isArray(record))
    misuse("A command's arguments must be an object, such as { to: [4, 2] }.");
}

export function writeRecord(writer: ByteWriter, record: DataRecord): ByteWriter {
  expectRecord(record);
  const names = Object.keys(record);
  if (names.length > NET_LIMITS.commandArguments)
    misuse(`A command takes at most ${NET_LIMITS.commandArguments} arguments, but got ${names.length}.`);
  writer.whole(names.length);
  for (const name of names) writeValue(writer.text(name), record[name], name);
  return writer;
}

export function readRecord(reader: ByteReader): DataRecord {
  const record: Record<string, DataValue> = {};
  for (let left = reader.whole(Math.min(NET_LIMITS.commandArguments, reader.left)); left > 0; left--) {
    const [name, value] = [reader.text(), readValue(reader)];
    // To assign this one name would set the prototype.
    if (name === '__proto__') Object.defineProperty(record, name, { value, enumerable: true, configurable: true });
    else record[name] = value;
  }
  return record;
}

/** Throws a usage error for what cannot be sent. The sender too must run what `decodeOrder` makes of the bytes. */
export function encodeOrder({ name, args }: Order): Uint8Array {
  const bytes = writeRecord(new ByteWriter().text(name), args).finish();
  if (bytes.length <= NET_LIMITS.commandBytes) return bytes;
  return misuse(`${name} takes ${bytes.length} bytes, and the limit is ${NET_LIMITS.commandBytes}. Send it in parts.`);
}

export function decodeOrder(bytes: Uint8Array): Order {
  if (bytes.length > NET_LIMITS.commandBytes)
    throw new Violation(`A command takes ${bytes.length} bytes; the limit is ${NET_LIMITS.commandBytes}.`, 'oversized');
  const reader = new ByteReader(bytes);
  return reader.end({ name: reader.text(), args: readRecord(reader) });
}

/** Only a session sends these, so that nobody can join twice or leave and play on. */
export const isSessionCommand = (name: string): boolean => name === 'Join' || name === 'Leave';

export function sessionEntry(sender: number, name: 'Join' | 'Leave', args: DataRecord = {}): Entry {
  const bytes = encodeOrder({ name, args });
  return { sender, serial: 0, order: decodeOrder(bytes), bytes };
}

/** Decodes a command that a player claims to have given. */
export function decodePlayerOrder(bytes: Uint8Array): Order {
  const order = decodeOrder(bytes);
  if (isSessionCommand(order.name)) throw new Violation(`Only the session may send ${order.name}.`);
  return order;
}
