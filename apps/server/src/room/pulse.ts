import type { TickResult, World } from '@tercio/core';
import type { Beat } from './messages.js';
import type { Send } from './ports.js';
import type { Probe } from './probe.js';

const BEAT_MS = 250;
const MAX_EVENTS_PER_BEAT = 1000;
const FAULT_LOG_MS = 60_000;

export const countRows = (world: World): number =>
  world.program.classes.reduce((total, { name, global }) => total + (global ? 0 : world.count(name)), 0);

/** Gathers what a room does, and tells the main process. */
export class Pulse {
  private readonly world: World;
  private readonly probe: Probe | undefined;
  private readonly send: Send;
  private tickMs: number[] = [];
  private stepMs: number[] = [];
  private patches = 0;
  private events: Beat['events'][number][] = [];
  private commands = 0;
  private faults = 0;
  /** The work since the latest ticks began, and how many they were. Their patches follow in a later turn. */
  private open = { ms: 0, ticks: 0 };
  private tickedAtMs = 0;
  private sentAtMs = -Infinity;
  private faultLoggedAtMs = -Infinity;

  constructor(world: World, probe: Probe | undefined, send: Send) {
    this.world = world;
    this.probe = probe;
    this.send = send;
  }

  ticked(result: TickResult, stepMs: number): void {
    const { tick, events, faults } = result;
    this.stepMs.push(stepMs);
    this.probe?.observe(result, stepMs);
    for (const event of events.slice(0, MAX_EVENTS_PER_BEAT - this.events.length)) this.events.push({ tick, event });
    this.faults += faults.length;
    if (faults.length > 0 && performance.now() - this.faultLoggedAtMs > FAULT_LOG_MS) {
      this.faultLoggedAtMs = performance.now();
      this.send({
        kind: 'log',
        level: 'warn',
        message: 'fault kept',
        facts: { tick, count: faults.length, fault: faults[0] },
      });
    }
    this.beatIfDue();
  }

  /** Counts a turn of the room's loop. The turns of a room at rest belong to no tick. */
  worked(ms: number, ticks: number, commands: number, patches: number): void {
    const { open } = this;
    this.commands += commands;
    this.patches = patches;
    const isOver = ticks > 0 || this.isStale();
    for (let i = 0; isOver && i < open.ticks; i++) this.tickMs.push(open.ms / open.ticks);
    this.open = isOver ? { ms, ticks } : { ms: open.ms + ms, ticks: open.ticks };
    if (ticks > 0) this.tickedAtMs = performance.now();
    this.beatIfDue();
  }

  beat(): void {
    const { world, tickMs, stepMs, patches, events, commands, faults } = this;
    const { user, system } = process.cpuUsage();
    const usage = { memoryBytes: process.memoryUsage.rss(), cpuMs: (user + system) / 1000 };
    const counts = Object.fromEntries(
      world.program.classes.map(({ name, global }) => [name, global ? 1 : world.count(name)]),
    );
    const beat = {
      tick: world.tick,
      tickMs,
      stepMs,
      patches,
      events,
      commands,
      faults,
      rows: countRows(world),
      counts,
      ...usage,
    };
    [this.tickMs, this.stepMs, this.events] = [[], [], []];
    [this.commands, this.faults, this.sentAtMs] = [0, 0, performance.now()];
    this.send({ kind: 'beat', beat: { ...beat, samples: this.probe?.drain() } });
  }

  private isStale(): boolean {
    return performance.now() - this.tickedAtMs > BEAT_MS + 1000 / this.world.program.tickrate;
  }

  private beatIfDue(): void {
    if (performance.now() - this.sentAtMs >= BEAT_MS) this.beat();
  }
}
