import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { Chart, GameCharts } from '../../src/monitoring/shapes.js';
import { element, fill, note } from './dom.js';
import { clockTime } from './format.js';

/** The players' colours on the field, which colour-blind players can tell apart. A player's series differ by dashes. */
const COLOURS = ['#3d95ff', '#ff9420', '#f3ea6a', '#d871b4', '#19cfae', '#e0403a', '#f2f2f2', '#9478f0'];
const NOBODYS_COLOURS = ['#f0c560', '#a3a9b3', '#19cfae', '#d871b4', '#9478f0'];
const DASHES = [[], [8, 5], [2, 4], [10, 4, 2, 4]];
const HEIGHT = 190;
const STEPS_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 86_400, 604_800];

const figure = (value: number | null): string =>
  value?.toLocaleString(undefined, { maximumFractionDigits: Math.abs(value) < 10 ? 2 : 1 }) ?? '–';

function draw(place: HTMLElement, { kind, ticks, series }: Chart, { players, tickrate }: GameCharts): uPlot {
  const names = new Map(players.map(({ player, name }) => [player, name]));
  const labels = [...new Set(series.map(({ label }) => label))];
  const ink = getComputedStyle(place).getPropertyValue('--ink-dim');
  const lines = { stroke: '#ffffff12', width: 1 };
  const axis = { stroke: ink, grid: lines, ticks: lines, font: '11px system-ui, sans-serif' };
  const drawn = series.map(({ player, label }): uPlot.Series => {
    const [owner, turn] = [player === 0 ? '' : (names.get(player) ?? `Player ${player}`), labels.indexOf(label)];
    return {
      label: [owner, label].filter(Boolean).join(' · ') || 'value',
      stroke: player > 0 ? COLOURS[(player - 1) % COLOURS.length] : NOBODYS_COLOURS[turn % NOBODYS_COLOURS.length],
      dash: player > 0 ? DASHES[turn % DASHES.length]!.map((length) => length * devicePixelRatio) : [],
      width: 2,
      points: { show: ticks.length === 1 },
      paths: kind === 'event' ? uPlot.paths.stepped!({ align: -1 }) : undefined,
      // Away from the cursor, the legend has the last value, or an event's total.
      value: (plot, value, index, at) => {
        const all = [...plot.data[index]!].map((each) => each ?? null);
        if (at !== null) return figure(value);
        return figure(kind === 'event' ? all.reduce<number>((sum, each) => sum + each!, 0) : (all.at(-1) ?? null));
      },
    };
  });
  const options: uPlot.Options = {
    width: place.clientWidth,
    height: HEIGHT,
    padding: [10, 18, 0, 0],
    scales: {
      x: { time: false },
      y: { range: (_, least, most) => uPlot.rangeNum(Math.min(least, 0), Math.max(most, 0) || 1, 0.1, true) },
    },
    cursor: { sync: { key: 'game' }, y: false },
    legend: {
      markers: {
        dash: (_, i) =>
          drawn[i - 1]?.dash?.length ? (drawn[i - 1]!.dash![0]! < 5 * devicePixelRatio ? 'dotted' : 'dashed') : 'solid',
      },
    },
    axes: [
      { ...axis, size: 28, incrs: STEPS_SECONDS, values: (_, splits) => splits.map(clockTime) },
      { ...axis, size: 48 },
    ],
    series: [
      {
        label: 'At',
        value: (_, seconds) => (seconds === null ? (kind === 'event' ? 'total' : 'last') : clockTime(seconds)),
      },
      ...drawn,
    ],
  };
  return new uPlot(options, [ticks.map((tick) => tick / tickrate), ...series.map(({ values }) => values)], place);
}

/** A grid of charts, which follow its width. */
export class ChartGrid {
  readonly element = element('div', 'charts');
  private plots: uPlot[] = [];

  constructor() {
    let width = 0;
    new ResizeObserver(() => {
      if (width === (width = this.element.clientWidth)) return;
      // A new width wraps the legends, which an observer must not do to its own element.
      requestAnimationFrame(() =>
        this.plots.forEach((plot) => plot.setSize({ width: plot.root.parentElement!.clientWidth, height: HEIGHT })),
      );
    }).observe(this.element);
  }

  /** The grid must be in the page. */
  show(game: GameCharts): void {
    for (const plot of this.plots) plot.destroy();
    const figures = game.charts.map(({ title }) => element('figure', {}, element('figcaption', {}, title)));
    const problems = game.problems.map((problem) => element('p', 'bad', problem));
    fill(this.element, ...problems, ...figures, figures.length === 0 && note('There are no samples of this game.'));
    this.plots = game.charts.map((chart, i) => draw(figures[i]!, chart, game));
  }
}
