import type { CandidateMethod, CandidateRuns, IndexCost, QueryStatistics, RowOrder } from '@tercio/core';
import type { CompiledLoop, CompiledSieve } from '../loops/compiled.js';
import { fill } from './passes.js';
import { MERGED, type Mask, type Pass, type Search } from './search.js';

// What the generated loops cost, measured on the battle and flock workloads.
const GATHER_NS = 2;
const PROBE_NS = 30;
const CANDIDATE_NS = 1;
const INSTRUCTION_NS = 0.13;

/** The planner's own time for a plugin's candidates. */
export function candidateCost(
  { compiled }: Search,
  { rows, probes, matches }: QueryStatistics,
  cost: IndexCost,
): number {
  const perProbe = compiled.loops.map(
    ({ size }) => PROBE_NS + (cost.candidates ?? matches) * (CANDIDATE_NS + size * INSTRUCTION_NS),
  );
  return cost.timeNs + rows * compiled.recordWords * GATHER_NS + probes * perProbe.reduce((a, b) => a + b, 0);
}

/** Has a function's plugin narrow the candidates, if it will. */
function sift(
  search: Search,
  sieve: CompiledSieve,
  order: RowOrder,
  candidates: CandidateRuns,
  pass: Pass,
  mask: Mask,
): CandidateRuns | undefined {
  const { machine, probeCount, probes } = search;
  const settled = machine.ints(probeCount);
  machine.memory.i32.fill(0, settled, settled + probeCount);
  machine.set(sieve.settled, settled);
  const index = machine.memory.f64[machine.get(sieve.index)]! | 0;
  // Plugins are promised finite regions.
  if (index === 0 || (search.irregularProbes > 0 && mask === search.irregular)) return undefined;
  const args = sieve.args.map(({ of, column }) => ({ of, column: machine.get(column) }));
  const region = { shape: search.shape(1), coordinates: pass.rows.coordinates, probes };
  const request = { args, order: { order: order.order, count: order.count }, candidates, ...region, settled };
  return machine.functions[sieve.site]!.sieve?.(machine, index, request);
}

/** The first loop over a search's probes gives every row its results; a later one only changes some. */
function runLoop(search: Search, loop: CompiledLoop, entries: number, isFirst: boolean, mayBeQuick: boolean): void {
  const { machine, probeCount } = search;
  const { quick, results, kernel } = loop;
  if (isFirst && !(quick && mayBeQuick)) machine.clearResults(results, probeCount);
  if (!quick) return void machine.launch(kernel, entries);
  const marks = machine.floats(entries);
  machine.set(quick.columns.marks, marks);
  if (isFirst && mayBeQuick) {
    const placeWords = Math.ceil(probeCount / 2);
    const [places, records] = [machine.floats(placeWords), machine.floats((entries + 1) * results.length)];
    machine.split(fill, { columns: [places], value: 0, count: placeWords });
    results.forEach(({ empty }, i) => (machine.memory.f64[records + i] = empty));
    machine.set(quick.columns.places, 2 * places);
    machine.set(quick.columns.records, records);
    machine.place(quick.pack, entries);
    machine.launch(quick.pack.kernel, entries);
    const marked = machine.launch(quick.loop, entries);
    machine.launch(quick.unpack, probeCount);
    if (marked === 0) return;
  } else machine.split(fill, { columns: [marks], value: 1, count: entries });
  machine.launch(kernel, entries);
}

/**
 * Runs every side's loop over an index's candidates, for some of the probes. `first` is their pass at level 0. A loop
 * needs all of a probe's candidates at once, so `!=` among more than two values is left to the loop's own test.
 */
export function runCandidates(
  search: Search,
  method: CandidateMethod,
  statistics: QueryStatistics,
  first: Pass,
  mask: Mask,
): void {
  const { machine, compiled } = search;
  const isMerged = (side: string): boolean => side === 'other' && search.levels > 1;
  for (const merged of [false, true]) {
    const loops = compiled.loops.filter(({ side }) => isMerged(side) === merged);
    if (loops.length === 0) continue;
    const mark = machine.scratch.mark();
    const pass = merged ? search.pass(MERGED, ['other'], mask) : first;
    const index = search.build(method, mask === search.regular ? 'candidates' : 'leftovers', pass, statistics);
    machine.set(compiled.runs.order, index.order);
    machine.set(compiled.runs.records, machine.floats(index.count * compiled.recordWords));
    machine.set(compiled.runs.recordWords, compiled.recordWords);
    const powers = machine.launch(compiled.gather, index.count);
    // The 1 makes up for powers that underflow, and the factor for rounding.
    machine.set(compiled.runs.bound, Math.sqrt(Math.sqrt(Math.sqrt(powers))) * 1.001 + 1);
    for (const loop of loops) {
      const beforeProbe = machine.scratch.mark();
      const group = pass.picks[merged ? 0 : compiled.loops.indexOf(loop)]!;
      const found = method.probe(machine, index, search.probes, { group });
      const sifted = compiled.sieve && sift(search, compiled.sieve, index, found, pass, mask);
      const runs = sifted ?? found;
      for (const column of ['probes', 'spans', 'runs'] as const) machine.set(compiled.runs[column], runs[column]);
      runLoop(search, loop, 2 * runs.visits, mask === search.regular, !compiled.sieve || sifted !== undefined);
      machine.scratch.release(beforeProbe);
    }
    machine.scratch.release(mark);
  }
}
