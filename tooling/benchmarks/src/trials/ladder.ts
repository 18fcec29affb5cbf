import type { Mode, Run } from '../frame/section.js';
import type { ContenderName } from './contenders.js';
import { runHeat, type Heat } from './heat.js';
import { bestOfRounds } from './rounds.js';
import type { Scene } from './trial.js';

export type Game = Omit<Scene, 'rows'>;

/** The rows of each rung, and the most ticks that it runs. Small worlds need many before their code is compiled. */
const RUNGS = [
  { rows: 1000, ticks: 1000 },
  { rows: 10_000, ticks: 200 },
  { rows: 100_000, ticks: 40 },
  { rows: 1_000_000, ticks: 12 },
];
const QUICK_RUNGS = [
  { rows: 200, ticks: 8 },
  { rows: 2000, ticks: 4 },
];

/** How long a trial's ticks may take, and how long its least two may be predicted to take before it is skipped. */
const TIMES_MS = {
  quick: { budget: 200, limit: 2000 },
  full: { budget: 1200, limit: 7000 },
  long: { budget: 20_000, limit: 300_000 },
};
/** Targets are read from the cells that get this many times the budget and the limit. */
const TARGET_FACTOR = 6;

/** The rows at which contenders race, and the ten times as many at which growth is read. */
export function targetRows(mode: Mode): { race: number; growth: number } {
  return mode === 'quick' ? { race: 200, growth: 2000 } : { race: 100_000, growth: 1_000_000 };
}

/** One game at every size, with every contender. Sections that ask for the same game share one measurement. */
export function climb(run: Run, game: Game): Promise<Heat[]> {
  const { race, growth } = targetRows(run.mode);
  const { budget, limit } = TIMES_MS[run.mode];
  const isRaced = game.workload === 'battle' || (game.workload === 'flock' && game.layout === 'spread');
  return run.once(`ladder ${game.workload} ${game.layout}`, async () => {
    const heats: Heat[] = [];
    for (const { rows, ticks } of run.mode === 'quick' ? QUICK_RUNGS : RUNGS) {
      const targets = rows === race ? ['tercio', 'threads', 'hand'] : rows === growth ? ['tercio'] : [];
      const factor = (contender: ContenderName) => (isRaced && targets.includes(contender) ? TARGET_FACTOR : 1);
      const everyone: ContenderName[] = [
        'threads',
        ...(rows === race ? (['js'] as const) : []),
        'hand',
        'bitecs',
        'koota',
      ];
      const runRound = (round: number) =>
        runHeat(
          run,
          { ...game, rows },
          {
            rivals: everyone.filter((contender) => round === 0 || targets.includes(contender)),
            ticks,
            budgetMs: (contender) => budget * factor(contender),
            skip: { smaller: heats, limitMs: (contender) => limit * factor(contender) },
          },
        );
      const heat = await (isRaced && targets.length > 0 ? bestOfRounds(run.mode, runRound) : runRound(0));
      heats.push(heat);
    }
    return heats;
  });
}
