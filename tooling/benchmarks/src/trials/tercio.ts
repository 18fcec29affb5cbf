import fs from 'node:fs';
import { createWorld, reference, type Executor, type World } from '@tercio/core';
import { grid } from '@tercio/index-grid';
import { kdTree } from '@tercio/index-kd-tree';
import { rangeTree } from '@tercio/index-range-tree';
import { planner, type PlannerOptions } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';
import type { Simulation } from '../peers/kit.js';
import type { Start } from '../workloads/workload.js';
import type { WorkloadName } from '../workloads/workloads.js';

const ROWS_PER_LOAD = 20_000;

export interface Setup extends Pick<PlannerOptions, 'backend' | 'threads' | 'force'> {
  /** The default is the planner with every index plugin. */
  readonly executor?: 'reference' | 'unindexed';
}

export function executorFor({ executor, ...options }: Setup): Executor {
  if (executor === 'reference') return reference();
  return planner({ indices: executor === 'unindexed' ? [] : [rangeTree(), grid(), kdTree()], threads: 1, ...options });
}

/** `more` is SGL to add to the workload's. */
export async function startWorld(workload: WorkloadName, start: Start, executor: Executor, more = ''): Promise<World> {
  const file = `${workload}.sgl`;
  const source = fs.readFileSync(new URL(`../../workloads/${file}`, import.meta.url), 'utf8');
  const world = await createWorld(compileOrThrow(source + more, { file }), { executor });
  world.load(start.globals);
  for (const [name, { count, row }] of Object.entries(start.classes)) {
    for (let first = 0; first < count; first += ROWS_PER_LOAD)
      world.load({ [name]: Array.from({ length: Math.min(ROWS_PER_LOAD, count - first) }, (_, i) => row(first + i)) });
  }
  return world;
}

export async function tercioSimulation(workload: WorkloadName, start: Start, setup: Setup): Promise<Simulation> {
  const world = await startWorld(workload, start, executorFor(setup));
  return {
    tick: () => void world.step(),
    state() {
      const { tables } = world.peek();
      const fields = Object.keys(start.classes).flatMap((name) => tables.find((table) => table.name === name)!.fields);
      return fields.flatMap(({ lanes }) => lanes);
    },
  };
}
