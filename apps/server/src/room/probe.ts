import type { World } from '@tercio/core';
import type { MonitorPlan } from '../monitoring/plan.js';
import { Sampler } from '../monitoring/sampler.js';

/** Watches a game from inside its room. What `drain` gives reaches the listeners as a beat's `samples`. */
export type Probe = Pick<Sampler, 'observe' | 'finish' | 'drain' | 'close'>;

/** `plan` is the `probe` of the server's `Rooms`. */
export async function openProbe(world: World, plan: unknown): Promise<Probe | undefined> {
  return plan ? new Sampler(plan as MonitorPlan, { nowMs: () => performance.now() }).watch(world) : undefined;
}
