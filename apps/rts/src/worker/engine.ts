import { createWorld, type Executor, type Program, type Snapshot, type World } from '@tercio/core';
import { FUNCTIONS, planner, type PlannerOptions } from '../composition/simulation.js';

/** Makes worlds under one planner, whose threads they share. A fault never stops them. */
export class Engine {
  private readonly executor: Executor;

  constructor(options: PlannerOptions) {
    this.executor = planner(options);
  }

  create(program: Program, seed?: number): Promise<World> {
    return createWorld(program, { seed, executor: this.executor, functions: FUNCTIONS, onFault: 'keep' });
  }

  async resume(program: Program, snapshot: Snapshot): Promise<World> {
    const world = await this.create(program);
    try {
      world.restore(snapshot);
      return world;
    } catch (error) {
      world.close();
      throw error;
    }
  }
}
