import { createWorld, decodeSnapshot, encodeSnapshot, hashSnapshot } from '@tercio/core';
import { compileOrThrow } from '@tercio/sgl-lang';
import { describe, expect, test } from 'vitest';
import { failure, play } from './core/play.js';

const LIFE = `
  class Cell {
    State: int life = 4; number luck; string name; Cell parent; Set<Cell> kin; Set<int> days;
    Effects: int hurt : SUM;
    Update: life = life - 1 - hurt; luck = random(); days = range(200 + roll(99)); remove when life <= 0;
  }
  global Census { State: int most; Update: most = max(most, COUNT(Cell)); }
  event Born(Cell parent);
  start { spawn Cell {}; spawn Cell {}; }
  script Cell {
    if (COUNT(Cell) < 8) { spawn Cell { parent = me, name = me.name, kin = me.kin UNION {me} }; emit Born(me); }
    me.parent.hurt = roll(2) - 1;
  }
  command Name(string name) { set ONEOF(Cell).name = name; }`;

function future(world, ticks: number) {
  return Array.from({ length: ticks }, () => {
    const { events } = world.step([{ sender: 1, name: 'Name', args: { name: `n${world.tick}` } }]);
    return { events, hash: world.hash(), state: JSON.stringify(world.dump()) };
  });
}

describe('snapshots', () => {
  test('bring back the same future, any number of times and in another world', async () => {
    const world = await play(LIFE, {}, { seed: 5 });
    future(world, 9);
    const saved = world.snapshot();
    expect(hashSnapshot(saved)).toBe(world.hash());
    const expected = future(world, 40);
    expect(new Set(expected.map(({ hash }) => hash)).size).toBe(40);
    expect(world.count('Cell')).toBeGreaterThan(0);
    const other = await createWorld(world.program, { seed: 6 });
    for (const [restored, snapshot] of [
      [world, saved],
      [world, saved],
      [other, decodeSnapshot(encodeSnapshot(saved))],
    ]) {
      restored.send(1, 'Name', { name: 'forgotten' });
      restored.restore(snapshot);
      expect(future(restored, 40)).toEqual(expected);
    }
  });

  test('remember spent keys that no row has, and whether start has run', async () => {
    const world = await createWorld(compileOrThrow(LIFE));
    const unstarted = world.snapshot();
    world.load({ Cell: [{ key: 500 }] });
    world.drop([500, 501, 502]);
    const other = await createWorld(world.program);
    other.restore(world.snapshot());
    other.load({ Cell: [{}] });
    expect(other.rows('Cell').map(({ key }) => key)).toEqual([503]);
    other.restore(unstarted);
    other.load();
    expect(other.rows('Cell').map(({ key }) => key)).toEqual([1, 2]);
  });

  test('of another schema, with a bad value, or from peek are refused and change nothing', async () => {
    const world = await play(LIFE);
    const before = world.snapshot();
    const other = await play(LIFE.replace('number luck', 'number luck; bool extra'));
    const bad = world.snapshot();
    bad.tables.find(({ name }) => name === 'Cell').fields[1].lanes[0][1] = NaN;
    expect(failure(() => world.restore(other.snapshot())).message).toMatch(
      /bool Cell.extra where the program has string/,
    );
    expect(failure(() => world.restore(bad)).message).toMatch(/Cell.luck holds what is no number/);
    expect(failure(() => world.restore(world.peek())).message).toMatch(/came from peek/);
    for (const wrong of [undefined, {}, encodeSnapshot(before), JSON.parse(JSON.stringify(before))])
      expect(failure(() => world.restore(wrong))).toMatchObject({ code: 'snapshot' });
    expect(world.snapshot()).toEqual(before);
  });
});

