import { peerSession } from '@tercio/net-sync';
import { simulatedNetwork } from '@tercio/net-sync/simulated';
import { median } from '../frame/format.js';
import type { Layout } from '../workloads/scatter.js';
import { WORKLOADS } from '../workloads/workloads.js';
import { executorFor, startWorld } from './tercio.js';

export const DEPTH_TICKS = 8;
const COMMAND = 'command Heal(Unit unit) { set unit.health = 100; }';
const HEALED_UNITS = 20;

export interface RollbackPlan {
  readonly rows: number;
  readonly layout: Layout;
  readonly ticks: number;
  /** Each player gives a command once in this many ticks. 0 is never. */
  readonly everyTicks: number;
}

export interface RollbackResult extends RollbackPlan {
  /** Of the updates that rolled back `DEPTH_TICKS`, and how many there were. */
  readonly medianMs: number;
  readonly worstMs: number;
  readonly samples: number;
  /** The median tick of the same game with no session. */
  readonly tickMs: number;
  /** By one peer, for each tick. */
  readonly sentBytes: number;
  readonly isRight: boolean;
}

/** Two peers play the battle, so far apart that each command of one makes the other roll back `DEPTH_TICKS`. */
export async function rollbackTrial(plan: RollbackPlan): Promise<RollbackResult> {
  const { rows, layout, ticks, everyTicks } = plan;
  const open = () => startWorld('battle', WORKLOADS.battle(rows, layout), executorFor({}), COMMAND);
  const [timed, other, offline] = [await open(), await open(), await open()];
  const periodMs = 1000 / timed.program.tickrate;
  const network = simulatedNetwork({ delayMs: (DEPTH_TICKS - 0.5) * periodMs });
  const options = { clock: network, peers: { 1: '1', 2: '2' }, inputDelayTicks: 0, predictionTicks: 4 * DEPTH_TICKS };
  const sessions = [timed, other].map((world, i) =>
    peerSession(world, { ...options, player: i + 1, transport: network.transport(String(i + 1)) }),
  );
  const [updatesMs, ticksMs, reports]: [number[], number[], ReturnType<(typeof sessions)[0]['update']>] = [[], [], []];
  const session = sessions[0]!;
  for (let frame = 0; frame < ticks + 4 * DEPTH_TICKS; frame++) {
    if (frame < ticks && everyTicks > 0 && frame % everyTicks === 0)
      for (const each of sessions) each.send('Heal', { unit: 1 + (frame % HEALED_UNITS) });
    network.advance(periodMs);
    const [{ rollbacks }, began] = [session.stats, performance.now()];
    reports.push(...session.update());
    const tookMs = performance.now() - began;
    if (frame >= ticks / 4 && session.stats.rollbacks > rollbacks && session.stats.lastDepth === DEPTH_TICKS)
      updatesMs.push(tookMs);
    sessions[1]!.update();
  }
  const log = new Map(
    reports.flatMap((report) => (report.kind === 'commands' ? [[report.tick, report.commands]] : [])),
  );
  while (offline.tick < timed.tick) {
    const began = performance.now();
    offline.step(log.get(offline.tick));
    if (offline.tick >= ticks / 4) ticksMs.push(performance.now() - began);
  }
  return {
    ...plan,
    medianMs: median(updatesMs),
    worstMs: Math.max(0, ...updatesMs),
    samples: updatesMs.length,
    tickMs: median(ticksMs),
    sentBytes: session.stats.sentBytes / session.tick,
    isRight: offline.hash() === timed.hash() && !reports.some(({ kind }) => kind === 'desync'),
  };
}
