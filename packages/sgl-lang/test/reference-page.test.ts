import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SOURCE_LIMITS } from '../src/index.js';
import { errorsOf } from './support.js';

const page = readFileSync(new URL('../../../docs/language.md', import.meta.url), 'utf8');

test('every listing in the language reference compiles', () => {
  const listings = [...page.matchAll(/```sgl\s([^]*?)```/g)].map((match) => match[1]);
  expect(listings.length).toBeGreaterThan(0);
  expect(listings.flatMap((listing) => errorsOf(listing))).toEqual([]);
});

test('the language reference states each limit', () => {
  const rows = [...page.matchAll(/^\| `(\w+)` +\| ([\d,]{2,}) /gm)];
  expect(Object.fromEntries(rows.map(([, name, limit]) => [name, Number(limit.replaceAll(',', ''))]))).toEqual(
    SOURCE_LIMITS,
  );
});
