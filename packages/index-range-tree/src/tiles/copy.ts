import type { Memory } from '@tercio/core';
import { LANE_BITS } from '../layout.js';

/**
 * Moves values between columns, which go by item, and records, which go by slot. The columns' values lie side by side
 * in a record, from `records + slot * stride` on.
 * - `floats` and `ints` copy into the records.
 * - `tags` writes each item's tag, with its lane taken from the one column if there is one.
 * - `totals` goes the other way, and adds the records to the columns.
 */
export interface Copy {
  readonly kind: 'floats' | 'ints' | 'tags' | 'totals';
  readonly columns: readonly number[];
  readonly records: number;
  readonly stride: number;
}

/** A block's records stay in the first-level cache from one column to the next. */
const BLOCK_INTS = 512;

/** Applies each copy to the pairs of item and slot from `i32[start]` up to `i32[end]`. */
export function copyColumns({ f64, i32 }: Memory, copies: readonly Copy[], start: number, end: number): void {
  for (let from = start | 0; from < end; from += BLOCK_INTS) {
    const to = Math.min(from + BLOCK_INTS, end) | 0;
    for (const { kind, columns, records, stride } of copies) {
      if (kind === 'tags') writeTags(i32, columns[0] ?? -1, records, from, to);
      else {
        for (let column = 0; column < columns.length;) {
          const at = records + column;
          if (kind === 'ints') copyInts(i32, columns[column++]!, at, stride, from, to);
          else if (column + 4 <= columns.length) {
            (kind === 'floats' ? copyFour : addFour)(f64, i32, columns, column, at, stride, from, to);
            column += 4;
          } else (kind === 'floats' ? copyOne : addOne)(f64, i32, columns[column++]!, at, stride, from, to);
        }
      }
    }
  }
}

function writeTags(i32: Int32Array, lanes: number, tags: number, from: number, to: number) {
  for (let at = from; at < to; at += 2) {
    const item = i32[at]!;
    i32[tags + i32[at + 1]!] = (item << LANE_BITS) | (lanes < 0 ? 0 : i32[lanes + item]!);
  }
}

function copyInts(i32: Int32Array, column: number, records: number, stride: number, from: number, to: number) {
  for (let at = from; at < to; at += 2) i32[records + Math.imul(i32[at + 1]!, stride)] = i32[column + i32[at]!]!;
}

function copyOne(
  f64: Float64Array,
  i32: Int32Array,
  column: number,
  records: number,
  stride: number,
  from: number,
  to: number,
) {
  for (let at = from; at < to; at += 2) f64[records + Math.imul(i32[at + 1]!, stride)] = f64[column + i32[at]!]!;
}

function addOne(
  f64: Float64Array,
  i32: Int32Array,
  column: number,
  records: number,
  stride: number,
  from: number,
  to: number,
) {
  for (let at = from; at < to; at += 2) f64[column + i32[at]!]! += f64[records + Math.imul(i32[at + 1]!, stride)]!;
}

function copyFour(
  f64: Float64Array,
  i32: Int32Array,
  columns: readonly number[],
  first: number,
  records: number,
  stride: number,
  from: number,
  to: number,
) {
  const a = columns[first]! | 0,
    b = columns[first + 1]! | 0,
    c = columns[first + 2]! | 0,
    d = columns[first + 3]! | 0;
  for (let at = from; at < to; at += 2) {
    const item = i32[at]!;
    const record = records + Math.imul(i32[at + 1]!, stride);
    f64[record] = f64[a + item]!;
    f64[record + 1] = f64[b + item]!;
    f64[record + 2] = f64[c + item]!;
    f64[record + 3] = f64[d + item]!;
  }
}

function addFour(
  f64: Float64Array,
  i32: Int32Array,
  columns: readonly number[],
  first: number,
  records: number,
  stride: number,
  from: number,
  to: number,
) {
  const a = columns[first]! | 0,
    b = columns[first + 1]! | 0,
    c = columns[first + 2]! | 0,
    d = columns[first + 3]! | 0;
  for (let at = from; at < to; at += 2) {
    const item = i32[at]!;
    const record = records + Math.imul(i32[at + 1]!, stride);
    f64[a + item]! += f64[record]!;
    f64[b + item]! += f64[record + 1]!;
    f64[c + item]! += f64[record + 2]!;
    f64[d + item]! += f64[record + 3]!;
  }
}
