import type { Command, World } from '@tercio/core';
import { DEFAULT_SLOT, loadWorld, readSave, replayWorld, type ReplayOptions } from '@tercio/core/storage';
import { FUNCTIONS, plannedExecutor } from '../composition.js';
import type { Game, GameFlags } from '../input/game.js';
import { withStore } from '../input/store.js';
import { CLI_LIMITS } from '../limits.js';
import { reportRecovery, warn } from '../output/saving.js';
import { explained, FlagError, grouped, refuse, startOf, type Terminal } from '../report.js';
import { withSession, type SessionSettings } from '../session.js';

export interface MomentFlags extends GameFlags, SessionSettings {
  readonly store?: string;
  readonly slot?: string;
  readonly all?: boolean;
  readonly json?: boolean;
}

/** Gets a world between two ticks, and the commands of the next. */
type Visit = (world: World, commands: readonly Command[]) => Promise<void>;

/** Finds the moment in a save. */
type Seek = (options: ReplayOptions) => Promise<void>;

async function visitIn(game: Game, flags: MomentFlags, tick: number, terminal: Terminal, visit: Visit, seek: Seek) {
  const { store: address, slot } = flags;
  const executor = await plannedExecutor({});
  if (address !== undefined)
    return withStore(address, [slot], (store) => seek({ store, slot, executor, functions: FUNCTIONS }));
  if (slot !== undefined) throw new FlagError('--slot', '--slot needs --store.');
  if (tick > CLI_LIMITS.ticks)
    throw new FlagError(String(tick), `A run has at most ${grouped(CLI_LIMITS.ticks)} ticks.`);
  return withSession(game, executor, flags, terminal, (session) => {
    session.play(tick);
    return visit(session.world, session.nextCommands);
  });
}

function refuseTick({ store, slot = DEFAULT_SLOT }: ReplayOptions, tick: number, first: number, now: number): never {
  const reason =
    tick < first
      ? `keeps nothing before tick ${grouped(first)}. To keep every tick, start the game with --record`
      : `ends before tick ${grouped(now)}`;
  return refuse(startOf(store.name), `The save ${JSON.stringify(slot)} ${reason}.`);
}

/** Visits the world just before a tick: by default the first of the files, or the last of a save. */
export function beforeTick(
  game: Game,
  flags: MomentFlags,
  given: number | undefined,
  terminal: Terminal,
  visit: Visit,
) {
  return visitIn(game, flags, given ?? 0, terminal, visit, async (options) => {
    const tick = given ?? Math.max((await readSave(options)).snapshot.tick - 1, 0);
    let isFound = false;
    const { world, recovery } = await replayWorld({
      ...options,
      untilTick: tick + 1,
      async beforeTick(each, commands) {
        if (each.tick !== tick) return;
        isFound = true;
        await visit(each, commands);
      },
    });
    try {
      reportRecovery(terminal, options.store.name, recovery);
      if (isFound) return;
      if (world.tick !== tick) refuseTick(options, tick, recovery.checkpointTick, world.tick);
      // A tick that stopped with a fault is not in the log, and is the one most often asked about.
      warn(
        terminal,
        options.store.name,
        `Tick ${grouped(tick)} has not run in this save, so it is tried with no commands.`,
      );
      await visit(world, []);
    } finally {
      world.close();
    }
  });
}

/** Visits the world after some ticks, under the game's script: by default none of the files', or all of a save's. */
export function afterTicks(
  game: Game,
  flags: MomentFlags,
  ticks: number | undefined,
  terminal: Terminal,
  visit: Visit,
) {
  return visitIn(game, flags, ticks ?? 0, terminal, visit, async (options) => {
    const inScript = (error: unknown): never => {
      throw explained(error, game.file);
    };
    const { world, recovery } = await (ticks === undefined
      ? loadWorld(game.program, options).catch(inScript)
      : replayWorld({ ...options, untilTick: ticks }));
    try {
      reportRecovery(terminal, options.store.name, recovery);
      if (ticks !== undefined && world.tick !== ticks) refuseTick(options, ticks, recovery.checkpointTick, world.tick);
      if (ticks !== undefined) await world.changeProgram(game.program).catch(inScript);
      await visit(world, []);
    } finally {
      world.close();
    }
  });
}
