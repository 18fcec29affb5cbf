export { createWorld } from '@tercio/core';
export { grid } from '@tercio/index-grid';
export { kdTree } from '@tercio/index-kd-tree';
export { rangeTree } from '@tercio/index-range-tree';
export { planner } from '@tercio/planner';
