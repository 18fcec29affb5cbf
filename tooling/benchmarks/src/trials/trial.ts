import { createHash } from 'node:crypto';
import { median } from '../frame/format.js';
import type { Simulation } from '../peers/kit.js';
import type { Layout } from '../workloads/scatter.js';
import { WORKLOADS, type WorkloadName } from '../workloads/workloads.js';
import { CONTENDERS, type ContenderName } from './contenders.js';

/** The first tick is never a steady one. */
export const MIN_TICKS = 2;

export interface Scene {
  readonly workload: WorkloadName;
  readonly layout: Layout;
  readonly rows: number;
}

export interface Trial extends Scene {
  readonly contender: ContenderName;
  /** It stops at `ticks`, or when the ticks have taken `budgetMs`, but not before the last checkpoint. */
  readonly ticks: number;
  readonly budgetMs: number;
  /** Counts of ticks after which to digest the state, besides the last. */
  readonly checkpoints: readonly number[];
}

export interface Timing {
  readonly ticks: number;
  /** Of the last three quarters of the ticks. */
  readonly medianMs: number;
  /** Of every tick but the first. */
  readonly worstMs: number;
  readonly totalMs: number;
  /** From the start's columns to the end of the first tick. */
  readonly firstTickMs: number;
  readonly peakBytes: number;
  /** The state, by the count of ticks that led to it. */
  readonly digests: Readonly<Record<number, string>>;
}

function digest(simulation: Simulation): string {
  const hash = createHash('sha256');
  for (const column of simulation.state()) hash.update(`${column.length}:`).update(column);
  return hash.digest('hex').slice(0, 16);
}

export async function runTrial(trial: Trial): Promise<Timing> {
  const { workload, layout, rows, contender, ticks, budgetMs, checkpoints } = trial;
  const start = WORKLOADS[workload](rows, layout);
  const began = performance.now();
  const simulation = await CONTENDERS[contender].create(workload, start);
  const setupMs = performance.now() - began;
  const leastTicks = Math.max(MIN_TICKS, ...checkpoints);
  const tickMs: number[] = [];
  const digests: Record<number, string> = {};
  let totalMs = 0;
  while (tickMs.length < leastTicks || (tickMs.length < ticks && totalMs < budgetMs)) {
    const before = performance.now();
    simulation.tick();
    const timeMs = performance.now() - before;
    totalMs += timeMs;
    tickMs.push(timeMs);
    if (checkpoints.includes(tickMs.length)) digests[tickMs.length] = digest(simulation);
  }
  // Read before the last digest, for which a peer copies its columns.
  const peakBytes = process.resourceUsage().maxRSS * 1024;
  digests[tickMs.length] ??= digest(simulation);
  return {
    ticks: tickMs.length,
    medianMs: median(tickMs.slice(Math.ceil(tickMs.length / 4))),
    worstMs: tickMs.slice(1).reduce((a, b) => Math.max(a, b)),
    totalMs,
    firstTickMs: setupMs + tickMs[0]!,
    peakBytes,
    digests,
  };
}
