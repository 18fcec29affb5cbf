import { sceneryOf } from '../scenery.js';
import type { Wall } from '../walls.js';
import { Crowd, type DiscColumns } from './crowd.js';
import { resolve } from './resolve.js';

export type Moves = readonly [x: Float64Array, y: Float64Array];

function isAllFinite(column: Float64Array): boolean {
  for (let i = 0; i < column.length; i++) if (!Number.isFinite(column[i])) return false;
  return true;
}

/** Each disc's move. A disc with a number that is not finite is in no one's way, and its own move is NaN. */
export function movesOf(columns: DiscColumns, walls: readonly Wall[]): Moves {
  const [x] = columns;
  if (x.length === 0) return [x, x];
  if (columns.every(isAllFinite)) {
    const crowd = new Crowd(columns);
    resolve(crowd, sceneryOf(walls).walls);
    return [crowd.moveX, crowd.moveY];
  }
  const sound = [...x.keys()].filter((disc) => columns.every((column) => Number.isFinite(column[disc])));
  const picked = columns.map((column) => Float64Array.from(sound, (disc) => column[disc]!));
  const spread = (moves: Float64Array): Float64Array => {
    const all = new Float64Array(x.length).fill(NaN);
    sound.forEach((disc, i) => (all[disc] = moves[i]!));
    return all;
  };
  const [moveX, moveY] = movesOf(picked as unknown as DiscColumns, walls);
  return [spread(moveX), spread(moveY)];
}
