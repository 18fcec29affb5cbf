import type { Clock } from '@tercio/core';
import { matchmaker, type Matchmaker, type Pairing, type Ticket } from '../composition.js';
import { ServerError } from '../errors.js';
import { pageOf } from '../rooms/routes.js';
import type { Services } from '../server.js';
import { Latencies } from './latency.js';
import { RATED, standingOf } from './ratings.js';
import type { LobbySettings } from './settings.js';
import type { QueueStatus } from './shapes.js';

const UPDATE_MS = 250;

interface Seeker extends Ticket {
  readonly id: number;
  readonly preferences: { readonly scenario: readonly string[] };
  readonly insists: boolean;
}

/** The time of day may be set back, and a wait must not be. */
function steady(clock: Clock): Clock {
  let [lastMs, totalMs] = [clock.nowMs(), 0];
  return {
    nowMs() {
      const nowMs = clock.nowMs();
      [lastMs, totalMs] = [nowMs, totalMs + Math.max(0, nowMs - lastMs)];
      return totalMs;
    },
  };
}

/** Turns waiting accounts into rated matches. An account has one ticket or one match, and never both. */
export class Queue {
  readonly latencies: Latencies;
  private readonly services: Services;
  private readonly settings: LobbySettings;
  private readonly tickets: Matchmaker<Seeker>;
  /** Those who have been matched, while their match is being stored. */
  private readonly starting = new Set<number>();
  private readonly timer = setInterval(() => void this.update(), UPDATE_MS).unref();
  private updating: Promise<void> | undefined;

  constructor(services: Services, settings: LobbySettings) {
    this.services = services;
    this.settings = settings;
    const clock = steady(services.clock);
    this.latencies = new Latencies(clock);
    this.tickets = matchmaker({ ...settings.matchmaker, clock, expiryMs: services.limits.ticketMs });
  }

  async join(accountId: number, scenarios: readonly string[], insists: boolean): Promise<void> {
    const offered = this.settings.offers.map(({ name }) => name);
    if (!scenarios.every((name) => offered.includes(name)))
      throw new ServerError(400, 'no-scenario', `The scenarios on offer are ${offered.join(', ')}.`);
    // Before as well as after, or the rating could be from before a match that ends meanwhile.
    this.expectIdle(accountId);
    const rating = await standingOf(this.services.database.sql, accountId);
    this.expectIdle(accountId);
    const latencyMs = { server: this.latencies.of(accountId) };
    if (
      this.tickets.join({ id: accountId, rating, latencyMs, preferences: { scenario: scenarios }, insists }) === 'full'
    )
      throw new ServerError(503, 'full', 'The queue is full. Try again soon.');
  }

  leave(accountId: number): void {
    this.tickets.leave(accountId);
  }

  /** To ask is to show that the player is still there. */
  status(accountId: number): QueueStatus {
    const match = this.services.matches.of(accountId);
    if (match) {
      // An operator may seat a player who is waiting.
      this.leave(accountId);
      return { state: 'playing', id: match.id, page: pageOf(match.id) };
    }
    const status = this.tickets.status(accountId);
    if (!status) return { state: this.starting.has(accountId) ? 'starting' : 'idle' };
    const { ticket, ...search } = status;
    return {
      state: 'waiting',
      ...search,
      waiting: this.tickets.size,
      scenarios: ticket.preferences.scenario,
      insists: ticket.insists,
    };
  }

  /** Starts the matches that can be made now. A timer calls it. */
  update(): Promise<void> {
    return (this.updating ??= this.startAll().finally(() => (this.updating = undefined)));
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await this.updating;
  }

  private expectIdle(accountId: number): void {
    const { state } = this.status(accountId);
    if (state === 'waiting') throw new ServerError(409, 'waiting', 'You are in the queue already.');
    if (state !== 'idle') throw new ServerError(409, 'playing', 'You are in a match already.');
  }

  private async startAll(): Promise<void> {
    const { matches, limits } = this.services;
    for (const { players } of matches.all)
      for (const { accountId, forfeited } of players) if (!forfeited) this.leave(accountId);
    const round = this.tickets.update(matches.hasRoom ? limits.matches - matches.all.length : 0);
    await Promise.all(round.matches.map((pairing) => this.start(pairing)));
  }

  private async start({ teams, choices }: Pairing<Seeker>): Promise<void> {
    const { app, matches } = this.services;
    const { offers } = this.settings;
    const { scenario } = offers.find(({ name }) => name === choices.scenario) ?? offers[0]!;
    const players = teams.flatMap((team, i) => team.map(({ id }) => ({ accountId: id, team: i + 1 })));
    for (const { accountId } of players) this.starting.add(accountId);
    try {
      await matches.start({ players, scenario, details: RATED });
    } catch (error) {
      app.log.warn({ err: error }, 'match not made');
      // Others came between, and these may try again. After any other failure they would only meet it again.
      if (error instanceof ServerError && ['full', 'playing'].includes(error.code))
        for (const ticket of teams.flat()) this.tickets.join(ticket);
    } finally {
      for (const { accountId } of players) this.starting.delete(accountId);
    }
  }
}
