import { createWorld, TercioError } from '@tercio/core';
import type { Executor, Fault, FaultPolicy, TickResult, World } from '@tercio/core';
import { openWorld } from '@tercio/core/storage';
import type { OpenOptions, OpenWorld, Place, SaveEvent, Saver, SaverOptions } from '@tercio/core/storage';
import { diskFiles, FUNCTIONS, gameFiles, type FiledCommand, type Schedule } from './composition.js';
import { loadStart, type Game } from './input/game.js';
import { CLI_LIMITS } from './limits.js';
import { Progress } from './output/progress.js';
import { describeChange, reportRecovery, reportSaveEvent, warn } from './output/saving.js';
import { counted, explained, InputError, located, startOf, type Terminal } from './report.js';

export interface SessionSettings {
  readonly commands?: string;
  readonly seed?: number;
  readonly onFault?: FaultPolicy;
  /** Where the world is saved as it runs, and resumed from if it is there. */
  readonly saving?: Place & SaverOptions;
}

type Opened = Pick<OpenWorld, 'world'> & Partial<OpenWorld>;

/** A game's world, loaded from its files, with a tally of what has happened in it. */
export class Session {
  readonly world: World;
  readonly saver: Saver | undefined;
  /** The tick at which a saved world was taken up. */
  readonly resumedAt: number | undefined;
  readonly tickMs: number[] = [];
  readonly tally = { events: 0, refusals: 0, faults: 0 };
  readonly schedule: Schedule;
  private readonly game: Game;
  private readonly terminal: Terminal;

  constructor(game: Game, { world, saver, recovery }: Opened, schedule: Schedule, terminal: Terminal) {
    this.game = game;
    this.world = world;
    this.saver = saver;
    this.resumedAt = recovery && world.tick;
    this.schedule = schedule;
    this.terminal = terminal;
  }

  /** How many rows each class has now. */
  get rows(): Record<string, number> {
    const classes = this.world.program.classes.filter(({ global }) => !global);
    return Object.fromEntries(classes.map(({ name }) => [name, this.world.count(name)]));
  }

  /** The command file's commands for the next tick. */
  get nextCommands(): readonly FiledCommand[] {
    return this.schedule.get(this.world.tick) ?? [];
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
        this.step(progress);
      }
    } finally {
      progress.clear();
    }
  }

  step(progress: Progress | undefined): void {
    const beganMs = performance.now();
    const result = this.world.step(this.nextCommands);
    this.note(result, performance.now() - beganMs, progress);
  }

  /** Counts a tick that ran here or in a cluster, and prints its refusals and faults. */
  note({ tick, events, refusals, faults }: TickResult, tickMs: number, progress: Progress | undefined): void {
    this.tickMs.push(tickMs);
    this.tally.events += events.length;
    this.tally.refusals += refusals.length;
    if (refusals.length + faults.length > 0) progress?.clear();
    for (const { command, reason } of refusals) {
      const { at = startOf(this.game.file) } = command as Partial<FiledCommand>;
      this.print(located(at, `Refused in tick ${tick}: ${reason}`));
    }
    this.reportFaults(faults);
  }

  /** Tells of commands whose tick the run never reached. */
  reportUnsent(): void {
    const unsent = [...this.schedule.values()].flat().filter(({ tick }) => tick >= this.world.tick);
    if (unsent.length === 0) return;
    const message = `warning: The run ended after ${counted(this.world.tick, 'tick')}, with ${counted(unsent.length, 'command')} not sent.`;
    this.print(located(unsent[0]!.at, message));
  }

  reportFaults(faults: readonly Fault[]): void {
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

async function openSaved(game: Game, options: OpenOptions, terminal: Terminal): Promise<OpenWorld> {
  const { store, seed } = options;
  const onEvent = (event: SaveEvent): void => reportSaveEvent(terminal, store.name, event);
  const opened = await openWorld(game.program, { ...options, onEvent }).catch((error: unknown) => {
    if (!(error instanceof TercioError) || error.problem.code !== 'change') throw error;
    const advice = `The save in ${store.name} is unchanged. To start a new game beside it, give another --slot.`;
    throw new InputError(`${(explained(error, game.file) as Error).message}\n${advice}`);
  });
  const { world, recovery, notes } = opened;
  reportRecovery(terminal, store.name, recovery);
  if (notes.length > 0) terminal.stderr.write(`Fitted the save to ${game.file}${describeChange(notes)}.\n`);
  const savedSeed = world.peek().seed;
  if (seed !== undefined && seed !== savedSeed)
    warn(terminal, store.name, `The save goes on with its own seed, ${savedSeed}, so --seed is ignored.`);
  return opened;
}

/** Lends a session, saves and closes its world afterwards, and gives the engine's errors their place in the script. */
export async function withSession<Result>(
  game: Game,
  executor: Executor | undefined,
  { commands, seed, onFault, saving }: SessionSettings,
  terminal: Terminal,
  work: (session: Session) => Result | Promise<Result>,
): Promise<Result> {
  const schedule = commands === undefined ? new Map() : gameFiles.readCommands(diskFiles, commands);
  const options = { seed, executor, onFault, functions: FUNCTIONS };
  let opened: Opened | undefined;
  let startFaults: readonly Fault[] = [];
  const start = (world: World) => (startFaults = loadStart(world, game, terminal));
  try {
    if (saving) opened = await openSaved(game, { ...options, ...saving, start }, terminal);
    else start((opened = { world: await createWorld(game.program, options) }).world);
    const session = new Session(game, opened, schedule, terminal);
    session.reportFaults(startFaults);
    return await work(session);
  } catch (error) {
    throw explained(error, game.file);
  } finally {
    try {
      // After a fault too, every tick that ran is kept.
      await opened?.saver?.close();
    } finally {
      opened?.world.close();
    }
  }
}
