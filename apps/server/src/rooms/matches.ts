import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Clock } from '@tercio/core/network';
import pLimit from 'p-limit';
import type { Sql } from '../database/database.js';
import { ServerError } from '../errors.js';
import type { Scenario } from '../game.js';
import {
  insertMatch,
  LIVE,
  readMatch,
  statusAfter,
  type EndReason,
  type Match,
  type MatchResult,
} from './match-records.js';
import type { Failure, Room } from './room.js';
import type { Rooms } from './rooms.js';

const RETRY_MS = 1000;
const FAREWELLS: Readonly<Record<EndReason, string>> = {
  victory: 'The match is over.',
  forfeit: 'The match is over by forfeit.',
  time: 'The match has run out of time, and is a draw.',
  abandoned: 'The match is void, as its players did not come.',
  fault: 'The match is void, as the game failed.',
  changed: 'The match is void, as the game has changed.',
  cancelled: 'An operator has cancelled the match.',
};

export interface MatchRequest {
  /** They get the numbers 1, 2 and so on. Each is a team of one unless it names a `team`, from 1. */
  readonly players: readonly { readonly accountId: number; readonly team?: number }[];
  /** One of the game's `scenarios`. The default is the folder's own start. */
  readonly scenario?: string | null;
  /** Any JSON, which is kept with the match. */
  readonly details?: unknown;
}

/** Runs within the transaction that ends a match, void or not, so what it writes there is written exactly once. */
export type ResultHook = (match: Match, sql: Sql) => Promise<void>;

/** Starts matches, takes them up again after a restart, and ends each exactly once. `ended` comes after the commit. */
export class Matches extends EventEmitter<{ ended: [match: Match] }> {
  private readonly rooms: Rooms;
  private readonly sql: Sql;
  private readonly clock: Clock;
  private readonly hooks: ResultHook[] = [];
  private readonly live = new Map<string, Match>();
  private readonly starting = pLimit(1);
  /** Changes to the tables are made in order, so two results never race for a player's rating. */
  private readonly writing = pLimit(1);
  private readonly unwritten = new Set<Promise<unknown>>();

  constructor(rooms: Rooms, clock: Clock) {
    super();
    this.rooms = rooms;
    this.sql = rooms.options.database.sql;
    this.clock = clock;
  }

  /** Those that have not ended. */
  get all(): Match[] {
    return [...this.live.values()];
  }

  get hasRoom(): boolean {
    return this.live.size < this.rooms.options.limits.matches && !this.rooms.isClosed;
  }

  /** The match that an account is playing in. */
  of(accountId: number): Match | undefined {
    return this.all.find(({ players }) =>
      players.some((player) => player.accountId === accountId && !player.forfeited),
    );
  }

  async get(id: string): Promise<Match | undefined> {
    return this.live.get(id) ?? readMatch(this.sql, id);
  }

  /** If the hook throws, the transaction is undone and tried again. */
  onResult(hook: ResultHook): void {
    this.hooks.push(hook);
  }

  /** Resolves once the match is stored. Its ticks begin when its players have connected. */
  start({ players: seats, scenario: name = null, details = null }: MatchRequest): Promise<Match> {
    return this.starting(async () => {
      const { game, limits, log } = this.rooms.options;
      const players = seats.map(({ accountId, team }, i) => ({ player: i + 1, accountId, team: team ?? i + 1 }));
      if (!this.hasRoom) throw new ServerError(503, 'full', 'The server has no room for another match.');
      if (
        players.length < 1 ||
        players.length > limits.playersPerMatch ||
        new Set(players.map(({ accountId }) => accountId)).size < players.length
      )
        throw new ServerError(400, 'bad-players', `A match has 1 to ${limits.playersPerMatch} players, all different.`);
      if (players.some(({ accountId }) => this.of(accountId)))
        throw new ServerError(409, 'playing', 'One of the players is in a match already.');
      const [id, scenario] = [randomUUID(), await game.scenario(name)];
      const match = await this.sql.transaction().execute(async (sql) => {
        await insertMatch(sql, { id, scenario: name, details, createdAtMs: this.nowMs }, players);
        return (await readMatch(sql, id))!;
      });
      log.info({ room: id, accounts: players.map(({ accountId }) => accountId) }, 'match made');
      this.live.set(id, match);
      this.open(match, scenario);
      return match;
    });
  }

