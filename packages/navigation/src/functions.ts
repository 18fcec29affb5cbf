import type { DataValue, FunctionArgument, FunctionPlugin, FunctionSignature } from '@tercio/core';
import { Crowd } from './collision/crowd.js';
import { resolve } from './collision/resolve.js';
import type { Route } from './paths/route.js';
import { sceneryOf } from './scenery.js';
import type { Point, Wall } from './walls.js';

const NUMBER = { kind: 'number' } as const;
const VEC2 = { kind: 'vec2' } as const;
const WALLS = {
  kind: 'rows',
  fields: [
    { name: 'a', type: VEC2 },
    { name: 'b', type: VEC2 },
  ],
} as const;

function routeFunction<const Returns extends FunctionSignature['returns']>(
  name: string,
  returns: Returns,
  read: (route: Route) => DataValue,
) {
  return {
    name,
    version: 2,
    parameters: [VEC2, VEC2, NUMBER, WALLS],
    returns,
    evaluate(args: readonly FunctionArgument[]): DataValue {
      const [from, to, radius, walls] = args as unknown as [Point, Point, number, Wall[]];
      return read(sceneryOf(walls).router.route(from, to, radius));
    },
  } as const satisfies FunctionPlugin;
}

/** `pathLength(from, to, radius, Wall)`: the length of a shortest path, from cell centre to cell centre. */
export const pathLength = routeFunction('pathLength', NUMBER, (route) => route.length());
/** `waypoint(from, to, radius, Wall)`: the next cell's centre on a shortest path, or its end. */
export const waypoint = routeFunction('waypoint', VEC2, (route) => route.waypoint());
/** `flow(from, to, radius, Wall)`: which way to head, as a unit vector that shrinks to zero at the end. */
export const flow = routeFunction('flow', VEC2, (route) => route.heading());
/** `nearestReachable(from, to, radius, Wall)`: `to`, or else the nearest cell's centre that a path leads to. */
export const nearestReachable = routeFunction('nearestReachable', VEC2, (route) => route.end);

type Columns = readonly [
  keys: readonly number[],
  places: readonly Point[],
  steps: readonly Point[],
  radii: readonly number[],
  walls: readonly Wall[],
];

/** Each member's move, by key. A disc with a number that is not finite is in no one's way, and its own move is NaN. */
function movesOf([keys, places, steps, radii, walls]: Columns): Map<number, Point> {
  const moves = new Map<number, Point>();
  const isFinitePoint = (point: Point): boolean => Number.isFinite(point[0]) && Number.isFinite(point[1]);
  const sound: number[] = [];
  keys.forEach((key, i) => {
    if (isFinitePoint(places[i]!) && isFinitePoint(steps[i]!) && Number.isFinite(radii[i])) sound.push(i);
    else moves.set(key, [NaN, NaN]);
  });
  if (sound.length === 0) return moves;
  const pick = <Item>(column: readonly Item[]): Item[] => sound.map((i) => column[i]!);
  const crowd = new Crowd(pick(places), pick(steps), pick(radii));
  resolve(crowd, sceneryOf(walls).walls);
  sound.forEach((i, disc) => moves.set(keys[i]!, [crowd.moveX[disc]!, crowd.moveY[disc]!]));
  return moves;
}

/** Under the column of steps. */
const resolved = new WeakMap<object, { readonly columns: Columns; readonly moves: Map<number, Point> }>();

/** `collide(me, u in Unit, u.pos, u.step, u.radius, Wall)`: the move that a row may make when all move at once. */
export const collide = {
  name: 'collide',
  version: 1,
  parameters: [
    { kind: 'row' },
    { kind: 'members' },
    { kind: 'column', type: VEC2 },
    { kind: 'column', type: VEC2 },
    { kind: 'column', type: NUMBER },
    WALLS,
  ],
  returns: VEC2,
  evaluate(args: readonly FunctionArgument[]): DataValue {
    const columns = args.slice(1) as unknown as Columns;
    let known = resolved.get(columns[2]);
    if (!known?.columns.every((column, i) => column === columns[i]))
      resolved.set(columns[2], (known = { columns, moves: movesOf(columns) }));
    return known.moves.get(args[0] as number) ?? [0, 0];
  },
} as const satisfies FunctionPlugin;

/** Every function here, for `compile` and `createWorld`. */
export const navigation: readonly FunctionPlugin[] = [pathLength, waypoint, flow, nearestReachable, collide];
