import os from 'node:os';
import type { Bus } from '@tercio/core/network';
import { storageCause } from '@tercio/core/storage';
import { Crew } from '../cluster/crew.js';
import { describeEvent, type ProcessEvent } from '../cluster/events.js';
import { checkPlayerFlags, gatewayFlags, withDirectory, type PlayerFlags } from '../cluster/players.js';
import { checkServerFlags, findPrograms, withBus, withServers } from '../cluster/servers.js';
import type { ServerFlags, Servers } from '../cluster/servers.js';
import { zoningOf, type SettingsFlags, type Zoning } from '../cluster/settings.js';
import { FUNCTIONS, type Game } from '../composition.js';
import { foundCluster, joinCluster, joinParts, readZoneParts, type ClusterPlace } from '../composition/cluster.js';
import { executorFor, type ExecutorFlags } from '../executor.js';
import { inputsOf, openGame } from '../input/game.js';
import { withStore } from '../input/store.js';
import { CLI_LIMITS } from '../limits.js';
import { Progress } from '../output/progress.js';
import { checkStateFile, writeStateFile } from '../output/state-file.js';
import { printSummary } from '../output/summary.js';
import { counted, explained, FlagError, grouped, Interrupted, type Terminal } from '../report.js';
import { withSession, type Session } from '../session.js';
import { withStopSignal } from '../signals.js';
import type { RunFlags } from './run.js';

export interface ClusterFlags
  extends Omit<RunFlags, 'slot' | 'record' | 'watch'>, ServerFlags, PlayerFlags, SettingsFlags {
  readonly processes?: number;
  readonly live?: boolean;
  readonly replace?: boolean;
}

/** One run of the command. */
interface Run {
  readonly flags: ClusterFlags;
  readonly game: Game;
  readonly zoning: Zoning;
  readonly session: Session;
  readonly terminal: Terminal;
  readonly signal: AbortSignal;
}

const processesOf = ({ zones, processes = zones }: ClusterFlags): number => processes;

/** What each zone process is started with. They share the machine's processors. */
function zoneFlags(flags: ClusterFlags): string[] {
  const { zones, name, executor, backend, index, leaseMs, plugin = [] } = flags;
  const share = Math.floor(os.availableParallelism() / Math.min(zones, processesOf(flags) || 1));
  const threads = flags.threads ?? (share === os.availableParallelism() ? undefined : Math.max(1, Math.min(share, 8)));
  return Object.entries({ name, executor, threads, backend, index, plugin, 'lease-ms': leaseMs }).flatMap(
    ([flag, values]) => [values ?? []].flat().map((value) => `--${flag}=${value}`),
  );
}

function checkFlags(flags: ClusterFlags): void {
  checkServerFlags(flags);
  checkPlayerFlags(flags);
  if (processesOf(flags) < flags.zones && (flags.nats === undefined || flags.store === undefined)) {
    const message = 'With fewer --processes than --zones, give --nats and --store, where `tercio zone` can join.';
    throw new FlagError('--processes', message);
  }
}

async function found({ flags, session, zoning }: Run, place: ClusterPlace): Promise<void> {
  const { zones, ticks: untilTick, live = false, replace, name } = flags;
  const commands = [...session.schedule.values()].flat();
  const options = { ...place, zones, settings: zoning.settings, commands, untilTick, isPaced: live, replace };
  await foundCluster(session.world, options).catch((error: unknown) => {
    if (storageCause(error) !== 'exists') throw error;
    const advice = '`tercio zone` goes on with it, --replace deletes it, and another --name leaves it alone.';
    throw new FlagError('--store', `There is already a cluster "${name}" in ${place.store.name}. ${advice}`);
  });
}

