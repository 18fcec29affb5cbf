import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { BADGES, COVERS, EFFECTS, ICONS, SHAPES, SOURCES } from '../src/interface/description.js';
import { defaultInterface, MAX_LENGTH, parseInterface } from '../src/interface/parse.js';
import { GAME_FOLDER, gameManifest } from '../src/serve/index.js';
import { compiled } from '../src/worker/games.js';

const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');
const programOf = (files) => compiled(files, files, {}).program;

const program = programOf({
  'game.sgl': `
enum Kind { Knight, Scout }
global Battle { State: int units = 50, winner; string motto; }
class Unit { State: int player, health, squad; Kind kind; vec2 pos; bool tired; }
class Fence { State: vec2 a, b; }
class Purse { State: int gold; }
event Shot(vec2 from, vec2 to, bool hit);
command Move(Set<Unit> units, vec2 to) {}
command Follow(Unit unit, Unit leader) {}
command Train(Kind kind) {}
command Pay(int gold, string note) {}
command Group(Set<Unit> units, int squad) {}
`,
});
const parse = (body) => parseInterface(`<interface>\n${body}\n</interface>`, program);
const told = ({ diagnostics }) =>
  diagnostics.map(({ at, message, fix }) => `${at.line}:${at.column} ${message}${fix ? ` ${fix}` : ''}`);
const sourcesOf = ({ args }) => args.map(({ name, from, value }) => [name, from === 'value' ? value : from]);

const CLEAN = read(import.meta.dirname, 'fixtures/version-1.xml');

