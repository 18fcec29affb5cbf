import type { Search, Side } from '../plan/queries.js';
import type { Match } from '../plan/access.js';
import type { Term } from '../terms/term.js';
import { INDEXED, IRREGULAR, LEFT_OUT, type ColumnPair, type CompiledSearch, type Register } from './compiled.js';
import { FillWriter } from './fill.js';
import { int, op, sizeOf, type Operand } from './loop-ir.js';
import type { Unit } from './unit.js';
import { decode, encode, Writer } from './writer.js';

/** Writes a loop over the current probe's candidates. The body gets the candidate's row. */
export type EachCandidate = (body: (row: Operand) => void, independent?: boolean) => void;

/** Writes the kernels that every search has: its columns of rows and of probes, and its loops over candidates. */
export class SearchWriter {
  readonly probes: FillWriter;
  private readonly unit: Unit;
  private readonly search: Search;
  private readonly gathered = new Map<Term, Register>();
  private readonly runs: CompiledSearch['runs'];
  private readonly loops: CompiledSearch['loops'][number][] = [];

  constructor(unit: Unit, search: Search) {
    this.unit = unit;
    this.search = search;
    this.probes = new FillWriter(unit, search.me);
    this.runs = {
      order: unit.newRegister(),
      probes: unit.newRegister(),
      firstRun: unit.newRegister(),
      runs: unit.newRegister(),
    };
  }

  /** Adds one side's loop. `body` writes what happens for one probe. */
  addLoop(side: Side, body: (writer: Writer, me: Operand, eachCandidate: EachCandidate) => void): void {
    const { unit, runs, gathered } = this;
    const writer = new Writer(unit);
    let size: number | undefined;
    writer.eachRow(undefined, (visit) => {
      const me = writer.let(writer.load('i32', runs.probes, visit));
      writer.bind(this.search.me, me);
      const firstRun = (offset: number): Operand => writer.load('i32', runs.firstRun, op('add', visit, int(offset)));
      body(writer, me, (visitRow, independent) =>
        writer.loop(firstRun(0), firstRun(1), (run) => {
          const edge = (offset: number): Operand =>
            writer.load('i32', runs.runs, op('add', op('add', run, run), int(offset)));
          const candidate = (place: Operand): void => {
            const row = writer.load('i32', runs.order, place);
            writer.bind(this.search.variable, row, (term) => {
              if (!gathered.has(term)) gathered.set(term, unit.newRegister());
              return decode(term.type, writer.load('f64', gathered.get(term)!, place));
            });
            visitRow(row);
          };
          const block = writer.loop(edge(0), edge(1), candidate, independent);
          size ??= sizeOf(block);
        }),
      );
    });
    this.loops.push({ side, kernel: writer.finish(), size: size ?? 0 });
  }

  /** Like `addLoop`'s `eachCandidate`, but reading each row's own columns. For loops that seldom run. */
  static ungathered(writer: Writer, variable: Term, row: Operand, body: () => void): void {
    writer.loop(int(0), int(1), () => {
      writer.bind(variable, writer.let(row));
      body();
    });
  }

  finish(): CompiledSearch {
    const { unit, probes } = this;
    const { terms } = unit;
    const { me, variable, guard, access } = this.search;
    const rows = new FillWriter(unit, variable);
    const pair = ({ row, probe }: Match): ColumnPair => ({ row: rows.column(row), probe: probes.column(probe) });
    const infinity = terms.number(Infinity);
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
        low: probes.column(bounds[i]![0]),
        high: probes.column(bounds[i]![1]),
        finite: coordinate.finite,
      })),
      centre: centre.map((term) => probes.column(term)),
      radiusSquared: access.distance && probes.column(radiusSquared),
    };
    return {
      probeTable: me.table!,
      rowTable: variable.table!,
      ...columns,
      boxed: access.axes.some(({ low, high }) => low ?? high),
      probes: probes.finish(guard),
      rows: rows.finish(access.rowFilter),
      gather: this.gatherKernel(),
      runs: this.runs,
      loops: this.loops,
    };
  }

  private gatherKernel(): CompiledSearch['gather'] {
    const writer = new Writer(this.unit);
    writer.eachRow(
      undefined,
      (place) => {
        writer.bind(this.search.variable, writer.let(writer.load('i32', this.runs.order, place)));
        for (const [term, register] of this.gathered) writer.store(register, place, encode(writer.term(term)));
      },
      true,
    );
    return {
      kernel: writer.finish(),
      columns: [...this.gathered.values()].map((register) => ({ register, type: 'f64' })),
    };
  }
}
