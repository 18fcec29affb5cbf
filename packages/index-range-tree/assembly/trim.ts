import { add, eightWithin, read, slot } from './common';
import {
  BLOCK_VISITS,
  BOX_ANSWERS,
  boxBytes,
  members,
  orderOf,
  pitch,
  ranksOf,
  spare,
  sumBytes,
  tags,
  terms,
} from './workspace';

/*
 * Each side of a box is moved to the nearest multiple of 16 ranks, and the few rows that it passes are added or
 * subtracted one by one. The box then counts *strips* of 16 ranks, so the sweep needs a sixteenth of the tree and meets
 * its edges in long runs.
 *
 * A side passes some of eight ranks. A *sliver* is a bit for each of those of a box, and the address of its *sides*:
 * for each where its bits start in `members`, for each whether it subtracts, then the address of the box's answers.
 */

export const TRIM_BITS = 4;
const SIDES_BYTES = 48;

/** By rank on axis 0 and then on axis 1, a row's member is the address of its terms plus its lane. */
export function listMembers(count: i32): void {
  const byRow = members;
  const byRank = slot(byRow, pitch);
  const ranks = ranksOf(1);
  const allTags = tags;
  const size = sumBytes;
  for (let row = 0, term = terms; row < count; row++, term += size) {
    const member = term + (read(allTags, row) & 1);
    store<usize>(slot(byRow, row), member);
    store<usize>(slot(byRank, read(ranks, row)), member);
  }
}

export function trimBoxes(box: usize, end: usize): void {
  const start = spare + BLOCK_VISITS * SIDES_BYTES;
  for (let slivers = findSlivers(box, end, spare, start); slivers > start;) slivers = takeRows(start, slivers);
}

export function findSlivers(box: usize, end: usize, sides: usize, sliver: usize): usize {
  // By rank on a side's axis, the rank on the other.
  const across = i32x4(<i32>ranksOf(1), <i32>ranksOf(1), <i32>orderOf(1), <i32>orderOf(1));
  const toMembers = i32x4.add(i32x4.splat(<i32>(members - ranksOf(1))), i32x4(0, -32, -64, -96));
  const half = i32x4.splat(1 << (TRIM_BITS - 1));
  const lowBits = i8x16(0, 1, 3, 7, 15, 31, 63, 127, -1, 0, 0, 0, 0, 0, 0, 0);
  const isLow = i32x4(1, 0, 1, 0);
  const stride = boxBytes;
  do {
    const exact = v128.load(box);
    const strips = i32x4.shr_u(i32x4.add(exact, half), TRIM_BITS);
    const rounded = i32x4.shl(strips, TRIM_BITS);
    const start = i32x4.shl(i32x4.shr_u(exact, 3), 3);
    const windows = i32x4.add(across, i32x4.shl(start, 2));
    v128.store(box, strips);
    v128.store(sides, i32x4.add(windows, toMembers));
    v128.store(sides, v128.xor(i32x4.gt_s(rounded, exact), isLow), 16);
    store<usize>(sides, load<usize>(box - BOX_ANSWERS), 32);
    let passed = v128.xor(
      i8x16.swizzle(lowBits, i32x4.sub(exact, start)),
      i8x16.swizzle(lowBits, i32x4.sub(rounded, start)),
    );
    passed = i16x8.narrow_i32x4_u(passed, passed);
    // The sides on axis 1 move first, so those on axis 0 meet them where they end up.
    const bottom = i32x4.shuffle(rounded, rounded, 2, 2, 2, 2);
    const top = i32x4.shuffle(rounded, rounded, 3, 3, 3, 3);
    const upright = i8x16.narrow_i16x8_s(
      eightWithin(i32x4.extract_lane(windows, 0), bottom, top),
      eightWithin(i32x4.extract_lane(windows, 1), bottom, top),
    );
    const left = i32x4.shuffle(exact, exact, 0, 0, 0, 0);
    const right = i32x4.shuffle(exact, exact, 1, 1, 1, 1);
    const level = i8x16.narrow_i16x8_s(
      eightWithin(i32x4.extract_lane(windows, 2), left, right),
      eightWithin(i32x4.extract_lane(windows, 3), left, right),
    );
    const inside = i8x16.bitmask(upright) | (i8x16.bitmask(level) << 16);
    const bits = inside & i32x4.extract_lane(i8x16.narrow_i16x8_u(passed, passed), 0);
    store<i32>(sliver, bits);
    store<usize>(sliver, sides, 4);
    sliver += (<i32>(bits != 0)) << 3;
    sides += SIDES_BYTES;
  } while ((box += stride) < end);
  return sliver;
}

/** Takes one row from each sliver, and keeps those that have more. A loop for each would be mispredicted. */
export function takeRows(sliver: usize, end: usize): usize {
  if (sumBytes == 16) return takeVectors<u8>(sliver, end);
  return sumBytes == 32 ? takeVectors<u16>(sliver, end) : takeVectors<u32>(sliver, end);
}

/** The size of the type is how many vectors of sums there are, with 4 for any number above 2. */
function takeVectors<Vectors>(sliver: usize, end: usize): usize {
  const size: usize = sizeof<Vectors>() < 4 ? 16 * sizeof<Vectors>() : sumBytes;
  let kept = sliver;
  do {
    const bits = load<i32>(sliver);
    const sides = load<usize>(sliver, 4);
    const side = slot(sides, ctz(bits) >> 3);
    const member = <usize>read(load<usize>(side), ctz(bits));
    const sign = i64x2.shl(v128.load32_splat(side, 16), 63);
    const answer = load<usize>(sides, 32) + (member & 1) * size;
    const term = member & ~1;
    add(answer, v128.xor(v128.load(term), sign));
    if (sizeof<Vectors>() > 1)
      v128.store(answer, f64x2.add(v128.load(answer, 16), v128.xor(v128.load(term, 16), sign)), 16);
    if (sizeof<Vectors>() > 2)
      for (let at: usize = 32; at < size; at += 16) add(answer + at, v128.xor(v128.load(term + at), sign));
    const rest = bits & (bits - 1);
    store<i32>(kept, rest);
    store<usize>(kept, sides, 4);
    kept += (<i32>(rest != 0)) << 3;
  } while ((sliver += 8) < end);
  return kept;
}
