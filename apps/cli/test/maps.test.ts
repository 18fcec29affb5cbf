import fs from 'node:fs';
import zlib from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { expectError, folderWith, marked } from './harness.js';

const GAME = `
enum Kind { Knight, Archer }
global Map { State: vec2 origin, size; int level; }
class Wall { State: vec2 a, b; bool door; }
class Blocked { State: vec2 pos; }
class Unit { State: vec2 pos, size; string name; Kind kind; int health = 9; Unit boss; }
`;

const movingAi = (...rows) => `type octile\nheight ${rows.length}\nwidth ${rows[0].length}\nmap\n${rows.join('\n')}\n`;
const BEND = movingAi('.T..', '.@G.', '.S.W');
const GIDS = [0, 1, 0, 0, 0, 0x8000_0001, 0, 0, 0, 0, 0, 1];

const tmx = (inside, attributes = '') =>
  `<?xml version="1.0"?>\n<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="8" ${attributes}>\n${inside}\n</map>`;
const tileset = (inside = '', attributes = '') =>
  `<tileset firstgid="1" name="set" tilewidth="16" tileheight="8" tilecount="4" ${attributes}>${inside}</tileset>`;
const layer = (data, name = 'Walls') => `<layer name="${name}" width="4" height="3">${data}</layer>`;
const csv = (gids) => `<data encoding="csv">\n${gids.join(',')}\n</data>`;
const objects = (inside) => tmx(`<objectgroup name="things">${inside}</objectgroup>`);
const properties = (values) =>
  `<properties>${Object.entries(values)
    .map(([name, value]) => `<property name="${name}" value="${value}"/>`)
    .join('')}</properties>`;
const JSON_SET = { firstgid: 1, name: 'set', tilewidth: 16, tileheight: 8, tilecount: 4 };
const tmj = (layers, more = {}) =>
  JSON.stringify({
    type: 'map',
    orientation: 'orthogonal',
    width: 4,
    height: 3,
    tilewidth: 16,
    tileheight: 8,
    tilesets: [JSON_SET],
    layers,
    ...more,
  });
const jsonLayer = (more) => ({ type: 'tilelayer', name: 'Walls', width: 4, height: 3, ...more });

const bytesOf = (gids) => Buffer.from(Uint32Array.from(gids).buffer);
/** A Zstandard frame of one raw block. */
const zstd = (bytes) =>
  Buffer.concat([
    Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, (bytes.length << 3) | 1, bytes.length >> 5, 0]),
    bytes,
  ]);
const PACKERS = { '': (bytes) => bytes, zlib: zlib.deflateSync, gzip: zlib.gzipSync, zstd };
const packed = (compression, gids = GIDS) => PACKERS[compression](bytesOf(gids)).toString('base64');
const base64 = (compression, text) => `<data encoding="base64" compression="${compression}">\n  ${text}\n</data>`;

const stateOf = (name, text, more = {}, flags = '') =>
  folderWith({ 'game.sgl': GAME, [name]: text, ...more }).stateAfter(
    `run @game.sgl --map @${name} --ticks 0 --executor reference ${flags}`,
  );
/** The walls but for the map's four sides. */
const innerWalls = ({ Wall }) => Wall.slice(4).map(({ a, b }) => `${a} ${b}`);
const blocked = ({ Blocked }) => Blocked.map(({ pos }) => pos.map(Math.floor).join());