/** Starts the zone processes, and follows the cluster until it ends or the command is stopped. */
async function follow(run: Run, place: ClusterPlace, servers: Servers, bus: Bus): Promise<void> {
  const { flags, game, session, terminal, signal } = run;
  const progress = flags.ticks ? new Progress(terminal.stderr, flags.ticks) : undefined;
  function say(line: string): void {
    progress?.clear();
    terminal.stderr.write(`${line}\n`);
  }
  /** A cluster that starts and ends as it should has little to say, and a slow tick is no trouble. */
  const isNews = (event: ProcessEvent): boolean =>
    event.kind === 'resumed'
      ? flags.live || session.tickMs.length > 0
      : !['standby', 'acquired', 'ended', flags.live || 'stalled'].includes(event.kind);

  const count = processesOf(flags);
  if (count < flags.zones)
    say(`Founded "${flags.name}". It runs once ${flags.zones - count} more \`tercio zone\` join.`);
  if (flags.live) say(`Running ${game.file} as ${counted(flags.zones, 'zone')}. Press Ctrl-C to stop.`);
  const client = await joinCluster({
    ...place,
    bus,
    fromTick: 0,
    timeoutMs: CLI_LIMITS.silenceMs,
    onTick(tick) {
      crew.noteProgress();
      // A player is told of their own refusals, and could otherwise fill the terminal with them.
      const refusals = tick.refusals.filter(({ command }) => !('play' in command));
      session.note({ ...tick, refusals }, tick.tickMs, progress);
      progress?.draw(tick.tick + 1, tick.tickMs);
    },
  });
  const crew = new Crew({
    count,
    flags: [...zoneFlags(flags), ...gatewayFlags(flags)],
    servers,
    onEvent(pid, event) {
      // A terminal's Ctrl-C also ends a local NATS, which the zones then miss.
      const line = !signal.aborted && isNews(event) && describeEvent(event);
      if (line) say(`Process ${pid}: ${line}`);
    },
    onLog: (pid, line) => say(`Process ${pid}: ${line}`),
    onReplaced: (pid, how) => say(`Process ${pid} ended with ${how}. Starting another.`),
  });
  const stop = (): void => void client.close();
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  try {
    await Promise.race([client.ended, crew.failed]);
  } catch (error) {
    throw explained(error, game.file);
  } finally {
    progress?.clear();
    await Promise.all([crew.close(), client.close()]);
  }
}

/** Puts the zones' rows together in the session's world, and prints what `run` would. */
async function conclude({ flags, game, zoning, session, terminal }: Run, place: ClusterPlace): Promise<void> {
  const parts = await readZoneParts({ ...place, executor: await oneThread(flags), functions: FUNCTIONS });
  session.world.restore(joinParts(parts));
  session.reportUnsent();
  if (flags.out !== undefined) await writeStateFile(flags.out, session.world);

  const zones = parts.map(({ tables }) => {
    const marks = tables.flatMap(({ global, keys, readOnly }) =>
      global ? [] : (readOnly ?? new Uint8Array(keys.length)),
    );
    const count = (mark: number): number =>
      marks.reduce((sum, each) => sum + each.filter((it) => it === mark).length, 0);
    return { rows: count(0), copies: count(1) };
  });
  const { reach, positions, game: program } = zoning.plan;
  const shared = program.classes.filter(({ name, global }) => !global && !positions.has(name)).map(({ name }) => name);
  const lines = {
    Zones: `${zones.map(({ rows, copies }) => `${grouped(rows)} + ${grouped(copies)}`).join(', ')} (own rows + copies)`,
    Reach: String(reach),
    Shared: shared.length > 0 ? `${shared.join(', ')}: no position, so zone 0 runs every row` : undefined,
    Stored: flags.store && `tick ${grouped(session.world.tick)}, as the cluster "${flags.name}" in ${place.store.name}`,
  };
  printSummary(session, game.file, flags, terminal, { lines, properties: { reach, zones } });
}

/** For this process's own worlds, which only start the game and replay the end of a log. */
const oneThread = (flags: ExecutorFlags) => executorFor({ ...flags, threads: 1 });

export async function cluster(target: string, flags: ClusterFlags, terminal: Terminal): Promise<void> {
  checkFlags(flags);
  const executor = await oneThread(flags);
  const game = openGame(target, flags, terminal);
  const zoning = zoningOf(target, game, flags, terminal);
  if (flags.out !== undefined) await checkStateFile(flags.out, inputsOf(game, flags.commands, zoning.file));
  const programs = findPrograms(flags);

  const play = (run: Run, servers: Servers): Promise<void> =>
    withStore(servers.store, [], async (store) => {
      const place = { store, cluster: flags.name };
      await withBus(servers.nats, undefined, async (bus) => {
        await withDirectory(target, flags, servers.store, terminal, async () => {
          await found(run, place);
          await follow(run, place, servers, bus);
        });
      });
      await conclude(run, place);
    });

  await withSession(game, executor, flags, terminal, (session) =>
    withStopSignal(async (signal) => {
      const run = { flags, game, zoning, session, terminal, signal };
      const interrupted = () => new Interrupted(signal.reason as NodeJS.Signals);
      await withServers(flags, programs, (servers) => play(run, servers)).catch((error: unknown) => {
        // A terminal's Ctrl-C also ends a server that is starting.
        throw signal.aborted && session.tickMs.length === 0 ? interrupted() : error;
      });
      if (session.world.tick < (flags.ticks ?? 0)) throw interrupted();
    }),
  );
}
