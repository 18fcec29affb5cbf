import { required, type Migrations } from '../database/migrations.js';
import type { Sample } from './plan.js';

declare module '../database/tables.js' {
  interface Tables {
    /** `gameId` is a match's id, a replay's, or `world`. */
    samples: Sample & { gameId: string; audience: string; storedAtMs: number };
    armyMixes: { matchId: string; player: number; mix: string };
    /** The games that were sampled from a replay, and are none of this server's own. */
    replays: { id: string; title: string; ticks: number; tickrate: number; storedAtMs: number };
    streamReaders: { accountId: number; audience: string };
  }
}

export const MONITORING_MIGRATIONS: Migrations = {
  async '004-monitoring'({ schema }) {
    await schema
      .createTable('samples')
      .addColumn('game_id', 'text', required)
      .addColumn('audience', 'text', required)
      .addColumn('name', 'text', required)
      .addColumn('tick', 'bigint', required)
      .addColumn('player', 'integer', required)
      .addColumn('label', 'text', required)
      .addColumn('value', 'double precision', required)
      .addColumn('stored_at_ms', 'bigint', required)
      .addPrimaryKeyConstraint('samples_key', ['game_id', 'audience', 'tick', 'name', 'player', 'label'])
      .execute();
    await schema.createIndex('samples_by_age').on('samples').column('stored_at_ms').execute();
    await schema
      .createTable('army_mixes')
      .addColumn('match_id', 'text', (column) => column.notNull().references('matches.id'))
      .addColumn('player', 'integer', required)
      .addColumn('mix', 'text', required)
      .addPrimaryKeyConstraint('army_mixes_key', ['match_id', 'player'])
      .execute();
    await schema
      .createTable('replays')
      .addColumn('id', 'text', (column) => column.primaryKey())
      .addColumn('title', 'text', required)
      .addColumn('ticks', 'bigint', required)
      .addColumn('tickrate', 'double precision', required)
      .addColumn('stored_at_ms', 'bigint', required)
      .execute();
    await schema
      .createTable('stream_readers')
      .addColumn('account_id', 'integer', (column) => column.notNull().references('accounts.id'))
      .addColumn('audience', 'text', required)
      .addPrimaryKeyConstraint('stream_readers_key', ['account_id', 'audience'])
      .execute();
    await schema.createIndex('matches_by_age').on('matches').columns(['created_at_ms', 'id']).execute();
  },
};
