import { inChild } from '../frame/child.js';
import { count, duration, figure, size, table, times } from '../frame/format.js';
import type { Section } from '../frame/section.js';
import { DATABASES, expectDisk, withDatabases } from '../saving/databases.js';
import type { Throughput } from '../saving/load.js';
import type { Pause } from '../saving/pause.js';
import { judge } from './targets.js';

const MAX_PAUSE_MS = 2;
const LEAST_COMMANDS = 50_000;
const TICK_MS = 5;
/** SQLite takes one writer at a time, so more clients would only queue. */
const SQL_CLIENTS = { SQLite: 1, PostgreSQL: 32 };
const SETTINGS = {
  quick: { rows: 1000, checkpoints: 3, durationMs: 300, clients: 50, rate: 1000 },
  full: { rows: 100_000, checkpoints: 21, durationMs: 6000, clients: 4000, rate: LEAST_COMMANDS },
  long: { rows: 100_000, checkpoints: 101, durationMs: 60_000, clients: 4000, rate: LEAST_COMMANDS },
};

type Race = Record<'flatOut' | 'paced' | 'sql', Throughput>;

interface Results {
  readonly settings: (typeof SETTINGS)['full'];
  readonly pauses: (Pause & { database: string; workload: string })[];
  readonly races: (Race & { database: keyof typeof SQL_CLIENTS })[];
}

const trial = <Result>(module: string, name: string, input: object): Promise<Result> =>
  inChild(new URL(`../saving/${module}.js`, import.meta.url), name, input);

function targetRows({ settings, pauses, races }: Results): string[][] {
  return [
    ...pauses.map(({ database, workload, pauseMs }) => {
      const name = `Pause of the tick: ${workload}, ${count(settings.rows)} rows, ${database}`;
      return judge(name, pauseMs, 'under', MAX_PAUSE_MS, duration);
    }),
    ...races.map(({ database, flatOut }) =>
      judge(`Durable commands a second: ${database}`, flatOut.perSecond, 'at least', LEAST_COMMANDS, figure),
    ),
  ];
}

function raceRows({ database, flatOut, paced, sql }: Results['races'][number], { clients, rate }: Results['settings']) {
  const row = (how: string, load: string, { perSecond, medianMs, p99Ms }: Throughput): string[] => [
    database,
    how,
    load,
    figure(perSecond),
    times(perSecond / sql.perSecond),
    duration(medianMs),
    duration(p99Ms),
  ];
  const connections = SQL_CLIENTS[database];
  return [
    row('Tercio', `${count(clients)} clients`, flatOut),
    row('Tercio', `${count(rate)} offered a second`, paced),
    row('A transaction per command', `${connections} ${connections === 1 ? 'client' : 'clients'}`, sql),
  ];
}

export const saving: Section<Results> = {
  name: 'saving',

  measure(run) {
    if (run.mode !== 'quick') expectDisk();
    const settings = SETTINGS[run.mode];
    const { rows, checkpoints, durationMs, clients, rate } = settings;
    return withDatabases(async (create) => {
      const results: Results = { settings, pauses: [], races: [] };
      for (const name of DATABASES) {
        run.log(`Saving in ${name}…`);
        for (const workload of ['battle', 'heroes']) {
          const input = { database: await create(name), workload, rows, checkpoints };
          results.pauses.push({ database: name, workload, ...(await trial<Pause>('pause', 'measurePause', input)) });
        }
        const load = async (more: object) => ({ database: await create(name), accounts: rows, durationMs, ...more });
        const ours = async (more: object) =>
          trial<Throughput>('commands', 'measureCommands', await load({ clients, tickMs: TICK_MS, ...more }));
        results.races.push({
          database: name,
          flatOut: await ours({}),
          paced: await ours({ rate }),
          sql: await trial('transactions', 'measureTransactions', await load({ clients: SQL_CLIENTS[name] })),
        });
      }
      return results;
    });
  },

  render(results) {
    const pauses = results.pauses.map(({ database, workload, bytes, worstPauseMs, turnMs, durableMs, recoveryMs }) => [
      database,
      workload,
      size(bytes),
      ...[worstPauseMs, turnMs, durableMs, recoveryMs].map(duration),
    ]);
    const races = results.races.flatMap((race) => raceRows(race, results.settings));
    const tables = [
      table(['What', 'Measured', 'Target', 'Result'], targetRows(results), 4),
      table(['Database', 'World', 'Size', 'Worst pause', 'Longest turn', 'Until durable', 'Reading back'], pauses, 2),
      table(['Database', 'How', 'Load', 'Commands a second', 'Against SQL', 'Median latency', 'p99'], races, 3),
    ];
    return { markdown: tables.join('\n\n') };
  },
};
