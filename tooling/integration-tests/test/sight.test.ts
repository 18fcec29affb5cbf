import fs from 'node:fs';
import { createWorld } from '@tercio/core';
import { bsp } from '@tercio/index-bsp';
import { planner, planProgram } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';
import { afterAll, expect, test } from 'vitest';
import { SCENES, sceneOf } from '../../../packages/index-bsp/test/scenes.js';
import { difference } from './planner/compare.js';
import { chosenSeeds } from './planner/property.js';
import { Executors, PLUGINS } from './planner/setups.js';

// Workers load built packages, so the thread that starts them must too.
const built = await import(new URL('../../../packages/index-bsp/dist/index.js', import.meta.url).href);
const executors = new Executors();
afterAll(() => executors.close());

const DISC = 'dist(u.pos, pos) <= reach';
const BOX = 'abs(u.pos.x - pos.x) <= reach && abs(u.pos.y - pos.y) <= reach';
const QUERIES = [
  `COUNT(u in Unit where u != me && ${DISC} && visible(pos, u.pos, Wall))`,
  `SUM(u in Unit where visible(u.pos, pos, shut()) && u.team != team && ${BOX}, u.key)`,
  `SUM(u in Unit where u.team == team && ${BOX} && visible(pos, u.pos, shut()), sin(u.key * key))`,
  `COUNT(u in Unit where ${DISC})`,
  `COUNT(u in Unit where visible(pos, u.pos, Wall))`,
  `COUNT(u in Unit where ${DISC} && visible(pos, u.aim, Wall))`,
  `COUNT(u in Unit where u.pos.x >= pos.x && visible(pos, u.pos / u.team, Wall))`,
  `COUNT(u in Unit where ${DISC} && visible(pos / team, u.pos, Wall))`,
  `COUNT(u in Unit where ${DISC} && !visible(pos, u.pos, Wall) && visible((pos.x, u.pos.y), u.pos, shut()))`,
  `ARGMIN(u in Unit where u.team != team && visible(pos, u.pos, Wall), dist(u.pos, pos)).key`,
  `SUM(LOWEST(3, u in Unit where ${DISC} && visible(pos, u.pos, shut()), dist(u.pos, pos)).key)`,
  `team == 1 && visible(pos, aim, Wall) ? 1 : 0`,
  `key < 3 && visible(pos, aim, all (w in Wall where w.key mod 3 == team)) ? 1 : 0`,
  `firstHit(pos, aim, shut()).x`,
  `firstHit(pos, aim, shut()).y`,
  'watchers',
];
const SOURCE = `
  class Wall { State: vec2 a, b; bool open; Update: open = tick == 1 && key mod 4 == 0; }
  function shut() = all (w in Wall where !w.open);
  class Unit {
    State: vec2 pos, aim; int team; number reach; number ${QUERIES.map((_, i) => `result${i}`).join(', ')};
    Effects: number watchers : SUM;
    Update: ${QUERIES.map((query, i) => `result${i} = ${query};`).join('\n')}
  }
  script Unit { over u in Unit where dist(u.pos, me.pos) <= me.reach && visible(me.pos, u.pos, Wall) { u.watchers = me.key; } }`;
const program = compileOrThrow(SOURCE, { functions: bsp() });

function startOf(seed) {
  const scenes = Object.values(SCENES);
  const { point, walls } = sceneOf(scenes[seed % scenes.length], seed, [14, 30, 0, 8][seed % 4]);
  const size = Math.max(...point(), ...point());
  const unit = (_, i) => ({ key: i + 1, pos: point(), aim: point(), team: i % 3, reach: (size / 8) * (i % 5) });
  return {
    Unit: Array.from({ length: seed % 3 === 0 ? 70 : 30 }, unit),
    Wall: walls.map((wall, i) => ({ ...wall, key: 1000 + i })),
  };
}

/** Doors open in the second tick, and then the world goes back to when they were shut. */
async function play(start, executor, functions = bsp()) {
  const world = await createWorld(program, { executor, functions });
  world.load(start);
  world.step();
  const shut = world.snapshot();
  world.step();
  world.step();
  const states = [world.dump()];
  world.restore(shut);
  world.step();
  states.push(world.dump());
  world.close();
  return states;
}

