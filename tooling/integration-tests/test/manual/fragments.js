// Listings that leave out their setting. Each entry supplies it, and checks that the listing does what its page says.
import fs from 'node:fs';
import path from 'node:path';
import { createWorld } from '@tercio/core';
import { mirror } from '@tercio/core/bitecs';
import { memoryStore } from '@tercio/core/storage';
import { grid } from '@tercio/index-grid';
import { rangeTree } from '@tercio/index-range-tree';
import * as net from '@tercio/net-sync';
import { simulatedNetwork } from '@tercio/net-sync/simulated';
import { planner } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';
import * as bitecs from 'bitecs';
import { expect } from 'vitest';
import { main } from '../../../../apps/cli/src/main.js';
import { ROOT } from '../packaging/published.js';
import { listing } from './pages.js';

const source = `
  enum Kind { Knight, Archer }
  event Held(int player);
  class Unit {
    State: int player; Kind kind; vec2 pos, goal; number health = 100;
    Effects: number damage : SUM;
    Update: pos = pos + goal; health = health - damage;
  }
  command Move(Set<Unit> units, vec2 to) { over u in units { set u.goal = to; } }
  command Hold(vec2 direction, bool firing) { emit Held(sender); }
  start { over i in range(7) { spawn Unit { pos = (10 * i, 0), health = 25 * i }; } }`;
const game = compileOrThrow(source);

async function started(program = game) {
  const world = await createWorld(program);
  world.step();
  return world;
}

/** A simulated network, and a function that lets three seconds pass on it. */
function network() {
  const clock = simulatedNetwork({ seed: 1, delayMs: 20 });
  function play(...updates) {
    for (let frame = 0; frame < 180; frame++) {
      clock.advance(16);
      for (const update of updates) update();
    }
  }
  return { clock, play, ...net };
}

async function passesAll(run, given) {
  const checks = [];
  await run({ ...given, test: (name, check) => checks.push(check) });
  expect(checks.length).toBeGreaterThan(5);
  for (const check of checks) await check();
}

