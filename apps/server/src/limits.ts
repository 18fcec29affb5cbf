import { badSetting } from './errors.js';

const [SECOND_MS, MINUTE_MS, DAY_MS] = [1000, 60_000, 86_400_000];

/** The default of every limit that the server enforces. docs/server.md explains them. */
export const SERVER_LIMITS = {
  bodyBytes: 16 << 10,
  requestMs: 30 * SECOND_MS,
  /** For each address. */
  requestsPerMinute: 600,
  registrationsPerHour: 20,
  /** Wrong passwords in `loginWindowMs`: for a name from one address, from an address, and for a name. */
  loginFailures: 5,
  loginFailuresPerAddress: 50,
  loginFailuresPerName: 100,
  loginWindowMs: 15 * MINUTE_MS,
  /** scrypt's N is two to this power. With r = 8, 17 takes 128 MiB. */
  passwordCost: 17,
  hashesAtOnce: 2,
  hashesWaiting: 64,
  tokenMs: 14 * DAY_MS,
  tokensPerAccount: 16,
  /** How often the tokens of game connections are looked up again. */
  recheckMs: 10 * SECOND_MS,
  /** How long a player of a cluster has to take a ticket to a zone. */
  zoneTicketMs: 30 * SECOND_MS,
  connections: 4096,
  connectionsPerAddress: 512,
  socketsPerAddress: 32,
  socketsPerAccount: 4,
  matches: 16,
  playersPerMatch: 64,
  worldPlayers: 2000,
  /** How long a match waits for its players to come, and for one who has gone to come back. */
  arrivalMs: MINUTE_MS,
  abandonMs: 2 * MINUTE_MS,
  /** In the game's time. */
  matchMs: 120 * MINUTE_MS,
  roomRows: 1_000_000,
  roomBytes: 2 ** 31,
  /** How long a room may give no sign of life: in a tick, and while it opens. */
  tickMs: 10 * SECOND_MS,
  openMs: 2 * MINUTE_MS,
  stopMs: 20 * SECOND_MS,
  /** How long a place in the queue lasts after its player last asked about it. */
  ticketMs: 15 * SECOND_MS,
  /** The monitor's rows: how many are kept of one game and of all, and for how long. */
  samplesPerGame: 200_000,
  samples: 2_000_000,
  sampleMs: 30 * DAY_MS,
};

/** For a server on loopback that only bots will use. They all come from one address, and their passwords guard nothing. */
export const LOAD_TEST_LIMITS = {
  requestsPerMinute: 1e9,
  registrationsPerHour: 1e9,
  socketsPerAddress: 1e9,
  connections: 1e6,
  connectionsPerAddress: 1e6,
  worldPlayers: 1e6,
  passwordCost: 4,
} as const;

export type Limits = Readonly<typeof SERVER_LIMITS>;

/** A longer wait would make a timer fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;
const MAXIMA: Partial<Limits> = {
  passwordCost: 22,
  ...Object.fromEntries(['requestMs', 'recheckMs', 'stopMs'].map((name) => [name, MAX_TIMER_MS])),
};

export function limitsOf(given: Partial<Limits> = {}): Limits {
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(SERVER_LIMITS, name))
      throw badSetting(`There is no limit ${name}. The limits are ${Object.keys(SERVER_LIMITS).join(', ')}.`);
    const most = MAXIMA[name as keyof Limits] ?? Number.MAX_SAFE_INTEGER;
    if (!Number.isInteger(value) || value < 1 || value > most)
      throw badSetting(`The limit ${name} must be a whole number from 1 to ${most}, but got ${value}.`);
  }
  return { ...SERVER_LIMITS, ...given };
}
