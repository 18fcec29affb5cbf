import type { Search } from '../plan/queries.js';
import type { Match } from '../plan/access.js';
import { findSieve, type Sieve } from '../plan/sieve.js';
import { MAX_LANES, uses, type Term } from '../terms/term.js';
import { CandidateWriter } from './candidates.js';
import {
  INDEXED,
  IRREGULAR,
  LEFT_OUT,
  type ColumnPair,
  type CompiledSearch,
  type CompiledSieve,
  type Register,
} from './compiled.js';
import { FillWriter } from './fill.js';
import type { Unit } from './unit.js';

/** Writes the kernels that every search has: its columns of rows and of probes, and its loops over candidates. */
export class SearchWriter {
  readonly probes: FillWriter;
  readonly candidates: CandidateWriter;
  private readonly unit: Unit;
  private readonly search: Search;
  private readonly sieve?: Sieve & { readonly settled: Term };

  constructor(unit: Unit, search: Search) {
    this.unit = unit;
    this.search = search;
    this.probes = new FillWriter(unit, search.me);
    this.candidates = new CandidateWriter(unit, search);
    const sieve = findSieve(search.access.residual, search.variable);
    this.sieve = sieve && { ...sieve, settled: unit.terms.make('settled', 'bool', [search.me], unit.newRegister()) };
  }

  /** A candidate's tests, with a sieve's last, and made only for a probe that the sieve left unsettled. */
  carefulTests(tests: readonly Term[]): readonly Term[] {
    const { sieve, unit } = this;
    return sieve ? [...this.quickTests(tests), unit.terms.logic('or', sieve.settled, sieve.condition)] : tests;
  }

  /** The tests that are enough where `isSettled` holds. */
  quickTests(tests: readonly Term[]): readonly Term[] {
    return tests.filter((test) => test !== this.sieve?.condition);
  }

  get isSettled(): Term {
    return this.sieve?.settled ?? this.unit.terms.true;
  }

  private sieveColumns(rows: FillWriter): CompiledSieve | undefined {
    if (!this.sieve) return undefined;
    const { call, settled } = this.sieve;
    const [index, ...lanes] = call.args as [Term, ...Term[]];
    return {
      site: (call.value as number) / MAX_LANES,
      index: this.unit.result(index.args[0]!),
      args: lanes.map((lane) =>
        uses(lane, this.search.variable)
          ? { of: 'row', column: rows.column(lane) }
          : { of: 'probe', column: this.probes.column(lane) },
      ),
      settled: settled.value as Register,
    };
  }

  finish(): CompiledSearch {
    const { unit, probes } = this;
    const { terms } = unit;
    const { me, variable, guard, access } = this.search;
    const rows = new FillWriter(unit, variable);
    const pair = ({ row, probe }: Match): ColumnPair => ({ row: rows.column(row), probe: probes.column(probe) });
    const infinity = terms.number(Infinity);
    const boxed = access.axes.some(({ low, high }) => low ?? high);
    const bounds = access.axes.map(({ low, high }) => [low ?? terms.number(-Infinity), high ?? infinity] as const);
    const centre = access.distance?.centre ?? [];
    const radiusSquared = access.radiusSquared ?? infinity;
    const hasCentre = terms.all(
      centre.map((term) => (term.finite ? terms.true : terms.compare('lt', terms.apply('abs', term), infinity))),
    );
    const hasRoom = terms.all([
      terms.compare('le', terms.zero, radiusSquared),
      ...bounds.map(([low, high]) => terms.compare('le', low, high)),
    ]);
    // With no centre every distance is infinite or NaN, so only an unlimited radius can hold a row.
    const withoutCentre = terms.select(
      terms.compare('eq', radiusSquared, infinity),
      terms.number(IRREGULAR),
      terms.number(LEFT_OUT),
    );
    const state = terms.select(
      hasCentre,
      terms.select(hasRoom, terms.number(INDEXED), terms.number(LEFT_OUT)),
      withoutCentre,
    );
    const columns = {
      state: { row: rows.state(), probe: probes.state(state) },
      keys: access.keys.map(pair),
      split: access.split && pair(access.split),
      skip: access.skip && probes.column(terms.rowOf(variable.table!, access.skip.probe)),
      axes: access.axes.map(({ coordinate }, i) => ({
        coordinate: rows.column(coordinate),
        box: boxed ? { low: probes.column(bounds[i]![0]), high: probes.column(bounds[i]![1]) } : undefined,
        finite: coordinate.finite,
      })),
      centre: centre.map((term) => probes.column(term)),
      radiusSquared: access.distance && probes.column(radiusSquared),
      sieve: this.sieveColumns(rows),
    };
    return {
      probeTable: me.table!,
      rowTable: variable.table!,
      ...columns,
      boxed,
      probes: probes.finish(
        guard,
        guard.filter(({ free }) => free.length === 0),
      ),
      rows: rows.finish(access.rowFilter),
      ...this.candidates.finish(),
    };
  }
}
