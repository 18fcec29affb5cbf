import { SLACK, type Column, type Neighbours } from './kit.js';

/** A counting-sort grid with cells as wide as the greatest range, rebuilt each tick. */
export class Grid implements Neighbours {
  readonly rows: Int32Array;
  readonly runs = new Int32Array(6);
  private readonly cell: number;
  private readonly cellOf: Int32Array;
  private start = new Int32Array(0);
  private left = 0.5;
  private top = 0.5;
  private width = 0;
  private height = 0;

  constructor(capacity: number, greatestRange: number) {
    this.cell = greatestRange * SLACK;
    this.rows = new Int32Array(capacity);
    this.cellOf = new Int32Array(capacity);
  }

  build(ids: ArrayLike<number>, x: Column, y: Column): void {
    const { cell, cellOf, rows } = this;
    const count = ids.length;
    let left = count > 0 ? x[ids[0]!]! : 0;
    let top = count > 0 ? y[ids[0]!]! : 0;
    let right = left;
    let bottom = top;
    for (let k = 0; k < count; k++) {
      const i = ids[k]!;
      left = Math.min(left, x[i]!);
      right = Math.max(right, x[i]!);
      top = Math.min(top, y[i]!);
      bottom = Math.max(bottom, y[i]!);
    }
    this.left = left;
    this.top = top;
    // An empty border lets every probe read its 3x3 block unchecked.
    const width = (this.width = (((right - left) / cell) | 0) + 3);
    this.height = (((bottom - top) / cell) | 0) + 3;
    const start = (this.start = new Int32Array(width * this.height + 1));
    for (let k = 0; k < count; k++) {
      const i = ids[k]!;
      cellOf[k] = ((((y[i]! - top) / cell) | 0) + 1) * width + (((x[i]! - left) / cell) | 0) + 1;
      start[cellOf[k]! + 1]!++;
    }
    for (let c = 1; c < start.length; c++) start[c]! += start[c - 1]!;
    const next = start.slice();
    for (let k = 0; k < count; k++) rows[next[cellOf[k]!]!++] = ids[k]!;
  }

  find(x: number, y: number): number {
    const { cell, width, start, runs } = this;
    const across = Math.min(Math.max(((x - this.left) / cell) | 0, 0), width - 3);
    const down = Math.min(Math.max(((y - this.top) / cell) | 0, 0), this.height - 3);
    for (let run = 0, c = down * width + across; run < 6; run += 2, c += width) {
      runs[run] = start[c]!;
      runs[run + 1] = start[c + 3]!;
    }
    return 6;
  }
}
