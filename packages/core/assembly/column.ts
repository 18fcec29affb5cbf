// Columns for plugins that are written in AssemblyScript.

/** A column of 32-bit integers, which is no more than its address. */
@unmanaged
export class Ints {
  @inline @operator('[]') get(place: i32): i32 {
    return load<i32>(changetype<usize>(this) + ((<usize>place) << 2));
  }

  @inline @operator('[]=') set(place: i32, value: i32): void {
    store<i32>(changetype<usize>(this) + ((<usize>place) << 2), value);
  }

  /** Four entries, from `place` on. */
  @inline vector(place: i32): v128 {
    return v128.load(changetype<usize>(this) + ((<usize>place) << 2));
  }

  @inline setVector(place: i32, value: v128): void {
    v128.store(changetype<usize>(this) + ((<usize>place) << 2), value);
  }
}

@unmanaged
export class Floats {
  @inline @operator('[]') get(place: i32): f64 {
    return load<f64>(changetype<usize>(this) + ((<usize>place) << 3));
  }

  @inline @operator('[]=') set(place: i32, value: f64): void {
    store<f64>(changetype<usize>(this) + ((<usize>place) << 3), value);
  }

  /** This column's entry and another's, as one vector. */
  @inline pairWith(other: Floats, place: i32): v128 {
    const offset = (<usize>place) << 3;
    return v128.load64_lane(changetype<usize>(other) + offset, v128.load64_zero(changetype<usize>(this) + offset), 1);
  }

  /** Entries `2 * place` and the next. */
  @inline pair(place: i32): v128 {
    return v128.load(changetype<usize>(this) + ((<usize>place) << 4));
  }

  @inline setPair(place: i32, value: v128): void {
    v128.store(changetype<usize>(this) + ((<usize>place) << 4), value);
  }
}
