import { createWorld } from '@tercio/core';
import { describeOwnedGame, ownedRelay, ownerClient } from '@tercio/net-sync';
import { rangeTable } from '@tercio/pubsub';
import { expect, test } from 'vitest';
import { GameCodec } from '../../../../packages/net-sync/src/owned/codec.js';
import { encodeTurn } from '../../../../packages/net-sync/src/owned/messages.js';
import { openRelay, traders } from './owned-rig.js';

const playersIn = ({ world }) =>
  world
    .rows('Trader')
    .map(({ player }) => player)
    .sort();
const sum = (values) => values.reduce((total, value) => total + value, 0);

async function gather(places, options) {
  const rig = await openRelay(options);
  for (const at of places) {
    await rig.join(at);
    rig.pass(200);
  }
  rig.pass(500);
  return rig;
}

test('a client holds the scenery, its own rows and those nearby, which enter and leave as it walks', async () => {
  const { clients, pass } = await gather([
    [0, 0],
    [20, 0],
    [100, 0],
  ]);
  expect(clients.map(playersIn)).toEqual([[1, 2], [1, 2], [3]]);
  expect(clients.map(({ world }) => [world.count('Rock'), world.count('Purse')])).toEqual(Array(3).fill([1, 1]));
  clients[1].session.send('Walk', { heading: [2, 0] });
  pass(50);
  expect(clients[1].own().pos).toEqual([22, 0]);
  pass(1950);
  expect(clients.map(playersIn)).toEqual([[1], [2, 3], [2, 3]]);
  clients[0].session.look([110, 0]);
  pass(250);
  expect(playersIn(clients[0])).toEqual([1, 2, 3]);
});

test("another's row is predicted to the present, and corrected when its owner turns", async () => {
  const {
    clients: [watcher, walker],
    pass,
  } = await gather(
    [
      [0, 0],
      [0, 0],
    ],
    { conditions: { delayMs: 75 } },
  );
  const error = () => {
    const [seen, truth] = [watcher.world.row('Trader', walker.own().key), walker.own()];
    return seen.pos[0] - truth.pos[0] - truth.heading[0] * (watcher.session.tick - walker.session.tick);
  };
  walker.session.send('Walk', { heading: [0.5, 0] });
  pass(1000);
  expect([error(), watcher.session.stats.rollbacks > 0]).toEqual([0, true]);
  walker.session.send('Walk', { heading: [-0.5, 0] });
  pass(125);
  expect(error()).toBeGreaterThan(0.5);
  pass(500);
  expect(error()).toBe(0);
});

test.each([1, 2, 3])('effects count exactly once under loss, a partition and a reload (seed %i)', async (seed) => {
  const conditions = { seed, delayMs: 40, jitterMs: 60, loss: 0.2, duplication: 0.1, reordering: 0.2 };
  const rig = await openRelay({ conditions, timeoutMs: 1200 });
  const options = { generous: true, timeoutMs: 800 };
  for (const x of [0, 4, 10]) await rig.join([x, 0], options);
  rig.pass(2000);
  const [cut, reloaded] = [rig.clients[seed % 3], rig.clients[(seed + 1) % 3]];
  const heal = rig.network.partition([cut.address]);
  rig.pass(1500);
  heal();
  rig.pass(1000);
  reloaded.isPaused = true;
  await rig.join([500, 0], { ...options, token: reloaded.session.token });
  rig.pass(2000);
  const playing = rig.clients.filter(({ isPaused }) => !isPaused);
  for (const { session } of playing) session.send('Stint', {});
  rig.pass(2000);
  const payments = sum(playing.map(({ own }) => own().paidOut));
  expect(cut.of('dropped').length).toBeGreaterThan(0);
  expect(payments).toBeGreaterThan(250);
  expect(sum(playing.map(({ own }) => own().gold))).toBe(3000);
  expect(playing.map(({ world }) => world.global('Census').payments)).toEqual([payments, payments, payments]);
  for (const { world } of playing)
    expect(world.rows('Trader')).toEqual(playing.map(({ own }) => own()).sort((a, b) => a.key - b.key));
});

test("effects reach their owner in the relay's order, which settles ties", async () => {
  const {
    clients: [owner, second, third],
    pass,
  } = await gather([
    [0, 0],
    [1, 0],
    [2, 0],
  ]);
  owner.isPaused = true;
  for (const [caller, word] of [
    [third, 'première'],
    [second, 'later'],
    [third, 'last'],
  ]) {
    caller.session.send('Call', { whom: owner.own().key, word });
    pass(150);
  }
  owner.isPaused = false;
  pass(300);
  expect(owner.own()).toMatchObject({ lastWord: 'première', callers: [3, 2, 3] });
});

test('spawns of one tick get different keys, and they and their events reach those nearby', async () => {
  const { clients, pass } = await gather([
    [0, 0],
    [5, 0],
    [900, 0],
  ]);
  for (const { session, own } of clients) for (let i = 0; i < 3; i++) session.send('Fire', { at: own().pos });
  pass(300);
  const keys = clients.map(({ world }) => world.rows('Shot').map(({ key }) => key));
  expect([keys.map(({ length }) => length), new Set(keys.flat()).size]).toEqual([[6, 6, 3], 9]);
  pass(700);
  expect(clients.map(({ world, of }) => [world.count('Shot'), of('event').length, of('ignored').length])).toEqual([
    [0, 6, 0],
    [0, 6, 0],
    [0, 3, 0],
  ]);
});

