import { findNatsServer } from '@tercio/pubsub/nats-server';
import { inChild } from '../frame/child.js';
import { count, duration, table, times } from '../frame/format.js';
import type { Section } from '../frame/section.js';
import { rangeTrial, SIGHT, type RangeResult } from '../pubsub/ranges.js';
import type { Recording, RecordingPlan } from '../pubsub/recording.js';

const RECORDINGS = {
  quick: { units: 100, followed: 30, skippedTicks: 40, ticks: 21 },
  full: { units: 10_000, followed: 1000, skippedTicks: 40, ticks: 161 },
  long: { units: 10_000, followed: 1000, skippedTicks: 40, ticks: 1201 },
} satisfies Record<string, RecordingPlan>;

interface Results {
  readonly subscribers: number;
  readonly tickrate: number;
  readonly trials: RangeResult[];
}

export const pubsub: Section<Results> = {
  name: 'pubsub',

  async measure(run) {
    const program = findNatsServer();
    if (!program) throw new Error("NATS is missing. Install Debian's nats-server, or set TERCIO_NATS_SERVER.");
    const plan = RECORDINGS[run.mode];
    run.log(`recording a battle of ${count(plan.units)} units`);
    const module = new URL('../pubsub/recording.js', import.meta.url);
    const recording = await inChild<Recording>(module, 'recordBattle', plan, 900_000);
    const [subscribers, { tickrate }] = [plan.followed, recording];
    const trials: RangeResult[] = [];
    for (const trial of [
      { connections: 0, cellWidth: SIGHT, everyTicks: 4 },
      { connections: 12, cellWidth: SIGHT / 2, everyTicks: 4 },
      { connections: subscribers / 10, cellWidth: SIGHT / 2, everyTicks: 20 },
      { connections: subscribers, cellWidth: SIGHT / 2, everyTicks: 80 },
      { connections: subscribers, cellWidth: SIGHT, everyTicks: 80 },
    ]) {
      run.log(`ranges ${JSON.stringify(trial)}`);
      trials.push(await rangeTrial(recording, trial, program));
      if (!trials.at(-1)!.isRight) run.fail(`ranges ${JSON.stringify(trial)} disagrees with a brute-force filter.`);
    }
    return { subscribers, tickrate, trials };
  },

  render({ subscribers, tickrate, trials }) {
    const header = [`${count(subscribers)} subscribers`, 'Cell', 'Moves a second', 'Median delay', 'p99 delay'];
    const rows = trials.map(({ connections, cellWidth, everyTicks, published, needed, delivered, ...rest }) => [
      connections > 0 ? `NATS, ${count(connections)} connections` : 'In one process',
      ...[cellWidth, tickrate / everyTicks].map(count),
      ...[rest.medianMs, rest.p99Ms].map(duration),
      count(needed),
      ...[delivered, published * (connections || subscribers)].map((rows) => times(rows / needed)),
      rest.shares.map((share) => `${Math.round(100 * share)}%`).join(', '),
    ]);
    return { markdown: table([...header, 'Rows needed', 'Delivered', 'A flood', "Nodes' shares"], rows) };
  },
};
