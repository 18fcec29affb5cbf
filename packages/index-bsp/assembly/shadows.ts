// What a wall hides from an eye is where three half-planes meet. They are tested in single precision, four points at a
// time, in a frame with the eye at the origin and everything of interest within 1 of it. What is within `DOUBT` of an
// edge is left to the exact test.
import { Ints } from '@tercio/core/assembly/column';
import { Footprint } from './footprints';
import { CROSS_ERROR, Lanes } from './walls';

/** Several times what rounding to singles and five operations on them can add up to. */
export const DOUBT: f32 = 2e-6;
/** A wall's ends must be within this factor of the frame's unit from the eye, or doubles too lose more than `DOUBT`. */
const MAX_RATIO: f32 = 1e7;
/** A wall that is shorter than this, in the frame's units, counts as a point. */
const MIN_LENGTH: f32 = 1e-12;

/** Lane `i` is the half-plane `x * xs[i] + y * ys[i] + offsets[i] >= 0`. The fourth holds everywhere. */
@unmanaged
export class Shadow {
  xs: v128;
  ys: v128;
  offsets: v128;
}

export const SHADOW_BYTES: usize = 48;

/**
 * Writes the walls' shadows, lists their addresses, and writes their footprints. Returns false if the eye is too near a
 * wall to tell its sides apart.
 */
// prettier-ignore
export function castShadows(walls: Ints, count: i32, eye: v128, perUnit: f64, shadows: usize, list: Ints, footprints: Ints): bool {
  const scale = f64x2.splat(perUnit);
  for (let i = 0; i < count; i++, shadows += SHADOW_BYTES) {
    const start = v128.load(walls[i]), end = v128.load(walls[i], 16);
    const a = f64x2.mul(f64x2.sub(start, eye), scale), b = f64x2.mul(f64x2.sub(end, eye), scale);
    const run = f64x2.mul(f64x2.sub(end, start), scale);
    const terms = f64x2.mul(a, f64x2.shuffle(run, run, 1, 0));
    const turn = f32x4.demote_f64x2_zero(f64x2.sub(terms, f64x2.shuffle(terms, terms, 1, 0)));
    const ends = i64x2.shuffle(f32x4.demote_f64x2_zero(a), f32x4.demote_f64x2_zero(b), 0, 2);
    const rest = i64x2.shuffle(f32x4.demote_f64x2_zero(run), i64x2.splat(0), 0, 2);
    const turns = f32x4.shuffle(turn, turn, 0, 0, 0, 0);
    const sign = v128.and(turns, f32x4.splat(-0.0));
    const xs = v128.xor(f32x4.shuffle(ends, rest, 1, 3, 5, 6), v128.xor(sign, f32x4(-0.0, 0, 0, 0)));
    const ys = v128.xor(f32x4.shuffle(ends, rest, 0, 2, 4, 6), v128.xor(sign, f32x4(0, -0.0, -0.0, 0)));
    // How far each end is from the eye, and the wall's length.
    const sizes = f32x4.add(f32x4.add(f32x4.abs(xs), f32x4.abs(ys)), f32x4(0, 0, 0, 1));
    const inverses = f32x4.div(f32x4.splat(1), sizes);
    const shadow = changetype<Shadow>(shadows);
    shadow.xs = f32x4.mul(xs, inverses);
    shadow.ys = f32x4.mul(ys, inverses);
    shadow.offsets = f32x4.add(f32x4.mul(f32x4.mul(f32x4.abs(turns), inverses), f32x4(0, 0, -1, 0)), f32x4(0, 0, 0, 1));
    list[i] = <i32>shadows;
    footprints[i] = Footprint.ofWall(ends);

    const toA = f32x4.extract_lane(sizes, 0), toB = f32x4.extract_lane(sizes, 1), length = f32x4.extract_lane(sizes, 2);
    if (!(toA > 1 / MAX_RATIO && toB > 1 / MAX_RATIO && toA + toB < MAX_RATIO)) return false;
    if (abs(f32x4.extract_lane(turn, 0)) > <f32>CROSS_ERROR * toA * length && length > MIN_LENGTH) continue;
    if (length > MAX_RATIO * min(toA, toB) || !castSliver(shadow, a, b)) return false;
  }
  return true;
}

/** A wall that is seen end on hides only a sliver, which is all in doubt. The third half-plane just spares what is nearer. */
function castSliver(shadow: Shadow, a: v128, b: v128): bool {
  const normal = f64x2.div(a, f64x2.splat(Lanes.total(f64x2.abs(a))));
  const nearest = min(Lanes.total(f64x2.mul(a, normal)), Lanes.total(f64x2.mul(b, normal)));
  shadow.xs = f32x4.replace_lane(shadow.xs, 2, <f32>f64x2.extract_lane(normal, 0));
  shadow.ys = f32x4.replace_lane(shadow.ys, 2, <f32>f64x2.extract_lane(normal, 1));
  shadow.offsets = f32x4(0, 0, <f32>-nearest, 1);
  return nearest > 0;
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
  /** How deep each of four points lies in a shadow. It is negative outside. */
  @inline static depths(shadow: usize, xs: v128, ys: v128): v128 {
    const third = f32x4.add(Points.plane(shadow + 8, xs, ys), v128.load32_splat(shadow, 40));
    return f32x4.pmin(f32x4.pmin(Points.plane(shadow, xs, ys), Points.plane(shadow + 4, xs, ys)), third);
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
