import { Floats, Ints } from '@tercio/core/assembly/column';
import { Group } from './layout';

/** Adds each row to its group's size, from `sizes[-1]` on, and leaves the least and the most of two columns in `bounds`. */
export function measureRows(
  group: Ints,
  xs: Floats,
  ys: Floats,
  from: i32,
  to: i32,
  sizes: Ints,
  bounds: Floats,
): void {
  let least = f64x2.splat(Infinity);
  let most = f64x2.splat(-Infinity);
  for (let row = from; row < to; row++) {
    const picked = group[row];
    sizes[picked] += 1;
    // A row in no group becomes NaN, which neither bound takes.
    const point = v128.or(xs.pairWith(ys, row), i32x4.splat(picked >> 31));
    least = f64x2.pmin(least, point);
    most = f64x2.pmax(most, point);
  }
  bounds.setPair(0, least);
  bounds.setPair(1, most);
}

/** Writes each row's cell, or -1. */
// prettier-ignore
export function keyRows(
  groups: usize, group: Ints, xs: Floats, ys: Floats, zs: Floats, from: i32, to: i32, keys: Ints,
): void {
  for (let row = from; row < to; row++) {
    let key = group[row];
    if (key >= 0) {
      const home = Group.at(groups, key);
      const layout = home.layout;
      let z = 0;
      if (layout.cellsZ > 1) z = i32x4.extract_lane(layout.depth.cells(f64x2.splat(zs[row])), 0);
      key = home.firstCell + layout.cellAt(layout.plane.cells(xs.pairWith(ys, row)), z);
    }
    keys[row] = key;
  }
}

export function gatherPoints(order: Ints, xs: Floats, ys: Floats, from: i32, to: i32, points: Floats): void {
  for (let place = from; place < to; place++) points.setPair(place, xs.pairWith(ys, order[place]));
}
