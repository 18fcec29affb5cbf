import { laneCount } from '@tercio/core';
import type { ClassDefinition, DataRecord, GameEvent, Parameter, PartialEffect, Program, Type } from '@tercio/core';
import { ByteReader, ByteWriter, Violation } from '../wire/bytes.js';
import { readValue, writeValue } from '../wire/commands.js';
import type { Keyed } from './messages.js';

export type RowData = DataRecord & { readonly key: number };

/** A row as its owner had it at the start of a tick. */
export interface Sighting {
  readonly class: string;
  readonly row: RowData;
  readonly tick: number;
  /** Whether the tick before left it unchanged. Its owner says no more of it until it changes. */
  readonly isResting: boolean;
}

const isNumbers = (value: unknown): value is number[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'number');

function fits(type: Type, value: unknown): boolean {
  if (type.kind === 'set') return isNumbers(value);
  return laneCount(type) === 1 ? typeof value === 'number' : isNumbers(value) && value.length === laneCount(type);
}

function writeFields(writer: ByteWriter, fields: readonly Parameter[], record: DataRecord): ByteWriter {
  for (const { name } of fields) writeValue(writer, record[name], name);
  return writer;
}

const readFields = (reader: ByteReader, fields: readonly Parameter[]): DataRecord =>
  Object.fromEntries(fields.map(({ name }) => [name, readValue(reader)]));

/** The bytes that owners send one another through the relay. Decoding throws a `Violation`. */
export class GameCodec {
  readonly classes: readonly ClassDefinition[];
  readonly globals: readonly ClassDefinition[];
  private readonly program: Program;

  constructor(program: Program) {
    this.program = program;
    this.classes = program.classes.filter(({ global }) => !global);
    this.globals = program.classes.filter(({ global }) => global);
  }

  /** A row without its tick, so that two can be compared. */
  fieldsOf(place: number, row: DataRecord): Uint8Array {
    return writeFields(new ByteWriter().whole(place), this.classes[place]!.fields, row).finish();
  }

  stamp(fields: Uint8Array, tick: number, isResting: boolean): Uint8Array {
    return new ByteWriter()
      .whole(2 * tick + Number(isResting))
      .raw(fields)
      .finish();
  }

  decodeRow({ key, bytes }: Keyed): Sighting {
    const reader = new ByteReader(bytes);
    const [stamp, { name, fields }] = [reader.whole(), reader.choice(this.classes)];
    const row = { key, ...readFields(reader, fields) };
    return reader.end({ class: name, row, tick: Math.floor(stamp / 2), isResting: stamp % 2 === 1 });
  }

  encodeGlobals(data: Readonly<Record<string, unknown>>): Uint8Array {
    const writer = new ByteWriter();
    for (const { name, fields } of this.globals) writeFields(writer, fields, data[name] as DataRecord);
    return writer.finish();
  }

  decodeGlobals(bytes: Uint8Array): Record<string, DataRecord> {
    const reader = new ByteReader(bytes);
    return reader.end(Object.fromEntries(this.globals.map(({ name, fields }) => [name, readFields(reader, fields)])));
  }

  encodeEffect(partial: PartialEffect): Keyed {
    const place = this.program.classes.findIndex(({ name }) => name === partial.class);
    const effect = this.program.classes[place]!.effects.findIndex(({ name }) => name === partial.effect);
    const writer = new ByteWriter().whole(place).whole(effect).whole(partial.count);
    const orders = partial.orders ?? (partial.order ? [partial.order] : []);
    for (const value of [partial.values, orders, partial.text ?? null]) writeValue(writer, value, partial.effect);
    return { key: partial.key, bytes: writer.finish() };
  }

  /** Ties of rank go by `actor`, which stands where the giver's key stood in source order. */
  decodeEffect({ key, bytes }: Keyed, actor: number): PartialEffect {
    const reader = new ByteReader(bytes);
    const definition = reader.choice(this.program.classes);
    const [{ name, type, combiner }, count] = [reader.choice(definition.effects), reader.whole()];
    const [values, orders, text] = reader.end([readValue(reader), readValue(reader), readValue(reader)]);
    const isRanked = combiner === 'argmin' || combiner === 'argmax' || combiner === 'append';
    const hasValues = count > 0 && Array.isArray(values) && values.every((value) => fits(type, value));
    const hasOrders =
      hasValues && Array.isArray(orders) && orders.every(isNumbers) && orders.length === (isRanked ? values.length : 0);
    if (!hasOrders || (typeof text === 'string') !== (type.kind === 'string'))
      throw new Violation(`An effect does not fit ${definition.name}.${name}.`);
    const ranked = (orders as number[][]).map(([rank = 0, ...place]) => [rank, actor, ...place]);
    const partial = { class: definition.name, effect: name, key, count, values: values as PartialEffect['values'] };
    return { ...partial, ...(isRanked && { orders: ranked }), ...(typeof text === 'string' && { text }) };
  }

  encodeEvent({ name, args }: GameEvent): Uint8Array {
    const place = this.program.events.findIndex((event) => event.name === name);
    return writeFields(new ByteWriter().whole(place), this.program.events[place]!.parameters, args).finish();
  }

  decodeEvent(bytes: Uint8Array): GameEvent {
    const reader = new ByteReader(bytes);
    const { name, parameters } = reader.choice(this.program.events);
    return reader.end({ name, args: readFields(reader, parameters) });
  }
}
