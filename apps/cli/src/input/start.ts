import { TercioError, type Fault, type World, type WorldData } from '@tercio/core';
import { CLI_LIMITS } from '../limits.js';
import { refuse } from '../report.js';
import { locateInJson, parseJson } from './json.js';
import { readSource } from './text-file.js';
import { locateInXml, parseXmlStart } from './xml-start.js';

export const isXml = (file: string): boolean => /\.xml$/i.test(file);

/** Loads a start file and runs the `start` blocks. Neither the text nor the parsed rows outlive the call. */
export function loadStart(world: World, file: string | undefined): readonly Fault[] {
  if (file === undefined) return world.load();
  const source = readSource(file, 'start file', CLI_LIMITS.startBytes);
  const [parse, locate] = isXml(file) ? [parseXmlStart, locateInXml] : [parseJson, locateInJson];
  try {
    return world.load(parse(source, world.program) as WorldData);
  } catch (error) {
    if (!(error instanceof TercioError) || error.problem.code !== 'data') throw error;
    return refuse(locate(source, error.problem.path), error.message);
  }
}
