import { floatsAt, intsAt, type FloatColumn, type QueryStatistics } from '@tercio/core';
import { passes } from './passes.js';
import type { Pass, Search } from './search.js';

/** The sample has about one pair for every two rows and probes, so it costs a small, fixed share of a query. */
const PAIRS_PER_ROW = 0.25;
const MIN_SAMPLE = 16;
/** A sampled value further than this many spreads outside the middle 90% is an outlier. */
const FENCE = 1;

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

/** Estimates, from a sample, what plugins need to name a cost. */
export function measure(search: Search, { rows, picks }: Pass, wanted: number): QueryStatistics {
  const { machine, probes, includedRows, compiled } = search;
  const { sampleEntries, sampleValues, sampleRanges, narrowPairs } = passes(machine.memory);
  const activeProbes = search.activeProbes - search.irregularProbes;
  const side = Math.sqrt(PAIRS_PER_ROW * (includedRows + activeProbes));
  const [mostRows, mostOfPick] = [Math.ceil(2 * side) + MIN_SAMPLE, Math.ceil((side / 2 + MIN_SAMPLE) / picks.length)];
  const mostProbes = mostOfPick * picks.length;

  const mark = machine.scratch.mark();
  const [rowEntries, probeEntries, values] = [
    machine.ints(mostRows),
    machine.ints(mostProbes),
    machine.floats(mostRows),
  ];
  const [lows, highs, widths] = [machine.floats(mostProbes), machine.floats(mostProbes), machine.floats(mostProbes)];
  const pairWords = mostProbes * Math.ceil(mostRows / 32);
  const pairs = machine.ints(pairWords);
  const { f64, i32 } = machine.memory;
  const sorted = (column: FloatColumn, count: number): Float64Array => f64.subarray(column, column + count).sort();

  const rowCount = sampleEntries(intsAt(rows.group), rows.count, mostRows, 0.3, intsAt(rowEntries), floatsAt(values));
  let probeCount = 0;
  for (const pick of picks) {
    const [entries, groups] = [intsAt(probeEntries + probeCount), floatsAt(lows + probeCount)];
    probeCount += sampleEntries(intsAt(pick), probes.count, mostOfPick, 0.8, entries, groups);
  }
  const narrow = (low: FloatColumn, high: FloatColumn): number =>
    narrowPairs(floatsAt(values), rowCount, floatsAt(low), floatsAt(high), probeCount, intsAt(pairs));
  i32.fill(-1, pairs, pairs + pairWords);
  // A group is a range of one value.
  let matches = narrow(lows, lows);
  const extent: QueryStatistics['extent'][number][] = [];
  const width = rows.coordinates.map((column, axis) => {
    const region = [compiled.boxed ? probes.low[axis]! : 0, probes.high[axis]!, probes.centre[axis] ?? 0];
    const ranges = [lows, highs, widths].map(floatsAt);
    sampleValues(floatsAt(column), intsAt(rowEntries), rowCount, floatsAt(values));
    sampleRanges(...region.map(floatsAt), floatsAt(probes.radiusSquared), intsAt(probeEntries), probeCount, ...ranges);
    matches = narrow(lows, highs);
    extent.push(extentOf(sorted(values, rowCount)));
    return sorted(widths, probeCount)[probeCount >> 1] ?? 0;
  });
  machine.scratch.release(mark);
  return {
    rows: includedRows,
    probes: activeProbes,
    wanted,
    groups: rows.groups,
    matches: (matches * includedRows) / Math.max(probeCount * rowCount, 1),
    extent,
    width,
  };
}
