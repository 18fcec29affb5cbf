import { expect, test } from 'vitest';
import { createWorld, reference } from '../src/index.js';
import { Dice } from '../src/testing/index-dice.js';
import { everyType } from './every-type.js';

const keysOf = (rows: { key: number }[]) => rows.map(({ key }) => key);

test('keyless rows count up from the greatest key given, and references may point forward', async () => {
  const world = await createWorld(everyType);
  world.load({ Wall: [{}], Unit: [{ target: 9, friends: [9, 3, 9], health: -0 }, { key: 9 }, { key: 3 }] });
  expect([keysOf(world.rows('Unit')), keysOf(world.rows('Wall'))]).toEqual([[3, 9, 11], [10]]);
  expect(world.row('Unit', 11)).toMatchObject({ target: 9, friends: [3, 9], health: 0, kind: 'Knight', name: '' });
  const copy = await createWorld(everyType);
  copy.load(JSON.parse(JSON.stringify(world.dump())));
  expect(copy.hash()).toBe(world.hash());
});

// prettier-ignore
test.each([
  ['load', [], '', /Expected an object/],
  ['load', { Units: [] }, 'Units', /no such class; the game has Unit, Wall, Score/],
  ['load', { Unit: {} }, 'Unit', /expected a list of rows/],
  ['load', { Score: [] }, 'Score', /one object, as this is a global/],
  ['load', { Unit: [{}, null] }, 'Unit.1', /expected an object, but got null/],
  ['load', { Unit: [{}, { helth: 1 }] }, 'Unit.1.helth', /no such state field; it has health/],
  ['load', JSON.parse('{ "Unit": [{ "__proto__": 1 }] }'), 'Unit.0.__proto__', /no such state field/],
  ['load', { Score: { key: 1 } }, 'Score.key', /no such state field/],
  ['load', { Unit: [{ key: 7 }], Wall: [{}, { key: 7 }] }, 'Wall.1.key', /duplicate key 7, which Unit\[0\]/],
  ['load', { Unit: [{ key: 1 }] }, 'Unit.0.key', /never reused/],
  ['load', { Unit: [{ key: 2 ** 53 }] }, 'Unit.0.key', /whole number from 1/],
  ['load', { Unit: [{ target: 8 }] }, 'Unit.0.target', /dangling reference: no Unit has key 8/],
  ['load', { Unit: [{ friends: [1, 2] }] }, 'Unit.0.friends', /no Unit has key 2/],
  ['load', { Unit: [{ friends: [null] }] }, 'Unit.0.friends', /in the list, but got null/],
  ['load', { Unit: [{ health: '5' }] }, 'Unit.0.health', /finite number, but got "5"/],
  ['load', { Unit: [{ player: 2 ** 31 }] }, 'Unit.0.player', /to 2147483647/],
  ['load', { Unit: [{ awake: 1 }] }, 'Unit.0.awake', /true or false/],
  ['load', { Unit: [{ kind: 'knight' }] }, 'Unit.0.kind', /one of Knight, Archer/],
  ['load', { Unit: [{ pos: [1, NaN] }] }, 'Unit.0.pos', /but got NaN/],
  ['load', { Unit: [{ aim: [1, 2] }] }, 'Unit.0.aim', /list of 3 numbers/],
  ['put', { Unit: [{}] }, 'Unit.0.key', /but got nothing/],
  ['put', { Unit: [{ key: 2 }] }, 'Unit.0.key', /belongs to a Wall/],
  ['put', { Score: { total: 1 }, Unit: [{ key: 1, health: 5 }, { key: 1 }] }, 'Unit.1.key', /duplicate key/],
])('%s of %j is refused at %s and changes nothing', async (call, data, path, message) => {
  const world = await createWorld(everyType);
  world.load({ Unit: [{}], Wall: [{}] });
  const before = world.snapshot();
  const problem = { code: 'data', path: expect.toSatisfy((parts) => parts.join('.') === path) };
  expect(() => world[call](data)).toThrow(expect.objectContaining({ message: expect.stringMatching(message), problem }));
  expect(world.snapshot()).toEqual(before);
});

test('puts and drops agree with a map, while old sets and strings are collected', async () => {
  const world = await createWorld(everyType);
  const dice = new Dice(3);
  const model = new Map<number, object>();
  for (let round = 0; round < 100; round++) {
    const keys = dice
      .shuffled(150)
      .slice(0, dice.below(100))
      .map((key) => key + 1);
    const squads = (key: number) => Array.from({ length: dice.below(30) }, (_, i) => key + i);
    const rows = keys.map((key) => ({ key, name: `${key} in ${round}`, squads: squads(key) }));
    if (round % 4 === 3) {
      world.drop(keys);
      for (const key of keys) model.delete(key);
    } else {
      world.put({ Unit: rows }, { readOnly: dice.chance(0.3) });
      for (const row of rows) model.set(row.key, row);
    }
    const expected = [...model].sort(([a], [b]) => a - b).map(([, row]) => row);
    const actual = world.rows('Unit').map(({ key, name, squads }) => ({ key, name, squads }));
    expect(JSON.stringify(actual)).toBe(JSON.stringify(expected));
  }
});

test('wrong options, wrong names and a closed world are refused', async () => {
  for (const seed of [-1, 0.5, 2 ** 53, '1'])
    await expect(createWorld(everyType, { seed })).rejects.toThrow(/seed must be/);
  await expect(createWorld(everyType, { onFault: 'ignore' })).rejects.toThrow(/onFault must be/);
  const world = await createWorld(everyType);
  expect(() => world.rows('Score')).toThrow(/no class "Score"; the game has Unit, Wall/);
  expect(() => world.global('Unit')).toThrow(/no global "Unit"/);
  world.close();
  expect(() => world.step()).toThrow(/closed/);
});

test.each([
  [{ executor: reference }, /^executor must be .* a function: call it first/],
  [{ executor: null }, /^executor must be .* but got null/],
  [{ functions: () => [] }, /^functions must be a list .* call it first/],
  [{ functions: [() => ({})] }, /^functions\[0\] must be a plugin, .* call it first/],
  [{ functions: [[{}, {}]] }, /^functions\[0\] must be a plugin, but got a list of 2: spread it/],
])('what is no plugin is refused by name: %#', async (options, message) => {
  await expect(createWorld(everyType, options)).rejects.toThrow(message);
});
