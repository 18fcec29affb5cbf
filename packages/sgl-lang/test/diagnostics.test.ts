import { describe, expect, test } from 'vitest';
import { compile, compileOrThrow, formatDiagnostic, SglError } from '../src/index.js';
import { errorsOf } from './support.js';

const HEAD =
  'enum K { A, B } global G { State: int g; } event E(int n); class U { State: int hp; vec2 p; Effects: int e : SUM; }';

/** The text on line 2 has exactly one error, which neither hides a later one nor causes another. */
function expectOne(text, part) {
  const errors = errorsOf(`${HEAD}\n${text}\nscript U last { me.e = me.zz; }`);
  expect(errors).toEqual([expect.stringContaining(part), expect.stringContaining('`zz`')]);
  expect(errors[0]).toMatch(/^2: /);
  expect(errors[0]).not.toContain('undefined');
}

describe('in a script', () => {
  // prettier-ignore
  test.each([
    ['let x = 1 let y = x;', 'Add `;` after `1`'], ['me.e = 1', 'Add `;`'], ['me.e = ;', 'Expected a value'], ['me.e += 1;', 'plain `=`'],
    ['me.e = (1 + 2;', 'Add `)`'], ['me.e = 1);', 'Remove `)`'], ['if (me.hp === 1) { me.e = 1; } else { }', '`==`'], ['let b = me.hp = 1;', '`==`'], ['if true { }', 'Expected `(`'],
    ['if (true) me.e = 1; else me.e = 2;', 'Expected `{`'], ['if (true & false) { }', '`&&`'], ['let in = 3;', 'reserved'],
    ['int x = 3; me.e = x;', '`let name'], ['lte x = 3;', 'mean `let`'], ['go(1);', 'perform go'], ['for u in U { u.e = 1; }', '`over u'],
    ['over u in U wher true { let u.t = 1; } me.e = SUM(U.t);', 'mean `where`'], ['spawn U { hp: 1 };', 'Expected `=`'],
    ["let s = 'a';", 'double quotes'], ['let s = "\\q"; let t = s;', 'escape'], ['let x = 2 ** 3;', 'pow'], ['let x = 1 \u0000;', 'U+0000'],
    ['me.e = me.ph;', 'mean `hp`'], ['me.e = hp;', '`me.hp`'], ['let k = A;', '`K.A`'], ['let k = K.C;', 'no member'], ['let k = K;', 'not a value'],
    ['me.e = 1 / 2;', '`floor'], ['me.e = roll(1.5);', '`floor'], ['let s = range(1e3);', '`floor'], ['let s = LOWEST(1.0, u in U, 1);', '`floor'],
    ['me.e = PRODUCT(U.hp);', '`floor'], ['me.hp = 1;', 'state field'], ['set me.hp = 1;', 'Only a command'], ['require true;', 'Only a command'],
    ['let x = me.e;', 'only in `Update:`'], ['let x = sender;', 'Only a command'], ['me.e = 1 by 2;', 'no rank'], ['U.e = 1;', '`over u'],
    ['let x = 1; x = 2;', 'fixed once'], ['let x = 1; if (true) { let x = 2; }', 'shadow'], ['let G = 1;', 'top-level'],
    ['if (true) { let x = 1; } me.e = x;', 'no `x`'], ['over u in U { } u.e = 1;', 'no `u`'], ['over i in 5 { me.e = i; }', '`range(n)`'],
    ['if (me.hp) { }', 'Compare'], ['if (U) { }', 'ANY'], ['let b = 1 < 2 < 3;', 'do not chain'], ['let b = me == 1;', 'U and int'],
    ['let x = U.hp + 1;', 'aggregate'], ['let x = me.p * me.p;', 'dot'], ['let x = me.p.z;', 'no `z`'], ['let x = {1, K.A};', 'A set takes'],
    ['let x = true ? 1 : "a";', 'int and string'], ['let x = SUM(U);', 'set.field'], ['let x = ARGMIN(U);', 'not the arguments'],
    ['let x = CONUT(u in U where u.hp > 0);', 'mean `COUNT`'], ['let x = abs(1, 2);', 'takes 1 argument'], ['let x = null.hp;', 'of null'],
    ['let b = G == null;', 'global G'], ['let s = {G};', 'global G'], ['let x = true ? G : null;', 'G and null'], ['spawn G { };', 'cannot be spawned'],
    ['spawn U { hp = 1, hp = 2 };', 'already given'], ['spawn U { e = 1 };', 'an effect'], ['spawn U { key = 1 };', '`key`'], ['spawn V { a = 1 };', 'no class'],
    ['emit E();', 'E(n)'], ['emit F(1);', 'no event'], ['perform go();', 'no action'], ['let x = 1e999;', 'too large'],
    ['over u in U { let u.t = 1; let u.t = 2; }', 'already filled'], ['over u in U { if (true) { let u.t = 1; } let u.t = 2; }', 'already filled'],
    ['over u in U { let u.hp = 1; }', 'already a field'], ['over u in U { over w in U { let u.t = 1; } } me.e = SUM(U.t);', 'innermost'],
    ['if (true) { over u in U { let u.t = 1; } } me.e = SUM(U.t);', 'temporary column lasts'], ['over u in U { let u.t = G; }', 'global'],
    ['over u in U { if (true) { let u.t = 1; } else { let u.t = true; } }', 'Expected int'], ['over i in {1} { let i.t = 1; }', 'Expected a row'],
    ['let x = nope; me.e = floor(x.a + SUM(x.b));', 'no `nope`'], ['over u in U { when (true) { } }', 'inside `over`'], ['wait 3;', 'behavior Class'],
    ['me.e = match (K.A) { A => 1, _ => 2 };', '`else`'], ['me.e = match (1) { 1 => 1, default => 2 };', '`else`'], ['me.e = [1].length;', 'COUNT'],
    ['me.e = U.hp.size;', 'COUNT'], ['return;', 'no `return`'], ['for (i in range(3)) { }', '`for i in range(n)'], ['K.A.cost = 1;', 'A stat is a constant'],
    ['me.e = match (K.A) { A => 1 };', 'no case for B'], ['me.e = match (me.hp) { 1 => 1 };', 'every other int'], ['match (K.A) { A, A => { } else => { } }', 'already has a case'],
    ['match (K.A) { else => { } A => { } }', '`else` last'], ['match (K.A) { AA => { } B => { } }', 'no member `AA`'], ['match (me) { else => { } }', 'takes an enum'],
    ['let x = match (true) { true => 1, false => "a" };', 'int and string'], ['let n = 1; match (me.hp) { n => { } }', 'is a constant'], ['me.e = K.A.cost;', 'no stat'],
    ['match (K.A) { A: { } }', '`=>`'], ['let x = U[0];', 'no places'], ['let x = [1][0.5];', '`floor'], ['let x = [1, true];', 'A list takes'], ['let x = [1] + 1;', 'list of one'],
    ['me.e = [1];', '`[place]`'], ['let l = [1]; l[0] = 2;', 'whole list'], ['let x = take(1, 1);', 'Expected a list'], ['let x = [1, 2;', '`]`'], ['me.e = COUNT(*);', 'in a SELECT'],
    ['me.e = Random(1, 1);', 'Expected a row'],
    ['let x = AVG(U.hp) within 1%;', 'Only a SUM'], ['let x = SUM(U.hp) within 0%;', '0.0001% to 100%'], ['let x = SUM(U.hp) within 101%;', '0.0001% to 100%'],
    ['let x = SUM(U.hp) within 0.01;', 'Expected `%`'], ['let x = SUM(U.hp) within SHARE%;', 'percentage in digits'], ['let x = SUM(U.hp) within;', 'within 1%'],
  ])('%s', (text, part) => expectOne(`script U { ${text} }`, part));
});

