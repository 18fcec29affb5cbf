import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { errorsOf } from './support.js';

test.each(['language', 'behaviors', 'sql-forms'])('every listing in %s.md compiles', (name) => {
  const page = readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), 'utf8');
  const listings = [...page.matchAll(/```sgl\s([^]*?)```/g)].map((match) => match[1]);
  expect(listings.length).toBeGreaterThan(0);
  expect(listings.flatMap((listing) => errorsOf(listing))).toEqual([]);
});
