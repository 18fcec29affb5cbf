import { inChild } from '../frame/child.js';
import { count, duration } from '../frame/format.js';
import type { Run } from '../frame/section.js';
import { CONTENDERS, type ContenderName } from './contenders.js';
import { MIN_TICKS, type Scene, type Timing, type Trial } from './trial.js';

const TIMEOUT_MS = { quick: 120_000, full: 120_000, long: 1_800_000 };

export type Cell =
  | ({ readonly status: 'measured' } & Omit<Timing, 'digests'>)
  | { readonly status: 'skipped'; readonly predictedMs: number }
  | { readonly status: 'failed'; readonly reason: string };

/** Several contenders on one scene. */
export interface Heat extends Scene {
  readonly cells: Partial<Record<ContenderName, Cell>>;
}

export interface HeatPlan {
  /** Tercio on one thread always takes part, since the others are checked against it. */
  readonly rivals: readonly ContenderName[];
  readonly ticks: number;
  budgetMs(contender: ContenderName): number;
  /** Heats of the same game with fewer rows, and how long a trial may be predicted from them to take. */
  readonly skip?: { readonly smaller: readonly Heat[]; limitMs(contender: ContenderName): number };
}

export function measured(heat: Heat | undefined, contender: ContenderName): Omit<Timing, 'digests'> | undefined {
  const cell = heat?.cells[contender];
  return cell?.status === 'measured' ? cell : undefined;
}

/** A tick is taken to grow as it did between the last two sizes, but no slower than n and no faster than n². */
export function predict(smaller: readonly Heat[], contender: ContenderName, rows: number) {
  const known = smaller.flatMap((heat) => {
    const timing = measured(heat, contender);
    return timing ? [{ ...timing, rows: heat.rows }] : [];
  });
  const [last, before] = [known.at(-1), known.at(-2)];
  if (!last) return undefined;
  const power = before ? Math.log(last.medianMs / before.medianMs) / Math.log(last.rows / before.rows) : 1;
  const tickMs = last.medianMs * (rows / last.rows) ** Math.min(Math.max(power, 1), 2);
  return { tickMs, trialMs: MIN_TICKS * tickMs };
}

export function describeScene({ workload, layout, rows }: Scene): string {
  return `${workload}, ${layout}, ${count(rows)} rows`;
}

/** Runs each contender in turn, and checks every final state against Tercio's after as many ticks. */
export async function runHeat(
  run: Run,
  scene: Scene,
  { rivals, ticks, budgetMs, skip }: HeatPlan,
  perform = (trial: Trial) =>
    inChild<Timing>(new URL('./trial.js', import.meta.url), 'runTrial', trial, TIMEOUT_MS[run.mode]),
): Promise<Heat> {
  const cells: Heat['cells'] = {};
  const finals: { contender: ContenderName; ticks: number; digest: string }[] = [];
  const title = (contender: ContenderName) => `${describeScene(scene)}: ${CONTENDERS[contender].label}`;

  function fail(contender: ContenderName, reason: string): void {
    cells[contender] = { status: 'failed', reason };
    run.fail(`${title(contender)}: ${reason}`);
  }

  function skips(contender: ContenderName): boolean {
    const prediction = skip && predict(skip.smaller, contender, scene.rows);
    if (!prediction || prediction.trialMs <= skip.limitMs(contender)) return false;
    cells[contender] = { status: 'skipped', predictedMs: prediction.tickMs };
    run.log(`${title(contender)}: skipped`);
    return true;
  }

  async function measure(contender: ContenderName, checkpoints: number[]): Promise<Timing | undefined> {
    try {
      const timing = await perform({ ...scene, contender, ticks, budgetMs: budgetMs(contender), checkpoints });
      const { digests, ...figures } = timing;
      cells[contender] = { status: 'measured', ...figures };
      run.log(`${title(contender)}: ${duration(timing.medianMs)}`);
      return timing;
    } catch (error) {
      fail(contender, (error as Error).message);
      return undefined;
    }
  }

  for (const contender of rivals) {
    const timing = skips(contender) ? undefined : await measure(contender, []);
    if (timing) finals.push({ contender, ticks: timing.ticks, digest: timing.digests[timing.ticks]! });
  }
  if (finals.length > 0 || !skips('tercio')) {
    const standard = await measure(
      'tercio',
      finals.map((final) => final.ticks),
    );
    for (const final of finals) {
      if (!standard) fail(final.contender, 'Its state could not be checked.');
      else if (standard.digests[final.ticks] !== final.digest)
        fail(final.contender, `Its state after ${final.ticks} ticks differs from that of Tercio on one thread.`);
    }
  }
  return { ...scene, cells };
}
