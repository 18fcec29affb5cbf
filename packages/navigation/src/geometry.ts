import { orient2d } from 'robust-predicates';

const onOneSide = (a: number, b: number): boolean => (a > 0 && b > 0) || (a < 0 && b < 0);

/** Whether the closed segments p–q and a–b share a point. It does not round. */
// prettier-ignore
export function touches(px: number, py: number, qx: number, qy: number, ax: number, ay: number, bx: number, by: number): boolean {
  if (Math.max(px, qx) < Math.min(ax, bx) || Math.max(ax, bx) < Math.min(px, qx)) return false;
  if (Math.max(py, qy) < Math.min(ay, by) || Math.max(ay, by) < Math.min(py, qy)) return false;
  return (
    !onOneSide(orient2d(ax, ay, bx, by, px, py), orient2d(ax, ay, bx, by, qx, qy)) &&
    !onOneSide(orient2d(px, py, qx, qy, ax, ay), orient2d(px, py, qx, qy, bx, by))
  );
}

export const squared = (x: number, y: number): number => x * x + y * y;

/** The square of the distance from p to the segment a–b. Along an axis it is the plain difference, squared. */
export function gapSquared(px: number, py: number, ax: number, ay: number, bx: number, by: number): number {
  const ex = bx - ax;
  const ey = by - ay;
  if ((px - ax) * ex + (py - ay) * ey <= 0) return squared(px - ax, py - ay);
  if ((px - bx) * ex + (py - by) * ey >= 0) return squared(px - bx, py - by);
  if (ex === 0) return squared(px - ax, 0);
  if (ey === 0) return squared(0, py - ay);
  const cross = (px - ax) * ey - (py - ay) * ex;
  return (cross * cross) / squared(ex, ey);
}
