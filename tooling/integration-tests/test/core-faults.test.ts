import { LIMITS } from '@tercio/core';
import { expect, test } from 'vitest';
import { failure, play } from './core/play.js';

const FRAGILE = `class Unit {
  State: number by; number share = 7; int big = 1; vec2 pos = (1, 1); int age; bool doomed;
  Update:
    share = 1 / by;
    big = big * big;
    pos = pos / by;
    age = age + 1;
    remove when doomed;
}
class Seed { State: number size = 3; }
command Age(Unit unit) { set unit.age = 99; }
command Sow(number by) { spawn Seed { size = 1 / by }; }`;

const UNITS = { Unit: [{ by: 2 }, { by: 0, big: 65_536 }, { by: 0 }] };

test('stop names the lowest key and the first field, and leaves the world and its queue as they were', async () => {
  const world = await play(FRAGILE, UNITS);
  const before = world.snapshot();
  world.send(1, 'Age', { unit: 1 });
  expect(failure(() => world.step())).toMatchObject({
    code: 'fault',
    message: 'Unit.share of key 2 would become Infinity, in tick 0.',
    fault: { kind: 'value', tick: 0, class: 'Unit', field: 'share', key: 2, at: { line: 4 } },
  });
  expect(world.snapshot()).toEqual(before);
  world.drop([2, 3]);
  world.step();
  expect(world.row('Unit', 1)).toMatchObject({ share: 0.5, age: 100 });
});

test("keep holds the old value or a spawn's default, stores the rest, and reports every fault in order", async () => {
  const world = await play(FRAGILE, UNITS, { onFault: 'keep' });
  const { faults } = world.step([{ sender: 1, name: 'Sow', args: { by: 0 } }]);
  expect(faults.map(({ key, field }) => `${key} ${field}`).join()).toBe('2 share,2 big,2 pos,3 share,3 pos,4 size');
  expect(world.row('Unit', 2)).toMatchObject({ share: 7, big: 65_536, pos: [1, 1], age: 1 });
  expect(world.rows('Seed')).toEqual([{ key: 4, size: 3 }]);
});

test('a row that is removed cannot fault, and -0 is stored as 0', async () => {
  const world = await play(FRAGILE, {
    Unit: [
      { by: 0, doomed: true },
      { by: -1, pos: [0, -0] },
    ],
  });
  expect(world.step().faults).toEqual([]);
  expect(world.rows('Unit').map(({ key, pos }) => [key, pos])).toEqual([[2, [0, 0]]]);
});

test('a fault in start undoes the load under stop, and is returned under keep', async () => {
  const source =
    'class Seed { State: number size = 3; } start { spawn Seed { size = 1 / COUNT(s in Seed where s.size > 5) }; }';
  await expect(play(source, { Seed: [{}] })).rejects.toThrow(/Seed\.size of key 2 would become Infinity/);
  expect((await play(source, { Seed: [{}] }, { onFault: 'keep' })).count('Seed')).toBe(2);
});

test('the last key can be given out, and no more', async () => {
  const source = 'class Cell {} script Cell { spawn Cell {}; spawn Cell {}; }';
  const data = { Cell: [{ key: LIMITS.key - 1 }] };
  const stopping = await play(source, data);
  expect(failure(() => stopping.step())).toMatchObject({ code: 'fault', fault: { kind: 'limit' } });
  expect(stopping.count('Cell')).toBe(1);
  const keeping = await play(source, data, { onFault: 'keep' });
  expect(keeping.step().faults).toMatchObject([{ kind: 'limit', message: expect.stringMatching(/used up the keys/) }]);
  expect(keeping.rows('Cell')).toEqual([{ key: LIMITS.key - 1 }, { key: LIMITS.key }]);
  expect(failure(() => keeping.load({ Cell: [{}] })).message).toMatch(/no key is left/);
});

test('too many rows and too long a string are refused before any is read', async () => {
  const world = await play('class Cell { State: string name; }');
  expect(failure(() => world.load({ Cell: new Array(LIMITS.rows + 1) })).message).toMatch(/at most 4000000 rows/);
  const name = 'x'.repeat(LIMITS.stringLength);
  world.load({ Cell: [{ name }] });
  expect(failure(() => world.load({ Cell: [{ name: `${name}x` }] }))).toMatchObject({ path: ['Cell', 0, 'name'] });
});
