import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { startServer, type Beat } from '@tercio/server';
import { inChild } from '../frame/child.js';
import type { CrowdPlan, CrowdResult } from './crowd.js';

const GAMES = {
  marches: fileURLToPath(new URL('../../workloads/marches.sgl', import.meta.url)),
  frontier: undefined,
};

export interface ServedPlan extends Omit<CrowdPlan, 'url'> {
  readonly world: keyof typeof GAMES;
}

interface Spread {
  readonly median: number;
  readonly p99: number;
}

export interface ServedResult {
  readonly world: ServedPlan['world'];
  readonly bots: number;
  readonly units: number;
  readonly ticksPerSecond: number;
  readonly stepMs: Spread;
  readonly tickMs: Spread;
  /** For each client, in a second. */
  readonly patches: number;
  readonly receivedBytes: number;
  readonly sentBytes: number;
  readonly waitMs: Spread;
  /** The greatest resident sizes. */
  readonly memoryBytes: Readonly<Record<'room' | 'main', number>>;
  readonly cores: Readonly<Record<'room' | 'main' | 'bots', number>>;
  readonly commands: number;
  readonly unanswered: number;
  readonly drops: number;
}

function spreadOf(values: readonly number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  return { median: sorted[sorted.length >> 1]!, p99: sorted[Math.ceil(0.99 * sorted.length) - 1]! };
}

/** Serves a world from this process, on a new SQLite file, to bots in another. */
export async function servedTrial(plan: ServedPlan): Promise<ServedResult> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tercio-load-'));
  const database = `sqlite:${path.join(folder, 'server.db')}`;
  const game = GAMES[plan.world];
  const server = await startServer({ game, world: true, loadTest: true, port: 0, database, logLevel: 'error' });
  const samples: { atMs: number; beat: Beat; cpuMs: number; memoryBytes: number }[] = [];
  server.rooms.on('beat', (_id, beat) => {
    const { user, system } = process.cpuUsage();
    const [atMs, memoryBytes] = [Date.now(), process.memoryUsage.rss()];
    samples.push({ atMs, beat: { ...beat, events: [] }, cpuMs: (user + system) / 1000, memoryBytes });
  });
  try {
    const crowd = new URL('./crowd.js', import.meta.url);
    const { spanMs, cpuMs, ...bots } = await inChild<CrowdResult>(crowd, 'crowdTrial', { ...plan, url: server.url });
    const [first, ...rest] = samples.filter(({ atMs }) => atMs >= spanMs[0] && atMs <= spanMs[1]);
    const last = rest.at(-1);
    if (!first || !last) throw new Error('The world gave no sign of life while it was measured.');
    const perSecond = (read: (sample: (typeof samples)[number]) => number): number =>
      (1000 * (read(last) - read(first))) / (last.atMs - first.atMs);
    const perBot = (name: 'receivedBytes' | 'sentBytes'): number =>
      (bots.last[name] - bots.first[name]) / (bots.last.playedSeconds - bots.first.playedSeconds);
    const { sent, acknowledged, drops, medianWaitMs, p99WaitMs } = bots.settled;
    return {
      world: plan.world,
      bots: plan.bots,
      units: spreadOf(rest.map(({ beat }) => beat.counts.Unit!)).median,
      ticksPerSecond: perSecond(({ beat }) => beat.tick),
      stepMs: spreadOf(rest.flatMap(({ beat }) => beat.stepMs)),
      tickMs: spreadOf(rest.flatMap(({ beat }) => beat.tickMs)),
      patches: perSecond(({ beat }) => beat.patches) / plan.bots,
      receivedBytes: perBot('receivedBytes'),
      sentBytes: perBot('sentBytes'),
      waitMs: { median: medianWaitMs, p99: p99WaitMs },
      memoryBytes: {
        room: Math.max(...rest.map(({ beat }) => beat.memoryBytes)),
        main: Math.max(...rest.map(({ memoryBytes }) => memoryBytes)),
      },
      cores: {
        room: perSecond(({ beat }) => beat.cpuMs) / 1000,
        main: perSecond((sample) => sample.cpuMs) / 1000,
        bots: cpuMs / (spanMs[1] - spanMs[0]),
      },
      commands: sent,
      unanswered: sent - acknowledged,
      drops,
    };
  } finally {
    await server.close();
    fs.rmSync(folder, { recursive: true });
  }
}
