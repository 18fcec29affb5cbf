import { describe, expect, test } from 'vitest';
import { compileOrThrow } from '../src/index.js';
import { play, shapeOf } from './support.js';

const UNITS = `
  enum Kind { A, B, C }
  class Unit { State: int hp; vec2 pos; Kind kind; Unit friend; Set<int> tags; }
  class Nobody { State: int hp = 7; }
  function twice(x) = x + x;
  function hps(s) = s.hp;
  function size(Set<number> s) = COUNT(s);
  function others(a) = COUNT(u in Unit where u != a);
  const BIG = 1 / 0; const HOME = (3, 4) * 2; const FEW = range(2 + 1); const LATER = SOON + 1; const SOON = 2;`;
const rows = {
  Unit: [
    { key: 1, hp: 5, pos: [1, 2], kind: 'B', friend: 2, tags: [1, 2] },
    { key: 2, hp: 5, pos: [3, 4], kind: 'B', friend: 3 },
    { key: 3, hp: 2, pos: [5, 0], kind: 'C' },
  ],
};

describe('expressions', () => {
  // prettier-ignore
  test.each([
    ['int', '1 + 2 * 3 - 4 % 3', 6], ['int', '-7 mod 3', 2], ['int', '10 - 3 - 2', 5], ['number', '7 / 2', 3.5],
    ['number', '1.5e1 + .5', 15.5], ['int', 'false ? 1 : true ? 2 : 3', 2], ['bool', 'true || false && false', true],
    ['bool', 'NOT 1 > 2 && not (false)', true], ['bool', '!true == false', true], ['bool', '"é\\n" == "\\u00e9\\n"', true],
    ['int', 'MIN(3, 2) + max(1, 4) + clamp(9, 0, 5) + abs(-1) + floor(1.5)', 13], ['number', 'dt', 0.05],
    ['vec2', '2 * (1, 2) - vec2(1, 1) / 2', [1.5, 3.5]], ['number', 'vec3(1, 2, 3).z + length(HOME)', 13],
    ['Set<int>', '{1, 2} union {3} SETMINUS {1} Intersect {3, 2, 9,}', [2, 3]], ['Set<number>', '{1} UNION {0.5}', [0.5, 1]],
    ['bool', '1 + 1 in {1} UNION {2}', true], ['Set<Kind>', '{} UNION {}', []], ['bool', '1 in {} || null in Unit', false],
    ['Set<Unit>', '{null, ONEOF(Unit)}', [1]], ['Unit', 'true ? null : null', null], ['bool', 'null == null', true],
    ['int', 'SUM(Unit.hp)', 12], ['number', 'avg(Unit.pos.x)', 3], ['number', 'SUM(Unit.key)', 6], ['int', 'SUM(Unit.friend.hp)', 7],
    ['int', 'COUNT(Unit.kind)', 3], ['Set<Kind>', 'Unit.kind', ['B', 'C']], ['Set<Unit>', 'Unit.friend', [2, 3]],
    ['int', 'SUM(hps(all (u in Unit where u.hp > 2)))', 10], ['int', 'size(Unit.hp)', 2], ['int', 'SUM({1, 2, 2})', 3],
    ['int', 'SUM(h in Unit.hp where h > 2, h * 2)', 20], ['int', 'SUM(all (h in Unit.hp where h > 2))', 10],
    ['int', 'SUM(LOWEST(3, h in Unit.hp, h))', 12], ['int', 'ARGMAX(h in Unit.hp, -h)', 2], ['int', 'SUM(t in Unit.tags, COUNT(t))', 2],
    ['bool', '1 + 1 in Unit.hp && !(3 in Unit.hp)', true], ['bool', '(3, 4) in Unit.pos', true],
    ['int', 'SUM(true ? Unit.hp : {})', 12], ['int', 'COUNT(u in false ? {} : Unit)', 3], ['bool', 'ANY(u in Unit where u.hp > 5)', false],
    ['Unit', 'ARGMAX(u in Unit, u.hp)', 1], ['Set<Unit>', 'LOWEST(2, u in Unit, u.hp)', [1, 3]], ['Unit', 'ONEOF(u in Unit where u.hp == 2)', 3],
    ['int', 'ONEOF(Nobody).hp', 0], ['number', 'PRODUCT(Nobody.hp)', 1], ['int', 'MAX(u in Unit, u.hp)', 5], ['int', 'SUM({ONEOF(Unit)}.hp)', 5],
    ['int', 'SUM(u in Unit, others(u))', 6], ['int', 'twice(twice(LATER))', 12], ['vec2', 'twice(HOME)', [12, 16]],
    ['bool', 'MIN(Nobody.hp) == BIG && 1 / -0 < 0', true], ['Set<int>', 'FEW', [0, 1, 2]],
  ])('%s: %s', async (type, expression, expected) => {
    const { R } = await play(`${UNITS} global R { State: ${type} v; Update: v = ${expression}; }`, { rows });
    expect(R.v).toEqual(expected);
  });
});

