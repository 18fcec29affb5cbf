// Flags that several commands take.
import { Option, type Command } from 'commander';
import { BACKEND_NAMES, INDEX_NAMES } from '../composition.js';
import { CLI_LIMITS } from '../limits.js';
import { repeated, wholeNumber } from './values.js';

const DEFAULT_TICKS = { run: 100, cluster: 100, explain: 5 } as const;
export const SLOT_HELP = 'the name of the save; main unless given';
export const MAP_FORMS = "Tiled's .tmx or .tmj, or Moving AI's .map";

export const solidOption = (): Option =>
  new Option(
    '--solid <label>',
    'a Tiled layer, class, terrain or property that makes walls; may be repeated',
  ).argParser(repeated);

export function scriptCommand(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .argument('<game>', 'an .sgl file, or a folder with game.sgl and perhaps start.xml or start.json')
    .option('--start <file>', "the first rows, as JSON or .xml, in place of the folder's")
    .option('--map <file>', `walls and more rows, from ${MAP_FORMS}`)
    .addOption(solidOption());
}

export function gameCommand(parent: Command, name: string, description: string): Command {
  return scriptCommand(parent, name, description).option('--commands <file>', "players' commands, as JSON Lines");
}

export function withPlannerFlags(command: Command): Command {
  return command
    .option('--threads <n>', 'the most threads that the planner may use', wholeNumber(1, CLI_LIMITS.threads))
    .addOption(new Option('--backend <name>', 'what kernels are compiled to; wasm unless given').choices(BACKEND_NAMES))
    .option('--plugin <module>', 'add an index plugin: a file, a folder or a package; may be repeated', repeated)
    .option('--index <name>', `use this index wherever it can serve: ${INDEX_NAMES.join(', ')}, or a plugin's`);
}

export const executorOption = (): Option =>
  new Option('--executor <name>', 'the planner, or the slow interpreter that defines its results')
    .choices(['planned', 'reference'])
    .default('planned');

export function withOutcomeFlags(command: Command): Command {
  return command
    .addOption(executorOption())
    .option('--out <file>', 'write the final state, as a JSON start')
    .option('--json', 'print the summary as one JSON object');
}

// The seed and the fault policy have no default here, since a resumed world has its own.
export function withWorldFlags(command: Command): Command {
  const onFault = 'when a value cannot be stored: stop (the default), or keep the old one and warn';
  return command
    .option('--seed <n>', 'the seed of random() and roll(); 0 unless given', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .addOption(new Option('--on-fault <policy>', onFault).choices(['stop', 'keep']));
}

export function playCommand(parent: Command, name: keyof typeof DEFAULT_TICKS, description: string): Command {
  const command = gameCommand(parent, name, description).option(
    '--ticks <n>',
    'how many ticks to run',
    wholeNumber(0, CLI_LIMITS.ticks),
    DEFAULT_TICKS[name],
  );
  return withPlannerFlags(withWorldFlags(command));
}
