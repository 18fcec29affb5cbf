import { createWorld } from '@tercio/core';
import { peerSession, syncTest } from '@tercio/net-sync';
import { describe, expect, test } from 'vitest';
import { counterGame } from './net/counter.js';
import { expectAgreement, hold, Rig, shipOf, skirmish } from './net/rig.js';

function fidget(rig, frames, clients = rig.clients) {
  rig.run(frames, (frame) => hold(clients[frame % clients.length], [(frame % 3) - 1, 0], frame, true));
}

describe('peers', () => {
  test('eight play together, and a ninth is too many', async () => {
    const rig = await Rig.open('peer', { players: 8, conditions: { delayMs: 60, loss: 0.2 } });
    rig.ready();
    fidget(rig, 32);
    await expectAgreement(rig);
    await expect(Rig.open('peer', { players: 9 })).rejects.toThrow('2 to 8 players');
  });

  test.each([0, 6])('with no prediction and a delay of %i ticks they play in lockstep', async (inputDelayTicks) => {
    const rig = await Rig.open('peer', { client: { predictionTicks: 0, inputDelayTicks } });
    rig.ready();
    fidget(rig, 100);
    await expectAgreement(rig);
    for (const { session, of } of rig.clients) {
      expect([session.stats.rollbacks, session.tick]).toEqual([0, session.confirmedTick]);
      expect(session.tick).toBeGreaterThan(inputDelayTicks > 0 ? 150 : 20);
      expect(new Set(of('event').map(({ status }) => status))).toEqual(new Set(['confirmed']));
    }
  });

  test('one that is ahead, or whose clock runs fast, slows down until they are level', async () => {
    const rig = await Rig.open('peer', { present: 1 });
    await rig.join({ clock: { nowMs: () => 5000 + 1.03 * rig.network.nowMs() } });
    const [slow, fast] = rig.ready();
    const lead = () => fast.session.tick - slow.session.tick;
    slow.isPaused = true;
    rig.run(45);
    slow.isPaused = false;
    expect(lead()).toBeGreaterThan(15);
    rig.run(600);
    expect(Math.abs(lead())).toBeLessThanOrEqual(2);
  });

  test('they wait for a tab that is hidden for a minute, and nothing piles up', async () => {
    const rig = await Rig.open('peer', { client: { timeoutMs: 90_000 } });
    const [waiting, hidden] = rig.ready();
    hidden.isPaused = true;
    rig.run(3600);
    expect(waiting.session.tick - waiting.session.confirmedTick).toBe(20);
    expect(waiting.session.stats.backlogBytes).toBeLessThan(1000);
    hidden.isPaused = false;
    fidget(rig, 60);
    await expectAgreement(rig);
    expect([...waiting.of('interrupted'), ...waiting.of('resumed')]).toMatchObject([{ player: 2 }, { player: 2 }]);
    expect(shipOf(waiting, 2).stamp).toBe(59);
  });

  test('the others drop a silent one at one tick, though they last heard from it at different ticks', async () => {
    const rig = await Rig.open('peer', { players: 3, client: { timeoutMs: 1800 } });
    const [first, second, lost] = rig.ready();
    rig.network.setConditions({ loss: 1 }, ['p1', 'p3']);
    fidget(rig, 9, [lost]);
    const heal = rig.network.partition(['p3']);
    lost.isPaused = true;
    rig.run(120);
    expect(first.of('left')).toMatchObject([{ player: 3, tick: second.of('left')[0].tick }]);
    await expectAgreement(rig, [first, second]);
    expect(shipOf(first, 3)).toBeUndefined();
    heal();
    rig.network.setConditions({}, ['p1', 'p3']);
    lost.isPaused = false;
    rig.run(30);
    expect(lost.of('ended')).toMatchObject([{ reason: 'timeout' }]);
  });

  test('a desync report names the first tick, class, key and field', async () => {
    const rig = await Rig.open('peer', { present: 1 });
    const world = await rig.newWorld();
    const step = world.step.bind(world);
    world.step = (...args) => {
      const result = step(...args);
      if (result.tick === 30) world.put({ Ship: [{ ...world.row('Ship', 2), health: 5 }] });
      return result;
    };
    await rig.join({ world });
    rig.run(90);
    const difference = { class: 'Ship', key: 2, field: 'health', ours: '1000', theirs: '5' };
    const message = 'After tick 30, Ship.health of key 2 is 1000 here, but 5 for player 2.';
    expect(rig.clients[0].of('desync')).toEqual([{ kind: 'desync', player: 2, tick: 30, difference, message }]);
    expect(rig.clients[1].of('desync')).toMatchObject([{ tick: 30, difference: { ours: '5' } }]);
  });

  test('different starts are refused', async () => {
    const rig = await Rig.open('peer', { present: 1 });
    await rig.join({ world: await rig.newWorld({ seed: 8 }) });
    rig.run(30);
    for (const { of } of rig.clients) expect(of('ended')[0].message).toContain('Give both the same seed and rows.');
  });

  test('a spectator comes late, sees only confirmed ticks, and cannot play', async () => {
    const rig = await Rig.open('peer', { client: { maxSpectators: 1 } });
    const players = [...rig.ready()];
    fidget(rig, 60);
    const [watcher, extra] = [await rig.join({ spectator: true }), await rig.join({ spectator: true })];
    fidget(rig, 60, players);
    await expectAgreement(rig, [...players, watcher]);
    expect(watcher.session.tick).toBeGreaterThan(150);
    expect(watcher.session.stats.rollbacks).toBe(0);
    expect(() => hold(watcher, [1, 0])).toThrow('A spectator cannot give commands.');
    expect(extra.of('ended')).toMatchObject([{ reason: 'full' }]);
  });

  test('traffic depends on the commands, and not on the size of the world', async () => {
    async function sentBytes(drones, commandFrames) {
      const prepare = (world) => world.load({ Drone: Array.from({ length: drones }, () => ({})) });
      const rig = await Rig.open('peer', { prepare });
      rig.ready();
      fidget(rig, commandFrames);
      rig.run(40 - commandFrames);
      return rig.clients[0].session.stats.sentBytes;
    }
    expect(await sentBytes(500, 20)).toBe(await sentBytes(0, 20));
    expect(await sentBytes(0, 30)).toBeGreaterThan(await sentBytes(0, 20));
  });

  test('mistakes in setting up are named', async () => {
    const options = { transport: { receive: () => [] }, clock: { nowMs: () => 0 }, player: 1, peers: { 2: 'b' } };
    const world = await createWorld(skirmish);
    expect(() => peerSession(createWorld(skirmish), options)).toThrow('Await createWorld.');
    expect(() => peerSession(world, { ...options, clock: undefined })).toThrow('needs a clock');
    expect(() => peerSession(world, { ...options, inputDelayTicks: 1.5 })).toThrow('inputDelayTicks must be a whole');
    expect(() => peerSession(world, options).send('Hold', { held: { x: 1 } })).toThrow('Argument held must hold');
  });
});

