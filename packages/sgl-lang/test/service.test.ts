import { describe, expect, test } from 'vitest';
import { AGGREGATES, OPERATOR_FUNCTIONS, SPECIAL_FUNCTIONS } from '../src/lower/built-ins.js';
import { LIST_FUNCTIONS } from '../src/lower/lists.js';
import { Analysis } from '../src/service/index.js';

const GAME = `// How far one sees.
const SIGHT = 5;
enum Kind(int cost) { Worker(5), Archer(8) }
event Hit(vec2 at);
global Score { State: int total; }
class Unit {
  State:
    vec2 pos; // Where it stands
    Kind kind; Unit target;
  Effects: int damage : SUM;
}
function gap(a, b) = dist(a.pos, b.pos);
action strike(Unit victim) { victim.damage = 1; }
`;

/** The game with more text, in which ‸ is the cursor. */
function at(text, game = GAME) {
  const whole = game + text;
  return { analysis: new Analysis(whole.replace('‸', '')), offset: whole.indexOf('‸') };
}

describe('completion', () => {
  const FIELDS = 'pos kind target key';
  const names = (text, game?) => {
    const { analysis, offset } = at(text, game);
    return analysis.complete(offset)?.suggestions.map(({ name }) => name);
  };

  test.each([
    ['script Unit { let a = me.‸ }', FIELDS],
    ['script Unit { let a = me.target.po‸s; }', FIELDS],
    ['script Unit {\n  me.‸\n}', 'pos kind target damage key'],
    ['script Unit {\n  me.‸\n  let b = 1;\n}', 'pos kind target damage key'],
    ['script Unit {\n  if (ANY(u in Unit where u.‸\n}', FIELDS],
    ['script Unit {\n  if (ANY(u in Unit where u.‸))\n}', FIELDS],
    ['script Unit { let a = SUM(Unit.pos.‸); }', 'x y'],
    ['script Unit { let a = Kind.‸ }', 'Worker Archer'],
    ['script Unit { let a = me.kind.‸ }', 'cost'],
    ['script Unit { let a = Score.‸ }', 'total key'],
    ['script Unit { spawn Unit { ‸ }; }', 'pos kind target'],
    ['script Unit { emit ‸ }', 'Hit'],
    ['script Unit { perform s‸ }', 'strike'],
    ['script Unit { over u in Unit { let u.far = 1; } let a = me.‸ }', 'pos kind target far key'],
    ['script ‸', 'Score Unit'],
    ['command C(Unit u) { set u.‸ }', 'pos kind target'],
    ['function f(a) = a.‸; script Unit { let b = f(me); }', FIELDS],
    ['const BROKEN = ; script Unit { let a = ; let b = me.‸ }', FIELDS],
    ['class B { State: int n; Effects: int e : SUM; Update: n = me.‸ }', 'n e key'],
    ['function F(u) returns SELECT Count(*) FROM E WHERE E.‸', 'pos kind target damage key'],
    ['behavior Unit b { wait until me.‸ }', FIELDS],
  ])('%j offers %s', (text, expected) => expect(names(text)?.join(' ')).toBe(expected));

  test.each([
    [
      'script Unit { let near = 1; let a = ‸; let later = 2; }',
      'near me SIGHT Unit gap dist COUNT',
      'later a over sender',
    ],
    ['script Unit { if (true) { let inner = 1; }\n  ‸\n}', 'me over let spawn', 'inner class'],
    ['script Unit { match (me.kind) { ‸ } }', 'Worker Archer', 'over'],
    ['command C(int n) { require ‸ }', 'n sender', 'me'],
    ['‸', 'class script behavior', 'let me'],
    ['cla‸\nconst B = 1;', 'class', 'let'],
    ['class B { ‸ }', 'State:', 'class'],
    ['class B { State: int n;\n ‸\n}', 'vec2 Kind Unit Effects:', 'SIGHT'],
    ['class B { Effects: int n : ‸ }', 'SUM ARGMIN', 'Unit'],
    ['class B { State: int n; Update: let m = 1; n = ‸ }', 'm n tick', 'pos'],
    ['class B { State: int n; Update: ‸ }', 'n let', 'pos'],
    ['script Unit { over u in Unit wh‸ {} }', 'where', 'class'],
  ])('%j offers %s, and not %s', (text, present, absent) => {
    expect(names(text)).toEqual(expect.arrayContaining(present.split(' ')));
    expect(names(text).filter((name) => absent.split(' ').includes(name))).toEqual([]);
  });

  test.each(['// me.‸', 'const B = "a‸";', 'const B = 1.‸', 'script Unit { let ne‸ = 1; }'])(
    '%j offers nothing',
    (text) => expect(names(text)).toBeUndefined(),
  );

  test('it offers every built-in function', () => {
    const all = [...AGGREGATES, ...OPERATOR_FUNCTIONS.keys(), ...SPECIAL_FUNCTIONS, ...LIST_FUNCTIONS];
    expect(names('const B = ‸')).toEqual(expect.arrayContaining(all));
  });
});

test.each([
  ['const B = SIG‸HT;', 'const SIGHT = 5', 'How far one sees.', '2:7'],
  ['script Unit { let a = me.pos‸; }', 'vec2 pos', 'Where it stands\n\nA state field of Unit.', '8:10'],
  ['script Unit { me.target.‸damage = 1; }', 'int damage : SUM', 'An effect of Unit.', '10:16'],
  ['script Unit { let a = all (u in Unit); let b = ‸a; }', 'Set<Unit> a', undefined, '14:19'],
  ['script Unit { let a = SUM(u in Unit, ‸u.pos); }', 'Unit u', undefined, '14:27'],
  ['script Unit { let a = ‸gap(me, me); }', 'function gap(a, b)', undefined, '12:10'],
  ['script Unit { perform ‸strike(me); }', 'action strike(Unit victim)', undefined, '13:8'],
  ['const B = Kind.‸Archer.cost;', 'Kind.Archer(8)', undefined, '3:34'],
  ['const B = match (Kind.Worker) { ‸Archer => 1, else => 2 };', 'Kind.Archer(8)', undefined, '3:34'],
  ['const B = Kind.Archer.‸cost;', 'int cost', 'A stat of Kind.', '3:15'],
  ['const B = ‸min(1, 2);', 'min(a, b)', 'The lesser of two numbers.', undefined],
  ['const B = ‸min(i in range(2), i);', 'MIN(u in set, value)', expect.stringMatching(/least/), undefined],
])('%j is %s', (text, signature, about, place) => {
  const { analysis, offset } = at(text);
  expect(analysis.diagnostics).toEqual([]);
  const hover = analysis.hover(offset);
  expect([hover.signature, hover.about]).toEqual([signature, about]);
  const found = analysis.definition(offset)?.at;
  expect(found && `${found.line}:${found.column}`).toBe(place);
});
