import { portable } from '@tercio/core';
import type { Point, Shape } from './game-map.js';
import type { Item } from './tiled-item.js';

const ELLIPSE_SIDES = 16;
const FLIP = { horizontal: 0x8000_0000, vertical: 0x4000_0000, diagonal: 0x2000_0000 } as const;
/** The fourth bit turns hexagonal tiles. */
export const withoutFlips = (gid: number): number => gid & 0x0fff_ffff;

/** Sine and cosine, the same on every engine, and exact for quarter turns so that turned walls stay on the grid. */
function turn(degrees: number): Point {
  const radians = ((degrees % 360) * Math.PI) / 180;
  const [sine, cosine] = [portable.sin(radians), portable.cos(radians)];
  return degrees % 90 === 0 ? [Math.round(sine), Math.round(cosine)] : [sine, cosine];
}

export const mapped = (shape: Shape, move: (point: Point) => Point): Shape => ({
  ...shape,
  points: shape.points.map(move),
});

export function box(width: number, height: number): Shape {
  if (width === 0 && height === 0) return { points: [[0, 0]], isClosed: false };
  return {
    points: [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ],
    isClosed: true,
  };
}

/** An object, and then the template that fills its gaps. */
export type Lineage = readonly [Item, ...Item[]];

export const giverOf = (lineage: Lineage, name: string): Item => lineage.find((item) => item.has(name)) ?? lineage[0];
export const numberOf = (lineage: Lineage, name: string): number => giverOf(lineage, name).number(name, 0);

/** From an object's own frame to its layer's. Objects turn clockwise about their x and y. */
export function placement(lineage: Lineage): (point: Point) => Point {
  const [sine, cosine] = turn(numberOf(lineage, 'rotation'));
  const [left, top] = [numberOf(lineage, 'x'), numberOf(lineage, 'y')];
  return ([x, y]) => [left + (x * cosine - y * sine), top + (x * sine + y * cosine)];
}

/** An object that is no tile, in its own frame. */
export function outlineOf(lineage: Lineage): Shape {
  for (const kind of ['polygon', 'polyline']) {
    const giver = giverOf(lineage, kind);
    const points = giver.list(kind).map((point): Point => [point.number('x'), point.number('y')]);
    if (points.length > 0) return { points, isClosed: kind === 'polygon' && points.length > 2 };
  }
  const is = (kind: string): boolean => giverOf(lineage, kind).fields[kind] === true;
  const [width, height] = is('point') ? [0, 0] : [numberOf(lineage, 'width'), numberOf(lineage, 'height')];
  if (!is('ellipse') || (width === 0 && height === 0)) return box(width, height);
  const points = Array.from({ length: ELLIPSE_SIDES }, (_, i): Point => {
    const [sine, cosine] = turn((360 * i) / ELLIPSE_SIDES);
    return [((1 + cosine) * width) / 2, ((1 + sine) * height) / 2];
  });
  return { points, isClosed: true };
}

/** Flips a point in a tile of this size as a gid's top bits say, the diagonal first. Returns the new size too. */
export function flipping(gid: number, size: Point): { flip(point: Point): Point; size: Point } {
  const swap = ([x, y]: Point): Point => (gid & FLIP.diagonal ? [y, x] : [x, y]);
  const [width, height] = swap(size);
  function flip(point: Point): Point {
    const [x, y] = swap(point);
    return [gid & FLIP.horizontal ? width - x : x, gid & FLIP.vertical ? height - y : y];
  }
  return { flip, size: [width, height] };
}