describe('in a declaration', () => {
  // prettier-ignore
  test.each([
    ['cosnt A = 1; const B = A;', 'mean `const`'], ['function f(a) { return a; } const B = f(1);', 'Expected `=`'], ['enum J { A };', 'Remove `;`'],
    ['class V { State: int a;', 'never closed'], ['script U { if (true) { }', 'never closed'], ['}', 'Remove `}`'], ['class V { int a; int b; }', '`State:`'],
    ['class V { State: int a; effects: int b : SUM; int c : SUM; Update: a = b; }', 'mean `Effects`'], ['class V { State: int a b; Update: a = b; }', 'found `b`'],
    ['class V { State: float a; Update: a = a + 1; }', 'mean `number`'], ['class V { State: Set<vec2> a; }', 'cannot hold'], ['class V { State: G a; }', 'global'],
    ['class V { State: int key; }', '`key`'], ['class V { State: int a, a; }', 'already declared'], ['class V { State: int __proto__; }', '__proto__'],
    ['class V { State: int a : SUM; }', 'no combiner'], ['class V { Effects: int a; }', 'needs a combiner'], ['class V { Effects: int a, b : AVG; }', '`number`'],
    ['class V { Effects: int a : SUN; }', 'mean `SUM`'], ['class V { State: int a = 3000000000; }', '2147483647'], ['class V { State: number a = 1 / 0; }', 'finite'],
    ['class V { State: int a; Update: a = 1; a = 2; }', 'already given a rule'], ['class V { Update: let a = b; let b = a; }', 'itself'],
    ['class V { State: int a; Update: a = COUNT(a in V); }', 'field of V'], ['class V { State: int a; Update: let a = 1; }', 'field of V'],
    ['class V { State: int G; Update: G = G; }', '`me.G`'], ['class V { State: bool a; Update: a = assigned(a); }', 'takes an effect'],
    ['global V { Update: remove when true; }', 'cannot be removed'], ['on remove G { }', 'cannot be removed'], ['on remove U { me.e = 1; }', 'Only scripts'],
    ['class U { State: int more; } script U { me.e = me.more; }', 'already declared'], ['script U a { } script U a { }', 'already declared'],
    ['script Us { me.e = 1; }', 'no class'], ['class int { }', 'built-in type'], ['enum J { }', 'no members'], ['function sum(a) = a;', 'built-in'],
    ['const A = B; const B = A;', 'itself'], ['const A = tick;', 'constant'], ['const A = COUNT(U);', 'constant'], ['const A = random();', 'constant'],
    ['tickrate 0;', 'above 0'], ['tickrate 1 / dt;', '`dt`'], ['tickrate 1; tickrate 1;', 'already'], ['command C(n) { set G.g = n; }', 'needs a type'],
    ['command C() { me.e = 1; }', 'no `me`'], ['command C() { G.g = 1; }', '`set`'], ['start { emit E(1); }', '`start`'], ['start { spawn U { hp = me.hp }; }', 'no `me`'],
    ['function f(a) = g(a); function g(a) = f(a); const A = f(1);', 'f → g → f'], ['action a() { perform a(); }', 'calls itself'],
    ['function unused(a) = a + nope;', 'no `nope`'], ['action unused(U u) { u.ee = 1; }', 'mean `e`'], ['function f(a, a) = a;', 'shadow'],
    ['function f(number x) = x; script U { me.e = f(1); }', '`floor'], ['function f(int x) = x; const A = f(0.5);', 'parameter `x`'],
    ['function f() = x; script U { let x = 1; me.e = f(); }', 'no `x`'], ['function f(u) = u.hpp; script U { me.e = f(me) + f(me); }', 'call at game.sgl:2:42'],
    ['function f(u) = u.e; script U { me.e = f(me); }', 'only in `Update:`'], ['action a() { } const A = a();', 'an action'],
    ['action a(s) { over u in s { let u.t = 1; } } script U { perform a(U); me.e = me.t; }', 'temporary column lasts'],
    ['behavior U b { loop { wait until true; } }', 'without waiting'], ['behavior U b { loop { if (true) { yield; } } }', 'without waiting'],
    ['behavior U b { loop { while (me.hp > 0) { yield; } } }', 'without waiting'], ['behavior U b { loop { for i in range(me.hp) { yield; } } }', 'without waiting'],
    ['behavior U b { loop { do { yield; } abort when true; } }', 'without waiting'], ['behavior U b { loop { if (nope) { yield; } else { wait 2; } } }', 'no `nope`'],
    ['behavior U b { loop { wait 1 +; } }', 'Expected a value'], ['behavior U b { wait 0.5; }', '`floor'], ['behavior U b { over u in U { yield; } }', 'inside `over`'],
    ['action a() { yield; } behavior U b { perform a(); }', 'cannot wait'], ['behavior U b { let h = U.hp; yield; me.e = SUM(h); }', 'across a wait'],
    ['behavior U b { over u in U { let u.t = 1; } yield; me.e = me.t; }', 'across a wait'], ['behavior U b { for u in U { yield; } }', '`range(n)` or a list'],
    ['behavior U b { } script U b { }', 'already declared'], ['behavior V b { yield; }', 'no class'], ['command C() { when (true) { } }', 'Use `if`'],
    ['behavior U b { do { yield; } abort me.hp > 0; }', 'abort when'], ['enum J(int c) { A(1), B }', 'takes 1 argument'], ['enum J(int c) { A(J.A.c) }', 'itself'],
    ['enum J(c) { A(1) }', 'needs a type'], ['enum J(int c) { A(0.5) }', '`floor'], ['class V { State: List<int> a; }', 'capacity'], ['class V { State: List<int, 65> a; }', '1 to 64'],
    ['class V { State: List<string, 2> a; }', 'cannot hold'], ['class V { State: Set<int, 2> a; }', 'List<int, 2>'], ['class V { State: List<int, 1> a = [1, 2]; }', 'at most 1'],
    ['class V { Effects: int a : APPEND; }', 'cannot combine'], ['class V { Effects: Set<int> a : GATHER; }', 'no combiner'], ['aggregate f(Set<int> xs) = 1;', 'has no type'],
    ['aggregate f(xs) = AVG(xs); class V { Effects: int a : f; }', '`floor'], ['aggregate f(xs) = SUM(xs) + tick; class V { Effects: int a : f; }', 'only the values'],
    ['aggregate f(xs, p) = p; class V { Effects: int a : f; }', 'one parameter'], ['aggregate f(xs) = SUM(xs); script U { me.e = f(1); }', 'many values'],
    ['aggregate f(xs) = SUM(xs); script U { me.e = f(u in U, roll(6)); }', 'cannot be a draw'], ['function F() returns SELECT Count(*) + hp FROM U;', 'in an aggregate'],
    ['function F() returns SELECT Count(*) AS n, Sum(hp) FROM U;', '`AS name`'], ['function F() returns SELECT 1 AS ee FROM U;', 'mean `e`'], ['SELECT hp AS hpp FROM U;', 'mean `hp`'],
    ['function F() returns SELECT Count(*) FROM V;', 'no class'], ['function F() returns SELECT Count(*) WHERE true;', 'FROM E'], ['class V { } main(u) { }', 'one class'],
    ['function F() returns SELECT Count(*) AS n, Sum(hp) AS s FROM U; script U { me.e = F(); }', 'Read one column'],
    ['import "x.sgl"; script V { me.e = X; }', 'Cannot import'],
  ])('%s', expectOne);
});