describe('declarations', () => {
  test('a default is for one name and a combiner for all', () => {
    const source = `tickrate 2 * 5; enum K { A, B }
      class C { State: vec2 p = (-0, dt); Set<K> s = {K.B, K.A}; C c = null; Effects: int a, b = true ? 1 : 2 : sum; }`;
    const [{ fields, effects }] = shapeOf(source).classes;
    expect(fields.map((field) => field.default)).toEqual([[0, 0.1], ['A', 'B'], null]);
    expect(effects.map((effect) => [effect.default, effect.combiner])).toEqual([
      [undefined, 'sum'],
      [1, 'sum'],
    ]);
  });

  // prettier-ignore
  test.each([
    'command', 'range', 'sum', 'set', 'over', 'remove', 'when', 'where', 'by', 'State', 'Update', 'not', 'union', 'start',
    'spawn', 'require', 'wait', 'within', 'class', 'constructor', 'toString', 'größe', '体力',
  ])('a field and a let may be called %s', async (name) => {
    const source = `class C { State: int ${name}; Effects: int e : SUM; Update: ${name} = ${name} + e + 1; }
      script C { let ${name} = me; ${name}.e = COUNT(c in C where c == ${name}) + ${name}.${name}; }`;
    expect((await play(source, { rows: { C: [{ [name]: 3 }] } })).C[0][name]).toBe(8);
  });

  test('an empty file is an empty game', () => {
    expect(compileOrThrow('// nothing')).toMatchObject({ tickrate: 20, classes: [] });
  });

  test('a byte-order mark, CRLF and accents typed apart change nothing', () => {
    const source = 'class Café {\n  State: int n; // note\n  Update: n = COUNT(Café);\n}\n';
    const saved = `\uFEFF${source.replace('Café)', 'Cafe\u0301)').replaceAll('\n', '\r\n')}`;
    expect(compileOrThrow(saved)).toEqual(compileOrThrow(source));
  });

  test('imports are relative to their file and read once, even in a cycle', async () => {
    const files = { 'lib/a.sgl': 'import "b.sgl"; const A = B + 1;', 'lib/b.sgl': 'import "a.sgl"; const B = 2;' };
    const readImport = (path, from) => {
      const file = from.replace(/[^/]*$/, path);
      return { file, text: files[file] };
    };
    const source = 'import "lib/a.sgl"; import "lib/b.sgl"; global G { State: int n = A * B; }';
    expect((await play(source, { readImport })).G.n).toBe(6);
  });

  test('a plugin function takes values and rows', async () => {
    const fields = [{ name: 'hp', type: { kind: 'number' } }];
    const parameters = [{ kind: 'number' }, { kind: 'rows', fields }];
    const evaluate = ([scale, units]) => scale * units[2].hp;
    const functions = [{ name: 'third', version: 1, parameters, returns: { kind: 'number' }, evaluate }];
    const source = `${UNITS} global R { State: number v; Update: v = third(4, Unit); }`;
    expect((await play(source, { rows, functions })).R.v).toBe(8);
  });
});

describe('Update', () => {
  test('lets may come in any order', async () => {
    const source = 'global G { State: int n = 1; Update: n = a; let a = b * 2; let b = n + 1; }';
    expect((await play(source)).G.n).toBe(4);
  });

  // prettier-ignore
  test.each([
    ['n == 1', 0], ['me.n == 1', 0], ['same(n) == 1', 0], ['false; remove when n == 1', 0],
    ['old == 1', 1], ['get(me) == 1', 1], ['ONEOF(C).n == 1', 1],
  ])('remove when %s leaves %i rows', async (condition, left) => {
    const source = `function get(c) = c.n; function same(x) = x;
      class C { State: int n; Update: let old = n; n = n + 1; remove when ${condition}; }`;
    expect((await play(source, { rows: { C: [{}] } })).C).toHaveLength(left);
  });

  test('a fault names the line of its rule', async () => {
    const source = 'function f(x) = 1 / x;\nglobal G { State: number n; Update:\n n = f(n); }';
    await expect(play(source)).rejects.toMatchObject({ problem: { fault: { field: 'n', at: { line: 3 } } } });
  });

  test('on remove reads the old state and the effects', async () => {
    const source = `class C { State: int n = 4; Effects: int e : SUM; Update: n = 0; remove when assigned(e); }
      class Grave { State: int n; } script C { me.e = 3; } on remove C { spawn Grave { n = me.n + me.e }; }`;
    expect(await play(source, { rows: { C: [{}] } })).toMatchObject({ C: [], Grave: [{ n: 7 }] });
  });
});

