import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createWorld, type World, type WorldOptions } from '@tercio/core';
import { compileOrThrow } from '@tercio/sgl-lang';

export const WALKERS_FILE = fileURLToPath(new URL('../../workloads/walkers.sgl', import.meta.url));
export const WALKERS_SIGHT = 30;

export interface Crowd {
  readonly players: number;
  /** How many of them see one another. */
  readonly group: number;
}

export async function openWalkers(group: number, options?: WorldOptions): Promise<World> {
  const world = await createWorld(compileOrThrow(fs.readFileSync(WALKERS_FILE, 'utf8')), options);
  world.load({ Field: { group } });
  return world;
}