describe.each(['peer', 'sequencer'])('a simulation from elsewhere, %s', (mode) => {
  test('rolls back, gets Join and Leave, and has each event first once', async () => {
    class CounterRig extends Rig {
      newWorld = async () => counterGame({ joinAndLeave: true });
    }
    const rig = await CounterRig.open(mode, { players: 3, conditions: { delayMs: 80, loss: 0.2 } });
    const [first, second, third] = rig.clients;
    rig.run(60);
    rig.run(40, (amount) => [first, second][amount % 2].session.send('Add', { amount }));
    third.session.close();
    rig.run(60);
    const [{ simulation }, log] = [counterGame(), rig.log()];
    while (simulation.tick < second.session.tick) simulation.step(log.get(simulation.tick) ?? []);
    expect(second.world.simulation.snapshot()).toEqual(simulation.snapshot());
    expect(simulation.snapshot().present).toHaveLength(2);
    expect(second.session.stats.rollbacks).toBeGreaterThan(0);
    expect(second.of('event').filter((event) => event.first)).toHaveLength(40);
  });
});

describe('the sync test', () => {
  test('passes a world, and leaves it as a plain run does', async () => {
    const [tested, plain] = [await createWorld(skirmish), await createWorld(skirmish)];
    const check = syncTest(tested, { depthTicks: 5 });
    const script = [
      [1, 2].map((sender) => ({ sender, name: 'Join', args: { secret: '' } })),
      [{ sender: 1, name: 'Hold', args: { held: [0.25, 0], firing: true, stamp: 0 } }],
    ];
    for (let tick = 0; tick < 40; tick++) {
      expect(check.step(script[tick])).toBeUndefined();
      plain.step(script[tick]);
    }
    expect(tested.dump()).toEqual(plain.dump());
    expect(tested.global('Score').hits).toBeGreaterThan(0);
  });

  test('finds state that a snapshot misses', () => {
    let unsaved = 0;
    const check = syncTest(counterGame({ flaw: (tick) => (tick === 3 ? unsaved++ : 0) }));
    const ticks = Array.from({ length: 4 }, () => check.step()?.tick);
    expect(ticks).toEqual([undefined, undefined, undefined, 3]);
  });
});
