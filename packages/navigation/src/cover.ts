const SIDE = 256;
/** A line of the table, which has a margin before the first cell and after the last. */
const LINE = SIDE + 2;

type Segments = Readonly<Record<'ax' | 'ay' | 'bx' | 'by', Float64Array>>;

/** Turns each entry into the sum of those that are neither below it nor right of it. */
function sumUp(table: Int32Array): void {
  for (let row = 1; row < LINE; row++)
    for (let at = row * LINE + 1, sum = 0; at < (row + 1) * LINE; at++)
      table[at] = (sum += table[at]!) + table[at - LINE]!;
}

/** Cuts an axis into cells numbered from 1. A greater value never gets a lower cell, whatever the rounding. */
class Axis {
  private readonly least: number;
  private readonly scale: number;

  constructor(...columns: Float64Array[]) {
    const pick = (better: (a: number, b: number) => number, none: number): number =>
      columns.reduce((best, column) => column.reduce((a, b) => better(a, b), best), none);
    this.least = pick(Math.min, Infinity);
    this.scale = SIDE / (pick(Math.max, -Infinity) - this.least);
  }

  cell(value: number): number {
    const cell = (value - this.least) * this.scale;
    return cell >= SIDE ? SIDE : cell > 0 ? (cell | 0) + 1 : 1;
  }
}

/** Which cells of a coarse grid the walls' boxes meet, as a table of sums that answers for any box in four reads. */
export class Cover {
  private readonly x: Axis;
  private readonly y: Axis;
  private readonly sums = new Int32Array(LINE * LINE);

  constructor({ ax, ay, bx, by }: Segments) {
    const [x, y] = [(this.x = new Axis(ax, bx)), (this.y = new Axis(ay, by))];
    const { sums } = this;
    for (let wall = 0; wall < ax.length; wall++) {
      const [left, right] = [x.cell(Math.min(ax[wall]!, bx[wall]!)), x.cell(Math.max(ax[wall]!, bx[wall]!)) + 1];
      const [top, bottom] = [y.cell(Math.min(ay[wall]!, by[wall]!)), y.cell(Math.max(ay[wall]!, by[wall]!)) + 1];
      sums[top * LINE + left]!++;
      sums[top * LINE + right]!--;
      sums[bottom * LINE + left]!--;
      sums[bottom * LINE + right]!++;
    }
    sumUp(sums);
    for (let at = 0; at < sums.length; at++) if (sums[at]! > 1) sums[at] = 1;
    sumUp(sums);
  }

  isClear(left: number, top: number, right: number, bottom: number): boolean {
    const { x, y, sums } = this;
    const before = x.cell(left) - 1;
    const last = x.cell(right);
    const above = (y.cell(top) - 1) * LINE;
    const lowest = y.cell(bottom) * LINE;
    return sums[lowest + last]! - sums[lowest + before]! === sums[above + last]! - sums[above + before]!;
  }
}
