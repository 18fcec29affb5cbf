import { createWorld, hashSnapshot } from '@tercio/core';
import * as storage from '@tercio/core/storage';
import { storeConformance } from '@tercio/core/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bank, commandsAt, compile, playTick, playUntil, start, unbrokenRun } from './storage/game.js';
import { failure, recordsOf, tamper, withWrites } from './storage/stores.js';

const { listSaves, loadWorld, memoryStore, openWorld, readSave, replayWorld, saveWorld, startSaving } = storage;
const hashAfter = await unbrokenRun();
const savedHash = async (store) => hashSnapshot((await readSave({ store })).snapshot);
const positionsOf = async (store, kind) =>
  (await recordsOf(store)).filter((record) => record.kind === kind).map(({ position }) => position);
const settled = () => new Promise((resolve) => setImmediate(resolve));

/** A store whose writes wait while `gate.isShut`. */
function gated(store) {
  const gate = { isShut: false, writes: [] };
  gate.store = withWrites(store, async (write, _count, given) => {
    gate.writes.push(given);
    while (gate.isShut) await settled();
    return write();
  });
  return gate;
}

/** Ten ticks, with checkpoints at ticks 4 and 8, as a crash leaves them. */
async function crashed(options = {}) {
  const store = memoryStore();
  const opened = await openWorld(bank, { store, start, ...options });
  for (const tick of [4, 8]) {
    await playUntil(opened, tick);
    await opened.saver.checkpoint();
  }
  await playUntil(opened, 10);
  opened.saver.abandon();
  return store;
}

async function alter(store, kind, position, change) {
  const record = (await recordsOf(store)).find((each) => each.kind === kind && each.position === position);
  await tamper(store, { put: [{ ...record, bytes: change(record.bytes) }] });
}
const flipped = (bytes) => bytes.with(bytes.length - 20, bytes.at(-20) ^ 1);

async function expectRefused(store, cause, message) {
  const before = await recordsOf(store);
  await expect(openWorld(bank, { store, start })).rejects.toMatchObject(failure(cause, message));
  expect(await recordsOf(store)).toEqual(before);
}

describe('the memory store', () => {
  for (const { name, run } of storeConformance(() => memoryStore.bind(undefined, new Map()))) test(name, run);
});

