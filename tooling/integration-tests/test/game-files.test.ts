import fs from 'node:fs';
import path from 'node:path';
import { createWorld } from '@tercio/core';
import { FILE_LIMITS, loadStart, memoryFiles, openGame, readCommands } from '@tercio/game-files';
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

const CAFE = {
  'game.sgl': `enum Goût { Salé, Sucré }
    class Crêpe { State: string name, 이름; Goût goût; bool isKnown; Update: isKnown = name == "Zoë"; }
    command Baptisé(string name) { spawn Crêpe { name = name }; }`,
  'commands.jsonl': '{ "tick": 0, "sender": 1, "name": "Baptisé", "args": { "name": "Zoë" } }',
};
const CAFE_STARTS = {
  'start.xml': '<start><Crêpe name="Zoë" goût="Sucré"><이름>한글</이름></Crêpe></start>',
  'start.json': '{ "Crêpe": [{ "name": "Zoë", "goût": "Sucré", "이름": "한글" }] }',
  'map.tmx': `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup>
    <object id="1" type="Crêpe" name="Zoë"><properties>
      <property name="goût" value="Sucré"/><property name="이름" value="한글"/>
    </properties></object></objectgroup></map>`,
};

test.each(Object.keys(CAFE_STARTS))('accents saved apart change nothing in %s, a script or commands', async (start) => {
  async function played(decomposed?) {
    const contents = { ...CAFE, [start]: CAFE_STARTS[start] };
    if (decomposed) contents[decomposed] = contents[decomposed].normalize('NFD');
    const files = memoryFiles(contents);
    const world = await started(files, '.');
    world.step(readCommands(files, 'commands.jsonl').get(0));
    world.step();
    return { rows: world.rows('Crêpe'), fingerprint: world.fingerprint, hash: world.hash() };
  }
  const clean = await played();
  expect(clean.rows).toMatchObject([{ isKnown: true, goût: 'Sucré', 이름: '한글' }, { isKnown: true }]);
  for (const file of [start, ...Object.keys(CAFE)]) expect(await played(file), file).toEqual(clean);
});

test('an escape gives an accent as a character of its own', async () => {
  const script = 'class Word { State: string text; bool fits; Update: fits = text == "e\\u0301"; }';
  const start = '{ "Word": [{ "text": "e\\u0301" }, { "text": "e\u0301" }] }';
  const world = await started(memoryFiles({ 'game.sgl': script, 'start.json': start }), '.');
  world.step();
  expect(world.rows('Word').map(({ fits }) => fits)).toEqual([true, false]);
});

test.each(['start.xml', 'map.tmx'])('%s may begin with a blank line, and is told of a bare &', async (file) => {
  const open = (text) => started(memoryFiles({ 'game.sgl': CAFE['game.sgl'], [file]: text }), '.');
  const named = (name) => `\r\n<?xml version="1.0"?>\r\n<!-- A & B -->${CAFE_STARTS[file].replace('Zoë', name)}`;
  const good = named('Salt &amp; Pepper').replace('<이름>한글', '<이름><![CDATA[&]]>');
  expect((await open(good)).rows('Crêpe')).toMatchObject([{ name: 'Salt & Pepper' }]);
  const at = file === 'start.xml' ? '3:40' : '4:44';
  await expect(open(named('Salt & Pepper'))).rejects.toThrow(`${file}:${at}: Bad XML: write & as &amp;.`);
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
