import type { Fault, World } from '@tercio/core';
import { compiler, diskFiles, FUNCTIONS, gameFiles, type Game } from '../composition.js';
import type { Terminal } from '../report.js';

export type { Game };

export interface GameFlags {
  readonly start?: string;
  readonly map?: string;
  readonly solid?: readonly string[];
  /** A whole state in place of the start. It holds its map's rows already. */
  readonly state?: string;
}

/** Compiles a script, or a folder's game.sgl, and prints its warnings. */
export function openGame(target: string, { start, map, solid, state }: GameFlags, { stderr }: Terminal): Game {
  const chosen = state === undefined ? { start, map, solid } : { start: state, map: null };
  const game = gameFiles.openGame(diskFiles, target, { compiler, functions: FUNCTIONS, ...chosen });
  for (const warning of game.warnings) stderr.write(`${warning}\n`);
  return game;
}

/** The files that a run reads, and that its `--out` must not replace. */
export const inputsOf = ({ sources, map }: Game, ...others: (string | undefined)[]): string[] =>
  [...sources.keys(), map?.file, ...others].filter((file) => file !== undefined);

export const loadStart = (world: World, game: Game, { stderr }: Terminal): readonly Fault[] =>
  gameFiles.loadStart(world, game, { onWarning: (warning) => stderr.write(`${warning}\n`) });
