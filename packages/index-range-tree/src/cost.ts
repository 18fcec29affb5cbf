import type { IndexCost, QueryShape, QueryStatistics } from '@tercio/core';

const MAX_AXES = 4;

export function estimate(shape: QueryShape, statistics: QueryStatistics): IndexCost | undefined {
  if (shape.roundAxes > 0 || shape.axes < 1 || shape.axes > MAX_AXES) return undefined;
  return { timeNs: 10_000 + 100 * statistics.rows + 100 * statistics.probes * shape.picks };
}
