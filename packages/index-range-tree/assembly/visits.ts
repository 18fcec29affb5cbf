import { bucketsOf, loadPair, read, slot } from './common';

/*
 * A *visit* is a row or probe in one of the cells that it touches. A list holds each as its item and its cell, until
 * `assignRecords` replaces the cell with the address of the visit's record.
 */

/** Lists the items that either group column keeps. Returns the list's new end, or 0 if it would pass `limit`. */
export function listVisits(
  list: usize,
  limit: usize,
  from: i32,
  to: i32,
  groups: usize,
  otherGroups: usize,
  groupCells: i32,
  lowX: usize,
  lowY: usize,
  highX: usize,
  highY: usize,
  left: f64,
  top: f64,
  scaleX: f64,
  scaleY: f64,
  columns: i32,
  strips: i32,
): usize {
  const origin = f64x2(left, top);
  const scale = f64x2(scaleX, scaleY);
  const last = f64x2(columns - 1, strips - 1);
  const arePoints = lowX == highX && lowY == highY;
  let item = from;
  do {
    const group = read(groups, item);
    const kept = ~(group & read(otherGroups, item)) >> 31;
    const at = (<usize>item) << 3;
    const low = bucketsOf(loadPair(lowX + at, lowY + at), origin, scale, last);
    const cell = group * groupCells + i32x4.extract_lane(low, 2) * columns + i32x4.extract_lane(low, 0);
    list = append(list, item, cell, kept & 1);
    if (arePoints) continue;
    const reach = i32x4.sub(bucketsOf(loadPair(highX + at, highY + at), origin, scale, last), low);
    const across = i32x4.extract_lane(reach, 0) & kept;
    const down = i32x4.extract_lane(reach, 2) & kept;
    if ((across | down) <= 1) {
      list = append(list, item, cell + 1, across);
      list = append(list, item, cell + columns, down);
      list = append(list, item, cell + columns + 1, across & down);
      continue;
    }
    list -= 8;
    if (<usize>((across + 1) * (down + 1)) > (limit - list) >> 3) return 0;
    for (let strip = 0; strip <= down; strip++) {
      for (let step = 0; step <= across; step++) list = append(list, item, cell + strip * columns + step, 1);
    }
  } while (list <= limit && ++item < to);
  return list <= limit ? list : 0;
}

/** Writes the visit whether or not it is kept, since a branch would be mispredicted. */
function append(list: usize, item: i32, cell: i32, kept: i32): usize {
  store<i32>(list, item);
  store<i32>(list, cell, 4);
  return list + (kept << 3);
}

export function countVisits(from: usize, to: usize, counts: usize): void {
  for (; from < to; from += 8) {
    const count = slot(counts, load<i32>(from, 4));
    store<i32>(count, load<i32>(count) + 1);
  }
}

/** Turns each part's counts into its first record in each cell, and notes the cells' own. Returns the largest cell. */
export function startCells(cursors: usize, pitch: i32, parts: i32, cells: i32, starts: usize): i32 {
  let total = 0;
  let largest = 0;
  for (let cell = 0; cell < cells; cell++) {
    const start = total;
    for (let part = 0; part < parts; part++) {
      const cursor = slot(cursors, part * pitch + cell);
      const count = load<i32>(cursor);
      store<i32>(cursor, total);
      total += count;
    }
    store<i32>(slot(starts, cell), start);
    largest = max(largest, total - start);
  }
  store<i32>(slot(starts, cells), total);
  return largest;
}

export function assignRecords(from: usize, to: usize, cursors: usize, records: usize, stride: i32): void {
  for (; from < to; from += 8) {
    const cursor = slot(cursors, load<i32>(from, 4));
    const record = load<i32>(cursor);
    store<i32>(cursor, record + 1);
    store<usize>(from, records + record * stride, 4);
  }
}

/** Brings a block's records into the cache. A loop this short waits for many at once. The result means nothing. */
export function touchRecords(from: usize, to: usize): i32 {
  let touched = 0;
  for (; from < to; from += 8) touched |= load<u8>(load<usize>(from, 4), 31);
  return touched;
}

/** Copies four columns side by side into the records, or two if `c` is 0. */
export function copyColumns(from: usize, to: usize, offset: usize, a: usize, b: usize, c: usize, d: usize): void {
  for (; from < to; from += 8) {
    const at = load<usize>(from) << 3;
    const record = load<usize>(from, 4) + offset;
    v128.store(record, loadPair(a + at, b + at));
    if (c) v128.store(record, loadPair(c + at, d + at), 16);
  }
}

/** A row's tag is twice its number, plus its lane. `places` receives the address of each row's record. */
export function tagRows(from: usize, to: usize, offset: usize, lanes: usize, places: usize): void {
  for (; from < to; from += 8) {
    const row = load<i32>(from);
    const record = load<usize>(from, 4);
    store<i32>(record + offset, (row << 1) | (lanes ? read(lanes, row) : 0));
    if (places) store<usize>(slot(places, row), record);
  }
}

/** Gives each visit the address of its skipped row's record, or 0. */
export function copySkips(from: usize, to: usize, offset: usize, skips: usize, places: usize): void {
  for (; from < to; from += 8) {
    const skip = read(skips, load<i32>(from));
    store<i32>(load<usize>(from, 4) + offset, skip < 0 ? 0 : read(places, skip));
  }
}

/** Adds answers to up to four columns, the rest being 0. A probe's group chooses its lane, if lanes have a size. */
export function collectSums(
  from: usize,
  to: usize,
  offset: usize,
  groups: usize,
  laneBytes: i32,
  a: usize,
  b: usize,
  c: usize,
  d: usize,
): void {
  for (; from < to; from += 8) {
    const probe = load<i32>(from);
    const group = read(groups, probe);
    if (group < 0) continue;
    const at = (<usize>probe) << 3;
    const answer = load<usize>(from, 4) + offset + group * laneBytes;
    store<f64>(a + at, load<f64>(a + at) + load<f64>(answer));
    if (!b) continue;
    store<f64>(b + at, load<f64>(b + at) + load<f64>(answer, 8));
    if (!c) continue;
    store<f64>(c + at, load<f64>(c + at) + load<f64>(answer, 16));
    if (d) store<f64>(d + at, load<f64>(d + at) + load<f64>(answer, 24));
  }
}

export function collectLeasts(from: usize, to: usize, offset: usize, values: usize, column: usize): void {
  for (; from < to; from += 8) {
    const row = load<i32>(load<usize>(from, 4) + offset);
    if (row < 0) continue;
    const answer = slot(column, load<i32>(from));
    const best = load<i32>(answer);
    if (best >= 0) {
      const value = load<f64>(values + (row << 3));
      const bestValue = load<f64>(values + (best << 3));
      if (bestValue < value || (bestValue == value && best < row)) continue;
    }
    store<i32>(answer, row);
  }
}
