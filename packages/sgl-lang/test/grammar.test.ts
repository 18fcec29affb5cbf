import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parserFiles } from '../scripts/parser-files.js';
import { errorsOf, repeat } from './support.js';

test('the generated parser is that of the grammar', () => {
  for (const { url, text } of parserFiles()) {
    expect(readFileSync(url, 'utf8').replaceAll('\r\n', '\n'), 'run `pnpm generate` in packages/sgl-lang').toBe(text);
  }
});

const LONG = `${repeat(40, () => '(tick + 1)', ' * ')} > 0`;
const nested = (depth) => (depth === 0 ? 'true' : `match (${nested(depth - 1)}) { true => false, else => true }`);

test.each([
  `behavior A b { while (${LONG}) { yield; } }`,
  `behavior A b { wait until (${LONG}); wait (${LONG} ? 1 : 2); }`,
  `script A { when (${LONG}) { } }`,
  `script A { match (${LONG}) { else => { } } let x = match (${LONG}) { else => 1 }; }`,
  `script A { let x = NOT (${LONG}); let y = ${nested(8)}; }`,
  `command C(A a) { require (${LONG}); set (${LONG} ? a : a).n = 1; }`,
  'function match(a) = a; function when(a) = a; script A { let x = match(1); when(me).e = x; }',
])('a word before a long bracket is not taken for a function: %#', (text) => {
  expect(errorsOf(`class A { State: int n; Effects: int e : SUM; } ${text}`)).toEqual([]);
});
