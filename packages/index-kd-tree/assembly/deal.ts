// A counting sort of the rows by group.
import { Floats, Ints } from '@tercio/core/assembly/column';
import { nodeAt, nodeBytes, pointBytes, points, roots, rows, startNode } from './tree';

export function countGroups(groups: Ints, from: i32, to: i32, counts: Ints): void {
  for (let row = from; row < to; row++) {
    const group = groups[row];
    if (group >= 0) counts[group] += 1;
  }
}

/** Turns each slice's count of each group into its first place. Returns how many places there are. */
export function startRoots(cursors: Ints, pitch: i32, groups: i32, slices: i32): i32 {
  let place = 0;
  for (let group = 0; group < groups; group++) {
    const start = place;
    for (let cursor = group; cursor < slices * pitch; cursor += pitch) {
      const count = cursors[cursor];
      cursors[cursor] = place;
      place += count;
    }
    startNode(nodeAt(roots + group * nodeBytes), start, place);
  }
  return place;
}

export function dealRows(groups: Ints, from: i32, to: i32, cursors: Ints): void {
  for (let row = from; row < to; row++) {
    const group = groups[row];
    if (group < 0) continue;
    const place = cursors[group];
    cursors[group] = place + 1;
    rows[place] = row;
  }
}

/** Copies one coordinate into the points of some places. */
export function copyAxis(column: Floats, axis: i32, from: i32, to: i32): void {
  const size = pointBytes;
  const byPlace = rows;
  for (let place = from, at = points + from * size + (axis << 3); place < to; place++, at += size) {
    store<f64>(at, column[byPlace[place]]);
  }
}
