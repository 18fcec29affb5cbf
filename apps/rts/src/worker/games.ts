// From a game's text to its program and its first state.
import { TercioError, type DataRecord, type Fault, type World, type WorldData } from '@tercio/core';
import type { Files, Game, NewGame, Problem } from '../client/state.js';
import { COMPILER, FUNCTIONS, InputError, loadStart, memoryFiles, openGame } from '../composition/simulation.js';
import { isGameFile, MAIN_SCRIPT } from '../game-folder.js';
import { changed, isRecord, type Changes } from '../replay-file.js';
import type { Engine } from './engine.js';
import { changesBetween } from './files.js';

export interface Beginning {
  readonly game: Game;
  readonly world: World;
  readonly faults: readonly Fault[];
  readonly warnings: readonly string[];
}

const COMPILING = { compiler: COMPILER, functions: FUNCTIONS };

function scenariosIn(files: Files): string[] {
  const names = Object.keys(files).flatMap((path) => /^scenarios\/([^/]+)\.(xml|json)$/.exec(path)?.[1] ?? []);
  return [...new Set(names)].sort();
}

function scenarioFiles(files: Files, scenario: string): { start?: string; map?: string } {
  const scenarios = scenariosIn(files);
  const name = scenarios.find((known) => known.normalize() === scenario.normalize());
  if (name === undefined)
    throw new Error(
      `There is no scenario ${JSON.stringify(scenario)}; the game has ${scenarios.join(', ') || 'none'}.`,
    );
  const [start, map] = [
    ['xml', 'json'],
    ['tmx', 'tmj', 'map'],
  ].map((extensions) => {
    const found = extensions.map((extension) => `scenarios/${name}.${extension}`).filter((path) => path in files);
    if (found.length > 1) throw new Error(`The game has both ${found.join(' and ')}. Keep one.`);
    return found[0];
  });
  return { start, map };
}

function withGlobals(data: WorldData, globals: unknown): WorldData {
  if (!isRecord(globals) || !Object.values(globals).every(isRecord))
    throw new Error('Expected the start to give fields of globals, such as { "Battle": { "units": 500 } }.');
  const merged = Object.entries(globals).map(([name, fields]) => [
    name,
    { ...(data[name] as DataRecord), ...(fields as DataRecord) },
  ]);
  return { ...data, ...Object.fromEntries(merged) };
}

/** Compiles the files, and makes a world at their start. */
export async function begin(engine: Engine, files: Files, original: Files, given: NewGame): Promise<Beginning> {
  if (!(MAIN_SCRIPT in files))
    throw new Error(`The folder has no ${MAIN_SCRIPT}. Choose the folder that holds a game's.`);
  const { scenario, start, seed = crypto.getRandomValues(new Uint32Array(1))[0]! } = given;
  const opened = openGame(memoryFiles(files), '.', { ...COMPILING, ...(scenario && scenarioFiles(files, scenario)) });
  const { program } = opened;
  const world = await engine.create(program, seed);
  try {
    const warnings = [...opened.warnings];
    const faults = loadStart(world, opened, {
      adjust: (data) => (start === undefined ? data : withGlobals(data, start)),
      onWarning: (warning) => warnings.push(warning),
    });
    const game = { files, original, program, scenarios: scenariosIn(files), options: { scenario, seed, start } };
    return { game, world, faults, warnings };
  } catch (error) {
    world.close();
    throw error;
  }
}

/** A game that is under way needs its scripts, but neither its start nor its map. */
export function compiled(files: Files, original: Files, options: NewGame): Game {
  const { program } = openGame(memoryFiles(files), MAIN_SCRIPT, COMPILING);
  return { files, original, program, scenarios: scenariosIn(files), options };
}

/** It keeps the very same program unless a script has changed. */
export function edited(game: Game, changes: Changes): Game {
  const stray = Object.keys(changes).find((path) => !isGameFile(path));
  if (stray !== undefined) throw new Error(`${stray} is not a script, a start, a map or interface.xml.`);
  const files = changed(game.files, changes);
  const isNewProgram = Object.keys(changesBetween(game.files, files)).some((path) => path.endsWith('.sgl'));
  return isNewProgram
    ? compiled(files, game.original, game.options)
    : { ...game, files, scenarios: scenariosIn(files) };
}

export function problemsOf(error: unknown): Problem[] {
  const { message } = error as Error;
  let found: readonly Omit<Problem, 'severity'>[] = [{ message }];
  if (error instanceof InputError && error.mistakes.length > 0) found = error.mistakes;
  if (error instanceof TercioError) {
    const { problem } = error;
    if (problem.code === 'change') found = problem.conflicts;
    if (problem.code === 'program') found = [{ message, at: problem.at }];
    if (problem.code === 'fault') found = [{ message, at: problem.fault.at }];
  }
  return found.map((problem) => ({ severity: 'error', ...problem }));
}
