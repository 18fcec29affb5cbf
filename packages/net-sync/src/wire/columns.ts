import { Violation, type ByteReader, type ByteWriter } from './bytes.js';

/*
 * A column is a known number of unsigned 32-bit words, which tend to be of one size. Its first byte is 0 if all are zero.
 * Otherwise it is the usual count of significant bits, plus 64 if some word is zero, and then come packed bits, low ones
 * first. For each word: whether it is not zero, if some are; how far its own count is from the usual, zigzagged, as an
 * Elias gamma code; and its bits without the leading one.
 */
const HAS_ZEROS = 64;
const MAX_GAMMA_BITS = 6;

const lengthOf = (word: number): number => 32 - Math.clz32(word);
export const zigzag = (value: number): number => ((value << 1) ^ (value >> 31)) >>> 0;
export const unzigzag = (word: number): number => (word >>> 1) ^ -(word & 1);

/** How many words have each length. It is cleared after every use. */
const counts = new Int32Array(33);

/** Writes the words from `start` to `end`, with no allocation. */
export function writeColumn(writer: ByteWriter, words: Uint32Array, start = 0, end = words.length): void {
  let all = 0;
  let flagBits = 0;
  for (let i = start; i < end; i++) {
    const word = words[i]! | 0;
    if (word === 0) flagBits = 1;
    else counts[lengthOf(word)]!++;
    all |= word;
  }
  const longest = lengthOf(all);
  let usual = 1;
  for (let length = 2; length <= longest; length++) if (counts[length]! > counts[usual]!) usual = length;
  let bits = flagBits * (end - start);
  for (let length = 1; length <= longest; length++) {
    bits += counts[length]! * (2 * lengthOf(zigzag(length - usual) + 1) - 1 + length - 1);
    counts[length] = 0;
  }
  if (all === 0) return void writer.byte(0);
  const byteLength = Math.ceil(bits / 8);
  const at = writer.byte(usual + flagBits * HAS_ZEROS).whole(byteLength).length;
  pack(words, start, end, usual, flagBits, writer.claim(byteLength), at);
}

function pack(
  words: Uint32Array,
  start: number,
  end: number,
  usual: number,
  flagBits: number,
  bytes: Uint8Array,
  filled: number,
): void {
  // Under 16 bits are held between steps, and a step adds at most 16.
  let held = 0;
  let heldBits = 0;
  for (let i = start; i < end; i++) {
    let word = words[i]! | 0;
    let bits = lengthOf(word) - 1;
    if (word === 0) heldBits++;
    else {
      const code = zigzag(bits + 1 - usual) + 1;
      const codeBits = lengthOf(code) - 1;
      const gamma = (2 * (code - (1 << codeBits)) + 1) << codeBits;
      held |= ((gamma << flagBits) | flagBits) << heldBits;
      heldBits += flagBits + 2 * codeBits + 1;
    }
    for (; ; word >>= 16, bits -= 16) {
      if (heldBits >= 16) {
        bytes[filled++] = held;
        bytes[filled++] = held >> 8;
        held = (held >> 16) & 0xffff;
        heldBits -= 16;
      }
      if (bits <= 0) break;
      const taken = Math.min(bits, 16);
      held |= (word & ((1 << taken) - 1)) << heldBits;
      heldBits += taken;
    }
  }
  for (; heldBits > 0; heldBits -= 8, held >>= 8) bytes[filled++] = held;
}

/** Reads `count` words into `words` from `start` on. It returns false, and leaves them as they were, if all are zero. */
export function readColumn(reader: ByteReader, count: number, words: Uint32Array, start = 0): boolean {
  const header = reader.byte();
  if (header === 0) return false;
  const usual = header % HAS_ZEROS;
  const bytes = reader.bytes();
  let at = 0;
  for (let i = start; i < start + count; i++) {
    let head = bitsAt(bytes, at);
    if (header >= HAS_ZEROS) {
      at++;
      if ((head & 1) === 0) {
        words[i] = 0;
        continue;
      }
      head >>= 1;
    }
    const codeBits = 31 - Math.clz32(head & -head);
    if (codeBits < 0 || codeBits > MAX_GAMMA_BITS) throw new Violation('A column has a code with no end.');
    const bits = usual + unzigzag((1 << codeBits) + ((head >> (codeBits + 1)) & ((1 << codeBits) - 1)) - 1) - 1;
    if (bits < 0 || bits > 31) throw new Violation(`A column has a word of ${bits + 1} bits.`);
    at += 2 * codeBits + 1;
    const tail = bitsAt(bytes, at) | (bits > 16 ? bitsAt(bytes, at + 16) << 16 : 0);
    words[i] = (1 << bits) | (tail & ~(-1 << bits));
    at += bits;
  }
  if (at > 8 * bytes.length) throw new Violation('A column ended too soon.');
  return true;
}

/** The 16 bits from this one on. Past the end they are zero. */
function bitsAt(bytes: Uint8Array, bit: number): number {
  const at = bit >>> 3;
  const { length } = bytes;
  const low = (at < length ? bytes[at]! : 0) | (at + 1 < length ? bytes[at + 1]! << 8 : 0);
  return ((low | (at + 2 < length ? bytes[at + 2]! << 16 : 0)) >> (bit & 7)) & 0xffff;
}

/**
 * Writes the first `count` flags as the lengths of their runs, beginning with a run of zeros. The last run is left out.
 * `runs` is scratch.
 */
export function writeFlags(writer: ByteWriter, flags: Uint8Array, count: number, runs: Uint32Array): void {
  let runCount = 0;
  for (let i = 0, start = 0; i < count; i++) if (flags[i] !== (runCount & 1)) runs[runCount++] = -start + (start = i);
  writeColumn(writer.whole(runCount), runs, 0, runCount);
}

let runs = new Uint32Array(256);

/** Reads `count` flags, puts the places of the ones into `places`, and returns how many they are. */
export function readFlags(reader: ByteReader, count: number, places: Int32Array): number {
  const runCount = reader.whole(count);
  if (runCount > runs.length) runs = new Uint32Array(2 * runCount);
  if (!readColumn(reader, runCount, runs)) runs.fill(0, 0, runCount);
  let found = 0;
  for (let i = 0, start = 0; i <= runCount; i++) {
    const end = i < runCount ? start + runs[i]! : count;
    if (end > count) throw new Violation('There are more flags than rows.');
    while (i % 2 === 1 && start < end) places[found++] = start++;
    start = end;
  }
  return found;
}
