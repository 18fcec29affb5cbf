import { TercioError } from '../errors.js';

/** Small enough to pass as arguments in every engine. */
const UNITS_PER_CALL = 4096;

const padded = (offset: number, alignment: number): number => Math.ceil(offset / alignment) * alignment;

export function unreadable(reason: string): never {
  throw new TercioError(`This snapshot cannot be read: ${reason}.`, { code: 'snapshot' });
}

/**
 * Writes the pieces that docs/formats.md names, each at a multiple of its own width. Without a buffer it only measures.
 * Typed arrays are little-endian wherever Tercio runs, so a column is one copy.
 */
export class Writer {
  offset = 0;
  private readonly view: DataView | undefined;

  constructor(buffer?: ArrayBuffer) {
    this.view = buffer && new DataView(buffer);
  }

  /** Passes over bytes, and returns where they start. */
  take(byteLength: number, alignment: number): number {
    const start = padded(this.offset, alignment);
    this.offset = start + byteLength;
    return start;
  }

  word(value: number): void {
    const start = this.take(4, 4);
    this.view?.setUint32(start, value, true);
  }

  /** UTF-16, since UTF-8 cannot hold a lone surrogate. */
  text(text: string): void {
    this.word(text.length);
    const start = this.take(2 * text.length, 2);
    if (this.view) for (let i = 0; i < text.length; i++) this.view.setUint16(start + 2 * i, text.charCodeAt(i), true);
  }

  bytes(values: ArrayLike<number>): void {
    const start = this.take(values.length, 1);
    if (this.view) new Uint8Array(this.view.buffer, start).set(values);
  }

  floats(values: ArrayLike<number>): void {
    const start = this.take(8 * values.length, 8);
    if (this.view) new Float64Array(this.view.buffer, start, values.length).set(values);
  }

  list<Item>(items: readonly Item[], write: (item: Item) => void): void {
    this.word(items.length);
    for (const item of items) write(item);
  }
}

/** Reads what a `Writer` wrote. It allocates nothing for a count until it has seen that the bytes are there. */
export class Reader {
  private offset: number;
  private readonly end: number;
  private readonly buffer: ArrayBufferLike;

  /** The bytes start at a multiple of 8 in their buffer. */
  constructor(bytes: Uint8Array) {
    this.buffer = bytes.buffer;
    this.offset = bytes.byteOffset;
    this.end = bytes.byteOffset + bytes.length;
  }

  word(what: string): number {
    return new Uint32Array(this.buffer, this.take(4, 4, what), 1)[0]!;
  }

  count(what: string, limit: number): number {
    const count = this.word(what);
    if (count > limit) unreadable(`it declares ${count} ${what}, where at most ${limit} may stand`);
    return count;
  }

  text(what: string): string {
    const length = this.word(what);
    const units = new Uint16Array(this.buffer, this.take(2 * length, 2, what), length);
    let text = '';
    for (let i = 0; i < length; i += UNITS_PER_CALL)
      text += Reflect.apply(String.fromCharCode, undefined, units.subarray(i, i + UNITS_PER_CALL));
    return text;
  }

  bytes(count: number, what: string): Uint8Array {
    return new Uint8Array(this.buffer, this.take(count, 1, what), count).slice();
  }

  floats(count: number, what: string): Float64Array {
    return new Float64Array(this.buffer, this.take(8 * count, 8, what), count).slice();
  }

  /** Every item takes a word at least. */
  list<Item>(what: string, limit: number, read: () => Item): Item[] {
    const length = this.count(what, Math.min(limit, Math.floor((this.end - this.offset) / 4)));
    return Array.from({ length }, read);
  }

  finish(): void {
    const left = this.end - padded(this.offset, 8);
    if (left > 0) unreadable(`${left} bytes follow its last table`);
  }

  private take(byteLength: number, alignment: number, what: string): number {
    const start = padded(this.offset, alignment);
    if (start + byteLength > this.end) unreadable(`it ends in the middle of ${what}`);
    this.offset = start + byteLength;
    return start;
  }
}
