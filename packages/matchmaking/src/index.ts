export { MATCHMAKING_LIMITS } from './limits.js';
export { matchmaker } from './matchmaker.js';
export type { Match, Matchmaker, Round, TicketStatus } from './matchmaker.js';
export type { MatchmakerOptions, Window } from './options.js';
export { newRating, provenSkill, rateTeams, winChances } from './ratings.js';
export type { Rating } from './ratings.js';
export type { Ticket } from './ticket.js';
