// The rows' points in the search's order, under levels of boxes round blocks of them.
import { Floats, Ints } from '@tercio/core/assembly/column';

/** A block of level `n` has `1 << (BLOCK_SHIFT + n * LEVEL_SHIFT)` places. */
export const BLOCK_SHIFT = 4;
export const LEVEL_SHIFT = 2;

@unmanaged
export class Box {
  low: v128;
  high: v128;

  @inline static at(boxes: usize, block: i32): Box {
    return changetype<Box>(boxes + ((<usize>block) << 5));
  }
}

/** Copies the points of some blocks, and fits their boxes. A NaN spreads to its box. */
// prettier-ignore
export function fitBlocks(
  order: Ints, count: i32, rowXs: Floats, rowYs: Floats, xs: Floats, ys: Floats, boxes: usize, from: i32, to: i32,
): void {
  for (let block = from; block < to; block++) {
    let low = f64x2.splat(Infinity);
    let high = f64x2.splat(-Infinity);
    const end = min<i32>((block + 1) << BLOCK_SHIFT, count);
    for (let place = block << BLOCK_SHIFT; place < end; place++) {
      const point = rowXs.pairWith(rowYs, order[place]);
      xs[place] = f64x2.extract_lane(point, 0);
      ys[place] = f64x2.extract_lane(point, 1);
      low = f64x2.min(low, point);
      high = f64x2.max(high, point);
    }
    Box.at(boxes, block).low = low;
    Box.at(boxes, block).high = high;
  }
}

/** Fits the boxes of the level above one with `count` boxes. */
export function fitLevel(below: usize, count: i32, boxes: usize): void {
  for (let block = 0; block < count; block++) {
    const part = Box.at(below, block);
    const box = Box.at(boxes, block >> LEVEL_SHIFT);
    const isFirst = (block & ((1 << LEVEL_SHIFT) - 1)) == 0;
    box.low = isFirst ? part.low : f64x2.min(box.low, part.low);
    box.high = isFirst ? part.high : f64x2.max(box.high, part.high);
  }
}
