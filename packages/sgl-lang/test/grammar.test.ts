import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parserFiles } from '../scripts/parser-files.js';

test('the generated parser is that of the grammar', () => {
  for (const { url, text } of parserFiles()) {
    expect(readFileSync(url, 'utf8').replaceAll('\r\n', '\n'), 'run `pnpm generate` in packages/sgl-lang').toBe(text);
  }
});
