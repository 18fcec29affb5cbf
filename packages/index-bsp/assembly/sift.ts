// Keeps the places of a run that one eye sees. A block that is out of range or in one shadow is dropped whole, and one
// that no shadow touches is kept whole; the rest pass on only the shadows that touch them.
import { Ints } from '@tercio/core/assembly/column';
import { BLOCK_SHIFT, Box, LEVEL_SHIFT } from './blocks';
import { Footprint, MASKED_WALLS } from './footprints';
import { DOUBT, Points, SHADOW_BYTES, shadowsOnBox } from './shadows';

/** Fewer places than this are as quick to test as their box. */
const MIN_BOXED_PLACES = 8;
/** The most places that one mask has bits for. A longer run is worth testing in blocks. */
const MASKED_PLACES = 62;

/** One probe's work. */
@unmanaged
export class Sight {
  eye: v128;
  /** A box round the rows that are in range. */
  low: v128;
  high: v128;
  scale: f64;
  xs: usize;
  ys: usize;
  /** The address of each level's boxes. */
  levels: Ints;
  /** One for each wall in range. */
  shadows: usize;
  footprints: Ints;
  runs: Ints;
  firstRun: i32;
  nextRun: i32;
  hasDoubt: bool;

  @inline keep(from: i32, to: i32): void {
    const runs = this.runs;
    const next = this.nextRun;
    if (next > this.firstRun && runs[2 * next - 1] == from) runs[2 * next - 1] = to;
    else {
      runs[2 * next] = from;
      runs[2 * next + 1] = to;
      this.nextRun = next + 1;
    }
  }
}

/** There must be room after `list` for as many shadows again for each level. */
export function siftRun(sight: Sight, from: i32, to: i32, list: Ints, count: i32): void {
  if (count == 0) return sight.keep(from, to);
  if (count <= MASKED_WALLS && to - from <= MASKED_PLACES) return siftPoints<ByFootprint>(sight, from, to, list, count);
  siftBlocks(sight, max<i32>(31 - clz(to - from) - BLOCK_SHIFT, 0) / LEVEL_SHIFT, from, to, list, count);
}

function siftBlocks(sight: Sight, level: i32, from: i32, to: i32, list: Ints, count: i32): void {
  if (level < 0 || to - from < MIN_BOXED_PLACES) return siftPoints<ByList>(sight, from, to, list, count);
  const shift = BLOCK_SHIFT + level * LEVEL_SHIFT;
  const kept = changetype<Ints>(changetype<usize>(list) + ((<usize>count) << 2));
  const scale = f64x2.splat(sight.scale);
  do {
    const end = min<i32>(((from >> shift) + 1) << shift, to);
    const box = Box.at(sight.levels[level], from >> shift);
    const low = f64x2.pmax(box.low, sight.low);
    const high = f64x2.pmin(box.high, sight.high);
    if (!v128.any_true(f64x2.gt(low, high))) {
      const near = f64x2.mul(f64x2.sub(low, sight.eye), scale);
      const touching = shadowsOnBox(list, count, near, f64x2.mul(f64x2.sub(high, sight.eye), scale), kept);
      if (touching == 0) sight.keep(from, end);
      else if (touching > 0) siftBlocks(sight, level - 1, from, end, kept, touching);
    }
    from = end;
  } while (from < to);
}

/** As type arguments, these choose how shadows are picked: all of a list, or those of all the walls by their footprints. */
type ByList = u8;
type ByFootprint = u16;

function siftPoints<Choice>(sight: Sight, from: i32, to: i32, list: Ints, count: i32): void {
  const scale = f64x2.splat(sight.scale);
  const eyeX = f64x2.shuffle(sight.eye, sight.eye, 0, 0);
  const eyeY = f64x2.shuffle(sight.eye, sight.eye, 1, 1);
  const shadows = sight.shadows;
  let hidden: u64 = 0;
  let clear: u64 = 0;
  let place = from;
  do {
    const xs = Points.framed(sight.xs + ((<usize>place) << 3), eyeX, scale);
    const ys = Points.framed(sight.ys + ((<usize>place) << 3), eyeY, scale);
    let depths = f32x4.splat(-1);
    if (sizeof<Choice>() == sizeof<ByList>()) {
      for (let i = 0; i < count; i++) depths = f32x4.pmax(depths, Points.depths(list[i], xs, ys));
    } else {
      for (
        let walls = Footprint.meeting(sight.footprints, count, Footprint.ofRays(xs, ys));
        walls;
        walls &= walls - 1
      ) {
        depths = f32x4.pmax(depths, Points.depths(shadows + <usize>ctz(walls) * SHADOW_BYTES, xs, ys));
      }
    }
    hidden |= (<u64>i32x4.bitmask(f32x4.gt(depths, f32x4.splat(DOUBT)))) << (place - from);
    clear |= (<u64>i32x4.bitmask(f32x4.lt(depths, f32x4.splat(-DOUBT)))) << (place - from);
  } while ((place += 4) < to);
  let kept = ~hidden & (((<u64>1) << (to - from)) - 1);
  if (kept & ~clear) sight.hasDoubt = true;
  while (kept) {
    // Adding the lowest bit carries through the lowest stretch of ones.
    const carried = kept + (kept & (0 - kept));
    sight.keep(from + <i32>ctz(kept), from + <i32>ctz(carried));
    kept &= carried;
  }
}
