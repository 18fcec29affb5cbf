import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { errorsOf } from './support.js';

const page = readFileSync(new URL('../../../docs/language.md', import.meta.url), 'utf8');

test('every listing in the language reference compiles', () => {
  const listings = [...page.matchAll(/```sgl\s([^]*?)```/g)].map((match) => match[1]);
  expect(listings.length).toBeGreaterThan(0);
  expect(listings.flatMap((listing) => errorsOf(listing))).toEqual([]);
});
