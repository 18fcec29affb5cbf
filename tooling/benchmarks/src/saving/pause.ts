import { setImmediate } from 'node:timers/promises';
import { encodeSnapshot, hashSnapshot } from '@tercio/core';
import { readSave, startSaving } from '@tercio/core/storage';
import { median } from '../frame/format.js';
import { executorFor, startWorld } from '../trials/tercio.js';
import { WORKLOADS, type WorkloadName } from '../workloads/workloads.js';
import { storeOf, type Database } from './databases.js';

export interface PauseTrial {
  readonly database: Database;
  readonly workload: WorkloadName;
  readonly rows: number;
  readonly checkpoints: number;
}

export interface Pause {
  readonly bytes: number;
  readonly pauseMs: number;
  readonly worstPauseMs: number;
  /** The longest turn of the event loop while one checkpoint is written. */
  readonly turnMs: number;
  readonly durableMs: number;
  readonly recoveryMs: number;
}

export async function measurePause({ database, workload, rows, checkpoints }: PauseTrial): Promise<Pause> {
  const world = await startWorld(workload, WORKLOADS[workload](rows, 'spread'), executorFor({}));
  const store = storeOf(database);
  const saver = await startSaving(world, { store, checkpointEveryTicks: Infinity });
  const [pauses, turns, totals]: [number[], number[], number[]] = [[], [], []];
  for (let round = 0; round < checkpoints; round++) {
    world.step();
    const beganMs = performance.now();
    const written = saver.checkpoint().then(() => true);
    let [lastMs, longestMs] = [performance.now(), 0];
    pauses.push(lastMs - beganMs);
    for (let isWritten = false; !isWritten; lastMs = performance.now()) {
      isWritten = await Promise.race([written, setImmediate(false)]);
      longestMs = Math.max(longestMs, performance.now() - lastMs);
    }
    turns.push(longestMs);
    totals.push(lastMs - beganMs);
  }
  saver.abandon();

  const beganMs = performance.now();
  const { snapshot, recovery } = await readSave({ store });
  const recoveryMs = performance.now() - beganMs;
  if (recovery.ticks > 0 || hashSnapshot(snapshot) !== world.hash())
    throw new Error(`The last checkpoint in ${database.name} is not the world's state.`);
  await store.close();
  return {
    bytes: encodeSnapshot(snapshot).length,
    pauseMs: median(pauses),
    worstPauseMs: Math.max(...pauses),
    turnMs: median(turns),
    durableMs: median(totals),
    recoveryMs,
  };
}
