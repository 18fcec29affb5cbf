import { setTimeout as sleep } from 'node:timers/promises';
import { postgresStore } from '@tercio/persist-postgres';
import { natsBus } from '@tercio/pubsub/nats';
import { startServer } from '@tercio/server';
import { startGateway } from '@tercio/server/gateway';
import { foundCluster, runNode, type LiveZone } from '@tercio/zones';
import { postgresDirectory } from '@tercio/zones/postgres';
import { inChild } from '../frame/child.js';
import type { CrowdPlan, CrowdResult } from '../trials/crowd.js';
import { executorFor } from '../trials/tercio.js';
import { openWalkers, WALKERS_FILE, type Crowd } from './walkers.js';

const STOP_SUBJECT = 'bench.stop';
const PACE = { thinkMs: 1000, lookMs: 50 };
const TRIAL_MS = 600_000;

export interface GatewayPlan extends Crowd, Pick<CrowdPlan, 'warmUpMs' | 'measuredMs'> {
  readonly nats: string;
  readonly database: string;
}

/** What one zone's process spends on a tick. */
interface Spending {
  readonly busyMs: number;
  readonly idleMs: number;
}

export interface GatewayResult extends Crowd {
  readonly ticksPerSecond: number;
  readonly serving: Spending;
  readonly other: Spending;
  /** For a client, each second. */
  readonly receivedBytes: number;
  readonly medianWaitMs: number;
  readonly commands: number;
  readonly unanswered: number;
}

interface NodeRecord {
  readonly zone: number;
  /** At the end of each tick: the time of day, and the CPU time so far. */
  readonly ticks: (readonly [atMs: number, cpuMs: number])[];
}

/** What `tercio zone --port 0` does, with a note of each tick, until the bus says to stop. */
export async function servingNode({ nats, database }: GatewayPlan): Promise<NodeRecord> {
  const [store, directory, stop] = [postgresStore(database), postgresDirectory(database), new AbortController()];
  const bus = await natsBus({ servers: nats });
  const gateway = await startGateway({ database, loadTest: true, logLevel: 'error' });
  const record = { zone: -1, ticks: [] as NodeRecord['ticks'] };
  function onZone(zone: LiveZone): void {
    record.zone = zone.index;
    gateway.onZone(zone);
    zone.onTick(() => {
      const { user, system } = process.cpuUsage();
      record.ticks.push([Date.now(), (user + system) / 1000]);
    });
  }
  bus.subscribe(STOP_SUBJECT, () => stop.abort());
  const { address } = gateway;
  const executor = executorFor({ threads: 1 });
  await runNode({ store, directory, bus, executor, address, onZone, signal: stop.signal, leaseMs: TRIAL_MS });
  await Promise.all([gateway, bus, directory, store].map((each) => each.close()));
  return record;
}

function within({ ticks }: NodeRecord, [fromMs, toMs]: CrowdResult['spanMs']) {
  const [first, ...rest] = ticks.filter(([atMs]) => atMs >= fromMs && atMs <= toMs);
  const last = rest.at(-1);
  if (!first || !last) throw new Error('A zone did not tick while it was measured.');
  return { cpuMs: (last[1] - first[1]) / rest.length, perSecond: (1000 * rest.length) / (last[0] - first[0]) };
}

/** The world starts empty, so it is cut at x = 0, and every walker joins zone 1. */
export async function gatewayTrial(plan: GatewayPlan): Promise<GatewayResult> {
  const { players, group, nats, database, warmUpMs, measuredMs } = plan;
  const options = { game: WALKERS_FILE, database, cluster: {}, port: 0, loadTest: true, logLevel: 'error' } as const;
  const [server, bus] = [await startServer(options), await natsBus({ servers: nats })];
  await foundCluster(await openWalkers(group), { store: server.database.store, zones: 2, isPaced: true });
  const nodes = Promise.all([0, 1].map(() => inChild<NodeRecord>(import.meta.url, 'servingNode', plan, TRIAL_MS)));

  async function play() {
    const crowd: CrowdPlan = { url: server.url, bots: players, warmUpMs, measuredMs, pace: PACE };
    const bots = await inChild<CrowdResult>(new URL('../trials/crowd.js', import.meta.url), 'crowdTrial', crowd);
    await sleep(warmUpMs / 2);
    const fromMs = Date.now();
    await sleep(measuredMs / 2);
    return { ...bots, idleSpanMs: [fromMs, Date.now()] as const };
  }
  async function stop(): Promise<void> {
    const timer = setInterval(() => bus.publish(STOP_SUBJECT, new Uint8Array()), 100);
    await Promise.allSettled([nodes]);
    clearInterval(timer);
    await Promise.all([server.close(), bus.close()]);
  }
  const [{ spanMs, idleSpanMs, first, last, settled }, records] = await Promise.all([play().finally(stop), nodes]);
  const [other, serving] = records.toSorted((a, b) => a.zone - b.zone) as [NodeRecord, NodeRecord];
  const spending = (node: NodeRecord) => ({
    busyMs: within(node, spanMs).cpuMs,
    idleMs: within(node, idleSpanMs).cpuMs,
  });
  return {
    players,
    group,
    ticksPerSecond: within(serving, spanMs).perSecond,
    serving: spending(serving),
    other: spending(other),
    receivedBytes: (last.receivedBytes - first.receivedBytes) / (last.playedSeconds - first.playedSeconds),
    medianWaitMs: settled.medianWaitMs,
    commands: settled.sent,
    unanswered: settled.sent - settled.acknowledged,
  };
}
