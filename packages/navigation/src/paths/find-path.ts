import { TercioError } from '@tercio/core';
import { NAVIGATION_LIMITS } from '../limits.js';
import { sceneryOf } from '../scenery.js';
import type { Point, Wall } from '../walls.js';

export interface Path {
  /** What `pathLength` gives in a script. */
  readonly length: number;
  /** The centre of each cell on the way, the first and last included. */
  readonly points: readonly Point[];
  /** If not, the path ends at the nearest point to the goal that can be reached. */
  readonly reachesGoal: boolean;
}

/** A shortest path, for a host to use. Calls with one array of walls share their work, so never change that array. */
export function findPath(walls: readonly Wall[], from: Point, to: Point, radius = 0): Path {
  const route = sceneryOf(walls).router.route(from, to, radius);
  const length = route.length();
  if (Number.isNaN(length)) {
    const { cells, coordinate } = NAVIGATION_LIMITS;
    const message = [...from, ...to, radius].some(Number.isNaN)
      ? `Expected two points and a radius, but got (${from.join(', ')}), (${to.join(', ')}) and ${radius}.`
      : `The walls must lie within ${coordinate} of the origin, in a box of at most ${cells} cells. Scale them down.`;
    throw new TercioError(message, { code: 'usage' });
  }
  return { length, points: route.points(), reachesGoal: route.end[0] === to[0] && route.end[1] === to[1] };
}
