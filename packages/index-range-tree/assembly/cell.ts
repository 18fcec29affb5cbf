import { add, fill, NO_RANK, read, slot } from './common';
import { divide } from './divide';
import { plantLeastTree } from './least-tree';
import { accumulate, rankBounds, sortKey } from './sort';
import { plantSumTree, sweepSums } from './sum-tree';
import { listMembers, TRIM_BITS, trimBoxes } from './trim';
import {
  axes,
  BLOCK_VISITS,
  BOX_ANSWERS,
  BOX_NOTE,
  boxBytes,
  boxes,
  CLOSING,
  edges,
  isTrimmed,
  lanes,
  leasts,
  orderOf,
  ranksOf,
  rowBytes,
  rows,
  skips,
  spare,
  sumBytes,
  tags,
  terms,
  visitBytes,
} from './workspace';

/** Replaces the bounds in a cell's visits with their answers. The two kinds of record are explained in layout.ts. */
export function answerCell(records: usize, count: i32, visits: usize, visitCount: i32): void {
  const visitsEnd = visits + visitCount * visitBytes;
  if (count == 0) {
    for (; visits < visitsEnd; visits += visitBytes) clearAnswers(visits, -1);
    return;
  }
  rankRows(records, count);
  const shift = isTrimmed ? TRIM_BITS : 0;
  if (isTrimmed) listMembers(count);
  let boxesEnd = boxes + visitCount * boxBytes;
  for (let first = 0; first < visitCount; first += BLOCK_VISITS) {
    const length = min(BLOCK_VISITS, visitCount - first);
    const visit = visits + first * visitBytes;
    const box = boxes + first * boxBytes;
    const end = box + length * boxBytes;
    for (let axis = 0; axis < axes; axis++) rankBounds(axis, visit, visit + length * visitBytes, box);
    openBoxes(box, end, visit);
    if (skips) boxesEnd = applySkips(box, end, boxesEnd, records, count);
    if (isTrimmed) trimBoxes(box, end);
  }
  const edgesEnd = sortEdges(boxesEnd, (count >> shift) + 2);
  const height = axes > 1 ? count : 1;
  if (edgesEnd > edges) {
    plantSumTree((height >> shift) + 1, shift);
    if (leasts > 0) plantLeastTree(height);
    if (isTrimmed) sweepSums(rows, slot(rows, count), edges, edgesEnd);
    else divide(max(axes, 2) - 1, rows, slot(rows, count), edges, edgesEnd);
  }
  // Ranks mean nothing outside their cell, so each least's rank is replaced by its row.
  for (let least = 0; least < leasts; least++) {
    const order = orderOf(max(axes, 2) + least);
    for (let visit = visits; visit < visitsEnd; visit += visitBytes) {
      const answer = slot(visit + sumBytes, least);
      const rank = load<i32>(answer);
      store<i32>(answer, rank == NO_RANK ? -1 : read(tags, read(order, rank)) >> 1);
    }
  }
}

/** A query on one axis runs as one on two, with every row at rank 0 on the second. */
export function rankRows(records: usize, count: i32): void {
  const stride = rowBytes;
  const size = sumBytes;
  const fields = records + size;
  const rowOf = ranksOf(0);
  const byRow = orderOf(0);
  sortKey(0, fields, count);
  for (let row = 0, term = terms; row < count; row++, term += size) {
    const place = read(byRow, row);
    const record = records + place * stride;
    store<i32>(slot(rowOf, place), row);
    store<i32>(slot(rows, row), row);
    store<i32>(slot(tags, row), load<i32>(record + stride - 8));
    for (let at = 0; at < size; at += 16) v128.store(term + at, v128.load(record + at));
  }
  if (axes == 1) fill(ranksOf(1), count, 0);
  for (let field = 1; field < axes + leasts; field++) {
    const key = axes > 1 ? field : field + 1;
    const order = orderOf(key);
    const ranks = ranksOf(key);
    const isLeast = field >= axes;
    sortKey(key, fields + (field << 3), count);
    for (let rank = 0; rank < count; rank++) {
      const place = read(order, rank);
      const row = read(rowOf, place);
      store<i32>(slot(order, rank), row);
      store<i32>(slot(ranks, row), rank);
      if (isLeast && isNaN(load<f64>(fields + (field << 3) + place * stride))) store<i32>(slot(ranks, row), NO_RANK);
    }
  }
  // Trimming reads a little past the last row, and must find no rank there.
  fill(slot(ranksOf(1), count), 8, -1);
  fill(slot(orderOf(1), count), 8, -1);
}

