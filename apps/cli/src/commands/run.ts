import { DEFAULT_SLOT, type Store } from '@tercio/core/storage';
import { executorFor, type ExecutorFlags, type PlannerFlags } from '../executor.js';
import { openGame, type GameFlags } from '../input/game.js';
import { keepApart, withStore } from '../input/store.js';
import { Watcher } from '../input/watcher.js';
import { CLI_LIMITS } from '../limits.js';
import { playLive } from '../live.js';
import { checkStateFile, writeStateFile } from '../output/state-file.js';
import { counted, FlagError, grouped, Interrupted, median, milliseconds, type Terminal } from '../report.js';
import { withSession, type Session, type SessionSettings } from '../session.js';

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

function asJson({ world, resumedAt, rows, tally, tickMs }: Session, { executor }: RunFlags): string {
  const { tick, fingerprint, seed } = world.peek();
  return JSON.stringify({ tick, hash: world.hash(), fingerprint, seed, executor, resumedAt, rows, ...tally, tickMs });
}

function asText(session: Session, file: string, { executor, out, slot }: RunFlags, store: Store | undefined): string {
  const { world, resumedAt, tickMs, tally } = session;
  const lines = [`Ran ${counted(tickMs.length, 'tick')} of ${file} on the ${executor} executor.`];
  const add = (label: string, text: string) => lines.push(`  ${label.padEnd(9)}${text}`);
  if (resumedAt !== undefined) add('Resumed', `at tick ${grouped(resumedAt)}`);
  add('World', session.describeRows());
  if (tickMs.length > 0) {
    const typicalMs = median(tickMs);
    const rate = `${counted(Number((1000 / typicalMs).toPrecision(2)), 'tick')} a second`;
    add('Tick', `${milliseconds(typicalMs)} (median), or ${rate}; the game asks for ${world.program.tickrate}`);
  }
  if (tally.events > 0) add('Events', grouped(tally.events));
  if (tally.refusals > 0) add('Refused', counted(tally.refusals, 'command'));
  if (tally.faults > 0) add('Faults', grouped(tally.faults));
  add('Hash', world.hash());
  if (store) add('Stored', `tick ${grouped(world.tick)}, as ${JSON.stringify(slot ?? DEFAULT_SLOT)} in ${store.name}`);
  if (out !== undefined) add('Saved', out);
  return lines.join('\n');
}

export async function run(target: string, flags: RunFlags, terminal: Terminal): Promise<void> {
  const { out, commands, slot, record, watch, ticks = CLI_LIMITS.ticks } = flags;
  const needsStore = record ? '--record' : slot !== undefined && '--slot';
  if (needsStore && flags.store === undefined) throw new FlagError(needsStore, `${needsStore} needs --store.`);
  const executor = await executorFor(flags);
  const game = openGame(target, flags, terminal);
  if (out !== undefined) keepApart(flags.store, out);
  if (out !== undefined)
    await checkStateFile(out, [
      ...game.sources.keys(),
      ...[commands, game.map?.file].filter((file) => file !== undefined),
    ]);

  function play(store?: Store): Promise<void> {
    const settings = { ...flags, saving: store && { store, slot, record } };
    return withSession(game, executor, settings, terminal, async (session) => {
      const watcher = watch ? new Watcher(game, session.world, terminal) : undefined;
      if (watcher) terminal.stderr.write(`Watching ${game.file}. Press Ctrl-C to stop.\n`);
      const signal = store || watcher ? await playLive(session, ticks, watcher, terminal) : void session.play(ticks);
      await session.saver?.close();
      session.reportUnsent();
      if (out !== undefined) await writeStateFile(out, session.world);
      terminal.stdout.write(`${flags.json ? asJson(session, flags) : asText(session, game.file, flags, store)}\n`);
      if (signal && flags.ticks !== undefined) throw new Interrupted(signal);
    });
  }
  await (flags.store === undefined ? play() : withStore(flags.store, [slot], play));
}
