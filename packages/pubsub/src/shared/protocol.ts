import { Decoder, Encoder } from '@msgpack/msgpack';
import { TercioError } from '@tercio/core';
import { siteKey } from '@tercio/core/executor';
import type { Bus, RangeKey, RangeRow } from '@tercio/core/network';
import { badData, misuse, shown, whole } from '../errors.js';
import { PUBSUB_LIMITS } from '../limits.js';
import type { AttributeTypes } from '../model/attributes.js';
import { Schema, type SchemaOptions } from '../model/schema.js';

const PROTOCOL_VERSION = 1;
/** A message is closed once it is this long, so that one more row of any length still fits. */
export const BATCH_BYTES = 512 << 10;

/** Every party to a table gives the same, but for `bus`. */
export interface SharedOptions<Types extends AttributeTypes = AttributeTypes> extends SchemaOptions<Types> {
  readonly bus: Bus;
  /** One word. Tables with different names share a bus and nothing else. */
  readonly name: string;
  /** How many keepers share the rows, by key. The default is 1. */
  readonly shards?: number;
}

/** How many changes a cell has had at one keeper. The first change is at place 1. */
export type Mark = readonly [cell: number, place: number];

/**
 * A write, as one cell's stream has it. A row that changes cell is in both streams, under one `version`, which counts the
 * keeper's writes. `after` is given where a row comes into a cell: its last place in each cell that it has lately left.
 */
export type Change = readonly [version: number, key: RangeKey, row: Uint8Array | null, after: readonly Mark[] | null];
export type Run = readonly [cell: number, firstPlace: number, changes: readonly Change[]];
export type Write = readonly [key: RangeKey, row: Uint8Array | null];

/** To a keeper. */
export type Request = { readonly from: string; readonly layout: number } & (
  | { readonly kind: 'write'; readonly acknowledged: number; readonly first: number; readonly writes: readonly Write[] }
  /** `marks` has every cell that the subscriber follows; `wanted` are those to bring up to date, whole if at place -1. */
  | {
      readonly kind: 'ask';
      readonly serial: number;
      readonly epoch: string;
      readonly marks: readonly Mark[];
      readonly wanted: readonly number[];
    }
);

/** `epoch` names one run of a keeper. Changes before the version `oldest` are no longer in its history. */
interface Stamp {
  readonly shard: number;
  readonly epoch: string;
  readonly oldest: number;
}

/** On a cell's subject. */
export type Broadcast = readonly [shard: number, epoch: string, oldest: number, run: Run];

export interface Answer extends Stamp {
  readonly kind: 'answer';
  readonly serial: number;
  readonly version: number;
  /** The subscriber must start again, and have each of its cells whole. */
  readonly isReset: boolean;
  readonly runs: readonly Run[];
  readonly wholes: readonly (readonly [cell: number, rows: readonly Change[]])[];
  /** Where each of the subscriber's cells stood, if any is given whole. */
  readonly heads: readonly Mark[];
  /** The cells for which the answer had too little room. */
  readonly rest: readonly number[];
}

/** To one party. */
export type Reply =
  | Answer
  | {
      readonly kind: 'written';
      readonly shard: number;
      readonly epoch: string;
      readonly count: number;
      readonly missed: boolean;
    }
  | { readonly kind: 'mismatch'; readonly shard: number }
  /** A piece of an answer that is too long for one message. */
  | {
      readonly kind: 'part';
      readonly shard: number;
      readonly serial: number;
      readonly index: number;
      readonly count: number;
      readonly bytes: Uint8Array;
    };

const [encoder, decoder] = [new Encoder({ ignoreUndefined: true }), new Decoder()];

export const encode = (message: Request | Broadcast | Reply): Uint8Array => encoder.encode(message);
export const decode = <Message extends Request | Broadcast | Reply>(bytes: Uint8Array): Message =>
  decoder.decode(bytes) as Message;

/** An upper bound on what a key and a row add to a message. */
export const sizeOf = (key: RangeKey, row: Uint8Array | null): number =>
  32 + (typeof key === 'string' ? 3 * key.length : 0) + (row?.length ?? 0);

/** What the parties to one table agree on. */
export class Protocol {
  readonly bus: Bus;
  readonly schema: Schema;
  readonly name: string;
  readonly shards: number;
  /** A hash of all that must be the same. */
  readonly layout: number;

  constructor(options: SharedOptions) {
    const { bus, name, shards = 1, cells = {} } = options;
    if (typeof bus?.subscribe !== 'function')
      misuse('Expected a bus, such as memoryHub().connect() or an awaited natsBus().');
    if (typeof name !== 'string' || !/^[\w-]{1,64}$/.test(name))
      misuse(`A table's name is 1 to 64 ASCII letters, digits, _ and -, but got ${shown(name)}.`);
    this.bus = bus;
    this.name = name;
    this.schema = new Schema(options);
    this.shards = whole('shards', shards, 1, PUBSUB_LIMITS.shards);
    const axes = this.schema.grid.axes.map(({ name, count }) => [name, count, cells[name]!.from, cells[name]!.to]);
    this.layout = siteKey(JSON.stringify([PROTOCOL_VERSION, shards, [...this.schema.attributes.types].sort(), axes]));
  }

  subject(kind: 'cell' | 'keeper' | 'party', id: number | string): string {
    return `tercio.ranges.${this.name}.${kind}.${id}`;
  }

  shardOf(key: RangeKey): number {
    return this.shards === 1 ? 0 : siteKey(String(key)) % this.shards;
  }

  /** A row is read back here, so that one that nobody could read is its publisher's error. */
  encodeRow(row: RangeRow): Uint8Array {
    this.schema.attributes.checkRow(row);
    try {
      const bytes = encoder.encode(row);
      if (bytes.length > PUBSUB_LIMITS.rowBytes)
        badData([], `A row takes at most ${PUBSUB_LIMITS.rowBytes} bytes, but got ${bytes.length}.`);
      this.decodeRow(bytes);
      return bytes;
    } catch (error) {
      if (error instanceof TercioError) throw error;
      return badData([], `The row cannot be sent: ${(error as Error).message}.`);
    }
  }

  decodeRow(bytes: Uint8Array): RangeRow {
    const row = decoder.decode(bytes) as RangeRow;
    this.schema.attributes.checkRow(row);
    return Object.freeze(row);
  }

  /** Anyone may publish on a bus, so a message that cannot be handled is reported and counts as lost. */
  listen(
    subject: string,
    receive: (bytes: Uint8Array) => void,
    onError: ((error: TercioError) => void) | undefined,
  ): () => void {
    return this.bus.subscribe(subject, (bytes) => {
      try {
        receive(bytes);
      } catch (error) {
        onError?.(
          new TercioError(`Cannot read a message on ${subject}: ${(error as Error).message}`, { code: 'network' }),
        );
      }
    });
  }
}
