import type { Command } from 'commander';
import { check, type CheckFlags } from '../commands/check.js';
import { explain, type ExplainFlags } from '../commands/explain.js';
import { path, type PathFlags } from '../commands/path.js';
import { play, PLAY_PORT, type PlayFlags } from '../commands/play.js';
import { run, type RunFlags } from '../commands/run.js';
import { NAVIGATION_LIMITS } from '../composition.js';
import { STORE_FORMS } from '../input/store.js';
import type { Terminal } from '../report.js';
import { gameCommand, MAP_FORMS, playCommand, SLOT_HELP, solidOption, withOutcomeFlags } from './shared.js';
import { cellNumber, distance, wholeNumber } from './values.js';

const WIDTHS = { least: 60, most: 1000 } as const;

export function addGameCommands(tercio: Command, terminal: Terminal): void {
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
}
