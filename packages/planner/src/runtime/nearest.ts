import type { IntColumn, Memory, NearestRows, QueryStatistics } from '@tercio/core';
import { REJECTED, type CompiledNearest } from '../loops/compiled.js';
import type { Choice, Chooser } from './chooser.js';
import type { Machine } from './machine.js';
import type { Mask, Pass, Search } from './search.js';
import { storeNearest } from './passes.js';

/** The most rows asked of a plugin for one probe, and for all of them. Beyond these a loop over candidates takes over. */
const MAX_WANTED = 256;
const MAX_LISTED = 1 << 25;
/** A probe whose filter turned its rows down asks for this many times more. */
const RETRY_GROWTH = 4;
const LISTED_ROW_NS = 10;

/** The most rows that any probe wants. */
export function wantedRows(search: Search, { limit }: CompiledNearest): number {
  if (limit === undefined) return 1;
  const { f64, i32 } = search.machine.memory;
  const [limits, state] = [search.machine.get(limit), search.regular];
  let wanted = 1;
  for (let probe = 0; probe < search.probeCount; probe++)
    if (i32[state + probe] === 0) wanted = Math.max(wanted, f64[limits + probe]!);
  return Math.min(Math.ceil(wanted), search.includedRows);
}

export function chooseNearest(
  search: Search,
  nearest: CompiledNearest,
  chooser: Chooser,
  statistics: QueryStatistics,
): Choice<'nearest'> | undefined {
  const listed = statistics.wanted * search.levels;
  if (statistics.wanted > MAX_WANTED || listed * search.probeCount > MAX_LISTED) return undefined;
  const rounds = search.levels * (nearest.filter === undefined ? 1 : 2);
  return chooser.best(
    'nearest',
    search.shape(1),
    statistics,
    (cost) => rounds * cost.timeNs + listed * statistics.probes * LISTED_ROW_NS,
  );
}

function launchOn(
  machine: Machine,
  { list }: CompiledNearest,
  kernel: number,
  found: NearestRows,
  width: number,
): void {
  machine.set(list.rows, found.rows);
  machine.set(list.probes, found.probes);
  machine.set(list.width, width);
  machine.launch(kernel, found.probeCount);
}

/**
 * Copies each probe's first `wanted` accepted rows to `kept + probe * width`. A probe that has them all, or whose list ran
 * out, leaves `group`. Returns how many stay.
 */
function keepAccepted(
  { i32 }: Memory,
  found: NearestRows,
  asked: number,
  wanted: number,
  kept: IntColumn,
  width: number,
  group: IntColumn,
): number {
  let unsatisfied = 0;
  for (let visit = 0; visit < found.probeCount; visit++) {
    const probe = i32[found.probes + visit]!;
    const list = found.rows + visit * asked;
    let accepted = 0;
    for (let i = 0; i < asked && accepted < wanted; i++)
      if (i32[list + i]! >= 0) i32[kept + probe * width + accepted++] = i32[list + i]!;
    const last = i32[list + asked - 1]!;
    if (accepted < wanted && (last >= 0 || last === REJECTED)) {
      i32[group + probe] = -2 - i32[group + probe]!;
      unsatisfied++;
    }
  }
  return unsatisfied;
}

/** Computes the results from each probe's nearest rows. Returns the probes whose filter turned down too many, if any. */
export function runNearest(
  search: Search,
  nearest: CompiledNearest,
  { method, statistics }: Choice<'nearest'>,
  first: Pass,
): Mask | undefined {
  const { machine, probeCount, levels } = search;
  const { memory } = machine;
  const { wanted } = statistics;
  const build = (pass: Pass): unknown => search.build(method, 'nearest', pass, statistics);
  const ask = (index: unknown, group: IntColumn, count: number): NearestRows =>
    method.probe(machine, index, search.probes, { group, wanted: count, rooted: nearest.rooted });

  if (levels === 1 && nearest.filter === undefined) {
    const found = ask(build(first), first.picks[0]!, wanted);
    if (nearest.argmin === undefined) launchOn(machine, nearest, nearest.pick, found, wanted);
    else
      machine.split(storeNearest, {
        result: machine.get(nearest.argmin),
        probes: found.probes,
        rows: found.rows,
        count: found.probeCount,
      });
    return undefined;
  }

  const width = wanted * levels;
  const [kept, everyProbe] = [machine.ints(probeCount * width), machine.ints(probeCount)];
  memory.i32.fill(-1, kept, kept + probeCount * width);
  const [unanswered, group] = [machine.ints(probeCount), machine.ints(probeCount)];
  memory.i32.fill(-1, unanswered, unanswered + probeCount);
  let leftAny = false;
  for (let level = 0; level < levels; level++) {
    const mark = machine.scratch.mark();
    const pass = search.pass(level, [search.compiled.loops[0]!.side]);
    const index = build(pass);
    memory.i32.copyWithin(group, pass.picks[0]!, pass.picks[0]! + probeCount);
    for (let asked = wanted, unsatisfied = probeCount; unsatisfied > 0; asked *= RETRY_GROWTH) {
      if (asked > MAX_WANTED || asked * unsatisfied > MAX_LISTED) {
        for (let probe = 0; probe < probeCount; probe++)
          if (memory.i32[group + probe]! >= 0) memory.i32[unanswered + probe] = 0;
        leftAny = true;
        break;
      }
      const round = machine.scratch.mark();
      const found = ask(index, group, asked);
      if (nearest.filter !== undefined) launchOn(machine, nearest, nearest.filter, found, asked);
      unsatisfied = keepAccepted(memory, found, asked, wanted, kept + level * wanted, width, group);
      // `keepAccepted` flipped the groups of the probes that stay; flipping all of them leaves only those picking one.
      const { i32 } = memory;
      for (let probe = 0; probe < probeCount; probe++) i32[group + probe] = Math.max(-2 - i32[group + probe]!, -1);
      machine.scratch.release(round);
    }
    machine.scratch.release(mark);
  }
  for (let probe = 0; probe < probeCount; probe++) memory.i32[everyProbe + probe] = probe;
  launchOn(machine, nearest, nearest.pick, { probeCount, probes: everyProbe, rows: kept }, width);
  return leftAny ? unanswered : undefined;
}
