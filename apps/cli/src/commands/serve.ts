import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { botTool, gameServer } from '../composition.js';
import {
  counted,
  explained,
  FlagError,
  grouped,
  InputError,
  milliseconds,
  refuse,
  startOf,
  type Terminal,
} from '../report.js';
import { untilSignal } from '../signals.js';

type ServerOptions = NonNullable<Parameters<Awaited<ReturnType<typeof gameServer>>['startServer']>[0]>;
type BotOptions = Parameters<Awaited<ReturnType<typeof botTool>>['startBots']>[0];

export interface ServeFlags extends Pick<
  ServerOptions,
  'world' | 'database' | 'port' | 'host' | 'trustProxy' | 'loadTest' | 'start' | 'map' | 'solid' | 'logLevel'
> {
  readonly origin?: readonly string[];
  readonly limit?: readonly string[];
  readonly float32?: readonly string[];
  readonly threads?: number;
  readonly cluster?: string | true;
}

export interface OperatorFlags {
  readonly database?: string;
  readonly revoke?: boolean;
}

export interface BotFlags extends Pick<BotOptions, 'count' | 'matches' | 'name' | 'seed'> {
  readonly seconds?: number;
  readonly think?: number;
  readonly module?: string;
  readonly json?: boolean;
}

const PROGRESS_MS = 5000;

export function plainly(error: Error): never {
  throw error.name === 'ServerError' ? new InputError(`tercio: ${error.message}`) : error;
}

export function limitOf(text: string): [string, number] {
  const [, name, value] = /^\s*(\w+)\s*=\s*(\d+)\s*$/.exec(text) ?? [];
  if (!name) throw new FlagError(text, 'Expected a limit and a whole number, such as --limit matches=32.');
  return [name, Number(value)];
}

/** The log is JSON on standard output. The one line for people goes to standard error. */
export async function serve(game: string | undefined, flags: ServeFlags, { stdout, stderr }: Terminal): Promise<void> {
  const { origin, limit = [], float32, threads, cluster, ...rest } = flags;
  const limits = Object.fromEntries(limit.map(limitOf));
  const metricsToken = process.env.TERCIO_METRICS_TOKEN?.trim() || undefined;
  const { startServer } = await gameServer();
  await untilSignal(async (signalled) => {
    const options = {
      ...rest,
      game,
      limits,
      metricsToken,
      origins: origin,
      cluster: cluster === undefined ? undefined : { name: cluster === true ? undefined : cluster },
      rooms: { float32, threads },
      logStream: stdout,
    };
    const server = await startServer(options).catch((error) => plainly(explained(error, game ?? 'game.sgl') as Error));
    stderr.write(`Serving at ${server.url}/ with ${server.database.name}. Ctrl-C saves and stops.\n`);
    await signalled;
    await server.close();
  });
}

export async function operator(name: string, flags: OperatorFlags, { stdout }: Terminal): Promise<void> {
  const { Accounts, openDatabase } = await gameServer();
  const database = await openDatabase(flags.database, { mustExist: true }).catch(plainly);
  try {
    const account = await new Accounts(database.sql).setRole(name, flags.revoke ? 'player' : 'operator').catch(plainly);
    stdout.write(`${account.name} is now ${flags.revoke ? 'a player' : 'an operator'}.\n`);
  } finally {
    await database.close();
  }
}

async function turnIn(file: string): Promise<BotOptions['turn']> {
  if (!fs.existsSync(file)) refuse(startOf(file), 'There is no such module.');
  const { default: turn } = await import(pathToFileURL(path.resolve(file)).href).catch((error) =>
    refuse(startOf(file), `Cannot load the module: ${String(error)}`),
  );
  return typeof turn === 'function'
    ? turn
    : refuse(startOf(file), 'Expected a default export such as (bot) => bot.send(…).');
}

export async function bots(url: string, flags: BotFlags, { stdout, stderr }: Terminal): Promise<void> {
  const { seconds, think, module, json, ...rest } = flags;
  const password = process.env.TERCIO_BOT_PASSWORD || undefined;
  if (rest.name !== undefined && !password)
    throw new FlagError('--name', '--name needs a password in TERCIO_BOT_PASSWORD.');
  const turn = module === undefined ? undefined : await turnIn(module);
  const { startBots } = await botTool();
  const crowd = await startBots({ ...rest, url, password, turn, thinkMs: think }).catch(plainly);
  function summary(): string {
    const { playing, sent, acknowledged, refused, drops, medianWaitMs, receivedBytes, playedSeconds } = crowd.stats();
    const commands = `${counted(sent, 'command')}, ${grouped(acknowledged)} acknowledged, ${grouped(refused)} refused`;
    const rate = grouped(Math.round(receivedBytes / Math.max(playedSeconds, 1)));
    return `${playing} of ${flags.count} playing; ${commands}; median wait ${milliseconds(medianWaitMs)}; ${rate} bytes a second each; ${counted(drops, 'drop')}\n`;
  }
  await untilSignal(async (signalled) => {
    const timers = [setInterval(() => stderr.write(summary()), PROGRESS_MS)];
    const timeUp = new Promise((resolve) => seconds && timers.push(setTimeout(resolve, 1000 * seconds)));
    try {
      await Promise.race([signalled, timeUp, crowd.failed.catch(plainly)]);
      await crowd.settle();
      stdout.write(json ? `${JSON.stringify(crowd.stats())}\n` : summary());
    } finally {
      timers.forEach(clearTimeout);
      crowd.stop();
    }
  });
}
