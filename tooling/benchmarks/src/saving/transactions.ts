import Libsql from 'libsql';
import pg from 'pg';
import type { CommandTrial } from './commands.js';
import { applyLoad, type Pay, type Throughput } from './load.js';

// The bank as two rows of a table, changed by one prepared statement in a transaction of its own. It keeps no count of
// payments, since that one row would make PostgreSQL's transactions wait for one another.

const START_GOLD = 1000;
/** PostgreSQL's code for a deadlock, which two opposite payments can cause. */
const DEADLOCK = '40P01';

const tables = (accounts: number): string => `
  CREATE TABLE accounts (id integer PRIMARY KEY, gold integer NOT NULL, paid integer NOT NULL);
  WITH RECURSIVE ids (id) AS (VALUES (1) UNION ALL SELECT id + 1 FROM ids WHERE id < ${accounts})
  INSERT INTO accounts SELECT id, ${START_GOLD}, 0 FROM ids`;

const PAY = `
  UPDATE accounts SET gold = gold + CASE id WHEN $1 THEN -1 ELSE 1 END * $3, paid = paid + CASE id WHEN $1 THEN 1 ELSE 0 END
  WHERE id IN ($1, $2) AND (SELECT gold FROM accounts WHERE id = $1) >= $3`;

const TOTAL = 'SELECT CAST(sum(paid) AS integer) AS paid FROM accounts';

interface Bank {
  readonly pay: Pay;
  /** Returns how many payments the table holds. */
  close(): Promise<number>;
}

function sqliteBank({ database, accounts }: CommandTrial): Bank {
  const connection = new Libsql(database.target);
  connection.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; ${tables(accounts)}`);
  const statement = connection.prepare(PAY.replaceAll('$', '?'));
  return {
    pay: async ({ payer, payee, amount }) => statement.run([payer, payee, amount]).changes > 0,
    close: async () => (connection.prepare(TOTAL).get() as { paid: number }).paid,
  };
}

async function postgresBank({ database, accounts, clients }: CommandTrial): Promise<Bank> {
  const connections = Array.from({ length: clients }, () => new pg.Client(database.target));
  await Promise.all(connections.map((connection) => connection.connect()));
  await connections[0]!.query(`${tables(accounts)}; ANALYZE accounts`);
  const pay: Pay = (payment, client) =>
    connections[client]!.query({ name: 'pay', text: PAY, values: [payment.payer, payment.payee, payment.amount] }).then(
      ({ rowCount }) => rowCount !== 0,
      (error: pg.DatabaseError) => (error.code === DEADLOCK ? pay(payment, client) : Promise.reject(error)),
    );
  async function close(): Promise<number> {
    const { rows } = await connections[0]!.query<{ paid: number }>(TOTAL);
    await Promise.all(connections.map((connection) => connection.end()));
    return rows[0]!.paid;
  }
  return { pay, close };
}

export async function measureTransactions(trial: CommandTrial): Promise<Throughput> {
  const bank = trial.database.name === 'SQLite' ? sqliteBank(trial) : await postgresBank(trial);
  const { paid, ...throughput } = await applyLoad(bank.pay, trial);
  if ((await bank.close()) !== paid) throw new Error(`${trial.database.name} lacks acknowledged payments.`);
  return throughput;
}
