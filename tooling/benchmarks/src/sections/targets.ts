import { count, duration, figure, size, table, times } from '../frame/format.js';
import type { Section } from '../frame/section.js';
import { FORCED, type Choice } from '../trials/choice.js';
import type { ContenderName } from '../trials/contenders.js';
import { describeScene, measured, type Heat } from '../trials/heat.js';
import { measureTargets, type TargetFigures } from './target-figures.js';

/** How many times the hand-written code's speed is wanted. */
const RACE_TARGETS: Readonly<Record<string, { tercio: number; threads: number }>> = {
  'battle spread': { tercio: 6, threads: 10 },
  'battle massed': { tercio: 70, threads: 110 },
  'flock spread': { tercio: 5, threads: 8 },
};
const MAX_GROWTH = 15;
const MAX_LARGE_BYTES = 1.5e9;
const MAX_FOUR_AXES_BYTES = 20e6;
const MAX_PARTICLE_RATIO = 1.2;
const MAX_OVERHEAD_MS = 0.05;
const MAX_CHOICE_RATIO = 1.3;
/** Less than a byte for each row leaves room for no allocation that is made per row. */
const MAX_ALLOCATED_BYTES_PER_ROW = 1;

/** A table row. `value` is NaN where a trial failed or was skipped, which never meets a target. */
export function judge(
  name: string,
  value: number,
  bound: 'at least' | 'at most' | 'under',
  target: number,
  write: (value: number) => string,
  note = '',
): string[] {
  const isMet = { 'at least': value >= target, 'at most': value <= target, under: value < target }[bound];
  const result = Number.isNaN(value) ? 'not measured' : `${write(value)}${note && ` (${note})`}`;
  return [name, result, `${bound} ${write(target)}`, isMet ? 'met' : '**missed**'];
}

function tickMs(heat: Heat, contender: ContenderName): number {
  return measured(heat, contender)?.medianMs ?? NaN;
}

function choiceRatio({ chosenMs, forcedMs }: Choice): number {
  return chosenMs / Math.min(...forcedMs);
}

function raceRows(heat: Heat): string[][] {
  return (['tercio', 'threads'] as const).map((contender) => {
    const ours = tickMs(heat, contender);
    const name = `Speed against hand-written code: ${describeScene(heat)}, ${contender === 'tercio' ? '1 thread' : '2 threads'}`;
    const target = RACE_TARGETS[`${heat.workload} ${heat.layout}`]![contender];
    return judge(name, tickMs(heat, 'hand') / ours, 'at least', target, times, `${figure(1000 / ours)} ticks a second`);
  });
}

function growthRows({ small, large }: TargetFigures['growths'][number]): string[][] {
  const name = `Growth of a tick: ${small.workload}, ${count(small.rows)} to ${count(large.rows)} rows`;
  const peakBytes = measured(large, 'tercio')?.peakBytes ?? NaN;
  return [
    judge(name, tickMs(large, 'tercio') / tickMs(small, 'tercio'), 'at most', MAX_GROWTH, times),
    judge(`Peak memory: ${describeScene(large)}`, peakBytes, 'under', MAX_LARGE_BYTES, size),
  ];
}

function particleRows(heat: Heat): string[][] {
  const [ours, bare] = [tickMs(heat, 'tercio'), tickMs(heat, 'bitecs')];
  const name = `Time against a bare bitECS loop: ${count(heat.rows)} particles`;
  const viewed = tickMs(heat, 'viewed');
  const withView = `${times(viewed / bare)} (the view adds ${duration(Math.max(viewed - ours, 0))})`;
  return [
    judge(name, ours / bare, 'at most', MAX_PARTICLE_RATIO, times, `${duration(ours)} against ${duration(bare)}`),
    ['The same, with a bitECS view that follows each tick', Number.isNaN(viewed) ? 'not measured' : withView, '', ''],
  ];
}

function targetTable({ races, growths, fourAxes, particles, tiny, choices, allocations }: TargetFigures): string {
  const worstChoice = Math.max(...choices.map(choiceRatio));
  const rows = [
    ...races.flatMap(raceRows),
    ...growths.flatMap(growthRows),
    ...fourAxes.map(({ rows, force, bytes }) => {
      const name = `Memory of a 4-dimensional query: ${count(rows)} rows, ${force ? `forced ${force}` : 'planner’s choice'}`;
      return judge(name, bytes, 'under', MAX_FOUR_AXES_BYTES, size);
    }),
    ...particleRows(particles),
    ...tiny.map((heat) => {
      const name = `Fixed cost of a tick: ${heat.workload}, ${heat.rows} rows`;
      return judge(name, tickMs(heat, 'tercio'), 'under', MAX_OVERHEAD_MS, duration);
    }),
    judge(
      'Planner’s choice against the best forced index: worst case below',
      worstChoice,
      'at most',
      MAX_CHOICE_RATIO,
      times,
    ),
    ...allocations.map(({ bytes, ...scene }) => {
      const name = `Heap allocated by a steady tick: ${describeScene(scene)}`;
      return judge(name, bytes, 'under', MAX_ALLOCATED_BYTES_PER_ROW * scene.rows, size);
    }),
  ];
  return table(['What', 'Measured', 'Target', 'Result'], rows, 4);
}

function choiceTable(choices: readonly Choice[]): string {
  const rows = choices.map((choice) => {
    const [name, ratio, , result] = judge(
      describeScene(choice),
      choiceRatio(choice),
      'at most',
      MAX_CHOICE_RATIO,
      times,
    );
    return [name!, ...[choice.chosenMs, ...choice.forcedMs].map((timeMs) => duration(timeMs)), `${ratio}, ${result}`];
  });
  return table(
    ['Median tick', 'Planner’s choice', ...FORCED.map((name) => `Forced ${name}`), 'Choice against best'],
    rows,
  );
}

export const targets: Section<TargetFigures> = {
  name: 'targets',
  measure: measureTargets,
  render: (figures) => ({ markdown: `${targetTable(figures)}\n\n${choiceTable(figures.choices)}` }),
};
