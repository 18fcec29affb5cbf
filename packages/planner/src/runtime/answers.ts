import type { AnswerPick, FloatColumn, IndexCost, IntColumn, Memory, QueryStatistics } from '@tercio/core';
import type { CompiledAnswers } from '../loops/compiled.js';
import type { Choice, Chooser } from './chooser.js';
import { fromLanes, toLanes, toLeasts, type Lanes } from './measures.js';
import { MERGED, type Pass, type Search } from './search.js';

/** Rounding one term and clearing one answer. */
const MEASURE_NS = 1.5;

type Totals = Omit<AnswerPick, 'group'>;

/** With only sums, the other partitions are everything less one's own, which takes two passes however many there are. */
const subtracts = (search: Search, answers: CompiledAnswers): boolean =>
  search.levels > 2 && answers.leasts.length === 0;

export function chooseAnswers(
  search: Search,
  answers: CompiledAnswers,
  chooser: Chooser,
  statistics: QueryStatistics,
  sums = answers.sums.length,
): Choice<'answers'> | undefined {
  const passes = subtracts(search, answers) ? 2 : search.levels;
  const shape = search.shape(answers.sides.length, sums, answers.leasts.length);
  const own = MEASURE_NS * (sums + shape.leasts) * (search.rowCount + shape.picks * search.probeCount);
  return chooser.best('answers', shape, statistics, (cost: IndexCost) => passes * cost.timeNs + own);
}

function merge(
  { f64, i32 }: Memory,
  totals: Totals,
  more: Totals,
  values: readonly FloatColumn[],
  count: number,
  sign: number,
): void {
  totals.sums.forEach((column, lane) => {
    const added = more.sums[lane]!;
    for (let probe = 0; probe < count; probe++) f64[column + probe] = sign * f64[column + probe]! + f64[added + probe]!;
  });
  totals.leasts.forEach((column, lane) => {
    const [offered, value] = [more.leasts[lane]!, values[lane]!];
    for (let probe = 0; probe < count; probe++) {
      const [best, row] = [i32[column + probe]!, i32[offered + probe]!];
      if (row < 0) continue;
      const isBetter =
        best < 0 || f64[value + row]! < f64[value + best]! || (f64[value + row] === f64[value + best] && row < best);
      if (isBetter) i32[column + probe] = row;
    }
  });
}

function writeLeasts(
  { f64, i32 }: Memory,
  result: FloatColumn,
  rows: IntColumn,
  values: FloatColumn | undefined,
  count: number,
): void {
  for (let probe = 0; probe < count; probe++) {
    const row = i32[rows + probe]!;
    if (row >= 0) f64[result + probe] = values === undefined ? row + 1 : f64[values + row]! + 0;
  }
}

/** Has an aggregate index compute the results. Returns its choice, or undefined if none can take this tick's values. */
export function runAnswers(
  search: Search,
  answers: CompiledAnswers,
  chooser: Chooser,
  statistics: QueryStatistics,
  first: Pass,
): Choice | undefined {
  const { machine, rowCount, probeCount } = search;
  const { memory } = machine;
  machine.fill(answers.fill, rowCount);
  const included = machine.get(search.compiled.state.row);
  const split = answers.sums.map((values) => toLanes(machine, machine.get(values), included, rowCount));
  if (split.includes(undefined)) return undefined;
  const lanes = split as Lanes[];
  const sums = lanes.flat().map(({ column }) => column);
  const choice = chooseAnswers(search, answers, chooser, statistics, sums.length);
  if (!choice) return undefined;
  const leasts = answers.leasts.map(({ value, mask, nanFirst }) =>
    toLeasts(machine, machine.get(value), mask === undefined ? mask : machine.get(mask), included, rowCount, nanFirst),
  );

  const blank = (count: number, type: 'f64' | 'i32'): number => {
    const column = type === 'f64' ? machine.floats(count) : machine.ints(count);
    memory[type].fill(type === 'f64' ? 0 : -1, column, column + count);
    return column;
  };
  /** A side's totals. A sum's first lane goes straight into its result, if the side has one. */
  const totalsFor = (side: CompiledAnswers['sides'][number]): Totals => ({
    sums: lanes.flatMap((ofSum, measure) => {
      const wanted = side.find((entry) => entry.kind === 'sum' && entry.measure === measure);
      return ofSum.map((_, lane) => (wanted && lane === 0 ? machine.get(wanted.result) : blank(probeCount, 'f64')));
    }),
    leasts: leasts.map(() => blank(probeCount, 'i32')),
  });
  const ask = (pass: Pass, outputs: readonly Totals[]): void => {
    const mark = machine.scratch.mark();
    const index = search.build(choice.method, 'answers', { ...pass, rows: { ...pass.rows, sums, leasts } }, statistics);
    choice.method.probe(
      machine,
      index,
      search.probes,
      outputs.map((output, i) => ({ ...output, group: pass.picks[i]! })),
    );
    machine.scratch.release(mark);
  };

  const sides = search.compiled.loops.map(({ side }) => side);
  const totals = answers.sides.map(totalsFor);
  const other = totals[sides.indexOf('other')];
  const subtracting = other !== undefined && subtracts(search, answers);
  ask(
    subtracting
      ? search.pass(
          0,
          sides.map(() => 'same'),
        )
      : first,
    totals,
  );
  const levels = subtracting ? [MERGED] : Array.from({ length: other ? search.levels - 1 : 0 }, (_, i) => i + 1);
  for (const level of levels) {
    const mark = machine.scratch.mark();
    const more = totalsFor([]);
    ask(search.pass(level, ['other']), [more]);
    merge(memory, other!, more, leasts, probeCount, subtracting ? -1 : 1);
    machine.scratch.release(mark);
  }

  answers.sides.forEach((side, i) => {
    const remaining = [...totals[i]!.sums];
    const ofSums = lanes.map((ofSum) => remaining.splice(0, ofSum.length));
    ofSums.forEach((columns, measure) => fromLanes(memory, lanes[measure]!, columns, probeCount));
    for (const { result, kind, measure } of side) {
      const column = machine.get(result);
      if (kind !== 'sum') {
        const values = kind === 'min' ? machine.get(answers.leasts[measure]!.value) : undefined;
        writeLeasts(memory, column, totals[i]!.leasts[measure]!, values, probeCount);
      } else if (ofSums[measure]![0] !== column)
        memory.f64.copyWithin(column, ofSums[measure]![0]!, ofSums[measure]![0]! + probeCount);
    }
  });
  return choice;
}
