import { executorConformance } from '@tercio/core/testing';
import { grid } from '@tercio/index-grid';
import { kdTree } from '@tercio/index-kd-tree';
import { rangeTree } from '@tercio/index-range-tree';
import { planner } from '@tercio/planner';
import { test } from 'vitest';

for (const { name, run } of executorConformance(() => planner({ indices: [rangeTree(), grid(), kdTree()] })))
  test(`the planner ${name}`, run);
