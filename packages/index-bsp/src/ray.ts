// One ray through the tree, nearer side first. Rounding only ever adds a side to visit; walls are tested exactly.
import { CROSS_ERROR, CROSS_FLOOR, FRACTION_ERROR, hitFraction, touches } from './geometry.js';
import { NODE, ROOT, WALL_WORDS } from './tree.js';

export class Ray {
  /** How far along the ray the best hit so far is, or infinity; and that wall's place, the lowest of equals, or -1. */
  fraction = Infinity;
  wall = -1;
  private ax = NaN;
  private ay = NaN;
  private bx = NaN;
  private by = NaN;
  private wantsFirst = false;

  /** Whether the segment from a to b, which are finite, touches a wall. With `wantsFirst` it goes on to find the first. */
  cast(
    words: Float64Array,
    tree: number,
    ax: number,
    ay: number,
    bx: number,
    by: number,
    wantsFirst: boolean,
  ): boolean {
    this.ax = ax;
    this.ay = ay;
    this.bx = bx;
    this.by = by;
    this.wantsFirst = wantsFirst;
    this.fraction = Infinity;
    this.wall = -1;
    this.visit(words, tree + ROOT, 0, 1);
    return this.wall >= 0;
  }

  /** Follows the part of the ray between two fractions. */
  private visit(words: Float64Array, node: number, from: number, to: number): void {
    const { ax, ay, bx, by } = this;
    while (words[node + NODE.LEFT] !== 0) {
      const px = words[node + NODE.PX]!;
      const py = words[node + NODE.PY]!;
      const runX = words[node + NODE.QX]! - px;
      const runY = words[node + NODE.QY]! - py;
      const startY = runX * (ay - py);
      const startX = runY * (ax - px);
      const endY = runX * (by - py);
      const endX = runY * (bx - px);
      const error = CROSS_ERROR * (Math.abs(startY) + Math.abs(startX) + Math.abs(endY) + Math.abs(endX)) + CROSS_FLOOR;
      const start = startY - startX;
      const rise = endY - endX - start;
      const first = start + from * rise;
      const last = start + to * rise;
      if (first > error && last > error) node += words[node + NODE.LEFT]! | 0;
      else if (first < -error && last < -error) node += words[node + NODE.RIGHT]! | 0;
      else {
        // Between these the ray may be on the line. Where one is NaN, nothing is shortened.
        const doubt = rise > 0 ? error : -error;
        const earliest = rise === 0 ? NaN : (-doubt - start) / rise;
        const latest = rise === 0 ? NaN : (doubt - start) / rise;
        const near = node + (words[node + (rise > 0 ? NODE.RIGHT : NODE.LEFT)]! | 0);
        this.visit(words, near, from, latest < to ? latest : to);
        if (earliest > from) from = earliest;
        if (this.isOver(from)) return;
        this.testWalls(words, node);
        if (this.isOver(from)) return;
        node += words[node + (rise > 0 ? NODE.LEFT : NODE.RIGHT)]! | 0;
      }
    }
    this.testWalls(words, node);
  }

  /** Whether nothing from this fraction on can change the answer. */
  private isOver(from: number): boolean {
    return this.wall >= 0 && (!this.wantsFirst || this.fraction + FRACTION_ERROR < from);
  }

  private testWalls(words: Float64Array, node: number): void {
    const { ax, ay, bx, by } = this;
    const end = node + NODE.WALLS + WALL_WORDS * (words[node + NODE.COUNT]! | 0);
    for (let at = node + NODE.WALLS; at < end; at += WALL_WORDS) {
      if (!touches(ax, ay, bx, by, words[at]!, words[at + 1]!, words[at + 2]!, words[at + 3]!)) continue;
      const wall = words[at + 4]! | 0;
      if (!this.wantsFirst) return void (this.wall = wall);
      const fraction = hitFraction(ax, ay, bx, by, words[at]!, words[at + 1]!, words[at + 2]!, words[at + 3]!);
      if (fraction > this.fraction || (fraction === this.fraction && wall > this.wall)) continue;
      this.fraction = fraction;
      this.wall = wall;
    }
  }
}
