import { Option, type Command } from 'commander';
import { monitor, type MonitorFlags } from '../commands/monitor.js';
import { bots, operator, serve, type BotFlags, type OperatorFlags, type ServeFlags } from '../commands/serve.js';
import { STORE_FORMS } from '../input/store.js';
import { CLI_LIMITS } from '../limits.js';
import type { Terminal } from '../report.js';
import { MAP_FORMS, solidOption } from './shared.js';
import { repeated, wholeNumber } from './values.js';

export function addServerCommands(tercio: Command, terminal: Terminal): void {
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
