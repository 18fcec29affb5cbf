// The grid's inner loops. An address counts bytes. src/kernels.ts declares what is exported here.
export { gatherPoints, keyRows, measureRows } from './rows';
export { countBuckets, dealRows, sortCells } from './sort';
export { boxProbes, listRuns } from './runs';
export { dealSeekers, searchProbes } from './nearest';
