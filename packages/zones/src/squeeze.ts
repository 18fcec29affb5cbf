// Most columns hold small whole numbers, whose low bytes are zero. Leaving those out costs far less than sending and storing
// them, which is not true of deflate. docs/formats.md gives the layout.
import { storageError } from '@tercio/core/storage';

/** "TSQZ". */
const MAGIC = 0x5a515354;
const HEADER_WORDS = 2;
/** 32-bit words: 64 doubles. */
const BLOCK_WORDS = 128;

/** How many of each double's high bytes the block needs. */
function widthOf(words: Int32Array, from: number, to: number): number {
  let high = 0;
  for (let i = from; i < to; i += 2) {
    if (words[i] !== 0) return 8;
    high |= words[i + 1]!;
  }
  return (high & 0xffff) !== 0 || (to - from) % 4 !== 0 ? 4 : high === 0 ? 0 : 2;
}

function narrow(words: Int32Array, from: number, to: number, width: number, out: Int32Array, at: number): void {
  if (width === 8) for (let i = from; i < to; i++) out[at++] = words[i]!;
  if (width === 4) for (let i = from; i < to; i += 2) out[at++] = words[i + 1]!;
  if (width === 2) for (let i = from; i < to; i += 4) out[at++] = (words[i + 1]! >>> 16) | words[i + 3]!;
}

/** A message's bytes may start anywhere, so they are read through a DataView. */
function widen(words: Int32Array, from: number, to: number, width: number, given: DataView, at: number): void {
  if (width === 8) for (let i = from; i < to; i++) words[i] = given.getInt32(4 * at++, true);
  if (width === 4) for (let i = from; i < to; i += 2) words[i + 1] = given.getInt32(4 * at++, true);
  if (width === 2) for (let i = from; i < to; i += 2) words[i + 1] = given.getInt16(4 * at + i - from, true) << 16;
}

/** Visits each block of so many words, and returns the length of their squeezed form. */
function walk(
  length: number,
  widths: Uint8Array,
  visit?: (from: number, to: number, width: number, at: number) => void,
): number {
  let at = HEADER_WORDS + Math.ceil(widths.length / 4);
  for (let block = 0; block < widths.length; block++) {
    const from = block * BLOCK_WORDS;
    const to = Math.min(length, from + BLOCK_WORDS);
    visit?.(from, to, widths[block]!, at);
    at += ((to - from) * widths[block]!) / 8;
  }
  return at;
}

/** The bytes begin and end at multiples of 8. They need not hold numbers. */
export function squeeze({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  const words = new Int32Array(buffer, byteOffset, byteLength / 4);
  const widths = new Uint8Array(Math.ceil(words.length / BLOCK_WORDS));
  walk(words.length, widths, (from, to) => (widths[from / BLOCK_WORDS] = widthOf(words, from, to)));
  const out = new Int32Array(walk(words.length, widths));
  out.set([MAGIC, words.length]);
  new Uint8Array(out.buffer).set(widths, 4 * HEADER_WORDS);
  walk(words.length, widths, (from, to, width, at) => narrow(words, from, to, width, out, at));
  return new Uint8Array(out.buffer);
}

const damaged = (reason: string) => storageError('damaged', `A zone's checkpoint or packet is damaged: ${reason}.`);

/** Gives so many bytes, at the start of a buffer. What they hold does not matter. */
type Allocate = (length: number) => Uint8Array;

/** What was squeezed, in memory from `allocate`. */
export function unsqueeze(bytes: Uint8Array, allocate: Allocate = (length) => new Uint8Array(length)): Uint8Array {
  const given = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 4 * HEADER_WORDS || given.getInt32(0, true) !== MAGIC) throw damaged('it has no header');
  const length = given.getUint32(4, true);
  const blocks = Math.ceil(length / BLOCK_WORDS);
  const widths = bytes.subarray(4 * HEADER_WORDS, 4 * HEADER_WORDS + blocks);
  if (widths.length < blocks || 4 * walk(length, widths) !== bytes.length) throw damaged('it has the wrong length');
  const whole = allocate(4 * length).fill(0);
  const words = new Int32Array(whole.buffer, 0, length);
  walk(length, widths, (from, to, width, at) => widen(words, from, to, width, given, at));
  return whole;
}