  /** Takes up the matches that were going on when the server last stopped. */
  resume(): Promise<void> {
    return this.starting(async () => {
      for (const { id } of await this.sql.selectFrom('matches').select('id').where('status', 'in', LIVE).execute()) {
        const match = (await readMatch(this.sql, id))!;
        const scenario = await this.rooms.options.game.scenario(match.scenario).catch(() => undefined);
        this.live.set(id, match);
        if (scenario) this.open(match, scenario);
        else void this.end(id, { winningTeam: null, reason: 'changed' });
      }
    });
  }

  /** Ends a match, unless it has ended. It keeps trying until the result is stored, or the server stops. */
  async end(id: string, result: MatchResult, room = this.rooms.get(id)): Promise<void> {
    const { log } = this.rooms.options;
    const ticks = room?.lastBeat?.tick ?? 0;
    const written = this.write(id, async (sql) => {
      const ending = { ...result, status: statusAfter(result.reason), ticks, endedAtMs: this.nowMs };
      const update = sql.updateTable('matches').set(ending).where('id', '=', id).where('status', 'in', LIVE);
      const isFirst = await update.returning('id').executeTakeFirst();
      const match = (await readMatch(sql, id))!;
      if (isFirst) for (const hook of this.hooks) await hook(match, sql);
      return match;
    });
    // Were the last tick saved first, a crash could leave a game that has been won and will never say so again.
    if (room) room.gate = written.then((match) => match ?? Promise.reject(new Error('The result is not stored.')));
    room?.gate?.catch(() => undefined);
    const match = await written;
    if (!match || !this.live.delete(id)) return;
    log.info({ room: id, ...match.result, ticks }, 'match ended');
    // While the database was away, the room may have failed and been opened again.
    void this.rooms.get(id)?.stop(FAREWELLS[match.result!.reason]);
    try {
      this.emit('ended', match);
    } catch (error) {
      log.error({ err: error, room: id }, 'listener failed');
    }
  }

  /** Waits for what is being written. Call it once the rooms are closed. */
  async close(): Promise<void> {
    await this.starting(() => Promise.all(this.unwritten));
  }

  private get nowMs(): number {
    return Math.floor(this.clock.nowMs());
  }

  private open({ id }: Match, scenario: Scenario): void {
    const { players } = this.live.get(id) ?? {};
    if (!players || this.rooms.isClosed) return;
    const room = this.rooms.open(id, scenario, players);
    const change = (changed: (match: Match) => Partial<Match>): void => {
      const match = this.live.get(id);
      if (match) this.live.set(id, { ...match, ...changed(match) });
    };
    room.on('started', () => {
      change(() => ({ status: 'running' }));
      void this.write(id, (sql) =>
        sql
          .updateTable('matches')
          .set({ status: 'running' })
          .where('id', '=', id)
          .where('status', '=', 'waiting')
          .execute(),
      );
    });
    room.on('forfeit', (player) => {
      change((match) => ({
        players: match.players.map((each) => (each.player === player ? { ...each, forfeited: true } : each)),
      }));
      void this.write(id, (sql) =>
        sql
          .updateTable('matchPlayers')
          .set({ forfeited: 1 })
          .where('matchId', '=', id)
          .where('player', '=', player)
          .execute(),
      );
    });
    room.on('result', (result) => void this.end(id, result));
    void room.ended.then((failure) => failure && this.recover(room, scenario, failure));
  }

  private async recover(room: Room, scenario: Scenario, { cause }: Failure): Promise<void> {
    const match = this.live.get(room.id);
    if (!match || this.rooms.isClosed) return;
    // Another server has taken the match, and the result is that one's to give.
    if (cause === 'conflict') return void this.live.delete(room.id);
    if (cause !== 'unavailable') return this.end(room.id, { winningTeam: null, reason: 'fault' }, room);
    await sleep(RETRY_MS, undefined, { ref: false });
    this.open(match, scenario);
  }

  private write<Result>(id: string, work: (sql: Sql) => Promise<Result>): Promise<Result | undefined> {
    const written = (async () => {
      do {
        try {
          return await this.writing(() => this.sql.transaction().execute(work));
        } catch (error) {
          this.rooms.options.log.error({ err: error, room: id }, 'match not stored');
          await sleep(RETRY_MS);
        }
      } while (!this.rooms.isClosed);
    })().finally(() => this.unwritten.delete(written));
    this.unwritten.add(written);
    return written;
  }
}
