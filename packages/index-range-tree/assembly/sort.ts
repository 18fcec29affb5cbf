import { bucketsOf, loadPair, read, slot } from './common';
import { boxBytes, directoryOf, orderOf, rowBytes, sortedOf, spare, visitBytes } from './workspace';

/*
 * A bucket sort, whose buckets then speed up searches. A directory holds the last three arguments of `bucketsOf` as
 * doubles, then the first rank in each bucket and one more.
 */

const HEADER: usize = 32;
const BUCKETS_PER_ROW = 2;
/** Insertion sort alone is too slow for a bucket fuller than this. */
const MAX_PLAIN_BUCKET = 24;
const RANGE_SAMPLES = 16;
/** A search compares this many values at once. */
const WINDOW = 4;

/** Sorts one field of `count` records, with NaN taken as infinity. Equal values keep their order. */
export function sortKey(key: i32, field: usize, count: i32): void {
  const sorted = sortedOf(key);
  const order = orderOf(key);
  const directory = directoryOf(key);
  const starts = directory + HEADER;
  const values = spare;
  const buckets = values + ((count + 1) << 3);
  const bucketCount = BUCKETS_PER_ROW * count;
  fitBuckets(field, count, values, directory);
  memory.fill(starts, 0, (bucketCount + 4) << 2);
  countBuckets(values, count, directory, buckets);
  const fullest = accumulate(starts, bucketCount + 1);
  // Filling each bucket from its end leaves the directory holding the starts.
  for (let record = count - 1; record >= 0; record--) {
    const bucket = <usize>read(buckets, record);
    const rank = load<i32>(bucket) - 1;
    store<i32>(bucket, rank);
    store<f64>(sorted + (rank << 3), load<f64>(values + (record << 3)));
    store<i32>(slot(order, rank), record);
  }
  for (let bucket = 0; fullest > MAX_PLAIN_BUCKET && bucket < bucketCount; bucket++) {
    const first = read(starts, bucket);
    const size = read(starts, bucket + 1) - first;
    if (size <= MAX_PLAIN_BUCKET) continue;
    // Shell sort; the pass below is its last.
    for (let gap = (<i32>(size * 0.44)) | 1; gap > 1; gap = (<i32>(gap * 0.44)) | 1) {
      insertionSort(sorted + (first << 3), slot(order, first), size, gap);
    }
  }
  insertionSort(sorted, order, count, 1);
  for (let rank = count; rank < count + WINDOW; rank++) store<f64>(sorted + (rank << 3), NaN);
}

/** Copies the field to `values`, and spreads the buckets over them, outliers aside. */
export function fitBuckets(field: usize, count: i32, values: usize, directory: usize): void {
  const stride = rowBytes;
  const infinity = f64x2.splat(Infinity);
  let lows = infinity;
  let highs = f64x2.neg(infinity);
  for (let record = 0; record < count; record += 2, field += 2 * stride) {
    const pair = f64x2.pmin(infinity, loadPair(field, record + 1 < count ? field + stride : field));
    v128.store(values + (record << 3), pair);
    // Infinities become NaN, which both comparisons pass over.
    const finite = f64x2.add(pair, f64x2.sub(pair, pair));
    lows = f64x2.pmin(lows, finite);
    highs = f64x2.pmax(highs, finite);
  }
  let low = min(f64x2.extract_lane(lows, 0), f64x2.extract_lane(lows, 1));
  let high = max(f64x2.extract_lane(highs, 0), f64x2.extract_lane(highs, 1));
  // Outliers are rare, so one of two samples is very likely free of them.
  for (let offset = 0; count > 4 * RANGE_SAMPLES && offset < 2; offset++) {
    let least: f64 = Infinity;
    let most: f64 = -Infinity;
    for (let record = offset; record < count; record += (count / RANGE_SAMPLES) | 1) {
      least = min(least, load<f64>(values + (record << 3)));
      most = max(most, load<f64>(values + (record << 3)));
    }
    const margin = 2 * (most - least);
    if (margin > 0 && least - margin > low) low = least - margin;
    if (margin > 0 && most + margin < high) high = most + margin;
  }
  const last = <f64>(BUCKETS_PER_ROW * count - 1);
  store<f64>(directory, low);
  store<f64>(directory, high > low ? last / (high - low) : 0, 8);
  store<f64>(directory, last, 16);
}

export function countBuckets(values: usize, count: i32, directory: usize, buckets: usize): void {
  const origin = v128.load64_splat(directory);
  const scale = v128.load64_splat(directory, 8);
  const last = v128.load64_splat(directory, 16);
  let record = 0;
  do {
    const found = bucketsOf(v128.load64_splat(values + (record << 3)), origin, scale, last);
    const bucket = slot(directory + HEADER, i32x4.extract_lane(found, 0));
    store<usize>(slot(buckets, record), bucket);
    store<i32>(bucket, load<i32>(bucket) + 1);
  } while (++record < count);
}

