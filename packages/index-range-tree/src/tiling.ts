import type { QueryShape, QueryStatistics } from '@tercio/core';

/** Equal strips along one axis. The outer two run on to infinity. */
interface Strips {
  /** The middle of the first strip. */
  readonly origin: number;
  readonly scale: number;
  readonly count: number;
}

/** Tiles over axes 0 and 1. They keep each sweep in the cache; any tiling gives the same answers. */
export type Tiling = readonly [Strips, Strips];

const WHOLE: Strips = { origin: 0, scale: 0, count: 1 };
export const UNTILED: Tiling = [WHOLE, WHOLE];

/** About how many rows and probes a sweep can serve from the second-level cache. */
export const ITEMS_PER_TILE = 10_000;
/** A probe is answered once in each tile that it touches, so tiles are at least this many probes wide. */
export const MIN_TILE_WIDTHS = 4;
const MAX_STRIPS = 64;
const MIN_ITEMS_PER_CELL = 128;

export function chooseTiling(shape: QueryShape, statistics: QueryStatistics, lanes: number): Tiling {
  const { rows, probes, matches, extent, width } = statistics;
  const groups = Math.max(1, statistics.groups / lanes);
  const spans = extent.map(({ low, high }) => high - low);
  // Where rows are massed they match more than an even spread would, and the tiles must be smaller.
  const evenMatches = spans.reduce((total, span, axis) => total * (Math.min(1, width[axis]! / span) || 1), rows);
  const crowding = Math.max(1, (matches * statistics.groups) / evenMatches || 1);
  const cellItems = (rows + probes) / groups;
  const wanted = Math.min((cellItems * crowding) / ITEMS_PER_TILE, cellItems / MIN_ITEMS_PER_CELL);

  const room = (axis: number) =>
    axis < shape.axes ? Math.min(spans[axis]! / (width[axis]! * MIN_TILE_WIDTHS) || 1, MAX_STRIPS) : 1;
  const within = (count: number, axis: number) => Math.max(1, Math.round(Math.min(count, room(axis)) || 1));
  const down = within(Math.sqrt((wanted * room(1)) / room(0)), 1);
  const across = within(wanted / down, 0);
  const strips = (count: number, axis: number): Strips =>
    count > 1 ? { origin: extent[axis]!.low + spans[axis]! / count / 2, scale: count / spans[axis]!, count } : WHOLE;
  return [strips(across, 0), strips(within(Math.min(down, wanted), 1), 1)];
}
