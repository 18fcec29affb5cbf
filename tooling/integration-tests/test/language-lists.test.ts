import { createWorld } from '@tercio/core';
import { mirror } from '@tercio/core/bitecs';
import { loadWorld, memoryStore, openWorld } from '@tercio/core/storage';
import { compileOrThrow } from '@tercio/sgl-lang';
import { createWorld as createEcs } from 'bitecs';
import { expect, test } from 'vitest';
import { failure, play } from './core/play.js';
import { everywhere } from './language/everywhere.js';

const firstOf = (count, make) => Array.from({ length: count }, (_, i) => make(i));

test.each([
  ['int', 1, 1, (i) => i + 1, 0],
  ['number', 5, 3, (i) => i - 1.5, 0],
  ['vec2', 4, 4, (i) => [i, -i - 1], [0, 0]],
  ['bool', 3, 2, (i) => i % 2 === 0, false],
])('lists of %s join, cut and index as arrays do, at every size and place', async (type, left, right, item, zero) => {
  const text = `class L { State: List<${type}, ${left}> a, taken, dropped, cut, rest; List<${type}, ${right}> b; List<${type}, 9> joined;
    int n, size; ${type} at; bool same, has;
    Update: taken = take(a, n); dropped = drop(a, n); joined = a + b; cut = b + a; rest = drop(a, 1);
      size = COUNT(a + b); at = a[n]; same = a == b; has = b[0] in a; }`;
  const rows = firstOf(left + 1, (a) =>
    firstOf(right + 1, (b) => firstOf(left + 4, (n) => ({ a: firstOf(a, item), b: firstOf(b, item), n: n - 1 }))),
  ).flat(2);
  const { world } = await everywhere(text, { rows: { L: rows } });
  const expected = rows.map(({ a, b, n }) => ({
    taken: a.slice(0, Math.max(n, 0)),
    dropped: a.slice(Math.max(n, 0)),
    joined: [...a, ...b],
    cut: [...b, ...a].slice(0, left),
    rest: a.slice(1),
    size: a.length + b.length,
    at: a[n] ?? zero,
    same: a.length === b.length,
    has: a.some((each) => String(each) === String(b[0] ?? zero)),
  }));
  expect(world.rows('L')).toMatchObject(expected);
});

test.each([
  ['SUM(me.route.x)', 8],
  ['COUNT(p in me.route where p.x == 3)', 2],
  ['ARGMIN(p in me.route, length(p - (3, 9))).y', 5],
  ['ARGMAX(p in me.route where false, p.x).x', 0],
  ['ONEOF(all (p in me.route where p.x == 3)).y', 1],
  ['SUM(LOWEST(2, p in me.route, -p.y)).y', 9],
  ['SUM(xs(me.route + ROUTE)) + TOTAL', 30],
  ['COUNT({3, 7} UNION me.route.x)', 3],
  ['COUNT([1, 1, 2] UNION {}) + COUNT([1, 2] INTERSECT [2, 2])', 3],
  ['me.route[floor(0 / 0)].x + me.route[floor(1 / 0)].x + COUNT(drop(me.route, floor(0 / 0)))', 3],
  ['COUNT(drop(me.route, 100)) + COUNT(take(me.route, floor(1 / 0)))', 3],
  ['COUNT(tick == 0 ? [] : me.route) + COUNT(tick == 0 ? ROUTE + [] : [(1, 1)])', 2],
  ['SUM([me, null, me].key)', 2],
])('%s is %d', async (value, expected) => {
  const text = `const MOST = 2 * 2; const ROUTE = [(10, 0), (1, 0)]; const TOTAL = SUM(ROUTE.x); function xs(list) = list.x;
    class A { State: List<vec2, MOST> route = [(2, 4), (3, 1), (3, 5)]; number out; Update: out = ${value}; }`;
  expect((await everywhere(text, { rows: { A: [{}] } })).world.rows('A')[0].out).toBe(expected);
});

const QUEUE = `class A { State: int n; List<int, 8> log; Effects: List<int, 8> added : APPEND; Update: log = added; }
  command Add(A a, List<int, 2> items) { a.added = items; }
  script A second { ONEOF(A).added = 10 * me.n by me.n == 3 ? -1 : 0; }
  script A first { over i in [2, 1] { ONEOF(A).added = 100 * me.n + i; } }`;
const QUEUE_ROWS = { A: [{ n: 1 }, { n: 2 }, { n: 3 }] };

test('APPEND keeps the first values by rank and then in source order', async () => {
  const commands = { 0: [{ sender: 1, name: 'Add', args: { a: 1, items: [7, 7] } }] };
  const { world } = await everywhere(QUEUE, { rows: QUEUE_ROWS, commands });
  expect(world.rows('A').map(({ log }) => log)).toEqual([[30, 7, 7, 102, 101, 10, 202, 201], [], []]);
});

test('APPEND and a gathering combiner merge across worlds that each own some rows', async () => {
  const text = `${QUEUE} aggregate top(xs) = SUM(LOWEST(3, x in xs, -x));
    global G { State: int best; Effects: int votes : top; Update: best = votes; } script A { G.votes = min(me.n, 2); }`;
  const rows = QUEUE_ROWS.A.map((row, i) => ({ key: i + 1, ...row }));
  const [whole, left, right] = [
    await play(text, { A: rows }),
    await play(text, { A: rows }),
    await play(text, { A: rows }),
  ];
  left.put({ A: [rows[1]] }, { readOnly: true });
  right.put({ A: [rows[0], rows[2]] }, { readOnly: true });
  const [own, other] = [left.begin(), right.begin()];
  for (const tick of [own, other]) {
    tick.commands();
    tick.query();
  }
  own.mergeEffects(JSON.parse(JSON.stringify(other.partialEffects())));
  for (const phase of ['combine', 'update', 'assignKeys', 'commit']) own[phase]();
  whole.step();
  expect([left.row('A', 1), left.global('G')]).toEqual([whole.row('A', 1), { best: 5 }]);
});

