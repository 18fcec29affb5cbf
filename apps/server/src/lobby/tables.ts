import { required, type Migrations } from '../database/migrations.js';

declare module '../database/tables.js' {
  interface Tables {
    ratings: {
      accountId: number;
      mu: number;
      sigma: number;
      points: number;
      games: number;
      wins: number;
      draws: number;
    };
    ratingChanges: {
      matchId: string;
      accountId: number;
      muBefore: number;
      sigmaBefore: number;
      mu: number;
      sigma: number;
    };
  }
}

export const LOBBY_MIGRATIONS: Migrations = {
  async '003-ratings'({ schema }) {
    await schema
      .createTable('ratings')
      .addColumn('account_id', 'integer', (column) => column.primaryKey().references('accounts.id'))
      .addColumn('mu', 'double precision', required)
      .addColumn('sigma', 'double precision', required)
      .addColumn('points', 'integer', required)
      .addColumn('games', 'integer', required)
      .addColumn('wins', 'integer', required)
      .addColumn('draws', 'integer', required)
      .execute();
    await schema.createIndex('ratings_by_points').on('ratings').column('points').execute();
    await schema
      .createTable('rating_changes')
      .addColumn('match_id', 'text', (column) => column.notNull().references('matches.id'))
      .addColumn('account_id', 'integer', (column) => column.notNull().references('accounts.id'))
      .addColumn('mu_before', 'double precision', required)
      .addColumn('sigma_before', 'double precision', required)
      .addColumn('mu', 'double precision', required)
      .addColumn('sigma', 'double precision', required)
      .addPrimaryKeyConstraint('rating_changes_key', ['match_id', 'account_id'])
      .execute();
  },
};
