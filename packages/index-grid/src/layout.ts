// Chooses the size and number of cells. Nothing here can change a result: any positive sizes and counts are sound.
import type { QueryShape, QueryStatistics } from '@tercio/core';

const MAX_GRID_AXES = 3;
/** Cell sizes stay within this factor of 1, so that their ratios can be squared without overflow or underflow. */
const SIZE_LIMIT = 1e60;
/** Cell numbers stay within this of the origin, where rounding moves a position by far less than a cell. */
export const MAX_CELL_NUMBER = 0x1000_0000;
const CELLS_PER_ROW = 3;
/** Each probe pays for a little more resolution, up to this many cells a row. */
const MAX_CELLS_PER_ROW = 8;
/** When cells wrap, about one part in this many of the grid holds rows, so few clusters land on one another. */
const WRAP_SLACK = 8;

/** An indexed axis. The first has fine cells, along which runs lie; the others cut the rows into strips. */
export interface Axis {
  /** Its place in the query. */
  readonly source: number;
  /** Where most rows lie. */
  readonly low: number;
  readonly size: number;
  /** A typical probe's range, at most `size`. */
  readonly width: number;
}

/** What is known of the rows before any cell is chosen. */
export interface Terrain {
  readonly axes: readonly Axis[];
  /** The part of the extent that a typical probe covers. */
  readonly share: number;
  /** How many times denser the rows are round a probe than they would be if evenly spread. */
  readonly crowding: number;
  readonly cellsPerRow: number;
}

/** The cell sizes that suit a group of `rows` rows, if memory were free. */
export type CellChoice = (terrain: Terrain, rows: number) => number[];

/** Also turns NaN into `low`. */
export function clamp(value: number, low: number, high: number): number {
  return value > low ? (value < high ? value : high) : low;
}

export function product(values: readonly number[]): number {
  return values.reduce((total, value) => total * value, 1);
}

/** The axes that rule out the most rows, in the query's order, so that round axes come first. */
export function selectiveAxes(shape: QueryShape, statistics: QueryStatistics): number[] {
  const shares = Array.from({ length: shape.axes }, (_, axis) => {
    const { low, high } = statistics.extent[axis]!;
    return clamp((statistics.width[axis]! + 1 / SIZE_LIMIT) / (high - low), 0, 1);
  });
  const ranked = shares.map((_, axis) => axis).sort((a, b) => shares[a]! - shares[b]!);
  const useful = ranked.filter((axis) => shares[axis]! < 1);
  return (useful.length > 0 ? useful.slice(0, MAX_GRID_AXES) : ranked.slice(0, 2)).sort((a, b) => a - b);
}

export function describeAxis(source: number, low: number, high: number, width: number): Axis {
  const size = clamp(high - low, 1 / SIZE_LIMIT, SIZE_LIMIT);
  return { source, low: clamp(low, -SIZE_LIMIT, SIZE_LIMIT), size, width: clamp(width, 0, size) };
}

/** `groupRows` is the size of the group that a typical probe picks. */
export function survey(axes: readonly Axis[], statistics: QueryStatistics, groupRows: number): Terrain {
  const share = product(axes.map((axis) => axis.width / axis.size));
  // One match may be the prober itself, which says nothing of density.
  const crowding = share > 0 ? clamp((statistics.matches - 1) / (groupRows * share), 1, SIZE_LIMIT) : 1;
  const cellsPerRow = clamp(CELLS_PER_ROW + statistics.probes / statistics.rows / 2, CELLS_PER_ROW, MAX_CELLS_PER_ROW);
  return { axes, share, crowding, cellsPerRow };
}

/** The terrain as the statistics alone give it, for estimates. */
export function expectedTerrain(sources: readonly number[], statistics: QueryStatistics): Terrain {
  const { extent, width } = statistics;
  const axes = sources.map((axis) => describeAxis(axis, extent[axis]!.low, extent[axis]!.high, width[axis]!));
  return survey(axes, statistics, meanGroupRows(statistics));
}

export function meanGroupRows(statistics: QueryStatistics): number {
  return Math.max(1, statistics.rows / Math.max(1, statistics.groups));
}

function placeOfGreatest(values: readonly number[]): number {
  return values.indexOf(Math.max(...values));
}

/** Enlarges the chosen cells until the part of the extent that holds rows fits the group's share of memory. */
export function cellSizes(terrain: Terrain, rows: number, choose: CellChoice): number[] {
  const { axes } = terrain;
  const limit = rows * terrain.cellsPerRow * Math.max(1, terrain.crowding / WRAP_SLACK);
  const most = Math.min(limit, MAX_CELL_NUMBER);
  const sizes = choose(terrain, rows).map((size, at) => clamp(size, axes[at]!.size / most, SIZE_LIMIT));
  const cellsAlong = (axis: Axis, at: number) => Math.max(1, axis.size / sizes[at]!);
  while (product(axes.map(cellsAlong)) > limit) {
    // Coarsen where that adds the fewest false candidates. Fewer strips also mean fewer runs, so they go sooner.
    const fineness = axes.map((axis, at) => {
      const cells = cellsAlong(axis, at);
      return cells > 1 ? (axis.width / sizes[at]! + cells / most) * (at === 0 ? 1 : 1.5) : 0;
    });
    sizes[placeOfGreatest(fineness)]! *= 2;
  }
  return sizes;
}

/**
 * How many cells to store along each axis, when the rows span `spans` of them. Cell numbers wrap round at these counts,
 * so distant clusters and outliers share storage instead of stretching the cells.
 */
export function cellCounts(terrain: Terrain, rows: number, sizes: number[], spans: number[]): number[] {
  const limit = 2 * rows * terrain.cellsPerRow;
  const counts = terrain.axes.map((axis, at) => Math.min(spans[at]!, Math.floor(axis.size / sizes[at]!) + 1));
  while (product(counts) > limit) {
    const at = placeOfGreatest(counts.map((count, at) => (count > 1 ? count * sizes[at]! : 0)));
    counts[at] = Math.ceil(counts[at]! / 2);
  }
  // The extent may be far too small, so spare memory goes to the axes on which rows lie outside it.
  while (product(counts) * 4 <= limit && counts.some((count, at) => count < spans[at]!)) {
    const at = placeOfGreatest(counts.map((count, at) => (count < spans[at]! ? 1 / count : 0)));
    counts[at] = Math.min(spans[at]!, 2 * counts[at]!);
  }
  return counts;
}
