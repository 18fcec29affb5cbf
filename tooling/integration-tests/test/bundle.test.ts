import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { bundle } from './support/index.js';

/** Minified and gzipped. docs/threads.md states these limits. */
const MAX_BYTES = { game: 120_000, webAssembly: 35_000, thread: 50_000 };

/** The gzipped size of each script of a production bundle, and the modules of Node's that it tried to import. */
async function measure(entry, groups) {
  const builtIns = [];
  const watcher = { name: 'watch', enforce: 'pre', resolveId: (id) => void (isBuiltin(id) && builtIns.push(id)) };
  const output = {
    codeSplitting: groups && { groups, includeDependenciesRecursively: false },
    chunkFileNames: '[name].js',
  };
  const { folder, close } = await bundle(path.join(import.meta.dirname, entry), {
    logLevel: 'error',
    plugins: [watcher],
    build: { rolldownOptions: { preserveEntrySignatures: 'allow-extension', output } },
  });
  const sizeOf = (file) => gzipSync(fs.readFileSync(path.join(folder, file))).length;
  const files = fs.readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.js'));
  const bytes = Object.fromEntries(files.map((file) => [file, sizeOf(file)]));
  close();
  return { bytes, builtIns };
}

test.for([
  ['game', 'bundle/game.js'],
  ['thread', 'bundle/thread.js'],
])('a browser’s %s is one small script that imports nothing of Node’s', async ([name, entry], { annotate }) => {
  const { bytes, builtIns } = await measure(entry);
  await annotate(`${bytes[`${name}.js`]} bytes`);
  expect(builtIns).toEqual([]);
  expect(Object.keys(bytes)).toEqual([`${name}.js`]);
  expect(bytes[`${name}.js`]).toBeLessThan(MAX_BYTES[name]);
});

test('WebAssembly, the back end and the indices’ kernels together, is a small part of the game', async ({
  annotate,
}) => {
  const { bytes } = await measure('bundle/game.js', [{ name: 'wasm', test: /backends[\\/]wasm|kernels\.generated/ }]);
  await annotate(`${bytes['wasm.js']} bytes`);
  expect(bytes['wasm.js']).toBeLessThan(MAX_BYTES.webAssembly);
});

test('a worker that also compiles SGL imports nothing of Node’s', async () => {
  expect((await measure('engines/in-browser.js')).builtIns).toEqual([]);
});

test('an import of Node’s would be noticed', async () => {
  expect((await measure('support/programs.ts')).builtIns).toContain('node:fs');
});
