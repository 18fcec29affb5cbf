import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { FILE_LIMITS } from '../src/composition.js';
import { expectError, folderWith, marked, ZOO } from './harness.js';

const LOAD = 'run @ --ticks 0 --executor reference';
const load = (name, text, game = ZOO) => folderWith({ 'game.sgl': game, [name]: text }).stateAfter(LOAD);

const BLANK = { name: '', alive: true, level: 0, health: 100, kind: 'Knight', pos: [0, 0], target: null };
const unit = (fields) => ({ ...BLANK, squads: [], fears: [], walls: [], marks: [], ...fields });
const FIELDS = { name: 'Zoë "Z" & {co}: \\', alive: false, level: -3, health: 0.5, kind: 'Archer', pos: [1.5, -2000] };
const STATE = {
  Score: { points: 3 },
  Wall: [{ key: 4, corner: [1, 2, 3] }],
  Unit: [unit({ key: 2, ...FIELDS, target: 5, squads: [1, 3], fears: ['Archer'], walls: [4] }), unit({ key: 5 })],
};

const JSON_START = JSON.stringify(
  {
    Unit: [{}, { key: 2, ...FIELDS, target: 5, squads: [3, 1], fears: ['Archer'], walls: [4] }],
    Wall: STATE.Wall,
    Score: STATE.Score,
  },
  null,
  2,
);

const XML_START = `<?xml version="1.0"?>
<start xmlns="urn:example" xmlns:xsi="urn:schema">
  <!-- The first unit takes every default. -->
  <Unit/>
  <Unit key="2" name='Zoë "Z" &amp; {co}: \\' alive="false" level="-3" health=".5" kind="Archer"
        pos="1.5, -2e3" target="5" squads="3 1" fears="Archer">
    <walls>
      4
    </walls>
    <marks/>
  </Unit>
  <Wall key="4" corner="(1, 2, 3)"></Wall>
  <Score points="3"/>
</start>
`;

describe.each([
  ['start.json', JSON_START],
  ['start.xml', XML_START],
])('%s', (name, text) => {
  test('gives every type its value, and missing fields their defaults', async () => {
    expect(await load(name, text)).toEqual(STATE);
  });

  test('reads the same with a byte-order mark, CRLF and blank lines', async () => {
    expect(await load(name, `\uFEFF${text.replaceAll('\n', '\r\n\r\n')}`)).toEqual(STATE);
  });

  test('is refused in another encoding, with the fix', async () => {
    const { tercio } = folderWith({ 'game.sgl': ZOO, [name]: Buffer.from(text, 'latin1') });
    expectError(await tercio(LOAD), `${name}:1:1`, 'save it as UTF-8');
  });

  test('is refused unread past the size limit', async () => {
    const { tercio, at } = folderWith({ 'game.sgl': ZOO, [name]: text });
    fs.truncateSync(at(name), FILE_LIMITS.startBytes + 1);
    expectError(await tercio(LOAD), `${name}:1:1`, 'limit of 500,000,000 bytes');
  });
});

test('an empty start has no rows and default globals', async () => {
  const empty = { Score: { points: 7 }, Wall: [], Unit: [] };
  expect(await load('start.json', '{}')).toEqual(empty);
  expect(await load('start.xml', '<start/>')).toEqual(empty);
});

test('keyless XML rows count up in file order, across classes, from the greatest key written', async () => {
  const { Unit, Wall } = await load('start.xml', '<start><Unit/><Wall/><Unit level="1"/><Wall key="10"/></start>');
  expect(Unit.map(({ key, level }) => [key, level]).flat()).toEqual([11, 0, 13, 1]);
  expect(Wall.map(({ key }) => key)).toEqual([10, 12]);
});

test('XML ignores spaces round values, and never takes a string for a number', async () => {
  const rows = `<Unit key=" 1 " name="007" alive=" False " kind=" Archer " pos=" [ 1 , 2 ] " target=" " squads="{}"/>
    <Unit target="null"><name><![CDATA[<1e3>]]></name></Unit>`;
  expect((await load('start.xml', `<start>${rows}</start>`)).Unit).toEqual([
    unit({ key: 1, name: '007', alive: false, kind: 'Archer', pos: [1, 2] }),
    unit({ key: 2, name: '<1e3>' }),
  ]);
});

test("names that JavaScript's objects know are only names", async () => {
  const game = 'class constructor { State: int valueOf, toString; }';
  const expected = '{"constructor":[{"key":1,"valueOf":5,"toString":0}]}';
  expect(JSON.stringify(await load('start.json', '{"constructor":[{"valueOf":5}]}', game))).toBe(expected);
  expect(JSON.stringify(await load('start.xml', '<start><constructor valueOf="5"/></start>', game))).toBe(expected);
});

function refuses(name, cases) {
  test.each(cases)(`${name} is refused at the mark: %s`, async (sample, cause) => {
    const { text, place } = marked(sample);
    expectError(await folderWith({ 'game.sgl': ZOO, [name]: text }).tercio(LOAD), `${name}:${place}`, cause);
  });
}

