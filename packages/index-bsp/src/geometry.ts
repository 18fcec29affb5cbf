// The definitions: exact for any finite doubles.
import { orient2d } from 'robust-predicates';

/** Far more than rounding can move a cross product, as a share of the size of its two terms. */
export const CROSS_ERROR = 1e-14;
/** Covers terms that underflow. */
export const CROSS_FLOOR = 1e-290;
/** `orient2d` is exact unless a product overflows or underflows, which none does within this factor of 1. */
const MAX_USUAL = 1e100;
/** A quotient of cross products is taken in doubles unless they lose more than this share to cancellation. */
const MIN_UNCANCELLED = 1e-6;
/** `hitFraction` is nearer than this to the true fraction. */
export const FRACTION_ERROR = 1e-8;
const FRACTION_STEPS = 0x10_0000_0000_0000;

const isUsual = (value: number): boolean =>
  value === 0 || (Math.abs(value) < MAX_USUAL && Math.abs(value) > 1 / MAX_USUAL);

/** A finite double as a whole number of the smallest doubles. */
function inSmallestSteps(value: number): bigint {
  const [bits] = new BigUint64Array(Float64Array.of(Math.abs(value)).buffer) as unknown as [bigint];
  const [exponent, fraction] = [bits >> 52n, BigInt.asUintN(52, bits)];
  const size = exponent === 0n ? fraction : (fraction | (1n << 52n)) << (exponent - 1n);
  return value < 0 ? -size : size;
}

function exactCross(...coordinates: number[]): bigint {
  const [px, py, qx, qy, x, y] = coordinates.map(inSmallestSteps) as [bigint, bigint, bigint, bigint, bigint, bigint];
  return (qx - px) * (y - py) - (qy - py) * (x - px);
}

function carefulSide(px: number, py: number, qx: number, qy: number, x: number, y: number): number {
  // The library's y axis points the other way.
  if (isUsual(px) && isUsual(py) && isUsual(qx) && isUsual(qy) && isUsual(x) && isUsual(y))
    return 0 - Math.sign(orient2d(px, py, qx, qy, x, y));
  return Math.sign(Number(exactCross(px, py, qx, qy, x, y)));
}

/** 1 if the point is to the left of the line from p to q, with y upward; -1 if to the right; and 0 if on it. */
export function sideOf(px: number, py: number, qx: number, qy: number, x: number, y: number): number {
  const first = (qx - px) * (y - py);
  const second = (qy - py) * (x - px);
  const error = CROSS_ERROR * (Math.abs(first) + Math.abs(second)) + CROSS_FLOOR;
  return first - second > error ? 1 : second - first > error ? -1 : carefulSide(px, py, qx, qy, x, y);
}

const areApart = (a: number, b: number, c: number, d: number): boolean =>
  (a < c && a < d && b < c && b < d) || (a > c && a > d && b > c && b > d);

/** Whether the closed segments a–b and c–d share a point. Either may have no length. */
// prettier-ignore
export function touches(ax: number, ay: number, bx: number, by: number, cx: number, cy: number, dx: number, dy: number): boolean {
  return (
    !areApart(ax, bx, cx, dx) &&
    !areApart(ay, by, cy, dy) &&
    sideOf(cx, cy, dx, dy, ax, ay) * sideOf(cx, cy, dx, dy, bx, by) <= 0 &&
    sideOf(ax, ay, bx, by, cx, cy) * sideOf(ax, ay, bx, by, dx, dy) <= 0
  );
}

/** The same as `hitFraction`, on one axis of segments that lie on one line. */
function fractionAlong(a: number, b: number, c: number, d: number): number {
  const nearest = a < b ? Math.max(a, Math.min(c, d)) : Math.min(a, Math.max(c, d));
  if (nearest === a) return 0;
  return Number.isFinite(b - a) ? (nearest - a) / (b - a) : (nearest / 2 - a / 2) / (b / 2 - a / 2);
}

/** For segments that touch: how far along a–b, from 0 to 1, it first meets c–d. */
// prettier-ignore
export function hitFraction(ax: number, ay: number, bx: number, by: number, cx: number, cy: number, dx: number, dy: number): number {
  const isStartOnLine = sideOf(cx, cy, dx, dy, ax, ay) === 0;
  const isEndOnLine = sideOf(cx, cy, dx, dy, bx, by) === 0;
  if (isStartOnLine && isEndOnLine) return ax !== bx ? fractionAlong(ax, bx, cx, dx) : fractionAlong(ay, by, cy, dy);
  if (isStartOnLine || isEndOnLine) return Number(isEndOnLine);
  const startY = (dx - cx) * (ay - cy), startX = (dy - cy) * (ax - cx);
  const endY = (dx - cx) * (by - cy), endX = (dy - cy) * (bx - cx);
  const before = Math.abs(startY - startX), whole = before + Math.abs(endY - endX);
  const size = Math.abs(startY) + Math.abs(startX) + Math.abs(endY) + Math.abs(endX);
  if (whole > MIN_UNCANCELLED * size + CROSS_FLOOR) return before / whole;
  const start = exactCross(cx, cy, dx, dy, ax, ay);
  return Number((start * BigInt(FRACTION_STEPS)) / (start - exactCross(cx, cy, dx, dy, bx, by))) / FRACTION_STEPS;
}

export const areFinite = (ax: number, ay: number, bx: number, by: number): boolean =>
  Number.isFinite(ax) && Number.isFinite(ay) && Number.isFinite(bx) && Number.isFinite(by);

/** One coordinate of the point at a fraction of the way from `from` to `to`. From 1 on it is `to`. */
export function along(from: number, to: number, fraction: number): number {
  if (fraction === 0 || fraction >= 1) return fraction === 0 ? from : to;
  return Number.isFinite(to - from) ? from + (to - from) * fraction : from * (1 - fraction) + to * fraction;
}
