import { DEFAULT_SLOT, type Store } from '@tercio/core/storage';
import { executorFor, type ExecutorFlags, type PlannerFlags } from '../executor.js';
import { inputsOf, openGame, type GameFlags } from '../input/game.js';
import { keepApart, withStore } from '../input/store.js';
import { Watcher } from '../input/watcher.js';
import { CLI_LIMITS } from '../limits.js';
import { playLive } from '../live.js';
import { checkStateFile, writeStateFile } from '../output/state-file.js';
import { printSummary } from '../output/summary.js';
import { FlagError, grouped, Interrupted, type Terminal } from '../report.js';
import { withSession, type SessionSettings } from '../session.js';

/** The flags of every command that runs a game's ticks. */
export interface PlayFlags extends GameFlags, SessionSettings, PlannerFlags {
  readonly ticks: number;
  readonly json?: boolean;
}

export interface RunFlags extends Omit<PlayFlags, 'ticks'>, ExecutorFlags {
  /** Absent for a watched game that runs until it is stopped. */
  readonly ticks?: number;
  readonly out?: string;
  readonly store?: string;
  readonly slot?: string;
  readonly record?: boolean;
  readonly watch?: boolean;
}

export async function run(target: string, flags: RunFlags, terminal: Terminal): Promise<void> {
  const { out, commands, slot, record, watch, ticks = CLI_LIMITS.ticks } = flags;
  const needsStore = record ? '--record' : slot !== undefined && '--slot';
  if (needsStore && flags.store === undefined) throw new FlagError(needsStore, `${needsStore} needs --store.`);
  const executor = await executorFor(flags);
  const game = openGame(target, flags, terminal);
  if (out !== undefined) keepApart(flags.store, out);
  if (out !== undefined) await checkStateFile(out, inputsOf(game, commands));

  function play(store?: Store): Promise<void> {
    const settings = { ...flags, saving: store && { store, slot, record } };
    return withSession(game, executor, settings, terminal, async (session) => {
      const watcher = watch ? new Watcher(game, session.world, terminal) : undefined;
      if (watcher) terminal.stderr.write(`Watching ${game.file}. Press Ctrl-C to stop.\n`);
      const signal = store || watcher ? await playLive(session, ticks, watcher, terminal) : void session.play(ticks);
      await session.saver?.close();
      session.reportUnsent();
      if (out !== undefined) await writeStateFile(out, session.world);
      const name = JSON.stringify(slot ?? DEFAULT_SLOT);
      const lines = store && { Stored: `tick ${grouped(session.world.tick)}, as ${name} in ${store.name}` };
      printSummary(session, game.file, flags, terminal, { lines });
      if (signal && flags.ticks !== undefined) throw new Interrupted(signal);
    });
  }
  await (flags.store === undefined ? play() : withStore(flags.store, [slot], play));
}
