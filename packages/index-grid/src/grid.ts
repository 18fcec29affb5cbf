import type { IndexPlugin } from '@tercio/core';
import { dealProbes, keyProbes } from './bands.js';
import { keyRows, measureRows } from './build.js';
import { candidates } from './candidates.js';
import { findNearest, nearest } from './nearest.js';
import { arrangeRuns, findRuns } from './runs.js';
import { dealRows, sortBuckets } from './sort.js';

export const tasks = {
  measureRows,
  keyRows,
  dealRows,
  sortBuckets,
  keyProbes,
  dealProbes,
  findRuns,
  arrangeRuns,
  findNearest,
};

/** An index that finds candidates in boxes and discs, and the nearest row within a short range on a plane. */
export function grid(): IndexPlugin {
  return { name: 'grid', module: import.meta.url, tasks, candidates, nearest };
}
