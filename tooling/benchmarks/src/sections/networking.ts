import { inChild } from '../frame/child.js';
import { count, duration, figure, table } from '../frame/format.js';
import type { Run, Section } from '../frame/section.js';
import type { PatchPlan, PatchResult } from '../trials/patches.js';
import { DEPTH_TICKS, type RollbackPlan, type RollbackResult } from '../trials/rollback.js';

const FRAME_MS = 16;
const EVERY_TICKS = [0, 10, 1];
const ROUND_TRIPS_MS = [0, 300];
const SETTINGS = {
  quick: { units: 50, sizes: [20, 50], birds: 50, ticks: 40, trafficTicks: 20 },
  full: { units: 2000, sizes: [100, 1000, 10_000], birds: 1000, ticks: 200, trafficTicks: 40 },
  long: { units: 2000, sizes: [100, 1000, 10_000, 100_000], birds: 1000, ticks: 1000, trafficTicks: 40 },
};

interface Results {
  readonly rollbacks: RollbackResult[];
  /** For each size, one for each of `EVERY_TICKS`. */
  readonly traffic: RollbackResult[][];
  readonly birds: number;
  readonly colyseus: PatchResult;
  readonly patches: PatchResult[];
}

async function trial<Result extends { isRight: boolean }>(run: Run, file: string, name: string, plan: object) {
  run.log(`${name} ${JSON.stringify(plan)}`);
  const result = await inChild<Result>(new URL(`../trials/${file}.js`, import.meta.url), name, plan, 900_000);
  if (!result.isRight) run.fail(`${name} ${JSON.stringify(plan)} ended in another state than an offline run.`);
  return result;
}

const marked = (text: string, isMet: boolean): string => (isMet ? text : `**${text}**`);

export const networking: Section<Results> = {
  name: 'networking',

  async measure(run) {
    const { units, sizes, birds, ticks, trafficTicks } = SETTINGS[run.mode];
    const rollback = (plan: RollbackPlan) => trial<RollbackResult>(run, 'rollback', 'rollbackTrial', plan);
    const patch = (name: string, roundTripMs: number) =>
      trial<PatchResult>(run, 'patches', name, { rows: birds, ticks, roundTripMs } satisfies PatchPlan);
    const results: Results = {
      rollbacks: [],
      traffic: [],
      birds,
      colyseus: await patch('colyseusPatches', 0),
      patches: [],
    };
    for (const roundTripMs of ROUND_TRIPS_MS) results.patches.push(await patch('tercioPatches', roundTripMs));
    for (const layout of ['spread', 'massed'] as const) {
      const result = await rollback({ rows: units, layout, ticks, everyTicks: 1 });
      if (result.samples < ticks / 2) run.fail(`Only ${result.samples} rollbacks were ${DEPTH_TICKS} ticks deep.`);
      results.rollbacks.push(result);
    }
    for (const rows of sizes) {
      results.traffic.push([]);
      for (const everyTicks of EVERY_TICKS)
        results.traffic.at(-1)!.push(await rollback({ rows, layout: 'spread', ticks: trafficTicks, everyTicks }));
    }
    return results;
  },

  render({ rollbacks, traffic, birds, colyseus, patches }) {
    const frames = table(
      [`Rolling back ${DEPTH_TICKS} ticks`, 'Median update', 'Worst update', 'One tick offline'],
      rollbacks.map(({ rows, layout, medianMs, worstMs, tickMs }) => [
        `${count(rows)} units, ${layout}`,
        ...[medianMs, worstMs].map((timeMs) => marked(duration(timeMs), timeMs <= FRAME_MS)),
        duration(tickMs),
      ]),
    );
    const bytes = table(
      ['Bytes a tick from one peer', 'No commands', ...EVERY_TICKS.slice(1).map((ticks) => `A command in ${ticks}`)],
      traffic.map((row) => [`${count(row[0]!.rows)} units`, ...row.map(({ sentBytes }) => figure(sentBytes))]),
    );
    const flock = table(
      [`A patch of ${count(birds)} birds`, 'Bytes', 'Share', 'Encoding', 'With copying in'],
      [
        [
          '@colyseus/schema',
          count(Math.round(colyseus.bytes)),
          '100%',
          duration(colyseus.encodeMs),
          duration(colyseus.encodeMs + colyseus.assignMs!),
        ],
        ...patches.map(({ bytes, encodeMs }, i) => [
          `Tercio, ${ROUND_TRIPS_MS[i]} ms round trip`,
          count(Math.round(bytes)),
          marked(`${Math.round((100 * bytes) / colyseus.bytes)}%`, bytes <= colyseus.bytes / 2),
          marked(duration(encodeMs), encodeMs <= colyseus.encodeMs),
          marked(duration(encodeMs), encodeMs <= colyseus.encodeMs + colyseus.assignMs!),
        ]),
      ],
    );
    return { markdown: [frames, bytes, flock].join('\n\n') };
  },
};
