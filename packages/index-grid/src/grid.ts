import type { IndexPlugin } from '@tercio/core';
import { keyRows, measureRows } from './build.js';
import { candidates } from './candidates.js';
import { dealProbes, findNearest, gatherPoints, nearest } from './nearest.js';
import { boxProbes, listRuns } from './runs.js';
import { dealItems, sortBuckets } from './sort.js';

export const tasks = {
  measureRows,
  keyRows,
  dealItems,
  sortBuckets,
  boxProbes,
  listRuns,
  gatherPoints,
  dealProbes,
  findNearest,
};

/** An index that finds candidates in boxes and discs, and the nearest row within a short range on a plane. */
export function grid(): IndexPlugin {
  return { name: 'grid', module: import.meta.url, tasks, candidates, nearest };
}
