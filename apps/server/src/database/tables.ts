import type { Generated } from 'kysely';

export type Role = 'player' | 'operator';
export type MatchStatus = 'waiting' | 'running' | 'finished' | 'void';

/** In SQL the names are in snake case. Times are milliseconds since 1970. Other folders add theirs by `declare module`. */
export interface Tables {
  accounts: {
    id: Generated<number>;
    name: string;
    /** The form in which names are compared. */
    nameKey: string;
    passwordHash: string;
    role: Role;
    createdAtMs: number;
  };
  tokens: { hash: string; accountId: number; createdAtMs: number; expiresAtMs: number };
  matches: {
    id: string;
    scenario: string | null;
    status: MatchStatus;
    /** JSON that is the starter's own. */
    details: string;
    winningTeam: number | null;
    reason: string | null;
    ticks: number;
    createdAtMs: number;
    endedAtMs: number | null;
  };
  matchPlayers: { matchId: string; player: number; accountId: number; team: number; forfeited: number };
  worldPlayers: { accountId: number; player: number };
  clusterPlayers: {
    cluster: string;
    player: number;
    accountId: number;
    /** Where the player's rows were last known to be. */
    zone: number;
    /** The player's latest ticket. Its hash is null once it is used. */
    ticketHash: string | null;
    ticketZone: number;
    tokenHash: string;
    expiresAtMs: number;
  };
}
