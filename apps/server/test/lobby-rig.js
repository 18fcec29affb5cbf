import path from 'node:path';
import { afterAll } from 'vitest';

export const SKIRMISH = path.join(import.meta.dirname, 'games/skirmish');

/** A `whenDone` for what a whole suite shares. */
export function suiteCleanUp() {
  const cleanUps = [];
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });
  return (cleanUp) => cleanUps.unshift(cleanUp);
}

export function handClock(nowMs = 1_800_000_000_000) {
  return { nowMs: () => nowMs, pass: (timeMs) => (nowMs += timeMs) };
}

/** Starts a rated match. Each of `teams` is a player, or a list of them. */
export function startMatch(server, teams, more = {}) {
  const players = teams.flatMap((team, i) => [team].flat().map(({ id }) => ({ accountId: id, team: i + 1 })));
  return server.matches.start({ players, details: { rated: true }, ...more });
}

export const victory = (winningTeam) => ({ winningTeam, reason: 'victory' });
