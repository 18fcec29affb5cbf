import { createWorld, hashSnapshot } from '@tercio/core';
import { loadWorld, memoryStore, openWorld, readSave, replayWorld, saveWorld } from '@tercio/core/storage';
import { grid } from '@tercio/index-grid';
import { planner } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';
import { describe, expect, test } from 'vitest';
import { BANK, bank, commandsAt, compile, playUntil, start } from './storage/game.js';
import { failure, recordsOf, withWrites } from './storage/stores.js';

const unit = (fields, rest = '') => `class Unit { State: ${fields} } ${rest}`;
const KINDS = 'enum Kind { Knight, Archer, Monk }';

/** Name, old script, its data, new script, and then the data and notes that result, or the reason for refusing. */
// prettier-ignore
const CHANGES = [
  ['a new field takes its default', unit('int hp;'), { Unit: [{ hp: 3 }] },
    unit('string name = "Zoë"; vec2 pos = (1, 2); int hp; Set<int> tags = {2, 1}; Kind kind = Kind.Monk; Unit foe;', KINDS),
    { Unit: [{ key: 1, name: 'Zoë', pos: [1, 2], hp: 3, tags: [1, 2], kind: 'Monk', foe: null }] },
    ['added Unit.name', 'added Unit.pos', 'added Unit.tags', 'added Unit.kind', 'added Unit.foe']],
  ['a new class is empty, and a new global has its defaults', unit('int hp;'), {},
    unit('int hp;', 'class Wall {} global Score { State: int points = 7; }'),
    { Unit: [], Wall: [], Score: { points: 7 } }, ['added Wall', 'added Score']],
  ['a new default changes no row, and start does not run again', unit('int hp = 1;', 'start { spawn Unit {}; }'), {},
    unit('int hp = 2;', 'start { spawn Unit {}; }'), { Unit: [{ key: 1, hp: 1 }] }, []],
  ['fields and members go by name, not by place', unit('int a; int b; Kind kind; Set<Kind> fears;', KINDS),
    { Unit: [{ a: 1, b: 2, kind: 'Knight', fears: ['Knight', 'Archer'] }] },
    unit('Set<Kind> fears; Kind kind; int b; int a;', 'enum Kind { Archer, Thief, Knight }'),
    { Unit: [{ key: 1, a: 1, b: 2, kind: 'Knight', fears: ['Archer', 'Knight'] }] }, []],
  ['a field goes when the script says so', unit('int hp; int mana;'), { Unit: [{ hp: 3, mana: 4 }] },
    unit('int hp;', 'remove Unit.mana;'), { Unit: [{ key: 1, hp: 3 }] }, ['removed Unit.mana']],
  ['a class goes when the script says so', unit('int hp;', 'class Wall {}'), { Wall: [{}] },
    unit('int hp;', 'remove Wall;'), { Unit: [] }, ['removed Wall']],
  ['renames carry over, through a chain', unit('int hp; Unit foe;'), { Unit: [{ hp: 3, foe: 1 }] },
    'class Troop { State: int life; Troop foe; } rename Unit to Troop; rename Unit.hp to health; rename Troop.health to life;',
    { Troop: [{ key: 1, life: 3, foe: 1 }] }, ['renamed Troop', 'renamed Troop.life', 'converted Troop.foe']],
  ['two members may become one', unit('Kind kind; Set<Kind> fears;', KINDS),
    { Unit: [{ kind: 'Monk', fears: ['Knight', 'Monk'] }, { fears: ['Archer'] }] },
    unit('Kind kind; Set<Kind> fears;', 'enum Kind { Knight, Archer } rename Kind.Monk to Knight;'),
    { Unit: [{ key: 1, kind: 'Knight', fears: ['Knight'] }, { key: 2, kind: 'Knight', fears: ['Archer'] }] }, []],
  ['a type changes where every value fits', unit('int a; number b; vec2 c; vec3 d;'),
    { Unit: [{ a: 1, b: -2, c: [3, 4], d: [5, 6, 0] }] }, unit('number a; int b; vec3 c; vec2 d;'),
    { Unit: [{ key: 1, a: 1, b: -2, c: [3, 4, 0], d: [5, 6] }] },
    ['converted Unit.a', 'converted Unit.b', 'converted Unit.c', 'converted Unit.d']],
  ['a field that is removed and declared starts afresh only if it does not fit', unit('int a; int b;'),
    { Unit: [{ a: 1, b: 2 }] }, unit('string a = "x"; int b;', 'remove Unit.a; remove Unit.b;'),
    { Unit: [{ key: 1, a: 'x', b: 2 }] }, ['reset Unit.a']],

  ['a field would be lost', unit('int hp;'), {}, unit('int health;'), /`remove Unit.hp;`.*`rename Unit.hp to health;`/],
  ['a class would be lost', unit('int hp;', 'class Wall {}'), {}, unit('int hp;'), /^Wall is not in the new program/],
  ['a fraction would be cut', unit('number hp;'), { Unit: [{ hp: 1 }, { hp: 2.5 }] }, unit('int hp;'), /holds 2.5/],
  ['a number would overflow', unit('Set<number> ids;'), { Unit: [{ ids: [2 ** 31] }] }, unit('Set<int> ids;'), /2147483648/],
  ['a height would be lost', unit('vec3 pos;'), { Unit: [{ pos: [0, 0, 9] }] }, unit('vec2 pos;'), /z = 9/],
  ['a number would be read as a key', unit('int foe;'), {}, unit('Unit foe;'), /are int, which cannot be read as Unit/],
  ['a key would name another class', unit('Unit foe;'), {}, unit('Wall foe;', 'class Wall {}'), /read as Wall/],
  ['a key would outlive the class that gives way to another', unit('Wall foe;', 'class Wall {} class Fence {}'),
    { Wall: [{ key: 1 }], Unit: [{ foe: 1 }] }, unit('Wall foe;', 'class Wall {} remove Wall; rename Fence to Wall;'),
    /Unit.foe .* key 1 of a Wall that is removed/],
  ['a member that a row holds is gone', unit('Kind kind;', KINDS), { Unit: [{ kind: 'Monk' }] },
    unit('Kind kind;', 'enum Kind { Knight }'), /holds Kind.Monk, which is gone/],
  ['two fields would become one', unit('int a; int b;'), {}, unit('int b;', 'rename Unit.a to b;'), /both become Unit.b/],
  ['a class would become a global', unit('int hp;'), {}, 'global Unit { State: int hp; }', /now a global/],
  ['several things would be lost', unit('int a; bool b;'), {}, unit('int b;'), /Unit.a is not.*\nUnit.b cannot/],
];

