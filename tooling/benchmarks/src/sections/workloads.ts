import { logChart } from '../frame/chart.js';
import { count, duration, figure, size, table } from '../frame/format.js';
import type { Section } from '../frame/section.js';
import { measured, type Cell, type Heat } from '../trials/heat.js';
import { climb, type Game } from '../trials/ladder.js';
import { labelOf, linesOf, medianText, verdict } from './cells.js';

const GAMES: Readonly<Record<string, Game>> = {
  'Battle, spread': { workload: 'battle', layout: 'spread' },
  'Battle, massed': { workload: 'battle', layout: 'massed' },
  'Flock, spread': { workload: 'flock', layout: 'spread' },
  'Flock, massed': { workload: 'flock', layout: 'massed' },
  'Predators, spread': { workload: 'predators', layout: 'spread' },
  'Predators, massed': { workload: 'predators', layout: 'massed' },
  Life: { workload: 'life', layout: 'spread' },
  Particles: { workload: 'particles', layout: 'spread' },
};
const PEERS = ['hand', 'bitecs', 'koota'] as const;
const CHARTED = ['tercio', 'threads', ...PEERS] as const;
const LISTED = ['tercio', 'threads', 'js', ...PEERS] as const;

type Results = Record<string, Heat[]>;

function againstBestPeer(heat: Heat): string {
  const peerTimes = PEERS.flatMap((peer) => measured(heat, peer)?.medianMs ?? []);
  const ours = measured(heat, 'tercio');
  if (!ours) return medianText(heat.cells.tercio);
  return `${duration(ours.medianMs)}, ${peerTimes.length > 0 ? verdict(ours.medianMs, Math.min(...peerTimes)) : 'no peer ran'}`;
}

function summary(results: Results): string {
  const sizes = Object.values(results)[0]!.map(({ rows }) => `${count(rows)} rows`);
  const rows = Object.entries(results).map(([title, heats]) => [title, ...heats.map(againstBestPeer)]);
  return table(['Tercio on 1 thread, against the fastest peer', ...sizes], rows);
}

function details(heats: readonly Heat[]): string {
  const rows = heats.flatMap((heat) =>
    LISTED.filter((contender) => heat.cells[contender]).map((contender) => {
      const start = [count(heat.rows), labelOf(contender), medianText(heat.cells[contender])];
      const timing = measured(heat, contender);
      if (!timing) return start;
      const { worstMs, medianMs, peakBytes, firstTickMs, ticks } = timing;
      const ratio = contender === 'tercio' ? '' : verdict(measured(heat, 'tercio')?.medianMs, medianMs);
      return [
        ...start,
        duration(worstMs),
        figure(1000 / medianMs),
        size(peakBytes),
        duration(firstTickMs),
        count(ticks),
        ratio,
      ];
    }),
  );
  const figures = ['Median tick', 'Worst tick', 'Ticks a second', 'Peak memory', 'To first tick', 'Ticks run'];
  return table(['Rows', 'Contender', ...figures, 'Tercio on 1 thread is'], rows, 2);
}

function place(cell: Cell) {
  if (cell.status === 'failed') return undefined;
  return cell.status === 'measured' ? { y: cell.medianMs } : { y: cell.predictedMs, isEstimate: true };
}

export const workloads: Section<Results> = {
  name: 'workloads',

  async measure(run) {
    const results: Results = {};
    for (const [title, game] of Object.entries(GAMES)) results[title] = await climb(run, game);
    return results;
  },

  render(results) {
    const games = Object.entries(results);
    const chart = logChart({
      title: 'Median tick against rows (lower is better)',
      xLabel: 'Rows',
      formatY: duration,
      series: CHARTED.map(labelOf),
      panels: games.map(([title, heats]) => ({ title, lines: linesOf(heats, CHARTED, place) })),
      estimateLabel: 'skipped, and predicted from fewer rows',
    });
    const folded = games.map(
      ([title, heats]) => `<details><summary>${title}</summary>\n\n${details(heats)}\n\n</details>`,
    );
    const image = '![Median tick against rows, for each workload and contender](charts/workloads.svg)';
    return { markdown: [summary(results), image, ...folded].join('\n\n'), charts: { workloads: chart } };
  },
};
