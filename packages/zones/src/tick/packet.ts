// What zones send each other within a tick is a run of doubles, squeezed. Text is its length in bytes and then UTF-8, padded.
import { fromJson, toJson } from '../json.js';
import { squeeze, unsqueeze } from '../squeeze.js';
import { pick, type Rows } from './rows.js';

const WORD_BYTES = 8;
const GROWTH = 1.5;

// Writers and readers keep their memory from one packet to the next: every few megabytes of new buffers cost a full collection.

export class PacketWriter {
  private words = new Float64Array();
  private length = 0;

  /** Begins a new packet. */
  open(): this {
    this.length = 0;
    return this;
  }

  /** All of its values, or those of some rows. */
  column(values: Float64Array, rows?: Rows): this {
    const { length } = rows ?? values;
    const room = this.append(length, length);
    if (rows) pick(values, rows, room);
    else room.set(values);
    return this;
  }

  json(data: unknown): this {
    const text = new TextEncoder().encode(toJson(data));
    const { buffer, byteOffset } = this.append(text.length, Math.ceil(text.length / WORD_BYTES)).fill(0);
    new Uint8Array(buffer, byteOffset).set(text);
    return this;
  }

  finish(): Uint8Array {
    return squeeze(this.words.subarray(0, this.length));
  }

  /** Writes a length, and returns room for so many words after it. */
  private append(length: number, count: number): Float64Array {
    const [{ words }, start] = [this, this.length + 1];
    this.length = start + count;
    if (this.length > words.length) (this.words = new Float64Array(Math.ceil(GROWTH * this.length))).set(words);
    this.words[start - 1] = length;
    return this.words.subarray(start, this.length);
  }
}

export class PacketReader {
  private words = new Float64Array();
  private next = 0;

  /** Turns to a new packet, and spoils the columns of the last. */
  open(bytes: Uint8Array): this {
    unsqueeze(bytes, (length) => {
      if (length > this.words.byteLength) this.words = new Float64Array(Math.ceil((GROWTH * length) / WORD_BYTES));
      return new Uint8Array(this.words.buffer, 0, length);
    });
    this.next = 0;
    return this;
  }

  /** The caller may change it. */
  column(): Float64Array {
    const length = this.words[this.next++]!;
    return this.words.subarray(this.next, (this.next += length));
  }

  json<Data>(): Data {
    const length = this.words[this.next++]!;
    const text = new Uint8Array(this.words.buffer, this.next * WORD_BYTES, length);
    this.next += Math.ceil(length / WORD_BYTES);
    return fromJson(new TextDecoder().decode(text));
  }
}

/** Work that stops to trade packets: it gives one for each zone, itself included, and gets one from each. */
export type Trading<Result = void> = Generator<readonly Uint8Array[], Result, readonly Uint8Array[]>;

/** One round of a tick, whose readers are good until the next. `write` fills the packet for a zone, or with `isSame` one packet for all. */
export type Trade = (
  write: (packet: PacketWriter, zone: number) => void,
  options?: { readonly isSame?: boolean },
) => Trading<PacketReader[]>;
