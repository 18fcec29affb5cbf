import { createWorld } from '@tercio/core';
import { loadWorld, memoryStore, saveWorld } from '@tercio/core/storage';
import { describe, expect, test } from 'vitest';
import { compile } from './storage/game.js';

const game = (text) => compile(`event Said(int n); ${text}`);

/** Plays one tick of the first script and two of the second, both as a running world and from a save. */
async function afterChange(before, data, after) {
  const [store, world] = [memoryStore(), await createWorld(game(before))];
  world.load(data);
  world.step();
  await saveWorld(world, { store });
  const notes = await world.changeProgram(game(after));
  const loaded = await loadWorld(game(after), { store });
  const hash = world.hash();
  expect([await world.changeProgram(game(after)), world.hash(), loaded.world.hash()]).toEqual([[], hash, hash]);
  const said = [world.step(), world.step()].flatMap(({ events }) => events.map(({ args }) => args.n));
  return { said, notes: notes.map(({ kind, name }) => `${kind} ${name}`) };
}

describe('a trigger that has fired', () => {
  const when = (least, n) => `when (me.level > ${least}) { emit Said(${n}); }`;
  const tank = (...scripts) =>
    `class Tank { State: int level; } ${scripts.map((s) => `script Tank { ${s} }`).join('')}`;
  const [HELD, UNMET, NEW] = [when(5, 1), when(50, 2), when(7, 3)];

  test.each([
    ['another is put before it', tank(NEW + HELD + UNMET), [3]],
    ['a script is put before it', tank(NEW, HELD + UNMET), [3]],
    ['it changes places with another', tank(UNMET + HELD), []],
    ['it moves to another script', tank(UNMET, HELD), []],
    ['its condition is edited', tank(when(6, 1) + UNMET), []],
    ['its field is renamed', `${tank(HELD + UNMET).replaceAll('level', 'depth')} rename Tank.level to depth;`, []],
  ])('does not fire again when %s', async (_name, after, said) => {
    expect((await afterChange(tank(HELD + UNMET), { Tank: [{ level: 9 }] }, after)).said).toEqual(said);
  });

  test('does not fire again when one before it is deleted', async () => {
    expect(await afterChange(tank(UNMET + HELD), { Tank: [{ level: 9 }] }, tank(HELD))).toEqual({
      said: [],
      notes: [],
    });
  });
});

describe('a behavior that keeps a value', () => {
  const keeping = (kinds, type, read) => `enum Kind(int code) { ${kinds} }
    class Unit { State: bool busy; ${type} held; Update: held = ${type === 'Kind' ? 'Kind.Last' : type[0] === 'S' ? '{}' : '[]'}; }
    behavior Unit work { if (me.busy) { let kept = me.held; yield; emit Said(${read}); } else { emit Said(0); } }`;
  const ALL = 'First(1), Second(2), Third(3), Last(4)';
  const rows = (...held) => ({ Unit: [{}, ...held.map((each) => ({ busy: true, held: each }))] });
  const KEPT = [
    ['Kind', 'kept.code', ['Third', 'Second']],
    ['Set<Kind>', 'SUM(kept.code)', [['Third'], ['Second']]],
    ['List<Kind, 2>', 'kept[0].code', [['Third'], ['Second']]],
  ];

  describe.each(KEPT)('of %s', (type, read, held) => {
    const change = (after) => afterChange(keeping(ALL, type, read), rows(...held), after);
    const without = (member) => keeping(ALL.replace(member, ''), type, read);

    test('goes on when a member that no row waits with is gone', async () => {
      expect(await change(without('First(1),'))).toEqual({ said: [3, 2], notes: [] });
    });

    test('goes on when the enum is renamed', async () => {
      const { said } = await change(`${keeping(ALL, type, read).replaceAll('Kind', 'Role')} rename Kind to Role;`);
      expect(said).toEqual([3, 2]);
    });

    test('is refused when its member is gone, until the script says what becomes of it', async () => {
      const after = without('Third(3),');
      await expect(change(after)).rejects.toThrow(/^Unit.work .*Kind.Third, which is gone.*`remove Unit.work;`/);
      expect((await change(`${after} rename Kind.Third to First;`)).said).toEqual([1, 2]);
      const restarted = await change(`${after} remove Unit.work;`);
      expect([restarted.said[0], restarted.notes]).toEqual([0, ['reset Unit.work']]);
    });
  });

  const hunting = (prey) => `class Deer { State: int size; } class Boar { State: int size; }
    class Wolf { State: Deer deer; Boar boar; }
    behavior Wolf hunt { emit Said(0); let prey = me.${prey}; yield; emit Said(prey.size); }`;
  const FOREST = { Deer: [{ key: 1, size: 5 }], Boar: [{ key: 2, size: 8 }], Wolf: [{ deer: 1, boar: 2 }] };

  test('goes on when the class of a kept row is renamed', async () => {
    const after = `${hunting('deer').replaceAll('Deer', 'Elk')} rename Deer to Elk;`;
    expect((await afterChange(hunting('deer'), FOREST, after)).said).toEqual([5]);
  });

  test('starts again when it keeps a row of another class', async () => {
    const outcome = await afterChange(hunting('deer'), FOREST, hunting('boar'));
    expect(outcome).toEqual({ said: [0, 8], notes: ['reset Wolf.hunt'] });
  });

  test('is told of by its name when it comes or goes', async () => {
    const { notes } = await afterChange(hunting('deer'), FOREST, hunting('deer').replace('hunt', 'stalk'));
    expect(notes).toEqual(['added Wolf.stalk', 'removed Wolf.hunt']);
  });
});
