// Stat tables, `match` and a game's own aggregates.
import { createWorld } from '@tercio/core';
import { planner } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';
import { describe, expect, test } from 'vitest';
import { everywhere } from './language/everywhere.js';
import { PLUGINS } from './planner/setups.js';

describe('stats and match', () => {
  const HEAD = `event Said(number n);
    enum Kind(int cost, vec2 size, Kind next, Set<int> tags) {
      Worker(50, (1, 1), Kind.Archer, {}), Archer(Kind.Worker.cost + 30, (1, 2), Kind.Ram, {1, 2}), Ram(DEAR, (3, 3), Kind.Ram, {2}),
    }
    const DEAR = Kind.Archer.cost * 2;
    class U { State: Kind kind; int n; }`;
  const rows = { U: ['Ram', 'Worker', 'Archer', 'Worker'].map((kind, n) => ({ kind, n })) };
  const said = async (text) => (await everywhere(`${HEAD} script U { ${text} }`, { rows })).events[0].flat();

  test.each([
    ['emit Said(me.kind.cost);', [160, 50, 80, 50]],
    ['emit Said(me.kind.next.size.y + COUNT(me.kind.tags));', [4, 2, 5, 2]],
    [
      'if (me.n == 0) { emit Said(SUM(U.kind.cost)); emit Said(SUM({Kind.Ram, me.kind, Kind.Worker}.cost)); }',
      [340, 210],
    ],
    ['emit Said(match (me.kind) { Worker, Kind.Ram => 1, Archer => 2.5 });', [1, 1, 2.5, 1]],
    ['emit Said((match (me.n - 1) { -1 => null, 1, DEAR => me, else => ONEOF(U) }).key);', [0, 1, 3, 1]],
    ['match (me.kind) { Archer => { emit Said(1); } Ram => { }, else => { emit Said(me.n); } }', [1, 1, 3]],
    ['match (me.n) { 2 => { emit Said(2); } }', [2]],
    ['emit Said(match (roll(2) == 1) { true => 1, false => 1 });', [1, 1, 1, 1]],
    [
      'over u in U { match (u.kind) { Ram => { let u.t = 7; } else => { let u.t = 1; } } } emit Said(SUM(U.t));',
      [10, 10, 10, 10],
    ],
  ])('%s', async (text, expected) => expect(await said(text)).toEqual(expected));

  test('an enum of hundreds of members has stats', async () => {
    const members = Array.from({ length: 300 }, (_, i) => `M${i}(${i * 3})`);
    const text = `enum K(int v) { ${members} } class U { State: K k; int v; Update: v = k.v; }`;
    const { world } = await everywhere(text, { rows: { U: [{ k: 'M0' }, { k: 'M150' }, { k: 'M299' }] } });
    expect(world.rows('U').map(({ v }) => v)).toEqual([0, 450, 897]);
  });
});

