import { NET_LIMITS } from '../limits.js';
import { ByteReader, ByteWriter, Violation } from '../wire/bytes.js';

export type Point = readonly [x: number, y: number];
export type Box = readonly [left: number, top: number, right: number, bottom: number];

/** A row, or an effect on one. The relay never looks inside. The key of a global is 0. */
export interface Keyed {
  readonly key: number;
  readonly bytes: Uint8Array;
}

/** A row with no position is seen by nobody else. */
export interface Published extends Keyed {
  readonly at: Point | undefined;
}

/** All that one of an owner's ticks did. The relay takes it whole or not at all, which makes effects count once. */
export interface Turn {
  /** Counts a seat's turns from 1. */
  readonly number: number;
  /** The serial of the last parcel that the owner's rows have had. */
  readonly applied: number;
  /** Each of these two is absent unless it has changed. */
  readonly boxes: readonly Box[] | undefined;
  readonly globals: Uint8Array | undefined;
  readonly rows: readonly Published[];
  readonly removed: readonly number[];
  readonly effects: readonly Keyed[];
  readonly events: readonly Uint8Array[];
  /** The events of the globals' scripts, which are for everyone. */
  readonly proclamations: readonly Uint8Array[];
}

/** One turn's effects on one owner's rows. `serial` counts that owner's parcels from 1, in the relay's order. */
export interface Parcel {
  readonly serial: number;
  readonly effects: readonly Keyed[];
}

/** The relay's first message on each link. */
export interface Opening {
  readonly start: Uint8Array;
  readonly block: number;
  /** As of the seat's last turn that the relay has. */
  readonly applied: number;
  readonly rows: readonly Keyed[];
  readonly news: News;
}

export interface News {
  readonly tick: number;
  /** How many of the seat's turns the relay has. */
  readonly turns: number;
  /** Whether this client owns the globals. */
  readonly isSteward: boolean;
  readonly globals: Uint8Array | undefined;
  readonly rows: readonly Keyed[];
  /** Rows that are no longer near, and rows that are no more. */
  readonly gone: readonly number[];
  readonly removed: readonly number[];
  readonly parcels: readonly Parcel[];
  readonly events: readonly Uint8Array[];
}

const BOOL = [false, true];

function writeOptional<Item>(writer: ByteWriter, item: Item | undefined, write: (item: Item) => void): void {
  writer.whole(Number(item !== undefined));
  if (item !== undefined) write(item);
}

const readOptional = <Item>(reader: ByteReader, read: () => Item): Item | undefined =>
  reader.choice(BOOL) ? read() : undefined;

function readFinite(reader: ByteReader): number {
  const value = reader.float();
  if (!Number.isFinite(value)) throw new Violation(`Expected a finite coordinate, but got ${value}.`);
  return value;
}

/** A copy, since it may be kept for much longer than the rest of its message. */
const readBytes = (reader: ByteReader): Uint8Array => new Uint8Array(reader.bytes());
const writeKeyed = (writer: ByteWriter, { key, bytes }: Keyed): ByteWriter => writer.whole(key).bytes(bytes);
const readKeyed = (reader: ByteReader): Keyed => ({ key: reader.whole(), bytes: readBytes(reader) });

export function encodeTurn(turn: Turn): Uint8Array {
  const { number, applied, boxes, globals, rows, removed, effects, events, proclamations } = turn;
  const writer = new ByteWriter().whole(number).whole(applied);
  const floats = (values: readonly number[]): void => values.forEach((value) => writer.float(value));
  writeOptional(writer, boxes, (all) => writer.list(all, floats));
  writeOptional(writer, globals, (bytes) => writer.bytes(bytes));
  return writer
    .list(rows, (row) => writeOptional(writeKeyed(writer, row), row.at, floats))
    .list(removed, (key) => writer.whole(key))
    .list(effects, (effect) => writeKeyed(writer, effect))
    .list(events, (event) => writer.bytes(event))
    .list(proclamations, (event) => writer.bytes(event))
    .finish();
}

export function decodeTurn(bytes: Uint8Array): Turn {
  const reader = new ByteReader(bytes);
  const point = (): Point => [readFinite(reader), readFinite(reader)];
  return reader.end({
    number: reader.whole(),
    applied: reader.whole(),
    boxes: readOptional(reader, () => reader.list((): Box => [...point(), ...point()], NET_LIMITS.interestBoxes)),
    globals: readOptional(reader, () => readBytes(reader)),
    rows: reader.list(() => ({ ...readKeyed(reader), at: readOptional(reader, point) })),
    removed: reader.list(() => reader.whole()),
    effects: reader.list(() => readKeyed(reader)),
    events: reader.list(() => readBytes(reader)),
    proclamations: reader.list(() => readBytes(reader)),
  });
}

function writeNews(writer: ByteWriter, news: News): Uint8Array {
  writer.whole(news.tick).whole(news.turns).whole(Number(news.isSteward));
  writeOptional(writer, news.globals, (bytes) => writer.bytes(bytes));
  return writer
    .list(news.rows, (row) => writeKeyed(writer, row))
    .list(news.gone, (key) => writer.whole(key))
    .list(news.removed, (key) => writer.whole(key))
    .list(news.parcels, ({ serial, effects }) =>
      writer.whole(serial).list(effects, (effect) => writeKeyed(writer, effect)),
    )
    .list(news.events, (event) => writer.bytes(event))
    .finish();
}

function readNews(reader: ByteReader): News {
  return reader.end({
    tick: reader.whole(),
    turns: reader.whole(),
    isSteward: reader.choice(BOOL),
    globals: readOptional(reader, () => reader.bytes()),
    rows: reader.list(() => readKeyed(reader)),
    gone: reader.list(() => reader.whole()),
    removed: reader.list(() => reader.whole()),
    parcels: reader.list(() => ({ serial: reader.whole(), effects: reader.list(() => readKeyed(reader)) })),
    events: reader.list(() => reader.bytes()),
  });
}

export const encodeNews = (news: News): Uint8Array => writeNews(new ByteWriter(), news);
export const decodeNews = (bytes: Uint8Array): News => readNews(new ByteReader(bytes));

export function encodeOpening({ start, block, applied, rows, news }: Opening): Uint8Array {
  const writer = new ByteWriter().bytes(start).whole(block).whole(applied);
  return writeNews(
    writer.list(rows, (row) => writeKeyed(writer, row)),
    news,
  );
}

export function decodeOpening(bytes: Uint8Array): Opening {
  const reader = new ByteReader(bytes);
  const [start, block, applied] = [readBytes(reader), reader.whole(), reader.whole()];
  return { start, block, applied, rows: reader.list(() => readKeyed(reader)), news: readNews(reader) };
}
