import fs from 'node:fs';
import path from 'node:path';
import { causeOf, gameServer, plannedExecutor, rtsSite } from '../composition.js';
import { openGame } from '../input/game.js';
import { addressOf, keepApart, STORE_FORMS, withStore } from '../input/store.js';
import { warn } from '../output/saving.js';
import { writeChunks } from '../output/state-file.js';
import { counted, FlagError, grouped, InputError, refuse, startOf, type Terminal } from '../report.js';

export interface MonitorFlags {
  readonly slot?: string;
  readonly audience?: string;
  readonly out?: string;
}

function readReplay(file: string, mostBytes: number): Uint8Array {
  try {
    if (fs.statSync(file).size <= mostBytes) return fs.readFileSync(file);
  } catch (error) {
    return refuse(startOf(file), `Cannot read this replay: ${causeOf(error)}.`);
  }
  return refuse(startOf(file), `This replay is larger than the limit of ${mostBytes >> 20} MiB.`);
}

function checkFlags(source: string, { slot, audience, out }: MonitorFlags): void {
  if (slot !== undefined && !addressOf(source))
    throw new FlagError('--slot', `--slot names a save in a store: ${STORE_FORMS}.`);
  if (out === undefined) return;
  if (addressOf(out)) {
    if (audience !== undefined) throw new FlagError('--audience', "A database gets every audience's stream.");
  } else if (/\.csv$/i.test(out)) keepApart(addressOf(source) ? source : `sqlite:${source}`, out);
  else throw new FlagError('--out', `Expected FILE.csv, ${STORE_FORMS}.`);
}

export async function monitor(
  source: string,
  target: string | undefined,
  flags: MonitorFlags,
  terminal: Terminal,
): Promise<void> {
  const { slot, audience, out } = flags;
  checkFlags(source, flags);
  const [server, { GAME_FOLDER, REPLAY_BYTES }, executor] = await Promise.all([
    gameServer(),
    rtsSite(),
    plannedExecutor({}),
  ]);
  const game = openGame(target ?? GAME_FOLDER, {}, terminal);
  const plan = server.readMonitorPlan(game);
  if (plan.queries.length + plan.events.length === 0)
    refuse(
      startOf(path.join(path.dirname(game.file), 'monitor.yaml')),
      'Expected this file to name queries or events to sample.',
    );
  const audiences = server.audiencesOf(plan);
  if (audience !== undefined && !audiences.includes(audience))
    throw new FlagError('--audience', `Expected one of ${audiences.join(', ')} for --audience, but got ${audience}.`);

  const { name, replay } = addressOf(source)
    ? await withStore(source, [slot], async (store) => ({
        name: store.name,
        replay: await server.sampleSave(plan, { store, slot }, executor),
      }))
    : {
        name: source,
        replay: await server
          .sampleReplayFile(plan, readReplay(source, REPLAY_BYTES), executor)
          .catch((error: Error) => refuse(startOf(source), error.message)),
      };
  const { samples, firstTick, lastTick, warnings } = replay;
  const problems = samples.filter((sample) => sample.name === server.PROBLEMS).map(({ label }) => label);
  for (const warning of [...warnings, ...problems]) warn(terminal, name, warning);
  if (lastTick === firstTick)
    refuse(startOf(name), `This holds the state at tick ${grouped(lastTick)}, and no ticks to sample.`);
  const report = (place: string) =>
    terminal.stdout.write(
      `Sampled ${counted(lastTick - firstTick, 'tick')}, from tick ${grouped(firstTick)}, into ${place}.\n`,
    );

  if (out === undefined) {
    for (const chunk of server.replayCsv(plan, samples, audience)) terminal.stdout.write(chunk);
  } else if (addressOf(out)) {
    const database = await server
      .openDatabase(out)
      .catch((error: Error) => Promise.reject(new InputError(`tercio: ${error.message}`)));
    try {
      const label = { title: slot ?? path.parse(name).name, slot, nowMs: Date.now() };
      report(`${database.name} as the game ${await server.storeReplay(database.sql, plan, replay, label)}`);
    } finally {
      await database.close();
    }
  } else {
    await writeChunks(out, server.replayCsv(plan, samples, audience), 'the samples');
    report(out);
  }
}