test("a command cannot set another's row, and a row that its owner removes leaves no reference", async () => {
  const {
    clients: [robber, victim],
    pass,
  } = await gather([
    [0, 0],
    [5, 0],
  ]);
  const whom = victim.own().key;
  robber.session.send('Rob', { whom });
  robber.session.send('Befriend', { whom });
  robber.session.send('Forge', {});
  pass(300);
  expect(robber.of('refused')).toMatchObject(['Rob', 'Forge'].map((name) => ({ cause: 'foreign', command: { name } })));
  expect([robber.own().friend, robber.world.row('Trader', whom).gold]).toEqual([whom, 1000]);
  robber.session.send('Strike', { whom, damage: 100 });
  pass(600);
  expect([victim.own(), robber.own().friend, playersIn(robber)]).toEqual([undefined, null, [1]]);
});

test("a leaver's rows go, and the globals pass on with the effects that were waiting for them", async () => {
  const rig = await gather([[100, 0]]);
  const [steward] = rig.clients;
  const payers = [await rig.join([80, 0], { generous: true }), await rig.join([75, 0], { generous: true })];
  const watcher = await rig.join([0, 0], { spectator: true });
  watcher.session.look([90, 0]);
  rig.pass(1000);
  expect(playersIn(watcher)).toEqual([1, 2, 3]);
  steward.isPaused = true;
  rig.pass(500);
  steward.session.close();
  rig.pass(500);
  for (const { session } of payers) session.send('Stint', {});
  rig.pass(500);
  expect([playersIn(watcher), payers.map(({ session }) => session.isSteward)]).toEqual([
    [2, 3],
    [true, false],
  ]);
  expect(watcher.world.global('Census').payments).toBe(sum(payers.map(({ own }) => own().paidOut)));
});

test("a global's event reaches everyone once, near the steward or not", async () => {
  const { clients, pass } = await gather([
    [0, 0],
    [5, 0],
    [900, 0],
  ]);
  clients[2].session.send('Ring', {});
  pass(500);
  expect(clients.map(({ of }) => of('event').map(({ event }) => event.name))).toEqual(Array(3).fill(['Rang']));
});

test('a spectator who has waited at an empty relay sees the first player at once', async () => {
  const rig = await openRelay();
  const watcher = await rig.join([0, 0], { spectator: true });
  watcher.session.look([0, 0]);
  rig.pass(4000);
  await rig.join([0, 0]);
  rig.pass(1000);
  expect(playersIn(watcher)).toEqual([1]);
});

test('a client joins anew when the relay has started again', async () => {
  const rig = await gather([
    [0, 0],
    [5, 0],
  ]);
  rig.relay = rig.serve();
  rig.pass(1500);
  expect(rig.clients.map(playersIn)).toEqual([
    [1, 2],
    [1, 2],
  ]);
  expect(rig.clients.map(({ of }) => of('started').length)).toEqual([2, 2]);
});

test("a client's traffic and work follow its neighbourhood, not the world's size", async () => {
  async function loadWith(groups, neighbours) {
    const rig = await openRelay();
    for (let group = 0; group < groups; group++)
      for (let i = 0; i < neighbours; i++) await rig.join([200 * group + i, 0]);
    for (const { session } of rig.clients) session.send('Walk', { heading: [0, 0.5] });
    rig.pass(600);
    const [{ session, world }] = rig.clients;
    const before = session.stats;
    rig.pass(1000);
    const spent = (name) => session.stats[name] - before[name];
    return {
      bytes: spent('receivedBytes'),
      sent: spent('sentBytes'),
      rows: world.count('Trader'),
      predictions: spent('rollbacks'),
    };
  }
  const [small, large, crowded] = [await loadWith(1, 3), await loadWith(10, 3), await loadWith(1, 9)];
  expect(large).toMatchObject({ rows: 3, predictions: small.predictions });
  expect(large.bytes / small.bytes).toBeCloseTo(1, 1);
  expect(large.sent / small.sent).toBeCloseTo(1, 1);
  expect([crowded.rows, crowded.bytes > 2 * small.bytes]).toEqual([9, true]);
});

test("a spoilt row is ignored, and a write to another's key costs the writer its seat", async () => {
  const {
    clients: [honest, faulty],
    pass,
  } = await gather([
    [0, 0],
    [5, 0],
  ]);
  const [codec, { session }] = [new GameCodec(traders), faulty];
  const publish = (key, bytes) => {
    const turn = { applied: 0, rows: [{ key, at: [0, 0], bytes }], removed: [], effects: [], events: [] };
    session.link.send('main', encodeTurn({ ...turn, proclamations: [], number: ++session.turns }));
    pass(400);
  };
  publish(faulty.own().key, codec.stamp(codec.fieldsOf(1, { ...faulty.own(), gold: 'lots' }), 0, true));
  expect(honest.of('ignored')[0].message).toContain('gold');
  publish(honest.own().key, Uint8Array.of(1));
  expect(faulty.of('ended')).toMatchObject([{ reason: 'malformed' }]);
  expect([honest.of('ended'), playersIn(honest)]).toEqual([[], [1]]);
});

test('a start with live rows, a table with other attributes and a missing reach or position are refused', async () => {
  const [world, { network }] = [await createWorld(traders), await openRelay()];
  const ports = { transport: network.transport('other'), clock: network };
  const table = rangeTable({ attributes: { x: 'number' } });
  expect(() => ownedRelay(describeOwnedGame(world), { ...ports, table })).toThrow('There is no attribute "y"');
  await expect(ownerClient(world, ports)).rejects.toThrow('reach must be a number');
  await expect(ownerClient(world, { ...ports, reach: 1, positionField: 'gold' })).rejects.toThrow('must be a vector');
  world.load({ Trader: [{}] });
  expect(() => describeOwnedGame(world)).toThrow('The start has rows of Trader');
});
