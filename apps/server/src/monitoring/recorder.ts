import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Services } from '../server.js';
import { PROBLEMS, type MonitorPlan, type Sample } from './plan.js';
import { pruneSamples, storeMissingMixes, storeMixes, storeSamples } from './store.js';

const [PRUNE_MS, CLOSE_MS] = [60_000, 5000];
/** While the database is slow or away, samples past this many are dropped. No game waits for them. */
const MAX_WAITING_SAMPLES = 100_000;

/** Stores what the rooms sample, in order and off their ticks. */
export class Recorder {
  private readonly services: Services;
  private readonly plan: MonitorPlan;
  private readonly writing = pLimit(1);
  private readonly timer = setInterval(() => void this.prune(), PRUNE_MS).unref();
  /** The games that have grown since the last pruning. */
  private readonly grown = new Set<string>();
  private waiting = 0;

  constructor(services: Services, plan: MonitorPlan) {
    this.services = services;
    this.plan = plan;
    const { rooms, matches, database, limits, clock } = services;
    rooms.probe = plan;
    rooms.on('beat', (id, { samples }) => samples && this.record(id, samples as Sample[]));
    matches.on('ended', ({ id }) => void this.write(() => storeMixes(database.sql, plan, id)));
    void this.write(() => storeMissingMixes(database.sql, plan, clock.nowMs() - limits.sampleMs));
  }

  /** Resolves once all that has come so far is stored. */
  settled(): Promise<void> {
    return this.writing(() => undefined);
  }

  prune(): Promise<void> {
    const { database, limits, clock } = this.services;
    const grown = [...this.grown];
    this.grown.clear();
    return this.write(() => pruneSamples(database.sql, grown, limits, clock.nowMs()));
  }

  /** Waits for what is still to be stored, but not for a database that has gone. */
  async close(): Promise<void> {
    clearInterval(this.timer);
    await Promise.race([this.settled(), sleep(CLOSE_MS, undefined, { ref: false })]);
    this.writing.clearQueue();
  }

  private record(id: string, samples: readonly Sample[]): void {
    const { app, database, clock } = this.services;
    for (const { name, label } of samples) if (name === PROBLEMS) app.log.warn({ room: id, problem: label }, 'monitor');
    if (this.waiting > MAX_WAITING_SAMPLES)
      return app.log.warn({ room: id, samples: samples.length }, 'samples dropped');
    this.waiting += samples.length;
    this.grown.add(id);
    const stored = this.write(() => storeSamples(database.sql, this.plan, id, samples, clock.nowMs()));
    void stored.then(() => (this.waiting -= samples.length));
  }

  private write(work: () => Promise<void>): Promise<void> {
    return this.writing(work).catch((error: unknown) =>
      this.services.app.log.error({ err: error }, 'samples not stored'),
    );
  }
}
