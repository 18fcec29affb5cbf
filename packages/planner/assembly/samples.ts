import { Floats, Ints } from '@tercio/core/assembly/column';

const GOLDEN = 0.6180339887498949;

/**
 * Lists up to `size` entries that are in a group, with their groups, and returns how many. It takes one from each stretch,
 * at places that do not fall in step with the data.
 */
export function sampleEntries(group: Ints, count: i32, size: i32, phase: f64, entries: Ints, groups: Floats): i32 {
  const stretches = min<i32>(size, count);
  let taken = 0;
  for (let i = 0, from = 0; i < stretches; i++) {
    const to = <i32>((<f64>(i + 1) * count) / stretches);
    const turns = phase + GOLDEN * i;
    let entry = from + <i32>((turns - floor<f64>(turns)) * (to - from));
    for (let left = to - from; left > 0; left--, entry++) {
      if (entry >= to) entry = from;
      if (group[entry] < 0) continue;
      groups[taken] = <f64>group[entry];
      entries[taken++] = entry;
      break;
    }
    from = to;
  }
  return taken;
}

export function sampleValues(column: Floats, entries: Ints, count: i32, values: Floats): void {
  for (let i = 0; i < count; i++) values[i] = column[entries[i]];
}

/** The sampled probes' ranges on one axis. `low` is null if there is no box, and `centre` if the axis is not round. */
// prettier-ignore
export function sampleRanges(
  low: Floats | null, high: Floats, centre: Floats | null, radiusSquared: Floats, entries: Ints, count: i32,
  lows: Floats, highs: Floats, widths: Floats,
): void {
  for (let i = 0; i < count; i++) {
    const probe = entries[i];
    let from = low ? low[probe] : -Infinity;
    let to = low ? high[probe] : Infinity;
    if (centre) {
      from = max<f64>(from, centre[probe] - sqrt<f64>(radiusSquared[probe]));
      to = min<f64>(to, centre[probe] + sqrt<f64>(radiusSquared[probe]));
    }
    lows[i] = from;
    highs[i] = to;
    widths[i] = from < to ? to - from : 0;
  }
}

/**
 * `pairs` has a bit for each probe and row, with each probe starting a word. This clears those whose row's value is outside
 * the probe's range, and returns how many are left.
 */
export function narrowPairs(values: Floats, rows: i32, lows: Floats, highs: Floats, probes: i32, pairs: Ints): i32 {
  let left = 0;
  for (let probe = 0, word = 0; probe < probes; probe++) {
    const low = f64x2.splat(lows[probe]),
      high = f64x2.splat(highs[probe]);
    for (let first = 0; first < rows; first += 32, word++) {
      const length = min<i32>(rows - first, 32);
      let inside = 0;
      for (let bit = 0; bit < length; bit += 2) {
        const pair = values.pair((first + bit) >> 1);
        inside |= i64x2.bitmask(v128.and(f64x2.ge(pair, low), f64x2.le(pair, high))) << bit;
      }
      inside &= pairs[word] & (-1 >>> (32 - length));
      pairs[word] = inside;
      left += popcnt<i32>(inside);
    }
  }
  return left;
}
