import type { Program, WorldPlugin } from '@tercio/core';
import { namedBy, type Files } from './files.js';
import { FILE_LIMITS } from './limits.js';
import type { GameMap } from './maps/game-map.js';
import { MAP_NAMES, openMap } from './maps/open-map.js';
import { InputError, OptionError, refuse, startOf, type Mistake } from './report.js';
import { readSource, readText } from './text/source.js';

export interface ScriptOptions {
  readonly file: string;
  readImport(path: string, from: string): { file: string; text: string };
}

/** What is needed of a compiler. The module `@tercio/sgl-lang` is one. */
export interface Compiler {
  compile(
    source: string,
    options: ScriptOptions & { readonly functions?: readonly WorldPlugin[] },
  ): {
    readonly program?: Program;
    readonly diagnostics: readonly Mistake[];
    readonly sources: ReadonlyMap<string, string>;
  };
  formatDiagnostic(diagnostic: Mistake): string;
}

export interface GameOptions {
  readonly compiler: Compiler;
  /** The plugins whose functions the scripts may call. */
  readonly functions?: readonly WorldPlugin[];
  /** A start file in place of the folder's. */
  readonly start?: string;
  /** A map in place of the folder's, or null for none. */
  readonly map?: string | null;
  /** More labels that make a thing on a Tiled map solid. */
  readonly solid?: readonly string[];
}

export interface Game {
  readonly files: Files;
  /** The main script. */
  readonly file: string;
  readonly program: Program;
  /** The text of the script and of each file that it imports. */
  readonly sources: ReadonlyMap<string, string>;
  readonly startFile: string | undefined;
  readonly map?: GameMap;
  /** Ready to print. */
  readonly warnings: readonly string[];
}

/** A script's text, and the options with which a compiler finds its imports. */
export function readScript(files: Files, file: string): { text: string; options: ScriptOptions } {
  const { text } = readSource(files, file, 'script', FILE_LIMITS.scriptBytes);
  // The compiler tells files apart by name, so each file keeps the first name by which it was reached.
  const names = new Map([[files.path.resolve(file), file]]);
  function readImport(imported: string, from: string): { file: string; text: string } {
    const name = namedBy(files, from, imported);
    const identity = files.path.resolve(name);
    if (!names.has(identity)) names.set(identity, name);
    return { file: names.get(identity)!, text: readText(files, name, FILE_LIMITS.scriptBytes) };
  }
  return { text, options: { file, readImport } };
}

function oneIn(files: Files, folder: string, names: readonly string[], flag: string): string | undefined {
  const [first, second] = names.filter((name) => files.kindOf(files.path.join(folder, name)));
  const file = first && files.path.join(folder, first);
  if (second) refuse(startOf(file!), `The folder has a ${second} too. Choose one with ${flag}.`);
  return file;
}

/**
 * Compiles a script, or a folder's game.sgl, and finds the folder's start file and map. All the script's errors are
 * thrown in one `InputError`.
 */
export function openGame(files: Files, target: string, options: GameOptions): Game {
  const { compiler, functions, solid } = options;
  const isFolder = files.kindOf(target) === 'folder';
  const file = files.path.join(target, isFolder ? 'game.sgl' : '');
  const script = readScript(files, file);
  const { program, diagnostics, sources } = compiler.compile(script.text, { ...script.options, functions });
  const warnings = diagnostics.map((diagnostic) => compiler.formatDiagnostic(diagnostic));
  if (!program) throw new InputError(warnings.join('\n'), diagnostics);

  const find = (names: readonly string[], flag: string) => (isFolder ? oneIn(files, target, names, flag) : undefined);
  const game = { files, file, sources, startFile: options.start ?? find(['start.xml', 'start.json'], '--start') };
  const mapFile = options.map === undefined ? find(MAP_NAMES, '--map') : options.map;
  if (mapFile === undefined && solid) throw new OptionError('--solid', '--solid needs a map.');
  if (mapFile === undefined || mapFile === null) return { ...game, program, warnings };
  const map = openMap(files, mapFile, solid);
  return { ...game, program: { ...program, map: map.digest() }, map, warnings: [...warnings, ...map.warnings] };
}