test.each(chosenSeeds(9))('sight on scene %i gives the bits of the reference', async (seed) => {
  const start = startOf(seed);
  const expected = await play(start);
  const indices = PLUGINS.map(({ name }) => name);
  for (const setup of [
    { indices, force: 'grid', backend: 'wasm', threads: 1 },
    { indices, force: seed % 2 ? 'kd-tree' : 'partition', backend: 'js', threads: 1 },
    ...(seed % 3 === 0 ? [{ indices, force: 'grid', backend: 'wasm', threads: 3 }] : []),
  ]) {
    const actual = await play(start, await executors.get(setup), setup.threads > 1 ? built.bsp() : bsp());
    expect(difference(expected, actual), JSON.stringify(setup)).toBeUndefined();
  }
});

const COUNTING = compileOrThrow(
  `class Wall { State: vec2 a, b; bool open; Update: open = tick >= 2 && key == 1; }
   class Unit {
     State: vec2 pos; number reach; int seen;
     Update: seen = COUNT(u in Unit where ${DISC} && visible(pos, u.pos, all (w in Wall where !w.open)));
   }`,
  { functions: bsp() },
);

async function counting(scene, units, reach, functions, executor = planner({ indices: PLUGINS, threads: 1 })) {
  const { point, walls } = sceneOf(scene, 1, 60);
  const world = await createWorld(COUNTING, { executor, functions });
  world.load({ Wall: walls });
  world.load({ Unit: Array.from({ length: units }, () => ({ pos: point(), reach })) });
  return world;
}

test.each(Object.entries(SCENES).slice(0, 4))('a crowd among %s is sifted as single rays see it', async (_, scene) => {
  const [visible] = bsp();
  const unsifted = { ...visible, indexed: { ...visible.indexed, sieve: undefined } };
  const hashes = [];
  for (const [functions, executor] of [
    [[unsifted]],
    [[visible]],
    [built.bsp(), await executors.get({ indices: ['grid'], threads: 2 })],
  ]) {
    const world = await counting(scene, 800, 9, functions, executor);
    world.step();
    hashes.push(world.hash());
    world.close();
  }
  expect(new Set(hashes).size).toBe(1);
});

test('the tree is built only when the walls change, and few single rays are cast', async () => {
  const [visible] = bsp();
  const counts = { build: 0, call: 0 };
  const counted =
    (name) =>
    (...args) => (counts[name]++, visible.indexed[name](...args));
  const indexed = { ...visible.indexed, build: counted('build'), call: counted('call') };
  const world = await counting(SCENES['short walls'], 1000, 9, [
    { ...visible, indexed: { ...indexed, tasks: { ...indexed.tasks, call: indexed.call } } },
  ]);
  const builds = Array.from({ length: 6 }, () => (world.step(), counts.build));
  const seen = world.dump().Unit.reduce((total, unit) => total + unit.seen, 0);
  world.close();
  expect(builds).toEqual([1, 1, 1, 2, 2, 2]);
  expect(counts.call / 6).toBeLessThan(seen / 20);
});

test('scripts, rules and both functions share one tree for each set of walls', async () => {
  let builds = 0;
  const build = (...args) => (builds++, bsp()[0].indexed.build(...args));
  const functions = bsp().map((plugin) => ({ ...plugin, indexed: { ...plugin.indexed, build } }));
  const world = await createWorld(program, { functions, executor: planner({ indices: PLUGINS, threads: 1 }) });
  world.load(startOf(1));
  const totals = Array.from({ length: 5 }, () => (world.step(), builds));
  world.close();
  // Only in the third tick are the shut walls fewer than all of them.
  expect(totals).toEqual([1, 1, 2, 2, 2]);
});

test('the plan shows the sieve in the words of the script', () => {
  const lines = planProgram(program, bsp()).operators.flatMap(({ text, details }) => [text, ...details]);
  expect(lines).toContain('the index for visible over Wall');
  expect(lines).toContain('sieve: visible(me.pos, u.pos, Wall)');
});

test('the sentries see one another, and nobody leaves the building', async () => {
  const source = fs.readFileSync(new URL('../../../examples/sentries/game.sgl', import.meta.url), 'utf8');
  const functions = bsp();
  const executor = planner({ indices: PLUGINS, threads: 1 });
  const world = await createWorld(compileOrThrow(source, { functions }), { functions, executor });
  while (world.tick < 150) world.step();
  const { Unit: units, Wall: walls } = world.dump();
  world.close();
  expect(new Set(walls.filter(({ isDoor }) => isDoor).map(({ open }) => open)).size).toBe(2);
  expect(new Set(units.map(({ seenBy }) => seenBy > 0)).size).toBe(2);
  expect(units.flatMap(({ pos }) => pos).filter((at) => at <= 0 || at >= 240)).toEqual([]);
});
