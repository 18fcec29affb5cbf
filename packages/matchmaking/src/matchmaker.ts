import { Group } from './group.js';
import { Ladder } from './ladder.js';
import { expect, MATCHMAKING_LIMITS } from './limits.js';
import { settingsOf, widthOf, type MatchmakerOptions } from './options.js';
import { dealTeams } from './teams.js';
import { entryOf, type Entry, type Ticket } from './ticket.js';

export interface Match<Own extends Ticket = Ticket> {
  readonly teams: readonly (readonly Own[])[];
  /** Absent if no ticket named a region. */
  readonly region: string | undefined;
  /** One for each subject on which any ticket had a preference. */
  readonly choices: Readonly<Record<string, string>>;
}

export interface Round<Own extends Ticket = Ticket> {
  readonly matches: readonly Match<Own>[];
  readonly expired: readonly Own[];
  /** The comparisons of players that were made. */
  readonly work: number;
}

export interface TicketStatus<Own extends Ticket = Ticket> {
  readonly ticket: Own;
  readonly waitedMs: number;
  /** The present widths of its search. */
  readonly skill: number;
  readonly latencyMs: number;
  readonly keepsPreferences: boolean;
}

export interface Matchmaker<Own extends Ticket = Ticket> {
  readonly size: number;
  /** `waiting` means that the id already has a ticket, which stays as it is. */
  join(ticket: Own): 'joined' | 'waiting' | 'full';
  /** Whether there was such a ticket. */
  leave(id: Ticket['id']): boolean;
  /** Also puts off the ticket's expiry. */
  status(id: Ticket['id']): TicketStatus<Own> | undefined;
  /** Takes expired and matched tickets out. Call it a few times a second, with `maxMatches` if room is short. */
  update(maxMatches?: number): Round<Own>;
}

class Queue<Own extends Ticket> implements Matchmaker<Own> {
  private readonly settings: ReturnType<typeof settingsOf>;
  private readonly byArrival = new Map<Ticket['id'], Entry<Own>>();
  /** The longest silent comes first. */
  private readonly bySilence = new Set<Entry<Own>>();
  private readonly ladder = new Ladder<Own>();
  /** Those who have yet to search, if the last update ran out of work. A map's iterator follows its changes. */
  private turns: Iterator<Entry<Own>> | undefined;
  private matchesMade = 0;
  private work = 0;

  constructor(options: MatchmakerOptions) {
    this.settings = settingsOf(options);
  }

  get size(): number {
    return this.byArrival.size;
  }

  join(ticket: Own): 'joined' | 'waiting' | 'full' {
    const entry = entryOf(ticket, this.settings.clock.nowMs());
    if (this.byArrival.has(entry.id)) return 'waiting';
    if (this.size >= MATCHMAKING_LIMITS.tickets) return 'full';
    this.byArrival.set(entry.id, entry);
    this.bySilence.add(entry);
    this.ladder.add(entry);
    return 'joined';
  }

  leave(id: Ticket['id']): boolean {
    const entry = this.byArrival.get(id);
    if (!entry) return false;
    this.byArrival.delete(id);
    this.bySilence.delete(entry);
    this.ladder.remove(entry);
    return true;
  }

  status(id: Ticket['id']): TicketStatus<Own> | undefined {
    const entry = this.byArrival.get(id);
    if (!entry) return undefined;
    const { clock, skill, latencyMs } = this.settings;
    const nowMs = (entry.heardAtMs = clock.nowMs());
    this.bySilence.delete(entry);
    this.bySilence.add(entry);
    const waitedMs = nowMs - entry.joinedAtMs;
    return {
      ticket: entry.ticket,
      waitedMs,
      skill: widthOf(skill, waitedMs),
      latencyMs: widthOf(latencyMs, waitedMs),
      keepsPreferences: this.isBound(entry, nowMs),
    };
  }

  update(maxMatches = Infinity): Round<Own> {
    expect(maxMatches >= 0, 'maxMatches to be at least 0', maxMatches);
    const nowMs = this.settings.clock.nowMs();
    const expired = this.expire(nowMs);
    this.ladder.settle();
    const matches: Match<Own>[] = [];
    const turns = this.turns ?? this.byArrival.values();
    [this.turns, this.work] = [undefined, 0];
    while (matches.length + 1 <= maxMatches && !this.turns) {
      const { done, value: searcher } = turns.next();
      if (done) break;
      const group = this.search(searcher, nowMs);
      if (group) matches.push(this.seat(group));
      if (this.work >= this.settings.workPerUpdate) this.turns = turns;
    }
    return { matches, expired, work: this.work };
  }

  private isBound({ insists, joinedAtMs }: Entry<Own>, nowMs: number): boolean {
    return insists || nowMs - joinedAtMs < this.settings.preferencesMs;
  }

  private expire(nowMs: number): Own[] {
    const expired = [];
    for (const { id, ticket, heardAtMs } of this.bySilence) {
      if (nowMs - heardAtMs < this.settings.expiryMs) break;
      this.leave(id);
      expired.push(ticket);
    }
    return expired;
  }

  /** Walks the ladder outwards from the searcher, and takes the nearest in skill who fit. */
  private search(searcher: Entry<Own>, nowMs: number): Group<Own> | undefined {
    const { teams, teamSize, skill, latencyMs } = this.settings;
    const [waitedMs, { mu }] = [nowMs - searcher.joinedAtMs, searcher.rating];
    const width = widthOf(skill, waitedMs);
    const group = new Group<Own>(widthOf(latencyMs, waitedMs));
    let { weaker, stronger } = searcher;
    for (let next: Entry<Own> | undefined = searcher; next && Math.abs(next.rating.mu - mu) <= width;) {
      this.work++;
      group.admit(next, this.isBound(next, nowMs));
      if (group.members.length === teams * teamSize) return group;
      if (weaker && (!stronger || mu - weaker.rating.mu <= stronger.rating.mu - mu))
        [next, weaker] = [weaker, weaker.weaker];
      else [next, stronger] = [stronger, stronger?.stronger];
    }
    return undefined;
  }

  private seat(group: Group<Own>): Match<Own> {
    const { members } = group;
    for (const { id } of members) this.leave(id);
    this.work += members.length ** 2;
    const dealt = dealTeams(members, this.settings.teams).map((team) => team.map(({ ticket }) => ticket));
    // The deal leans to one order of strength. Turning it keeps skill out of the win rate of each side.
    const first = this.matchesMade++ % dealt.length;
    const teams = [...dealt.slice(first), ...dealt.slice(0, first)];
    return { teams, region: group.region(), choices: group.choices() };
  }
}

/** A queue that does no I/O and starts no timer: the caller gives the clock and calls `update`. */
export function matchmaker<Own extends Ticket = Ticket>(options: MatchmakerOptions): Matchmaker<Own> {
  return new Queue(options);
}