refuses('start.json', [
  ['‸', 'no more text'],
  [' ‸[]', 'Expected an object'],
  ['{"Unit": [{}‸,\n]}', 'remove this comma'],
  ['{"Unit": [{}\r\n  ‸{}]}', 'expected a comma'],
  ['{"Unit": [{"health": ‸NaN}]}', 'NaN'],
  ['{"Unit":‸\u00a0[]}', '\\u{a0}'],
  ['{ ‸// units\n}', 'no comments'],
  ['{"Unit": [{}‸', 'expected ]'],
  ['{"Wall": [],\n ‸"Unti": []}', 'no such class'],
  ['{"Wall": [{}, {}], "Unit": [{"level": 1},\r\n {"level": 2, ‸"helth": 1}, {}]}', 'health'],
  ['{"Unit": [{‸"__proto__": {}}]}', 'no such state field'],
  ['{"Unit": [{}, ‸5]}', 'expected an object'],
  ['{"Unit": [{‸"pos": [1, "2"]}]}', 'finite number'],
  ['{"Unit": [{‸"health": 1e999}]}', 'finite number'],
  ['{"Score": {‸"points": 1.5}}', 'whole number'],
  ['{"Wall": [{"key": 3}], "Unit": [{‸"key": 3}]}', 'duplicate key 3'],
  ['{"Unit": [{‸"target": 9}]}', 'dangling'],
  ['{"Unit": [{"name": "a:b", "level": 1, ‸"\\u006cevel": 2}]}', '"level" is given twice'],
  ['{"Unit": [{}], ‸"Unit": []}', '"Unit" is given twice'],
]);

test('deep JSON is refused where it passes the limit', async () => {
  const { tercio } = folderWith({ 'game.sgl': ZOO, 'start.json': '['.repeat(1_000_000) });
  expectError(await tercio(LOAD), 'start.json:1:17', 'at most 16 deep');
});

refuses('start.xml', [
  ['‸', 'root element'],
  ['‸<Unit/>', '<start>'],
  ['<start ‸level="1"/>', 'no attributes'],
  ['<start>\n  <Unit>\n‸</start>', 'end of <Unit>, which line 2 leaves open'],
  ['<start><Unit level=‸1/></start>', 'unquoted'],
  ['<!DOCTYPE start [<!ENTITY a "b">]><start><Unit name="&a‸;"/></start>', 'undefined entity'],
  ['<start><!-- c -->\n  ‸hello</start>', 'got text'],
  ['<start><Unit><pos>‸<x>1</x></pos></Unit></start>', 'as text'],
  ['<start><Unit><pos ‸x="1"/></Unit></start>', 'as text'],
  ['<start><Unit/>\r\n‸<Unti/></start>', 'no such class'],
  ['<start><Unit/><Wall/><Unit name="😀 helth"\r\n  ‸helth = "helth"/></start>', 'health'],
  ['<start><Unit>\n ‸<level>1.5</level></Unit></start>', 'whole number'],
  ['<start><Unit ‸health=""/></start>', 'finite number'],
  ['<start><Unit ‸health="1,5"/></start>', '"1,5"'],
  ['<start><Unit ‸marks="1,5 2,5"/></start>', '"5 2"'],
  ['<start><Unit ‸pos="1 2 3"/></start>', '2 numbers'],
  ['<start><Unit ‸kind="archer"/></start>', 'Knight, Archer'],
  ['<start><Unit/><Unit ‸key="one"/></start>', 'whole number'],
  ['<start><Unit key="3"/><Unit ‸key="3"/></start>', 'duplicate key 3'],
  ['<start><Unit key="1" ‸walls="1"/></start>', 'dangling'],
  ['<start><Unit level="1" ‸level="2"/></start>', 'given twice'],
  ['<start><Unit level="1">‸<level>2</level></Unit></start>', 'given twice'],
  ['<start><Score/>‸<Score/></start>', 'only once'],
  ['<start><Unit ‸__proto__="1"/></start>', 'no such state field'],
  ['<start>‸<__proto__/></start>', 'no such class'],
  ['<start><Score ‸pts="1"/></start>', 'points'],
]);

test('a start of too many lists is refused before it is parsed', async () => {
  const { tercio } = folderWith({ 'game.sgl': ZOO, 'start.json': `[${'[]'.repeat(FILE_LIMITS.containers)}]` });
  expectError(await tercio(LOAD), `start.json:1:${2 * FILE_LIMITS.containers}`, 'at most 16,000,000 lists');
});

test('a command file past its size limit is refused unread', async () => {
  const { tercio, at } = folderWith({ 'game.sgl': ZOO, 'orders.jsonl': '' });
  fs.truncateSync(at('orders.jsonl'), FILE_LIMITS.commandBytes + 1);
  expectError(await tercio(`${LOAD} --commands @/orders.jsonl`), 'orders.jsonl:1:1', 'limit of 64,000,000 bytes');
});

test('lists are read from XML as from JSON, and what --out writes can be read again', async () => {
  const row = {
    key: 1,
    route: [
      [0, 0],
      [4.5, -2],
    ],
    foes: [1, null],
    flags: [true, false],
    queue: ['Q', 'Q'],
  };
  const { stateAfter } = folderWith({
    'game.sgl':
      'enum K { P, Q } class A { State: List<vec2, 3> route; List<A, 2> foes; List<bool, 2> flags; List<K, 2> queue; }',
    'start.xml':
      '<start><A key="1" route="(0, 0), (4.5, -2)" foes="1, null" flags="true 0"><queue>[Q, Q]</queue></A></start>',
  });
  expect(await stateAfter('run @game.sgl --start @start.xml --ticks 1')).toEqual({ A: [row] });
  expect(await stateAfter('run @game.sgl --start @out.json --ticks 1')).toEqual({ A: [row] });
});
