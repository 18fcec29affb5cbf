import { createWorld, decodeSnapshot, encodeSnapshot } from '@tercio/core';
import { compileOrThrow } from '@tercio/sgl-lang';
import { afterAll, expect } from 'vitest';
import { Executors, PLUGINS } from '../planner/setups.js';

const indices = PLUGINS.map(({ name }) => name);
export const SETUPS = [
  { indices, backend: 'wasm', threads: 1 },
  { indices, backend: 'js', threads: 1, force: 'range-tree' },
  { indices, backend: 'wasm', threads: 2, force: 'grid' },
];

export const executors = new Executors();
afterAll(() => executors.close());

/**
 * Plays a game on the reference, and gives the events of each tick and the world. Every setup of the planner must then
 * give the same events and bits in each tick, both straight through and from the bytes of the reference's last snapshot.
 */
export async function everywhere(game, { rows = {}, ticks = 1, commands = {}, setups = SETUPS, ...options } = {}) {
  const program = typeof game === 'string' ? compileOrThrow(game) : game;
  const world = await createWorld(program, options);
  world.load(rows);
  const step = (each, tick) => ({ ...each.step(commands[tick]), hash: each.hash() });
  const saves = [];
  const results = Array.from({ length: ticks }, (_, tick) => {
    saves.push(encodeSnapshot(world.snapshot()));
    return step(world, tick);
  });
  for (const setup of setups) {
    const other = await createWorld(program, { ...options, executor: await executors.get(setup) });
    other.load(rows);
    for (let tick = 0; tick < ticks; tick++) expect(step(other, tick), JSON.stringify(setup)).toEqual(results[tick]);
    for (let tick = ticks - 1; tick >= 0; tick -= Math.ceil(ticks / 40)) {
      other.restore(decodeSnapshot(saves[tick]));
      expect(step(other, tick), `from the snapshot of tick ${tick}`).toEqual(results[tick]);
    }
    other.close();
  }
  return { world, results, events: results.map(({ events }) => events.map(({ args }) => Object.values(args))) };
}
