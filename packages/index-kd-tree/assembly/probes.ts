// Puts probes in an order in which neighbours follow one another down the same nodes, and copies them into records.
import { Floats, Ints } from '@tercio/core/assembly/column';
import { Node, nodeAt, nodeBytes, pointBytes, roots } from './tree';

/** After a probe's fields come three points: its centre, lows and highs. On a box-only axis the centre is the low. */
@unmanaged
export class Probe {
  root: Node;
  skip: i32;
  radiusSquared: f64;
}

export const CENTRE: usize = 16;

export function probeBytes(): usize {
  return CENTRE + 3 * pointBytes;
}

/** A Z-order curve has this many bits for each of two axes. */
const CURVE_BITS = 10;

/** Spreads each lane's low ten bits over its even bits. */
function spreadBits(steps: v128): v128 {
  steps = v128.and(v128.or(steps, i32x4.shl(steps, 8)), i32x4.splat(0x00ff00ff));
  steps = v128.and(v128.or(steps, i32x4.shl(steps, 4)), i32x4.splat(0x0f0f0f0f));
  steps = v128.and(v128.or(steps, i32x4.shl(steps, 2)), i32x4.splat(0x33333333));
  return v128.and(v128.or(steps, i32x4.shl(steps, 1)), i32x4.splat(0x55555555));
}

/**
 * Gives each probe a bucket, or -1, and counts them. Each group has buckets in proportion to its rows, and its probes
 * fall into them along the curve. Centres outside the extent wrap round, which is harmless.
 */
// prettier-ignore
export function keyProbes(
  from: i32, to: i32, groups: Ints, xs: Floats, ys: Floats, keys: Ints, counts: Ints, buckets: i32, places: i32,
  left: f64, top: f64, width: f64, height: f64,
): void {
  const origin = f64x2(left, top);
  const scale = f64x2.div(f64x2.splat(<f64>(1 << CURVE_BITS)), f64x2(width, height));
  // In units of 2^-32, rounded down so that every key is below `buckets`.
  const bucketsPerPlace = ((<u64>buckets) << 32) / (places + 1);
  for (let probe = from; probe < to; probe++) {
    keys[probe] = -1;
    if (groups[probe] < 0) continue;
    const root = nodeAt(roots + groups[probe] * nodeBytes);
    const steps = i32x4.trunc_sat_f64x2_s_zero(f64x2.mul(f64x2.sub(xs.pairWith(ys, probe), origin), scale));
    const bits = spreadBits(v128.and(steps, i32x4.splat((1 << CURVE_BITS) - 1)));
    const along = <u64>(i32x4.extract_lane(bits, 0) | (i32x4.extract_lane(bits, 1) << 1));
    const span = (root.end - root.start) * bucketsPerPlace;
    const key = <i32>((root.start * bucketsPerPlace + along * (span >> (2 * CURVE_BITS))) >> 32);
    keys[probe] = key;
    counts[key] += 1;
  }
}

export function listProbes(from: i32, to: i32, keys: Ints, cursors: Ints, buckets: i32, list: Ints): void {
  for (let bucket = 0, total = 0; bucket < buckets; bucket++) {
    const count = cursors[bucket];
    cursors[bucket] = total;
    total += count;
  }
  for (let probe = from; probe < to; probe++) {
    const key = keys[probe];
    if (key < 0) continue;
    const place = cursors[key];
    cursors[key] = place + 1;
    list[place] = probe;
  }
}

/** These reads miss the cache. In loops of their own they overlap; among the search's branches they would not. */
export function gatherProbes(list: Ints, count: i32, records: usize, groups: Ints, skips: Ints, radii: Floats): void {
  for (let place = 0; place < count; place++, records += probeBytes()) {
    const record = changetype<Probe>(records);
    record.root = nodeAt(roots + groups[list[place]] * nodeBytes);
    record.skip = changetype<usize>(skips) ? skips[list[place]] : -1;
    record.radiusSquared = radii[list[place]];
  }
}

/** Copies a column to one axis of the records' centres, lows or highs, which are points 0, 1 and 2. */
export function gatherAxis(list: Ints, count: i32, records: usize, point: i32, axis: i32, column: Floats): void {
  const stride = probeBytes();
  let at = records + CENTRE + point * pointBytes + (axis << 3);
  for (let place = 0; place < count; place++, at += stride) store<f64>(at, column[list[place]]);
}
