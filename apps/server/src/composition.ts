import type { Store } from '@tercio/core/storage';

// A driver loads only for a server that names its database.
export const STORES: Readonly<Record<'sqlite' | 'postgres', (target: string) => Promise<Store>>> = {
  sqlite: async (file) => (await import('@tercio/persist-sqlite')).sqliteStore(file),
  postgres: async (url) => (await import('@tercio/persist-postgres')).postgresStore(url),
};

export * as compiler from '@tercio/sgl-lang';
export { InputError, loadStart, openGame, openMap, readScript, readText, type Game } from '@tercio/game-files';
export { memoryFiles, positionAt, readSource, refuse, type Source } from '@tercio/game-files';
export { diskFiles } from '@tercio/game-files/node';
export { matchmaker, MATCHMAKING_LIMITS, newRating, provenSkill, rateTeams } from '@tercio/matchmaking';
export type { Match as Pairing, Matchmaker, MatchmakerOptions, Rating, Ticket, Window } from '@tercio/matchmaking';
export { authoritativeServer } from '@tercio/net-sync';
export { quadraticQueries } from '@tercio/planner';
export { changedFiles, GAME_FOLDER, PAGE_FOLDER, readRecording } from '@tercio/rts';
export { FUNCTIONS } from './composition/functions.js';
