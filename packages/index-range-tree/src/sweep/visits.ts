import type { FloatColumn, IndexTask, IntColumn } from '@tercio/core';
import { LANE_BITS, MAX_LANES, NO_RANK, PICK_BITS, PICK_MASK, rankedAxes, type RangeIndex } from '../layout.js';
import { firstCellFrom, sliceStart } from '../tiles/partition.js';
import { accumulate, rankIntervals } from '../tiles/sorted-column.js';
import { divide } from './divide.js';
import { contains } from './scan.js';
import { sweepSums } from './sum-tree.js';
import { BOX_ANSWERS, BOX_LANES, boxStrideOf, type Sweep, type Workspace } from './workspace.js';

/**
 * A visit's record arrives holding a low and a high for each axis, then as integers its skipped row and the lane of
 * each pick, where it has those. It leaves holding the sums of each pick, then a row and a value for each least.
 */
export interface VisitLayout {
  readonly picks: number;
  /** In doubles. */
  readonly stride: number;
  /** In integers from the start of the record. */
  readonly skip: number;
  readonly lanes: number;
}

export interface Answering {
  readonly index: RangeIndex;
  readonly layout: VisitLayout;
  readonly records: FloatColumn;
  /** For each cell and one more, its first visit. */
  readonly starts: IntColumn;
  readonly workspaces: readonly Workspace[];
}

/** A cell with fewer rows may be quicker to scan than to sweep. */
const MIN_SWEPT_ROWS = 32;

export function visitLayout({ shape, lanes, sumWidth }: RangeIndex, picks: number): VisitLayout {
  const skip = 4 * shape.axes;
  const firstLane = skip + (shape.skips ? 1 : 0);
  const integers = firstLane + (lanes > 1 ? picks : 0);
  return { picks, stride: Math.max((integers + 1) >> 1, picks * sumWidth + 2 * shape.leasts), skip, lanes: firstLane };
}

/** Slices take equal shares of the visits. Two that share a cell each sweep it for their own. */
export const answerVisits: IndexTask<Answering> = ({ f64, i32 }, input, slice, slices) => {
  const { index, layout, records, starts } = input;
  const workspace = input.workspaces[slice]!;
  const sweep: Sweep = { f64, i32, index, workspace, axes: rankedAxes(index.shape), terms: 0, points: 0, height: 0 };
  f64.fill(0, workspace.sumTree, workspace.sumTree + workspace.sumTreeLength);
  i32.fill(NO_RANK, workspace.leastTree, workspace.leastTree + workspace.leastTreeLength);
  const visits = i32[starts + index.cells]!;
  const end = sliceStart(visits, slice + 1, slices);
  let from = sliceStart(visits, slice, slices);
  for (let cell = firstCellFrom(i32, starts, index.cells, from + 1) - 1; from < end; cell++) {
    const to = Math.min(i32[starts + cell + 1]!, end);
    if (to > from) answerCell(sweep, layout, cell, records + from * layout.stride, to - from);
    from = to;
  }
};

function answerCell(sweep: Sweep, layout: VisitLayout, cell: number, records: number, visits: number) {
  const { f64, i32, index, workspace } = sweep;
  const { shape } = index;
  const start = i32[index.starts + cell]!;
  const rows = i32[index.starts + cell + 1]! - start;
  sweep.terms = index.terms + start * index.termStride;
  sweep.points = index.points + start * index.pointStride;
  sweep.height = shape.axes > 1 ? rows : 1;

  const intervals = {
    count: visits,
    bounds: records,
    boundStride: layout.stride,
    ranks: workspace.boxes,
    rankStride: boxStrideOf(index),
  };
  for (let axis = 0; rows > 0 && axis < shape.axes; axis++) {
    rankIntervals(sweep, index.sorted[axis]!, cell, start, rows, intervals, axis);
  }
  labelBoxes(sweep, layout, records, visits, start);
  f64.fill(0, records, records + visits * layout.stride);
  for (let least = 0; least < shape.leasts; least++) {
    for (let visit = 0; visit < visits; visit++)
      f64[records + visit * layout.stride + index.sumWidth + 2 * least] = NO_RANK;
  }
  if (rows > 0) {
    const edges = sortEdges(sweep, shape.skips ? applySkips(sweep, visits) : visits, rows);
    for (let row = 0; row < rows; row++) i32[workspace.rows + row] = row;
    const plain = shape.axes <= 2 && shape.leasts === 0 && (rows >= MIN_SWEPT_ROWS || index.lanes > 1);
    if (plain) sweepSums(sweep, workspace.rows, rows, workspace.edges, edges);
    else divide(sweep, sweep.axes - 1, workspace.rows, rows, workspace.edges, edges);
  }
  for (let least = 0; least < shape.leasts; least++) nameLeasts(sweep, least, start, records, visits, layout.stride);
}

