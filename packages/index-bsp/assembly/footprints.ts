// A coarse box in an eye's frame, in four bytes. Walls and points are rounded by the same steps, each of which keeps order,
// so boxes that meet still do. The last two bytes are complemented, so that one comparison tests all four sides.
import { Ints } from '@tercio/core/assembly/column';

/** The most walls that one mask has bits for. */
export const MASKED_WALLS = 64;

export class Footprint {
  /** Leaves a whole number from -120 to 120 in each lane's lowest byte. */
  @inline static round(values: v128): v128 {
    const bounded = f32x4.pmin(f32x4.splat(1), f32x4.pmax(f32x4.splat(-1), values));
    return f32x4.add(f32x4.mul(bounded, f32x4.splat(120)), f32x4.splat(0xc0_0000));
  }

  /** The lows and then the highs of a wall with these two ends. */
  @inline static ofWall(ends: v128): i32 {
    const rounded = Footprint.round(ends);
    const bytes = i8x16.swizzle(rounded, i32x4(0x0400_0400, 0x0c08_0c08, 0, 0));
    const both = v128.xor(bytes, i32x4.splat(0xffff_0000));
    return i32x4.extract_lane(i8x16.min_s(both, i32x4.shuffle(both, both, 1, 1, 1, 1)), 0);
  }

  /** In every lane, the highs and then the lows of the eye and four points. */
  @inline static ofRays(xs: v128, ys: v128): v128 {
    const lowByte = i32x4.splat(0xff);
    const pairs = v128.or(v128.and(Footprint.round(xs), lowByte), i32x4.shl(v128.and(Footprint.round(ys), lowByte), 8));
    const eye = i32x4.splat(0xffff_0000);
    let box = i8x16.max_s(v128.xor(v128.or(pairs, i32x4.shl(pairs, 16)), eye), eye);
    box = i8x16.max_s(box, i32x4.shuffle(box, box, 1, 0, 3, 2));
    return i8x16.max_s(box, i32x4.shuffle(box, box, 2, 3, 0, 1));
  }

  /** A bit for each wall whose footprint meets that of some rays. */
  @inline static meeting(walls: Ints, count: i32, rays: v128): u64 {
    let mask: u64 = 0;
    let first = 0;
    do {
      const low = i16x8.narrow_i32x4_s(
        i8x16.gt_s(walls.vector(first), rays),
        i8x16.gt_s(walls.vector(first + 4), rays),
      );
      const high = i16x8.narrow_i32x4_s(
        i8x16.gt_s(walls.vector(first + 8), rays),
        i8x16.gt_s(walls.vector(first + 12), rays),
      );
      mask |= (<u64>i8x16.bitmask(i8x16.eq(i8x16.narrow_i16x8_s(low, high), i8x16.splat(0)))) << first;
    } while ((first += 16) < count);
    return mask & (u64.MAX_VALUE >> (MASKED_WALLS - count));
  }
}
