import { TercioError, type Fault, type World, type WorldData } from '@tercio/core';
import type { Game } from '../game.js';
import { FILE_LIMITS } from '../limits.js';
import { MapRows } from '../maps/map-rows.js';
import { refuse, startOf } from '../report.js';
import { locateInJson, parseJson } from '../text/json.js';
import { readData } from '../text/source.js';
import { locateInXml, parseXmlStart } from './xml-start.js';

export interface StartOptions {
  /** Changes the rows before they are loaded, as a slider for the size of an army does. They are not yet checked. */
  readonly adjust?: (data: WorldData) => WorldData;
  /** Hears of what the map holds that the game has no use for. */
  readonly onWarning?: (warning: string) => void;
}

/**
 * Loads a game's start file and map, and runs its `start` blocks. Returns the faults that the `keep` policy let pass.
 * Neither the text nor the parsed rows outlive the call.
 */
export function loadStart(
  world: World,
  { files, file, startFile, map }: Pick<Game, 'files' | 'file' | 'startFile' | 'map'>,
  { adjust = (data) => data, onWarning }: StartOptions = {},
): readonly Fault[] {
  const source = startFile === undefined ? undefined : readData(files, startFile, 'start file', FILE_LIMITS.startBytes);
  const [parse, locate] = /\.xml$/i.test(startFile ?? '') ? [parseXmlStart, locateInXml] : [parseJson, locateInJson];
  const start = source ? parse(source, world.program) : {};
  const mapRows = map && new MapRows(map, world.program);
  const data = mapRows ? mapRows.after(start) : start;
  for (const warning of mapRows?.warnings ?? []) onWarning?.(warning);
  try {
    return world.load(adjust(data as WorldData));
  } catch (error) {
    if (!(error instanceof TercioError) || error.problem.code !== 'data') throw error;
    const { path } = error.problem;
    return refuse(mapRows?.locate(path) ?? (source ? locate(source, path) : startOf(map?.file ?? file)), error.message);
  }
}
