import fs from 'node:fs';
import path from 'node:path';
import { Arena, wasmModule } from '@tercio/core';
import { expect, test } from 'vitest';
import { denseText, generate, generatedFile } from '../../../scripts/build-wasm.js';

const packages = path.resolve(import.meta.dirname, '../../../packages');
const names = fs.readdirSync(packages).filter((name) => fs.existsSync(path.join(packages, name, 'assembly/index.ts')));

test.each(names)('the checked-in WebAssembly of %s is what its source compiles to', async (name) => {
  const folder = path.join(packages, name);
  const isFresh = fs.readFileSync(generatedFile(folder), 'utf8') === (await generate(folder));
  expect(isFresh, `Run: node scripts/build-wasm.js packages/${name}`).toBe(true);
});

/** A module that imports the arena, and whose function `bits` returns a double with these eight bytes. */
const returning = (bytes) =>
  Buffer.from(
    '0061736d01000000 0105 016000017c 0212 0103656e76066d656d6f7279020101808004 0302 0100 0708 0104626974730000'
      .concat('0a0d 010b0044', Buffer.from(bytes).toString('hex'), '0b')
      .replaceAll(' ', ''),
    'hex',
  );

test.for([
  ['hexadecimal', (binary) => binary.toString('hex')],
  ['dense text', denseText],
])('a module in %s keeps every value of a byte, on plain and on shared memory', ([, textOf]) => {
  const arenas = [new Arena(), new Arena({ shared: true })];
  for (let first = 0; first < 256; first += 8) {
    const bytes = Uint8Array.from({ length: 8 }, (_, i) => (i < 7 ? first + i + 1 : first));
    const exportsFor = wasmModule(textOf(returning(bytes)));
    for (const arena of arenas) expect(exportsFor(arena).bits()).toBe(new Float64Array(bytes.buffer)[0]);
  }
});

test('a module in base64 is refused by name', () => {
  const exportsFor = wasmModule(returning(new Uint8Array(8)).toString('base64'));
  expect(() => exportsFor(new Arena())).toThrow('must be in hexadecimal');
});
