import type { Sql } from '../database/database.js';
import type { MatchStatus } from '../database/tables.js';

export interface MatchPlayer {
  /** The number that the game knows, from 1. */
  readonly player: number;
  readonly accountId: number;
  readonly name: string;
  readonly team: number;
  readonly forfeited: boolean;
}

/** The first three give a `finished` match, which counts, and the rest a `void` one. */
export type EndReason = 'victory' | 'forfeit' | 'time' | 'abandoned' | 'fault' | 'changed' | 'cancelled';

export interface MatchResult {
  /** Null for a draw, and for a void match. */
  readonly winningTeam: number | null;
  readonly reason: EndReason;
}

export interface Match {
  readonly id: string;
  readonly scenario: string | null;
  readonly status: MatchStatus;
  readonly players: readonly MatchPlayer[];
  /** What `start` was given, by way of JSON. */
  readonly details: unknown;
  readonly createdAtMs: number;
  /** The rest is there once it has ended. */
  readonly result?: MatchResult;
  readonly endedAtMs?: number;
  readonly ticks?: number;
}

export const LIVE: readonly MatchStatus[] = ['waiting', 'running'];

export const statusAfter = (reason: EndReason): MatchStatus =>
  ['victory', 'forfeit', 'time'].includes(reason) ? 'finished' : 'void';

export async function readMatch(sql: Sql, id: string): Promise<Match | undefined> {
  const row = await sql.selectFrom('matches').selectAll().where('id', '=', id).executeTakeFirst();
  if (!row) return undefined;
  const players = await sql
    .selectFrom('matchPlayers')
    .innerJoin('accounts', 'accounts.id', 'accountId')
    .select(['player', 'accountId', 'name', 'team', 'forfeited'])
    .where('matchId', '=', id)
    .orderBy('player')
    .execute();
  const { winningTeam, reason, endedAtMs, ticks, details, ...rest } = row;
  return {
    ...rest,
    details: JSON.parse(details),
    players: players.map((player) => ({ ...player, forfeited: player.forfeited === 1 })),
    ...(endedAtMs !== null && { result: { winningTeam, reason: reason as EndReason }, endedAtMs, ticks }),
  };
}

export async function insertMatch(
  sql: Sql,
  match: Pick<Match, 'id' | 'scenario' | 'details' | 'createdAtMs'>,
  players: readonly Pick<MatchPlayer, 'player' | 'accountId' | 'team'>[],
): Promise<void> {
  const row = { ...match, status: 'waiting', details: JSON.stringify(match.details), ticks: 0 } as const;
  await sql.insertInto('matches').values(row).execute();
  await sql
    .insertInto('matchPlayers')
    .values(players.map((player) => ({ ...player, matchId: match.id, forfeited: 0 })))
    .execute();
}