describe('statements', () => {
  const run = async (body, more = '') => {
    const source = `${UNITS} ${more} global R { State: number v; Effects: number e : SUM; Update: v = e; } script R { ${body} }`;
    return (await play(source, { rows })).R.v;
  };

  // prettier-ignore
  test.each([
    ['if (false) { me.e = 1; } else if (true) { let me.e = 2; } else { me.e = 4; }', 2],
    ['let h = Unit.hp; let none = null; let nothing = {}; R.e = SUM(h) + COUNT(Unit SETMINUS nothing SETMINUS {none});', 15],
    ['over h in Unit.hp where h > 2 { me.e = h; }', 10],
    ['over u in Unit where u.hp > 2 { let u.a = u.hp + 1; let u.b = u.a * 2; } me.e = SUM(Unit.b);', 24],
    ['over u in Unit { if (u.hp > 2) { let u.a = 1; } else { let u.a = 0.5; } } me.e = SUM(Unit.a);', 2.5],
    ['over u in Unit { if (u.hp > 2) { let u.a = null; } else { let u.a = u; } } me.e = SUM(Unit.a.hp);', 2],
    ['over u in Unit { let u.a = u.hp; me.e = u.friend.a; }', 7],
    ['over u in Unit { over w in Unit { let w.a = w.hp - u.hp; } let u.b = MAX(Unit.a); } me.e = SUM(Unit.b);', 3],
    ['if (true) { over u in Unit { let u.a = 1; } } over u in Unit { let u.a = 2; } me.e = SUM(Unit.a);', 6],
  ])('%s', async (body, expected) => {
    expect(await run(body)).toBe(expected);
  });

  test('an action captures none of the names of its caller, and a function sees the columns of its rows', async () => {
    const more = `function a(Unit u) = u.a;
      action add(n, s) { let x = 100; over u in s { let u.a = x; me.e = n + u.a; } }`;
    expect(
      await run('let x = 1; over u in Unit { let u.a = 2; } perform add(x, Unit); me.e = a(ONEOF(Unit));', more),
    ).toBe(305);
  });

  test.each([
    'let before = C.n; over c in C { set c.n = 0; } set G.total = SUM(before);',
    'perform tally(C.n);',
    'over n in C.n { over c in C where c.key == 1 { set c.n = 0; } set G.total = G.total + n; }',
  ])('in a command, a name for fields keeps its values across a set: %s', async (body) => {
    const source = `class C { State: int n; } global G { State: int total; } command Go() { ${body} }
      action tally(before) { over c in C { set c.n = 0; } set G.total = SUM(before); }`;
    const commands = [{ sender: 1, name: 'Go', args: {} }];
    expect((await play(source, { rows: { C: [{ n: 3 }, { n: 3 }] }, commands })).G.total).toBe(6);
  });

  test('a command ranks effects, emits, and is undone by require', async () => {
    const source = `global G { State: int n; Effects: int e : ARGMAX; Update: n = e; } event Bid(int n);
      command Bid(int n) { G.e = sender by n; emit Bid(n); require n < 9 else "Too high"; }`;
    const commands = [2, 5, 9].map((n, i) => ({ sender: i + 1, name: 'Bid', args: { n } }));
    expect((await play(source, { commands })).G.n).toBe(2);
  });
});

describe('draws', () => {
  const sitesOf = (source) =>
    [...JSON.stringify(compileOrThrow(source)).matchAll(/"site":"(.*?)"/g)].map((match) => match[1]);

  test('a site is the routine and the path of calls', () => {
    const source = `function d() = roll(6); function two() = d() + d();
      class C { State: int n; Update: let r = d(); n = two(); remove when random() < 0; }
      script C x { let a = d(); } script C { let a = roll(2) + d() + roll(2); }
      on remove C { let a = d(); } command Go() { let a = d(); } start { let a = d(); }`;
    // prettier-ignore
    expect(sitesOf(source)).toEqual([
      'let C r/d 0/roll 0', 'rule C n/two 0/d 0/roll 0', 'rule C n/two 0/d 1/roll 0', 'remove C 0/random 0',
      'script C x/d 0/roll 0', 'script C 0/roll 0', 'script C 0/d 0/roll 0', 'script C 0/roll 1',
      'on remove C 0/d 0/roll 0', 'command Go/d 0/roll 0', 'start 0/d 0/roll 0',
    ]);
  });

  test('an argument is drawn once, and a body once for each enclosing row', async () => {
    const source = `function spread(x) = MAX(i in range(50), x) - MIN(i in range(50), x); function r() = random();
      global G { State: number once, each; Update: once = spread(r()); each = MAX(i in range(50), r()) - r() / 1e9; }`;
    const { G } = await play(source);
    expect(G.once).toBe(0);
    expect(G.each).toBeGreaterThan(0.8);
  });

  test('a draw that is sought among fields is drawn once', async () => {
    const source = `class C { State: int n; bool found; Update: found = roll(30) - 1 in C.n; }
      start { over i in range(30) { spawn C { n = i }; } }`;
    expect((await play(source)).C.filter((row) => row.found)).toHaveLength(30);
  });

  test('layout and unrelated declarations do not change a routine', () => {
    const game = 'class C { Effects: int e : SUM; } function f(x) = x * roll(3); script C s { me.e = f(f(2)); }';
    const moved = `function g(y) = f(y + 1);\n\nscript C t { me.e = g(1); } /* c */ ${game.replaceAll(' ', '\n')}`;
    expect(shapeOf(moved).classes[0].scripts[1]).toEqual(shapeOf(game).classes[0].scripts[0]);
  });
});
