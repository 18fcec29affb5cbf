// Kernels call these, so their addresses count words.
import { Floats } from '@tercio/core/assembly/column';

/** The place of a value among `count` ascending ones from `first` on, or -1. No branch depends on the values. */
function search(values: Floats, first: i32, count: i32, value: f64): i32 {
  if (count <= 0) return -1;
  while (count > 1) {
    const half = count >> 1;
    first += half & -(<i32>(values[first + half] <= value));
    count -= half;
  }
  return select<i32>(first, -1, values[first] == value);
}

/** The row with this key, or -1. */
export function rowOf(words: i32, count: i32, key: f64): i32 {
  const keys = changetype<Floats>((<usize>words) << 3);
  // Keys rise by at least 1 a row, which fences the search in from both ends.
  const last = min<f64>(key - keys[0], count - 1);
  const first = max<f64>(<f64>(count - 1) - (keys[count - 1] - key), 0);
  return first <= last ? search(keys, <i32>first, <i32>last - <i32>first + 1, key) : -1;
}

/** A set is its size and then its members. */
export function has(words: f64, value: f64): bool {
  const set = changetype<Floats>((<usize>words) << 3);
  return search(set, 1, <i32>set[0], value) >= 0;
}
