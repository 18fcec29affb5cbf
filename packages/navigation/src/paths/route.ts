import { squared, touches } from '../geometry.js';
import { keep } from '../kept.js';
import { NAVIGATION_LIMITS } from '../limits.js';
import type { Point, Walls } from '../walls.js';
import { Distances } from './distances.js';
import { FlowField } from './flow-field.js';
import { ALL_OPEN, areaOf, Ground, isIn, widened, type Area } from './ground.js';

/** The way from one point to another, or to as near it as a disc can get. */
export interface Route {
  /** Where it ends. */
  readonly end: Point;
  length(): number;
  waypoint(): Point;
  heading(): Point;
  points(): Point[];
}

const NOWHERE: Point = [NaN, NaN];
const NO_ROUTE: Route = {
  end: NOWHERE,
  length: () => NaN,
  waypoint: () => NOWHERE,
  heading: () => NOWHERE,
  points: () => [],
};

const RADIUS_STEPS = 4;
const KEPT_GOALS = 1024;
/** How much wider, on each side, the grids are for routes that begin or end away from the walls. */
const WIDER_MARGINS = [16, 64, 256];

const distance = (a: Point, b: Point): number => Math.sqrt(squared(b[0] - a[0], b[1] - a[1]));

/** The vector over its length, or over `least` if that is more. */
function shortened(x: number, y: number, least: number): Point {
  const divisor = Math.max(Math.sqrt(squared(x, y)), least);
  return divisor === 0 ? [0, 0] : [x / divisor, y / divisor];
}

const approach = (from: Point, to: Point): Point => shortened(to[0] - from[0], to[1] - from[1], 1);

const straightRoute = (from: Point, end: Point): Route => ({
  end,
  length: () => distance(from, end),
  waypoint: () => end,
  heading: () => approach(from, end),
  points: () => [from, end],
});

const noWayOut = (from: Point): Route => ({ ...straightRoute(from, from), points: () => [from] });

/** A route on a grid, with a straight leg from a start beyond that grid, or to a goal beyond it. */
function withLegs(route: Route, from: Point, entry: Point, end: Point): Route {
  const firstLeg = (): Route =>
    entry !== from ? straightRoute(from, entry) : route.length() === 0 ? straightRoute(from, end) : route;
  return {
    end,
    length: () => distance(from, entry) + route.length() + distance(route.end, end),
    waypoint: () => firstLeg().waypoint(),
    heading: () => firstLeg().heading(),
    points: () => [...(entry === from ? [] : [from]), ...route.points(), ...(end === route.end ? [] : [end])],
  };
}

function meets(area: Area, from: Point, to: Point): boolean {
  const { left, top, width, height } = area;
  return (
    isIn(area, ...from) ||
    isIn(area, ...to) ||
    touches(...from, ...to, left, top, left + width, top + height) ||
    touches(...from, ...to, left, top + height, left + width, top)
  );
}

/** One ground, and what is known of the ways across it. Every entry can be made again, to the same bits. */
class Atlas {
  readonly walls: Walls;
  readonly ground: Ground;
  /** Under its goal for `Distances`, and under the complement for a `FlowField`. */
  private readonly fields = new Map<number, Distances | FlowField>();
  private readonly keptFields: number;
  private readonly standIns = new Map<string, number>();

  constructor(walls: Walls, ground: Ground) {
    this.walls = walls;
    this.ground = ground;
    this.keptFields = Math.min(Math.ceil(NAVIGATION_LIMITS.keptCells / ground.cells), KEPT_GOALS);
  }

  distances(goal: number): Distances {
    return keep(this.fields, this.keptFields, goal, () => new Distances(this.ground, goal)) as Distances;
  }

  flow(goal: number): FlowField {
    return keep(this.fields, this.keptFields, ~goal, () => new FlowField(this.ground, goal)) as FlowField;
  }

  /** The region's nearest cell to a point. */
  standIn(region: number, [x, y]: Point): number {
    const { ground } = this;
    const find = (): number => ground.nearest(x, y, Infinity, (cell) => ground.regions[cell] === region);
    return keep(this.standIns, KEPT_GOALS, `${region} ${x} ${y}`, find);
  }
}

class GridRoute implements Route {
  readonly end: Point;
  private readonly atlas: Atlas;
  private readonly from: Point;
  private readonly start: number;
  private readonly goal: number;

  constructor(atlas: Atlas, from: Point, start: number, to: Point) {
    const { ground } = atlas;
    this.atlas = atlas;
    this.from = from;
    this.start = start;
    const region = ground.regions[start]!;
    const goal = ground.cellOf(to[0], to[1]);
    const isReachable = goal >= 0 && ground.regions[goal] === region;
    this.goal = isReachable ? goal : atlas.standIn(region, to);
    this.end = isReachable ? to : this.centre(this.goal);
  }

  length(): number {
    return this.atlas.distances(this.goal).lengthFrom(this.start);
  }

  waypoint(): Point {
    return this.start === this.goal ? this.end : this.centre(this.atlas.distances(this.goal).next(this.start));
  }

  points(): Point[] {
    const distances = this.atlas.distances(this.goal);
    const points = [this.centre(this.start)];
    for (let cell = this.start; cell !== this.goal;) points.push(this.centre((cell = distances.next(cell))));
    return points;
  }

