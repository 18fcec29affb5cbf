import { fork } from 'node:child_process';
import { once } from 'node:events';
import { reference } from '@tercio/core';
import { postgresStore } from '@tercio/persist-postgres';
import { natsBus } from '@tercio/pubsub/nats';
import { foundCluster, joinCluster, joinParts, readZoneParts, type ClusterTick, type NodeEvent } from '@tercio/zones';
import { executorFor, startWorld } from '../trials/tercio.js';
import { WORKLOADS } from '../workloads/workloads.js';

/** Just before the first checkpoint is due, when there is most to replay. A short battle's victim dies sooner. */
const KILL_AFTER_MS = 4000;

/** `url` names an empty database. */
export interface Servers {
  readonly nats: readonly string[];
  readonly url: string;
}

export interface NodeReport {
  readonly kind: NodeEvent['kind'];
  readonly zone?: number;
  readonly sentBytes: number;
  readonly peakBytes: number;
}

export interface Battle {
  readonly rows: number;
  readonly ticks: number;
}

export interface ClusterPlan extends Battle {
  readonly zones: number;
  readonly reach?: number;
  /** This zone is killed, and a standby takes it. */
  readonly victim?: number;
}

export interface Pace {
  readonly meanMs: number;
  readonly peakBytes: number;
  readonly hash: string;
}

/** Counts are for one zone, on average, and bytes for one tick. */
export interface ClusterResult extends Pace {
  readonly copies: number;
  readonly sentBytes: number;
  readonly longestPauseMs: number;
}

const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0) / values.length;
const steadyMean = (tickMs: readonly number[]): number => mean(tickMs.slice(Math.ceil(tickMs.length / 4)));

export async function runAlone({ rows, ticks }: Battle): Promise<Pace> {
  const world = await startWorld('battle', WORKLOADS.battle(rows, 'spread'), executorFor({}));
  const tickMs = Array.from({ length: ticks }, () => {
    const beganMs = performance.now();
    world.step();
    return performance.now() - beganMs;
  });
  return { meanMs: steadyMean(tickMs), peakBytes: process.resourceUsage().maxRSS * 1024, hash: world.hash() };
}

function startNode(servers: Servers) {
  const child = fork(new URL('./node-entry.js', import.meta.url), [JSON.stringify(servers)]);
  const reports: NodeReport[] = [];
  const ended = new Promise<NodeReport>((resolve, reject) => {
    child.on('message', (report: NodeReport) => reports.push(report) && report.kind === 'ended' && resolve(report));
    child.on('exit', (code) => code && reject(new Error(`A zone's process ended with code ${code}.`)));
  });
  const kill = async (): Promise<unknown> => child.kill('SIGKILL') && once(child, 'exit');
  return { reports, ended, kill };
}

export async function runCluster({ servers, ...plan }: ClusterPlan & { servers: Servers }): Promise<ClusterResult> {
  const { rows, ticks, zones, reach, victim } = plan;
  const [store, bus] = [postgresStore(servers.url), await natsBus({ servers: servers.nats })];
  const world = await startWorld('battle', WORKLOADS.battle(rows, 'spread'), reference());
  await foundCluster(world, { store, zones, settings: { reach }, untilTick: ticks, isPaced: false });
  const nodes = Array.from({ length: zones + Number(victim !== undefined) }, () => startNode(servers));
  const tickMs: number[] = [];
  let [heardMs, longestPauseMs, playedMs] = [Infinity, 0, 0];
  function onTick(tick: ClusterTick): void {
    longestPauseMs = Math.max(longestPauseMs, performance.now() - heardMs);
    heardMs = performance.now();
    tickMs.push(tick.tickMs);
    playedMs += tick.tickMs;
    if (nodes.length === zones || (playedMs < KILL_AFTER_MS && tickMs.length < 0.75 * ticks)) return;
    const place = nodes.findIndex(({ reports }) => reports.some(({ zone }) => zone === victim));
    void nodes.splice(place, 1)[0]!.kill();
  }
  try {
    const client = await joinCluster({ store, bus, fromTick: 0, onTick });
    await Promise.race([client.ended, ...nodes.map(({ ended }) => ended.then(() => client.ended))]);
    const ends = await Promise.all(nodes.map(({ ended }) => ended));
    const parts = await readZoneParts({ store });
    world.restore(joinParts(parts));
    return {
      meanMs: steadyMean(tickMs),
      peakBytes: Math.max(...ends.map(({ peakBytes }) => peakBytes)),
      hash: world.hash(),
      copies: mean(parts.map(({ tables }) => tables[0]!.readOnly?.reduce((a, b) => a + b, 0) ?? 0)),
      sentBytes: mean(ends.map(({ sentBytes }) => sentBytes)) / ticks,
      longestPauseMs,
    };
  } finally {
    await Promise.all(nodes.map(({ kill }) => kill()));
    await Promise.all([bus.close(), store.close()]);
  }
}