/** Replaces each count with the total up to and including it, in whole vectors. Returns the largest count. */
export function accumulate(counts: usize, length: i32): i32 {
  const zero = i32x4.splat(0);
  let total = zero;
  let largest = zero;
  for (const end = slot(counts, length); counts < end; counts += 16) {
    let sums = v128.load(counts);
    largest = i32x4.max_s(largest, sums);
    sums = i32x4.add(sums, i32x4.shuffle(zero, sums, 3, 4, 5, 6));
    sums = i32x4.add(i32x4.add(sums, i32x4.shuffle(zero, sums, 2, 3, 4, 5)), total);
    v128.store(counts, sums);
    total = i32x4.shuffle(sums, sums, 3, 3, 3, 3);
  }
  largest = i32x4.max_s(largest, i32x4.shuffle(largest, largest, 2, 3, 0, 1));
  return max(i32x4.extract_lane(largest, 0), i32x4.extract_lane(largest, 1));
}

export function insertionSort(sorted: usize, order: usize, count: i32, gap: i32): void {
  for (let next = gap; next < count; next++) {
    const value = load<f64>(sorted + (next << 3));
    if (load<f64>(sorted + ((next - gap) << 3)) < value) continue;
    const record = read(order, next);
    let rank = next;
    for (; rank >= gap; rank -= gap) {
      const before = load<f64>(sorted + ((rank - gap) << 3));
      const recordBefore = read(order, rank - gap);
      if (before < value || (before == value && recordBefore < record)) break;
      store<f64>(sorted + (rank << 3), before);
      store<i32>(slot(order, rank), recordBefore);
    }
    store<f64>(sorted + (rank << 3), value);
    store<i32>(slot(order, rank), record);
  }
}

/** For each visit, writes into its box how many values on `axis` are below its low, and how many up to its high. */
export function rankBounds(axis: i32, visit: usize, end: usize, box: usize): void {
  visit += axis << 4;
  box += axis << 3;
  findBuckets(directoryOf(axis), visit, end, box);
  const waiting = searchWindows(sortedOf(axis), visit, end, box);
  if (waiting > spare) searchBuckets(axis, waiting);
}

/** Starts each bound at the first rank of its bucket. */
export function findBuckets(directory: usize, visit: usize, end: usize, box: usize): void {
  const origin = v128.load64_splat(directory);
  const scale = v128.load64_splat(directory, 8);
  const last = v128.load64_splat(directory, 16);
  const visitStride = visitBytes;
  const boxStride = boxBytes;
  do {
    const found = bucketsOf(v128.load(visit), origin, scale, last);
    store<i32>(box, load<i32>(slot(directory, i32x4.extract_lane(found, 0)), HEADER));
    store<i32>(box, load<i32>(slot(directory, i32x4.extract_lane(found, 2)), HEADER), 4);
    box += boxStride;
  } while ((visit += visitStride) < end);
}

/** Moves each bound past up to four values. Those that pass all four are listed in `spare`, up to the result. */
export function searchWindows(sorted: usize, visit: usize, end: usize, box: usize): usize {
  const visitStride = visitBytes;
  const boxStride = boxBytes;
  let waiting = spare;
  do {
    const low = v128.load64_splat(visit);
    const high = v128.load64_splat(visit, 8);
    const from = load<i32>(box);
    const to = load<i32>(box, 4);
    const lows = sorted + (from << 3);
    const highs = sorted + (to << 3);
    const below = countLanes(f64x2.lt(v128.load(lows), low), f64x2.lt(v128.load(lows, 16), low));
    const upTo = countLanes(f64x2.le(v128.load(highs), high), f64x2.le(v128.load(highs, 16), high));
    store<i32>(box, from + below);
    store<i32>(box, to + upTo, 4);
    if ((below | upTo) & WINDOW) {
      store<usize>(waiting, visit);
      store<usize>(waiting, box, 4);
      waiting += 8;
    }
    box += boxStride;
  } while ((visit += visitStride) < end);
  return waiting;
}

export function searchBuckets(axis: i32, end: usize): void {
  const sorted = sortedOf(axis);
  const directory = directoryOf(axis);
  const origin = v128.load64_splat(directory);
  const scale = v128.load64_splat(directory, 8);
  const last = v128.load64_splat(directory, 16);
  for (let waiting = spare; waiting < end; waiting += 8) {
    const visit = load<usize>(waiting);
    const box = load<usize>(waiting, 4);
    const found = bucketsOf(v128.load(visit), origin, scale, last);
    const lowEnd = load<i32>(slot(directory, i32x4.extract_lane(found, 0)), HEADER + 4);
    const highEnd = load<i32>(slot(directory, i32x4.extract_lane(found, 2)), HEADER + 4);
    store<i32>(box, search(sorted, load<i32>(box), lowEnd, load<f64>(visit), false));
    store<i32>(box, search(sorted, load<i32>(box, 4), highEnd, load<f64>(visit, 8), true), 4);
  }
}

function countLanes(first: v128, second: v128): i32 {
  return popcnt(i32x4.bitmask(i16x8.narrow_i32x4_s(first, second)));
}

function search(sorted: usize, from: i32, to: i32, bound: f64, inclusive: bool): i32 {
  while (from < to) {
    // Trying the last value first settles a bucket of equal values at once.
    const lastValue = load<f64>(sorted + ((to - 1) << 3));
    if (inclusive ? lastValue <= bound : lastValue < bound) return to;
    const middle = (from + --to) >> 1;
    const value = load<f64>(sorted + (middle << 3));
    if (inclusive ? value <= bound : value < bound) from = middle + 1;
    else to = middle;
  }
  return from;
}