test('a removed row turns null in its place, and lists pass through commands, spawns and events', async () => {
  const text = `enum K { P, Q } event Saw(List<K, 3> kinds);
    class A { State: List<A, 3> foes; bool dies; List<K, 3> kinds; Update: remove when dies; }
    command Aim(A a, List<A, 3> foes) { let each = foes; set a.foes = foes; over f in each where f != a { set f.dies = true; } }
    on remove A { spawn A { kinds = me.kinds + [K.Q] }; emit Saw(me.kinds); }`;
  const commands = { 0: [{ sender: 1, name: 'Aim', args: { a: 1, foes: [2, 99, 1] } }] };
  const { world, events } = await everywhere(text, { rows: { A: [{}, { kinds: ['Q', 'P'] }] }, commands });
  expect(world.rows('A')).toMatchObject([{ foes: [null, null, 1] }, { key: 3, kinds: ['Q', 'P', 'Q'] }]);
  expect(events).toEqual([[[['Q', 'P']]]]);
});

test('an item that cannot be stored is a fault on every executor', async () => {
  const text =
    'class A { State: List<int, 2> big; List<vec2, 2> far; Update: big = [1, 3000000000]; far = [(1, 1 / 0)]; }';
  const { results } = await everywhere(text, { rows: { A: [{}] }, onFault: 'keep' });
  expect(results[0].faults.map(({ message }) => message)).toEqual([
    expect.stringContaining('a list holding 3000000000'),
    expect.stringContaining('a list holding (1, Infinity)'),
  ]);
});

test('host data and snapshots that do not fit a list are refused', async () => {
  const world = await play('class A { State: List<vec2, 2> route; List<A, 2> foes; }', { A: [{}] });
  const refusal = (row) => failure(() => world.load({ A: [row] })).message;
  expect(
    refusal({
      route: [
        [0, 0],
        [0, 0],
        [0, 0],
      ],
    }),
  ).toContain('at most 2');
  expect(refusal({ route: [[0, 0], [1]] })).toContain('at place 1 of the list, expected a list of 2 numbers');
  expect(refusal({ route: 3 })).toContain('List<vec2, 2>');
  expect(refusal({ foes: [1, 50] })).toContain('no A has key 50');
  for (const [lane, value] of [
    [0, 3],
    [2, 1],
  ]) {
    const snapshot = world.snapshot();
    snapshot.tables[0].fields[0].lanes[lane][0] = value;
    expect(failure(() => world.restore(snapshot)).message).toContain('malformed list');
  }
});

test('a new program may resize a list and reorder its enum, but not lose items', async () => {
  const game = (members, capacity) =>
    compileOrThrow(`enum K { ${members} } class A { State: List<K, ${capacity}> queue; }`);
  const world = await createWorld(game('P, Q', 3));
  world.load({ A: [{ queue: ['Q', 'Q'] }, {}] });
  await world.changeProgram(game('R, Q', 4));
  expect(world.rows('A').map(({ queue }) => queue)).toEqual([['Q', 'Q'], []]);
  await expect(world.changeProgram(game('R, Q', 1))).rejects.toThrow('a row holds 2 items');
});

test('a save holds lists, in its checkpoint and in its commands, and a behavior that waits in one', async () => {
  const program =
    compileOrThrow(`class A { State: List<vec2, 3> route; vec2 pos; Effects: vec2 step : SUM; Update: pos = pos + step; }
    command Route(A a, List<vec2, 3> route) { set a.route = a.route + route; }
    behavior A walk { loop { for p in me.route { me.step = p; wait 2; } yield; } }`);
  const store = memoryStore();
  const { world, saver } = await openWorld(program, {
    store,
    start: (fresh) =>
      fresh.load({
        A: [
          {
            route: [
              [1, 0],
              [2, 0],
            ],
          },
        ],
      }),
  });
  world.step();
  await saver.checkpoint();
  world.step([{ sender: 1, name: 'Route', args: { a: 1, route: [[0, 4]] } }]);
  await saver.durable();
  const { world: loaded } = await loadWorld(program, { store });
  await saver.close();
  for (let tick = 2; tick < 10; tick++) loaded.step();
  expect(loaded.rows('A')).toEqual([
    {
      key: 1,
      route: [
        [1, 0],
        [2, 0],
        [0, 4],
      ],
      pos: [6, 4],
    },
  ]);
});

test('a bitECS component holds a list as an array that is replaced only when it changes', async () => {
  const text = 'class A { State: List<vec2, 2> route; Update: route = tick == 1 ? drop(route, 1) : route; }';
  const world = await play(text, {
    A: [
      {
        route: [
          [1, 2],
          [3, 4],
        ],
      },
    ],
  });
  const view = mirror(world, createEcs());
  const route = () => view.components.A.route[view.entityOf(1)];
  const before = route();
  world.step();
  expect(route()).toBe(before);
  world.step();
  expect(route()).toEqual([[3, 4]]);
});
