import { Option, type Command } from 'commander';
import { build, type BuildFlags } from '../commands/build.js';
import { fmt } from '../commands/fmt.js';
import { create } from '../commands/new.js';
import { query, type QueryFlags } from '../commands/query.js';
import { why, type WhyFlags } from '../commands/why.js';
import { STORE_FORMS } from '../input/store.js';
import type { Terminal } from '../report.js';
import { gameCommand, scriptCommand, SLOT_HELP, withWorldFlags } from './shared.js';
import { wholeNumber } from './values.js';

/** The flags that lead to a tick: by playing the game's files, or by reading a save. */
function inspectCommand(parent: Command, name: string, description: string): Command {
  const fromFiles = ['start', 'commands', 'seed', 'onFault'];
  return withWorldFlags(gameCommand(parent, name, description))
    .addOption(new Option('--store <store>', `look in a save, in ${STORE_FORMS}`).conflicts(fromFiles))
    .option('--slot <name>', SLOT_HELP)
    .option('--all', 'list everything, however long')
    .option('--json', 'print the answer as JSON');
}

export function addTools(tercio: Command, terminal: Terminal): void {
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
    .action(async () => (await import('../lsp/server.js')).serve(process.stdin, process.stdout));

  tercio
    .command('new')
    .description('make a small game, or an index plugin, to start from')
    .usage('[plugin] <folder>')
    .argument('<folder>', 'a folder that is empty or not yet there; or the word plugin')
    .argument('[plugin-folder]', "the plugin's folder; plugin unless given")
    .action((first: string, second: string | undefined) => create(first, second, terminal));
}
