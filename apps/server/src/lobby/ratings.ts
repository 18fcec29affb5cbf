import { newRating, provenSkill, rateTeams, type Rating } from '../composition.js';
import type { Sql } from '../database/database.js';
import { listGames } from '../monitoring/games.js';
import type { Match } from '../rooms/match-records.js';
import type { Leader, PastGame, Skill, Standing } from './shapes.js';

/** A new player has 1,000 points. */
const [FIRST_POINTS, POINTS_PER_MU] = [1000, 40];
const STANDING = ['mu', 'sigma', 'points', 'games', 'wins', 'draws'] as const;

/** The details of a match that counts towards ratings. */
export const RATED = { rated: true } as const;

const skillOf = ({ mu, sigma }: Rating): Skill => ({
  mu,
  sigma,
  points: Math.round(FIRST_POINTS + POINTS_PER_MU * provenSkill({ mu, sigma })),
});
const NEWCOMER: Standing = { ...skillOf(newRating()), games: 0, wins: 0, draws: 0 };

/** To leave a match is to lose it, whatever one's team goes on to do. */
function outcomeOf(winningTeam: number | null, seat: { team: number; forfeited: boolean }): 'win' | 'loss' | 'draw' {
  if (seat.forfeited) return 'loss';
  return winningTeam === null ? 'draw' : winningTeam === seat.team ? 'win' : 'loss';
}

export async function standingOf(sql: Sql, accountId: number): Promise<Standing> {
  return (
    (await sql.selectFrom('ratings').select(STANDING).where('accountId', '=', accountId).executeTakeFirst()) ?? NEWCOMER
  );
}

/** Rates a match. `sql` is the transaction that ends it, which only one ending gets to commit. */
export async function rateMatch({ id, status, details, players, result }: Match, sql: Sql): Promise<void> {
  const numbers = [...new Set(players.map(({ team }) => team))];
  if (status !== 'finished' || (details as typeof RATED | null)?.rated !== true || numbers.length < 2) return;
  // The idle update locks each row until the commit. Locks taken in one order cannot deadlock.
  const ids = players.map(({ accountId }) => accountId).sort((a, b) => a - b);
  const rows = await sql
    .insertInto('ratings')
    .values(ids.map((accountId) => ({ accountId, ...NEWCOMER })))
    .onConflict((conflict) => conflict.column('accountId').doUpdateSet((q) => ({ games: q.ref('ratings.games') })))
    .returningAll()
    .execute();
  const standings = new Map(rows.map((row) => [row.accountId, row]));
  const teams = numbers.map((number) => players.filter(({ team }) => team === number));
  const before = teams.map((team) => team.map(({ accountId }) => standings.get(accountId)!));
  const places = teams.map((team): number =>
    team.some((seat) => outcomeOf(result!.winningTeam, seat) !== 'loss') ? 1 : 2,
  );
  const after = rateTeams(before, places);

  for (const [t, team] of teams.entries())
    for (const [p, seat] of team.entries()) {
      const [old, outcome] = [before[t]![p]!, outcomeOf(result!.winningTeam, seat)];
      const hasDeserted = seat.forfeited && places[t] === 1;
      const skill = skillOf((hasDeserted ? rateTeams(before, places.with(t, 3)) : after)[t]![p]!);
      const { accountId, games, wins, draws } = old;
      const change = { muBefore: old.mu, sigmaBefore: old.sigma, mu: skill.mu, sigma: skill.sigma };
      await sql
        .insertInto('ratingChanges')
        .values({ matchId: id, accountId, ...change })
        .execute();
      const record = {
        games: games + 1,
        wins: wins + Number(outcome === 'win'),
        draws: draws + Number(outcome === 'draw'),
      };
      await sql
        .updateTable('ratings')
        .set({ ...skill, ...record })
        .where('accountId', '=', accountId)
        .execute();
    }
}

export function leaders(sql: Sql, limit: number): Promise<Leader[]> {
  const rated = sql.selectFrom('ratings').innerJoin('accounts', 'accounts.id', 'accountId');
  return rated
    .select(['name', ...STANDING])
    .orderBy('points', 'desc')
    .orderBy('accountId')
    .limit(limit)
    .execute();
}

/** An account's matches, the newest first. */
export async function historyOf(sql: Sql, accountId: number, limit: number, before?: string): Promise<PastGame[]> {
  const games = await listGames(sql, { accountId, limit, before });
  if (games.length === 0) return [];
  const seats = await sql
    .selectFrom('matchPlayers as seats')
    .leftJoin('ratingChanges as changes', (join) =>
      join.onRef('changes.matchId', '=', 'seats.matchId').onRef('changes.accountId', '=', 'seats.accountId'),
    )
    .select(['seats.matchId', 'player', 'team', 'forfeited', 'muBefore', 'sigmaBefore', 'mu', 'sigma'])
    .where('seats.accountId', '=', accountId)
    .where(
      'seats.matchId',
      'in',
      games.map(({ id }) => id),
    )
    .execute();
  return games.map((game) => {
    const { player, team, forfeited, muBefore, sigmaBefore, mu, sigma } = seats.find(
      ({ matchId }) => matchId === game.id,
    )!;
    const unfinished = game.status === 'void' ? 'void' : 'playing';
    const outcome =
      game.status === 'finished' ? outcomeOf(game.winningTeam, { team, forfeited: forfeited === 1 }) : unfinished;
    const change =
      mu === null
        ? null
        : { before: skillOf({ mu: muBefore!, sigma: sigmaBefore! }), after: skillOf({ mu, sigma: sigma! }) };
    return { ...game, outcome, player, change };
  });
}
