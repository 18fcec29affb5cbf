// What zones send each other within a tick is a run of doubles, squeezed. Text is its length in bytes and then UTF-8, padded.
import { fromJson, toJson } from '../json.js';
import { squeeze, unsqueeze } from '../squeeze.js';

const WORD_BYTES = 8;

export class PacketWriter {
  private readonly pieces: Float64Array[] = [];

  /** The column is not copied until `finish`. */
  column(values: Float64Array): this {
    this.pieces.push(Float64Array.of(values.length), values);
    return this;
  }

  json(data: unknown): this {
    const text = new TextEncoder().encode(toJson(data));
    const words = new Float64Array(1 + Math.ceil(text.length / WORD_BYTES));
    words[0] = text.length;
    new Uint8Array(words.buffer).set(text, WORD_BYTES);
    this.pieces.push(words);
    return this;
  }

  finish(): Uint8Array {
    const words = new Float64Array(this.pieces.reduce((total, { length }) => total + length, 0));
    this.pieces.reduce((filled, piece) => (words.set(piece, filled), filled + piece.length), 0);
    return squeeze(words.buffer);
  }
}

export class PacketReader {
  private readonly words: Float64Array;
  private next = 0;

  constructor(bytes: Uint8Array) {
    this.words = new Float64Array(unsqueeze(bytes));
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

/** One round of a tick. `write` fills the packet for a zone, or with `isSame` one packet for all. */
export type Trade = (
  write: (packet: PacketWriter, zone: number) => void,
  options?: { readonly isSame?: boolean },
) => Trading<PacketReader[]>;