test('the fingerprint ignores layout and the seed, and covers meaning, policy and the functions called', async () => {
  const source = 'class A { State: number x; Update: x = twice(x) + 1; }';
  const plugin = (name: string, version: number) => {
    const number = { kind: 'number' };
    return { name, version, parameters: [number], returns: number, evaluate: ([x]) => 2 * x };
  };
  const functions = [plugin('twice', 1)];
  const print = async (text: string, options = {}) => (await play(text, {}, { functions, ...options })).fingerprint;
  const same = [
    print(source),
    print(`// A comment\n\n${source.replaceAll(' ', '\n ')}`),
    print(source, { seed: 9, functions: [plugin('unused', 3), ...functions] }),
  ];
  const different = [
    print(source.replace('+ 1', '+ 2')),
    print(`tickrate 30; ${source}`),
    print(source, { onFault: 'keep' }),
    print(source, { functions: [plugin('twice', 2)] }),
  ];
  expect(new Set(await Promise.all(same)).size).toBe(1);
  expect(new Set(await Promise.all([same[0], ...different])).size).toBe(5);
});

describe('random', () => {
  const DICE = `
    function d() = random();
    class Die {
      State: number a; number b; number same; int six; int none;
      Update: let once = d(); a = d(); b = d(); same = once - once; six = roll(6); none = roll(0);
    }`;

  async function thrown(keys: number[], seed: number, ticks = 1, source = DICE) {
    const world = await play(source, { Die: keys.map((key) => ({ key })) }, { seed });
    for (let tick = 0; tick < ticks; tick++) world.step();
    return world.rows('Die');
  }

  test('depends on the seed, the tick, the key and the call, and not on other rows or on the text', async () => {
    const [base] = await thrown([7], 1);
    expect((await thrown([3, 7], 1, 1, `\n\nclass Other {} ${DICE}`))[1]).toEqual(base);
    const others = [
      await thrown([7], 2),
      await thrown([7], 1 + 2 ** 32),
      await thrown([7], 1, 2),
      await thrown([8], 1),
    ];
    expect(new Set([base.a, base.b, ...others.map(([{ a }]) => a)]).size).toBe(6);
    expect([base.same, base.none]).toEqual([0, 0]);
  });

  test('is even over neighbouring keys, and two draws of a row are independent', async () => {
    const rows = await thrown(
      Array.from({ length: 3600 }, (_, i) => i + 1),
      0,
    );
    const cells = new Array(36).fill(0);
    for (const { a, six } of rows) cells[6 * Math.floor(6 * a) + six - 1]++;
    expect(cells.length).toBe(36);
    // Chi-squared with 35 degrees of freedom is above 66.6 once in a thousand.
    expect(cells.reduce((total, count) => total + (count - 100) ** 2 / 100, 0)).toBeLessThan(66.6);
  });
});

test('a read-only row is seen and given effects but does not act, and a dropped row is not a removed one', async () => {
  const world = await play(`
    class Unit {
      State: int hits; int seen; Unit friend;
      Effects: int hit : SUM;
      Update: hits = hits + hit; seen = SUM(Unit.hit); remove when hits > 50;
    }
    event Died();
    on remove Unit { emit Died(); }
    script Unit { over u in Unit { u.hit = 1; } }`);
  world.put({ Unit: [{ key: 5, friend: 2 }] });
  world.put({ Unit: [{ key: 2, hits: 99 }] }, { readOnly: true });
  world.restore(world.snapshot());
  expect(world.step().events).toEqual([]);
  expect(world.rows('Unit')).toEqual([
    { key: 2, hits: 99, seen: 0, friend: null },
    { key: 5, hits: 1, seen: 2, friend: 2 },
  ]);
  world.drop([2, 404]);
  expect(world.step().events).toEqual([]);
  expect(world.rows('Unit')).toEqual([{ key: 5, hits: 2, seen: 1, friend: 2 }]);
  world.put({ Unit: [{ key: 2, hits: 99 }] });
  expect(world.step().events).toHaveLength(1);
  expect(world.rows('Unit')).toEqual([{ key: 5, hits: 4, seen: 4, friend: null }]);
});
