import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createWorld, decodeSnapshot, encodeSnapshot, hashSnapshot, TercioError } from '../src/index.js';
import { Hasher } from '../src/snapshot/hasher.js';
import { everyType, everyTypeWorld } from './every-type.js';

const world = await everyTypeWorld();
const snapshot = world.snapshot();
const bytes = encodeSnapshot(snapshot);

/** The message of the refusal, or nothing if the input was read. Any other error fails the test. */
function refusal(input: unknown): string | undefined {
  try {
    decodeSnapshot(input as Uint8Array);
    return undefined;
  } catch (error) {
    if (!(error instanceof TercioError) || error.problem.code !== 'snapshot') throw error;
    return error.message;
  }
}

/** The bytes with one word changed and the checksum made good again. */
function forged(place: number, word: number): Uint8Array {
  const words = new Int32Array(bytes.slice().buffer);
  words[place] = word;
  const digest = new Hasher().words(words.subarray(0, -2)).digest();
  new DataView(words.buffer).setBigUint64(bytes.length - 8, BigInt(`0x${digest}`), true);
  return new Uint8Array(words.buffer);
}

test('every type, read-only rows and lone surrogates come back', async () => {
  expect(decodeSnapshot(bytes)).toStrictEqual(snapshot);
  expect(encodeSnapshot(world.peek())).toEqual(bytes);
  const other = await createWorld(everyType);
  other.restore(decodeSnapshot(bytes));
  expect(other.dump()).toEqual(world.dump());
  expect(other.row('Unit', 5)!.name).toBe('\ud800 lone\0');
});

test('an empty world and the longest string come back', async () => {
  const other = await createWorld(everyType);
  expect(decodeSnapshot(encodeSnapshot(other.peek()))).toStrictEqual(other.snapshot());
  other.load({ Unit: [{ name: 'a\udfff'.repeat(32_768) }] });
  expect(decodeSnapshot(encodeSnapshot(other.peek()))).toStrictEqual(other.snapshot());
});

test('a stored file of version 1 is still read and written byte for byte', () => {
  const stored = new Uint8Array(readFileSync(new URL('fixtures/version-1.snapshot', import.meta.url)));
  expect(decodeSnapshot(stored)).toStrictEqual(snapshot);
  expect(bytes).toEqual(stored);
  expect(hashSnapshot(decodeSnapshot(stored))).toBe('6dd39fde192fecda');
});

test('the bytes may start anywhere in a buffer, and may be reused afterwards', () => {
  for (let offset = 0; offset <= 8; offset++) {
    const buffer = Buffer.alloc(bytes.length + 16, 0xff);
    buffer.set(bytes, offset);
    const decoded = decodeSnapshot(buffer.subarray(offset, offset + bytes.length));
    buffer.fill(0);
    expect(decoded).toStrictEqual(snapshot);
  }
});

test('every truncation and every flipped bit is refused', () => {
  for (let length = 0; length < bytes.length; length++) expect(refusal(bytes.slice(0, length))).toMatch(/truncated/);
  for (let bit = 0; bit < 8 * bytes.length; bit++) {
    const flipped = bytes.slice();
    flipped[bit >> 3] ^= 1 << (bit & 7);
    expect(refusal(flipped)).toMatch(bit < 8 * 16 ? /cannot be read/ : /checksum/);
  }
});

test('other input is refused by name', () => {
  expect(refusal(forged(2, 2))).toMatch(/version 2, newer .* upgrade/);
  expect(refusal(Buffer.from('{ "Unit": [] }'))).toMatch(/not a Tercio snapshot/);
  expect(refusal(Buffer.from(Buffer.from(bytes).toString()))).toMatch(/saved as text/);
  expect(refusal(Buffer.concat([bytes, bytes]))).toMatch(/declares \d+ bytes and has/);
  for (const input of [bytes.buffer, 'text', undefined]) expect(refusal(input)).toMatch(/expected a Uint8Array/);
});

test('with a good checksum, any word may lie: the result is a refusal or a state that a world can judge', async () => {
  const other = await createWorld(everyType);
  const messages = new Set<string>();
  for (let place = 2; place < bytes.length / 4 - 2; place++) {
    for (const word of [0, 1, 8, 9, 1000, 3_999_999, 0x7ff8_0000, 0x7fff_ffff, -0x8000_0000, -1]) {
      const input = forged(place, word);
      const message = refusal(input);
      if (message) messages.add(message);
      else {
        try {
          other.restore(decodeSnapshot(input));
        } catch (error) {
          expect((error as Error).message).toMatch(/where the program has/);
        }
      }
    }
  }
  const all = [...messages].join('\n');
  for (const cause of ['4294967295 rows', '4294967295 strings', '4294967295 set members', 'ends in the middle'])
    expect(all).toContain(cause);
  for (const cause of ['unknown type', 'unknown flags', 'follow its last table', 'malformed set', 'is no vec2'])
    expect(all).toContain(cause);
});

test('one key in two classes is refused', () => {
  const [unit, wall, score] = snapshot.tables;
  const clash = { ...wall, keys: Float64Array.of(5), fields: [{ ...wall.fields[0], lanes: [Float64Array.of(1)] }] };
  expect(refusal(encodeSnapshot({ ...snapshot, tables: [unit, clash, score] }))).toMatch(/key 5/);
});
