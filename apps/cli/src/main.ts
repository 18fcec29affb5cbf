import fs from 'node:fs';
import os from 'node:os';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { build, type BuildFlags } from './commands/build.js';
import { check, type CheckFlags } from './commands/check.js';
import type { ClusterFlags } from './commands/cluster.js';
import { explain, type ExplainFlags } from './commands/explain.js';
import { exportSave, type ExportFlags } from './commands/export.js';
import { fmt } from './commands/fmt.js';
import { monitor, type MonitorFlags } from './commands/monitor.js';
import { create } from './commands/new.js';
import { path, type PathFlags } from './commands/path.js';
import { play, PLAY_PORT, type PlayFlags } from './commands/play.js';
import { query, type QueryFlags } from './commands/query.js';
import { replay, type ReplayFlags } from './commands/replay.js';
import { run, type RunFlags } from './commands/run.js';
import * as saves from './commands/saves.js';
import { bots, operator, serve, type BotFlags, type OperatorFlags, type ServeFlags } from './commands/serve.js';
import { why, type WhyFlags } from './commands/why.js';
import type { ZoneFlags } from './commands/zone.js';
import { BACKEND_NAMES, INDEX_NAMES, NAVIGATION_LIMITS } from './composition.js';
import { STORE_FORMS } from './input/store.js';
import { CLI_LIMITS } from './limits.js';
import { FlagError, grouped, InputError, Interrupted, located, type Terminal } from './report.js';

const EXIT = { success: 0, badInput: 1, badFlag: 2, internal: 70, plusSignal: 128 } as const;
const DEFAULT_TICKS = { run: 100, cluster: 100, explain: 5 } as const;
const SLOT_HELP = 'the name of the save; main unless given';
const WIDTHS = { least: 60, most: 1000 } as const;

const EXAMPLES = `
Examples:
  tercio play
  tercio new my-game
  tercio run examples/battle --ticks 50
  tercio run game.sgl --start start.xml --commands orders.jsonl --out end.json
  tercio run examples/flock --store sqlite:flock.db --watch
  tercio cluster examples/battle --zones 2
  tercio serve --world
  tercio check examples/duel
  tercio explain examples/flock
  tercio why examples/duel 1 health --tick 12 --commands examples/duel/commands.jsonl
  tercio query examples/flock "AVG(Bird.pos)" --ticks 10`;

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${grouped(most)}, in plain digits.`);
  };
}

function cellNumber(text: string): number {
  if (/^-?\d{1,9}$/.test(text.trim())) return Number(text) + 0;
  throw new InvalidArgumentError("Expected a cell's column or row: a whole number of up to nine digits.");
}

function distance(most: number): (text: string) => number {
  return (text) => {
    const value = /^(\d+\.?\d*|\.\d+)$/.test(text.trim()) ? Number(text) : NaN;
    if (value <= most) return value;
    throw new InvalidArgumentError(`Expected a number from 0 to ${most}, such as 0.5.`);
  };
}

const MAP_FORMS = "Tiled's .tmx or .tmj, or Moving AI's .map";

const repeated = (value: string, before: readonly string[] = []): string[] => [...before, value];

const solidOption = (): Option =>
  new Option(
    '--solid <label>',
    'a Tiled layer, class, terrain or property that makes walls; may be repeated',
  ).argParser(repeated);

function scriptCommand(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .argument('<game>', 'an .sgl file, or a folder with game.sgl and perhaps start.xml or start.json')
    .option('--start <file>', "the first rows, as JSON or .xml, in place of the folder's")
    .option('--map <file>', `walls and more rows, from ${MAP_FORMS}`)
    .addOption(solidOption());
}

function gameCommand(parent: Command, name: string, description: string): Command {
  return scriptCommand(parent, name, description).option('--commands <file>', "players' commands, as JSON Lines");
}

function withPlannerFlags(command: Command): Command {
  return command
    .option('--threads <n>', 'the most threads that the planner may use', wholeNumber(1, CLI_LIMITS.threads))
    .addOption(new Option('--backend <name>', 'what kernels are compiled to; wasm unless given').choices(BACKEND_NAMES))
    .option('--plugin <module>', 'add an index plugin: a file, a folder or a package; may be repeated', repeated)
    .option('--index <name>', `use this index wherever it can serve: ${INDEX_NAMES.join(', ')}, or a plugin's`);
}

const executorOption = (): Option =>
  new Option('--executor <name>', 'the planner, or the slow interpreter that defines its results')
    .choices(['planned', 'reference'])
    .default('planned');