/** Completes each box from its record, and leaves its skipped row in `spare`. */
function labelBoxes(
  { i32, index, workspace }: Sweep,
  layout: VisitLayout,
  record: number,
  visits: number,
  start: number,
) {
  const boxStride = boxStrideOf(index);
  const { skips, axes } = index.shape;
  const { stride, picks } = layout;
  const shared = index.lanes > 1;
  for (let visit = 0, box = workspace.boxes | 0; visit < visits; visit++, box += boxStride, record += stride) {
    let lanes = shared ? 0 : 1;
    for (let pick = 0; shared && pick < picks; pick++)
      lanes |= (i32[2 * record + layout.lanes + pick]! + 1) << (PICK_BITS * pick);
    i32[box + BOX_ANSWERS] = record;
    i32[box + BOX_LANES] = lanes;
    if (axes === 1) {
      i32[box + 2] = 0;
      i32[box + 3] = 1;
    }
    if (skips) {
      const skip = i32[2 * record + layout.skip]!;
      i32[workspace.spare + visit] = skip < 0 ? -1 : i32[index.places + skip]! - start;
    }
  }
}

/** Takes each skipped row out of its box. Returns how many boxes there are then. */
function applySkips(sweep: Sweep, visits: number): number {
  const { f64, i32, index, workspace } = sweep;
  const { sumWidth } = index;
  const boxStride = boxStrideOf(index);
  let boxes = visits;
  for (let visit = 0, box = workspace.boxes; visit < visits; visit++, box += boxStride) {
    const row = i32[workspace.spare + visit]!;
    const point = sweep.points + row * index.pointStride;
    if (row < i32[box]! || row >= i32[box + 1]! || !contains(i32, box, point, sweep.axes)) continue;
    if (index.shape.leasts > 0) {
      const rest = workspace.boxes + boxes++ * boxStride;
      for (let field = BOX_ANSWERS; field < 2 * sweep.axes; field++) i32[rest + field] = i32[box + field]!;
      i32[box + 1] = row;
      i32[rest] = row + 1;
      continue;
    }
    const terms = sweep.terms + row * index.termStride;
    let answers = i32[box + BOX_ANSWERS]!;
    for (let lanes = i32[box + BOX_LANES]!; lanes !== 0; lanes >>= PICK_BITS, answers += sumWidth) {
      if ((lanes & PICK_MASK) - 1 !== (i32[point]! & (MAX_LANES - 1))) continue;
      for (let sum = 0; sum < sumWidth; sum++) f64[answers + sum]! -= f64[terms + sum]!;
    }
  }
  return boxes;
}

/** A counting sort of the edges of the boxes that have some extent on the first two axes. Returns how many. */
function sortEdges({ i32, index, workspace }: Sweep, boxes: number, rows: number): number {
  const stride = boxStrideOf(index);
  const counts = workspace.spare | 0;
  const edges = workspace.edges | 0;
  const first = workspace.boxes | 0;
  const end = first + boxes * stride;
  i32.fill(0, counts, counts + rows + 1);
  for (let box = first; box < end; box += stride) {
    if (i32[box] === i32[box + 1] || i32[box + 2] === i32[box + 3]) continue;
    i32[counts + i32[box]!]!++;
    i32[counts + i32[box + 1]!]!++;
  }
  accumulate(i32, counts, rows + 1);
  const total = i32[counts + rows]!;
  for (let box = first; box < end; box += stride) {
    if (i32[box] === i32[box + 1] || i32[box + 2] === i32[box + 3]) continue;
    i32[edges + --i32[counts + i32[box]!]!] = box;
    i32[edges + --i32[counts + i32[box + 1]!]!] = box + 1;
  }
  return total;
}

/** Ranks mean nothing outside their cell, so each least's rank is replaced by its row and value. */
function nameLeasts(
  { f64, i32, index, terms, points }: Sweep,
  least: number,
  start: number,
  records: number,
  visits: number,
  stride: number,
) {
  const order = index.sorted[index.shape.axes + least]!.order + start;
  for (let visit = 0, answer = records + index.sumWidth + 2 * least; visit < visits; visit++, answer += stride) {
    const rank = f64[answer]! | 0;
    if (rank === NO_RANK) f64[answer] = -1;
    else {
      const row = i32[order + rank]!;
      f64[answer] = i32[points + row * index.pointStride]! >> LANE_BITS;
      f64[answer + 1] = f64[terms + row * index.termStride + index.sumWidth + least]!;
    }
  }
}
