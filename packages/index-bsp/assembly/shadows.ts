// What a wall hides from an eye is where three half-planes meet. They are tested in single precision, four points at a
// time, in a frame with the eye at the origin and everything of interest within 1 of it. What is within `DOUBT` of an
// edge is left to the exact test.
import { Ints } from '@tercio/core/assembly/column';
import { CROSS_ERROR, Wall } from './walls';

/** Several times what rounding to singles and five operations on them can add up to. */
export const DOUBT: f32 = 2e-6;
/** A wall's ends must be within this factor of the frame's unit from the eye, or doubles too lose more than `DOUBT`. */
const MAX_RATIO: f64 = 1e7;
/** A wall that is shorter than this, in the frame's units, counts as a point. */
const MIN_LENGTH: f64 = 1e-30;

/** Lane `i` is the half-plane `x * xs[i] + y * ys[i] + offsets[i] >= 0`. The fourth holds everywhere. */
@unmanaged
export class Shadow {
  xs: v128;
  ys: v128;
  offsets: v128;
}

export const SHADOW_BYTES: usize = 48;

/** Writes the walls' shadows and lists their addresses. Returns false if the eye is too near a wall to tell its sides apart. */
// prettier-ignore
export function castShadows(walls: Ints, count: i32, eyeX: f64, eyeY: f64, scale: f64, shadows: usize, list: Ints): bool {
  for (let i = 0; i < count; i++, shadows += SHADOW_BYTES) {
    const wall = changetype<Wall>(walls[i]);
    const ax = (wall.ax - eyeX) * scale, ay = (wall.ay - eyeY) * scale;
    const bx = (wall.bx - eyeX) * scale, by = (wall.by - eyeY) * scale;
    const runX = (wall.bx - wall.ax) * scale, runY = (wall.by - wall.ay) * scale;
    const toA = abs(ax) + abs(ay), toB = abs(bx) + abs(by), length = abs(runX) + abs(runY);
    const nearest = min(toA, toB);
    if (!(nearest > 1 / MAX_RATIO && toA + toB < MAX_RATIO)) return false;
    const turn = ax * runY - ay * runX;
    const sign = copysign<f64>(1, turn);
    // The wall's own line, facing away from the eye.
    let normalX = (sign * runY) / length, normalY = (-sign * runX) / length, offset = abs(turn) / length;
    if (!(abs(turn) > CROSS_ERROR * toA * length && length > MIN_LENGTH)) {
      // Seen end on, it hides only a sliver that is all in doubt. The third half-plane just spares what is nearer.
      if (!(ax * bx + ay * by > 0 && length < MAX_RATIO * nearest)) return false;
      normalX = ax / toA;
      normalY = ay / toA;
      offset = min(ax * normalX + ay * normalY, bx * normalX + by * normalY);
    }
    const shadow = changetype<Shadow>(shadows);
    const perA = sign / toA, perB = sign / toB;
    shadow.xs = f32x4(<f32>(-ay * perA), <f32>(by * perB), <f32>normalX, 0);
    shadow.ys = f32x4(<f32>(ax * perA), <f32>(-bx * perB), <f32>normalY, 0);
    shadow.offsets = f32x4(0, 0, <f32>-offset, 1);
    list[i] = <i32>shadows;
  }
  return true;
}

/** Copies to `kept` the shadows that may touch a box, and returns how many; or -1 if one hides all of it. */
export function shadowsOnBox(list: Ints, count: i32, low: v128, high: v128, kept: Ints): i32 {
  const half = f64x2.splat(0.5);
  const middle = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.add(low, high), half));
  const reach = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(high, low), half));
  const x = f32x4.shuffle(middle, middle, 0, 0, 0, 0);
  const y = f32x4.shuffle(middle, middle, 1, 1, 1, 1);
  const width = f32x4.shuffle(reach, reach, 0, 0, 0, 0);
  const height = f32x4.shuffle(reach, reach, 1, 1, 1, 1);
  let touching = 0;
  let i = 0;
  do {
    const shadow = changetype<Shadow>(list[i]);
    const depth = f32x4.add(f32x4.add(f32x4.mul(shadow.xs, x), f32x4.mul(shadow.ys, y)), shadow.offsets);
    const across = f32x4.add(f32x4.mul(f32x4.abs(shadow.xs), width), f32x4.mul(f32x4.abs(shadow.ys), height));
    const spread = f32x4.add(across, f32x4.splat(DOUBT));
    if (i32x4.all_true(f32x4.gt(depth, spread))) return -1;
    kept[touching] = list[i];
    touching += <i32>!v128.any_true(f32x4.lt(depth, f32x4.neg(spread)));
  } while (++i < count);
  return touching;
}

export class Points {
  /** How deep each of four points lies in the shadow that it is deepest in. It is negative outside them all. */
  @inline static depths(list: Ints, count: i32, xs: v128, ys: v128): v128 {
    let deepest = f32x4.splat(-1);
    let i = 0;
    do {
      const at = <usize>list[i];
      const third = f32x4.add(Points.plane(at + 8, xs, ys), v128.load32_splat(at, 40));
      deepest = f32x4.pmax(
        deepest,
        f32x4.pmin(f32x4.pmin(Points.plane(at, xs, ys), Points.plane(at + 4, xs, ys)), third),
      );
    } while (++i < count);
    return deepest;
  }

  @inline static plane(at: usize, xs: v128, ys: v128): v128 {
    return f32x4.add(f32x4.mul(v128.load32_splat(at), xs), f32x4.mul(v128.load32_splat(at, 16), ys));
  }

  /** Four coordinates from an address on, in the frame. */
  @inline static framed(at: usize, eye: v128, scale: v128): v128 {
    const first = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(v128.load(at), eye), scale));
    const second = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(v128.load(at, 16), eye), scale));
    return i64x2.shuffle(first, second, 0, 2);
  }
}
