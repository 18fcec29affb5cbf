import fs from 'node:fs';
import { REWRITES } from '@tercio/planner';
import { expect, test } from 'vitest';
import { planOf } from './planner/plans.js';

const read = (file) => fs.readFileSync(new URL(`../../../${file}`, import.meta.url), 'utf8');

test('the manual lists every rewrite, and shows the plan that its script has', () => {
  const manual = read('docs/planner.md');
  for (const rewrite of REWRITES) expect(manual).toContain(`| \`${rewrite}\``);
  const [, listing] = /```text\r?\n(.*?)```/s.exec(manual);
  const script = [...listing.matchAll(/^ ?\d+ {2}(.*)/gm)].map(([, line]) => line).join('\n');
  const operators = planOf(script);
  expect(operators.length).toBe(listing.match(/[├│] #\d+/g).length);
  for (const { id, kind, text, details } of operators)
    for (const line of [`#${id} ${kind}: ${text}`, ...details]) expect(listing).toContain(line);
});
