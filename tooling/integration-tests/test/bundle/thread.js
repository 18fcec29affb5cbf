import { grid } from '@tercio/index-grid';
import { kdTree } from '@tercio/index-kd-tree';
import { rangeTree } from '@tercio/index-range-tree';
import { serveThread } from '@tercio/planner/worker';

serveThread([rangeTree(), grid(), kdTree()]);
