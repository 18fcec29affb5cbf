import fs from 'node:fs';
import os from 'node:os';
import { Command, CommanderError } from 'commander';
import { addClusterCommands } from './flags/cluster.js';
import { addGameCommands } from './flags/games.js';
import { addServerCommands } from './flags/server.js';
import { addStoreCommands } from './flags/stores.js';
import { addTools } from './flags/tools.js';
import { FlagError, InputError, Interrupted, located, type Terminal } from './report.js';

const EXIT = { success: 0, badInput: 1, badFlag: 2, internal: 70, plusSignal: 128 } as const;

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

  addGameCommands(tercio, terminal);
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
