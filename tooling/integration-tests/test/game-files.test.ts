import fs from 'node:fs';
import path from 'node:path';
import { createWorld } from '@tercio/core';
import { FILE_LIMITS, loadStart, memoryFiles, openGame } from '@tercio/game-files';
import { diskFiles } from '@tercio/game-files/node';
import { bsp } from '@tercio/index-bsp';
import { navigation, NAVIGATION_LIMITS } from '@tercio/navigation';
import * as compiler from '@tercio/sgl-lang';
import { expect, test } from 'vitest';

const functions = [...bsp(), ...navigation];

async function started(files, target, options?) {
  const game = openGame(files, target, { compiler, functions });
  const world = await createWorld(game.program, { functions });
  loadStart(world, game, options);
  return world;
}

test.each(['keep', 'duel', 'life'])('the example %s is the same game in memory as on a disk', async (name) => {
  const folder = path.join(import.meta.dirname, '../../../examples', name);
  const contents = fs.readdirSync(folder).map((file) => [file, fs.readFileSync(path.join(folder, file))]);
  const [inMemory, onDisk] = [
    await started(memoryFiles(Object.fromEntries(contents)), '.'),
    await started(diskFiles, folder),
  ];
  expect([inMemory.fingerprint, inMemory.hash()]).toEqual([onDisk.fingerprint, onDisk.hash()]);
});

test('in memory, an import is read once however its path and accents are spelt', async () => {
  const files = memoryFiles({
    'war/game.sgl': 'import "./règles/unit.sgl"; import "règles/../règles/unit.sgl"; import "game.sgl";',
    ['war/règles/unit.sgl'.normalize('NFD')]: '\uFEFFclass Unit { State: int size; }',
    'war/start.xml': '<start><Unit size="2"/></start>',
  });
  expect((await started(files, 'war/')).rows('Unit')).toEqual([{ key: 1, size: 2 }]);
});

test('rows may be adjusted before the start blocks see them', async () => {
  const files = memoryFiles({
    'game.sgl': 'global G { State: int n; } class U {} start { over i in range(G.n) { spawn U {}; } }',
  });
  const world = await started(files, '.', { adjust: (data) => ({ ...data, G: { n: 7 } }) });
  expect(world.count('U')).toBe(7);
});

test.each([
  [{ 'game.sgl': 'class U {}\nscript V {}' }, { file: 'game.sgl', line: 2 }],
  [
    { 'game.sgl': 'class U {}', 'start.xml': '<start>\n\n<V/></start>' },
    { file: 'start.xml', line: 3 },
  ],
  [{ 'game.sgl': Uint8Array.of(0xff, 0xfe) }, { file: 'game.sgl', line: 1 }],
])('a mistake has its place as data', async (contents, at) => {
  await expect(started(memoryFiles(contents), '.')).rejects.toMatchObject({ mistakes: [{ at }] });
});

test('the limits that follow from other packages’ agree with them', () => {
  expect(FILE_LIMITS).toMatchObject({
    scriptBytes: 3 * compiler.SOURCE_LIMITS.sourceLength,
    mapCells: NAVIGATION_LIMITS.cells,
    mapCoordinate: NAVIGATION_LIMITS.coordinate,
  });
});
