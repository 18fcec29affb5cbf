/** Ascending, with NaN last: the order of ranks, of a set's members and of a product's factors. */
export function compareNumbers(a: number, b: number): number {
  if (a === a) return a < b || b !== b ? -1 : a > b ? 1 : 0;
  return b === b ? 1 : 0;
}

/** Compares places in source order, which are lists of numbers. */
export function compareOrders(a: readonly number[], b: readonly number[]): number {
  const length = Math.min(a.length, b.length);
  for (let i = 0; i < length; i++) {
    const order = compareNumbers(a[i]!, b[i]!);
    if (order !== 0) return order;
  }
  return 0;
}

/** The values in order, with no -0. */
export const ascending = (values: readonly number[]): number[] => values.map((value) => value + 0).sort(compareNumbers);

/** The values as a set: ascending, each once, with no -0. */
export function toSet(values: readonly number[]): number[] {
  const sorted = ascending(values);
  return sorted.filter((value, i) => i === 0 || !Object.is(value, sorted[i - 1]));
}

export function product(factors: readonly number[]): number {
  return [...factors].sort(compareNumbers).reduce((total, factor) => total * factor, 1) + 0;
}

/** Where `value` is among the ascending `values[from]` to `values[to - 1]`, or -1. NaN is never found. */
export function search(values: ArrayLike<number>, from: number, to: number, value: number): number {
  let low = from;
  let high = to;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low < to && values[low] === value ? low : -1;
}