test('syntax and type errors all come out, in the order of the text', () => {
  const source = `${HEAD}\nscript U {\n me.e = 0.5\n if (me.hp === 1) {\n me.ee = 1;\n }\n let = 2;\n}\nconst A = nope;`;
  expect(errorsOf(source).map((error) => parseInt(error))).toEqual([3, 3, 4, 5, 7, 9]);
});

test('a string that is never closed spoils only its line', () => {
  expect(errorsOf('start {\n let s = "a;\n let t = nope;\n}')).toEqual([
    expect.stringContaining('Close the string'),
    expect.stringContaining('nope'),
  ]);
});

test.each([
  ['const A = 1; /* a\nconst B = ;', 'never closed'],
  ['class V { State: int a b; } main(u) { (let c = u.a) { } }', 'found `b`'],
  ['aggregate f(xs) = ONEOF(xs); class V { Effects: vec2 a : f; }', 'APPEND'],
])('%j gives one error and no noise', (source, part) => {
  expect(errorsOf(source)).toEqual([expect.stringContaining(part)]);
});

test('a diagnostic has its position, an excerpt that lines up, and a fix', () => {
  const { diagnostics, program } = compile('\uFEFFconst SIGHT = 1;\r\n\tconst B = SIGTH;\r\n', { file: 'a.sgl' });
  expect(program).toBeUndefined();
  expect(diagnostics).toMatchObject([{ severity: 'error', at: { file: 'a.sgl', line: 2, column: 12 }, length: 5 }]);
  expect(formatDiagnostic(diagnostics[0])).toBe(
    'a.sgl:2:12: There is no `SIGTH` here.\n  \tconst B = SIGTH;\n  \t          ^^^^^\n  Did you mean `SIGHT`?',
  );
});