describe("a game's own aggregates", () => {
  const AGGREGATES = `
    aggregate variance(xs) = AVG(x in xs, x * x) - AVG(xs) * AVG(xs);
    aggregate spread(xs) = MAX(x in xs where x < 50, x) - MIN(all (x in xs where x > 0));
    aggregate quantile(xs, p) = MIN(x in xs where COUNT(y in xs where y <= x) >= p * COUNT(xs), x);
    aggregate median(xs) = quantile(xs, 0.5);
    aggregate twoBest(xs) = SUM(LOWEST(2, x in xs, -x));
    aggregate heading(vs) = normalize(SUM(vs)) * COUNT(vs);
    aggregate oldest(us) = ARGMAX(u in us, u.hp);`;
  const hps = [2, 4, 4, 4, 5, 5, 7, 9];

  test('they take a field, a set, a list or a binding, and keep repeats', async () => {
    const text = `${AGGREGATES} class U { State: int hp; } event Said(number n); global G { }
      function Spread() returns SELECT variance(hp) FROM E;
      script G { emit Said(variance(U.hp)); emit Said(median(U.hp)); emit Said(quantile(u in U where u.hp > 2, u.hp * 2, 0.75));
        emit Said(twoBest([3, 8, 8])); emit Said(median(i in range(9) where i > 3)); emit Said(variance({})); emit Said(Spread()); }`;
    const { events } = await everywhere(text, { rows: { U: hps.map((hp) => ({ hp })) } });
    expect(events[0].flat()).toEqual([4, 4, 14, 16, 6, 0, 4]);
  });

  test('they combine effects, from scripts and commands, with a default only when nothing is given', async () => {
    const text = `${AGGREGATES} class U { State: int hp; }
      class T {
        State: number a, b, c, d, e; vec2 f; U g; bool any;
        Effects: number va = 77 : variance; number sp : spread; int mid : median; int two : twoBest; vec2 way : heading; U old : oldest;
        Update: a = va; b = sp; c = mid; d = two; e = ONEOF(t in T where t != me && me.key == 9).va; f = way; g = old; any = assigned(mid);
      }
      action hit(t, n) { t.va = n; t.sp = n; t.mid = n; t.two = n; t.way = (0, n); }
      command Hit(T t) { perform hit(t, 9); }
      script U { over t in T where t.key == 9 { if (me.hp < 9) { perform hit(t, me.hp); } t.old = me; } }`;
    const rows = { U: hps.map((hp) => ({ hp })), T: [{}, {}] };
    const { world } = await everywhere(text, { rows, commands: { 0: [{ sender: 1, name: 'Hit', args: { t: 9 } }] } });
    expect(world.rows('T')).toEqual([
      { key: 9, a: 4, b: 7, c: 4, d: 16, e: 77, f: [0, 8], g: 8, any: true },
      { key: 10, a: 77, b: 0, c: 0, d: 0, e: 0, f: [0, 0], g: null, any: false },
    ]);
  });

  test.each([
    ['COUNT(y in xs where y == ARGMAX(x in xs, x))', 1],
    ['SUM(y in xs, y - ARGMIN(x in xs, x))', 24],
    ['SUM(y in xs, y - ONEOF(xs))', 24],
    ['SUM(all (y in xs where y > ARGMIN(x in xs, abs(x - 5))))', 16],
    ['SUM(y in xs, y - MIN(xs))', 24],
    ['SUM(x in xs, COUNT(y in xs where y < x))', 24],
    ['SUM(i in range(3), SUM(x in xs, x * i))', 120],
  ])('%s, which sets each value against the others, is the same as a combiner', async (formula, expected) => {
    const text = `aggregate f(xs) = ${formula}; class U { State: int hp; } script U { G.e = me.hp; }
      global G { State: number combined, asked; Effects: int e : f; Update: combined = e; asked = f(U.hp); }`;
    const { world } = await everywhere(text, { rows: { U: hps.map((hp) => ({ hp })) } });
    expect(world.global('G')).toEqual({ combined: expected, asked: expected });
  });

  test.each([
    ['a query', 'script U { me.seen = variance(u in U where near(u), u.hp); }', 'SUM'],
    ['a combiner', 'script U { over u in U where near(u) { u.seen = me.hp; } }', 'variance'],
  ])('variance in a box, as %s, is answered by an index', async (_, script, combiner) => {
    const text = `${AGGREGATES} function near(u) = abs(u.x - me.x) <= 20 && abs(u.y - me.y) <= 20;
      class U { State: number x, y, hp, v; Effects: number seen : ${combiner}; Update: v = seen; } ${script}`;
    const rows = { U: Array.from({ length: 200 }, (_, i) => ({ x: (i * 37) % 101, y: (i * 53) % 97, hp: i % 13 })) };
    await everywhere(text, { rows });
    const forms = [];
    const profile = (operators) => forms.push(...operators.filter(({ form }) => form).map(({ form }) => form));
    const executor = planner({ indices: PLUGINS, force: 'range-tree', profile });
    const world = await createWorld(compileOrThrow(text), { executor });
    world.load(rows);
    world.step();
    world.close();
    expect(new Set(forms)).toEqual(new Set(['answers']));
  });
});
