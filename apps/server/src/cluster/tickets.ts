import { randomBytes } from 'node:crypto';
import type { Clock } from '@tercio/core/network';
import { hashToken } from '../accounts/accounts.js';
import type { Sql } from '../database/database.js';

const TICKET_BYTES = 32;

/** Whom a ticket lets in. */
export interface Bearer {
  readonly accountId: number;
  readonly player: number;
  /** Of the token that asked for it. The connection lasts only as long as that is good. */
  readonly tokenHash: string;
}

/**
 * Where each player of a cluster belongs, and the ticket that lets them in there. A ticket is good once, for one zone and
 * a short time, and only a player's latest is. So no zone ever sees an account's token.
 */
export class Tickets {
  private readonly sql: Sql;
  private readonly cluster: string;
  private readonly clock: Clock;

  constructor(sql: Sql, cluster: string, clock: Clock) {
    this.sql = sql;
    this.cluster = cluster;
    this.clock = clock;
  }

  /** Undefined for a player who has never been sent anywhere. */
  async zoneOf(player: number): Promise<number | undefined> {
    const query = this.sql.selectFrom('clusterPlayers').select('zone').where('cluster', '=', this.cluster);
    return (await query.where('player', '=', player).executeTakeFirst())?.zone;
  }

  async move(player: number, zone: number): Promise<void> {
    await this.rows.set({ zone }).where('player', '=', player).execute();
  }

  async issue({ player, ...bearer }: Bearer, zone: number, lifeMs: number): Promise<string> {
    const ticket = randomBytes(TICKET_BYTES).toString('base64url');
    const issued = { ...bearer, ticketHash: hashToken(ticket), ticketZone: zone, expiresAtMs: this.nowMs + lifeMs };
    await this.sql
      .insertInto('clusterPlayers')
      .values({ cluster: this.cluster, player, zone, ...issued })
      .onConflict((conflict) => conflict.columns(['cluster', 'player']).doUpdateSet(issued))
      .execute();
    return ticket;
  }

  /** Uses a ticket up. */
  redeem(ticket: string, zone: number): Promise<Bearer | undefined> {
    return this.rows
      .set({ ticketHash: null })
      .where('ticketHash', '=', hashToken(ticket))
      .where('ticketZone', '=', zone)
      .where('expiresAtMs', '>', this.nowMs)
      .returning(['accountId', 'player', 'tokenHash'])
      .executeTakeFirst();
  }

  private get rows() {
    return this.sql.updateTable('clusterPlayers').where('cluster', '=', this.cluster);
  }

  private get nowMs(): number {
    return Math.floor(this.clock.nowMs());
  }
}