describe('the log', () => {
  test('acknowledges nothing before its write ends, and commits the ticks that waited as one', async () => {
    const gate = gated(memoryStore());
    const opened = await openWorld(bank, { store: gate.store, start });
    gate.isShut = true;
    gate.writes.length = 0;
    const acknowledged = [];
    for (let tick = 0; tick < 20; tick++) {
      void playTick(opened).then(([receipt]) => acknowledged.push(receipt.tick));
      await settled();
    }
    expect([acknowledged, opened.saver.durableTick]).toEqual([[], 0]);
    gate.isShut = false;
    await opened.saver.durable();
    await settled();
    expect([acknowledged, gate.writes.length]).toEqual([[...Array(20).keys()], 2]);
  });

  test('tells of a refusal in the receipt, and plays malformed commands as they ran', async () => {
    const store = memoryStore();
    const { world, saver } = await openWorld(bank, { store, start });
    const pay = (args) => saver.submit(1, 'Pay', { from: 1, to: 2, amount: 5, ...args });
    const receipts = [pay({ amount: 999 }), pay({ to: NaN }), pay({ amount: 5n }), saver.submit(1, 'Rob', {}), pay()];
    world.step();
    const causes = (await Promise.all(receipts)).map(({ refusal }) => refusal?.cause);
    expect(causes).toEqual(['require', 'argument', 'argument', 'unknown', undefined]);
    expect(await savedHash(store)).toBe(world.hash());
  });

  test('goes on after a command that is no object', async () => {
    const store = memoryStore();
    const { world, saver } = await openWorld(bank, { store, start });
    expect(world.step([null, undefined, 7, ...commandsAt(0)]).refusals).toHaveLength(3);
    await saver.durable();
    expect(await savedHash(store)).toBe(hashAfter(1));
  });

  test("holds what the world read of a host's own classes, and not their JSON", async () => {
    class Vector extends Array {
      toJSON = () => ({ x: this[0], y: this[1] });
    }
    class Body {
      pos = Vector.of(3, 4);
      get key() {
        return 20;
      }
      toJSON() {
        return { pos: [0, 0] };
      }
    }
    const game = compile(`class Ball { State: host vec2 pos; List<vec2, 2> path; } global Wind { State: vec2 pos; }
      command Aim(Ball ball, List<vec2, 2> path) { set ball.path = path; }`);
    const store = memoryStore();
    const { world, saver } = await openWorld(game, { store });
    for (const input of [
      () => world.load({ Ball: [new Body()], Wind: new Body() }),
      () => world.write({ Ball: [Object.assign(new Body(), { pos: Vector.of(5, 6) })] }),
      () => world.put({ Ball: [new Body()] }),
      () => world.step([{ sender: 1, name: 'Aim', args: { ball: 20, path: [Vector.of(1, 2)] } }]),
    ]) {
      input();
      await saver.durable();
      expect(await savedHash(store)).toBe(world.hash());
    }
    expect(world.rows('Ball')).toEqual([{ key: 20, pos: [3, 4], path: [[1, 2]] }]);
  });

  test('recovers any mix of ticks, host writes, restores, checkpoints and crashes', async () => {
    const past = await createWorld(bank);
    start(past);
    const actions = {
      tick: ({ world }) => world.step(commandsAt(world.tick)),
      load: ({ world }, n) => world.load({ Account: [{ owner: `\ud800\0é${n}`, marks: [n], pos: [n / 3, -0] }] }),
      put: ({ world }, n) => world.put({ Account: [{ key: 1 + n, gold: n }] }, { readOnly: n % 2 === 0 }),
      drop: ({ world }, n) => world.drop([n]),
      restore: ({ world }) => world.restore(past.snapshot()),
      policy: ({ world }, n) => world.setFaultPolicy(n % 2 ? 'keep' : 'stop'),
      checkpoint: ({ saver }) => saver.checkpoint(),
      crash: undefined,
    };
    const steps = fc.array(fc.tuple(fc.constantFrom('tick', ...Object.keys(actions)), fc.nat(12)), { size: 'medium' });
    const recovers = fc.asyncProperty(steps, fc.boolean(), async (steps, record) => {
      const options = { store: memoryStore(), start, record, checkpointEveryTicks: 3 };
      let opened = await openWorld(bank, options);
      for (const [name, n] of [...steps, ['crash']]) {
        await actions[name]?.(opened, n);
        if (name !== 'crash') continue;
        await opened.saver.durable();
        opened.saver.abandon();
        const before = opened.world.snapshot();
        opened = await openWorld(bank, options);
        expect([opened.world.snapshot(), opened.recovery.warnings]).toEqual([before, []]);
      }
      expect((await replayWorld(options)).world.hash()).toBe(opened.world.hash());
    });
    await fc.assert(recovers, { seed: 1, numRuns: 25 });
  });
});

