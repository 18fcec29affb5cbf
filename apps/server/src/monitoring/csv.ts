import { stringify } from 'csv-stringify/sync';
import { sql as raw } from 'kysely';
import type { Sql } from '../database/database.js';
import { listGames } from './games.js';
import { streamsOf, type MonitorPlan, type Sample } from './plan.js';

const [SAMPLES_PER_PAGE, GAMES_PER_PAGE] = [5000, 200];
/** Without it, Excel misreads accents. */
const BYTE_ORDER_MARK = '\uFEFF';
/** What a spreadsheet would run, even after spaces or in full-width signs. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

/** Text is quoted, and is marked as text by a leading `'` if it looks like a formula. A negative number stays a number. */
export const csvLines = (rows: unknown[][]): string =>
  stringify(rows, {
    quoted_string: true,
    record_delimiter: 'windows',
    cast: { string: (text) => (FORMULA.test(text) ? `'${text}` : text) },
  });

const SAMPLES_HEADER = BYTE_ORDER_MARK + csvLines([['tick', 'name', 'player', 'player_name', 'label', 'value']]);
const sampleLines = (samples: readonly Sample[], names?: ReadonlyMap<number, string>): string =>
  csvLines(
    samples.map(({ tick, name, player, label, value }) => [tick, name, player, names?.get(player), label, value]),
  );

/** A replay's samples, of one audience or of all. A replay knows its players only by number. */
export function* replayCsv(plan: MonitorPlan, all: readonly Sample[], audience?: string): Generator<string> {
  const samples = audience === undefined ? all : all.filter(({ name }) => streamsOf(plan, name).includes(audience));
  yield SAMPLES_HEADER;
  for (let from = 0; from < samples.length; from += SAMPLES_PER_PAGE)
    yield sampleLines(samples.slice(from, from + SAMPLES_PER_PAGE));
}

export async function* samplesCsv(sql: Sql, gameId: string, audience: string, names: ReadonlyMap<number, string>) {
  yield SAMPLES_HEADER;
  const stream = sql
    .selectFrom('samples')
    .select(['tick', 'name', 'player', 'label', 'value'])
    .where('gameId', '=', gameId)
    .where('audience', '=', audience)
    .orderBy(raw`tick, name, player, label`)
    .limit(SAMPLES_PER_PAGE);
  for (let rows = await stream.execute(); rows.length > 0;) {
    yield sampleLines(rows, names);
    const { tick, name, player, label } = rows.at(-1)!;
    rows = await stream
      .where(raw<boolean>`(tick, name, player, label) > (${tick}, ${name}, ${player}, ${label})`)
      .execute();
  }
}

/** A line for each player of each match. */
export async function* gamesCsv(sql: Sql, withMixes: boolean) {
  const header = [
    'game',
    'began',
    'scenario',
    'status',
    'reason',
    'ticks',
    'winning_team',
    'team',
    'player',
    'player_name',
    'mix',
  ];
  yield BYTE_ORDER_MARK + csvLines([header]);
  for (let before: string | undefined; ;) {
    const games = await listGames(sql, { limit: GAMES_PER_PAGE, before });
    if (games.length === 0) return;
    const ids = games.map(({ id }) => id);
    const mixes = withMixes ? await sql.selectFrom('armyMixes').selectAll().where('matchId', 'in', ids).execute() : [];
    const mixOf = new Map(mixes.map(({ matchId, player, mix }) => [`${matchId} ${player}`, mix]));
    yield csvLines(
      games.flatMap(({ id, createdAtMs, scenario, status, reason, ticks, winningTeam, players }) => {
        const game = [id, new Date(createdAtMs).toISOString(), scenario, status, reason, ticks, winningTeam];
        return players.map(({ team, player, name }) => [...game, team, player, name, mixOf.get(`${id} ${player}`)]);
      }),
    );
    before = ids.at(-1);
  }
}
