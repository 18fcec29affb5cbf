import { createWorld } from '@tercio/core';
import { mirror } from '@tercio/core/bitecs';
import { compileOrThrow } from '@tercio/sgl-lang';
import { createWorld as createEcs } from 'bitecs';
import { expect, test } from 'vitest';
import { randomBehavior } from './language/coroutines.js';
import { everywhere, SETUPS } from './language/everywhere.js';

const SEEDS = Number(process.env.BEHAVIOR_SEEDS ?? 16);
const HEAD =
  'event Said(number n); class A { State: int x, life = 99; Update: x = x + 1; life = life - 1; remove when life == 0; }';

/** What is said in each tick, as one string a tick. */
async function said(text, ticks, rows = [{}]) {
  const { events } = await everywhere(`${HEAD} ${text}`, { rows: { A: rows }, ticks });
  return events.map((each) => each.join(' '));
}

test.each(Array.from({ length: SEEDS }, (_, seed) => seed))(
  'random behavior %i acts as a generator does',
  async (seed) => {
    const { source, program, expected } = randomBehavior(seed);
    const xs = [0, 1, 2, 3, 4];
    const setups = [SETUPS[seed % SETUPS.length]];
    const { events } = await everywhere(source, { rows: { A: xs.map((x) => ({ x })) }, ticks: 30, setups });
    expect(events, source).toEqual(expected(xs, 30));
    const built = await everywhere(program, { rows: { A: xs.map((x) => ({ x })) }, ticks: 30, setups: [] });
    expect(built.events, `with the builder: ${source}`).toEqual(events);
  },
);

test('a wait lasts at least a tick, `wait until` may take none, and a behavior ends', async () => {
  const text =
    'behavior A b { wait until true; emit Said(1); wait -5; emit Said(2); wait floor(0 / 0); wait 2; emit Said(3); }';
  expect(await said(text, 7)).toEqual(['1', '2', '', '', '3', '', '']);
  expect(await said('behavior A b { wait floor(1 / 0); emit Said(1); }', 3)).toEqual(['', '', '']);
});

test('a spawned row starts its behavior in its first tick, and a global has behaviors too', async () => {
  const text =
    'global G { } behavior G maker { wait 2; spawn A { }; } behavior A b { emit Said(tick); yield; emit Said(me.key); }';
  expect(await said(text, 5, [])).toEqual(['', '', '', '3', '1']);
});

test('a kept set keeps its members less the removed, and a kept row turns null', async () => {
  const text = `behavior A b { if (me.key == 1) {
    let low = all (a in A where a.x < 2); let victim = ARGMIN(a in A, a.life);
    loop { emit Said(COUNT(low) * 10 + victim.key); yield; } } }`;
  expect(await said(text, 4, [{}, { life: 2 }, {}, { x: 5 }])).toEqual(['32', '32', '20', '20']);
});

test('a let of any type keeps its value, and one that is not read again is never stored', async () => {
  const text = `enum K { P, Q } global G { State: int g = 7; } behavior A b {
    let v = (me.x, 2); let s = me.x == 0 ? "a" : "b"; let k = me.x == 0 ? K.Q : K.P; let g = G; let l = [me.x, 3]; let r = random();
    let far = MIN(a in A where false, 1); if (far > 0) { emit Said(r); wait 2; }
    emit Said(r); emit Said(v.x + v.y + (s == "a" && k == K.Q ? 10 : 0) + g.g + SUM(l)); }`;
  const [first, , last] = await said(text, 3);
  expect(last).toBe(`${first} 22`);
});

test('keeping what no field could hold is a fault that names the let', async () => {
  const world = await createWorld(
    compileOrThrow(`${HEAD}\nbehavior A b { let far = 1 / me.x; yield; emit Said(far); }`),
  );
  world.load({ A: [{}] });
  expect(() => world.step()).toThrow('A.b/far of key 1 would become Infinity');
  expect(() =>
    compileOrThrow(`${HEAD} class B { State: List<int, 40> q; }
      behavior B b { let both = me.q + me.q; yield; emit Said(COUNT(both)); }`),
  ).toThrow('In B.b/both: a stored list holds at most 64 items');
});

test('a temporary column serves the waits and branches of its own tick', async () => {
  const text = `behavior A b { loop { over a in A where a != me { let a.gap = abs(a.x - me.x); emit Said(0); }
    if (MAX(A.gap) > 2) { emit Said(SUM(A.gap)); wait MAX(A.gap); } else { yield; } } }`;
  expect(await said(text, 4, [{}, { x: 3 }])).toEqual(['0 3 0 3', '', '', '0 3 0 3']);
});

test('`for` goes through a list, and one that never waits takes no time', async () => {
  const text =
    'behavior A b { for i in range(2) { emit Said(i); } loop { for n in [me.x, 50] { emit Said(n); yield; } } }';
  expect(await said(text, 4)).toEqual(['0 1 0', '50', '2', '50']);
});

test('an abort cuts a long wait short, and the outer one wins', async () => {
  const text = `behavior A b { do { do { wait 50; } abort when me.x == 2; emit Said(1); wait 50; } abort when me.x == 2 + me.key - 1;
    emit Said(10 * me.key); }`;
  expect(await said(text, 4, [{}, {}])).toEqual(['', '', '10 1', '20']);
});

test('`when` fires on each rise, also after a tick in which it was not reached, and once for each perform', async () => {
  const text = `action rise(n) { when (me.x != 2) { emit Said(n); } }
    script A { perform rise(1); if (tick != 4) { perform rise(2); } }`;
  expect(await said(text, 7)).toEqual(['1 2', '', '', '1 2', '', '2', '']);
});

test('scripts and behaviors act in the order of their names', async () => {
  const text = 'script A c { emit Said(3); } behavior A b { emit Said(2); } script A { emit Said(1); }';
  expect(await said(text, 2)).toEqual(['1 2 3', '1 3']);
});

test('rows and components show declared fields, and a dump carries a waiting behavior to another world', async () => {
  const program = compileOrThrow(
    `${HEAD} global G { State: int g; } behavior G c { yield; } behavior A b { let x = me.x; wait 3; emit Said(x); }`,
  );
  const [world, other] = [await createWorld(program), await createWorld(program)];
  world.load({ A: [{ x: 5 }] });
  world.step();
  expect(world.rows('A')).toEqual([{ key: 1, x: 6, life: 98 }]);
  const { components, globals } = mirror(world, createEcs());
  expect([Object.keys(components.A), globals.G]).toEqual([['key', 'x', 'life'], { g: 0 }]);
  other.load(JSON.parse(JSON.stringify(world.dump())));
  expect([0, 1, 2].map(() => other.step().events.map(({ args }) => args.n))).toEqual([[], [], [5]]);
});

test('a new program keeps the place of a behavior whose waits are the same, and restarts any other', async () => {
  const game = (body) => compileOrThrow(`${HEAD} behavior A b { emit Said(1); yield; ${body} }`);
  const world = await createWorld(game('emit Said(2); yield;'));
  const next = () => world.step().events[0].args.n;
  world.load({ A: [{}] });
  expect(next()).toBe(1);
  await world.changeProgram(game('emit Said(20); yield;'));
  expect(next()).toBe(20);
  await world.changeProgram(game('yield; yield; emit Said(3);'));
  expect(next()).toBe(1);
});