describe('an interface file', () => {
  test('of version 1 gives looks, orders, scenarios and scores', () => {
    const { description, diagnostics } = parseInterface(CLEAN, program);
    expect(diagnostics).toEqual([]);
    expect(description).toMatchObject({
      title: 'Épées & boucliers',
      players: [{ id: 1, name: 'Žižka', color: '#3399ff' }],
      looks: [
        {
          className: 'Unit',
          position: ['pos'],
          owner: 'player',
          health: 'health',
          details: ['health', 'kind'],
          style: { shape: 'dot', size: 1.5 },
          variants: [
            { field: 'kind', value: 'Knight', within: 0, style: { shape: 'knight' } },
            { field: 'tired', value: 1, within: 1, style: { badge: 'blood' } },
          ],
        },
        { className: 'Fence', position: ['a'], end: ['b'], selectable: false },
      ],
      effects: [{ event: 'Shot', shape: 'arrow', from: 'from', at: 'to', hit: 'hit' }],
      buttons: [
        { label: 'Payer', key: 'É', column: 2, row: 1 },
        { label: 'Follow', column: 1, row: 1 },
      ],
      squads: { field: 'squad' },
      scenarios: [{ name: 'Gué', start: 'ford', values: [{ global: 'Battle', field: 'motto', value: 'À moi' }] }],
      slider: { global: 'Battle', field: 'units', min: 10, max: 1000, value: 50 },
      counters: [{ className: 'Unit', field: 'health', owner: 'player', max: 100 }],
      victory: { global: 'Battle', field: 'winner', playing: -1 },
    });
    const orders = [...description.buttons.map(({ order }) => order), description.rightClicks.ground];
    expect(orders.map((order) => Object.fromEntries(sourcesOf(order)))).toEqual([
      { gold: 5, note: '007' },
      { unit: 'selection', leader: 'row' },
      { units: 'selection', to: 'place' },
    ]);
  });

  const SAVED = {
    CRLF: (text) => text.replaceAll('\n', '\r\n'),
    'a byte-order mark': (text) => `\uFEFF${text}`,
    'blank lines': (text) => `\n\n${text.replaceAll('\n', '\n \t\n')}`,
    'a declaration after a blank line': (text) => `\uFEFF\r\n<?xml version="1.0" encoding="UTF-8"?>\r\n${text}`,
    'spaces round values': (text) => text.replace(/="([^"]*)"/g, ' = " $1\u00a0"'),
    'an & in a comment': (text) => `<!-- Q & A -->${text}`,
    'single quotes': (text) => text.replaceAll('"', "'"),
    'accents as combining marks': (text) => text.normalize('NFD'),
    'a schema for the editor': (text) => text.replace('<interface', '<interface xmlns:xsi="x" xsi:type="y"'),
  };
  test.each(Object.keys(SAVED))('reads the same with %s', (name) => {
    expect(SAVED[name](CLEAN)).not.toBe(CLEAN);
    expect(parseInterface(SAVED[name](CLEAN), program)).toEqual(parseInterface(CLEAN, program));
  });

  test.each([
    ['<look class="Unt"/>', '2:14 There is no class `Unt`. Did you mean `Unit`?'],
    ['<look class="Unit" shpe="dot"/>', '2:20 <look> has no attribute `shpe`. Did you mean `shape`?'],
    ['<look class="Unit" shape="knigt"/>', '2:27 `knigt` is no choice for `shape`. Did you mean `knight`?'],
    ['<look class="Unit" health="pos"/>', '2:28 Expected a number, but Unit.pos has the type vec2.'],
    ['<look class="Unit" size="1,5"/>', '2:26 Expected a number above 0, such as 1.5, or a field, but got `1,5`.'],
    ['<look class="Unit" color="url(x)"/>', '2:27 Expected a colour such as #3b82f6, but got `url(x)`.'],
    [
      '<look class="Unit" shape="wall"/>',
      '2:27 A wall or a line has two ends. Name their fields in `position` and `end`.',
    ],
    ['<look class="Purse"/>', '2:2 Purse has no field that looks like a position. Name one in `position`.'],
    ['<look class="Unit"/>\n<look class="Unit"/>', '3:14 `Unit` is given twice.'],
    [
      '<look class="Unit"><when field="kind" is="scout"/></look>',
      '2:43 Kind has no member `scout`. Did you mean `Scout`?',
    ],
    ['<buton command="Move"/>', '2:2 <interface> cannot hold <buton>. Did you mean `button`?'],
    ['<button/>', '2:2 <button> needs the attribute `command`.'],
    ['<button command="Train"/>', '2:18 Train needs its Kind `kind`. Add <arg name="kind" value="…"/>.'],
    ['<button command="Move" key="F1"/>', '2:29 Expected one letter, but got `F1`.'],
    ['<button command="Move" row="5"/>', '2:29 Expected a whole number from 1 to 4, but got `5`.'],
    [
      '<button command="Move" key="m"/>\n<button command="Follow" key="M"/>',
      '3:31 The button "Move" has the key M already.',
    ],
    [
      '<button command="Group"><arg name="squad" value="1.5"/></button>',
      '2:50 Expected a value of the type int, but got `1.5`.',
    ],
    [
      '<button command="Group"><arg name="squad" from="shift"/></button>',
      '2:36 Expected a bool, but Group.squad has the type int.',
    ],
    ['<effect event="Shot" shape="arrow" at="to"/>', '2:2 <effect> needs the attribute `from`.'],
    ['<counter field="Purse.gold"/>', '2:17 Nothing tells whose a Purse is. Name the field of its player in `owner`.'],
    ['<victory field="winner"/>', '2:17 Expected a global and its field, such as `Battle.winner`, but got `winner`.'],
    ['<button command="Move">', '2:2 Bad XML: this <button> is never closed. End it with /> or </button>.'],
    ['<!-- a --> Move', '2:12 Expected an element, but got text.'],
    ['<button label=“Go”/>', '2:15 Bad XML: unquoted attribute value.'],
    ['<button label="Hit & run" command="Move"/>', '2:20 Bad XML: write & as &amp;.'],
  ])('places the error in %s', (body, expected) => {
    expect(told(parse(body))).toEqual([expected]);
    const saved = `\uFEFF<interface>\r\n${body.replaceAll('\n', '\r\n')}\r\n</interface>`;
    expect(told(parseInterface(saved, program))).toEqual([expected]);
  });

  test('reports every error in order, and keeps what is right', () => {
    const parsed = parse('<button command="Mve"/>\n<button command="Move"/>\n\t<player id="x" name="A"/>');
    expect(parsed.diagnostics.map(({ at }) => at.line)).toEqual([2, 4]);
    expect(parsed.diagnostics[1].excerpt).toBe('\t<player id="x" name="A"/>\n\t            ^');
    expect(parsed.description.buttons.map(({ label }) => label)).toEqual(['Move']);
  });

  test.each([
    ['is empty', '', /root element/],
    ['is a start file', '<start/>', /Expected <interface>, but got <start>/],
    ['is newer', '<interface version="2"><novelty/></interface>', /version 2, but this Tercio reads up to 1/],
    ['is too long', `<interface>${' '.repeat(MAX_LENGTH)}</interface>`, /at most 262144 characters/],
    ['nests too deep', `<interface>${'<when>'.repeat(40_000)}`, /at most 8 deep/],
    ['declares entities', '<!DOCTYPE i [<!ENTITY a "b">]><interface title="&a;"/>', /undefined entity/],
  ])('that %s gives one error and the default interface', (_, text, message) => {
    const { description, diagnostics } = parseInterface(text, program);
    expect(diagnostics.map((each) => each.message)).toEqual([expect.stringMatching(message)]);
    expect(description).toEqual(defaultInterface(program));
  });

  test('is held to its limits of buttons, variants and errors', () => {
    const buttons = parse('<button command="Move"/>\n'.repeat(33));
    expect(told(buttons)).toEqual(['34:2 <interface> takes at most 32 <button>.']);
    const places = buttons.description.buttons.map(({ column, row }) => column <= 8 && row <= 4 && `${column} ${row}`);
    expect(new Set(places.filter(Boolean)).size).toBe(32);
    const variants = parse(`<look class="Unit">\n${'<when field="tired" is="true"/>\n'.repeat(31)}</look>`);
    expect(told(variants)).toEqual(['33:2 A look has at most 30 <when>.']);
    expect(parse('<x/>'.repeat(5000)).diagnostics).toHaveLength(100);
  });

  test('keeps markup as text, and takes no name for a property of Object', () => {
    const { description } = parse('<button command="Move" label="&lt;b>$&amp;&lt;/b>"/>');
    expect(description.buttons[0].label).toBe('<b>$&</b>');
    const odd = parse('<look class="constructor"/><look class="Unit" health="__proto__" toString="x"/>');
    expect(odd.diagnostics).toHaveLength(3);
  });

  test('never throws, wherever it is cut or a character is lost', () => {
    for (let i = 0; i < CLEAN.trimEnd().length; i += 3) {
      expect(parseInterface(CLEAN.slice(0, i), program).diagnostics).toHaveLength(1);
      for (const { at } of parseInterface(CLEAN.slice(0, i) + CLEAN.slice(i + 1), program).diagnostics)
        expect(Math.min(at.line, at.column)).toBeGreaterThan(0);
    }
  });
});

