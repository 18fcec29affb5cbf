import { setTimeout as sleep } from 'node:timers/promises';
import { startBots, type BotOptions, type BotStats, type BotView } from '@tercio/server/bots';

export const THINK_MS = 4000;
const MARCH_PACES = 100;
const JOINING_MS = 90_000;
const SETTLE_MS = 20_000;

export interface CrowdPlan {
  readonly url: string;
  readonly bots: number;
  readonly warmUpMs: number;
  readonly measuredMs: number;
  /** With this the bots give random commands, at this pace, and so can play any game. */
  readonly pace?: Pick<BotOptions, 'thinkMs' | 'lookMs'>;
}

export interface CrowdResult {
  /** The time of day at which the measured part began and ended. */
  readonly spanMs: readonly [number, number];
  readonly cpuMs: number;
  readonly first: BotStats;
  readonly last: BotStats;
  /** Once every command has had time for its answer. */
  readonly settled: BotStats;
}

/** Sends the whole army to fight its way to a point near its first unit. */
function march({ snapshot, random, send }: BotView): void {
  const { keys, readOnly, fields } = snapshot.tables.find(({ name }) => name === 'Unit')!;
  const first = readOnly!.indexOf(0);
  if (first < 0) return;
  const { lanes } = fields.find(({ name }) => name === 'pos')!;
  const to = lanes.map((lane) => lane[first]! + (2 * random() - 1) * MARCH_PACES);
  send('AttackMove', { units: [...keys.filter((_, row) => readOnly![row] === 0)], to, queue: false });
}

export async function crowdTrial({ url, bots: count, warmUpMs, measuredMs, pace }: CrowdPlan): Promise<CrowdResult> {
  let areAllIn = false;
  const turn = (bot: BotView) => areAllIn && march(bot);
  const bots = await startBots({ url, count, ...(pace ?? { turn, thinkMs: Math.min(THINK_MS, measuredMs) }) });
  const wait = (timeMs: number) => Promise.race([sleep(timeMs), bots.failed]);
  try {
    for (const endMs = Date.now() + JOINING_MS; bots.stats().playing < count; await wait(100))
      if (Date.now() > endMs) throw new Error(`Only ${bots.stats().playing} of ${count} bots could join.`);
    areAllIn = true;
    await wait(warmUpMs);
    const [first, startMs, usage] = [bots.stats(), Date.now(), process.cpuUsage()];
    await wait(measuredMs);
    const [last, endMs, { user, system }] = [bots.stats(), Date.now(), process.cpuUsage(usage)];
    await bots.settle(SETTLE_MS);
    return { spanMs: [startMs, endMs], cpuMs: (user + system) / 1000, first, last, settled: bots.stats() };
  } finally {
    bots.stop();
  }
}
