import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { REWRITES } from '@tercio/planner';
import { expect, test } from 'vitest';
import { planOf } from './planner/plans.js';

const read = (file) => fs.readFileSync(new URL(`../../../${file}`, import.meta.url), 'utf8');

test.each(['planner', 'index-bsp', 'index-grid', 'index-kd-tree', 'index-range-tree'])(
  "the example in %s's README prints what its comments say",
  async (name) => {
    const [, example] = /```js\r?\n(.*?)```/s.exec(read(`packages/${name}/README.md`));
    // From a file, since workers inherit the flags that inline code would need.
    const file = new URL(`../node_modules/planner-readme-${process.pid}.mjs`, import.meta.url);
    fs.writeFileSync(file, example);
    try {
      const { stdout } = await promisify(execFile)(process.execPath, [fs.realpathSync(file)]);
      expect(stdout.trimEnd().split('\n')).toEqual(
        [...example.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, line]) => line),
      );
    } finally {
      fs.rmSync(file);
    }
  },
);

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
