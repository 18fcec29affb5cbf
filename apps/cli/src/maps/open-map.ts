import path from 'node:path';
import { readSource } from '../input/text-file.js';
import { CLI_LIMITS } from '../limits.js';
import { FlagError, refuse, startOf } from '../report.js';
import type { GameMap } from './game-map.js';
import { readMovingAi } from './moving-ai.js';
import { readTiled } from './tiled.js';

export interface MapFlags {
  readonly map?: string;
  readonly solid?: readonly string[];
}

/** The maps that a game's folder may hold. */
export const MAP_NAMES = ['map.tmx', 'map.tmj', 'map.map'];

export function openMap(file: string, solid: readonly string[] = []): GameMap {
  const extension = path.extname(file).toLowerCase();
  if (['.tmx', '.tmj', '.xml', '.json'].includes(extension)) return readTiled(file, solid);
  if (extension !== '.map') refuse(startOf(file), "Expected a map: Tiled's .tmx or .tmj, or Moving AI's .map.");
  if (solid.length > 0) throw new FlagError('--solid', '--solid is for Tiled maps: a Moving AI map has no labels.');
  return readMovingAi(readSource(file, 'map', CLI_LIMITS.mapBytes));
}
