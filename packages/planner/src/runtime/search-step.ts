import type { QueryStatistics } from '@tercio/core';
import type { CompiledStep } from '../loops/compiled.js';
import type { OperatorProfile } from '../plan/plan.js';
import { chooseAnswers, runAnswers } from './answers.js';
import { candidateCost, runCandidates } from './candidates.js';
import { cheaper, type Choice, type Chooser } from './chooser.js';
import type { KeptIndex } from './kept-index.js';
import type { Machine } from './machine.js';
import { chooseNearest, runNearest, wantedRows } from './nearest.js';
import { partitionIndex } from './partition-index.js';
import { MERGED, Search, type Mask, type Pass } from './search.js';
import { measure } from './statistics.js';

/** With fewer pairs than this, testing them all is quicker than measuring them. */
const MIN_PAIRS_TO_MEASURE = 16_384;
/** A loop over whole partitions is reported as quadratic when they hold this many rows on average, and as many probe. */
const MIN_QUADRATIC_ROWS = 256;

type SearchStep = Extract<CompiledStep, { kind: 'search' }>;
type Report = Omit<OperatorProfile, 'operator' | 'timeMs' | 'threads'>;

function chooseCandidates(search: Search, chooser: Chooser, atFirstLevel: QueryStatistics): Choice<'candidates'> {
  const { loops } = search.compiled;
  const isMerged = search.levels > 1 && loops.some(({ side }) => side === 'other');
  const statistics = isMerged ? measure(search, search.pass(MERGED, ['other']), 0) : { ...atFirstLevel, wanted: 0 };
  return chooser.best('candidates', search.shape(loops.length), statistics, (cost) =>
    candidateCost(search, statistics, cost),
  )!;
}

function scan(search: Search, pass: Pass, mask: Mask): void {
  const statistics = {
    rows: search.includedRows,
    probes: search.activeProbes,
    groups: 0,
    matches: 0,
    extent: [],
    width: [],
    wanted: 0,
  };
  runCandidates(search, partitionIndex.candidates, statistics, pass, mask);
}

function runIndexed(
  search: Search,
  step: SearchStep,
  chooser: Chooser,
  passFor: (mask: Mask) => Pass,
): Omit<Report, 'probes'> {
  const first = passFor(search.regular);
  if (search.includedRows * search.activeProbes < MIN_PAIRS_TO_MEASURE && chooser.force === undefined) {
    scan(search, first, search.regular);
    return { index: partitionIndex.name, form: 'candidates' };
  }
  const statistics = measure(search, first, step.nearest ? wantedRows(search, step.nearest) : 0);
  const loop = chooseCandidates(search, chooser, statistics);
  const answers = step.answers && chooseAnswers(search, step.answers, chooser, statistics);
  const nearest = step.nearest && chooseNearest(search, step.nearest, chooser, statistics);
  if (answers && cheaper(answers, loop) === answers) {
    search.clearResults();
    const choice = runAnswers(search, step.answers!, chooser, statistics, first);
    if (choice) return { index: choice.name, form: 'answers' };
  }
  if (nearest && cheaper(nearest, loop) === nearest) {
    search.clearResults();
    const unanswered = runNearest(search, step.nearest!, nearest, first);
    if (unanswered !== undefined) runCandidates(search, loop.method, loop.statistics, passFor(unanswered), unanswered);
    return { index: nearest.name, form: 'nearest' };
  }
  runCandidates(search, loop.method, loop.statistics, first, search.regular);
  const partitionRows = Math.round(search.includedRows / loop.statistics.groups);
  if (loop.name !== partitionIndex.name || Math.min(partitionRows, search.activeProbes) < MIN_QUADRATIC_ROWS)
    return { index: loop.name, form: 'candidates' };
  const cause =
    step.search.axes.length > 0 ? 'no index plugin took this region more cheaply' : 'no range or distance narrows them';
  return {
    index: loop.name,
    form: 'candidates',
    quadratic: `each probe visited about ${partitionRows} rows: ${cause}`,
  };
}

/** Runs a query or a join on whichever index is cheapest for this tick's rows. */
export function runSearch(machine: Machine, step: SearchStep, chooser: Chooser, kept: Map<string, KeptIndex>): Report {
  const probes = machine.count(step.search.probeTable);
  machine.threads = machine.threadsFor(Math.max(probes, machine.count(step.search.rowTable)));
  for (const { results } of step.search.loops) machine.placeResults(results, probes);
  const search = new Search(machine, step.search, kept);
  const counts = { probes: search.activeProbes, rows: search.includedRows };
  if (counts.probes === search.irregularProbes || counts.rows === 0) search.clearResults();
  if (counts.probes === 0 || counts.rows === 0) return counts;
  const sides = step.search.loops.map(({ side }) => side);
  const passFor = (mask: Mask): Pass => search.pass(0, sides, mask);
  const report = search.irregularProbes < counts.probes ? runIndexed(search, step, chooser, passFor) : {};
  if (search.irregularProbes === 0) return { ...counts, ...report };
  scan(search, passFor(search.irregular), search.irregular);
  const quadratic = `${search.irregularProbes} probes visited whole partitions: a coordinate or a centre was not finite`;
  return { ...counts, index: partitionIndex.name, form: 'candidates', ...report, quadratic };
}
