import type { Rating } from './ratings.js';

/** Swaps seldom go on past the third pass. */
const MAX_PASSES = 16;
/** A smaller gain is rounding. */
const LEAST_GAIN = 1e-9;

interface Team<Player> {
  readonly players: Player[];
  totalMu: number;
}

/** Makes the swap that brings the two totals closest, if any brings them closer. */
function swapBest<Player extends { readonly rating: Rating }>(a: Team<Player>, b: Team<Player>): boolean {
  const lead = a.totalMu - b.totalMu;
  let best: { i: number; j: number; moved: number } | undefined;
  let least = Math.abs(lead) - LEAST_GAIN;
  for (const [i, mine] of a.players.entries())
    for (const [j, theirs] of b.players.entries()) {
      const moved = mine.rating.mu - theirs.rating.mu;
      const left = Math.abs(lead - 2 * moved);
      if (left < least) [best, least] = [{ i, j, moved }, left];
    }
  if (!best) return false;
  [a.players[best.i], b.players[best.j]] = [b.players[best.j]!, a.players[best.i]!];
  a.totalMu -= best.moved;
  b.totalMu += best.moved;
  return true;
}

/** Teams of equal size with nearly equal totals of mu: the strongest left goes to the weakest team, and then pairs swap. */
export function dealTeams<Player extends { readonly rating: Rating }>(players: readonly Player[], count: number) {
  const teams = Array.from({ length: count }, (): Team<Player> => ({ players: [], totalMu: 0 }));
  for (const [i, player] of players.toSorted((a, b) => b.rating.mu - a.rating.mu).entries()) {
    if (i % count === 0) teams.sort((a, b) => a.totalMu - b.totalMu);
    const team = teams[i % count]!;
    team.players.push(player);
    team.totalMu += player.rating.mu;
  }
  // With one or two players a team, that deal is already the best.
  for (let pass = 0, isSettled = players.length <= 2 * count; pass < MAX_PASSES && !isSettled; pass++) {
    isSettled = true;
    for (const [i, a] of teams.entries()) for (const b of teams.slice(i + 1)) if (swapBest(a, b)) isSettled = false;
  }
  return teams.map((team) => team.players);
}
