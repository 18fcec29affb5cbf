import { plannedExecutor, type Backend } from '../composition.js';
import { openGame } from '../input/game.js';
import { checkStateFile, writeStateFile } from '../output/state-file.js';
import { counted, FlagError, grouped, median, milliseconds, type Terminal } from '../report.js';
import { withSession, type Session, type SessionSettings } from '../session.js';

/** The flags of every command that runs ticks. */
export interface PlayFlags extends SessionSettings {
  readonly start?: string;
  readonly ticks: number;
  readonly backend?: Backend;
  readonly threads?: number;
  readonly index?: string;
  readonly json?: boolean;
}

export interface RunFlags extends PlayFlags {
  readonly executor: 'planned' | 'reference';
  readonly out?: string;
}

function asJson({ world, rows, tally, tickMs }: Session, { executor, seed }: RunFlags): string {
  const { tick, fingerprint } = world;
  return JSON.stringify({ tick, hash: world.hash(), fingerprint, seed, executor, rows, ...tally, tickMs });
}

function asText(session: Session, file: string, { executor, out }: RunFlags): string {
  const { world, tickMs, tally } = session;
  const lines = [`Ran ${counted(world.tick, 'tick')} of ${file} on the ${executor} executor.`];
  const add = (label: string, text: string) => lines.push(`  ${label.padEnd(9)}${text}`);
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
  if (out !== undefined) add('Saved', out);
  return lines.join('\n');
}

export async function run(target: string, flags: RunFlags, terminal: Terminal): Promise<void> {
  const { out, commands, backend, threads, index } = flags;
  if (flags.executor === 'reference' && index !== undefined) {
    throw new FlagError('--index', '--index needs the planned executor: the reference uses no index.');
  }
  const game = openGame(target, flags.start, terminal);
  if (out !== undefined) await checkStateFile(out, [...game.sources.keys(), ...(commands ? [commands] : [])]);
  const executor = flags.executor === 'planned' ? await plannedExecutor({ backend, threads, force: index }) : undefined;
  await withSession(game, executor, flags, terminal, async (session) => {
    session.play(flags.ticks);
    session.reportUnsent();
    if (out !== undefined) await writeStateFile(out, session.world);
    terminal.stdout.write(`${flags.json ? asJson(session, flags) : asText(session, game.file, flags)}\n`);
  });
}
