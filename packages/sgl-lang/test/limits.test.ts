import { expect, test } from 'vitest';
import { compile, SOURCE_LIMITS } from '../src/index.js';
import { errorsOf, play, repeat } from './support.js';

const script = (body) => `class U { State: int n; U u; Effects: int e : SUM; } script U { ${body} }`;
const DEEP = 'nests more than';

// prettier-ignore
test.each([
  ['a long source', ' '.repeat(SOURCE_LIMITS.sourceLength + 1), 'characters'],
  ['deep brackets', `const A = ${'('.repeat(20_000)}1${')'.repeat(20_000)};`, DEEP],
  ['deep brackets never closed', `const A = ${'{'.repeat(20_000)}`, DEEP],
  ['a long sum', `const A = 1${' + 1'.repeat(20_000)};`, DEEP],
  ['many signs', `const A = ${'- '.repeat(20_000)}1;`, DEEP],
  ['many NOTs', `const A = ${'NOT ('.repeat(300)}true${')'.repeat(300)};`, DEEP],
  ['a long path', script(`me${'.u'.repeat(20_000)}.e = 1;`), DEEP],
  ['a long chain of ?:', `const A = ${'true ? 1 : '.repeat(5000)}1;`, DEEP],
  ['a long chain of else if', script(`${'if (true) { } else '.repeat(5000)}{ }`), DEEP],
  ['deep blocks', script('if (true) { '.repeat(5000) + '}'.repeat(5000)), DEEP],
  ['deep calls', `${repeat(1000, (i) => `function f${i}() = f${i + 1}();`)} function f1000() = 1;`, 'Calls nest'],
  ['deep bodies inlined', `function f0(x) = x; ${repeat(9, (i) => `function f${i + 1}(x) = ${'- '.repeat(150)}f${i}(x);`)}`, DEEP],
  ['nesting that only core counts', `function f(x) = ${'- '.repeat(120)}x; function g(x) = ${'- '.repeat(120)}f(x); ${script('me.e = g(me.n);')}`, DEEP],
  ['a doubling tree of functions', `function f0() = tick; ${repeat(50, (i) => `function f${i + 1}() = f${i}() + f${i}();`)}`, 'steps'],
  ['a doubling tree of actions', `action a0() { } ${repeat(50, (i) => `action a${i + 1}() { perform a${i}(); perform a${i}(); }`)}`, 'steps'],
  ['too many nodes', `function f0() = tick; ${repeat(14, (i) => `function f${i + 1}() = f${i}() + f${i}();`)} ${script('me.e = f14() + f14() + f14() + f14();')}`, 'expressions and statements'],
  ['a long chain of constants', `${repeat(5000, (i) => `const C${i} = C${i + 1};`)} const C5000 = 1;`, DEEP],
  ['doubling sets', `const S0 = {1}; ${repeat(60, (i) => `const S${i + 1} = S${i} UNION S${i};`)}`, 'steps'],
  ['a slow constant', 'const A = SUM(i in range(100000), SUM(j in range(100000), i * j));', 'constants may take'],
  ['a long chain of lets', script(`let a0 = me.n; ${repeat(2000, (i) => `let a${i + 1} = a${i} + 1;`)}`), 'chain of more than'],
  ['a long path through lets', script(`let a0 = U.u; ${repeat(2000, (i) => `let a${i + 1} = a${i}.u;`)}`), 'references'],
  ['a long chain of lets in Update', `class U { Update: ${repeat(2000, (i) => `let a${i} = a${i + 1};`)} let a2000 = 1; }`, DEEP],
  ['very many parameters', `function f(${repeat(8000, (i) => `a${i}`, ',')}) = 1; const A = f(${repeat(8000, () => '1+1', ',')});`, DEEP],
])('%s is refused', (_, source, part) => {
  expect(errorsOf(source)).toEqual([expect.stringContaining(part)]);
});

test.each([
  ['type errors', script('me.e = nope;'.repeat(2000))],
  ['syntax errors', 'const = ;\n'.repeat(2000)],
  ['syntax errors late in a long block', script('me.e = 1;\n'.repeat(5000) + 'me.e = ;\n'.repeat(400))],
])('the compiler gives up after very many %s', (_, source) => {
  const errors = errorsOf(source);
  expect(errors.length).toBeLessThanOrEqual(SOURCE_LIMITS.errors + 1);
  expect(errors.at(-1)).toContain('Mend these');
});

test('endless imports are refused', () => {
  const readImport = (_, from) => ({ file: `${from}+`, text: 'import "more";' });
  expect(errorsOf('import "more";', { readImport })).toEqual([expect.stringContaining('imports more than')]);
});

test('a wide program and a long chain within the limits run', async () => {
  const source = `const C0 = 0; ${repeat(1000, (i) => `const C${i + 1} = C${i} + 1;`)}
    global G { State: int n; Effects: int e : SUM; Update: n = e${' + 1'.repeat(150)} + COUNT({${repeat(2000, (i) => i, ', ')}}); }
    script G { ${'me.e = 1;'.repeat(2000)} ${repeat(150, (i) => `if (${i} == 149) { me.e = C1000; }`, ' else ')} }`;
  expect(compile(source).diagnostics).toEqual([]);
  expect((await play(source)).G.n).toBe(5150);
});
