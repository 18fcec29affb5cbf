import { loadWorld, startSaving } from '@tercio/core/storage';
import { executorFor, startWorld } from '../trials/tercio.js';
import { WORKLOADS } from '../workloads/workloads.js';
import { storeOf, type Database } from './databases.js';
import { applyLoad, type Load, type Pay, type Throughput } from './load.js';

export interface CommandTrial extends Load {
  readonly database: Database;
  /** The time between ticks. */
  readonly tickMs: number;
}

export async function measureCommands(trial: CommandTrial): Promise<Throughput> {
  const world = await startWorld('bank', WORKLOADS.bank(trial.accounts), executorFor({}));
  const store = storeOf(trial.database);
  const saver = await startSaving(world, { store });
  const pay: Pay = async (payment, client) => !(await saver.submit(client, 'Pay', payment)).refusal;
  const ticking = setInterval(() => saver.hasRoom && world.step(), trial.tickMs);
  const { paid, ...throughput } = await applyLoad(pay, trial).finally(() => clearInterval(ticking));
  await saver.durable();
  saver.abandon();

  const { world: recovered } = await loadWorld(world.program, { store, executor: executorFor({}) });
  if (recovered.hash() !== world.hash() || recovered.global('Ledger').payments !== paid)
    throw new Error(`The world recovered from ${trial.database.name} lacks acknowledged payments.`);
  await store.close();
  return throughput;
}
