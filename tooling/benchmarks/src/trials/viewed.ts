import { mirror } from '@tercio/core/bitecs';
import { createWorld, query } from 'bitecs';
import { gather, type Column, type Simulation } from '../peers/kit.js';
import type { Start } from '../workloads/workload.js';
import type { WorkloadName } from '../workloads/workloads.js';
import { executorFor, startWorld } from './tercio.js';

/** Tercio with a bitECS view that follows each tick. Its state is read from the view, so that the view is what is checked. */
export async function viewedSimulation(workload: WorkloadName, start: Start): Promise<Simulation> {
  const world = await startWorld(workload, start, executorFor({}));
  const ecs = createWorld();
  const { components } = mirror(world, ecs);
  return {
    tick: () => void world.step(),
    state: () =>
      Object.keys(start.classes).flatMap((name) => {
        const { key, ...fields } = components[name]!;
        const columns = Object.values(fields).flatMap((field: Column | Record<string, Column>) =>
          ArrayBuffer.isView(field) ? field : Object.values(field as Record<string, Column>),
        );
        const entities = [...query(ecs, [components[name]])].sort((a, b) => key[a]! - key[b]!);
        return gather(entities, columns);
      }),
  };
}
