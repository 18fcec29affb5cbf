import assert from 'node:assert/strict';
import { storeConformance } from '@tercio/core/testing';
import { copySave, deleteSave, listSaves, loadWorld, openWorld, storageError } from '@tercio/core/storage';
import { expect, onTestFinished, test } from 'vitest';
import { bank, playTick, playUntil, start, unbrokenRun } from './game.js';
import { killRepeatedly } from './kills.js';
import { failure, recordsOf, storeAt, tamper, withWrites } from './stores.js';

const KILLS = 6;
const TICKS = 4;

export function connect(url) {
  const store = storeAt(url);
  onTestFinished(() => store.close());
  return store;
}

/** Plays until the store fails for good, and returns how many ticks were acknowledged. */
async function playThrough(options) {
  let [opened, acknowledged] = [undefined, -1];
  try {
    opened = await openWorld(bank, { ...options, start, checkpointEveryTicks: 2 });
    for (acknowledged = 0; acknowledged < TICKS; acknowledged++) await playTick(opened);
    await opened.saver.close();
  } catch (error) {
    assert.equal(error.problem?.code, 'storage', error);
    opened?.saver.abandon();
  }
  return acknowledged;
}

/** What holds for every database. `newDatabase` returns the URL of an empty one. */
export function testDatabase(newDatabase) {
  const newConnector = async () => storeAt.bind(undefined, await newDatabase());
  for (const { name, run } of storeConformance(newConnector)) test(name, run);

  test(`${KILLS} kills lose no acknowledged command, and the game reaches the unbroken run's hash`, async () => {
    expect((await killRepeatedly(await newDatabase(), KILLS)).ticks).toBeGreaterThan(10);
  }, 300_000);

  test('each write in turn may fail, before it lands or after, once or for good', async () => {
    const [real, hashAfter] = [connect(await newDatabase()), await unbrokenRun()];
    const faults = ['unavailable', 'failed', 'for good'].flatMap((kind) =>
      [false, true].map((lands) => ({ kind, lands })),
    );
    for (const { kind, lands } of faults) {
      let failing = 0;
      for (let hasFailed = true; hasFailed; failing++) {
        hasFailed = false;
        const slot = `${kind}, ${lands}, ${failing}`;
        const store = withWrites(real, async (write, count) => {
          if (kind === 'for good' ? count < failing : count !== failing) return write();
          if (lands && !hasFailed) await write();
          hasFailed = true;
          throw storageError(kind === 'unavailable' ? kind : 'failed', 'Injected.');
        });
        const acknowledged = await playThrough({ store, slot });
        if (kind === 'unavailable') expect(acknowledged, slot).toBe(TICKS);
        const again = await openWorld(bank, { store: real, slot, start });
        expect(again.world.tick, slot).toBeGreaterThanOrEqual(acknowledged);
        if (acknowledged >= 0) expect(again.recovery.warnings, slot).toEqual([]);
        expect(again.world.hash(), slot).toBe(hashAfter(again.world.tick));
        await playTick(again);
        again.saver.abandon();
        expect((await loadWorld(bank, { store: real, slot })).world.hash(), slot).toBe(hashAfter(again.world.tick));
      }
      expect(failing).toBeGreaterThan(TICKS + 1);
    }
  }, 300_000);

  test('a last record that is torn anywhere costs only itself, with a warning, and the game goes on', async () => {
    const [store, hashAfter] = [connect(await newDatabase()), await unbrokenRun()];
    const opened = await openWorld(bank, { store, start });
    await playUntil(opened, 5);
    const last = (await recordsOf(store)).at(-1);
    for (const length of [0, 1, 23, 24, 25, last.bytes.length >> 1, last.bytes.length - 1]) {
      const slot = `torn at ${length}`;
      await copySave(store, 'main', slot);
      await tamper(store, { put: [{ ...last, bytes: last.bytes.slice(0, length) }] }, slot);
      const again = await openWorld(bank, { store, slot });
      expect([again.world.tick, again.world.hash()]).toEqual([4, hashAfter(4)]);
      expect(again.recovery.warnings).toEqual([expect.stringContaining('is cut short')]);
      await playUntil(again, 7);
      const { world, recovery } = await loadWorld(bank, { store, slot });
      expect([world.hash(), recovery.warnings]).toEqual([hashAfter(7), []]);
    }
  });

  test('of two writers, the first to open is stopped, and all that it acknowledged is in the second', async () => {
    const url = await newDatabase();
    const first = await openWorld(bank, { store: connect(url), start });
    await playUntil(first, 3);
    let acknowledged = 3;
    const playing = expect(async () => {
      for (; ; acknowledged++) await playTick(first);
    }).rejects.toMatchObject(failure('conflict', /Another writer/));
    const second = await openWorld(bank, { store: connect(url) });
    await playing;
    expect([second.world.tick, second.world.hash()]).toEqual([acknowledged, (await unbrokenRun())(acknowledged)]);
    expect(() => first.world.step()).toThrow('Another writer');
    await playTick(second);
    await second.saver.close();
  });

  test('saves are listed, copied while they are written, and deleted', async () => {
    const store = connect(await newDatabase());
    const opened = await openWorld(bank, { store, slot: 'Zoë', start, checkpointEveryTicks: 2 });
    await playUntil(opened, 3);
    await Promise.all([playUntil(opened, 9), copySave(store, 'Zoë', 'backup')]);
    await opened.saver.close();
    const { world } = await loadWorld(bank, { store, slot: 'backup' });
    expect(world.hash()).toBe((await unbrokenRun())(world.tick));
    expect(await listSaves(store)).toMatchObject([
      { slot: 'Zoë', tick: 9, fingerprint: world.fingerprint },
      { slot: 'backup', tick: world.tick },
    ]);
    await deleteSave(store, 'Zoë');
    expect(await listSaves(store)).toMatchObject([{ slot: 'backup' }]);
    await expect(deleteSave(store, 'Zoë')).rejects.toMatchObject(failure('missing', /"Zoë"/));
  });
}