function clearAnswers(visit: usize, none: i32): void {
  const end = visit + lanes * sumBytes;
  // A record has room for whole pairs of vectors.
  for (; visit < end; visit += 32) {
    v128.store(visit, f64x2.splat(0));
    v128.store(visit, f64x2.splat(0), 16);
  }
  for (let least = 0; least < leasts; least++) store<i32>(slot(end, least), none);
}

export function openBoxes(box: usize, end: usize, visit: usize): void {
  for (; box < end; box += boxBytes, visit += visitBytes) {
    store<usize>(box - BOX_ANSWERS, visit);
    if (skips) store<usize>(box - BOX_NOTE, load<usize>(visit + (axes << 4)));
    if (axes == 1) {
      store<i32>(box, 0, 8);
      store<i32>(box, leasts > 0 ? 1 : 1 << TRIM_BITS, 12);
    }
    clearAnswers(visit, NO_RANK);
  }
}

/** Takes each skipped row out of its box. New boxes go at `boxesEnd`, which it returns. */
export function applySkips(box: usize, end: usize, boxesEnd: usize, records: usize, count: i32): usize {
  for (; box < end; box += boxBytes) {
    const place = (load<usize>(box - BOX_NOTE) - records) / rowBytes;
    if (place >= <usize>count) continue;
    const row = read(ranksOf(0), <i32>place);
    let outside = 0;
    for (let axis = 0; axis < axes; axis++) {
      const rank = axis > 0 ? read(ranksOf(axis), row) : row;
      outside |= (rank - read(box, 2 * axis)) | (read(box, 2 * axis + 1) - 1 - rank);
    }
    if (outside < 0) continue;
    if (leasts > 0) {
      for (let at = 0; at < boxBytes; at += 8)
        store<i64>(boxesEnd - BOX_ANSWERS + at, load<i64>(box - BOX_ANSWERS + at));
      store<i32>(box, row, 4);
      store<i32>(boxesEnd, row + 1);
      boxesEnd += boxBytes;
      continue;
    }
    const answer = load<usize>(box - BOX_ANSWERS) + (read(tags, row) & 1) * sumBytes;
    for (let at = 0; at < sumBytes; at += 16) add(answer + at, f64x2.neg(v128.load(terms + row * sumBytes + at)));
  }
  return boxesEnd;
}

/** A counting sort of the edges of the boxes that have some extent on the first two axes. Returns their end. */
export function sortEdges(end: usize, positions: i32): usize {
  const stride = boxBytes;
  const counts = spare;
  const list = edges;
  memory.fill(counts, 0, (positions + 4) << 2);
  for (let box = boxes; box < end; box += stride) {
    if (isFlat(box)) continue;
    bump(slot(counts, load<i32>(box)), 1);
    bump(slot(counts, load<i32>(box, 4)), 1);
  }
  accumulate(counts, positions);
  const total = read(counts, positions - 1);
  for (let box = boxes; box < end; box += stride) {
    if (isFlat(box)) continue;
    store<usize>(slot(list, bump(slot(counts, load<i32>(box)), -1)), box);
    store<usize>(slot(list, bump(slot(counts, load<i32>(box, 4)), -1)), box + CLOSING);
  }
  return slot(list, total);
}

function isFlat(box: usize): bool {
  return load<i32>(box) == load<i32>(box, 4) || load<i32>(box, 8) == load<i32>(box, 12);
}

function bump(count: usize, change: i32): i32 {
  const value = load<i32>(count) + change;
  store<i32>(count, value);
  return value;
}