  heading(): Point {
    const { atlas, from, start } = this;
    const { ground } = atlas;
    if (start === this.goal) return approach(from, this.inSight(this.end));
    const [x, y] = atlas.flow(this.goal).slope(start);
    const open = ground.links[start]!;
    if (open === ALL_OPEN) return shortened(x, y, 0);
    // Beside a wall the slope could lead into it from off the cell's centre, so aim at the next centre.
    const diagonal = x > 0 ? (y > 0 ? 4 : 7) : y > 0 ? 6 : 5;
    const isDiagonal = 2 * Math.min(Math.abs(x), Math.abs(y)) > Math.max(Math.abs(x), Math.abs(y));
    const axis = Math.abs(x) >= Math.abs(y) ? (x > 0 ? 0 : 1) : y > 0 ? 2 : 3;
    const direction = isDiagonal && open & (1 << diagonal) ? diagonal : axis;
    const next = this.centre(start + ground.offsets[direction]!);
    const aim = ground.isPlain(from[0], from[1], start, direction) ? next : this.inSight(next);
    return shortened(aim[0] - from[0], aim[1] - from[1], 0);
  }

  /** The point if no wall is in the way, and otherwise the first cell's centre, from which none is. */
  private inSight(point: Point): Point {
    return this.atlas.walls.separate(...this.from, ...point) ? this.centre(this.start) : point;
  }

  private centre(cell: number): Point {
    return [this.atlas.ground.x(cell), this.atlas.ground.y(cell)];
  }
}

function withinLimit(point: Point): Point {
  const most = NAVIGATION_LIMITS.coordinate;
  const limited = (value: number): number => Math.min(Math.max(value, -most), most);
  return [limited(point[0]), limited(point[1])];
}

const cellsOf = ({ width, height }: Area): number => width * height;

/** The whole plane, for one radius. A route is on the least of a few grids that holds it, which its two ends decide. */
class Plane {
  private readonly walls: Walls;
  private readonly box: Area;
  private readonly radius: number;
  /** The first leaves just room to go round the walls. There are none if that is too large. */
  private readonly areas: readonly Area[];
  private readonly atlases: (Atlas | undefined)[] = [];

  constructor(walls: Walls, box: Area, radius: number) {
    this.walls = walls;
    this.box = box;
    this.radius = radius;
    const { cells } = NAVIGATION_LIMITS;
    const least = widened(box, Math.ceil(radius + 0.5));
    const wider = WIDER_MARGINS.map((margin) => widened(least, margin)).filter((area) => cellsOf(area) <= cells);
    this.areas = cellsOf(least) <= 2 * cells ? [least, ...wider] : [];
  }

  route(from: Point, to: Point): Route {
    const { areas } = this;
    if (areas.length === 0) return NO_ROUTE;
    if (isIn(areas[0]!, from[0], from[1])) {
      const atlas = this.atlas(0);
      const { ground } = atlas;
      const start = ground.cellOf(from[0], from[1]);
      if (start < 0) return noWayOut(from);
      if (ground.contains(to[0], to[1]) || ground.isShutIn(start)) return new GridRoute(atlas, from, start, to);
    }
    const size = areas.findIndex((area) => isIn(area, ...from) && isIn(area, ...to));
    if (size < 0 && !meets(areas[0]!, from, to)) return straightRoute(from, to);
    const atlas = this.atlas(Math.max(size, 0));
    const { ground } = atlas;
    const onGrid = (point: Point): Point => {
      const cell = ground.cellUnder(...point);
      return ground.contains(...point) ? point : [ground.x(cell), ground.y(cell)];
    };
    const [entry, exit] = [onGrid(from), onGrid(to)];
    const start = ground.cellOf(...entry);
    if (start < 0) return noWayOut(from);
    const route = new GridRoute(atlas, entry, start, exit);
    return size < 0 ? withLegs(route, from, entry, route.end === exit ? to : route.end) : route;
  }

  private atlas(size: number): Atlas {
    const { walls, box, radius } = this;
    return (this.atlases[size] ??= new Atlas(walls, new Ground(walls, box, this.areas[size]!, radius)));
  }
}

/** Finds routes among one set of walls. */
export class Router {
  private readonly walls: Walls;
  private readonly area: Area | undefined;
  private readonly planes = new Map<number, Plane>();

  constructor(walls: Walls) {
    this.walls = walls;
    this.area = walls.count > 0 ? areaOf(walls) : undefined;
  }

  route(givenFrom: Point, givenTo: Point, givenRadius: number): Route {
    const { walls, area } = this;
    const [from, to] = [withinLimit(givenFrom), withinLimit(givenTo)];
    const radius =
      Math.ceil(Math.min(Math.max(givenRadius, 0), NAVIGATION_LIMITS.radius) * RADIUS_STEPS) / RADIUS_STEPS;
    if (Number.isNaN(from[0] + from[1] + to[0] + to[1] + radius)) return NO_ROUTE;
    if (walls.count === 0) return straightRoute(from, to);
    if (!area) return NO_ROUTE;
    const plane = keep(this.planes, NAVIGATION_LIMITS.keptRadii, radius, () => new Plane(walls, area, radius));
    return plane.route(from, to);
  }
}
