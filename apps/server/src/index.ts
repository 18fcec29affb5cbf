export { Accounts, type Account, type SignIn } from './accounts/accounts.js';
export { openDatabase, type Database, type Sql } from './database/database.js';
export { ServerError } from './errors.js';
export { SERVER_LIMITS, type Limits } from './limits.js';
export type { Beat, RoomSettings } from './room/messages.js';
export type { EndReason, Match, MatchPlayer, MatchResult } from './rooms/match-records.js';
export type { MatchRequest, ResultHook } from './rooms/matches.js';
export { startServer, type Server, type ServerOptions, type Services } from './server.js';