test('a game with no interface file gets looks, buttons and a right click by its names and types', () => {
  const { looks, buttons, rightClicks } = defaultInterface(program);
  expect(looks.map(({ className }) => className)).toEqual(['Unit', 'Fence']);
  expect(looks[0].variants[0].style).toEqual({ name: 'Knight', shape: 'knight' });
  expect(buttons.map(({ label }) => label)).toEqual(['Move', 'Follow', 'Train: Knight', 'Train: Scout']);
  expect(rightClicks.ground.command).toBe('Move');
});

test("Knights and Archers' interface has no errors, draws only what is on the field, and each of its scenarios has a start", () => {
  const files = Object.fromEntries(gameManifest(GAME_FOLDER).files.map((file) => [file, read(GAME_FOLDER, file)]));
  const { description, diagnostics } = parseInterface(files['interface.xml'], programOf(files));
  expect(diagnostics).toEqual([]);
  const drawn = description.looks.filter(({ style }) => style.shape !== 'none');
  expect(drawn.map(({ className }) => className)).toEqual(['Unit', 'Wall', 'Banner']);
  const starts = description.scenarios.map(({ start }) => (start ? `scenarios/${start}.xml` : 'start.xml'));
  expect(starts.length).toBeGreaterThan(2);
  expect(Object.keys(files)).toEqual(expect.arrayContaining(starts));
});

test("the reference's example has no errors, and the reference names every choice", () => {
  const page = read(import.meta.dirname, '../../../docs/interface.md');
  const listing = (language) => page.split(`\`\`\`${language}\n`)[1].split('```')[0];
  const dogs = programOf({ 'game.sgl': listing('sgl') });
  expect(parseInterface(listing('xml'), dogs).diagnostics).toEqual([]);
  const [{ at, message }] = parseInterface(
    listing('xml').replace('command="Speak"', 'command="Speek"'),
    dogs,
  ).diagnostics;
  expect(`${at.file}:${at.line}:${at.column}: ${message}\n`).toBe(listing('text'));
  const choices = [BADGES, COVERS, EFFECTS, ICONS, SHAPES, SOURCES].flat();
  expect(choices.filter((choice) => !page.includes(`\`${choice}\``))).toEqual([]);
});
