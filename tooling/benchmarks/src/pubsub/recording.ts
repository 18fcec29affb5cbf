import { createWorld } from '@tercio/core';
import { loadStart, openGame } from '@tercio/game-files';
import { diskFiles } from '@tercio/game-files/node';
import { bsp } from '@tercio/index-bsp';
import { potentialField } from '@tercio/index-potential-field';
import { navigation } from '@tercio/navigation';
import { GAME_FOLDER } from '@tercio/rts';
import * as compiler from '@tercio/sgl-lang';
import { executorFor } from '../trials/tercio.js';

export type Place = readonly [x: number, y: number];

export interface RecordingPlan {
  readonly units: number;
  /** How many of them to follow. */
  readonly followed: number;
  /** The ticks before the recording, in which the armies set out. */
  readonly skippedTicks: number;
  readonly ticks: number;
}

export interface Recording {
  readonly tickrate: number;
  /** By tick, and then by unit. One that has fallen stays where it fell. */
  readonly places: readonly (readonly Place[])[];
}

/** Plays Knights and Archers, computer against computer, and notes where some units go. */
export async function recordBattle({ units, followed, skippedTicks, ticks }: RecordingPlan): Promise<Recording> {
  const functions = [...bsp(), ...navigation, potentialField()];
  const game = openGame(diskFiles, GAME_FOLDER, { compiler, functions });
  const sketch = await createWorld({ ...game.program, start: [] }, { functions });
  loadStart(sketch, game);
  const world = await createWorld(game.program, { seed: 1, functions, executor: executorFor({}) });
  world.load({ ...sketch.dump(), Battle: { ...sketch.global('Battle'), units } });
  const all = world.rows('Unit');
  const chosen = Array.from({ length: followed }, (_, i) => all[Math.floor((i * all.length) / followed)]!);
  while (world.tick < skippedTicks) world.step();
  const places: Place[][] = [];
  while (places.length < ticks) {
    world.step();
    const last = places.at(-1);
    places.push(chosen.map(({ key, pos }, i) => (world.row('Unit', key)?.pos ?? last?.[i] ?? pos) as Place));
  }
  return { tickrate: game.program.tickrate, places };
}