test('the excerpt of a long line is the part round the error', () => {
  const [line, carets] = compile(`${' '.repeat(5000)}const A = nope;${' '.repeat(5000)}`).diagnostics[0].excerpt.split(
    '\n',
  );
  expect(line.length).toBeLessThan(200);
  expect(line.indexOf('nope')).toBe(carets.indexOf('^^^^'));
});

test('an error in an import names that file, and a failed import says why', () => {
  const readImport = (file) => {
    if (file === 'gone.sgl') throw new Error('no such file');
    return { file, text: '\nconst A = true + 1;' };
  };
  const { diagnostics, sources } = compile('import "a.sgl"; import "gone.sgl";', { readImport });
  expect(diagnostics).toMatchObject([
    { message: 'Cannot import "gone.sgl": no such file.' },
    { at: { file: 'a.sgl', line: 2 } },
  ]);
  expect([...sources.keys()]).toEqual(['game.sgl', 'a.sgl']);
});

test('rows that lack the fields of a plugin function are refused', () => {
  const parameters = [{ kind: 'rows', fields: [{ name: 'a', type: { kind: 'vec2' } }] }];
  const functions = [{ name: 'hit', parameters, returns: { kind: 'bool' } }];
  expect(errorsOf(`${HEAD} script U { let b = hit(U); }`, { functions })).toEqual([expect.stringContaining('vec2 a;')]);
});

test('compileOrThrow throws every error', () => {
  const attempt = () => compileOrThrow('const A = x;\nconst B = y;');
  expect(attempt).toThrow(SglError);
  expect(attempt).toThrow(/game.sgl:1:11: [^]*game.sgl:2:11: /);
});
