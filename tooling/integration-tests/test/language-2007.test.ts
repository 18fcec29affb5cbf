import { expect, test } from 'vitest';
import { everywhere } from './language/everywhere.js';

const HEAD =
  'event Said(number n); class Ant { State: number x, y, hp; Effects: number hurt : SUM; number aura : MAX; }';
const ROWS = {
  Ant: [
    { x: 0, y: 0, hp: 5 },
    { x: 2, y: 4, hp: 0 },
    { x: 10, y: 2, hp: 1 },
  ],
};
const play = (text, options = {}) => everywhere(`${HEAD} ${text}`, { rows: ROWS, ...options });
const said = async (text) => (await play(text)).events[0].flat();

test('`then`, `(let …)` and the SQL operators mean what the braces and signs do', async () => {
  const text = `main(u) { if (u.x = 0 or NOT u.hp <> 0 AND u.y MOD 2 = 0) then (let a = u.x + 1) (let b = a * 2) { emit Said(b); }
    else if (u.x = 3) then emit Said(-1); else emit Said(COUNT(e in E where e.hp = 1)); }`;
  expect(await said(text)).toEqual([2, 6, 1]);
});

test('an `else` belongs to the nearest `if`', async () => {
  expect(await said('main(u) { if (u.x > 0) then if (u.x > 5) then emit Said(1); else emit Said(2); }')).toEqual([
    2, 1,
  ]);
});

test('a SELECT gives a value, a vector or a record, and a parameter hides a field', async () => {
  const text = `function Mean(x) returns select sum(hp + x) / count(*) from E where E.x < x;
    function Middle() returns SELECT Avg(e.y) AS y, Avg(x) AS x FROM Ant e;
    function Span(u) returns SELECT Min(x) AS low, Max(x) AS high, Count(hp) AS n FROM E WHERE key <> u.key;
    main(u) { if (u.key = 1) then (let s = Span(u)) {
      emit Said(Mean(3)); emit Said(dot(Middle(), (100, 1))); emit Said(s.high - s.low); emit Said(Span(u).n); } }`;
  expect(await said(text)).toEqual([5.5, 402, 8, 2]);
});

test('a SELECT without aggregates gives effects, and the top-level one updates and removes on the old fields', async () => {
  const text = `function Zap(u, r) returns SELECT e.key, e.hp + 100 AS hp, e.hurt + aura + 2 AS hurt, e.aura FROM E e WHERE abs(x - u.x) <= r;
    main(u) { perform Zap(u, 2); }
    SELECT u.key, u.x + hurt AS x, u.hp - u.hurt + (assigned(aura) ? 50 : 0) AS u.hp, 0 AS hurt, FROM E u WHERE u.hp > 0;`;
  expect((await play(text)).world.rows('Ant')).toEqual([
    { key: 1, x: 4, y: 0, hp: 1 },
    { key: 3, x: 12, y: 2, hp: -1 },
  ]);
});

test('Random depends on the tick, the row and the stream, and not on who asks', async () => {
  const text = 'main(u) { over e in E { emit Said(Random(e, 1)); emit Said(Random(e, 2)); } }';
  const { events } = await play(text, { ticks: 2 });
  const ticks = events.map((each) => each.flat());
  expect(ticks[0].slice(6, 12)).toEqual(ticks[0].slice(0, 6));
  expect(new Set(ticks.flat()).size).toBe(12);
  expect(ticks.flat().every((value) => value >= 0 && (value | 0) === value)).toBe(true);
});

test('the SQL words are still free as names', async () => {
  const text =
    'function main(from, as) = from + as; script Ant { let select = 1; let then = 2; let or = main(select, then); emit Said(or); }';
  expect(await said(text)).toEqual([3, 3, 3]);
});