describe('a running world and a save take a program by the same rules', () => {
  test.each(CHANGES)('%s', async (_name, before, data, after, outcome, notes) => {
    const [store, world, program] = [memoryStore(), await createWorld(compile(before)), compile(after)];
    world.load(data);
    world.step();
    await saveWorld(world, { store });
    const [saved, hash, { fingerprint }] = [await recordsOf(store), world.hash(), world];

    if (outcome instanceof RegExp) {
      const refusal = { problem: { code: 'change' }, message: expect.stringMatching(outcome) };
      await expect(world.changeProgram(program)).rejects.toMatchObject(refusal);
      await expect(openWorld(program, { store })).rejects.toMatchObject(refusal);
      expect([world.hash(), world.fingerprint, await recordsOf(store)]).toEqual([hash, fingerprint, saved]);
      return;
    }
    const changed = await world.changeProgram(program);
    const opened = await openWorld(program, { store });
    expect(changed.map(({ kind, name }) => `${kind} ${name}`)).toEqual(notes);
    expect(world.dump()).toEqual(outcome);
    expect([opened.notes, opened.world.tick, opened.world.hash()]).toEqual([changed, 1, world.hash()]);
    // The declarations stay in the script, and do nothing more.
    expect(await world.changeProgram(program)).toEqual([]);
    expect((await loadWorld(program, { store })).world.hash()).toBe(world.hash());
  });
});

test.each([
  ['rename Unit.hp to life;', /no state field or enum member Unit.life/],
  ['rename Unit.health to mana;', /while the game still declares it/],
  ['rename Unit.hp to health; rename Unit.hp to mana;', /renamed twice/],
  ['rename Unit.a to b; rename Unit.b to a;', /in a circle/],
])('%s does not compile', (changes, cause) => {
  expect(() => compile(unit('int health; int mana;', changes))).toThrow(cause);
});

