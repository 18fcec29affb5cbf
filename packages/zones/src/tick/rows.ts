// Loops over lists of rows. Each is small and sees one type of array, so that engines optimise it within a tick or two.
import { KEY_SLOT, type RowBatch } from '@tercio/core/executor';
import { contains, type Area } from '../zone-map.js';

/** Ascending rows of one table. */
export type Rows = Int32Array;

export const NO_ROWS: Rows = new Int32Array();

export function pick(
  column: Float64Array,
  rows: Rows,
  picked: Float64Array = new Float64Array(rows.length),
): Float64Array {
  for (let i = 0; i < rows.length; i++) picked[i] = column[rows[i]!]!;
  return picked;
}

export function whereNonZero(column: Float64Array, rows: Rows): Rows {
  const found = new Int32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (column[rows[i]!] !== 0) found[count++] = rows[i]!;
  return found.subarray(0, count);
}

export function except(rows: Rows, others: Rows): Rows {
  const left = new Int32Array(rows.length);
  let count = 0;
  for (let i = 0, next = 0; i < rows.length; i++) {
    while (next < others.length && others[next]! < rows[i]!) next++;
    if (next === others.length || others[next] !== rows[i]) left[count++] = rows[i]!;
  }
  return left.subarray(0, count);
}

/** Of two lists that share no row. */
export function union(rows: Rows, others: Rows): Rows {
  const all = new Int32Array(rows.length + others.length);
  for (let place = 0, i = 0, j = 0; place < all.length; place++)
    all[place] = j === others.length || (i < rows.length && rows[i]! < others[j]!) ? rows[i++]! : others[j++]!;
  return all;
}

export function inside(area: Area, xs: Float64Array, ys: Float64Array, rows: Rows): Rows {
  const found = new Int32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (contains(area, xs[rows[i]!]!, ys[rows[i]!]!)) found[count++] = rows[i]!;
  return found.subarray(0, count);
}

/** Writes the rows that are not from `low` up to `high` in `found`, and returns how many they are. */
function scan(column: Float64Array, low: number, high: number, found: Int32Array): number {
  let count = 0;
  for (let row = 0; row < column.length; row++) {
    const place = column[row]!;
    if (place < low || place >= high) found[count++] = row;
  }
  return count;
}

/** Of all the rows. `room` is for as many, and is spoilt. An axis on which the area has no edge is not read. */
export function outside({ left, right, top, bottom }: Area, xs: Float64Array, ys: Float64Array, room: Rows): Rows {
  const along = (column: Float64Array, low: number, high: number): Rows =>
    low === -Infinity && high === Infinity ? NO_ROWS : room.slice(0, scan(column, low, high, room));
  const byX = along(xs, left, right);
  return union(byX, except(along(ys.subarray(0, xs.length), top, bottom), byX));
}

/** Two batches that share no key, as one. */
export function joinBatches(first: RowBatch, second: RowBatch): RowBatch {
  const [keys, otherKeys] = [first[KEY_SLOT]!, second[KEY_SLOT]!];
  if (keys.length === 0 || otherKeys.length === 0) return keys.length === 0 ? second : first;
  const order = new Int32Array(keys.length + otherKeys.length);
  for (let place = 0, i = 0, j = 0; place < order.length; place++)
    order[place] = j === otherKeys.length || (i < keys.length && keys[i]! < otherKeys[j]!) ? i++ : keys.length + j++;
  const both = new Float64Array(order.length);
  return first.map((column, slot) => {
    both.set(column);
    both.set(second[slot]!, keys.length);
    return pick(both, order);
  });
}
