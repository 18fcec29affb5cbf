import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { generate, generatedFile } from '../../../scripts/build-wasm.js';

const packages = path.resolve(import.meta.dirname, '../../../packages');
const names = fs.readdirSync(packages).filter((name) => fs.existsSync(path.join(packages, name, 'assembly/index.ts')));

test.each(names)('the checked-in WebAssembly of %s is what its source compiles to', async (name) => {
  const folder = path.join(packages, name);
  const isFresh = fs.readFileSync(generatedFile(folder), 'utf8') === (await generate(folder));
  expect(isFresh, `Run: node scripts/build-wasm.js packages/${name}`).toBe(true);
});
