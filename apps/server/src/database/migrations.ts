import type { ColumnDefinitionBuilder, CreateTableBuilder, Kysely } from 'kysely';

export type Dialect = 'sqlite' | 'postgres';

/** By name, and run in the order of their names. One that has been released is never changed. */
export type Migrations = Readonly<Record<string, (db: Kysely<unknown>, dialect: Dialect) => Promise<void>>>;

export const required = (column: ColumnDefinitionBuilder) => column.notNull();

/** Adds the column `id`, which counts up and is never reused. */
const withId = (table: CreateTableBuilder<string>, dialect: Dialect) =>
  table.addColumn('id', 'integer', (id) =>
    dialect === 'sqlite' ? id.primaryKey().autoIncrement() : id.primaryKey().generatedByDefaultAsIdentity(),
  );

const account = (column: ColumnDefinitionBuilder) => column.notNull().references('accounts.id');

export const MIGRATIONS: Migrations = {
  async '001-accounts'({ schema }, dialect) {
    await withId(schema.createTable('accounts'), dialect)
      .addColumn('name', 'text', required)
      .addColumn('name_key', 'text', (column) => column.notNull().unique())
      .addColumn('password_hash', 'text', required)
      .addColumn('role', 'text', required)
      .addColumn('created_at_ms', 'bigint', required)
      .execute();
    await schema
      .createTable('tokens')
      .addColumn('hash', 'text', (column) => column.primaryKey())
      .addColumn('account_id', 'integer', account)
      .addColumn('created_at_ms', 'bigint', required)
      .addColumn('expires_at_ms', 'bigint', required)
      .execute();
    await schema.createIndex('tokens_by_account').on('tokens').column('account_id').execute();
  },
  async '002-rooms'({ schema }) {
    await schema
      .createTable('matches')
      .addColumn('id', 'text', (column) => column.primaryKey())
      .addColumn('scenario', 'text')
      .addColumn('status', 'text', required)
      .addColumn('details', 'text', required)
      .addColumn('winning_team', 'integer')
      .addColumn('reason', 'text')
      .addColumn('ticks', 'bigint', required)
      .addColumn('created_at_ms', 'bigint', required)
      .addColumn('ended_at_ms', 'bigint')
      .execute();
    await schema.createIndex('matches_by_status').on('matches').column('status').execute();
    await schema
      .createTable('match_players')
      .addColumn('match_id', 'text', (column) => column.notNull().references('matches.id'))
      .addColumn('player', 'integer', required)
      .addColumn('account_id', 'integer', account)
      .addColumn('team', 'integer', required)
      .addColumn('forfeited', 'integer', required)
      .addPrimaryKeyConstraint('match_players_key', ['match_id', 'player'])
      .execute();
    await schema.createIndex('match_players_by_account').on('match_players').column('account_id').execute();
    await schema
      .createTable('world_players')
      .addColumn('account_id', 'integer', (column) => account(column).primaryKey())
      .addColumn('player', 'integer', (column) => column.notNull().unique())
      .execute();
  },
  async '002-zones'({ schema }) {
    await schema
      .createTable('cluster_players')
      .addColumn('cluster', 'text', required)
      .addColumn('player', 'integer', required)
      .addColumn('account_id', 'integer', account)
      .addColumn('zone', 'integer', required)
      .addColumn('ticket_hash', 'text', (column) => column.unique())
      .addColumn('ticket_zone', 'integer', required)
      .addColumn('token_hash', 'text', required)
      .addColumn('expires_at_ms', 'bigint', required)
      .addPrimaryKeyConstraint('cluster_players_key', ['cluster', 'player'])
      .execute();
  },
};
