import Flatbush from 'flatbush';
import type { Moving } from '../workloads/scatter.js';
import { Grid } from './grid.js';
import { SLACK } from './kit.js';

const SIGHT = 50;
/** Sizes from 4 to 16 are about equally quick. */
const NODE_SIZE = 8;

/** Whether the tree is searched for each ray, or once for each unit's whole range. */
export type SightSearch = 'ray' | 'unit';

/**
 * The sight workload by hand. `walls` has four coordinates for each. It tests segments in plain doubles, which is right for
 * these random points though not for grazing ones.
 */
export function sightPeer({ x, y, vx, vy }: Moving, walls: Float64Array, search: SightSearch) {
  const tree = new Flatbush(walls.length / 4, NODE_SIZE);
  for (let at = 0; at < walls.length; at += 4) {
    const [ax, ay, bx, by] = walls.subarray(at, at + 4) as unknown as [number, number, number, number];
    tree.add(Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by));
  }
  tree.finish();
  const teams = [0, 1].map((team) => Int32Array.from(x.keys()).filter((unit) => (unit & 1) === team));
  const grid = new Grid(x.length, SIGHT);
  const seen = new Int32Array(x.length);

  function isClear(near: readonly number[], px: number, py: number, qx: number, qy: number): boolean {
    const runX = qx - px;
    const runY = qy - py;
    for (let i = 0; i < near.length; i++) {
      const at = 4 * near[i]!;
      const ax = walls[at]! - px;
      const ay = walls[at + 1]! - py;
      const bx = walls[at + 2]! - px;
      const by = walls[at + 3]! - py;
      const first = runX * ay - runY * ax;
      const second = runX * by - runY * bx;
      if (first * second > 0) continue;
      const turn = ax * by - ay * bx;
      if (turn * (turn + first - second) <= 0) return false;
    }
    return true;
  }

  function count(unit: number): number {
    const { rows, runs } = grid;
    const px = x[unit]!;
    const py = y[unit]!;
    const reach = SIGHT * SLACK;
    const inRange = search === 'unit' ? tree.search(px - reach, py - reach, px + reach, py + reach) : undefined;
    let total = 0;
    for (let run = 0, end = grid.find(px, py); run < end; run += 2) {
      for (let place = runs[run]!; place < runs[run + 1]!; place++) {
        const qx = x[rows[place]!]!;
        const qy = y[rows[place]!]!;
        if ((qx - px) * (qx - px) + (qy - py) * (qy - py) > SIGHT * SIGHT) continue;
        const near = inRange ?? tree.search(Math.min(px, qx), Math.min(py, qy), Math.max(px, qx), Math.max(py, qy));
        if (isClear(near, px, py, qx, qy)) total++;
      }
    }
    return total;
  }

  return {
    tick(): void {
      for (const team of [0, 1]) {
        grid.build(teams[1 - team]!, x, y);
        for (const unit of teams[team]!) seen[unit] = count(unit);
      }
      for (let unit = 0; unit < x.length; unit++) {
        x[unit]! += vx[unit]!;
        y[unit]! += vy[unit]!;
      }
    },
    seen: (): Iterable<number> => seen,
  };
}
