import { extname } from 'pathe';
import type { Files } from '../files.js';
import { readSource } from '../text/source.js';
import { FILE_LIMITS } from '../limits.js';
import { OptionError, refuse, startOf } from '../report.js';
import type { GameMap } from './game-map.js';
import { readMovingAi } from './moving-ai.js';
import { readTiled } from './tiled.js';

/** The maps that a game's folder may hold. */
export const MAP_NAMES = ['map.tmx', 'map.tmj', 'map.map'];

/** Reads a Tiled or a Moving AI map. `solid` adds to the labels that make a thing solid. */
export function openMap(files: Files, file: string, solid: readonly string[] = []): GameMap {
  const extension = extname(file).toLowerCase();
  if (['.tmx', '.tmj', '.xml', '.json'].includes(extension)) return readTiled(files, file, solid);
  if (extension !== '.map') refuse(startOf(file), "Expected a map: Tiled's .tmx or .tmj, or Moving AI's .map.");
  if (solid.length > 0) throw new OptionError('--solid', '--solid is for Tiled maps: a Moving AI map has no labels.');
  return readMovingAi(readSource(files, file, 'map', FILE_LIMITS.mapBytes));
}
