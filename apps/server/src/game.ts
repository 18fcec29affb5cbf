import fs from 'node:fs';
import path from 'node:path';
import { createWorld, type Program } from '@tercio/core';
import { compiler, diskFiles, FUNCTIONS, loadStart, openGame, openMap, readText, type Game } from './composition.js';
import { ServerError } from './errors.js';

const INTERFACE_BYTES = 1 << 20;
const START_ENDINGS = ['.xml', '.json'];
const MAP_ENDINGS = ['.tmx', '.tmj', '.map'];

/** All that a room needs to begin a game. It is plain data. */
export interface Scenario {
  readonly program: Program;
  readonly file: string;
  readonly startFile: string | undefined;
  readonly mapFile: string | undefined;
  readonly solid: readonly string[] | undefined;
}

export interface GameFileOptions {
  /** A start file and a map in place of the folder's, and more labels that make a thing on a Tiled map solid. */
  readonly start?: string;
  readonly map?: string;
  readonly solid?: readonly string[];
}

/** A game's folder, compiled once when the server starts. */
export class HostedGame {
  readonly name: string;
  readonly folder: string;
  readonly opened: Game;
  /** The names of the starts in the folder `scenarios`. */
  readonly scenarios: readonly string[];
  /** What a player's page is given. A start file is not, since it tells where hidden rows are. */
  readonly publicFiles: Readonly<Record<string, string>>;
  private readonly solid: readonly string[] | undefined;
  private readonly checked = new Map<string | null, Promise<Scenario>>();

  constructor(target: string, { start, map, solid }: GameFileOptions = {}) {
    this.opened = openGame(diskFiles, target, { compiler, functions: FUNCTIONS, start, map, solid });
    this.solid = solid;
    const { file, sources } = this.opened;
    const folder = (this.folder = path.resolve(path.dirname(file)));
    this.name = path.basename(file) === 'game.sgl' ? path.basename(folder) : path.parse(file).name;
    const inner = path.join(folder, 'scenarios');
    const files = diskFiles.kindOf(inner) === 'folder' ? fs.readdirSync(inner).map((name) => path.parse(name)) : [];
    const starts = files.filter(({ name, ext }) => START_ENDINGS.includes(ext) && !name.startsWith('.'));
    this.scenarios = [...new Set(starts.map(({ name }) => name))].sort();
    const texts = [...sources].map(([name, text]) => [path.relative(folder, name).replaceAll(path.sep, '/'), text]);
    const look = path.join(folder, 'interface.xml');
    if (diskFiles.kindOf(look)) texts.push(['interface.xml', readText(diskFiles, look, INTERFACE_BYTES)]);
    this.publicFiles = Object.fromEntries(texts);
  }

  get program(): Program {
    return this.opened.program;
  }

  /** Null is the folder's own start. It rejects if the scenario's files have a mistake. */
  async scenario(name: string | null): Promise<Scenario> {
    if (name !== null && !this.scenarios.includes(name)) {
      const known =
        this.scenarios.length > 0 ? `It has ${this.scenarios.join(', ')}.` : 'It has no folder of scenarios.';
      throw new ServerError(404, 'no-scenario', `The game has no scenario ${JSON.stringify(name)}. ${known}`);
    }
    if (!this.checked.has(name)) this.checked.set(name, this.check(name));
    return this.checked.get(name)!;
  }

  private async check(name: string | null): Promise<Scenario> {
    const find = (endings: readonly string[]): string | undefined =>
      name === null
        ? undefined
        : endings.map((ending) => path.join(this.folder, 'scenarios', name + ending)).find(fs.existsSync);
    const { opened, solid } = this;
    const [startFile = opened.startFile, ownMap] = [find(START_ENDINGS), find(MAP_ENDINGS)];
    const map = ownMap ? openMap(diskFiles, ownMap, solid) : opened.map;
    const program = ownMap ? { ...opened.program, map: map!.digest() } : opened.program;
    // Only the files are tried. The game's own code runs in a room, where it can do no harm.
    const trial = await createWorld({ ...program, start: [] }, { functions: FUNCTIONS, onFault: 'keep' });
    try {
      loadStart(trial, { ...opened, startFile, map });
    } finally {
      trial.close();
    }
    return { program, file: opened.file, startFile, mapFile: map?.file, solid };
  }
}
