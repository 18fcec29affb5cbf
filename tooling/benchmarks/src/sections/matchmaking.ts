import { count, duration, table } from '../frame/format.js';
import type { Section } from '../frame/section.js';
import { longestUpdateMs, simulate, type Figures, type Method } from '../trials/population.js';

const METHODS: Readonly<Record<Method, string>> = { firstCome: 'First come', tercio: 'Tercio' };
const QUEUES = [
  { teamSize: 1, arrivalsPerSecond: 0.2 },
  { teamSize: 1, arrivalsPerSecond: 5 },
  { teamSize: 5, arrivalsPerSecond: 5 },
];
const GAMES_EACH = { warmUp: 40, measured: 20 };

interface Results {
  readonly queues: ((typeof QUEUES)[number] & Figures & { readonly method: Method })[];
  readonly updates: { readonly tickets: number; readonly mixedMs: number; readonly stubbornMs: number }[];
}

const percent = (share: number): string => `${Math.round(100 * share)}%`;

export const matchmaking: Section<Results> = {
  name: 'matchmaking',

  async measure(run) {
    const [players, sizes] = run.mode === 'quick' ? [50, [100]] : [1000, [1000, 10_000, 100_000]];
    const queues = QUEUES.flatMap((queue) =>
      (Object.keys(METHODS) as Method[]).map((method) => {
        const round = players / (2 * queue.teamSize);
        const length = { warmUpMatches: GAMES_EACH.warmUp * round, matches: GAMES_EACH.measured * round };
        const figures = simulate(method, { ...queue, ...length, players });
        run.log(
          `matchmaking, teams of ${queue.teamSize}, ${method}: favourites win ${percent(figures.favouritesChance)}`,
        );
        return { ...queue, ...figures, method };
      }),
    );
    const updates = sizes.map((tickets) => ({
      tickets,
      mixedMs: longestUpdateMs(tickets, false),
      stubbornMs: longestUpdateMs(tickets, true),
    }));
    return { queues, updates };
  },

  render({ queues, updates }) {
    const header = [
      'Game',
      'Matcher',
      'Median wait',
      'p95 wait',
      "Favourite's chance",
      'Lopsided',
      'Slowest link',
      'Got their map',
    ];
    const rows = queues.map((row) => [
      `${row.teamSize} a side, ${60 * row.arrivalsPerSecond} arrivals a minute`,
      METHODS[row.method],
      ...[row.medianWaitMs, row.p95WaitMs].map(duration),
      ...[row.favouritesChance, row.lopsidedShare].map(percent),
      duration(row.medianSlowestMs),
      percent(row.preferredShare),
    ]);
    const costs = updates.map(({ tickets, mixedMs, stubbornMs }) => [
      count(tickets),
      duration(mixedMs),
      duration(stubbornMs),
    ]);
    const costHeader = ['Tickets that came at once', 'Longest update', 'If none suits another'];
    return { markdown: `${table(header, rows, 2)}\n\n${table(costHeader, costs)}` };
  },
};