describe('one map in every format', () => {
  const forms = {
    'plain.map': BEND,
    'typed.MAP': `\ufeff\n${BEND.replace('height 3\nwidth 4', 'Width  4\nheight\t3').replaceAll('\n', ' \r\n')}\r\n`,
    'csv.tmx': tmx(tileset() + layer(csv(GIDS))),
    'windows.tmx': `\ufeff${tmx(tileset() + layer(csv(GIDS))).replaceAll('\n', '\r\n')}`,
    'elements.tmx': tmx(
      tileset() + layer(`<data>${GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('\n')}</data>`),
    ),
    'list.tmj': tmj([jsonLayer({ data: GIDS })]),
    'group.tmj': tmj([{ type: 'group', name: 'Collision', layers: [jsonLayer({ name: 'stones', data: GIDS })] }]),
    'property.tmx': tmx(
      tileset(`<tile id="0">${properties({ collides: true })}</tile>`) +
        layer(csv(GIDS.map((gid) => gid || 2)), 'Ground'),
    ),
    'drawn.tmx': tmx(
      tileset('<tile id="0"><objectgroup><object width="16" height="8"/></objectgroup></tile>') +
        layer(csv(GIDS), 'Ground'),
    ),
  };
  for (const compression of Object.keys(PACKERS)) {
    forms[`base64${compression}.tmx`] = tmx(tileset() + layer(base64(compression, packed(compression))));
    forms[`base64${compression}.tmj`] = tmj([
      jsonLayer({ encoding: 'base64', compression, data: packed(compression) }),
    ]);
  }

  test.each(Object.keys(forms))('%s', async (name) => {
    const state = await stateOf(name, forms[name]);
    expect(state.Map).toEqual({ origin: [0, 0], size: [4, 3], level: 0 });
    expect(blocked(state)).toEqual(['1,0', '1,1', '3,2']);
    expect(state.Wall.slice(0, 4).map(({ a }) => `${a}`)).toEqual(['0,0', '4,0', '4,3', '0,3']);
    expect(innerWalls(state)).toEqual(['1,2 2,2', '3,2 4,2', '1,0 1,2', '2,0 2,2', '3,2 3,3']);
  });

  test('has one fingerprint, which another map and no map do not share', async () => {
    const { tercio } = folderWith({ ...forms, 'game.sgl': GAME, 'other.map': BEND.replace('W', '.') });
    const fingerprint = async (flags) =>
      JSON.parse((await tercio(`run @game.sgl --ticks 0 --json --executor reference ${flags}`)).stdout).fingerprint;
    const same = await Promise.all(Object.keys(forms).map((name) => fingerprint(`--map @${name}`)));
    expect(new Set(same).size).toBe(1);
    expect(new Set([same[0], await fingerprint('--map @other.map'), await fingerprint('')]).size).toBe(3);
  });
});

