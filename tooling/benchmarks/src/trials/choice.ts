import { median } from '../frame/format.js';
import { WORKLOADS } from '../workloads/workloads.js';
import { executorFor, startWorld } from './tercio.js';
import type { Scene } from './trial.js';

export const FORCED = ['grid', 'range-tree', 'kd-tree'] as const;

export interface Choice extends Scene {
  readonly chosenMs: number;
  /** In the order of `FORCED`. */
  readonly forcedMs: readonly number[];
}

/** The worlds take turns at each tick, so that a change in the machine's speed falls on all alike. */
export async function compareChoice({ ticks, ...scene }: Scene & { readonly ticks: number }): Promise<Choice> {
  const start = WORKLOADS[scene.workload](scene.rows, scene.layout);
  const setups = [{}, ...FORCED.map((force) => ({ force }))];
  const worlds = await Promise.all(setups.map((setup) => startWorld(scene.workload, start, executorFor(setup))));
  const tickMs = worlds.map((): number[] => []);
  for (let tick = 0; tick < ticks; tick++) {
    for (const [place, world] of worlds.entries()) {
      const began = performance.now();
      world.step();
      tickMs[place]!.push(performance.now() - began);
    }
  }
  if (new Set(worlds.map((world) => world.hash())).size > 1) throw new Error('A forced index changed the state.');
  const [chosenMs, ...forcedMs] = tickMs.map((times) => median(times.slice(Math.ceil(ticks / 4))));
  return { ...scene, chosenMs: chosenMs!, forcedMs };
}
