import { mixDraw } from '@tercio/core/executor';
import { expect, test } from 'vitest';
import { squeeze, unsqueeze } from '../src/squeeze.js';

const hex = (bytes) => Buffer.from(bytes).toString('hex');
const block = (value) => new Array(64).fill(value);

test('any bytes come back the same, from wherever they lie and into memory that was used before', () => {
  let draws = 0;
  const below = (count) => Math.floor(mixDraw(1, draws++) * count);
  for (let round = 0; round < 300; round++) {
    const bytes = new Uint8Array(8 * below(300));
    // Runs of doubles that use only so many high bytes, some of which are NaN with a payload.
    for (let at = 0, used = 0; at < bytes.length; at += 8) {
      if (below(60) === 0) used = below(9);
      for (let byte = 8 - used; byte < 8; byte++) bytes[at + byte] = below(3) === 0 ? 255 : below(256);
    }
    const moved = Uint8Array.of(0, ...squeeze(bytes)).subarray(1);
    expect(hex(unsqueeze(moved, (length) => new Uint8Array(length).fill(7)))).toBe(hex(bytes));
  }
});

test('each block keeps only the bytes that it uses, as docs/formats.md lays out', () => {
  const doubles = Float64Array.of(...block(0), ...block(-3), ...block(200_000), 0.1);
  const blocks = ['08c0'.repeat(64), '006a0841'.repeat(64), '9a9999999999b93f'];
  expect(hex(squeeze(doubles))).toBe(['5453515a', '82010000', '00020408', ...blocks].join(''));
});

test('bytes that are cut short, lack the mark or claim another length are damaged', () => {
  const bytes = squeeze(Float64Array.from(block(7)));
  for (const bad of [
    bytes.slice(0, 4),
    bytes.with(0, 0),
    bytes.slice(0, 8),
    bytes.slice(0, -4),
    bytes.with(7, 0x7f),
    bytes.with(7, 0xff),
  ])
    expect(() => unsqueeze(bad)).toThrow('is damaged');
});