describe('a checkpoint', () => {
  test('of many pages is of its own tick, and holds up neither the world nor the log', async () => {
    const store = memoryStore();
    const slow = withWrites(store, (write) => settled().then(write));
    const rows = Array.from({ length: 6000 }, (_, i) => ({ owner: `№${i % 999}`, marks: i % 3 ? [i, -i] : [] }));
    const opened = await openWorld(bank, { store: slow, start: (world) => world.load({ Account: rows }) });
    await playUntil(opened, 1);
    const done = [];
    const written = opened.saver.checkpoint().then(() => done.push('checkpoint'));
    await playUntil(opened, 2).then(() => done.push('log'));
    await written;
    expect(done).toEqual(['log', 'checkpoint']);
    const { snapshot, recovery } = await readSave({ store });
    expect(recovery).toMatchObject({ checkpointTick: 1, ticks: 1, warnings: [] });
    expect(snapshot).toEqual(opened.world.snapshot());
  });

  test('gathers the strings and sets of its own tick, though the world has since freed them', async () => {
    const rowsOf = (salt) =>
      Array.from({ length: 20_000 }, (_, i) => ({
        key: 1 + i,
        owner: `${salt}${i}`,
        marks: i % 4 ? [salt, i + 9] : [],
      }));
    const [store, world] = [memoryStore(), await createWorld(bank)];
    world.load({ Account: rowsOf(0) });
    const [before, hash] = [world.dump(), world.hash()];
    const saved = saveWorld(world, { store });
    for (const salt of [1, 2, 3]) world.put({ Account: rowsOf(salt) });
    await saved;
    const loaded = (await loadWorld(bank, { store })).world;
    expect(loaded.hash()).toBe(hash);
    expect(JSON.stringify(loaded.dump()) === JSON.stringify(before)).toBe(true);
  });

  test('prunes all but the one before it, and the log up to there', async () => {
    const store = await crashed();
    expect([await positionsOf(store, 'checkpoint'), await positionsOf(store, 'page')]).toEqual(Array(2).fill([4, 8]));
    expect(await positionsOf(store, 'log')).toEqual([4, 5, 6, 7, 8, 9]);
  });

  test('of a recorded game leaves the first and the whole log, after a resumption too', async () => {
    const store = await crashed({ record: true });
    const opened = await openWorld(bank, { store });
    await playUntil(opened, 12);
    await opened.saver.close();
    expect(await positionsOf(store, 'checkpoint')).toEqual([0, 8, 12]);
    const seen = [];
    const { recovery } = await replayWorld({ store, untilTick: 11, onTick: (world) => void seen.push(world.hash()) });
    expect(seen).toEqual(Array.from({ length: 11 }, (_, tick) => hashAfter(tick + 1)));
    expect(recovery.hashes).toBe(12);
  });
});

test('a slot remembers at once that it is now recorded', async () => {
  const store = await crashed();
  (await openWorld(bank, { store, record: true })).saver.abandon();
  const opened = await openWorld(bank, { store, checkpointEveryTicks: 2 });
  await playUntil(opened, 20);
  await opened.saver.close();
  const { world, recovery } = await replayWorld({ store });
  expect([recovery.checkpointTick, world.hash()]).toEqual([4, hashAfter(20)]);
});

