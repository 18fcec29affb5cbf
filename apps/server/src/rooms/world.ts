import { once } from 'node:events';
import pLimit from 'p-limit';
import { ServerError } from '../errors.js';
import type { Scenario } from '../game.js';
import type { Failure } from './room.js';
import type { Rooms } from './rooms.js';

/** The id of the world's room, and the name of its save. */
export const WORLD_ID = 'world';
const REOPEN_MS = { first: 250, most: 30_000 };

/** The world that outlasts its players' visits and the server's restarts. If its room fails, it is opened again. */
export class PersistentWorld {
  /** The scenario that it began with, or null for the folder's own start. */
  readonly scenario: string | null;
  private readonly rooms: Rooms;
  private readonly numbering = pLimit(1);
  private reopenMs = REOPEN_MS.first;

  constructor(rooms: Rooms, scenario: string | null) {
    this.rooms = rooms;
    this.scenario = scenario;
  }

  /** Rejects if the world cannot be opened, as when its save does not fit the game. */
  async open(): Promise<void> {
    const room = this.launch(await this.rooms.options.game.scenario(this.scenario), false);
    const failure = await Promise.race([once(room, 'ready').then(() => undefined), room.ended]);
    if (failure) throw new ServerError(503, 'world', `Cannot open the world. ${failure.message}`);
  }

  /** An account's number in the world. It gets the next one at its first visit, and keeps it. */
  async playerOf(accountId: number): Promise<number> {
    const { sql } = this.rooms.options.database;
    const known = sql.selectFrom('worldPlayers').select('player').where('accountId', '=', accountId);
    const next = sql
      .selectFrom('worldPlayers')
      .select((q) => q(q.fn.coalesce(q.fn.max('player'), q.lit(0)), '+', q.lit(1)).as('player'));
    const insert = sql.insertInto('worldPlayers').values({ accountId, player: next }).returning('player');
    const row =
      (await known.executeTakeFirst()) ??
      (await this.numbering(async () => (await known.executeTakeFirst()) ?? insert.executeTakeFirstOrThrow()));
    return row.player;
  }

  private launch(scenario: Scenario, hasOpened: boolean) {
    const [room, openedAtMs] = [this.rooms.open(WORLD_ID, scenario), performance.now()];
    room.once('ready', () => (hasOpened = true));
    void room.ended.then((failure: Failure | undefined) => {
      // After a conflict another server has the world, and to open it again would take it away.
      if (!failure || !hasOpened || failure.cause === 'conflict') return;
      const wasSteady = performance.now() - openedAtMs > REOPEN_MS.most;
      this.reopenMs = wasSteady ? REOPEN_MS.first : Math.min(2 * this.reopenMs, REOPEN_MS.most);
      setTimeout(() => this.rooms.isClosed || this.launch(scenario, true), this.reopenMs).unref();
    });
    return room;
  }
}
