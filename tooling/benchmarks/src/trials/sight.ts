import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createWorld } from '@tercio/core';
import { bsp } from '@tercio/index-bsp';
import { compileOrThrow } from '@tercio/sgl-lang';
import { median } from '../frame/format.js';
import { sightPeer, type SightSearch } from '../peers/sight.js';
import { generator, scatterMoving, sideOf, type Layout, type Moving } from '../workloads/scatter.js';
import { executorFor } from './tercio.js';

const WALL_LENGTHS = { least: 5, most: 25 };

export interface SightTrial {
  readonly units: number;
  readonly walls: number;
  readonly layout: Layout;
  readonly ticks: number;
  /** A peer's form, or Tercio's count of threads. */
  readonly contender: SightSearch | 1 | 2;
}

export interface SightTiming {
  readonly medianMs: number;
  /** Of what every unit saw in the last tick. */
  readonly digest: string;
  readonly meanSeen: number;
}

function scatterWalls(count: number, side: number, random: () => number): Float64Array {
  const walls = new Float64Array(4 * count);
  for (let at = 0; at < walls.length; at += 4) {
    const [x, y, angle] = [random() * side, random() * side, 2 * Math.PI * random()];
    const length = WALL_LENGTHS.least + (WALL_LENGTHS.most - WALL_LENGTHS.least) * random();
    walls.set([x, y, x + length * Math.cos(angle), y + length * Math.sin(angle)], at);
  }
  return walls;
}

async function tercio({ x, y, vx, vy }: Moving, walls: Float64Array, threads: number) {
  const functions = bsp();
  const source = fs.readFileSync(new URL('../../workloads/sight.sgl', import.meta.url), 'utf8');
  const world = await createWorld(compileOrThrow(source, { functions }), {
    functions,
    executor: executorFor({ threads }),
  });
  const end = (at: number): number[] => [...walls.subarray(at, at + 2)];
  world.load({
    Unit: Array.from(x, (_, i) => ({ team: i & 1, pos: [x[i], y[i]], vel: [vx[i], vy[i]] })),
    Wall: Array.from({ length: walls.length / 4 }, (_, i) => ({ a: end(4 * i), b: end(4 * i + 2) })),
  });
  const seen = (): Iterable<number> =>
    world
      .peek()
      .tables.find(({ name }) => name === 'Unit')!
      .fields.find(({ name }) => name === 'seen')!.lanes[0]!;
  return { tick: () => void world.step(), seen };
}

export async function runSight({
  units,
  walls: wallCount,
  layout,
  ticks,
  contender,
}: SightTrial): Promise<SightTiming> {
  const random = generator();
  const start = scatterMoving(units, layout, random);
  const walls = scatterWalls(wallCount, sideOf(units, layout), random);
  const game =
    typeof contender === 'number' ? await tercio(start, walls, contender) : sightPeer(start, walls, contender);
  const tickMs = Array.from({ length: ticks }, () => {
    const began = performance.now();
    game.tick();
    return performance.now() - began;
  });
  const seen = Int32Array.from(game.seen());
  return {
    medianMs: median(tickMs.slice(ticks >> 2)),
    digest: createHash('sha256').update(seen).digest('hex'),
    meanSeen: seen.reduce((a, b) => a + b, 0) / units,
  };
}
