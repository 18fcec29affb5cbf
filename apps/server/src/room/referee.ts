import type { GameEvent } from '@tercio/core';
import type { Limits } from '../limits.js';
import type { MatchResult } from '../rooms/match-records.js';
import type { RoomPlan } from './messages.js';

/** The `winningTeam` when the winner is a side that the game plays itself. */
const NO_PLAYERS_TEAM = 0;

interface Entrant {
  readonly team: number;
  forfeited: boolean;
  /** Absent while the player is connected. */
  awaySinceMs: number | undefined;
}

/** Says when a match begins, who has forfeited, and how it ends. */
export class Referee {
  result: MatchResult | undefined;
  /** True until every player has come or forfeited. A match that is taken up again waits again. */
  isWaiting = true;
  private readonly entrants: ReadonlyMap<number, Entrant>;
  private readonly limits: Limits;
  private readonly isNew: boolean;
  private readonly onForfeit: (player: number) => void;

  constructor(
    players: NonNullable<RoomPlan['players']>,
    limits: Limits,
    isNew: boolean,
    nowMs: number,
    onForfeit: Referee['onForfeit'],
  ) {
    this.entrants = new Map(
      players.map(({ player, team, forfeited }) => [player, { team, forfeited, awaySinceMs: nowMs }]),
    );
    this.limits = limits;
    this.isNew = isNew;
    this.onForfeit = onForfeit;
    this.count();
  }

  isPlaying(player: number): boolean {
    return this.entrants.get(player)?.forfeited === false;
  }

  seen(player: number, isHere: boolean, nowMs: number): void {
    const entrant = this.entrants.get(player);
    if (entrant) entrant.awaySinceMs = isHere ? undefined : (entrant.awaySinceMs ?? nowMs);
  }

  forfeit(players: readonly number[]): void {
    for (const player of this.result ? [] : players.filter((player) => this.isPlaying(player))) {
      this.entrants.get(player)!.forfeited = true;
      this.onForfeit(player);
    }
    this.count();
  }

  checkTime(nowMs: number): void {
    const mostMs = this.isWaiting && this.isNew ? this.limits.arrivalMs : this.limits.abandonMs;
    const playing = [...this.entrants].filter(([, { forfeited }]) => !forfeited);
    const late = playing.filter(([, { awaySinceMs = nowMs }]) => nowMs - awaySinceMs >= mostMs);
    if (late.length === playing.length) this.result ??= { winningTeam: null, reason: 'abandoned' };
    else if (late.length > 0) this.forfeit(late.map(([player]) => player));
    this.isWaiting &&= playing.some(([, { forfeited, awaySinceMs }]) => !forfeited && awaySinceMs !== undefined);
  }

  /** `playedMs` is the game's own time. Two teams that win in one tick have drawn. */
  checkTick(events: readonly GameEvent[], playedMs: number): void {
    const teams = new Set<number | null>();
    for (const { name, args } of events) {
      const winner = name === 'Victory' ? (args.player ?? Object.values(args)[0]) : undefined;
      if (typeof winner === 'number')
        teams.add(winner > 0 ? (this.entrants.get(winner)?.team ?? NO_PLAYERS_TEAM) : null);
    }
    if (teams.size > 0) this.result ??= { winningTeam: teams.size === 1 ? [...teams][0]! : null, reason: 'victory' };
    if (playedMs >= this.limits.matchMs) this.result ??= { winningTeam: null, reason: 'time' };
  }

  private count(): void {
    const entrants = [...this.entrants.values()];
    const [first, second] = new Set(entrants.filter(({ forfeited }) => !forfeited).map(({ team }) => team));
    if (first === undefined) this.result ??= { winningTeam: null, reason: 'abandoned' };
    else if (second === undefined && entrants.some(({ team }) => team !== first))
      this.result ??= { winningTeam: first, reason: 'forfeit' };
  }
}
