import { findNatsServer, temporaryNats } from '@tercio/pubsub/nats-server';
import { inChild } from '../frame/child.js';
import { count, duration, size, table, times } from '../frame/format.js';
import type { Run, Section } from '../frame/section.js';
import { withDatabases } from '../saving/databases.js';
import type { Battle, ClusterPlan, ClusterResult, Pace, Servers } from '../zones/cluster.js';

const TRIAL = new URL('../zones/cluster.js', import.meta.url);
const TARGET = { speedUp: 1.5, pauseMs: 10_000 };
const SETTINGS = {
  quick: { rows: 2000, ticks: 40, rounds: 1, wideReach: 150, tinyTicks: 40 },
  full: { rows: 200_000, ticks: 80, rounds: 3, wideReach: 1000, tinyTicks: 1000 },
  long: { rows: 200_000, ticks: 200, rounds: 3, wideReach: 1000, tinyTicks: 20_000 },
};

interface Results {
  readonly rows: number;
  readonly alone: Pace;
  /** Two ordinary processes at once, each with half of the rows: the most that this machine can give. */
  readonly halves: Pace;
  readonly one: ClusterResult;
  readonly two: ClusterResult;
  /** Two zones with a wider reach, and with next to no rows. */
  readonly wide: ClusterResult;
  readonly tiny: ClusterResult;
  readonly pauseMs: number;
}

const fastest = <Result extends Pace>(results: readonly Result[]): Result =>
  results.reduce((a, b) => (b.meanMs < a.meanMs ? b : a));

async function measure(run: Run, newServers: () => Promise<Servers>): Promise<Results> {
  const { rows, ticks, rounds, wideReach, tinyTicks } = SETTINGS[run.mode];
  const alone = (battle: Battle) => inChild<Pace>(TRIAL, 'runAlone', battle);
  const expected = ({ rows, ticks }: Battle) => run.once(`zones ${rows} ${ticks}`, () => alone({ rows, ticks }));
  async function cluster(plan: ClusterPlan): Promise<ClusterResult> {
    run.log(`zones ${JSON.stringify(plan)}`);
    const result = await inChild<ClusterResult>(TRIAL, 'runCluster', { ...plan, servers: await newServers() });
    if (result.hash !== (await expected(plan)).hash)
      run.fail(`The cluster ${JSON.stringify(plan)} ended in another state than one process.`);
    return result;
  }

  const battle = { rows, ticks };
  const [alones, halves, ones, twos]: [Pace[], Pace[], ClusterResult[], ClusterResult[]] = [[], [], [], []];
  for (let round = 0; round < rounds; round++) {
    alones.push(await (round === 0 ? expected : alone)(battle));
    const pair = await Promise.all([0, 1].map(() => alone({ rows: rows / 2, ticks })));
    halves.push(pair.reduce((a, b) => (b.meanMs > a.meanMs ? b : a)));
    ones.push(await cluster({ ...battle, zones: 1 }));
    twos.push(await cluster({ ...battle, zones: 2 }));
  }
  const wide = await cluster({ ...battle, zones: 2, reach: wideReach });
  const tiny = await cluster({ rows: 10, ticks: tinyTicks, zones: 2 });
  const pauseMs = (await cluster({ ...battle, zones: 2, victim: 0 })).longestPauseMs;
  return {
    rows,
    alone: fastest(alones),
    halves: fastest(halves),
    one: fastest(ones),
    two: fastest(twos),
    wide,
    tiny,
    pauseMs,
  };
}

const judged = (text: string, isMet: boolean): string => `${text}, ${isMet ? 'met' : '**missed**'}`;

export const zones: Section<Results> = {
  name: 'zones',

  async measure(run) {
    const program = findNatsServer();
    if (!program) throw new Error("NATS is missing. Install Debian's nats-server, or set TERCIO_NATS_SERVER.");
    const nats = await temporaryNats(program);
    try {
      return await withDatabases((create) =>
        measure(run, async () => ({ nats: nats.urls, url: (await create('PostgreSQL')).target })),
      );
    } finally {
      await nats.close();
    }
  },

  render({ rows, alone, halves, one, two, wide, tiny, pauseMs }) {
    const speedUp = one.meanMs / two.meanMs;
    const line = (name: string, { meanMs, peakBytes }: Pace, ratio = times(one.meanMs / meanMs)) => [
      name,
      duration(meanMs),
      ratio,
      size(peakBytes),
    ];
    const speeds = table(
      [`${count(rows)} units`, 'Mean tick', 'Speed against one zone', 'Peak memory of a process'],
      [
        line('No cluster', alone),
        line('No cluster, and two unconnected halves', halves),
        line('One zone', one),
        line(
          `Two zones, with ${count(Math.round(two.copies))} copies each`,
          two,
          judged(times(speedUp), speedUp >= TARGET.speedUp),
        ),
        line(`Two zones, with ${count(Math.round(wide.copies))} copies each`, wide),
      ],
    );
    const moreCopies = wide.copies - two.copies;
    const costs = table(
      ['Cost in a tick', 'Time', 'Sent by a zone'],
      [
        ['Fixed', duration(tiny.meanMs), size(tiny.sentBytes)],
        ['A unit', duration((one.meanMs - tiny.meanMs) / rows)],
        [
          'A border row',
          duration((wide.meanMs - two.meanMs) / moreCopies),
          size((wide.sentBytes - two.sentBytes) / moreCopies),
        ],
      ],
    );
    const pause = `The pause after a zone's death: ${judged(duration(pauseMs), pauseMs < TARGET.pauseMs)}.`;
    return { markdown: [speeds, costs, pause].join('\n\n') };
  },
};