describe('Tiled', () => {
  test.each([
    [
      'a rectangle turned about its corner',
      '<object type="Wall" x="32" y="0" width="16" height="16" rotation="90"/>',
      ['2,0 2,2', '2,2 1,2', '1,2 1,0', '1,0 2,0'],
      ['1,0', '1,1'],
    ],
    [
      'a polygon',
      '<object class="Wall" x="16" y="0"><polygon points="0,0 48,0 0,20"/></object>',
      ['1,0 4,0', '4,0 1,2.5', '1,2.5 1,0'],
      ['1,0', '2,0', '1,1'],
    ],
    [
      'a polyline',
      `<object x="16" y="8">${properties({ solid: true })}<polyline points="0,0 16,0 16,8"/></object>`,
      ['1,1 2,1', '2,1 2,2'],
      [],
    ],
    ['a point', '<object type="Wall" x="8" y="8"><point/></object>', ['0.5,1 0.5,1'], []],
    [
      'a wall that is turned off',
      `<object type="Wall" width="16" height="8">${properties({ solid: false })}</object>`,
      [],
      [],
    ],
  ])('%s', async (_, object, walls, cells) => {
    const state = await stateOf('a.tmx', objects(object));
    expect([innerWalls(state), blocked(state)]).toEqual([walls, cells]);
  });

  test('an ellipse is a ring of walls on its outline', async () => {
    const { Wall } = await stateOf('a.tmx', objects('<object type="Wall" width="64" height="16"><ellipse/></object>'));
    expect(Wall).toHaveLength(4 + 16);
    for (const { a } of Wall.slice(4)) expect(((a[0] - 2) / 2) ** 2 + (a[1] - 1) ** 2).toBeCloseTo(1, 12);
  });

  test("a tile's collision shape flips with it, the diagonal first", async () => {
    const drawn = tileset(
      '<tile id="0"><objectgroup><object x="4" y="2"><polyline points="0,0 4,0"/></object></objectgroup></tile>',
    );
    const gids = [1, 0x8000_0001, 0x4000_0001, 0, 0, 0, 0, 0, 0xa000_0001, 0, 0, 0];
    // Turned a quarter, the tile is 8 wide and 16 high, and still stands on its cell's bottom edge.
    expect(innerWalls(await stateOf('a.tmx', tmx(drawn + layer(csv(gids), 'Ground'))))).toEqual([
      '0.25,0.25 0.5,0.25',
      '1.75,0.25 1.5,0.25',
      '2.25,0.75 2.5,0.75',
      '0.375,1.5 0.375,2',
    ]);
  });

  test.each([
    ['a layer', 'tilerendersize="grid"', '1,0 2,0.5'],
    ['a layer', 'tilerendersize="grid" fillmode="preserve-aspect-fit"', '1.25,0 1.75,0.5'],
    ['an object', 'fillmode="stretch"', '0,0 4,1'],
    ['an object', 'fillmode="preserve-aspect-fit"', '1.5,0 2.5,1'],
  ])('a large tile on %s with %s has its shape where it is drawn', async (user, attributes, wall) => {
    const drawn = '<tile id="0"><objectgroup><object><polyline points="0,0 64,32"/></object></objectgroup></tile>';
    const large = `<tileset firstgid="1" tilewidth="64" tileheight="64" ${attributes}>${drawn}</tileset>`;
    const use =
      user === 'a layer'
        ? layer(csv([0, 1, ...Array(10).fill(0)]), 'Ground')
        : '<objectgroup><object gid="1" y="16" width="64" height="16"/></objectgroup>';
    expect(innerWalls(await stateOf('a.tmx', tmx(large + use)))).toEqual([wall]);
  });

  test('objects become rows after the start’s, through templates, tilesets, offsets and references', async () => {
    const map = tmx(`${properties({ level: 3 })}<group offsetx="16"><objectgroup offsety="8">
      <object id="7" template="parts/unit é.tx" x="0" y="16" name="Zoë &amp; co">${properties({ boss: 8, health: 4 })}</object>
      <object id="8" type="Unit" x="8" y="4"><point/></object>
      <object id="9" type="Wall">${properties({ door: true })}<polyline points="0,0 0,8"/></object>
    </objectgroup></group>`);
    const state = await stateOf(
      'maps/a.tmx',
      map,
      {
        'maps/parts/unit é.tx': `<template><tileset firstgid="5" source="../set.tsj"/><object gid="6" width="32" height="8">${properties({ health: 2 })}</object></template>`,
        'maps/set.tsj': JSON.stringify({
          ...JSON_SET,
          tiles: [{ id: 1, type: 'Unit', properties: [{ name: 'kind', type: 'string', value: 'Archer' }] }],
        }),
        'start.json': '{ "Unit": [{ "name": "second" }, { "key": 10, "name": "first" }] }',
      },
      '--start @start.json',
    );
    expect(state.Unit.slice(0, 2).map(({ key, name }) => [key, name])).toEqual([
      [10, 'first'],
      [11, 'second'],
    ]);
    expect(state.Unit.slice(2)).toEqual([
      { key: 17, pos: [2, 2.5], size: [2, 1], name: 'Zoë & co', kind: 'Archer', health: 4, boss: 18 },
      { key: 18, pos: [1.5, 1.5], size: [0, 0], name: '', kind: 'Knight', health: 9, boss: null },
    ]);
    expect(state.Wall[4]).toEqual({ key: 16, a: [1, 1], b: [1, 2], door: true });
    expect(state.Map.level).toBe(3);
  });

  test("a tileset's alignment places its objects", async () => {
    const map = tmx(
      `${tileset('', 'objectalignment="center"')}<objectgroup><object type="Unit" gid="1" x="16" y="8"/></objectgroup>`,
    );
    expect((await stateOf('a.tmx', map)).Unit).toMatchObject([{ pos: [1, 1], size: [1, 1] }]);
  });

  test('an infinite map is as large as its chunks', async () => {
    const chunks =
      '<chunk x="-2" y="-1" width="2" height="1">0,1</chunk><chunk x="0" y="0" width="2" height="1">0,1</chunk>';
    const map = tmx(tileset() + layer(`<data encoding="csv">${chunks}</data>`), 'infinite="1"');
    const state = await stateOf('a.tmx', map);
    expect([state.Map.origin, state.Map.size, blocked(state)]).toEqual([
      [-2, -1],
      [4, 2],
      ['-1,-1', '1,0'],
    ]);
    expect((await folderWith({ 'a.tmx': map }).tercio('path @a.tmx -2 -1 -1 0')).stdout).toBe(
      'length 2\n-2 -1\n-2 0\n-1 0\n',
    );
  });

  test('--solid names a terrain, a layer or a value, and is told what it may name', async () => {
    const terrain =
      '<wangsets><wangset type="corner"><wangcolor name="Water"/><wangtile tileid="0" wangid="0,1,0,1,0,0,0,0"/><wangtile tileid="1" wangid="0,1,0,0,0,0,0,0"/></wangset></wangsets>';
    const map = tmx(
      tileset(`<tile id="2">${properties({ body: 'static' })}</tile>${terrain}`) +
        layer(csv([1, 2, 3, ...Array(9).fill(0)]), 'Ground'),
    );
    const cells = async (flags) => blocked(await stateOf('a.tmx', map, {}, flags));
    expect(await cells('--solid water')).toEqual(['0,0']);
    expect(await cells('--solid Water --solid body=static')).toEqual(['0,0', '2,0']);
    expect(await cells('--solid Ground')).toEqual(['0,0', '1,0', '2,0']);
    const { tercio } = folderWith({ 'a.tmx': map });
    expect((await tercio('path @a.tmx 0 0 1 1')).stderr).toContain('Nothing on this map is solid');
    expect(await tercio('path @a.tmx 0 0 1 1 --solid Lava')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('"Ground", "set", "Water", "body=static"'),
    });
  });

  test('warns of a class or a property that the game lacks', async () => {
    const map = objects(
      `<object type="Wall"/>\n<object type="Unti"/>\n<object type="Unit">${properties({ helth: 1, solid: false })}</object>`,
    );
    const { code, stderr } = await folderWith({ 'game.sgl': GAME, 'map.tmx': map }).tercio('check @.');
    expect(code).toBe(0);
    expect(stderr).toMatch(
      /^map.tmx:4:1: warning: The game has no class "Unti".*\nmap.tmx:5:1: warning: Unit has no field "helth".*\n$/,
    );
  });
});

