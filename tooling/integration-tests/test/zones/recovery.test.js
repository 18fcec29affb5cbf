import fs from 'node:fs';
import path from 'node:path';
import { reference } from '@tercio/core';
import { storageCause } from '@tercio/core/storage';
import { sqliteStore } from '@tercio/persist-sqlite';
import { compileOrThrow } from '@tercio/sgl-lang';
import { foundCluster, readCluster } from '@tercio/zones';
import { expect, onTestFinished, test } from 'vitest';
import { Dice } from '../planner/dice.js';
import { temporaryFolder } from '../support/site.js';
import { playAlone, Rig, startedWorld, told, until } from './rig.js';

const program = compileOrThrow(`
  event Met(Unit by, int others);
  class Unit {
    State: vec2 pos; int gold;
    Effects: int gifts : SUM;
    Update: pos = ((pos.x + roll(5)) mod 40, 0); gold = gold + gifts; remove when gold > 60;
  }
  script Unit {
    over u in Unit where dist(u.pos, me.pos) <= 3 { u.gifts = 1; }
    if (me.gold > 57) { emit Met(me, COUNT(u in Unit where dist(u.pos, me.pos) <= 3)); }
    if (COUNT(Unit) < 10 && roll(9) == 1) { spawn Unit { pos = me.pos }; }
  }
  start { over i in range(10) { spawn Unit { pos = (4 * i, 0), gold = 5 * i }; } }`);

function newRig(options) {
  const rig = new Rig(options);
  onTestFinished(() => rig.close());
  return rig;
}

const found = async ({ store }, options) =>
  foundCluster(await startedWorld(program), { store, isPaced: false, ...options });
const hashAt = async (ticks) => (await playAlone(program, { ticks })).hash;
const eventsOf = (rig, kind) => rig.events.filter((event) => event.kind === kind);

/** A node that can be cut off from the bus and the store between any two calls, as by a crash. */
function addMortal(rig) {
  const bus = rig.hub.connect();
  let isDead = false;
  const write = (...given) => (isDead ? Promise.reject(new Error('Dead.')) : rig.store.write(...given));
  const node = rig.addNode({ bus, store: { ...rig.store, write } });
  node.done = node.done.catch((error) => expect(error.message).toBe('Dead.'));
  return () => ((isDead = true), bus.close(), node.stop());
}

test.each([1, 2])('standbys take over from nodes that die with steps unlogged, seed %i', async (seed) => {
  const [dice, ticks] = [new Dice(seed), 150];
  const rig = newRig({ mishaps: { seed, loss: 0.03 }, checkpointEveryTicks: dice.between(5, 40) });
  await found(rig, { zones: 3, untilTick: ticks });
  const killers = [0, 1, 2, 3].map(() => addMortal(rig));
  const outputs = [];
  function onTick(tick) {
    outputs.push(told(tick));
    if (tick.tick % 15 !== 14) return;
    void killers.splice(dice.between(0, killers.length - 1), 1)[0]();
    killers.push(addMortal(rig));
  }
  await rig.guarded((await rig.join({ onTick })).ended);
  const alone = await playAlone(program, { ticks });
  expect(outputs).toEqual(alone.outputs);
  expect((await readCluster(rig)).hash()).toBe(alone.hash);
  expect(eventsOf(rig, 'acquired').length).toBeGreaterThan(3);
});

test('a node that believes in a lost lease is fenced out by the store', async () => {
  const rig = newRig();
  await found(rig, { zones: 2 });
  const [leases, refusals] = [[], []];
  const acquire = async (request) =>
    leases.length > 0 ? undefined : (leases[0] = await rig.directory.acquire(request));
  const write = (...given) =>
    rig.store.write(...given).catch((error) => Promise.reject(refusals[refusals.push(error) - 1]));
  const directory = { ...rig.directory, acquire, renew: async () => true };
  const stale = rig.addNode({ directory, store: { ...rig.store, write } });
  await until('it has a zone', () => leases[0]);
  rig.addNode();
  const client = await rig.join();
  await until('play has begun', () => client.tick > 5);

  await rig.directory.release(leases[0]);
  rig.addNode();
  await until('it is deposed', () => eventsOf(rig, 'deposed').some(({ node }) => node === stale));
  expect(refusals.map(storageCause)).toEqual(['conflict']);
  const { tick } = client;
  await until('play goes on', () => client.tick > tick + 40);
  await rig.close();
  const end = await readCluster(rig);
  expect(end.hash()).toBe(await hashAt(end.tick));
});

test('a lease grows to outlast the phases of a slow tick', async () => {
  const terms = [];
  const { name, prepare } = reference();
  async function slowly(state) {
    const execution = await prepare(state);
    const query = execution.query.bind(execution);
    const nap = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);
    return Object.assign(execution, { query: (...given) => (nap(), query(...given)) });
  }
  const rig = newRig({ executor: { name, prepare: slowly }, leaseMs: 10 });
  await found(rig, { zones: 1, untilTick: 6 });
  const renew = (lease, leaseMs) => (terms.push(leaseMs), rig.directory.renew(lease, leaseMs));
  rig.addNode({ directory: { ...rig.directory, renew } });
  await rig.guarded((await rig.join()).ended);
  expect(terms[0]).toBe(10);
  expect(terms.at(-1)).toBeGreaterThan(120);
});

test('nodes that have ended or stand by take up the cluster that replaces theirs', async () => {
  const rig = newRig({ leaseMs: 200 });
  await found(rig, { zones: 1, untilTick: 3 });
  for (let i = 0; i < 3; i++) rig.addNode();
  await rig.guarded((await rig.join()).ended);
  await expect(found(rig, { zones: 3 })).rejects.toThrow('There is already');
  await found(rig, { zones: 3, untilTick: 5, replace: true });
  await rig.guarded((await rig.join()).ended);
  expect((await readCluster(rig)).hash()).toBe(await hashAt(5));
});

test('a cluster of version 1 is read, and goes on from its checkpoints and logs', async () => {
  const { folder, close } = temporaryFolder();
  onTestFinished(close);
  const file = path.join(folder, 'cluster.db');
  fs.copyFileSync(new URL('./version-1.cluster.db', import.meta.url), file);
  const rig = new Rig();
  rig.store = sqliteStore(file);
  try {
    const saved = await readCluster(rig);
    expect(saved.tick).toBeGreaterThan(10);
    expect(saved.hash()).toBe(await hashAt(saved.tick));
    for (let i = 0; i < 2; i++) rig.addNode();
    await rig.guarded((await rig.join()).ended);
    expect(eventsOf(rig, 'resumed').every(({ replayedTicks }) => replayedTicks > 0)).toBe(true);
    expect((await readCluster(rig)).hash()).toBe(await hashAt(40));
  } finally {
    await rig.close();
    await rig.store.close();
  }
});
