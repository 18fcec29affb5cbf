import type { ColumnLanes, DataValue, FunctionArgument, FunctionPlugin, FunctionSignature } from '@tercio/core';
import { movesOf } from './collision/moves.js';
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

function movesByKey([keys, places, steps, radii, walls]: Columns): Map<number, Point> {
  const lane = (points: readonly Point[], axis: 0 | 1): Float64Array =>
    new Float64Array(points.map((point) => point[axis]));
  const [x, y] = movesOf(
    [lane(places, 0), lane(places, 1), lane(steps, 0), lane(steps, 1), new Float64Array(radii)],
    walls,
  );
  return new Map(keys.map((key, i) => [key, [x[i]!, y[i]!]]));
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
      resolved.set(columns[2], (known = { columns, moves: movesByKey(columns) }));
    return known.moves.get(args[0] as number) ?? [0, 0];
  },
  evaluateAll(_keys: Float64Array, args: readonly (FunctionArgument | ColumnLanes)[]): ColumnLanes {
    type Pair = readonly [Float64Array, Float64Array];
    const [places, steps, radii, walls] = args as unknown as [Pair, Pair, readonly [Float64Array], readonly Wall[]];
    return movesOf([...places, ...steps, ...radii], walls);
  },
} as const satisfies FunctionPlugin;

/** Every function here, for `compile` and `createWorld`. */
export const navigation: readonly FunctionPlugin[] = [pathLength, waypoint, flow, nearestReachable, collide];
