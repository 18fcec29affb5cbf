// Deletes and inserts rows in columns that are dense and in key order.

/** What to do to each column: move the runs, and then write the new values at their places. */
interface Splice {
  /** For each run of old rows that moves, ascending: its first row, its end, and how far it goes. */
  readonly runs: readonly number[];
  readonly places: Int32Array;
  /** How many rows there are afterwards. */
  readonly count: number;
}

/** All three ascend. A new key that an old row has takes that row's place, so nothing moves for it. */
export function planSplice(oldKeys: Float64Array, deleted: ArrayLike<number>, keys: Float64Array): Splice {
  const places = new Int32Array(keys.length);
  const runs: number[] = [];
  let [start, shift, next] = [0, 0, 0];
  /** Ends a run before this row, which then is deleted (-1) or has a new row put before it (1). */
  function cut(row: number, change: number): void {
    if (shift !== 0 && start < row) runs.push(start, row, shift);
    start = change < 0 ? row + 1 : row;
    shift += change;
  }
  for (let i = 0, row = 0; i < keys.length; i++) {
    const key = keys[i]!;
    while (row < oldKeys.length && oldKeys[row]! < key) row++;
    while (next < deleted.length && deleted[next]! < row) cut(deleted[next++]!, -1);
    places[i] = row + shift;
    if (row === oldKeys.length || oldKeys[row] !== key) cut(row, 1);
    else if (next < deleted.length && deleted[next] === row) next++;
  }
  while (next < deleted.length) cut(deleted[next++]!, -1);
  cut(oldKeys.length, 0);
  return { runs, places, count: oldKeys.length + shift };
}

/** Those that go back are taken from the front, and the others from the end, so that none lands on one that has yet to move. */
export function shiftRuns(f64: Float64Array, column: number, runs: readonly number[]): void {
  const move = (i: number) =>
    f64.copyWithin(column + runs[i]! + runs[i + 2]!, column + runs[i]!, column + runs[i + 1]!);
  for (let i = 0; i < runs.length; i += 3) if (runs[i + 2]! < 0) move(i);
  for (let i = runs.length - 3; i >= 0; i -= 3) if (runs[i + 2]! > 0) move(i);
}

export function scatter(f64: Float64Array, column: number, places: Int32Array, values: Float64Array): void {
  for (let i = 0; i < places.length; i++) f64[column + places[i]!] = values[i]!;
}
