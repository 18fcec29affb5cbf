/** The other end broke the protocol. It costs that end its link, and never reaches the session's caller. */
export class Violation extends Error {
  override readonly name = 'Violation';
  readonly reason: 'malformed' | 'oversized' | 'flood';

  constructor(message: string, reason: Violation['reason'] = 'malformed') {
    super(message);
    this.reason = reason;
  }
}

/** The greatest magnitude that `signed` carries. */
export const MAX_SIGNED = 2 ** 52 - 1;
const MAX_VARINT_BYTES = 8;
/** Up to this length, a loop spells ASCII sooner than a call to the engine's coder. */
const SHORT_TEXT = 24;
const float = new DataView(new ArrayBuffer(8));
/** Made at first use, since some engines have neither and a game need not send text. */
let encoder: InstanceType<typeof TextEncoder> | undefined;
let decoder: InstanceType<typeof TextDecoder> | undefined;

/** Builds a message. Whole numbers are base-128 varints, low digits first; all else is little-endian. */
export class ByteWriter {
  length = 0;
  private buffer: Uint8Array;

  constructor(capacity = 64) {
    this.buffer = new Uint8Array(capacity);
  }

  byte(value: number): this {
    this.reserve(1);
    this.buffer[this.length++] = value;
    return this;
  }

  /** From 0 to 2^53 - 1. */
  whole(value: number): this {
    this.reserve(MAX_VARINT_BYTES);
    for (; value >= 128; value = Math.floor(value / 128)) this.buffer[this.length++] = (value & 127) + 128;
    this.buffer[this.length++] = value;
    return this;
  }

  signed(value: number): this {
    return this.whole(value < 0 ? -2 * value - 1 : 2 * value);
  }

  /** An unsigned number in exactly `size` bytes, at most 4. */
  fixed(value: number, size: number): this {
    for (let i = 0; i < size; i++) this.byte(value >>> (8 * i));
    return this;
  }

  float(value: number): this {
    this.reserve(8);
    float.setFloat64(0, value, true);
    for (let i = 0; i < 8; i++) this.buffer[this.length++] = float.getUint8(i);
    return this;
  }

  /** The bytes alone. */
  raw(bytes: Uint8Array): this {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  /** The length, then the bytes. */
  bytes(bytes: Uint8Array): this {
    return this.whole(bytes.length).raw(bytes);
  }

  text(text: string): this {
    let bits = text.length > SHORT_TEXT ? 128 : 0;
    for (let i = 0; i < text.length && bits < 128; i++) bits |= text.charCodeAt(i);
    if (bits >= 128) return this.bytes((encoder ??= new TextEncoder()).encode(text));
    this.whole(text.length).reserve(text.length);
    for (let i = 0; i < text.length; i++) this.buffer[this.length++] = text.charCodeAt(i);
    return this;
  }

  list<Item>(items: readonly Item[], write: (item: Item) => void): this {
    this.whole(items.length);
    for (const item of items) write(item);
    return this;
  }

  /** Counts this many more bytes as written, and returns the array in which the caller is to put them. */
  claim(length: number): Uint8Array {
    this.reserve(length);
    this.length += length;
    return this.buffer;
  }

  /** A copy of what was written from this place on. */
  finish(from = 0): Uint8Array {
    return this.buffer.slice(from, this.length);
  }

  /** What was written, until the next write. */
  view(): Uint8Array {
    return this.length === this.buffer.length ? this.buffer : this.buffer.subarray(0, this.length);
  }

  private reserve(more: number): void {
    if (this.length + more <= this.buffer.length) return;
    const larger = new Uint8Array(Math.max(this.length + more, 2 * this.buffer.length));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}

/** Reads what `ByteWriter` wrote, or throws a `Violation`. It allocates in proportion to the bytes that it was given. */
export class ByteReader {
  private readonly buffer: Uint8Array;
  private offset = 0;

  constructor(buffer: Uint8Array) {
    this.buffer = buffer;
  }

  get left(): number {
    return this.buffer.length - this.offset;
  }

  byte(): number {
    if (this.left < 1) throw new Violation('A message ended too soon.');
    return this.buffer[this.offset++]!;
  }

  whole(most = Number.MAX_SAFE_INTEGER): number {
    for (let i = 0, value = 0, scale = 1; i < MAX_VARINT_BYTES; i++, scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (value > most) throw new Violation(`Expected a number up to ${most}, but got ${value}.`);
      if (byte < 128) return value;
    }
    throw new Violation(`A number is longer than ${MAX_VARINT_BYTES} bytes.`);
  }

  signed(): number {
    const value = this.whole();
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  }

  fixed(size: number): number {
    let value = 0;
    for (let i = 0; i < size; i++) value |= this.byte() << (8 * i);
    return value >>> 0;
  }

  float(): number {
    for (let i = 0; i < 8; i++) float.setUint8(i, this.byte());
    return float.getFloat64(0, true);
  }

  /** A view of the message, not a copy. */
  raw(length: number): Uint8Array {
    if (length > this.left) throw new Violation(`Expected ${length} more bytes, but the message has ${this.left}.`);
    return this.buffer.subarray(this.offset, (this.offset += length));
  }

  bytes(): Uint8Array {
    return this.raw(this.whole());
  }

  text(): string {
    const length = this.whole();
    const { buffer, offset } = this;
    let text = '';
    if (length <= Math.min(SHORT_TEXT, this.left))
      for (let i = offset; i < offset + length && buffer[i]! < 128; i++) text += String.fromCharCode(buffer[i]!);
    if (text.length < length)
      return (decoder ??= new TextDecoder('utf-8', { ignoreBOM: true })).decode(this.raw(length));
    this.offset += length;
    return text;
  }

  /** One of these, by its place. */
  choice<Item>(items: readonly Item[]): Item {
    return items[this.whole(items.length - 1)]!;
  }

  /** Every item must take at least one byte. */
  list<Item>(read: () => Item, most = Infinity): Item[] {
    const count = this.whole(Math.min(most, this.left));
    const items: Item[] = [];
    for (let i = 0; i < count; i++) items.push(read());
    return items;
  }

  /** Returns `value` if the whole message has been read. */
  end<Value>(value: Value): Value {
    if (this.left > 0) throw new Violation(`A message has ${this.left} bytes too many.`);
    return value;
  }
}

export function concatenate(parts: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((total, part) => total + part.length, 0));
  let filled = 0;
  for (const part of parts) {
    joined.set(part, filled);
    filled += part.length;
  }
  return joined;
}
