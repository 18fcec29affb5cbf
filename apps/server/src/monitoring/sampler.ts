import type { Clock, Program, TickResult, World } from '@tercio/core';
import { Asker } from './asker.js';
import { MONITOR_LIMITS, PROBLEMS, TICK_TIME, type MonitorPlan, type QueryMetric, type Sample } from './plan.js';
import { labelOf, Tally } from './tally.js';

const PROBLEM_LENGTH = 400;

/** Samples one game, live or replayed. Nothing that a query does makes it throw. */
export class Sampler {
  private readonly plan: MonitorPlan;
  /** Only a live game has one. It has tick times, and a budget for its queries. */
  private readonly clock: Clock | undefined;
  private readonly tallies: readonly Tally[];
  private readonly reported = new Set<string>();
  private world!: World;
  private program: Program | undefined;
  private askers: Asker[] = [];
  private readonly failed = new Set<QueryMetric>();
  private samples: Sample[] = [];
  private tickTimes: number[] = [];
  private budgetMs: number = MONITOR_LIMITS.savedMs;
  /** Of the last `observe`, and the queries that were taken then. */
  private tick = 0;
  private taken: readonly QueryMetric[] = [];
  private isFinished = false;

  constructor(plan: MonitorPlan, clock?: Clock) {
    this.plan = plan;
    this.clock = clock;
    this.tallies = plan.events.map((metric) => new Tally(metric));
  }

  /** Compiles the queries for this world and its program, unless they are compiled for those already. */
  async watch(world: World): Promise<this> {
    if (world === this.world && world.program === this.program) return this;
    this.close();
    [this.world, this.program] = [world, world.program];
    const { queries, events } = this.plan;
    for (const { name, event, by, values } of events) {
      const parameters = world.program.events.find((each) => each.name === event)?.parameters;
      const missing = [...by, ...values].find((column) => !parameters?.some((each) => each.name === column));
      if (!parameters) this.report(`${name} does not fit this game: it has no event ${event}.`);
      else if (missing) this.report(`${name} does not fit this game: its event ${event} has no ${missing}.`);
    }
    const together = queries.length > 0 && (await Asker.open(world, queries).catch(() => undefined));
    // A game that was recorded under an older script may lack what some of them read.
    if (together) this.askers.push(together);
    else
      for (const metric of queries)
        await Asker.open(world, [metric]).then(
          (asker) => this.askers.push(asker),
          (error: Error) => this.report(`${metric.name} does not fit this game: ${error.message}`),
        );
    return this;
  }

  /** Call it after every tick. */
  observe({ events }: TickResult, tickMs?: number): void {
    if (this.isFinished) return;
    const { tickrate } = this.world.program;
    const tick = (this.tick = this.world.tick);
    for (const [i, { name, event, everyTicks }] of this.plan.events.entries()) {
      for (const each of events) if (each.name === event) this.tallies[i]!.add(each.args);
      if (tick % everyTicks === 0) this.samples.push(...this.tallies[i]!.take(name, tick));
    }
    if (tickMs !== undefined) this.tickTimes.push(tickMs);
    if (tick % Math.ceil(tickrate) === 0) this.takeTickTimes();

    this.budgetMs = Math.min(MONITOR_LIMITS.savedMs, this.budgetMs + (MONITOR_LIMITS.timeShare * 1000) / tickrate);
    const due = this.plan.queries.filter(({ everyTicks }) => tick % everyTicks === 0);
    this.taken = this.budgetMs > 0 ? due : [];
    if (this.taken !== due && due.length > 0) this.report('Some samples were skipped, as the queries took too long.');
    this.takeQueries(this.taken);
  }

  /** Takes a last sample of everything. Call it once the game's last tick has been observed. */
  finish(): void {
    if (this.isFinished || this.tick === 0) return;
    this.isFinished = true;
    for (const [i, { name }] of this.plan.events.entries())
      this.samples.push(...this.tallies[i]!.take(name, this.tick));
    this.takeTickTimes();
    this.takeQueries(this.plan.queries.filter((metric) => !this.taken.includes(metric)));
  }

  /** The samples since the last call, if there are any. */
  drain(): Sample[] | undefined {
    return this.samples.length > 0 ? this.samples.splice(0) : undefined;
  }

  close(): void {
    for (const asker of this.askers.splice(0)) asker.close();
  }

  private takeTickTimes(): void {
    const times = this.tickTimes.splice(0);
    if (times.length === 0) return;
    const values = { mean: times.reduce((sum, time) => sum + time) / times.length, longest: Math.max(...times) };
    for (const [label, value] of Object.entries(values))
      this.samples.push({ name: TICK_TIME, tick: this.tick, player: 0, label, value });
  }

  private takeQueries(due: readonly QueryMetric[]): void {
    if (due.length === 0) return;
    const startMs = this.clock?.nowMs() ?? 0;
    for (const asker of this.askers)
      this.ask(
        asker,
        due.filter((metric) => asker.metrics.includes(metric) && !this.failed.has(metric)),
      );
    this.budgetMs -= (this.clock?.nowMs() ?? 0) - startMs;
  }

  private ask(asker: Asker, due: readonly QueryMetric[]): void {
    if (due.length === 0) return;
    try {
      for (const [i, records] of asker.ask(due).entries()) {
        const tally = new Tally(due[i]!);
        for (const record of records) tally.add(record);
        this.samples.push(...tally.take(due[i]!.name, this.tick));
      }
    } catch (error) {
      // One at a time, to find which it was.
      if (due.length > 1) return due.forEach((metric) => this.ask(asker, [metric]));
      this.failed.add(due[0]!);
      this.report(`${due[0]!.name} failed, and is sampled no more: ${(error as Error).message}`);
    }
  }

  private report(problem: string): void {
    if (this.reported.has(problem)) return;
    this.reported.add(problem);
    this.samples.push({
      name: PROBLEMS,
      tick: this.world.tick,
      player: 0,
      label: labelOf(problem, PROBLEM_LENGTH),
      value: 1,
    });
  }
}
