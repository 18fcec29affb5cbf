import { add, read, slot, eightWithin } from './common';
import { axes, BOX_ANSWERS, BOX_NOTE, CLOSING, leasts, pitch, ranksOf, spare, sumBytes, terms } from './workspace';

/** Whether the boxes have at most `limit` rows between their edges on axis 0, all told. */
export function fewPairs(row: usize, rowsEnd: usize, at: usize, end: usize, limit: i64): bool {
  for (let open = 0; at < end && limit >= 0; at += 4) {
    const edge = load<usize>(at);
    for (; row < rowsEnd && load<i32>(row) < load<i32>(edge); row += 4) limit -= open;
    open += 1 - <i32>((edge & CLOSING) >> 1);
  }
  return limit >= 0;
}

/** Tests each of those pairs on the axes from 1 to `axis`, eight rows at a time. It serves indices with one lane. */
export function scan(axis: i32, rows: usize, rowsEnd: usize, at: usize, end: usize): void {
  const count = <i32>((rowsEnd - rows) >> 2);
  for (let other = 1; other <= axis; other++) {
    const ranks = ranksOf(other);
    const gathered = slot(spare, (other - 1) * pitch);
    for (let place = 0; place < count; place++) store<i32>(slot(gathered, place), read(ranks, read(rows, place)));
  }
  for (let passed = 0; at < end; at += 4) {
    const edge = load<usize>(at);
    const box = edge & ~CLOSING;
    while (passed < count && read(rows, passed) < load<i32>(edge)) passed++;
    if (edge == box) {
      store<i32>(box - BOX_NOTE, passed);
      continue;
    }
    for (let first = load<i32>(box - BOX_NOTE); first < passed; first += 64) {
      const length = min(passed - first, 64);
      let bits = (<u64>-1) >> (64 - length);
      for (let other = 1; other <= axis; other++) {
        const gathered = slot(spare, (other - 1) * pitch + first);
        const low = v128.load32_splat(box + (other << 3));
        const high = v128.load32_splat(box + (other << 3), 4);
        let inside: u64 = 0;
        for (let place = 0; place < length; place += 8)
          inside |= (<u64>i16x8.bitmask(eightWithin(slot(gathered, place), low, high))) << place;
        bits &= inside;
      }
      if (bits) include(load<usize>(box - BOX_ANSWERS), slot(rows, first), bits);
    }
  }
}

function include(answers: usize, rows: usize, bits: u64): void {
  const size = sumBytes;
  for (let offset = 0; offset < size; offset += 32) {
    const column = terms + offset;
    let first = f64x2.splat(0);
    let second = first;
    for (let left = bits; left; left &= left - 1) {
      const term = column + read(rows, <i32>ctz(left)) * size;
      first = f64x2.add(first, v128.load(term));
      second = f64x2.add(second, v128.load(term, 16));
    }
    add(answers + offset, first);
    if (offset + 16 < size) add(answers + offset + 16, second);
  }
  for (let least = 0; least < leasts; least++) {
    const ranks = ranksOf(max(axes, 2) + least);
    let best = v128.load32_zero(slot(answers + size, least));
    for (let left = bits; left; left &= left - 1) {
      best = i32x4.min_s(best, v128.load32_zero(slot(ranks, read(rows, <i32>ctz(left)))));
    }
    v128.store32_lane(slot(answers + size, least), best, 0);
  }
}
