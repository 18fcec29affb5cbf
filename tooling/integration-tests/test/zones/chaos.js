// Traders pay each other across borders while every part of a cluster fails in turn.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { createWorld } from '@tercio/core';
import { storageCause } from '@tercio/core/storage';
import { foundCluster, joinCluster, joinParts, readZoneParts } from '@tercio/zones';
import pg from 'pg';
import { Dice } from '../planner/dice.js';
import { traders } from './games.js';
import { ownersIn, planned, startedWorld, until } from './rig.js';

const [TRADERS, GOLD] = [120, 6000];
const PAYMENT_EVERY_MS = 40;
const MAX_OUTAGE_MS = 1000;
const LOG_LAG_TICKS = 4;

async function writerOf({ url }, slot) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query('SELECT writer FROM tercio_slots WHERE name = $1', [slot])).rows[0].writer;
  } finally {
    await client.end();
  }
}

/** Each does its harm, and returns what mends it once play has resumed. */
export const MISHAPS = {
  async kill({ site }, { process: victim }) {
    await site.kill(victim);
    return () => site.addProcess();
  },

  async freeze({ site, waitFor }, { zone, epoch, process: victim }) {
    const slot = `cluster/main/${zone}`;
    const writer = await writerOf(site, slot);
    victim.child.kill('SIGSTOP');
    return async () => {
      const isHeir = (event) => event.kind === 'resumed' && event.zone === zone && event.epoch > epoch;
      await waitFor('another process runs the zone', () => site.processes.some(({ events }) => events.some(isHeir)));
      assert.notEqual(await writerOf(site, slot), writer);
      // What the frozen process would do on waking, at a revision that is not to blame.
      const write = { writer, base: 0, revision: 2 ** 40, put: [], drop: [{ kind: 'page', from: 0, to: 2 ** 40 }] };
      await assert.rejects(site.store.write(slot, write), (error) => storageCause(error) === 'conflict');
      victim.child.kill('SIGCONT');
      await waitFor('the frozen process knows that it is deposed', () =>
        victim.events.some((event) => event.kind === 'deposed' && event.zone === zone && event.epoch === epoch),
      );
    };
  },

  async nats({ site, dice }) {
    await site.nats.nodes[0].stop();
    await sleep(dice.between(0, MAX_OUTAGE_MS));
    await site.nats.nodes[0].start();
  },

  async postgres({ site, dice }) {
    await site.postgres.stop('immediate');
    await sleep(dice.between(0, MAX_OUTAGE_MS));
    await site.postgres.start();
  },

  /** Nobody can take the zone until the directory is back. */
  async killAndPostgres(trial, holder) {
    const mend = await MISHAPS.kill(trial, holder);
    await MISHAPS.postgres(trial);
    return mend;
  },

  /** What the victim had sent is lost with the server. */
  async killAndNats(trial, holder) {
    return (await Promise.all([MISHAPS.kill(trial, holder), MISHAPS.nats(trial)]))[0];
  },
};

/** Tries again while the pool drops the connections that a restart broke. */
async function whenBack(read) {
  let result;
  const isRead = () =>
    read().then(
      (value) => (result = [value]),
      (error) => assert.equal(storageCause(error), 'unavailable', error),
    );
  await until('PostgreSQL answers', isRead);
  return result[0];
}

const storedParts = ({ store }) => whenBack(() => readZoneParts({ store, executor: planned() }));

/** Checks the zones' parts, and returns each trader's zone. */
function audit(parts) {
  const owners = ownersIn(parts, 'Trader');
  assert.equal(owners.length, TRADERS, 'Every trader has one owner.');
  assert.equal(new Set(owners.map(({ key }) => key)).size, TRADERS, 'No trader has two.');
  const gold = owners.reduce((total, { valueOf }) => total + valueOf('gold'), 0);
  assert.equal(gold, GOLD, 'Gold is conserved.');
  return new Map(owners.map(({ key, zone }) => [key, zone]));
}

/**
 * `mishaps` lists names with the zone to strike. The site needs a process for each zone, and a standby. `onMishap` hears
 * how long after the harm began a new payment had run in every zone. The stored zones are audited at the end, and with
 * `auditsEach` after each mishap too, which replays their logs every time.
 */
export async function playThroughChaos(site, { seed, zones, mishaps, onMishap, auditsEach }) {
  const { store, bus } = site;
  const [program, dice] = [traders(), new Dice(seed)];
  const alone = await startedWorld(program, { seed, executor: planned() });
  await foundCluster(alone, { store, zones, replace: true });
  const heard = [];
  const client = await joinCluster({ store, bus, fromTick: 0, timeoutMs: 100_000, onTick: (tick) => heard.push(tick) });

  const payments = [];
  function pay() {
    const args = { from: dice.between(1, TRADERS), to: dice.between(1, TRADERS), gold: dice.between(1, 90) };
    payments.push(client.submit(payments.length, 'Pay', args));
    // A failure shows where the payments are awaited.
    payments.at(-1).catch(() => undefined);
    return payments.at(-1);
  }
  const waitFor = (what, isMet) => until(what, () => (assert.deepEqual(site.failures, []), isMet()));
  const timer = setInterval(pay, PAYMENT_EVERY_MS);
  try {
    const firstPlaces = audit(await storedParts(site));
    for (const [name, zone] of mishaps) {
      await waitFor('every process has joined', () => site.processes.every(({ events }) => events.length > 0));
      await pay();
      let holder;
      await waitFor('the zone has a holder', async () => (holder = (await whenBack(() => site.holders()))[zone]));
      const beganMs = performance.now();
      const mend = await MISHAPS[name]({ site, dice, waitFor }, holder);
      await pay();
      // The first may have met a tick that the victim had already played its part in.
      await pay();
      onMishap?.(name, zone, performance.now() - beganMs);
      await mend?.();
      if (auditsEach) audit(await storedParts(site));
    }
    clearInterval(timer);
    const receipts = await Promise.all(payments);

    // The other zones log a little after the lead, and each look at the store is a replay.
    await waitFor('play has gone on', () => heard.length > receipts.at(-1).tick + LOG_LAG_TICKS);
    let parts;
    await waitFor('every zone has logged the last payment', async () => {
      parts = await storedParts(site);
      return parts[0].tick > receipts.at(-1).tick;
    });
    const crossings = [...audit(parts)].filter(([key, zone]) => firstPlaces.get(key) !== zone).length;
    const end = await createWorld(program);
    end.restore(joinParts(parts));
    await waitFor('the client has heard as much', () => heard.length >= end.tick);
    const ran = heard.flatMap(({ tick, commands }) => commands.map(({ sender }) => [sender, tick]));
    const promised = receipts.map(({ tick }, sender) => [sender, tick]);
    assert.deepEqual(ran, promised, 'Each payment ran once, in order, in the tick of its receipt.');
    const refused = receipts.filter(({ refusal }) => refusal).length;
    assert.equal(end.global('Bank').payments, receipts.length - refused);
    while (alone.tick < end.tick) alone.step(heard[alone.tick].commands);
    assert.equal(end.hash(), alone.hash(), 'The cluster is where one process would be.');
    return { ticks: end.tick, payments: receipts.length, refused, crossings };
  } finally {
    clearInterval(timer);
    await client.close();
  }
}
