import { fileURLToPath } from 'node:url';
import { createWorld } from '@tercio/core';
import { loadStart, openGame } from '@tercio/game-files';
import { diskFiles } from '@tercio/game-files/node';
import { bsp } from '@tercio/index-bsp';
import { grid } from '@tercio/index-grid';
import { kdTree } from '@tercio/index-kd-tree';
import { rangeTree } from '@tercio/index-range-tree';
import { navigation } from '@tercio/navigation';
import { planner } from '@tercio/planner';
import * as compiler from '@tercio/sgl-lang';

export const SECOND = 20;
export const SCENARIOS = ['start', 'pass', 'siege', 'ambush', 'drill'];

const FOLDER = fileURLToPath(new URL('../../game/', import.meta.url));
export const functions = [...bsp(), ...navigation];
export const game = openGame(diskFiles, FOLDER, { compiler, functions });

export const planned = (options) => planner({ indices: [rangeTree(), grid(), kdTree()], threads: 1, ...options });

/** A world that has not started, so that one set of kernels can serve many battles. */
export async function openTable(executor = planned()) {
  const world = await createWorld(game.program, { executor, functions });
  const blank = world.snapshot();
  const clear = (seed = 1) => world.restore({ ...blank, seed });
  return {
    world,
    /** Starts a scenario, with other values for the fields of `Battle`. */
    begin(scenario, { seed, ...battle } = {}) {
      clear(seed);
      const startFile = FOLDER + (scenario === 'start' ? 'start.xml' : `scenarios/${scenario}.xml`);
      loadStart(
        world,
        { ...game, startFile },
        { adjust: (data) => ({ ...data, Battle: { ...data.Battle, ...battle } }) },
      );
      return world;
    },
    clear,
  };
}

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;
export const centreOf = (units) => [0, 1].map((axis) => mean(units.map(({ pos }) => pos[axis])));
export const keysOf = (rows) => rows.map(({ key }) => key);
