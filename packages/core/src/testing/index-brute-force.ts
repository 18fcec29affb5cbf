import type { IntColumn, Memory } from '../memory/arena.js';
import type { AnswerPick, CandidateRuns, NearestRequest, NearestRows, RowOrder } from '../ports/index-plugin.js';
import type { Probe, Row } from './index-data.js';

/** One pick of some probes, and the memory that holds a plugin's result for it. */
interface Trial {
  readonly memory: Memory;
  readonly rows: readonly Row[];
  readonly probes: readonly Probe[];
  readonly pick: number;
}

function squaredDistance({ centre }: Probe, { point }: Row): number {
  let total = 0;
  for (let axis = 0; axis < centre.length; axis++) {
    const difference = point[axis]! - centre[axis]!;
    total += difference * difference;
  }
  return total;
}

function inRegion(probe: Probe, row: Row): boolean {
  for (let axis = 0; axis < row.point.length; axis++) {
    if (!(probe.low[axis]! <= row.point[axis]! && row.point[axis]! <= probe.high[axis]!)) return false;
  }
  return probe.centre.length === 0 || squaredDistance(probe, row) <= probe.radiusSquared;
}

/** The rows that match, lowest first. */
function matching({ rows, pick }: Trial, probe: Probe): number[] {
  const group = probe.groups[pick]!;
  const found: number[] = [];
  for (let row = 0; group >= 0 && row < rows.length; row++) {
    if (rows[row]!.group === group && row !== probe.skip && inRegion(probe, rows[row]!)) found.push(row);
  }
  return found;
}

function fail({ probes, pick }: Trial, place: number, problem: string): never {
  const { groups, low, high, centre, radiusSquared, skip } = probes[place]!;
  const disc = centre.length > 0 ? `, centre [${centre.join(', ')}], radiusSquared ${radiusSquared}` : '';
  const box = `[${low.join(', ')}] to [${high.join(', ')}]`;
  throw new Error(`Probe ${place}, pick ${pick} (group ${groups[pick]}, box ${box}${disc}, skip ${skip}): ${problem}.`);
}

export function checkAnswers(trial: Trial, answers: AnswerPick): void {
  const { memory, rows, probes } = trial;
  probes.forEach((probe, place) => {
    const found = matching(trial, probe);
    answers.sums.forEach((at, column) => {
      const expected = found.reduce((total, row) => total + rows[row]!.sums[column]!, 0);
      const actual = memory.f64[at + place];
      if (actual === expected) return;
      fail(trial, place, `sum ${column} over ${found.length} rows should be ${expected}, but is ${actual}`);
    });
    answers.leasts.forEach((at, column) => {
      const value = (row: number) => rows[row]!.leasts[column]!;
      const expected = found
        .filter((row) => !Number.isNaN(value(row)))
        .reduce((best, row) => (best < 0 || value(row) < value(best) ? row : best), -1);
      const actual = memory.i32[at + place];
      if (actual !== expected) fail(trial, place, `least ${column} should be row ${expected}, but is row ${actual}`);
    });
  });
}

export function checkOrder({ i32 }: Memory, rows: readonly Row[], { order, count }: RowOrder): void {
  const expected = rows.flatMap(({ group }, row) => (group >= 0 ? [row] : []));
  const actual = i32.slice(order, order + count).sort();
  if (count !== expected.length || expected.some((row, place) => actual[place] !== row)) {
    throw new Error(`The order should hold each of the ${expected.length} rows in a group once; its ${count} do not.`);
  }
}

/** Where each probe stands in a result's list. With `inPairs`, every second place may be empty. */
function listed(trial: Trial, list: IntColumn, length: number, inPairs: boolean): Map<number, number> {
  const entries = new Map<number, number>();
  for (let entry = 0; entry < length; entry++) {
    const place = trial.memory.i32[list + entry]!;
    if (inPairs && entry % 2 === 1 && place === -1) continue;
    const probe = trial.probes[place];
    if (!probe) throw new Error(`The result lists probe ${place}, but there are ${trial.probes.length} probes.`);
    if (entries.has(place)) fail(trial, place, 'it is listed twice');
    if (probe.groups[trial.pick]! < 0) fail(trial, place, 'it picks no group, but is listed');
    entries.set(place, entry);
  }
  return entries;
}

export function checkCandidates(trial: Trial, { order, count }: RowOrder, result: CandidateRuns): void {
  const { rows, probes, pick } = trial;
  const { i32 } = trial.memory;
  const entries = listed(trial, result.probes, 2 * result.visits, true);
  const held = new Uint8Array(rows.length);
  probes.forEach((probe, place) => {
    const entry = entries.get(place);
    const [first, last] = entry === undefined ? [0, 0] : i32.subarray(result.spans + entry - (entry % 2));
    if (!(first! >= 0 && first! <= last!)) fail(trial, place, `it has the runs from ${first} up to ${last}`);
    held.fill(0);
    for (let run = first!; run < last!; run++) {
      const from = i32[result.runs + 2 * run]!;
      const to = i32[result.runs + 2 * run + 1]!;
      if (!(from >= 0 && from <= to && to <= count)) fail(trial, place, `a run is ${from} up to ${to}, of ${count}`);
      for (let at = from; at < to; at++) {
        const row = i32[order + at]!;
        if (rows[row]!.group !== probe.groups[pick]) fail(trial, place, `its runs hold row ${row}, of another group`);
        if (held[row]) fail(trial, place, `its runs hold row ${row} twice`);
        held[row] = 1;
      }
    }
    const missed = matching(trial, probe).find((row) => !held[row]);
    if (missed !== undefined)
      fail(trial, place, `row ${missed} at [${rows[missed]!.point.join(', ')}] matches, but is in no run`);
  });
}

export function checkNearest(trial: Trial, { wanted, rooted }: NearestRequest, result: NearestRows): void {
  const visits = listed(trial, result.probes, result.probeCount, false);
  trial.probes.forEach((probe, place) => {
    if (probe.groups[trial.pick]! < 0) return;
    const visit = visits.get(place) ?? fail(trial, place, 'it picks a group, but is not listed');
    const best: { row: number; distance: number }[] = [];
    for (const row of matching(trial, probe)) {
      const squared = squaredDistance(probe, trial.rows[row]!);
      const distance = rooted ? Math.sqrt(squared) : squared;
      let rank = best.length;
      while (rank > 0 && distance < best[rank - 1]!.distance) rank--;
      if (rank < wanted) best.splice(rank, 0, { row, distance });
      if (best.length > wanted) best.pop();
    }
    const expected = Array.from({ length: wanted }, (_, rank) => best[rank]?.row ?? -1).join(', ');
    const at = result.rows + visit * wanted;
    const actual = trial.memory.i32.subarray(at, at + wanted).join(', ');
    if (actual === expected) return;
    fail(trial, place, `the nearest${rooted ? ', rooted,' : ''} should be [${expected}], but are [${actual}]`);
  });
}
