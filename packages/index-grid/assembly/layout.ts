// Where a point falls. A coordinate's *position* is `(coordinate - origin) * scale`, kept between 0 and `top`, and its
// cell is the whole part of that, modulo the axis's cells. Position never falls as the coordinate rises, so the cells of a
// range's ends enclose all its rows; and clamping only brings positions closer, so it never hides a row from a disc.
import { Floats, Ints } from '@tercio/core/assembly/column';

/** Adding this to a whole number leaves that number in the low bits. */
const TO_INTEGER: f64 = 4503599627370496;

/** Two axes, one in each lane. */
@unmanaged
export class Ruler {
  origin: v128;
  scale: v128;
  top: v128;
  /** The true bounds of the rows. */
  least: v128;
  most: v128;

  @inline position(point: v128): v128 {
    return f64x2.pmin(f64x2.pmax(f64x2.mul(f64x2.sub(point, this.origin), this.scale), f64x2.splat(0)), this.top);
  }

  /** The two cell numbers before wrapping, in integer lanes 0 and 2. */
  @inline cells(point: v128): v128 {
    return f64x2.add(f64x2.floor(this.position(point)), f64x2.splat(TO_INTEGER));
  }

  @inline misses(low: v128, high: v128): bool {
    return v128.any_true(v128.or(v128.or(f64x2.lt(high, this.least), f64x2.gt(low, this.most)), f64x2.gt(low, high)));
  }
}

/** How groups of about one size are cut into cells, as src/build.ts writes it. `x` varies fastest. */
@unmanaged
export class Layout {
  cellsX: i32;
  cellsY: i32;
  cellsZ: i32;

  @inline get plane(): Ruler {
    return changetype<Ruler>(changetype<usize>(this) + 16);
  }

  /** Has `z` in both lanes. */
  @inline get depth(): Ruler {
    return changetype<Ruler>(changetype<usize>(this) + 96);
  }

  @inline static wrap(cell: i32, cells: i32): i32 {
    if (cell >= cells) cell = <i32>(<u32>cell % <u32>cells);
    return cell;
  }

  @inline cellAt(plane: v128, z: i32): i32 {
    const strip = Layout.wrap(z, this.cellsZ) * this.cellsY + Layout.wrap(i32x4.extract_lane(plane, 2), this.cellsY);
    return strip * this.cellsX + Layout.wrap(i32x4.extract_lane(plane, 0), this.cellsX);
  }
}

@unmanaged
export class Group {
  firstCell: i32;
  layout: Layout;

  @inline static at(groups: usize, group: i32): Group {
    return changetype<Group>(groups + ((<usize>group) << 3));
  }
}

/** A built grid and some probes, as src/kernels.ts writes them. An axis that is not used repeats `x`. */
@unmanaged
export class Query {
  groups: usize;
  starts: Ints;
  picks: Ints;
  isBoxed: i32;
  /** How many of x, y and z are round. */
  roundAxes: i32;
  lowX: Floats;
  highX: Floats;
  centreX: Floats;
  lowY: Floats;
  highY: Floats;
  centreY: Floats;
  lowZ: Floats;
  highZ: Floats;
  centreZ: Floats;
  radiusSquared: Floats;

  /** More than the true distance of any row whose squared distance, after rounding and underflow, is at most `squared`. */
  @inline static reachOf(squared: f64): f64 {
    return sqrt<f64>(squared) * 1.000000001 + 1e-150;
  }

  @inline low(probe: i32): v128 {
    if (this.isBoxed) return this.lowX.pairWith(this.lowY, probe);
    return f64x2.splat(-Infinity);
  }

  @inline high(probe: i32): v128 {
    if (this.isBoxed) return this.highX.pairWith(this.highY, probe);
    return f64x2.splat(Infinity);
  }
}
