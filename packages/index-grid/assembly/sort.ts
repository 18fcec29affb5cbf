// The passes of src/sort.ts. A key of -1 has a count and a cursor of its own, so that no loop needs a branch.
import { Ints } from '@tercio/core/assembly/column';

/** Adds one to `counts[key >> shift]` for each key. */
export function countBuckets(keys: Ints, from: i32, to: i32, shift: i32, counts: Ints): void {
  for (let item = from; item < to; item++) counts[keys[item] >> shift] += 1;
}

/** Appends each key and its item to its bucket's part of `dealt`. Keys of -1 overwrite one spare place. */
export function dealRows(keys: Ints, from: i32, to: i32, shift: i32, cursors: Ints, dealt: usize): void {
  for (let item = from; item < to; item++) {
    const key = keys[item];
    const place = cursors[key >> shift];
    cursors[key >> shift] = place + 1 + (key >> 31);
    store<i64>(dealt + ((<usize>place) << 3), ((<i64>item) << 32) | (<u32>key));
  }
}

/** Sorts one bucket. Each cell is filled from its end, which leaves `starts` true to its name. */
export function sortCells(
  dealt: Ints,
  from: i32,
  to: i32,
  firstCell: i32,
  endCell: i32,
  starts: Ints,
  order: Ints,
): void {
  const first = changetype<usize>(starts) + ((<usize>firstCell) << 2);
  memory.fill(first, 0, (<usize>(endCell - firstCell)) << 2);
  for (let place = from; place < to; place++) starts[dealt[place << 1]] += 1;
  const zero = i32x4.splat(0);
  let totals = i32x4.splat(from);
  let cell = firstCell;
  for (let at = first; cell + 4 <= endCell; cell += 4, at += 16) {
    let sums = v128.load(at);
    sums = i32x4.add(sums, i32x4.shuffle(zero, sums, 3, 4, 5, 6));
    sums = i32x4.add(sums, i32x4.shuffle(zero, sums, 2, 3, 4, 5));
    v128.store(at, i32x4.add(sums, totals));
    totals = i32x4.add(totals, i32x4.shuffle(sums, sums, 3, 3, 3, 3));
  }
  for (let total = i32x4.extract_lane(totals, 0); cell < endCell; cell++) starts[cell] = total += starts[cell];
  for (let place = to - 1; place >= from; place--) {
    const key = dealt[place << 1];
    const end = starts[key] - 1;
    starts[key] = end;
    order[end] = dealt[(place << 1) + 1];
  }
}
