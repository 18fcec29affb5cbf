import { createWorld } from '@tercio/core';
import { findPath, navigation, type Point, type Wall } from '@tercio/navigation';
import { planner } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';
import PF from 'pathfinding';
import { median } from '../frame/format.js';

export type Terrain = 'open' | 'rocks' | 'rooms';
export type Pathfinder = 'aStar' | 'jumpPoint' | 'findPath' | 'waypoint' | 'flow';

export interface PathTrial {
  readonly terrain: Terrain;
  readonly pathfinder: Pathfinder;
  readonly side: number;
  readonly units: number;
}

export interface PathResult {
  readonly timeMs: number;
  readonly lengths: readonly number[];
}

const ROOM = 16;
const ROUNDS = 5;

/** The first tick is timed. The second gives the lengths, to be checked. */
const scriptWith = (name: string): string => `
class Wall { State: vec2 a, b; }
class Unit {
  State: vec2 pos, goal, heading; number toGo;
  Update: heading = ${name}(pos, goal, 0, Wall); toGo = tick == 0 ? 0 : pathLength(pos, goal, 0, Wall);
}`;

/** The same blocked cells, walls, starts and goal for every pathfinder. A path joins each start to the goal. */
function problemOf({ terrain, side, units }: PathTrial) {
  let state = 1;
  const below = (limit: number): number =>
    Math.floor(((state = (state * 48_271) % 2_147_483_647) / 2_147_483_647) * limit);
  const isDoor = (along: number, line: number): boolean =>
    Math.abs((along % ROOM) - 2 - ((line + 5 * Math.floor(along / ROOM)) % 13)) <= 1;
  const isBlocked = (x: number, y: number): boolean =>
    terrain === 'rocks'
      ? below(5) === 0
      : terrain === 'rooms' && ((x % ROOM === 0 && !isDoor(y, x)) || (y % ROOM === 0 && !isDoor(x, y)));
  const blocked = Array.from({ length: side }, (_, y) =>
    Array.from({ length: side }, (_, x) => Number(isBlocked(x, y))),
  );
  const goal: Point = [side / 2 + 7.5, side / 2 + 7.5];
  blocked[goal[1] - 0.5]![goal[0] - 0.5] = 0;

  const walls: Wall[] = [];
  const at = (x: number, y: number): number => blocked[y]?.[x] ?? 1;
  for (let y = 0; y <= side; y++) {
    for (let x = 0; x <= side; x++) {
      if (at(x, y) !== at(x - 1, y)) walls.push({ a: [x, y], b: [x, y + 1] });
      if (at(x, y) !== at(x, y - 1)) walls.push({ a: [x, y], b: [x + 1, y] });
    }
  }
  const starts: Point[] = [];
  while (starts.length < units) {
    const start: Point = [below(side) + 0.5, below(side) + 0.5];
    if (findPath(walls, start, goal).reachesGoal) starts.push(start);
    else if (findPath(walls, goal, start).length === 0) throw new Error('The goal is walled in.');
  }
  return { blocked, walls, starts, goal };
}

export async function runPathTrial(trial: PathTrial): Promise<PathResult> {
  const { blocked, walls, starts, goal } = problemOf(trial);
  const { pathfinder } = trial;
  if (pathfinder === 'aStar' || pathfinder === 'jumpPoint') {
    const Finder = pathfinder === 'aStar' ? PF.AStarFinder : PF.JumpPointFinder;
    const finder = new Finder({
      diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
      heuristic: PF.Heuristic.octile,
    });
    const grid = new PF.Grid(blocked);
    let timeMs = 0;
    const lengths = starts.map(([x, y]) => {
      // A search spoils its grid. The copy is left out of the time, in the peer's favour.
      const copy = grid.clone();
      const beganMs = performance.now();
      const path = finder.findPath(x - 0.5, y - 0.5, goal[0] - 0.5, goal[1] - 0.5, copy);
      timeMs += performance.now() - beganMs;
      return PF.Util.pathLength(path);
    });
    return { timeMs, lengths };
  }

  // Each round has new walls, so nothing is kept from the one before.
  const times: number[] = [];
  let lengths: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    if (pathfinder === 'findPath') {
      const fresh = [...walls];
      const beganMs = performance.now();
      lengths = starts.map((start) => findPath(fresh, start, goal).length);
      times.push(performance.now() - beganMs);
      continue;
    }
    const program = compileOrThrow(scriptWith(pathfinder), { functions: navigation });
    const world = await createWorld(program, { functions: navigation, executor: planner({ threads: 1 }) });
    world.load({ Wall: walls, Unit: starts.map((pos) => ({ pos, goal })) });
    const beganMs = performance.now();
    world.step();
    times.push(performance.now() - beganMs);
    world.step();
    lengths = world.rows('Unit').map(({ toGo }) => toGo as number);
    world.close();
  }
  return { timeMs: median(times), lengths };
}
