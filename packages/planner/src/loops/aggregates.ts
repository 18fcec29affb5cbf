import type { Part, Query } from '../plan/queries.js';
import { EMPTY_VALUES } from '../terms/loops.js';

import { accumulator } from './accumulators.js';
import type { EachCandidate, QuickBody } from './candidates.js';
import { REJECTED, type CompiledAnswers, type CompiledNearest, type CompiledStep } from './compiled.js';
import { FillWriter } from './fill.js';
import { int, op, type Operand } from './loop-ir.js';
import { hasQuickLoop, writeQuickLoop } from './quick-loop.js';
import { SearchWriter } from './search.js';
import type { Unit } from './unit.js';
import { encode, Writer } from './writer.js';

/** Computes the aggregates with branches, which is right for any values. */
function carefulLoop(writer: Writer, { tests, aggregates }: Part, me: Operand, eachCandidate: EachCandidate): void {
  const states = aggregates.map((aggregate) => accumulator(writer, aggregate));
  eachCandidate((row) =>
    writer.when(tests, () => aggregates.forEach(({ mask }, i) => writer.when([mask], () => states[i]!.add(row)))),
  );
  aggregates.forEach(({ definition }, i) =>
    writer.store(writer.unit.result(definition), me, encode(writer.let(states[i]!.result()))),
  );
}

function answers(unit: Unit, { variable, access, parts }: Query): CompiledAnswers {
  const { terms } = unit;
  const fill = new FillWriter(unit, variable);
  const sums: CompiledAnswers['sums'][number][] = [];
  const leasts: CompiledAnswers['leasts'][number][] = [];
  const placeIn = <Item>(list: Item[], item: Item): number => {
    const place = list.findIndex((other) => JSON.stringify(other) === JSON.stringify(item));
    return place < 0 ? list.push(item) - 1 : place;
  };
  const sides = parts.map(({ aggregates }) =>
    aggregates.map(({ definition, reduction, value, mask }) => {
      const result = unit.result(definition);
      if (reduction === 'min' || reduction === 'argmin') {
        const least = {
          value: fill.column(value),
          mask: mask === terms.true ? undefined : fill.column(terms.toNumber(mask)),
          nanFirst: reduction === 'min',
        };
        return { result, kind: reduction, measure: placeIn(leasts, least) };
      }
      const term = terms.select(mask, reduction === 'count' ? terms.one : value, terms.zero);
      return { result, kind: 'sum' as const, measure: placeIn(sums, fill.column(term)) };
    }),
  );
  return { sums, leasts, sides, fill: fill.finish(access.rowFilter) };
}

function nearest(unit: Unit, { me, variable, access, parts, nearest }: Query, probes: FillWriter): CompiledNearest {
  const { terms } = unit;
  const { aggregates } = parts[0]!;
  const list = { rows: unit.newRegister(), width: unit.newRegister(), probes: unit.newRegister() };
  const kernel = (
    body: (writer: Writer, probe: Operand, each: (visit: (row: Operand, place: Operand) => void) => void) => void,
  ): number => {
    const writer = new Writer(unit);
    writer.eachRow(undefined, (visit) => {
      const probe = writer.let(writer.load('i32', list.probes, visit));
      const first = writer.let(op('mul', visit, writer.register(list.width)));
      writer.bind(me, probe);
      body(writer, probe, (visitRow) =>
        writer.loop(first, op('add', first, writer.register(list.width)), (place) => {
          const row = writer.let(writer.load('i32', list.rows, place));
          writer.bind(variable, row);
          writer.branch(op('le', int(0), row), () => visitRow(row, place));
        }),
      );
    });
    return writer.finish();
  };
  // A limit that is NaN keeps no rows, and must not hide another's.
  const limits = aggregates
    .filter(({ reduction }) => reduction === 'lowest')
    .map(({ limit }) => terms.select(terms.compare('lt', terms.one, limit), limit, terms.one));
  const rejects = terms.not(terms.all(access.residual));
  const isPlain = aggregates.length === 1 && aggregates[0]!.reduction === 'argmin';
  return {
    rooted: nearest!.rooted,
    limit: limits.length > 0 ? probes.column(limits.reduce((a, b) => terms.apply('max', a, b))) : undefined,
    list,
    filter:
      rejects === terms.false
        ? undefined
        : kernel((writer, _probe, each) =>
            each((_row, place) => writer.when([rejects], () => writer.store(list.rows, place, int(REJECTED)))),
          ),
    pick: kernel((writer, probe, each) => carefulLoop(writer, { ...parts[0]!, tests: [] }, probe, each)),
    argmin: isPlain ? unit.result(aggregates[0]!.definition) : undefined,
  };
}

/** A query's kernels, for every form that an index may give it in. */
export function writeQuery(
  unit: Unit,
  query: Query,
): Omit<Extract<CompiledStep, { kind: 'search' }>, 'operator' | 'partitions'> {
  const search = new SearchWriter(unit, query);
  for (const part of query.parts) {
    const careful = { ...part, tests: search.carefulTests(part.tests) };
    const quick = { ...part, tests: search.quickTests(part.tests) };
    const writeQuick: QuickBody = (writer, loop) => {
      const { values, isRight } = writeQuickLoop(writer, quick, loop);
      return { values, isRight: op('and', isRight, writer.term(search.isSettled)) };
    };
    search.candidates.addLoop(
      part.side,
      part.aggregates.map(({ definition, reduction }) => ({
        register: unit.result(definition),
        empty: EMPTY_VALUES[reduction],
      })),
      (writer, me, eachCandidate) => carefulLoop(writer, careful, me, eachCandidate),
      hasQuickLoop(quick, query.variable) ? writeQuick : undefined,
    );
  }
  return {
    kind: 'search',
    form: query.form,
    answers: query.form === 'answers' ? answers(unit, query) : undefined,
    nearest: query.form === 'nearest' ? nearest(unit, query, search.probes) : undefined,
    search: search.finish(),
  };
}
