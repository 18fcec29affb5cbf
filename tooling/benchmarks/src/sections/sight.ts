import { inChild } from '../frame/child.js';
import { count, duration, figure, table, times } from '../frame/format.js';
import type { Section } from '../frame/section.js';
import type { SightTiming, SightTrial } from '../trials/sight.js';

const TRIAL = new URL('../trials/sight.js', import.meta.url);
const CONTENDERS = [1, 2, 'ray', 'unit'] as const;
const TARGET = 5;

type Scene = Omit<SightTrial, 'contender'>;

const SCENES: readonly Scene[] = [
  { units: 10_000, walls: 2000, layout: 'spread', ticks: 24 },
  { units: 10_000, walls: 2000, layout: 'massed', ticks: 8 },
];

export const sight: Section<(Scene & { readonly timings: readonly SightTiming[] })[]> = {
  name: 'sight',

  async measure(run) {
    const results = [];
    for (const full of SCENES) {
      const scene = run.mode === 'quick' ? { ...full, units: 300, walls: 60, ticks: 2 } : full;
      const timings: SightTiming[] = [];
      for (const contender of CONTENDERS) {
        run.log(`sight ${scene.layout}: ${contender}`);
        timings.push(await inChild<SightTiming>(TRIAL, 'runSight', { ...scene, contender }));
      }
      if (new Set(timings.map(({ digest }) => digest)).size > 1)
        run.fail(`The counts of ${scene.layout} sight differ.`);
      results.push({ ...scene, timings });
    }
    return results;
  },

  render(results) {
    const rows = results.map(({ units, walls, layout, timings }) => {
      const [ours, threaded, ...peers] = timings.map(({ medianMs }) => medianMs) as [number, number, ...number[]];
      const against = (peer: number): string =>
        `${duration(peer)} (${times(peer / ours)}${peer / ours < TARGET ? ', **missed**' : ''})`;
      const scene = `${count(units)} ${layout} units, ${count(walls)} walls`;
      return [scene, figure(timings[0]!.meanSeen), duration(ours), duration(threaded), ...peers.map(against)];
    });
    const header = [
      'Median tick',
      'Seen by each',
      'Tercio',
      '2 threads',
      'A search for each ray',
      'A search for each unit',
    ];
    return { markdown: table(header, rows) };
  },
};
