// Where a point falls. A coordinate's *position* is `(coordinate - origin) * scale`, kept between 0 and `top`, and its
// cell is the whole part of that, modulo `cells`. Position never falls as the coordinate rises, so the cells of a
// range's ends enclose all its rows; and clamping only brings positions closer, so it never hides a row from a disc.
import type { FloatColumn, IntColumn, RowOrder } from '@tercio/core';

export interface Ruler {
  /** The axis's place in the query. */
  readonly source: number;
  readonly origin: number;
  readonly scale: number;
  readonly top: number;
  readonly cells: number;
  /** The true bounds of the rows. */
  readonly least: number;
  readonly most: number;
}

/**
 * Groups of about one size share a layout, and own the cells from `firstCell` up to `endCell`. Kernels make a pass for
 * each layout, usually one, which lets them hold it in locals. `x` varies fastest. An axis that is not used has one cell.
 */
export interface Layout {
  readonly firstCell: number;
  readonly endCell: number;
  readonly x: Ruler;
  readonly y: Ruler;
  readonly z: Ruler;
}

export interface Grid extends RowOrder {
  /** How many of x, y and z are used. */
  readonly axes: number;
  readonly layouts: readonly Layout[];
  /** Each group's first cell. */
  readonly bases: IntColumn;
  readonly cells: number;
  /** For each cell, and one past the last, its first place in `order`. */
  readonly starts: IntColumn;
  /** The two carried values of each place in `order`, or 0 if none were asked for. */
  readonly points: FloatColumn;
}

function position(raw: number, top: number): number {
  return raw > 0 ? (raw < top ? raw : top) : 0;
}

function wrap(cell: number, cells: number): number {
  return cell < cells ? cell : cell % cells;
}

/** More than the true distance of any row whose squared distance, after rounding and underflow, is at most `squared`. */
function reachOf(squared: number): number {
  return Math.sqrt(squared) * 1.000_000_001 + 1e-150;
}

/** Kernels take these into their own constants, because V8 reloads and checks an imported name at every use. */
export const cellMath = { position, wrap, reachOf };

/** Writes the cell of each point from `from` up to `to` whose group has this layout, and -1 for a point in no group. */
// prettier-ignore
export function findCells(
  f64: Float64Array, i32: Int32Array, layout: Layout, bases: number,
  group: number, columns: readonly number[], from: number, to: number, keys: number,
): void {
  const { x, y, z } = layout;
  const firstCell = layout.firstCell | 0, endCell = layout.endCell | 0;
  const xs = columns[x.source]! | 0, originX = +x.origin, scaleX = +x.scale, topX = +x.top, cellsX = x.cells | 0;
  const ys = columns[y.source]! | 0, originY = +y.origin, scaleY = +y.scale, topY = +y.top, cellsY = y.cells | 0;
  const zs = columns[z.source]! | 0, originZ = +z.origin, scaleZ = +z.scale, topZ = +z.top, cellsZ = z.cells | 0;
  for (let point = from | 0; point < to; point++) {
    const picked = i32[(group + point) | 0]!;
    let key = -1;
    if (picked >= 0) {
      const base = i32[(bases + picked) | 0]!;
      if (base < firstCell || base >= endCell) continue;
      const cellX = wrap(position((f64[(xs + point) | 0]! - originX) * scaleX, topX) | 0, cellsX);
      let strip = wrap(position((f64[(ys + point) | 0]! - originY) * scaleY, topY) | 0, cellsY);
      if (cellsZ > 1) strip += cellsY * wrap(position((f64[zs + point]! - originZ) * scaleZ, topZ) | 0, cellsZ);
      key = (base + Math.imul(strip, cellsX) + cellX) | 0;
    }
    i32[(keys + point) | 0] = key;
  }
}
