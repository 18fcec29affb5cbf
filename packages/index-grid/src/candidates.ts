import type { CandidateMethod, QueryShape } from '@tercio/core';
import { buildGrid, type Grid } from './build.js';
import { cellSizes, clamp, expectedTerrain, meanGroupRows, product, selectiveAxes, type Terrain } from './layout.js';
import { probeRuns } from './runs.js';

const FIXED_NS = 7000;
const ROW_NS = 22;
const PROBE_NS = 25;
/** Finding a run here, and starting it in the planner's loop. The planner is told only of candidates, so both count. */
const RUN_NS = 20;
/** The planner's cost for one candidate, which a further run must save. */
const CANDIDATE_NS = 4;
/** The most strips across a typical probe, by the number of axes that are cut into strips. */
const MAX_STRIPS = [1, 12, 4];
/** Fine cells for each strip's width. They add no runs, so only memory limits them. */
const FINE_CELLS = 4;
/** Strips a little wider than an exact fraction of the range give nearly every probe the same number of runs. */
const STRIP_SLACK = 1.000_001;

export interface CandidateGrid extends Grid {
  readonly shape: QueryShape;
  /** What a typical probe needs. */
  readonly runsPerProbe: number;
}

/** With `k` strips across its range, a probe has `k + 1` runs and overshoots by one part in `k`, on each such axis. */
function chooseCells({ axes, share, crowding }: Terrain, rows: number): number[] {
  const stripAxes = axes.length - 1;
  const matches = rows * Math.min(1, share * crowding);
  const cost = (strips: number) =>
    stripAxes === 1
      ? RUN_NS * (strips + 1) + CANDIDATE_NS * matches * (1 + 1.25 / strips)
      : (RUN_NS + (CANDIDATE_NS * matches) / (strips * strips)) * (strips + 1) * (strips + 1);
  let strips = 1;
  while (strips < MAX_STRIPS[stripAxes]! && cost(strips + 1) < cost(strips)) strips++;
  return axes.map(({ width }, at) =>
    at > 0 ? (width / strips) * STRIP_SLACK : stripAxes > 0 ? width / strips / FINE_CELLS : 0,
  );
}

function expectedRuns(terrain: Terrain, sizes: readonly number[]): number {
  return product(terrain.axes.map((axis, at) => (at === 0 ? 1 : 1 + axis.width / sizes[at]!)));
}

/** The part of its box that a ball fills, by its number of axes. */
const BALL_SHARES = [1, 1, Math.PI / 4, Math.PI / 6];

export const candidates: CandidateMethod<CandidateGrid> = {
  estimate(shape, statistics) {
    if (shape.axes === 0) return undefined;
    const sources = selectiveAxes(shape, statistics);
    const terrain = expectedTerrain(sources, statistics);
    const rows = meanGroupRows(statistics);
    const sizes = cellSizes(terrain, rows, chooseCells);
    const covered = product(terrain.axes.map((axis, at) => Math.min(1, (axis.width + sizes[at]!) / axis.size)));
    const ball = BALL_SHARES[sources.filter((axis) => axis < shape.roundAxes).length]!;
    const found = Math.max(statistics.matches, rows * Math.min(1, covered * terrain.crowding));
    const probeNs = PROBE_NS + RUN_NS * expectedRuns(terrain, sizes) * clamp(found, 0.3, 1);
    return {
      timeNs: FIXED_NS + ROW_NS * statistics.rows + probeNs * statistics.probes * Math.max(1, shape.picks),
      candidates: found * ball,
    };
  },

  build(context, shape, statistics, rows) {
    const sources = selectiveAxes(shape, statistics);
    const terrain = expectedTerrain(sources, statistics);
    const runsPerProbe = expectedRuns(terrain, chooseCells(terrain, meanGroupRows(statistics)));
    return Object.assign(buildGrid(context, statistics, rows, sources, chooseCells), { shape, runsPerProbe });
  },

  probe: probeRuns,
};
