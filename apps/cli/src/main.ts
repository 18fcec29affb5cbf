import fs from 'node:fs';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { check, type CheckFlags } from './commands/check.js';
import { explain, type ExplainFlags } from './commands/explain.js';
import { run, type RunFlags } from './commands/run.js';
import { BACKEND_NAMES, INDEX_NAMES } from './composition.js';
import { CLI_LIMITS } from './limits.js';
import { FlagError, grouped, InputError, located, type Terminal } from './report.js';

const EXIT = { success: 0, badInput: 1, badFlag: 2, internal: 70 } as const;
const DEFAULT_TICKS = { run: 100, explain: 5 } as const;
const WIDTHS = { least: 60, most: 1000 } as const;

const EXAMPLES = `
Examples:
  tercio run examples/battle --ticks 50
  tercio run game.sgl --start start.xml --commands orders.jsonl --out end.json
  tercio check examples/duel
  tercio explain examples/flock`;

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${grouped(most)}, in plain digits.`);
  };
}

function gameCommand(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .argument('<game>', 'an .sgl file, or a folder with game.sgl and perhaps start.xml or start.json')
    .option('--start <file>', "the first rows, as JSON or .xml, in place of the folder's")
    .option('--commands <file>', "players' commands, as JSON Lines");
}

function playCommand(parent: Command, name: keyof typeof DEFAULT_TICKS, description: string): Command {
  const onFault = 'when a value cannot be stored: stop, or keep the old one and warn';
  return gameCommand(parent, name, description)
    .option('--ticks <n>', 'how many ticks to run', wholeNumber(0, CLI_LIMITS.ticks), DEFAULT_TICKS[name])
    .option('--seed <n>', 'the seed of random() and roll()', wholeNumber(0, Number.MAX_SAFE_INTEGER), 0)
    .option('--threads <n>', 'the most threads that the planner may use', wholeNumber(1, CLI_LIMITS.threads))
    .addOption(new Option('--backend <name>', 'what kernels are compiled to; wasm unless given').choices(BACKEND_NAMES))
    .addOption(new Option('--index <name>', 'use this index wherever it can serve').choices(INDEX_NAMES))
    .addOption(new Option('--on-fault <policy>', onFault).choices(['stop', 'keep']).default('stop'));
}

function commandLine(terminal: Terminal): Command {
  const manifest = fs.readFileSync(new URL('../package.json', import.meta.url), 'utf8');
  const tercio = new Command('tercio')
    .description('Runs, checks and explains games written in SGL.')
    .version((JSON.parse(manifest) as { version: string }).version)
    .addHelpText('afterAll', EXAMPLES)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => terminal.stdout.write(text),
      writeErr: (text) => terminal.stderr.write(text),
      // main prints these, with their place.
      outputError: () => undefined,
    });

  const executor = 'the planner, or the slow interpreter that defines its results';
  playCommand(tercio, 'run', 'run a game and print a summary')
    .addOption(new Option('--executor <name>', executor).choices(['planned', 'reference']).default('planned'))
    .option('--out <file>', 'write the final state, as a JSON start')
    .option('--json', 'print the summary as one JSON object')
    .action((game: string, flags: RunFlags) => run(game, flags, terminal));

  gameCommand(tercio, 'check', "find errors and quadratic queries in a game's files").action(
    (game: string, flags: CheckFlags) => check(game, flags, terminal),
  );

  playCommand(tercio, 'explain', 'show the script beside its plan, and time each query')
    .option('--width <n>', "columns to fill, in place of the terminal's", wholeNumber(WIDTHS.least, WIDTHS.most))
    .option('--full', 'spell out long conditions and values')
    .option('--json', 'print the plan and its measurements as one JSON object')
    .action((game: string, flags: ExplainFlags) => explain(game, flags, terminal));
  return tercio;
}

/** Places a message as compilers do, in a file of one line: `tercio` and its arguments. With no culprit, at the end. */
function onCommandLine(args: readonly string[], culprit: string | undefined, message: string): string {
  const place = args.findLastIndex((arg) => arg === culprit || arg.startsWith(`${culprit}=`));
  const column = ['tercio', ...(place < 0 ? args : args.slice(0, place))].join(' ').length + 2;
  return located({ file: '<command line>', line: 1, column }, message);
}

/** Runs the `tercio` command and returns its exit code. */
export async function main(args: readonly string[], terminal: Terminal): Promise<number> {
  function fail(code: number, message: string): number {
    terminal.stderr.write(`${message}\n`);
    return code;
  }
  try {
    await commandLine(terminal).parseAsync(args, { from: 'user' });
    return EXIT.success;
  } catch (error) {
    if (error instanceof InputError) return fail(EXIT.badInput, error.message);
    if (error instanceof FlagError) return fail(EXIT.badFlag, onCommandLine(args, error.flag, error.message));
    if (error instanceof CommanderError) {
      if (error.exitCode === 0) return EXIT.success;
      if (error.code === 'commander.help') return EXIT.badFlag;
      const message = error.message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase());
      return fail(EXIT.badFlag, onCommandLine(args, /'([^' ]+)/.exec(message)?.[1], message));
    }
    const detail = process.env.TERCIO_DEBUG
      ? (error as Error).stack
      : `${String(error)}\nSet TERCIO_DEBUG=1 for a trace.`;
    return fail(EXIT.internal, `tercio: internal error: ${detail}`);
  }
}
