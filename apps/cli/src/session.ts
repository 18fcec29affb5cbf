import { createWorld, TercioError, type Executor, type Fault, type FaultPolicy, type World } from '@tercio/core';
import { readSchedule, type FiledCommand, type Schedule } from './input/command-file.js';
import type { Game } from './input/game.js';
import { loadStart } from './input/start.js';
import { CLI_LIMITS } from './limits.js';
import { Progress } from './output/progress.js';
import { counted, located, refuse, startOf, type Terminal } from './report.js';

export interface SessionSettings {
  readonly commands?: string;
  readonly seed?: number;
  readonly onFault?: FaultPolicy;
}

/** A game's world, loaded from its files, with a tally of what has happened in it. */
export class Session {
  readonly world: World;
  readonly tickMs: number[] = [];
  readonly tally = { events: 0, refusals: 0, faults: 0 };
  private readonly game: Game;
  private readonly schedule: Schedule;
  private readonly terminal: Terminal;

  constructor(game: Game, world: World, schedule: Schedule, terminal: Terminal) {
    this.game = game;
    this.world = world;
    this.schedule = schedule;
    this.terminal = terminal;
    this.reportFaults(loadStart(world, game.startFile));
  }

  /** How many rows each class has now. */
  get rows(): Record<string, number> {
    const classes = this.game.program.classes.filter(({ global }) => !global);
    return Object.fromEntries(classes.map(({ name }) => [name, this.world.count(name)]));
  }

  /** Such as "3 Unit, 1 Wall". */
  describeRows(): string {
    const counts = Object.entries(this.rows).map(([name, count]) => counted(count, `${name} row`));
    return counts.join(', ') || 'no rows';
  }

  play(ticks: number): void {
    const progress = new Progress(this.terminal.stderr, ticks);
    try {
      for (let tick = 0; tick < ticks; tick++) {
        progress.draw(tick, this.tickMs.at(-1));
        const beganMs = performance.now();
        const { events, refusals, faults } = this.world.step(this.schedule.get(tick));
        this.tickMs.push(performance.now() - beganMs);
        this.tally.events += events.length;
        this.tally.refusals += refusals.length;
        if (refusals.length + faults.length > 0) progress.clear();
        for (const { command, reason } of refusals) {
          this.print(located((command as FiledCommand).at, `Refused in tick ${tick}: ${reason}`));
        }
        this.reportFaults(faults);
      }
    } finally {
      progress.clear();
    }
  }

  /** Tells of commands whose tick the run never reached. */
  reportUnsent(): void {
    const unsent = [...this.schedule.values()].flat().filter(({ tick }) => tick >= this.world.tick);
    if (unsent.length === 0) return;
    const message = `warning: The run ended after ${counted(this.world.tick, 'tick')}, with ${counted(unsent.length, 'command')} not sent.`;
    this.print(located(unsent[0]!.at, message));
  }

  private reportFaults(faults: readonly Fault[]): void {
    for (const { at = startOf(this.game.file), message } of faults) {
      const place = ++this.tally.faults;
      if (place <= CLI_LIMITS.reportedFaults) this.print(located(at, `warning: ${message}`));
      if (place === CLI_LIMITS.reportedFaults + 1) this.print('Further faults are counted, but not shown.');
    }
  }

  private print(line: string): void {
    this.terminal.stderr.write(`${line}\n`);
  }
}

/** Lends a session, closes its world afterwards, and gives the engine's errors their place in the script. */
export async function withSession<Result>(
  game: Game,
  executor: Executor | undefined,
  { commands, seed, onFault }: SessionSettings,
  terminal: Terminal,
  work: (session: Session) => Result | Promise<Result>,
): Promise<Result> {
  const schedule = readSchedule(commands);
  let world: World | undefined;
  try {
    world = await createWorld(game.program, { seed, executor, onFault });
    return await work(new Session(game, world, schedule, terminal));
  } catch (error) {
    if (!(error instanceof TercioError)) throw error;
    const { problem } = error;
    const at = problem.code === 'fault' ? problem.fault.at : problem.code === 'program' ? problem.at : undefined;
    return refuse(at ?? startOf(game.file), error.message);
  } finally {
    world?.close();
  }
}
