import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { bundle } from './support/index.js';

/** Minified and gzipped: a little over today's sizes, so that growth is noticed. The aim for the game is 80 kB. */
const MAX_BYTES = { game: 112_000, thread: 40_000 };

/** The gzipped size of each script of a production bundle, and the modules of Node's that it tried to import. */
async function measure(entry) {
  const builtIns = [];
  const watcher = { name: 'watch', enforce: 'pre', resolveId: (id) => void (isBuiltin(id) && builtIns.push(id)) };
  const { folder, close } = await bundle(path.join(import.meta.dirname, entry), {
    logLevel: 'error',
    plugins: [watcher],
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
])('a browser’s %s is one small script that imports nothing of Node’s', async ([name, entry]) => {
  const { bytes, builtIns } = await measure(entry);
  expect(builtIns).toEqual([]);
  expect(Object.keys(bytes)).toEqual([`${name}.js`]);
  expect(bytes[`${name}.js`]).toBeLessThan(MAX_BYTES[name]);
});

test('a worker that also compiles SGL imports nothing of Node’s', async () => {
  expect((await measure('engines/in-browser.js')).builtIns).toEqual([]);
});

test('an import of Node’s would be noticed', async () => {
  expect((await measure('support/programs.ts')).builtIns).toContain('node:fs');
});