test.each([
  ['a.map', 'type octile\nheight 1\nwidth 3\nmap\n.‸x.', 'but got "x"'],
  ['a.map', 'type octile\nheight 2\nwidth 3\nmap\n...\n‸..', 'this row has 2 cells'],
  ['a.map', 'type octile\nheight 2\nwidth 3\nmap\n‸...', 'has 1 row'],
  ['a.map', 'type octile\nheight 2\n‸map', '"width N"'],
  ['a.map', '‸type hex\n', 'but got "type hex"'],
  ['a.map', 'height 99999\nwidth 99999\n‸map', 'at most 4,194,304 cells'],
  ['a.map', '‸', 'Expected "type octile"'],
  ['a.png', '‸', 'Expected a map'],
  ['a.tmx', '‸<tileset/>', 'Expected a Tiled map, but got "tileset"'],
  ['a.tmx', '‸<map orientation="isometric"/>', 'but got "isometric"'],
  ['a.tmx', `${'<g>'.repeat(16)}<g‸>`, 'nest at most 16'],
  ['a.tmx', tmx('‸<tileset firstgid="1" source="gone.tsx"/>'), 'Cannot read the tileset gone.tsx'],
  ['a.tmx', tmx(`${tileset()}‸${layer(csv(GIDS.slice(1)))}`), 'Expected 12 tiles here, but got 11'],
  ['a.tmx', tmx(`${tileset()}‸${layer(csv([...GIDS.slice(1), 'x']))}`), 'tile 12, but got "x"'],
  ['a.tmx', tmx(`${tileset()}‸${layer(csv([...GIDS.slice(1), 5]))}`), 'No tileset has the tile 5'],
  ['a.tmx', tmx(`‸${layer(base64('zlib', packed('zlib', Array(1e6).fill(0))))}`), 'too many tiles'],
  ['a.tmx', tmx(`‸${layer(base64('zstd', packed('zstd', Array(13).fill(0))))}`), 'too many tiles'],
  ['a.tmx', tmx(`‸${layer(base64('gzip', packed('gzip').slice(0, 20)))}`), 'Cannot unpack'],
  ['a.tmx', objects('‸<object x="1,5"/>'), 'Expected a number for x, but got "1,5"'],
  ['a.tmx', objects('‸<object type="Wall" x="1e300"/>'), 'at most 4,194,304 cells'],
  ['a.tmx', objects('‸<object type="Wall"><polygon points="0,0 1"/></object>'), 'Expected a number for y'],
  ['a.tmx', objects(`<object type="Wall"/>‸<object type="Unit">${properties({ health: 'lots' })}</object>`), 'health'],
  [
    'a.tmx',
    objects(`<object type="Wall"/>‸<object type="Unit">${properties({ boss: 3 })}</object>`),
    'the id of a Unit',
  ],
  ['a.tmj', '‸[]', 'Expected a Tiled map'],
  ['a.tmj', tmj([jsonLayer({ data: [-1] })]).replace('{"type":"tile', '‸$&'), 'but got "-1"'],
])('a bad %s is refused at its place (%#)', async (name, written, cause) => {
  const { text, place } = marked(written);
  expectError(
    await folderWith({ 'game.sgl': GAME, [name]: text }).tercio(`run @game.sgl --map @${name} --executor reference`),
    `${name}:${place}`,
    cause,
  );
});