/** Plays until the store is full, checks what it kept, and goes on once `makeRoom` has. */
export async function fillUp(store, makeRoom) {
  const [events, hashAfter] = [[], await unbrokenRun()];
  const onEvent = ({ kind }) => events.push(kind);
  const opened = await openWorld(bank, { store, start, record: true, checkpointEveryTicks: 20, onEvent });
  await expect(playUntil(opened, 5000)).rejects.toMatchObject(failure('full', /^There is no room in .*is kept/));
  const acknowledged = opened.world.tick - 1;
  expect(acknowledged).toBeGreaterThan(0);
  expect((await loadWorld(bank, { store })).world.hash()).toBe(hashAfter(acknowledged));
  await makeRoom();
  await expect.poll(() => events, { timeout: 60_000 }).toContain('resumed');
  await playUntil(opened, acknowledged + 5);
  await opened.saver.close();
  expect((await loadWorld(bank, { store })).world.hash()).toBe(hashAfter(acknowledged + 5));
}

export const EXPORTED_GAME = `
enum Kind { Knight, Archer }
global Score { State: int points = 7; }
class Path { State: List<vec2, 3> stops; List<Kind, 2> guards; }
behavior Path walk { wait 3; }
class Order { State: string select; bool alive; number weight; Kind kind; vec2 pos; Order target; Set<Kind> fears; int Pos_X; }
`;
export const HOSTILE_TEXT = `Zoë'); DROP TABLE "Order"; -- \\ $1 ?\n\\q`;
export const EXPORTED_ROWS = {
  Path: [
    {
      key: 5,
      stops: [
        [3, 4],
        [1, 2],
      ],
    },
    { key: 6, stops: [[0, 9]], guards: ['Archer'] },
  ],
  Order: [
    { key: 1, select: HOSTILE_TEXT, alive: true, weight: 0.1, kind: 'Archer', pos: [1e300, -2.5], Pos_X: -3 },
    { key: 2 ** 53 - 1, target: 1, fears: ['Knight', 'Archer'] },
  ],
};

/** `query` returns rows as lists of values. */
export async function expectExported(query) {
  const text = (column) => `CAST(${column} AS TEXT)`;
  const columns = `${text('key')}, "select", CASE WHEN alive THEN 1 ELSE 0 END, weight, kind, pos_x, pos_y, ${text('target')}, "Pos_X_2"`;
  expect(await query(`SELECT ${columns} FROM "Order" o ORDER BY o.key`)).toEqual([
    ['1', HOSTILE_TEXT, 1, 0.1, 'Archer', 1e300, -2.5, null, -3],
    ['9007199254740991', '', 0, 0, 'Knight', 0, 0, '1', 0],
  ]);
  expect(await query(`SELECT ${text('key')}, member FROM "Order_fears" ORDER BY member`)).toEqual([
    ['9007199254740991', 'Archer'],
    ['9007199254740991', 'Knight'],
  ]);
  expect(await query(`SELECT ${text('key')}, place, item_x, item_y FROM "Path_stops" ORDER BY 1, 2`)).toEqual([
    ['5', 0, 3, 4],
    ['5', 1, 1, 2],
    ['6', 0, 0, 9],
  ]);
  expect(await query('SELECT item FROM "Path_guards"')).toEqual([['Archer']]);
  // The place of its behavior is no column.
  expect((await query('SELECT * FROM "Path"'))[0]).toHaveLength(1);
  expect(await query('SELECT * FROM "Score"')).toEqual([[7]]);
}
