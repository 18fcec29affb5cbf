import type { IndexPlugin, Program, QueryShape, QueryStatistics, World } from '@tercio/core';
import {
  FUNCTIONS,
  INDICES,
  measure,
  planProgram,
  quadraticQueries,
  type OperatorProfile,
  type Plan,
} from '../../composition/workbench-worker.js';
import type { Hook } from '../../worker/api.js';

/** Times are means of this many ticks. */
const MEASURED_TICKS = 20;
/** A tick cannot be interrupted, so a search of more pairs than this keeps its index. */
const MAX_UNINDEXED_PAIRS = 150_000_000;
const MAX_UNINDEXED_TICK_MS = 2000;
/** A copy plays several ticks, since scripts may think only every few. It stops early when the time is up. */
const TRIAL = { ticks: 10, budgetMs: 1000 };

export interface Run {
  /** For one tick. */
  readonly timeMs: number;
  readonly hash: string;
}

/** The next ticks, run on a copy in both ways. */
export interface Comparison {
  readonly ticks: number;
  readonly indexed: Run;
  readonly unindexed: Run;
}

const meanOf = (ticks: readonly Run[]): Run => ({
  timeMs: ticks.reduce((sum, { timeMs }) => sum + timeMs, 0) / ticks.length,
  hash: ticks.at(-1)!.hash,
});

/** Measures the battle's operators, and switches its indices. */
export class Meter {
  private readonly hook: Hook;
  private readonly plans = new WeakMap<Program, Plan>();
  private isProfiling = false;
  private latest: readonly OperatorProfile[] | undefined;
  private samples: { readonly program?: Program; readonly ticks: (readonly OperatorProfile[])[] } = { ticks: [] };
  private isOff = false;
  /** Why the indices came back on by themselves. */
  private objection: string | undefined;

  constructor(hook: Hook) {
    this.hook = hook;
    hook.onTick((_, tickMs) => {
      const { program } = hook.world;
      if (this.samples.program !== program) this.samples = { program, ticks: [] };
      if (this.latest && this.samples.ticks.push(this.latest) > MEASURED_TICKS) this.samples.ticks.shift();
      this.guardTime(tickMs);
    });
  }

  plan(): Plan {
    const { program } = this.hook.world;
    if (!this.plans.has(program)) this.plans.set(program, planProgram(program, FUNCTIONS));
    return this.plans.get(program)!;
  }

  /** The warnings that this program has and the running one has not. */
  newQuadratics(program: Program) {
    const known = this.plan().operators.flatMap(({ quadratic }) => quadratic ?? []);
    return quadraticQueries(program, FUNCTIONS).filter(({ message }) => !known.some((old) => message.includes(old)));
  }

  async figures() {
    if (!this.isProfiling) await this.hook.setPlanner({ profile: this.profile });
    this.isProfiling = true;
    const { world, state } = this.hook;
    // A paused battle plays no tick to measure, so a copy does.
    if (this.samples.program !== world.program && state.paused) await this.onCopy((copy) => this.trial(copy));
    const ticks = this.samples.program === world.program ? this.samples.ticks : [];
    const operators = measure(this.plan(), ticks).map(({ measured }) => measured);
    return { operators, isOff: this.isOff, objection: this.objection };
  }

  /** Compares the next ticks with and without indices, and leaves them off unless that would be too slow. */
  async turnIndicesOff(): Promise<Comparison> {
    const { hook } = this;
    this.turnIndicesOn();
    await hook.setPlanner({ profile: this.profile, indices: INDICES.map((plugin) => this.switchable(plugin)) });
    this.isProfiling = true;
    try {
      return await this.onCopy((copy) => {
        const indexed = this.trial(copy);
        this.isOff = true;
        const unindexed = this.trial(copy, indexed.length);
        if (this.objection) throw new Error(this.objection);
        return {
          ticks: unindexed.length,
          indexed: meanOf(indexed.slice(0, unindexed.length)),
          unindexed: meanOf(unindexed),
        };
      });
    } catch (error) {
      this.turnIndicesOn();
      throw error;
    }
  }

  turnIndicesOn(objection?: string): void {
    if (this.isOff) this.samples = { ticks: [] };
    [this.isOff, this.objection] = [false, objection];
  }

  private readonly profile = (operators: readonly OperatorProfile[]): void => void (this.latest = operators);

  private async onCopy<Result>(work: (copy: World) => Result): Promise<Result> {
    const copy = await this.hook.world.sibling(this.hook.world.program);
    try {
      return work(copy);
    } finally {
      copy.close();
    }
  }

  /** Plays the next ticks twice, since the first time also warms the kernels. Each tick counts with its better time. */
  private trial(copy: World, most = TRIAL.ticks): Run[] {
    const { world, commands } = this.hook;
    const [snapshot, dueMs] = [world.snapshot(), performance.now() + TRIAL.budgetMs];
    const wasOff = this.isOff;
    const isGivenUp = (): boolean => wasOff && !this.isOff;
    const play = (goesOn: (played: number) => boolean) => {
      const ticks = [];
      copy.restore(snapshot);
      do {
        const startMs = performance.now();
        copy.step(ticks.length === 0 ? commands : []);
        const timeMs = performance.now() - startMs;
        ticks.push({ timeMs, hash: copy.hash(), profile: this.latest ?? [] });
        this.guardTime(timeMs);
      } while (!isGivenUp() && goesOn(ticks.length));
      return ticks;
    };
    const cold = play((played) => played < most && performance.now() < dueMs);
    const warm = isGivenUp() ? [] : play((played) => played < cold.length);
    if (isGivenUp()) return [];
    const best = warm.map((tick, i) => (tick.timeMs < cold[i]!.timeMs ? tick : cold[i]!));
    this.samples = { program: world.program, ticks: best.map(({ profile }) => profile) };
    return best;
  }

  private guardTime(tickMs: number): void {
    if (!this.isOff || tickMs <= MAX_UNINDEXED_TICK_MS) return;
    this.turnIndicesOn(`Without indices a tick took ${(tickMs / 1000).toFixed(1)} s. Try a smaller battle.`);
  }

  private guardPairs({ rows, probes }: QueryStatistics): void {
    if (!this.isOff || rows * probes <= MAX_UNINDEXED_PAIRS) return;
    const [pairs, limit] = [rows * probes, MAX_UNINDEXED_PAIRS].map((count) =>
      Math.ceil(count / 1e6).toLocaleString('en'),
    );
    this.turnIndicesOn(
      `Without indices one search would face ${pairs} million pairs of rows in each tick, and the limit is ${limit} million. Try a smaller battle.`,
    );
  }

  /** The same index, which declines every query while the switch is off. */
  private switchable(plugin: IndexPlugin): IndexPlugin {
    const methods = (['answers', 'candidates', 'nearest'] as const).map((form) => {
      const method = plugin[form];
      const estimate = (shape: QueryShape, statistics: QueryStatistics) => {
        this.guardPairs(statistics);
        return this.isOff ? undefined : method!.estimate(shape, statistics);
      };
      return [form, method && { ...method, estimate }];
    });
    return { ...plugin, ...Object.fromEntries(methods) } as IndexPlugin;
  }
}
