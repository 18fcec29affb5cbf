import v8 from 'node:v8';
import type { Arena, Executor } from '@tercio/core';
import { WORKLOADS } from '../workloads/workloads.js';
import { executorFor, startWorld, type Setup } from './tercio.js';
import type { Scene } from './trial.js';

const WARM_TICKS = 40;
const COUNTED_TICKS = 20;
const FOOTPRINT_TICKS = 3;

/** Bytes that a warm tick allocates on the JavaScript heap: its growth, plus whatever collections freed meanwhile. */
export async function allocationPerTick({ workload, layout, rows }: Scene): Promise<number> {
  const world = await startWorld(workload, WORKLOADS[workload](rows, layout), executorFor({}));
  for (let tick = 0; tick < WARM_TICKS; tick++) world.step();
  const profiler = new v8.GCProfiler();
  profiler.start();
  const before = v8.getHeapStatistics().used_heap_size;
  for (let tick = 0; tick < COUNTED_TICKS; tick++) world.step();
  let bytes = v8.getHeapStatistics().used_heap_size - before;
  for (const { beforeGC, afterGC } of profiler.stop().statistics)
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  world.close();
  return bytes / COUNTED_TICKS;
}

/** The most bytes that a world's arena held: its tables, effects, indices and scratch space. */
export async function arenaFootprint({ workload, layout, rows, ...setup }: Scene & Setup): Promise<number> {
  const executor = executorFor(setup);
  let arena: Arena | undefined;
  const watched: Executor = {
    ...executor,
    prepare(state) {
      arena = state.arena;
      return executor.prepare(state);
    },
  };
  const world = await startWorld(workload, WORKLOADS[workload](rows, layout), watched);
  for (let tick = 0; tick < FOOTPRINT_TICKS; tick++) world.step();
  const bytes = arena!.peakWords * Float64Array.BYTES_PER_ELEMENT;
  world.close();
  return bytes;
}
