import { expect, MATCHMAKING_LIMITS } from './limits.js';
import { checkRating, type Rating } from './ratings.js';

/** One player's request for a match. Any further properties come back in the match. */
export interface Ticket {
  readonly id: string | number;
  readonly rating: Rating;
  /** The round trip to each region in which the player can play. Without it, any region will do. */
  readonly latencyMs?: Readonly<Record<string, number>>;
  /** For each subject, the choices that the player would like, best first. None means any. */
  readonly preferences?: Readonly<Record<string, readonly string[]>>;
  /** Keep to the preferences however long it takes. */
  readonly insists?: boolean;
}

/** A ticket as it waits. What a search reads is copied, so the caller may change the ticket. */
export interface Entry<Own extends Ticket = Ticket> {
  readonly ticket: Own;
  readonly id: Ticket['id'];
  readonly rating: Rating;
  readonly regions: ReadonlyMap<string, number> | undefined;
  readonly quickestMs: number;
  readonly preferences: ReadonlyMap<string, ReadonlySet<string>>;
  readonly insists: boolean;
  readonly joinedAtMs: number;
  heardAtMs: number;
  /** Its neighbours on the ladder. */
  weaker: Entry<Own> | undefined;
  stronger: Entry<Own> | undefined;
}

function entriesOf<Value>(record: Readonly<Record<string, Value>>, name: string, most: number): [string, Value][] {
  expect(typeof record === 'object' && record !== null && !Array.isArray(record), `an object of ${name}`, record);
  const entries = Object.entries(record);
  expect(entries.length <= most, `at most ${most} ${name}`, entries.length);
  return entries;
}

export function entryOf<Own extends Ticket>(ticket: Own, nowMs: number): Entry<Own> {
  const { id, latencyMs = {}, preferences = {}, insists = false } = ticket;
  const limits = MATCHMAKING_LIMITS;
  expect(typeof id === 'string' || Number.isFinite(id), "a string or a number as a ticket's id", id);
  const regions = new Map(entriesOf(latencyMs, 'regions', limits.regions));
  for (const [region, timeMs] of regions)
    expect(Number.isFinite(timeMs) && timeMs >= 0, `a round trip to ${region} of 0 ms or more`, timeMs);
  const subjects = entriesOf(preferences, 'preferences', limits.preferences);
  for (const [subject, choices] of subjects) {
    expect(Array.isArray(choices), `a list of choices for ${subject}`, choices);
    expect(choices.length <= limits.choices, `at most ${limits.choices} choices for ${subject}`, choices.length);
    for (const choice of choices) expect(typeof choice === 'string', `a string as a choice of ${subject}`, choice);
  }
  return {
    ticket,
    id,
    rating: checkRating(ticket.rating),
    regions: regions.size > 0 ? regions : undefined,
    quickestMs: Math.min(...regions.values()),
    preferences: new Map(subjects.filter(([, all]) => all.length > 0).map(([name, all]) => [name, new Set(all)])),
    insists,
    joinedAtMs: nowMs,
    heardAtMs: nowMs,
    weaker: undefined,
    stronger: undefined,
  };
}
