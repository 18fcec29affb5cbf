import type { Kit, Simulation } from '../peers/kit.js';
import type { Start } from '../workloads/workload.js';
import type { WorkloadName } from '../workloads/workloads.js';
import type { Setup } from './tercio.js';

interface Contender {
  readonly label: string;
  /** Loads only its own modules, which count towards its memory and its time to the first tick. */
  create(workload: WorkloadName, start: Start): Promise<Simulation>;
}

function tercio(label: string, setup: Setup): Contender {
  return {
    label,
    create: async (workload, start) => (await import('./tercio.js')).tercioSimulation(workload, start, setup),
  };
}

function peer(label: string, loadKit: () => Promise<Kit>): Contender {
  return {
    label,
    async create(workload, start) {
      if (!start.peer) throw new Error(`${workload} has no hand-written form.`);
      return start.peer(await loadKit());
    },
  };
}

export const CONTENDERS = {
  tercio: tercio('Tercio, 1 thread', {}),
  threads: tercio('Tercio, 2 threads', { threads: 2 }),
  js: tercio('Tercio, js back end', { backend: 'js' }),
  viewed: {
    label: 'Tercio with a bitECS view',
    create: async (workload, start) => (await import('./viewed.js')).viewedSimulation(workload, start),
  } satisfies Contender,
  reference: tercio('Reference executor', { executor: 'reference' }),
  unindexed: tercio('Planner, no index plugin', { executor: 'unindexed' }),
  hand: peer('Hand-written', async () => (await import('../peers/kit-arrays.js')).arraysKit),
  bitecs: peer('bitECS, flatbush', async () => (await import('../peers/kit-bitecs.js')).bitecsKit()),
  koota: peer('Koota', async () => (await import('../peers/kit-koota.js')).kootaKit()),
};

export type ContenderName = keyof typeof CONTENDERS;
