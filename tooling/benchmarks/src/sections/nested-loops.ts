import { logChart } from '../frame/chart.js';
import { count, duration, table } from '../frame/format.js';
import type { Section } from '../frame/section.js';
import type { ContenderName } from '../trials/contenders.js';
import { runHeat, type Cell, type Heat } from '../trials/heat.js';
import { labelOf, linesOf } from './cells.js';

const TICKS = 500;
const RIVALS = ['unindexed', 'reference'] as const;
const SHOWN = ['tercio', ...RIVALS] as const;
const SETTINGS = {
  quick: { sizes: [20, 60], budgetMs: 100, limitMs: 2000 },
  full: { sizes: [100, 300, 1000, 3000, 10_000, 30_000], budgetMs: 2000, limitMs: 7000 },
  long: { sizes: [100, 300, 1000, 3000, 10_000, 30_000, 100_000], budgetMs: 120_000, limitMs: 300_000 },
};
/** The indexed plan gets this many times the budget, so that it runs every tick at most sizes. */
const INDEXED_FACTOR = 5;

function total(cell: Cell): { y: number; isEstimate: boolean } | undefined {
  if (cell.status !== 'measured') return undefined;
  return { y: cell.totalMs + (TICKS - cell.ticks) * cell.medianMs, isEstimate: cell.ticks < TICKS };
}

function totalText(cell: Cell | undefined): string {
  if (cell?.status !== 'measured') return cell?.status === 'failed' ? '**failed**' : 'skipped';
  const { y, isEstimate } = total(cell)!;
  return isEstimate ? `${duration(y)} (scaled from ${cell.ticks} ticks)` : duration(y);
}

export const nestedLoops: Section<Heat[]> = {
  name: 'nested-loops',

  async measure(run) {
    const { sizes, budgetMs, limitMs } = SETTINGS[run.mode];
    const heats: Heat[] = [];
    const plan = {
      rivals: RIVALS,
      ticks: TICKS,
      budgetMs: (contender: ContenderName) => budgetMs * (contender === 'tercio' ? INDEXED_FACTOR : 1),
      skip: { smaller: heats, limitMs: () => limitMs },
    };
    for (const rows of sizes) heats.push(await runHeat(run, { workload: 'battle', layout: 'spread', rows }, plan));
    return heats;
  },

  render(heats) {
    const rows = heats.map(({ rows, cells }) => [count(rows), ...SHOWN.map((name) => totalText(cells[name]))]);
    const chart = logChart({
      title: `Time for ${TICKS} ticks of the battle (lower is better)`,
      xLabel: 'Units',
      formatY: duration,
      series: SHOWN.map(labelOf),
      panels: [{ title: '', lines: linesOf(heats, SHOWN, total) }],
      estimateLabel: 'scaled from fewer ticks',
    });
    const image = `![Time for ${TICKS} ticks against units, with and without indices](charts/nested-loops.svg)`;
    return {
      markdown: `${table(['Units', ...SHOWN.map(labelOf)], rows, 0)}\n\n${image}`,
      charts: { 'nested-loops': chart },
    };
  },
};
