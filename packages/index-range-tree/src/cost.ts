import type { IndexCost, QueryShape, QueryStatistics } from '@tercio/core';
import { layoutOf } from './layout.js';
import { ITEMS_PER_TILE, MIN_TILE_WIDTHS } from './tiling.js';

const MAX_AXES = 4;

/** Nanoseconds, fitted to timings. A *pass* partitions and ranks the probes, for one pick or for all that share lanes. */
const NS = {
  build: 4000,
  pass: 3000,
  group: 200,
  rowAxis: 50,
  rowSweep: 125,
  rowLeast: 130,
  probeAxis: 55,
  probeSweep: 100,
  probeLeast: 130,
  probeSkip: 40,
  /** For each row and probe, when there are axes to divide. */
  divided: 500,
  dividedDepth: 20,
};
/** The cost of sweeping one sum, where four cost 1. */
const LONE_SUM = 0.45;
/** The sweep costs above are for a cell whose count of rows has this many bits. */
const USUAL_CELL_BITS = 13;
/** Smaller cells are mostly scanned rather than divided. */
const MIN_DIVIDED_ROWS = 1000;

const bitsOf = (count: number): number => 32 - Math.clz32(count);

export function estimate(shape: QueryShape, statistics: QueryStatistics): IndexCost | undefined {
  const { axes, leasts, picks } = shape;
  if (shape.roundAxes > 0 || axes < 1 || axes > MAX_AXES) return undefined;
  const { rows, probes, groups, matches } = statistics;
  const { lanes, sumWords } = layoutOf(shape, groups);
  const passes = lanes > 1 ? 1 : picks;

  // Wide boxes force large tiles, whose trees are deeper and miss the cache.
  const tileRows = Math.max(ITEMS_PER_TILE / 2, MIN_TILE_WIDTHS * MIN_TILE_WIDTHS * matches * lanes);
  const cellRows = Math.min((rows * lanes) / Math.max(groups, 1), tileRows);
  const growth = axes > 1 ? bitsOf(cellRows) / USUAL_CELL_BITS : 0.6;
  const depth = growth * Math.max(1, growth * growth);
  const width = sumWords;
  const sweeps = ((width >> 2) + (width & 1) * LONE_SUM) * depth;

  const rowNs = NS.rowAxis * axes + NS.rowLeast * leasts * depth + NS.rowSweep * sweeps * passes;
  const passNs = NS.probeAxis * Math.max(axes, 2) + NS.probeLeast * leasts * depth + (shape.skips ? NS.probeSkip : 0);
  const probeNs = passNs * passes + NS.probeSweep * sweeps * picks;
  const fixedNs = NS.build + NS.pass * passes + NS.group * Math.min(groups, rows) * (1 + passes);
  const dividingNs = axes > 2 ? dividingCost(axes, cellRows, matches) * (rows + probes) * passes : 0;
  return { timeNs: fixedNs + rowNs * rows + probeNs * probes + dividingNs };
}

/** A box is cut into a number of pieces that grows with the logarithm of its size, on each axis past the second. */
function dividingCost(axes: number, cellRows: number, matches: number): number {
  const third = NS.divided + NS.dividedDepth * bitsOf(matches) * bitsOf(matches);
  return third * (axes > 3 ? 2.5 : 1) * Math.min(1, cellRows / MIN_DIVIDED_ROWS);
}
