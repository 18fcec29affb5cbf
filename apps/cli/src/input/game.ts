import fs from 'node:fs';
import path from 'node:path';
import type { Program } from '@tercio/core';
import { compile, formatDiagnostic, FUNCTIONS, SOURCE_LIMITS } from '../composition.js';
import type { GameMap } from '../maps/game-map.js';
import { MAP_NAMES, openMap, type MapFlags } from '../maps/open-map.js';
import { FlagError, InputError, refuse, startOf, type Terminal } from '../report.js';
import { readSource, readText } from './text-file.js';

export interface Game {
  readonly file: string;
  readonly program: Program;
  /** The text of the script and of each file that it imports. */
  readonly sources: ReadonlyMap<string, string>;
  readonly startFile: string | undefined;
  readonly map?: GameMap;
}

export interface GameFlags extends MapFlags {
  readonly start?: string;
  /** A whole state in place of the start. It holds its map's rows already. */
  readonly state?: string;
}

/** The compiler's limit counts UTF-16 units, and one of those takes up to three bytes. */
export const SCRIPT_BYTES = 3 * SOURCE_LIMITS.sourceLength;

function oneIn(folder: string, names: readonly string[], flag: string): string | undefined {
  const found = names.map((name) => path.join(folder, name)).filter(fs.existsSync);
  if (found.length > 1)
    refuse(startOf(found[0]!), `The folder has a ${path.basename(found[1]!)} too. Choose one with ${flag}.`);
  return found[0];
}

/** A script's text, and the options with which to compile it. `onRead` is told of each file before it is read. */
export function readScript(file: string, onRead?: (file: string) => void) {
  onRead?.(file);
  const { text } = readSource(file, 'script', SCRIPT_BYTES);

  // The compiler tells files apart by name, so each file keeps the first name by which it was reached.
  const names = new Map([[path.resolve(file), file]]);
  function readImport(imported: string, from: string): { file: string; text: string } {
    const name = path.isAbsolute(imported) ? imported : path.join(path.dirname(from), imported);
    if (!names.has(path.resolve(name))) names.set(path.resolve(name), name);
    onRead?.(name);
    return { file: names.get(path.resolve(name))!, text: readText(name, SCRIPT_BYTES) };
  }

  return { text, options: { file, readImport, functions: FUNCTIONS } };
}

/** Errors are thrown, all in one. */
export function compileGame(file: string, onRead?: (file: string) => void) {
  const { text, options } = readScript(file, onRead);
  const { program, diagnostics, sources } = compile(text, options);
  const report = diagnostics.map((diagnostic) => formatDiagnostic(diagnostic)).join('\n');
  if (!program) throw new InputError(report);
  return { program, sources, warnings: report };
}

/** Compiles a script, or a folder's game.sgl, and prints its warnings. */
export function openGame(target: string, flags: GameFlags, { stderr }: Terminal): Game {
  const isFolder = fs.existsSync(target) && fs.statSync(target).isDirectory();
  const file = isFolder ? path.join(target, 'game.sgl') : path.normalize(target);
  const { program, sources, warnings } = compileGame(file);
  if (warnings) stderr.write(`${warnings}\n`);
  if (flags.state !== undefined) return { file, program, sources, startFile: flags.state };
  const startFile = flags.start ?? (isFolder ? oneIn(target, ['start.xml', 'start.json'], '--start') : undefined);
  const mapFile = flags.map ?? (isFolder ? oneIn(target, MAP_NAMES, '--map') : undefined);
  if (mapFile === undefined && flags.solid) throw new FlagError('--solid', '--solid needs a map.');
  if (mapFile === undefined) return { file, program, sources, startFile };
  const map = openMap(mapFile, flags.solid);
  for (const warning of map.warnings) stderr.write(`${warning}\n`);
  return { file, program: { ...program, map: map.digest() }, sources, startFile, map };
}
