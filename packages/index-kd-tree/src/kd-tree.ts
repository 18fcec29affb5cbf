import type { IndexPlugin, NearestMethod } from '@tercio/core';
import { buildTree, copyPoints, countGroups, dealRows, growGroups, growSubtrees, splitNodes } from './build.js';
import { findNearest, probeTree } from './probe.js';
import type { Tree } from './tree.js';

export const tasks = { countGroups, dealRows, copyPoints, splitNodes, growSubtrees, growGroups, findNearest };

const FIXED_NS = 2500;
const ROW_NS = 25;
const ROW_LEVEL_NS = 10;
const PROBE_NS = 80;
const PROBE_LEVEL_NS = 32;
/** For each further row wanted, and each level of the heap that holds them. */
const WANTED_LEVEL_NS = 26;
/** Each axis beyond two makes a search open about this many times more nodes. */
const AXIS_FACTOR = 2.1;

function levelsOf(count: number): number {
  return 32 - Math.clz32(count);
}

const nearest: NearestMethod<Tree> = {
  estimate(shape, { rows, probes, groups, matches, wanted }) {
    if (shape.roundAxes === 0) return undefined;
    const levels = Math.max(0, levelsOf(rows / Math.max(1, groups)) - 3);
    const found = Math.max(1, Math.min(wanted, matches));
    let probeNs = PROBE_NS + PROBE_LEVEL_NS * levels + WANTED_LEVEL_NS * (found - 1) * levelsOf(found);
    for (let axis = 2; axis < shape.axes; axis++) probeNs *= AXIS_FACTOR;
    return { timeNs: FIXED_NS + rows * (ROW_NS + ROW_LEVEL_NS * levels) + probes * Math.max(1, shape.picks) * probeNs };
  },
  build: buildTree,
  probe: probeTree,
};

/** An index that finds the nearest rows, however far away or crowded they are. */
export function kdTree(): IndexPlugin {
  return { name: 'kd-tree', module: import.meta.url, tasks, nearest };
}
