import { TercioError, type Fault, type World, type WorldData } from '@tercio/core';
import { CLI_LIMITS } from '../limits.js';
import { MapRows } from '../maps/map-rows.js';
import { refuse, startOf, type Terminal } from '../report.js';
import type { Game } from './game.js';
import { locateInJson, parseJson } from './json.js';
import { readSource } from './text-file.js';
import { locateInXml, parseXmlStart } from './xml-start.js';

export const isXml = (file: string): boolean => /\.xml$/i.test(file);

/** Loads a start file and a map, and runs the `start` blocks. Neither the text nor the parsed rows outlive the call. */
export function loadStart(
  world: World,
  { startFile, map }: Pick<Game, 'startFile' | 'map'>,
  { stderr }: Terminal,
): readonly Fault[] {
  const source = startFile === undefined ? undefined : readSource(startFile, 'start file', CLI_LIMITS.startBytes);
  const [parse, locate] = isXml(startFile ?? '') ? [parseXmlStart, locateInXml] : [parseJson, locateInJson];
  const start = source ? parse(source, world.program) : {};
  const mapRows = map && new MapRows(map, world.program);
  const data = mapRows ? mapRows.after(start) : start;
  for (const warning of mapRows?.warnings ?? []) stderr.write(`${warning}\n`);
  try {
    return world.load(data as WorldData);
  } catch (error) {
    if (!(error instanceof TercioError) || error.problem.code !== 'data') throw error;
    const { path } = error.problem;
    return refuse(mapRows?.locate(path) ?? (source ? locate(source, path) : startOf(map!.file)), error.message);
  }
}