describe('tercio path', () => {
  const path = (line) => folderWith({ 'a.map': BEND }).tercio(`path @a.map ${line}`);

  test('prints the length and the cells, and cuts no corner', async () => {
    expect(await path('0 0 3 0')).toEqual({
      code: 0,
      stderr: '',
      stdout: 'length 6.41421\n0 0\n0 1\n0 2\n1 2\n2 2\n2 1\n3 0\n',
    });
  });

  test('goes as near as it can to a blocked goal, and says so', async () => {
    expect((await path('0 0 1 0')).stderr).toContain('No path leads to 1 0');
    expect(JSON.parse((await path('2 0 3 2 --json')).stdout)).toMatchObject({
      reachesGoal: false,
      path: [
        [2, 0],
        [3, 1],
      ],
    });
  });

  test('refuses a start where the disc does not fit, and names one where it does', async () => {
    const { tercio } = folderWith({ 'a.map': movingAi(...Array(5).fill('.....')) });
    expectError(await tercio('path @a.map 0 2 3 2 --radius 1'), 'a.map:1:1', 'nearest cell with room is 1 2');
    expect((await tercio('path @a.map 1 2 3 2 --radius 1')).stdout).toBe('length 2\n1 2\n2 2\n3 2\n');
  });

  test('refuses a start that is blocked or off the map', async () => {
    expectError(await path('1 0 0 0'), 'a.map:1:1', 'is a blocked cell');
    expectError(await path('4 0 0 0'), 'a.map:1:1', 'from 0 0 to 3 2');
    expect((await path('0.5 0 0 0')).code).toBe(2);
  });
});

test('a save holds its map: it resumes and replays without the file, and refuses another', async () => {
  const walker = `${GAME} class Walker { State: vec2 pos; Update: pos = waypoint(pos, (3.5, 0.5), 0, Wall); } start { spawn Walker { pos = (0.5, 0.5) }; }`;
  const { tercio, stateAfter, at } = folderWith({ 'game.sgl': walker, 'a.map': BEND, 'b.map': BEND.replace('T', '.') });
  const run = `run @game.sgl --threads 1 --store sqlite:${at('a.db')}`;
  const whole = JSON.parse((await tercio('run @game.sgl --map @a.map --ticks 5 --json')).stdout);
  await stateAfter(`${run} --map @a.map --ticks 2 --record`);
  await stateAfter(`${run} --map @a.map --ticks 1`);
  expect(await tercio(`${run} --map @b.map`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('cannot go on with the map'),
  });
  fs.rmSync(at('a.map'));
  const { hash, fingerprint } = whole;
  expect(JSON.parse((await tercio(`${run} --ticks 2 --json`)).stdout)).toMatchObject({ tick: 5, hash, fingerprint });
  expect((await stateAfter(`replay sqlite:${at('a.db')}`)).Walker).toMatchObject([{ pos: [2.5, 1.5] }]);
});

test('tercio build puts the rows of a map in the module', async () => {
  const { tercio, read } = folderWith({ 'game.sgl': GAME, 'map.map': BEND });
  expect((await tercio('build @.')).code).toBe(0);
  expect(read('game.js')).toMatch(/\[3\.5,\s*2\.5\]/);
});
