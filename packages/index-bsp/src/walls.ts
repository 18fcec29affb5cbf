import { TercioError } from '@tercio/core';
import { along, areFinite } from './geometry.js';
import { outline } from './polygon.js';
import { Ray } from './ray.js';
import { layOutTree, NODE, ROOT, WALL_WORDS } from './tree.js';

export type Point = readonly [number, number];
export type Wall = { readonly a: Point; readonly b: Point };

export interface Hit {
  /** The wall's place in the list. Of several that are hit at once, the first. */
  readonly wall: number;
  /** How far along the ray, from 0 to 1. */
  readonly fraction: number;
  readonly point: Point;
}

function refuse(expected: string, got: unknown): never {
  throw new TercioError(`Expected ${expected}, but got ${String(got)}.`, { code: 'usage' });
}

/** Walls for a host's own questions, such as what to draw. It keeps a copy of them: make another when they change. */
export class Walls {
  private readonly words: Float64Array;
  private readonly ray = new Ray();

  constructor(walls: readonly Wall[]) {
    const words = layOutTree(walls.length, (place) => {
      const ends = [...walls[place]!.a, ...walls[place]!.b] as const;
      return areFinite(...ends) ? ends : refuse(`finite ends for wall ${place}`, ends);
    });
    this.words = Float64Array.from(words);
  }

  /** As in a script. */
  visible(a: Point, b: Point): boolean {
    return areFinite(...a, ...b) && !this.ray.cast(this.words, 0, ...a, ...b, false);
  }

  /** Where the segment from `a` to `b` first touches a wall, if it does. */
  firstHit(a: Point, b: Point): Hit | undefined {
    if (!areFinite(...a, ...b)) refuse('a ray with finite ends', [a, b]);
    if (!this.ray.cast(this.words, 0, ...a, ...b, true)) return undefined;
    const { wall, fraction } = this.ray;
    return { wall, fraction, point: [along(a[0], b[0], fraction), along(a[1], b[1], fraction)] };
  }

  /**
   * The corners of what `eye` sees within `reach` of it on both axes, anticlockwise with y upward. It is empty for an eye
   * on a wall. Its corners are rounded, so it is for drawing, and `visible` is for deciding.
   */
  visibilityPolygon(eye: Point, reach: number): Point[] {
    const [x, y] = eye;
    if (!(reach > 0) || !areFinite(x - reach, y - reach, x + reach, y + reach))
      refuse('a finite eye and a finite reach above 0', [eye, reach]);
    if (!this.visible(eye, eye)) return [];
    const near = new Map<number, Wall>();
    this.listWalls(ROOT, eye, reach, near);
    return outline([...near.values()]).map(([across, up]) => [x + across * reach, y + up * reach]);
  }

  /** Lists the walls round a square, nearest first, with the eye as their origin and the reach as their unit. */
  private listWalls(node: number, eye: Point, reach: number, near: Map<number, Wall>): void {
    const { words } = this;
    const framed = (at: number): Point => [(words[at]! - eye[0]) / reach, (words[at + 1]! - eye[1]) / reach];
    const [[px, py], [qx, qy]] = [framed(node + NODE.PX), framed(node + NODE.QX)];
    const side = (py * (qx - px) - px * (qy - py)) / (Math.abs(qx - px) + Math.abs(qy - py));
    const [own, other] = side < 0 ? [NODE.LEFT, NODE.RIGHT] : [NODE.RIGHT, NODE.LEFT];
    const isLeaf = words[node + NODE.LEFT] === 0;
    if (!isLeaf) this.listWalls(node + words[node + own]!, eye, reach, near);
    if (!isLeaf && Math.abs(side) > 1) return;
    for (let i = 0, at = node + NODE.WALLS; i < words[node + NODE.COUNT]!; i++, at += WALL_WORDS)
      near.set(words[at + 4]!, { a: framed(at), b: framed(at + 2) });
    if (!isLeaf) this.listWalls(node + words[node + other]!, eye, reach, near);
  }
}