/** By page, then by words of the listing. `run(given)` runs it with those names in scope, and returns its own names. */
export const FRAGMENTS = {
  bitecs: {
    async 'const Selected'(run) {
      const [world, shown] = [await started(), new Set()];
      await run({ world, sprites: shown });
      expect(shown.size).toBe(7);
      expect(world.rows('Unit').map(({ goal }) => goal[0])).toEqual([0, 0, 0, 40, 40, 40, 40]);
    },
    async 'follow: false'(run) {
      const world = await started();
      const { view } = await run({ mirror, world, ecs: bitecs.createWorld(), identify: () => undefined });
      world.step();
      expect(view.tick).toBe(1);
    },
    async 'In the worker'(run) {
      const [world, worker, sent, ecs] = [await started(), {}, [], bitecs.createWorld()];
      await run({ mirror, world, ecs, worker, postMessage: (data) => sent.push(structuredClone(data)) });
      for (const data of [...sent, ...sent]) worker.onmessage({ data });
      expect(bitecs.getAllEntities(ecs)).toHaveLength(7);
    },
    async fixedStep(run) {
      const [world, ecs, drawn] = [await started(), bitecs.createWorld(), new Map()];
      const view = mirror(world, ecs);
      let now = 0;
      const page = { performance: { now: () => now }, requestAnimationFrame() {}, draw: (eid, x) => drawn.set(eid, x) };
      const { frame } = await run({ ...bitecs, ...view.components, ...page, world, ecs });
      world.send(1, 'Move', { units: [1], to: [8, 0] });
      frame();
      now += 1500 / game.tickrate;
      frame();
      expect(drawn.get(view.entityOf(1))).toBeCloseTo(4);
    },
  },
  formats: {
    async encodeSnapshot(run) {
      const world = await started();
      const hash = world.hash();
      await run({ world });
      expect(world.hash()).toBe(hash);
    },
  },
  'index-plugins': {
    async 'function total'(run, { importOf }) {
      const { default: pairs } = await importOf();
      expect(pairs().name).toBe('pairs');
    },
    async indexConformance(run, { write }) {
      write('pairs.js', listing('index-plugins', 'function total').code);
      await passesAll((given) => run(given, { without: 'node:test' }));
    },
    async indexContext(run) {
      expect((await run({})).context.floats(4)).toBeGreaterThanOrEqual(0);
    },
  },
  navigation: {
    async findPath(run) {
      const { length, points, reachesGoal } = await run({ walls: [{ a: [20, -5], b: [20, 30] }] });
      expect([points.at(-1), reachesGoal]).toEqual([[40.5, 12.5], true]);
      expect(length).toBeGreaterThan(45);
    },
  },
  networking: {
    async playSound(run) {
      const { clock, play, ...given } = network();
      const [world, sounds] = [await started(), []];
      const server = net.sequencer(net.describeGame(world), { transport: clock.transport('server'), clock });
      const { frame } = await run({
        ...{ ...given, world, mirror, ecs: bitecs.createWorld(), draw() {}, requestAnimationFrame() {} },
        webSocketClient: () => clock.transport('client'),
        performance: { now: () => clock.nowMs() },
        playSound: ({ name }) => sounds.push(name),
      });
      play(() => server.update(), frame);
      expect(sounds).toEqual(['Held']);
    },
    async webRtcRoom(run) {
      const { play, ...given } = network();
      const join = async (player) => {
        const room = { player, peers: { 1: 'a', 2: 'b' }, transport: given.clock.transport('ab'[player - 1]) };
        return (await run({ ...given, world: await started(), webRtcRoom: async () => room })).session;
      };
      const sessions = [await join(1), await join(2)];
      play(...sessions.map((session) => () => session.update()));
      expect(sessions[0].confirmedTick).toBeGreaterThan(20);
    },
    async describeGame(run) {
      const { play, ...given } = network();
      const { clock } = given;
      const timers = [];
      const webSocketServer = async () => clock.transport('server');
      await run({ ...given, world: await started(), webSocketServer, setInterval: (tick) => timers.push(tick) });
      const client = net.sequencerClient(await started(), { transport: clock.transport('client'), clock });
      play(...timers, () => client.update());
      expect(client.confirmedTick).toBeGreaterThan(20);
    },
    async 'session.picture()'(run) {
      const { clock, play, ...given } = network();
      const [theirs, pictures] = [await started(), []];
      const { server, session } = await run({
        ...{ ...given, clock, world: await started(), transport: clock.transport('client') },
        // The listing's two halves run on two machines.
        authoritativeServer: (_, options) =>
          net.authoritativeServer(theirs, { ...options, transport: clock.transport('server') }),
        view: { update: (picture) => pictures.push(picture) },
      });
      play(
        () => server.update(),
        () => session.update(),
      );
      expect(pictures).toHaveLength(1);
      expect(session.picture().tick).toBeGreaterThan(20);
    },
    async 'const compensate'(run) {
      const past = await started(compileOrThrow(source + listing('networking', 'command Aim').code));
      const { compensate } = await run({});
      expect(compensate.Shoot({ args: { at: [20, 0.5] } }, past)).toEqual({ at: [20, 0.5], unit: 3 });
    },
  },
  persistence: {
    storeConformance: (run) =>
      passesAll(run, {
        newDatabase() {
          const slots = new Map();
          return () => memoryStore(slots);
        },
      }),
  },
  threads: {
    async 'rangeTree(), grid()'(run) {
      const { world } = await run({ createWorld, game, planner, rangeTree, grid });
      world.step();
      expect(world.hash()).toBe((await started()).hash());
      world.close();
    },
  },
  tools: {
    async 'world.load(start)'(run, { folder }) {
      fs.cpSync(path.join(ROOT, 'examples/duel'), folder, { recursive: true });
      const quiet = { write() {} };
      expect(await main(['build', folder], { stdout: quiet, stderr: quiet })).toBe(0);
      const { world } = await run({ createWorld, planner, rangeTree, grid });
      expect(world.step().refusals).toEqual([]);
      expect(world.row('Unit', 2).target).toBe(1);
      world.close();
    },
    async compileQuery(run) {
      const { rule, value } = await run({ world: await started(), source, commands: [] });
      expect([rule.at.line, value]).toEqual([7, 75]);
    },
  },
};
