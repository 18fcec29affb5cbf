// Most columns hold small whole numbers, whose low bytes are zero. Leaving those out costs far less than sending and storing
// them, which is not true of deflate. docs/formats.md gives the layout.
import { storageError } from '@tercio/core/storage';

/** "TSQZ". A version 1 packet begins with four zero bytes, and a snapshot with its own mark. */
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

function widen(words: Int32Array, from: number, to: number, width: number, given: Int32Array, at: number): void {
  if (width === 8) for (let i = from; i < to; i++) words[i] = given[at++]!;
  if (width === 4) for (let i = from; i < to; i += 2) words[i + 1] = given[at++]!;
  for (let i = from; width === 2 && i < to; i += 4) {
    words[i + 1] = given[at]! << 16;
    words[i + 3] = given[at++]! & ~0xffff;
  }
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

/** The buffer's length is a multiple of 8. It need not hold numbers. */
export function squeeze(buffer: ArrayBuffer): Uint8Array {
  const words = new Int32Array(buffer);
  const widths = new Uint8Array(Math.ceil(words.length / BLOCK_WORDS));
  walk(words.length, widths, (from, to) => (widths[from / BLOCK_WORDS] = widthOf(words, from, to)));
  const out = new Int32Array(walk(words.length, widths));
  out.set([MAGIC, words.length]);
  new Uint8Array(out.buffer).set(widths, 4 * HEADER_WORDS);
  walk(words.length, widths, (from, to, width, at) => narrow(words, from, to, width, out, at));
  return new Uint8Array(out.buffer);
}

/** What was squeezed, in a buffer of its own. Bytes that never were are copied. */
export function unsqueeze(bytes: Uint8Array): ArrayBuffer {
  // The bytes may start anywhere.
  const { buffer } = new Uint8Array(bytes);
  const given = new Int32Array(buffer, 0, bytes.length >> 2);
  const [magic, length = -1] = given;
  if (magic !== MAGIC) return buffer;
  const blocks = Math.ceil(length / BLOCK_WORDS);
  const widths = bytes.subarray(4 * HEADER_WORDS, 4 * HEADER_WORDS + blocks);
  if (length < 0 || widths.length < blocks || 4 * walk(length, widths) !== bytes.length)
    throw storageError('damaged', "A zone's checkpoint or packet is damaged: it has the wrong length.");
  const words = new Int32Array(length);
  walk(length, widths, (from, to, width, at) => widen(words, from, to, width, given, at));
  return words.buffer;
}
