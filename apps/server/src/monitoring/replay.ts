import { replayWorld, type ReplayOptions } from '@tercio/core/storage';
import type { Sql } from '../database/database.js';
import { metricsOf, type MonitorPlan, type Sample } from './plan.js';
import { Sampler } from './sampler.js';
import { storeMixes, storeSamples } from './store.js';

/** Plays a save, and takes the samples that a live game would, but for its tick times. */
export async function sampleReplay(plan: MonitorPlan, options: Omit<ReplayOptions, 'beforeTick' | 'onTick'>) {
  const sampler = new Sampler(plan);
  try {
    const { world, recovery } = await replayWorld({
      ...options,
      onTick: async (world, result) => (await sampler.watch(world)).observe(result),
    });
    sampler.finish();
    world.close();
    return { samples: sampler.drain() ?? [], recovery };
  } finally {
    sampler.close();
  }
}

/** Puts samples in a server's tables, in place of that game's from the same ticks and of the same names. */
export function replaceSamples(
  sql: Sql,
  plan: MonitorPlan,
  gameId: string,
  samples: readonly Sample[],
  afterTick: number,
) {
  const names = metricsOf(plan).map(({ name }) => name);
  return sql.transaction().execute(async (sql) => {
    const old = sql.deleteFrom('samples').where('gameId', '=', gameId).where('tick', '>', afterTick);
    if (names.length > 0) await old.where('name', 'in', names).execute();
    await storeSamples(sql, plan, gameId, samples, Date.now());
    await storeMixes(sql, plan, gameId);
  });
}