function withOutcomeFlags(command: Command): Command {
  return command
    .addOption(executorOption())
    .option('--out <file>', 'write the final state, as a JSON start')
    .option('--json', 'print the summary as one JSON object');
}

// The seed and the fault policy have no default here, since a resumed world has its own.
function withWorldFlags(command: Command): Command {
  const onFault = 'when a value cannot be stored: stop (the default), or keep the old one and warn';
  return command
    .option('--seed <n>', 'the seed of random() and roll(); 0 unless given', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .addOption(new Option('--on-fault <policy>', onFault).choices(['stop', 'keep']));
}

function playCommand(parent: Command, name: keyof typeof DEFAULT_TICKS, description: string): Command {
  const command = gameCommand(parent, name, description).option(
    '--ticks <n>',
    'how many ticks to run',
    wholeNumber(0, CLI_LIMITS.ticks),
    DEFAULT_TICKS[name],
  );
  return withPlannerFlags(withWorldFlags(command));
}

function addStoreCommands(tercio: Command, terminal: Terminal): void {
  const storeCommand = (parent: Command, name: string, description: string): Command =>
    parent.command(name).description(description).argument('<store>', STORE_FORMS);

  withOutcomeFlags(withPlannerFlags(storeCommand(tercio, 'replay', 'play a recorded game again and check its hashes')))
    .option('--slot <name>', SLOT_HELP)
    .option('--until <tick>', 'stop before this tick', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .action((store: string, flags: ReplayFlags) => replay(store, flags, terminal));

  storeCommand(tercio, 'export', 'write a saved world as ordinary SQL tables')
    .option('--slot <name>', SLOT_HELP)
    .option('--out <target>', `FILE.sql, ${STORE_FORMS}; without it, the SQL is printed`)
    .option('--replace', 'drop tables of the same names first')
    .action((store: string, flags: ExportFlags) => exportSave(store, flags, terminal));

  const slots = tercio.command('saves').description("list, copy and delete a store's saves");
  storeCommand(slots, 'list', 'show each save, with its tick and time')
    .option('--json', 'print a JSON list')
    .action((store: string, flags: { json?: boolean }) => saves.list(store, flags, terminal));
  storeCommand(slots, 'copy', 'copy a save to a new name, even while it runs')
    .arguments('<from> <to>')
    .action((store: string, from: string, to: string) => saves.copy(store, from, to, terminal));
  storeCommand(slots, 'delete', 'delete a save')
    .arguments('<slot>')
    .action((store: string, slot: string) => saves.remove(store, slot, terminal));
}

function addClusterCommands(tercio: Command, terminal: Terminal): void {
  const withServers = (command: Command): Command =>
    command
      .addOption(new Option('--nats <urls>', 'NATS servers, as nats://host:port, with commas').env('TERCIO_NATS'))
      .addOption(new Option('--store <url>', 'a postgres:// URL, for leases and logs').env('TERCIO_STORE'))
      .option('--name <name>', 'the name of the cluster in the store', 'main')
      .option(
        '--lease-ms <n>',
        'how long a silent process keeps its zone; 3000 unless given',
        wholeNumber(100, 3_600_000),
      );
  const withPlayers = (command: Command, help: string): Command =>
    command
      .option('--port <n>', `${help}; 0 takes any`, wholeNumber(0, 65_535))
      .option('--host <address>', 'where to listen; 127.0.0.1 unless given')
      .option('--limit <name=value>', 'change one of the limits in docs/server.md; may be repeated', repeated)
      .option('--load-test', 'let in any number of bots, with weak password hashes; loopback only')
      .option('--float32 <Class.field>', 'send this field rounded; may be repeated', repeated);

  const clusterCommand = withOutcomeFlags(playCommand(tercio, 'cluster', 'run a game as several zone processes'));
  withPlayers(withServers(clusterCommand), 'sign players in here, with --live and --on-fault keep')
    .option('--zones <n>', 'how many parts the map is cut into', wholeNumber(1, CLI_LIMITS.zones), 2)
    .option('--processes <n>', 'how many to start here; one a zone unless given', wholeNumber(0, CLI_LIMITS.processes))
    .option('--reach <distance>', 'the furthest that a row looks', distance(Number.MAX_SAFE_INTEGER))
    .option('--settings <file>', "the reach and each class's position, in place of the folder's zones.json")
    .option('--live', 'run in real time, until stopped unless --ticks is given')
    .option('--replace', 'delete a cluster of the same name from the store first')
    .action(async (game: string, given: ClusterFlags, command: Command) => {
      // Under `stop`, a fault that one player causes would end the game for all.
      const flags: ClusterFlags = given.port === undefined ? given : { live: true, onFault: 'keep', ...given };
      const isEndless = flags.live && command.getOptionValueSource('ticks') === 'default';
      const { cluster } = await import('./commands/cluster.js');
      await cluster(game, isEndless ? { ...flags, ticks: undefined } : flags, terminal);
    });

  const zoneCommand = tercio.command('zone').description('run one zone of a cluster, or stand by for one');
  withPlayers(withServers(withPlannerFlags(zoneCommand)), "serve the zone's players here")
    .option('--address <url>', 'where players reach this process, as ws:// or wss://; where it listens unless given')
    .option('--trust-proxy <addresses>', 'believe the X-Forwarded headers of these, with commas between')
    .addOption(executorOption())
    .option('--json', 'print what happens as JSON Lines')
    .action(async (flags: ZoneFlags) => (await import('./commands/zone.js')).zone(flags, terminal));
}

function addServerCommands(tercio: Command, terminal: Terminal): void {
  const setting = (flags: string, help: string, variable: string): Option => new Option(flags, help).env(variable);
  const database = setting(
    '--database <url>',
    `${STORE_FORMS}; sqlite:tercio-server.db unless given`,
    'TERCIO_DATABASE',
  );
  const logLevel = setting('--log-level <level>', 'info unless given', 'TERCIO_LOG_LEVEL');
  tercio
    .command('serve')
    .description('host a game, with accounts, matches and perhaps a persistent world')
    .argument('[game]', 'an .sgl file, or a folder with game.sgl; Knights and Archers unless given')
    .option('--world [scenario]', "keep a persistent world, begun from the folder's start or this scenario")
    .option('--cluster [name]', 'make the cluster in the database the world, and send its players to their zones')
    .addOption(database)
    .addOption(setting('--port <n>', '8080 unless given; 0 takes any', 'TERCIO_PORT').argParser(wholeNumber(0, 65_535)))
    .addOption(setting('--host <address>', 'where to listen; 127.0.0.1 unless given', 'TERCIO_HOST'))
    .option('--origin <url>', 'where browsers see the server, behind a proxy; may be repeated', repeated)
    .option('--trust-proxy <addresses>', 'believe the X-Forwarded headers of these, with commas between')
    .option('--limit <name=value>', 'change one of the limits in docs/server.md; may be repeated', repeated)
    .option('--load-test', 'let in any number of bots, with weak password hashes; loopback only')
    .option('--float32 <Class.field>', 'send this field rounded; may be repeated', repeated)
    .option('--threads <n>', "the most threads for each game's planner", wholeNumber(1, CLI_LIMITS.threads))
    .option('--start <file>', "the first rows, as JSON or .xml, in place of the folder's")
    .option('--map <file>', `walls and more rows, from ${MAP_FORMS}`)
    .addOption(solidOption())
    .addOption(logLevel.choices(['debug', 'info', 'warn', 'error', 'silent']))
    .action((game: string | undefined, flags: ServeFlags) => serve(game, flags, terminal));

  tercio
    .command('operator')
    .description("make a server's account an operator")
    .argument('<name>', 'an account that has been registered')
    .addOption(database)
    .option('--revoke', 'make it a plain player again')
    .action((name: string, flags: OperatorFlags) => operator(name, flags, terminal));

  tercio
    .command('monitor')
    .description("sample the queries and events of a game's monitor.yaml from a replay")
    .argument('<replay>', `a .tercio-replay file, ${STORE_FORMS}`)
    .argument('[game]', 'the folder with game.sgl and monitor.yaml; Knights and Archers unless given')
    .option('--slot <name>', "the save in a store, such as a match's id; main unless given")
    .option('--audience <name>', 'only this stream, in CSV')
    .option('--out <target>', `FILE.csv, ${STORE_FORMS}; without it, the CSV is printed`)
    .action((replay: string, game: string | undefined, flags: MonitorFlags) => monitor(replay, game, flags, terminal));

  tercio
    .command('bots')
    .description('play on a server with many light clients')
    .argument('[url]', 'the server', 'http://127.0.0.1:8080')
    .option('--count <n>', 'how many', wholeNumber(1, 100_000), 10)
    .option('--seconds <n>', 'how long to play; until stopped unless given', wholeNumber(1, 1_000_000))
    .option('--think <ms>', "the time between one bot's turns; 1000 unless given", wholeNumber(1, 3_600_000))
    .option('--module <file>', 'a JavaScript module whose default export plays a turn; random commands unless given')
    .option('--matches', 'queue for matches, even if the server has a world')
    .option('--name <prefix>', 'use the accounts PREFIX-1 and so on, whose password is TERCIO_BOT_PASSWORD')
    .option('--seed <n>', 'of their choices; 0 unless given', wholeNumber(0, 2 ** 31 - 1))
    .option('--json', 'print the summary as one JSON object')
    .action((url: string, flags: BotFlags) => bots(url, flags, terminal));
}

/** The flags that lead to a tick: by playing the game's files, or by reading a save. */
function inspectCommand(parent: Command, name: string, description: string): Command {
  const fromFiles = ['start', 'commands', 'seed', 'onFault'];
  return withWorldFlags(gameCommand(parent, name, description))
    .addOption(new Option('--store <store>', `look in a save, in ${STORE_FORMS}`).conflicts(fromFiles))
    .option('--slot <name>', SLOT_HELP)
    .option('--all', 'list everything, however long')
    .option('--json', 'print the answer as JSON');
}

function addTools(tercio: Command, terminal: Terminal): void {
  const tick = wholeNumber(0, Number.MAX_SAFE_INTEGER);
  inspectCommand(tercio, 'why', 'show how a field of a row came by its value in one tick')
    .argument('<row>', 'a key, or the name of a global')
    .argument('<field>', 'a state field, an effect, or "remove"')
    .option('--tick <n>', "the tick to explain; 0, or a save's last, unless given", tick)
    .action((game: string, row: string, field: string, flags: WhyFlags) => why(game, row, field, flags, terminal));

  const state = new Option('--state <file>', 'a world that "run --out" wrote; the start blocks do not run');
  inspectCommand(tercio, 'query', 'evaluate an SGL expression on a world')
    .argument('<expression>', 'such as "COUNT(u in Unit where u.health < 50)"')
    .addOption(state.conflicts(['start', 'map', 'store']))
    .option('--ticks <n>', "look after this many ticks; 0, or all of a save's, unless given", tick)
    .option('--me <key>', 'the row that is `me`', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .action((game: string, expression: string, flags: QueryFlags) => query(game, expression, flags, terminal));

  scriptCommand(tercio, 'build', 'compile a game to an ES module with types')
    .option('--out <file>', "a .js or .mjs file; the script's name with .js unless given")
    .action((game: string, flags: BuildFlags) => build(game, flags, terminal));

  tercio
    .command('fmt')
    .description('lay scripts out in the standard way')
    .argument('[paths...]', 'scripts, folders to search, or - for standard input', ['.'])
    .option('--check', 'change nothing, and fail if any script would change')
    .action((paths: string[], flags: { check?: boolean }) => fmt(paths, flags, terminal));

  tercio
    .command('lsp')
    .description('serve an editor over standard input and output')
    // Editors add these by themselves. The protocol's library reads the second.
    .addOption(new Option('--stdio').hideHelp())
    .addOption(new Option('--clientProcessId <id>').hideHelp())
    .action(async () => (await import('./lsp/server.js')).serve(process.stdin, process.stdout));

  tercio
    .command('new')
    .description('make a small game, or an index plugin, to start from')
    .usage('[plugin] <folder>')
    .argument('<folder>', 'a folder that is empty or not yet there; or the word plugin')
    .argument('[plugin-folder]', "the plugin's folder; plugin unless given")
    .action((first: string, second: string | undefined) => create(first, second, terminal));
}

function commandLine(terminal: Terminal): Command {
  const manifest = fs.readFileSync(new URL('../package.json', import.meta.url), 'utf8');
  const tercio = new Command('tercio')
    .description('Makes, runs, debugs and builds games written in SGL.')
    .version((JSON.parse(manifest) as { version: string }).version)
    .addHelpText('afterAll', EXAMPLES)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => terminal.stdout.write(text),
      writeErr: (text) => terminal.stderr.write(text),
      // main prints these, with their place.
      outputError: () => undefined,
    });

  withOutcomeFlags(playCommand(tercio, 'run', 'run a game and print a summary'))
    .option('--store <store>', `save as it runs, or resume, in ${STORE_FORMS}`)
    .option('--slot <name>', SLOT_HELP)
    .option('--record', 'keep the whole log, so that the game can be replayed from its start')
    .option('--watch', 'run in real time, until stopped unless --ticks is given, and apply edits of the script')
    .action((game: string, flags: RunFlags, command: Command) => {
      const isEndless = flags.watch && command.getOptionValueSource('ticks') === 'default';
      return run(game, isEndless ? { ...flags, ticks: undefined } : flags, terminal);
    });

  tercio
    .command('play')
    .description('serve a game to a browser, with its workbench')
    .argument('[game]', 'a folder with game.sgl; Knights and Archers unless given')
    .option('--port <n>', `the first free one from ${PLAY_PORT} unless given; 0 takes any`, wholeNumber(0, 65_535))
    .option('--host <address>', 'where to listen; 0.0.0.0 lets other machines in', '127.0.0.1')
    .action((game: string | undefined, flags: PlayFlags) => play(game, flags, terminal));

  gameCommand(tercio, 'check', "find errors and quadratic queries in a game's files").action(
    (game: string, flags: CheckFlags) => check(game, flags, terminal),
  );

  playCommand(tercio, 'explain', 'show the script beside its plan, and time each query')
    .option('--width <n>', "columns to fill, in place of the terminal's", wholeNumber(WIDTHS.least, WIDTHS.most))
    .option('--full', 'spell out long conditions and values')
    .option('--json', 'print the plan and its measurements as one JSON object')
    .action((game: string, flags: ExplainFlags) => explain(game, flags, terminal));

  tercio
    .command('path')
    .description('print the length and the cells of a shortest path on a map')
    .argument('<map>', MAP_FORMS)
    .argument('<x1>', "the start's column, from 0 at the left", cellNumber)
    .argument('<y1>', "the start's row, from 0 at the top", cellNumber)
    .argument('<x2>', "the goal's column", cellNumber)
    .argument('<y2>', "the goal's row", cellNumber)
    .addOption(solidOption())
    .option('--radius <r>', 'how far to keep from walls; 0 unless given', distance(NAVIGATION_LIMITS.radius))
    .option('--json', 'print one JSON object')
    .action((map: string, x1: number, y1: number, x2: number, y2: number, flags: PathFlags) =>
      path(map, [x1, y1], [x2, y2], flags, terminal),
    );

  addTools(tercio, terminal);
  addStoreCommands(tercio, terminal);
  addClusterCommands(tercio, terminal);
  addServerCommands(tercio, terminal);
  return tercio;
}

/** Places a message as compilers do, in a file of one line: `tercio` and its arguments. With no culprit, at the end. */
function onCommandLine(args: readonly string[], culprit: string | undefined, message: string): string {
  const place = args.findLastIndex((arg) => arg === culprit || arg.startsWith(`${culprit}=`));
  const column = ['tercio', ...(place < 0 ? args : args.slice(0, place))].join(' ').length + 2;
  return located({ file: '<command line>', line: 1, column }, message);
}

/** The first argument that the chosen command has no use for. */
function firstExcess(command: Command): string | undefined {
  const chosen = command.commands.find((inner) => inner.name() === command.args[0]);
  return chosen ? firstExcess(chosen) : command.args[command.registeredArguments.length];
}

/** Runs the `tercio` command and returns its exit code. */
export async function main(args: readonly string[], terminal: Terminal): Promise<number> {
  function fail(code: number, message: string): number {
    terminal.stderr.write(`${message}\n`);
    return code;
  }
  const tercio = commandLine(terminal);
  try {
    await tercio.parseAsync(args, { from: 'user' });
    return EXIT.success;
  } catch (error) {
    if (error instanceof InputError) return fail(EXIT.badInput, error.message);
    if (error instanceof Interrupted) return fail(EXIT.plusSignal + os.constants.signals[error.signal], error.message);
    if (error instanceof FlagError) return fail(EXIT.badFlag, onCommandLine(args, error.culprit, error.message));
    if (error instanceof CommanderError) {
      if (error.exitCode === 0) return EXIT.success;
      if (error.code === 'commander.help') return EXIT.badFlag;
      const message = error.message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase());
      const isExcess = error.code === 'commander.excessArguments';
      const culprit = isExcess ? firstExcess(tercio) : /'([^' ]+)/.exec(message)?.[1];
      return fail(EXIT.badFlag, onCommandLine(args, culprit, message));
    }
    const detail = process.env.TERCIO_DEBUG
      ? (error as Error).stack
      : `${String(error)}\nSet TERCIO_DEBUG=1 for a trace.`;
    return fail(EXIT.internal, `tercio: internal error: ${detail}`);
  }
}
