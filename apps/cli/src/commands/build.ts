import fs from 'node:fs';
import path from 'node:path';
import { createWorld, type Position, type Program, type WorldData } from '@tercio/core';
import { emitDeclarations, emitModule, FUNCTIONS, GENERATED } from '../composition.js';
import { loadStart, openGame, type Game, type GameFlags } from '../input/game.js';
import { writeChunks } from '../output/state-file.js';
import { causeOf, explained, FlagError, refuse, startOf, type Terminal } from '../report.js';

export interface BuildFlags extends GameFlags {
  readonly out?: string;
}

/** Positions ship with the game, so they start from its folder, and name none of the machine that built it. */
function withRelativePositions({ program, file }: Game): Program {
  const relative = (at: Position): Position => ({
    ...at,
    file: path.relative(path.dirname(file), at.file).replaceAll(path.sep, '/'),
  });
  return JSON.parse(JSON.stringify(program), (name, value: unknown) =>
    name === 'at' ? relative(value as Position) : value,
  ) as Program;
}

/** The rows of the start file and the map, which a world has shown that it can load. */
async function checkedStart(game: Game, terminal: Terminal): Promise<WorldData | undefined> {
  const { program, file, startFile, map } = game;
  if (startFile === undefined && !map) return undefined;
  const world = await createWorld({ ...program, start: [] }, { functions: FUNCTIONS });
  let start: WorldData | undefined;
  world.journal({ admit() {}, record: (input) => void (input.kind === 'load' && (start = input.data as WorldData)) });
  try {
    loadStart(world, game, terminal);
    return start;
  } catch (error) {
    throw explained(error, file);
  } finally {
    world.close();
  }
}

function prepare(file: string): void {
  let isOwn;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    isOwn = !fs.existsSync(file) || fs.readFileSync(file, 'utf8').startsWith(GENERATED);
  } catch (error) {
    refuse(startOf(file), `Cannot write the module here: ${causeOf(error)}.`);
  }
  if (!isOwn)
    refuse(startOf(file), 'This file was not made by `tercio build`, so it stays. Choose another with --out.');
}

export async function build(target: string, flags: BuildFlags, terminal: Terminal): Promise<void> {
  if (flags.out !== undefined && !/\.m?js$/.test(flags.out))
    throw new FlagError('--out', 'Expected the name of a .js or .mjs file.');
  const game = openGame(target, flags, terminal);
  const out = flags.out ?? `${game.file.replace(/\.sgl$/i, '')}.js`;
  const types = out.replace(/\.(m?)js$/, '.d.$1ts');
  const start = await checkedStart(game, terminal);
  for (const file of [out, types]) prepare(file);
  await writeChunks(out, [emitModule(withRelativePositions(game), start)], 'the module');
  await writeChunks(types, [emitDeclarations(game.program, start !== undefined)], 'the types');
  terminal.stdout.write(
    `Built ${[game.file, game.startFile, game.map?.file].filter(Boolean).join(' and ')} as ${out}, with types in ${types}.\n`,
  );
}
