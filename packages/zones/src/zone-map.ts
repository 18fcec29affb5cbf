import type { Snapshot } from '@tercio/core';
import type { ZonePlan } from './reach/plan.js';
import type { Coordinate } from './settings.js';

/** A zone's part of the plane: `left <= x < right` and `top <= y < bottom`. An outer edge is infinite. */
export interface Area {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** The zone that simulates globals and rows with no position, and puts commands in order. */
export const LEAD = 0;

const PLANE: Area = { left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity };
const EDGES = [
  ['left', 'right'],
  ['top', 'bottom'],
] as const;
/** A condition that rounds may let through a row that is a little further than the reach. */
const SLACK = { ofReach: 2 ** -20, ofEdge: 2 ** -40 } as const;

export const contains = ({ left, right, top, bottom }: Area, x: number, y: number): boolean =>
  x >= left && x < right && y >= top && y < bottom;

function grown({ left, right, top, bottom }: Area, reach: number, sign: number): Area {
  const margin = (edge: number): number =>
    Number.isFinite(edge) ? sign * (reach + (reach + 1) * SLACK.ofReach + Math.abs(edge) * SLACK.ofEdge) : 0;
  return {
    left: left - margin(left),
    right: right + margin(right),
    top: top - margin(top),
    bottom: bottom + margin(bottom),
  };
}

/** Which zone simulates each place. A game with one axis has every `y` 0. */
export class ZoneMap {
  readonly areas: readonly Area[];
  readonly reach: number;
  /** By zone: where it holds rows, its own or copies. */
  readonly halos: readonly Area[];
  /** By zone: where no other zone holds rows. */
  readonly interiors: readonly Area[];

  constructor(areas: readonly Area[], reach: number) {
    this.areas = areas;
    this.reach = reach;
    this.halos = areas.map((area) => grown(area, reach, 1));
    this.interiors = areas.map((area) => grown(area, reach, -1));
  }

  get count(): number {
    return this.areas.length;
  }

  zoneAt(x: number, y = 0): number {
    for (let zone = 0; zone < this.areas.length; zone++) if (contains(this.areas[zone]!, x, y)) return zone;
    return LEAD;
  }
}

/** The columns of a class's position in a snapshot. */
export function placesIn(
  { tables }: Snapshot,
  name: string,
  coordinates: readonly Coordinate[],
): [Float64Array, Float64Array] {
  const { fields, keys } = tables.find((table) => table.name === name)!;
  const [xs, ys] = coordinates.map(({ field, lane }) => fields.find((each) => each.name === field.name)!.lanes[lane]!);
  return [xs!, ys ?? new Float64Array(keys.length)];
}

/** Where to cut an area with no rows, so that each part has room. */
function blindCut(low: number, high: number, reach: number): number {
  const room = 10 * reach + 1;
  if (Number.isFinite(low)) return Number.isFinite(high) ? low / 2 + high / 2 : low + room;
  return Number.isFinite(high) ? high - room : 0;
}

/** Cuts the plane in two again and again, so that each zone has as many of the rows that act, with short borders. */
export function splitByLoad(snapshot: Snapshot, { game, positions, reach }: ZonePlan, count: number): Area[] {
  const placed = game.classes.filter(({ name }) => positions.has(name));
  const columnsOf = (classes: typeof placed) =>
    classes.map(({ name }) => placesIn(snapshot, name, positions.get(name)!));
  const acting = columnsOf(placed.filter(({ scripts, rules, remove }) => scripts.length + rules.length > 0 || remove));
  // In a world that waits for its players, only the scenery shows where they will be.
  const columns = acting.some(([xs]) => xs.length > 0) ? acting : columnsOf(placed);
  const places = [0, 1].map((axis) => columns.flatMap((each) => Array.from(each[axis]!)));
  const axes = EDGES.slice(0, [...positions.values()][0]?.length ?? 1);

  function split(area: Area, rows: readonly number[], zones: number): Area[] {
    if (zones === 1) return [area];
    const share = (zones >> 1) / zones;
    const cuts = axes.map(([low, high], axis) => {
      const sorted = Float64Array.from(rows, (row) => places[axis]![row]!).sort();
      const wanted = Math.floor(sorted.length * share);
      const at = sorted[wanted] ?? blindCut(area[low], area[high], reach);
      const border = sorted.filter((place) => Math.abs(place - at) <= reach).length;
      // Rows that tie with the cut all fall on one side.
      return { axis, low, high, at, cost: border + Math.abs(wanted - sorted.indexOf(at)) };
    });
    const { axis, low, high, at } = cuts.reduce((best, cut) => (cut.cost < best.cost ? cut : best));
    const side = (isLow: boolean): number[] => rows.filter((row) => places[axis]![row]! < at === isLow);
    return [
      ...split({ ...area, [high]: at }, side(true), zones >> 1),
      ...split({ ...area, [low]: at }, side(false), zones - (zones >> 1)),
    ];
  }
  return split(PLANE, [...places[0]!.keys()], count);
}
