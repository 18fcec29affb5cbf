import type { Sql } from '../database/database.js';
import type { Limits } from '../limits.js';
import { WORLD_ID } from '../rooms/world.js';
import { streamsOf, TICK_TIME, type MonitorPlan, type Sample } from './plan.js';
import type { SampledReplay } from './replay.js';
import { labelOf } from './tally.js';

/** Both databases take some 30,000 parameters in a statement. */
const ROWS_PER_INSERT = 500;
/** An army's shares are rounded to tenths, so that like armies count together. */
const MIX_PARTS = 10;

/** Writes each sample to the streams of its audiences. A tick that is run again after a crash keeps its first rows. */
export async function storeSamples(
  sql: Sql,
  plan: MonitorPlan,
  gameId: string,
  samples: readonly Sample[],
  nowMs: number,
) {
  const storedAtMs = Math.floor(nowMs);
  const rows = samples.flatMap((sample) =>
    streamsOf(plan, sample.name).map((audience) => ({ ...sample, gameId, audience, storedAtMs })),
  );
  for (let from = 0; from < rows.length; from += ROWS_PER_INSERT) {
    const some = rows.slice(from, from + ROWS_PER_INSERT);
    await sql
      .insertInto('samples')
      .values(some)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

/** Such as `Archer 40%, Knight 60%`. The shares total 100%: the greatest remainders are the ones rounded up. */
export function mixOf(totals: readonly { readonly label: string; readonly total: number }[]): string {
  const whole = totals.reduce((sum, { total }) => sum + total, 0);
  const shares = totals
    .map(({ label, total }) => ({
      label,
      exact: (MIX_PARTS * total) / whole,
      parts: Math.floor((MIX_PARTS * total) / whole),
    }))
    .sort((a, b) => (a.label < b.label ? -1 : 1));
  const spare = shares.reduce((left, { parts }) => left - parts, MIX_PARTS);
  for (const share of shares.toSorted((a, b) => (b.exact % 1) - (a.exact % 1)).slice(0, spare)) share.parts++;
  return shares.flatMap(({ label, parts }) => (parts > 0 ? [`${label} ${(100 * parts) / MIX_PARTS}%`] : [])).join(', ');
}

/** Sums up each player's army over a match that has ended. It outlasts the samples. */
export async function storeMixes(sql: Sql, plan: MonitorPlan, matchId: string): Promise<void> {
  if (plan.mix === undefined) return;
  const totals = await sql
    .selectFrom('samples')
    .innerJoin('matchPlayers', (join) =>
      join.onRef('matchId', '=', 'gameId').onRef('matchPlayers.player', '=', 'samples.player'),
    )
    .select(['samples.player', 'label', (q) => q.fn.sum<number>('value').as('total')])
    .where((q) => q.and({ gameId: matchId, audience: streamsOf(plan, plan.mix!)[0]!, name: plan.mix! }))
    .where('value', '>', 0)
    .groupBy(['samples.player', 'label'])
    .execute();
  for (const player of new Set(totals.map((each) => each.player))) {
    const mix = mixOf(totals.filter((each) => each.player === player));
    const row = sql.insertInto('armyMixes').values({ matchId, player, mix });
    await row.onConflict((conflict) => conflict.columns(['matchId', 'player']).doUpdateSet({ mix })).execute();
  }
}

/** Does so for the matches that lack a mix and still have samples, as when the server died just as they ended. */
export async function storeMissingMixes(sql: Sql, plan: MonitorPlan, sinceMs: number): Promise<void> {
  if (plan.mix === undefined) return;
  const matches = await sql
    .selectFrom('matches')
    .select('id')
    .where('status', '=', 'finished')
    .where('endedAtMs', '>', Math.floor(sinceMs))
    .where('id', 'not in', sql.selectFrom('armyMixes').select('matchId'))
    .execute();
  for (const { id } of matches) await storeMixes(sql, plan, id);
}

/**
 * Puts a replay's samples in a server's tables, and gives the id of their game. If `slot` is that of one of the server's
 * own games, they replace its samples of the same ticks, but for the tick times. Any other replay is listed under `title`.
 */
export function storeReplay(
  sql: Sql,
  plan: MonitorPlan,
  replay: SampledReplay,
  { title, slot, nowMs }: { readonly title: string; readonly slot?: string; readonly nowMs: number },
): Promise<string> {
  const { samples, firstTick, lastTick, tickrate, hash } = replay;
  const storedAtMs = Math.floor(nowMs);
  return sql.transaction().execute(async (sql) => {
    const match =
      slot !== undefined && (await sql.selectFrom('matches').select('id').where('id', '=', slot).executeTakeFirst());
    const isOwn = Boolean(match) || slot === WORLD_ID;
    const id = isOwn ? slot! : `replay-${hash}`;
    const ofGame = sql.deleteFrom('samples').where('gameId', '=', id).where('name', '!=', TICK_TIME);
    await (isOwn ? ofGame.where('tick', '>', firstTick).where('tick', '<=', lastTick) : ofGame).execute();
    await storeSamples(sql, plan, id, samples, storedAtMs);
    if (match) await storeMixes(sql, plan, id);
    const row = { id, title: labelOf(title), ticks: lastTick, tickrate, storedAtMs };
    if (!isOwn)
      await sql
        .insertInto('replays')
        .values(row)
        .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
        .execute();
    return id;
  });
}

/** Deletes the oldest samples: of each of these games, and then of all. */
export async function pruneSamples(sql: Sql, gameIds: Iterable<string>, limits: Limits, nowMs: number): Promise<void> {
  for (const gameId of gameIds) {
    const newest = sql.selectFrom('samples').select('tick').where('gameId', '=', gameId).orderBy('tick', 'desc');
    const past = await newest.limit(1).offset(limits.samplesPerGame).executeTakeFirst();
    if (past) await sql.deleteFrom('samples').where('gameId', '=', gameId).where('tick', '<=', past.tick).execute();
  }
  const newest = sql.selectFrom('samples').select('storedAtMs').orderBy('storedAtMs', 'desc');
  const past = await newest.limit(1).offset(limits.samples).executeTakeFirst();
  const lastMs = Math.max(past?.storedAtMs ?? -Infinity, Math.floor(nowMs) - limits.sampleMs);
  for (const table of ['samples', 'replays'] as const)
    await sql.deleteFrom(table).where('storedAtMs', '<=', lastMs).execute();
}