test('a running world, like a save, keeps its map and takes no other', async () => {
  const [store, world] = [memoryStore(), await createWorld({ ...bank, map: 'keep' })];
  await world.changeProgram(bank);
  await saveWorld(world, { store });
  await expect(world.changeProgram({ ...bank, map: 'moor' })).rejects.toThrow(/on the map keep .* the map moor/);
  await expect(loadWorld({ ...bank, map: 'moor' }, { store })).rejects.toThrow(/on the map keep .* the map moor/);
  expect(world.program.map).toBe('keep');
});

const RICHER = `${BANK.replaceAll('gold', 'coins').replace('+ amount;', '+ 2 * amount;')} rename Account.gold to coins;`;

/** The bank, never saved, under its first script until one tick and under the second until another. */
async function changedAt(change, end) {
  const world = await createWorld(bank);
  start(world);
  while (world.tick < change) world.step(commandsAt(world.tick));
  await world.changeProgram(compile(RICHER));
  while (world.tick < end) world.step(commandsAt(world.tick));
  return world.hash();
}

test('a planned world takes a program and keeps its queue of commands', async () => {
  const world = await createWorld(bank, { executor: planner({ indices: [grid()], threads: 1 }) });
  start(world);
  while (world.tick < 3) world.step(commandsAt(world.tick));
  for (const { sender, name, args } of commandsAt(3)) world.send(sender, name, args);
  await world.changeProgram(compile(RICHER));
  world.step();
  expect(world.hash()).toBe(await changedAt(3, 4));
  world.close();
});

test('an upgrade after a crash plays the tail under the old program, whichever write of it fails', async () => {
  let failing = 0;
  for (let hasFailed = true; hasFailed; failing++) {
    const store = memoryStore();
    const old = await openWorld(bank, { store, start, record: true });
    await playUntil(old, 5);
    old.saver.abandon();
    const dying = withWrites(store, (write, count) => (count < failing ? write() : new Promise(() => undefined)));
    hasFailed = await openWorld(compile(RICHER), { store: dying, timeoutMs: 20 }).then(
      () => false,
      ({ problem }) => problem.cause === 'unavailable',
    );
    const opened = await openWorld(compile(RICHER), { store });
    await playUntil(opened, 8);
    expect(opened.world.hash()).toBe(await changedAt(5, 8));
    expect((await replayWorld({ store })).world.hash()).toBe(opened.world.hash());
  }
  expect(failing).toBeGreaterThan(2);
});

test('a program that is changed in mid-game is logged, and recovery needs no checkpoint of it', async () => {
  const store = memoryStore();
  let hasRoomForPages = true;
  const cramped = withWrites(store, (write, _count, { put }) =>
    hasRoomForPages || put.every(({ kind }) => kind !== 'page') ? write() : Promise.reject(new Error('No room.')),
  );
  const opened = await openWorld(bank, { store: cramped, start });
  await playUntil(opened, 3);
  hasRoomForPages = false;
  await opened.world.changeProgram(compile(RICHER));
  await playUntil(opened, 6);
  const { snapshot, recovery } = await readSave({ store });
  expect([recovery.checkpointTick, hashSnapshot(snapshot)]).toEqual([0, await changedAt(3, 6)]);
});

test('a tail plays with the plugin version that wrote it, and is refused without', async () => {
  const bonus = (version, evaluate) => ({ name: 'bonus', parameters: [], returns: { kind: 'int' }, version, evaluate });
  const [first, second] = [bonus(1, () => 1), bonus(2, () => 100)];
  const source = 'global Score { State: int points; Update: points = points + bonus(); }';
  const [store, program] = [memoryStore(), compileOrThrow(source, { functions: [first] })];
  const old = await openWorld(program, { store, functions: [first] });
  old.world.step();
  await old.saver.durable();

  const refusal = failure('diverged', /written with bonus version 1/);
  await expect(openWorld(program, { store, functions: [second] })).rejects.toMatchObject(refusal);
  const unversioned = openWorld(program, { store, functions: [{ ...second, version: 1 }] });
  await expect(unversioned).rejects.toMatchObject(failure('diverged', /after 1 ticks? the hash is/));
  const { world } = await openWorld(program, { store, functions: [second], retiredFunctions: [first] });
  world.step();
  expect(world.global('Score').points).toBe(101);
});
