import fs from 'node:fs';
import { compileOrThrow } from '@tercio/sgl-lang';
import { Dice } from '../planner/dice.js';
import { FRONTIER, frontierCommands } from './frontier.js';

const compiled = (url) => compileOrThrow(fs.readFileSync(url, 'utf8'), { file: url.pathname.split('/').at(-1) });
const workload = (name) => compiled(new URL(`../../../benchmarks/workloads/${name}.sgl`, import.meta.url));

export const traders = () => compiled(new URL('./traders.sgl', import.meta.url));

/** Rows at one to 100 square units, as in the benchmarks. */
function scattered(count, rowOf) {
  const [dice, side] = [new Dice(count), Math.sqrt(100 * count)];
  return Array.from({ length: count }, (_, i) => ({
    pos: [side * dice.next(), side * dice.next()],
    ...rowOf(i, dice),
  }));
}

/** Each gives a program and how to play it. */
export const GAMES = {
  battle() {
    const kinds = ['Knight', 'Archer', 'Knight', 'Archer', 'Healer'];
    const Unit = scattered(800, (i) => ({ player: i % 2, kind: kinds[i % kinds.length] }));
    return [workload('battle'), { start: { Unit }, ticks: 15 }];
  },
  flock() {
    const Bird = scattered(800, (_, dice) => ({ vel: [dice.next() - 0.5, dice.next() - 0.5] }));
    return [workload('flock'), { start: { Bird }, ticks: 15 }];
  },
  frontier: (seed = 1, ticks = 30) => [compiled(FRONTIER), { seed, ticks, commands: frontierCommands(seed, ticks) }],
};
