import fs from 'node:fs';
import { createWorld } from '@tercio/core';
import { grid } from '@tercio/index-grid';
import { potentialField } from '@tercio/index-potential-field';
import { navigation, type Point } from '@tercio/navigation';
import { planner } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';
import { count, duration, median, table } from '../frame/format.js';
import type { Section } from '../frame/section.js';

const functions = [...navigation, potentialField()];

const GAMES = ['gate', 'crossing'];
const SEEDS = { quick: 1, full: 1, long: 10 };
const QUICK_UNITS = 25;
/** So long with nobody through counts as a deadlock. */
const PATIENCE_TICKS = 1000;
const DIAMETER = 1;

interface Passage {
  readonly game: string;
  readonly seed: number;
  readonly units: number;
  readonly left: number;
  readonly ticks: number;
  /** The most ticks between one unit's getting through and the next's. */
  readonly longestWait: number;
  readonly overlaps: number;
  readonly tickMs: number;
}

function overlapsAmong(places: Point[]): number {
  places.sort((a, b) => a[0] - b[0]);
  let overlaps = 0;
  places.forEach((place, i) => {
    for (let j = i + 1; j < places.length && places[j]![0] - place[0] < DIAMETER; j++) {
      const [x, y] = [places[j]![0] - place[0], places[j]![1] - place[1]];
      if (Math.sqrt(x * x + y * y) < DIAMETER) overlaps++;
    }
  });
  return overlaps;
}

async function play(game: string, seed: number, isQuick: boolean): Promise<Passage> {
  const text = fs.readFileSync(new URL(`../../../../examples/${game}/game.sgl`, import.meta.url), 'utf8');
  const program = compileOrThrow(isQuick ? text.replace(/UNITS = \d+/, `UNITS = ${QUICK_UNITS}`) : text, {
    functions,
  });
  const world = await createWorld(program, {
    seed,
    functions,
    executor: planner({ indices: [grid()], threads: 1 }),
  });
  world.load();
  const units = world.count('Unit');
  const fullTicksMs: number[] = [];
  let [left, lastThrough, longestWait, overlaps] = [units, 0, 0, 0];
  while (left > 0 && world.tick - lastThrough < PATIENCE_TICKS) {
    const beganMs = performance.now();
    world.step();
    if (left === units) fullTicksMs.push(performance.now() - beganMs);
    overlaps += overlapsAmong(world.rows('Unit').map(({ pos }) => pos as Point));
    if (world.count('Unit') === left) continue;
    if (left < units) longestWait = Math.max(longestWait, world.tick - lastThrough);
    [left, lastThrough] = [world.count('Unit'), world.tick];
  }
  world.close();
  return { game, seed, units, left, ticks: lastThrough, longestWait, overlaps, tickMs: median(fullTicksMs) };
}

export const crowds: Section<Passage[]> = {
  name: 'crowds',

  async measure(run) {
    const passages: Passage[] = [];
    for (const game of GAMES) {
      for (let seed = 1; seed <= SEEDS[run.mode]; seed++) {
        const passage = await play(game, seed, run.mode === 'quick');
        const { left, ticks, overlaps } = passage;
        run.log(`crowds, ${game}, seed ${seed}: ${count(ticks)} ticks`);
        if (left + overlaps > 0)
          run.fail(`In ${game} with seed ${seed}, ${left} units were stuck and ${overlaps} pairs overlapped.`);
        passages.push(passage);
      }
    }
    return passages;
  },

  render(passages) {
    const rows = passages.map(({ game, seed, units, left, ticks, longestWait, overlaps, tickMs }) => [
      `\`${game}\``,
      count(seed),
      `${count(units - left)} of ${count(units)}`,
      ...[ticks, longestWait, overlaps].map(count),
      duration(tickMs),
    ]);
    return {
      markdown: table(['Game', 'Seed', 'Through', 'Ticks', 'Longest wait', 'Overlaps', 'Tick with all units'], rows),
    };
  },
};
