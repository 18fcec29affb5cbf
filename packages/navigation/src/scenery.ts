import { Router } from './paths/route.js';
import { Walls, type Wall } from './walls.js';

export interface Scenery {
  readonly walls: Walls;
  readonly router: Router;
}

/** An entry lives as long as its list, which belongs to one world or one host. */
const sceneries = new WeakMap<readonly Wall[], Scenery>();

/** What has been worked out for this very list of walls. */
export function sceneryOf(list: readonly Wall[]): Scenery {
  let scenery = sceneries.get(list);
  if (!scenery) {
    const walls = new Walls(list);
    sceneries.set(list, (scenery = { walls, router: new Router(walls) }));
  }
  return scenery;
}
