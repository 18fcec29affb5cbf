import type { IndexProbes, IndexRows, IntColumn, Memory, QueryStatistics } from '@tercio/core';

/** The sample has about one pair for every two rows and probes, so it costs a small, fixed share of a query. */
const PAIRS_PER_ROW = 0.25;
const MIN_SAMPLE = 16;
/** A sampled value further than this many spreads outside the middle 90% is an outlier. */
const FENCE = 1;
const GOLDEN = 0.6180339887498949;

/** Up to `size` entries that are in a group, one from each stretch, at places that do not fall in step with the data. */
function sample({ i32 }: Memory, group: IntColumn, count: number, size: number, phase: number): number[] {
  const stretches = Math.min(size, count);
  const chosen = [];
  for (let i = 0; i < stretches; i++) {
    const from = Math.floor((i * count) / stretches);
    const length = Math.floor(((i + 1) * count) / stretches) - from;
    const offset = Math.floor(((phase + i * GOLDEN) % 1) * length);
    for (let step = 0; step < length; step++) {
      const entry = from + ((offset + step) % length);
      if (i32[group + entry]! < 0) continue;
      chosen.push(entry);
      break;
    }
  }
  return chosen;
}

function extentOf(sorted: Float64Array): QueryStatistics['extent'][number] {
  if (sorted.length === 0) return { low: 0, high: 0 };
  const trimmed = Math.ceil(sorted.length / 20) - (sorted.length < 4 ? 1 : 0);
  const [low, high] = [sorted[trimmed]!, sorted[sorted.length - 1 - trimmed]!];
  const fence = FENCE * (high - low);
  const [least, most] = [
    sorted.find((value) => value >= low - fence)!,
    sorted.findLast((value) => value <= high + fence)!,
  ];
  // A sample's ends fall short of the data's by about one gap between samples.
  const margin = most / sorted.length - least / sorted.length;
  return { low: Math.max(least - margin, -Number.MAX_VALUE), high: Math.min(most + margin, Number.MAX_VALUE) };
}

/** Estimates, from a sample, what plugins need to name a cost. `counts` are the rows and probes that take part. */
export function measure(
  memory: Memory,
  rows: IndexRows,
  probes: IndexProbes,
  boxed: boolean,
  picks: readonly IntColumn[],
  counts: Pick<QueryStatistics, 'rows' | 'probes' | 'wanted'>,
): QueryStatistics {
  const { f64, i32 } = memory;
  const side = Math.sqrt(PAIRS_PER_ROW * (counts.rows + counts.probes));
  const rowSample = sample(memory, rows.group, rows.count, Math.ceil(2 * side) + MIN_SAMPLE, 0.3);
  const groups = Int32Array.from(rowSample, (row) => i32[rows.group + row]!);
  const points = rows.coordinates.map((column) => Float64Array.from(rowSample, (row) => f64[column + row]!));
  const widths = points.map((): number[] => []);
  const inside = new Int32Array(rowSample.length);
  let [sampled, matches] = [0, 0];
  for (const pick of picks) {
    for (const probe of sample(memory, pick, probes.count, Math.ceil((side / 2 + MIN_SAMPLE) / picks.length), 0.8)) {
      const group = i32[pick + probe]!;
      for (let i = 0; i < inside.length; i++) inside[i] = +(groups[i] === group);
      points.forEach((values, axis) => {
        let [low, high] = boxed
          ? [f64[probes.low[axis]! + probe]!, f64[probes.high[axis]! + probe]!]
          : [-Infinity, Infinity];
        if (axis < probes.centre.length) {
          const [centre, reach] = [f64[probes.centre[axis]! + probe]!, Math.sqrt(f64[probes.radiusSquared + probe]!)];
          [low, high] = [Math.max(low, centre - reach), Math.min(high, centre + reach)];
        }
        for (let i = 0; i < inside.length; i++) inside[i]! &= +(values[i]! >= low) & +(values[i]! <= high);
        widths[axis]!.push(low >= high ? 0 : high - low);
      });
      for (let i = 0; i < inside.length; i++) matches += inside[i]!;
      sampled++;
    }
  }
  return {
    ...counts,
    groups: rows.groups,
    matches: (matches * counts.rows) / Math.max(sampled * rowSample.length, 1),
    extent: points.map((values) => extentOf(values.sort())),
    width: widths.map((values) => Float64Array.from(values).sort()[values.length >> 1] ?? 0),
  };
}
