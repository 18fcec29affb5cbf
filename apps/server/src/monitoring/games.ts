import { sql as raw } from 'kysely';
import type { Sql } from '../database/database.js';
import type { GameSummary, WinRates } from './shapes.js';

const MAX_MIXES = 100;

interface GameFilter {
  readonly limit: number;
  /** The id of the last game of the page before. */
  readonly before?: string;
  /** Only this account's games. */
  readonly accountId?: number;
}

/** The newest first. */
export async function listGames(sql: Sql, { limit, before, accountId }: GameFilter): Promise<GameSummary[]> {
  let query = sql
    .selectFrom('matches')
    .select(['id', 'scenario', 'status', 'winningTeam', 'reason', 'ticks', 'createdAtMs']);
  if (before !== undefined)
    query = query.where(
      raw<boolean>`(created_at_ms, id) < (select created_at_ms, id from matches where id = ${before})`,
    );
  if (accountId !== undefined)
    query = query.where(
      'id',
      'in',
      sql.selectFrom('matchPlayers').select('matchId').where('accountId', '=', accountId),
    );
  const games = await query.orderBy('createdAtMs', 'desc').orderBy('id', 'desc').limit(limit).execute();
  if (games.length === 0) return [];
  const seats = await sql
    .selectFrom('matchPlayers')
    .innerJoin('accounts', 'accounts.id', 'accountId')
    .select(['matchId', 'player', 'team', 'name'])
    .where(
      'matchId',
      'in',
      games.map(({ id }) => id),
    )
    .orderBy('player')
    .execute();
  return games.map((game) => ({
    ...game,
    players: seats
      .filter(({ matchId }) => matchId === game.id)
      .map(({ player, team, name }) => ({ player, team, name })),
  }));
}

/** Over finished matches. A side counts once in a match, and an army once for each player who had it. */
export async function winRates(sql: Sql, withMixes: boolean): Promise<WinRates> {
  const finished = sql
    .selectFrom('matches')
    .innerJoin('matchPlayers as seats', 'seats.matchId', 'matches.id')
    .where('status', '=', 'finished');
  const outcomes = [
    raw<number>`count(*)`.as('games'),
    raw<number>`count(*) filter (where winning_team = team)`.as('wins'),
    raw<number>`count(*) filter (where winning_team is null)`.as('draws'),
  ] as const;
  const sides = sql
    .selectFrom(finished.select(['id', 'scenario', 'winningTeam', 'team']).distinct().as('sides'))
    .select(['scenario', 'team', ...outcomes])
    .groupBy(['scenario', 'team'])
    .orderBy('scenario', (order) => order.asc().nullsFirst())
    .orderBy('team');
  const mixes = finished
    .innerJoin('armyMixes', (join) =>
      join.onRef('armyMixes.matchId', '=', 'matches.id').onRef('armyMixes.player', '=', 'seats.player'),
    )
    .select(['mix', ...outcomes])
    .groupBy('mix')
    .orderBy('games', 'desc')
    .orderBy('mix')
    .limit(MAX_MIXES);
  return { sides: await sides.execute(), mixes: withMixes ? await mixes.execute() : [] };
}
