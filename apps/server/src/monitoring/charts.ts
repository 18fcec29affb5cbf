import { sql as raw } from 'kysely';
import type { Sql } from '../database/database.js';
import { metricsOf, MONITOR_LIMITS, PROBLEMS, TICK_TIME, type MonitorPlan } from './plan.js';
import type { Chart, Series } from './shapes.js';

/** A long game's samples are merged until a series has about this many. */
const POINTS = 400;

/** One audience's stream of one game, ready to draw. */
export async function readCharts(sql: Sql, plan: MonitorPlan, gameId: string, audience: string, tickrate: number) {
  const stream = sql.selectFrom('samples').where('gameId', '=', gameId).where('audience', '=', audience);
  const { first, last } = await stream
    .select(({ fn }) => [fn.min<number | null>('tick').as('first'), fn.max<number | null>('tick').as('last')])
    .executeTakeFirstOrThrow();
  if (first === null || last === null) return { charts: [], problems: [] };

  const builtIn = { name: TICK_TIME, title: 'Tick time, ms', everyTicks: Math.ceil(tickrate) };
  const charts: Chart[] = [];
  for (const metric of [...metricsOf(plan), builtIn]) {
    const { name, title, everyTicks } = metric;
    const isCounted = 'event' in metric;
    const spanTicks = everyTicks * Math.max(1, Math.ceil((last - first) / everyTicks / POINTS));
    const span = raw<number>`(tick - 1) / ${raw.lit(spanTicks)}`;
    const rows = await stream
      .where('name', '=', name)
      .select(['player', 'label', span.as('span')])
      .select(({ fn }) => [
        fn.avg<number>('value').as('mean'),
        fn.sum<number>('value').as('total'),
        fn.max('value').as('most'),
      ])
      .groupBy(['player', 'label', span])
      .orderBy('player')
      .orderBy('label')
      .limit((POINTS + 2) * (MONITOR_LIMITS.series + 1))
      .execute();
    if (rows.length === 0) continue;
    const from = Math.floor((first - 1) / spanTicks);
    const ticks = Array.from({ length: Math.ceil(last / spanTicks) - from }, (_, i) =>
      Math.min((from + i + 1) * spanTicks, last),
    );
    const series = new Map<string, Series>();
    for (const { player, label, span, mean, total, most } of rows) {
      const key = `${player} ${label}`;
      if (!series.has(key) && series.size <= MONITOR_LIMITS.series)
        series.set(key, { player, label, values: ticks.map(() => (isCounted ? 0 : null)) });
      const values = series.get(key)?.values;
      if (values && span - from < ticks.length)
        values[span - from] = isCounted ? total : name === TICK_TIME && label === 'longest' ? most : mean;
    }
    charts.push({ name, title, kind: isCounted ? 'event' : 'level', ticks, series: [...series.values()] });
  }
  const problems = await stream
    .where('name', '=', PROBLEMS)
    .select('label')
    .distinct()
    .limit(2 * MONITOR_LIMITS.metrics)
    .execute();
  return { charts, problems: problems.map(({ label }) => label) };
}