describe('damage', () => {
  test.each([
    ['page', 8, 4],
    ['checkpoint', 8, 4],
    ['summary', 0, 8],
  ])('to the newest %s loses nothing, and is mended by the next checkpoint', async (kind, position, checkpointTick) => {
    const store = await crashed();
    await alter(store, kind, position, flipped);
    const opened = await openWorld(bank, { store });
    expect(opened.recovery).toMatchObject({ checkpointTick, warnings: [expect.stringContaining('"main" in memory')] });
    expect(opened.world.hash()).toBe(hashAfter(10));
    await playUntil(opened, 11);
    await opened.saver.close();
    const { world, recovery } = await replayWorld({ store });
    expect([world.hash(), recovery.warnings]).toEqual([hashAfter(11), []]);
  });

  test('to every checkpoint is refused by name', async () => {
    const store = await crashed();
    for (const position of [4, 8]) await alter(store, 'page', position, flipped);
    await expectRefused(store, 'damaged', /"main" in memory is damaged: it has no good checkpoint/);
  });

  test('to any byte of the last log record is refused, and never taken for a torn write', async () => {
    const store = await crashed();
    const last = (await recordsOf(store)).at(-1);
    for (const [place, byte] of last.bytes.entries()) {
      await tamper(store, { put: [{ ...last, bytes: last.bytes.with(place, byte ^ 0x10) }] });
      await expect(readSave({ store }), `byte ${place}`).rejects.toThrow(/is (damaged|newer): its log record 9/);
    }
  });

  test.each([8, 9])('that takes away log record %i is refused, and a replay reaches it', async (from) => {
    const store = await crashed();
    await tamper(store, { drop: [{ kind: 'log', from, to: from + 1 }] });
    await expectRefused(store, 'damaged', RegExp(`log record ${from} is missing`));
    expect((await replayWorld({ store, untilTick: from })).world.hash()).toBe(hashAfter(from));
  });

  test('that cuts short a record before the last is refused', async () => {
    const store = await crashed();
    await alter(store, 'log', 8, (bytes) => bytes.slice(0, 40));
    await expectRefused(store, 'damaged', /log record 8 is cut short/);
  });

  test('that cuts short a record and takes away those after it is refused', async () => {
    const store = await crashed();
    await alter(store, 'log', 8, (bytes) => bytes.slice(0, 40));
    await tamper(store, { drop: [{ kind: 'log', from: 9, to: 10 }] });
    await expectRefused(store, 'damaged', /log record 8 is cut short/);
  });

  test('that cuts short the last record is refused if a later write shows that it was whole', async () => {
    const store = memoryStore();
    const headless = withWrites(store, (write, count, { put }) =>
      count > 1 && put[0].kind === 'checkpoint' ? Promise.reject(new Error('Off.')) : write(),
    );
    const opened = await openWorld(bank, { store: headless, start });
    await playUntil(opened, 2);
    await expect(opened.saver.checkpoint()).rejects.toThrow('Off.');
    await alter(store, 'log', 1, (bytes) => bytes.slice(0, 40));
    await expectRefused(store, 'damaged', /log record 1 is cut short/);
  });

  test.each([
    ['summary', 0],
    ['checkpoint', 8],
    ['log', 9],
  ])('is not what a newer %s is taken for', async (kind, position) => {
    const store = await crashed();
    await alter(store, kind, position, (bytes) => bytes.with(4, storage.SAVE_VERSION + 1));
    await expectRefused(store, 'newer', /"main" in memory is newer: .* version 2, and this Tercio reads up to 1/);
  });
});

describe('a slot', () => {
  test('is replaced only on request, and holds the old save until the new one is whole', async () => {
    const world = await createWorld(bank, { seed: 9 });
    start(world);
    await expect(saveWorld(world, { store: await crashed() })).rejects.toMatchObject(failure('exists'));
    for (const writes of [0, 1, 2]) {
      const store = await crashed();
      const dying = withWrites(store, (write, count) => (count < writes ? write() : Promise.reject(new Error('Off.'))));
      const isSaved = await saveWorld(world, { store: dying, replace: true }).then(
        () => true,
        () => false,
      );
      expect([isSaved, await savedHash(store)]).toEqual(writes < 2 ? [false, hashAfter(10)] : [true, world.hash()]);
    }
  });

  test('takes a world that is already running, which is free again once the saver is closed', async () => {
    const [store, world] = [memoryStore(), await createWorld(bank)];
    start(world);
    world.step(commandsAt(0));
    const saver = await startSaving(world, { store });
    await playUntil({ world, saver }, 3);
    const unplayed = expect(saver.submit(1, 'Open', { owner: 'late' })).rejects.toMatchObject(failure('closed'));
    await saver.close();
    await unplayed;
    world.step();
    expect(await listSaves(store)).toMatchObject([{ slot: 'main', tick: 3 }]);
    expect((await loadWorld(bank, { store })).recovery).toMatchObject({ checkpointTick: 3, ticks: 0 });
  });

  test('has one name however its accents are typed, and bad names and options are refused', async () => {
    const store = memoryStore();
    await openWorld(bank, { store, start, slot: 'Zoë'.normalize('NFD') });
    expect((await loadWorld(bank, { store, slot: 'Zoë' })).world.hash()).toBe(hashAfter(0));
    for (const bad of [{ slot: '' }, { slot: 'a\n' }, { slot: 'a'.repeat(201) }, { checkpointEveryTicks: 0.5 }])
      await expect(openWorld(bank, { store, ...bad })).rejects.toMatchObject({ problem: { code: 'usage' } });
    expect(await store.slots()).toEqual(['Zoë']);
  });
});
