import path from 'node:path';
import { TercioError } from '@tercio/core';
import { diskFiles, gameFiles, type Game } from '../composition.js';
import { planZones, type ZonePlan, type ZoneSettings } from '../composition/cluster.js';
import { CLI_LIMITS } from '../limits.js';
import { located, refuse, startOf, type Terminal } from '../report.js';

const SETTINGS_NAME = 'zones.json';

export interface SettingsFlags {
  readonly zones: number;
  readonly settings?: string;
  readonly reach?: number;
}

export interface Zoning {
  readonly settings: ZoneSettings;
  readonly plan: ZonePlan;
  /** Where the settings came from. */
  readonly file?: string;
}

/** Reads a game's zone settings, and checks its scripts against them. */
export function zoningOf(target: string, game: Game, flags: SettingsFlags, { stderr }: Terminal): Zoning {
  const isFolder = diskFiles.kindOf(target) === 'folder';
  const usual = isFolder ? path.join(target, SETTINGS_NAME) : undefined;
  const file = flags.settings ?? (usual && diskFiles.kindOf(usual) ? usual : undefined);
  const home = file ?? usual ?? 'a file given as --settings';
  const source =
    file === undefined ? undefined : gameFiles.readSource(diskFiles, file, 'settings file', CLI_LIMITS.settingsBytes);
  const filed = source ? gameFiles.parseJson(source) : {};
  // What is no object is left for the plan to refuse.
  const isMerged = flags.reach !== undefined && filed?.constructor === Object;
  const settings = (isMerged ? { ...filed, reach: flags.reach } : filed) as ZoneSettings;

  let plan: ZonePlan;
  try {
    plan = planZones(game.program, settings);
  } catch (error) {
    if (!(error instanceof TercioError)) throw error;
    const { problem, message } = error;
    if (problem.code === 'data' && source) refuse(gameFiles.locateInJson(source, problem.path), message);
    if (problem.code !== 'reach') throw error;
    const advice = `The reach comes from --reach, and "reach" and "positions" from ${home}.`;
    refuse(problem.at ?? startOf(game.file), `${message}\n${advice}`);
  }
  if (plan.positions.size === 0 && !settings.positions && flags.zones > 1) {
    const fields = game.program.classes.flatMap(({ name, global, fields }) =>
      fields.filter(({ type }) => !global && type.kind.startsWith('vec')).map((field) => [name, field.name]),
    );
    const [name, field] = fields[0] ?? ['CLASS', 'FIELD'];
    const example = `{ "positions": { "${name}": "${field}" } }`;
    const message = `warning: No class has a position, so one zone does all the work. Name one in ${home}, as in ${example}.`;
    stderr.write(`${located(startOf(game.file), message)}\n`);
  }
  return { settings, plan, file };
}
