import { expect, test } from 'vitest';
import { expectError, folderWith } from './harness.js';

const GAME = { 'game.sgl': 'class A { State: int near; Update: near = COUNT(a in A where a.key < key); }' };
const DECLINING = '{ name: "shy", module: import.meta.url, tasks: {}, answers: { estimate() {} } }';

test.each([
  ['a file', { 'shy plugin.mjs': `export default ${DECLINING};` }, '@shy plugin.mjs'],
  ['a function of a list', { 'p.mjs': `export default async () => [${DECLINING}];` }, '@p.mjs'],
  ['a folder', { 'p/package.json': '{ "main": "a.mjs" }', 'p/a.mjs': `export default ${DECLINING};` }, '@p'],
])('--plugin takes %s', async (_, files, named) => {
  const { tercio } = folderWith({ ...GAME, ...files });
  const line = ['run', '@game.sgl', '--ticks', '1', '--index', 'shy'];
  expect((await tercio(line)).stderr).toContain('shy');
  expect(await tercio([...line, '--plugin', named])).toMatchObject({ code: 0, stderr: '' });
});

test.each([
  ['export const shy = 1;', 'its default export must be an index plugin'],
  ['export default { name: "shy" };', 'needs one of answers, candidates, nearest'],
  ['export default { name: "shy", answers: {} };', 'module: import.meta.url'],
  ['throw new Error("No licence.");', 'No licence'],
])('--plugin says what is wrong with `%s`', async (code, cause) => {
  const { tercio } = folderWith({ ...GAME, 'p.mjs': code });
  const result = await tercio('run @game.sgl --plugin @p.mjs');
  expectError(result, result.stderr.split(': ')[0], cause);
  expect(result.stderr).toContain('Cannot load the plugin p.mjs');
});

test('--plugin names a package that is not installed', async () => {
  const { stderr, code } = await folderWith(GAME).tercio('run @game.sgl --plugin tercio-absent');
  expect([stderr.includes("Cannot find package 'tercio-absent'"), code]).toEqual([true, 2]);
});
