import { createWorld } from '@tercio/core';
import { bsp } from '@tercio/index-bsp';
import { grid } from '@tercio/index-grid';
import { kdTree } from '@tercio/index-kd-tree';
import { potentialField } from '@tercio/index-potential-field';
import { rangeTree } from '@tercio/index-range-tree';
import { planner } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';
import { POND, SWARM } from './game.js';

const TICKS = 400;
const SWARM_TICKS = 3;
/** A hash is kept this often, so that a failure shows where the engines parted. */
const TICKS_PER_HASH = 50;
/** An engine's runs force each index between them, and so between them run each index's code. */
const ONE_THREAD = [
  { backend: 'wasm', force: 'range-tree', threads: 1 },
  { backend: 'js', force: 'kd-tree', threads: 1 },
  { backend: 'wasm', force: 'grid', threads: 1 },
];
/** With `threadedRows` at 0 every job has a slice that only the worker may run. */
const TWO_THREADS = [
  { backend: 'wasm', force: 'grid', threads: 2, threadedRows: 0 },
  { backend: 'js', force: 'range-tree', threads: 2, threadedRows: 0 },
];

export const allIndices = () => [rangeTree(), grid(), kdTree()];
export const functions = [...bsp(), potentialField()];

/** Compiles and plays the games. With no executor, on the reference. */
export async function play(executor) {
  const swarm = await createWorld(compileOrThrow(SWARM), { seed: 2007, executor, functions });
  while (swarm.tick < SWARM_TICKS) swarm.step();
  const world = await createWorld(compileOrThrow(POND, { functions }), { seed: 2007, executor, functions });
  const hashes = [];
  while (world.tick < TICKS) {
    world.step();
    if (world.tick % TICKS_PER_HASH === 0) hashes.push(world.hash());
  }
  const outcome = {
    fingerprint: world.fingerprint,
    hashes,
    swarm: swarm.hash(),
    pond: world.global('Pond'),
    fish: world.count('Fish'),
  };
  world.close();
  swarm.close();
  return outcome;
}

/** Plays the game under each of the planner's settings, and says which indices and how many threads did the work. */
export async function playPlanned({ threaded, indices = allIndices(), spawnWorker }) {
  const runs = [];
  for (const settings of threaded ? [...ONE_THREAD, ...TWO_THREADS] : ONE_THREAD) {
    const used = new Set();
    let threadsAtEnd = 0;
    const profile = (operators) => {
      for (const { index } of operators) used.add(index);
      threadsAtEnd = Math.max(...operators.map(({ threads }) => threads));
    };
    const outcome = await play(planner({ indices, spawnWorker, profile, ...settings }));
    runs.push({ settings, outcome, threadsAtEnd, usedForcedIndex: used.has(settings.force) });
  }
  return runs;
}
