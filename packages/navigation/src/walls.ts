import Flatbush from 'flatbush';
import { Cover } from './cover.js';
import { touches } from './geometry.js';

export type Point = readonly [x: number, y: number];

/** A closed segment, which may be of no length. */
export interface Wall {
  readonly a: Point;
  readonly b: Point;
}

/** A `Cover` pays for itself after about this many questions. */
const QUESTIONS_BEFORE_COVER = 256;

/** Walls as columns, with an index of their boxes. */
export class Walls {
  readonly count: number;
  readonly ax: Float64Array;
  readonly ay: Float64Array;
  readonly bx: Float64Array;
  readonly by: Float64Array;
  private index: Flatbush | undefined;
  private cover: Cover | undefined;
  private questions = 0;

  constructor(walls: readonly Wall[]) {
    const count = (this.count = walls.length);
    this.ax = new Float64Array(count);
    this.ay = new Float64Array(count);
    this.bx = new Float64Array(count);
    this.by = new Float64Array(count);
    walls.forEach(({ a, b }, wall) => {
      this.ax[wall] = a[0];
      this.ay[wall] = a[1];
      this.bx[wall] = b[0];
      this.by[wall] = b[1];
    });
  }

  /** The walls whose boxes meet this one, in no set order. */
  near(left: number, top: number, right: number, bottom: number): number[] {
    return this.count === 0 ? [] : (this.index ??= this.buildIndex()).search(left, top, right, bottom);
  }

  /** True only if `near` would find nothing. It is far quicker. */
  isPlainlyClear(left: number, top: number, right: number, bottom: number): boolean {
    if (!this.cover && ++this.questions > QUESTIONS_BEFORE_COVER) this.cover = new Cover(this);
    return this.count === 0 || (this.cover !== undefined && this.cover.isClear(left, top, right, bottom));
  }

  /** Whether a wall is in the way from p to q. One that p is on is not, or nothing could leave it. */
  separate(px: number, py: number, qx: number, qy: number): boolean {
    return this.near(Math.min(px, qx), Math.min(py, qy), Math.max(px, qx), Math.max(py, qy)).some(
      (wall) => this.touches(wall, px, py, qx, qy) && !this.touches(wall, px, py, px, py),
    );
  }

  touches(wall: number, px: number, py: number, qx: number, qy: number): boolean {
    return touches(px, py, qx, qy, this.ax[wall]!, this.ay[wall]!, this.bx[wall]!, this.by[wall]!);
  }

  private buildIndex(): Flatbush {
    const index = new Flatbush(this.count);
    for (let wall = 0; wall < this.count; wall++) {
      const [ax, ay, bx, by] = [this.ax[wall]!, this.ay[wall]!, this.bx[wall]!, this.by[wall]!];
      index.add(Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by));
    }
    index.finish();
    return index;
  }
}
