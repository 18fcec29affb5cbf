import type { Search, Side } from '../plan/queries.js';
import type { Term } from '../terms/term.js';
import type { CompiledLoop, CompiledQuickLoop, CompiledSearch, Register, Result } from './compiled.js';
import { convert, float, instructionsIn, int, load, op, TRUE, type Operand } from './loop-ir.js';
import type { Unit } from './unit.js';
import { decode, encode, Writer } from './writer.js';

/** Writes a loop over the current probe's candidates. The body gets the candidate's row. */
export type EachCandidate = (body: (row: Operand) => void) => void;

/** What a loop with no branch is written with. */
export interface QuickLoop {
  readonly variable: Term;
  /** `onRun` gets the length of each run. */
  eachCandidate(body: () => void, onRun: (length: Operand) => void): void;
  /** The current candidate as `encode` gives it. */
  encodedRow(): Operand;
  /** A limit to the magnitude of a term of the row alone, for every row. */
  rowBound(term: Term): Operand;
}

/** Writes one probe's work. Returns the values of the results, and whether they are right. */
export type QuickBody = (writer: Writer, loop: QuickLoop) => { values: readonly Operand[]; isRight: Operand };

/** Writes a search's loops over candidates, and the kernels that copy what they read into the order that they read it in. */
export class CandidateWriter {
  private readonly unit: Unit;
  private readonly search: Search;
  private readonly runs: CompiledSearch['runs'];
  private readonly loops: CompiledLoop[] = [];
  /** What a row's record holds. */
  private readonly fields: Term[] = [];
  private readonly bounded = new Set<Term>();
  private size: number | undefined;

  constructor(unit: Unit, search: Search) {
    this.unit = unit;
    this.search = search;
    const names = ['order', 'probes', 'spans', 'runs', 'records', 'recordWords', 'bound'];
    this.runs = Object.fromEntries(names.map((name) => [name, unit.newRegister()])) as CompiledSearch['runs'];
  }

  /** Adds one side's loop. Each body writes what happens for one probe. */
  addLoop(
    side: Side,
    results: readonly Result[],
    careful: (writer: Writer, me: Operand, eachCandidate: EachCandidate) => void,
    quickBody?: QuickBody,
  ): void {
    this.size = undefined;
    const quick = quickBody && this.writeQuick(quickBody, results);
    const writer = new Writer(this.unit);
    writer.eachRow(undefined, (entry) => {
      const me = writer.let(writer.load('i32', this.runs.probes, entry));
      const isWanted = quick ? op('lt', float(0), writer.load('f64', quick.columns.marks, entry)) : TRUE;
      writer.branch(op('and', op('le', int(0), me), isWanted), () => {
        writer.bind(this.search.me, me);
        // After a quick loop this one seldom runs, so it adds nothing to the records.
        careful(writer, me, (body) => this.eachCandidate(writer, entry, !quick, body));
      });
    });
    this.loops.push({ side, size: this.size ?? 0, results, quick, kernel: writer.finish() });
  }

  finish(): Pick<CompiledSearch, 'gather' | 'recordWords' | 'runs' | 'loops'> {
    const { runs, fields, loops } = this;
    const writer = new Writer(this.unit);
    const copy = (place: Operand, tally: (mask: Operand, weight: Operand) => void): void => {
      writer.bind(this.search.variable, writer.let(writer.load('i32', runs.order, place)));
      const record = writer.let(op('mul', place, int(fields.length)));
      fields.forEach((term, i) => writer.store(runs.records, op('add', record, int(i)), encode(writer.term(term))));
      const square = (value: Operand): Operand => writer.let(op('mul', value, value));
      for (const term of this.bounded) tally(TRUE, square(square(square(writer.term(term)))));
    };
    const gather = writer.finishTally((tally) => writer.eachRow(undefined, (place) => copy(place, tally), true));
    return { gather, recordWords: fields.length, runs, loops };
  }

  /** An entry's probe. One that is alone fills both entries of its visit. */
  private probeAt(writer: Writer, entry: Operand): Operand {
    const [own, first] = [entry, op('even', entry)].map((at) => writer.let(writer.load('i32', this.runs.probes, at)));
    return writer.let(op('select', op('lt', own!, int(0)), first!, own!));
  }

  private writeQuick(body: QuickBody, results: readonly Result[]): CompiledQuickLoop {
    const { unit, runs } = this;
    const { me, variable } = this.search;
    const packed = new Map<Term, Register>();
    const [places, records, marks] = [unit.newRegister(), unit.newRegister(), unit.newRegister()];
    const recordWords = int(results.length);
    const writer = new Writer(unit);
    const visit = (entry: Operand, tally: (mask: Operand, weight: Operand) => void): void => {
      writer.bind(me, this.probeAt(writer, entry), (term) => {
        if (!packed.has(term)) packed.set(term, unit.newRegister());
        return decode(term.type, writer.load('f64', packed.get(term)!, entry));
      });
      let record: Operand;
      const { values, isRight } = body(writer, {
        variable,
        eachCandidate: (visitRow, onRun) =>
          this.eachCandidate(writer, entry, true, (_row, itsRecord) => ((record = itsRecord!), visitRow()), onRun),
        encodedRow: () => writer.let(this.field(record, variable)),
        rowBound: (term) => (this.bounded.add(term), writer.register(runs.bound, 'f64')),
      });
      const first = writer.let(op('mul', op('add', entry, int(1)), recordWords));
      values.forEach((value, i) => writer.store(records, op('add', first, int(i)), writer.let(value)));
      const isWrong = writer.let(op('not', isRight));
      writer.store(marks, entry, convert('f64', isWrong));
      tally(isWrong, float(1));
    };
    const loop = writer.finishTally((tally) => writer.eachRow(undefined, (entry) => visit(entry, tally), true));

    const packer = new Writer(unit);
    const pack = (entry: Operand): void => {
      const probe = this.probeAt(packer, entry);
      packer.bind(me, probe);
      packer.store(places, probe, op('add', entry, int(1)));
      for (const [term, register] of packed) packer.store(register, entry, encode(packer.term(term)));
    };
    packer.eachRow(undefined, pack, true);

    const unpacker = new Writer(unit);
    const unpack = (row: Operand): void => {
      const first = unpacker.let(op('mul', unpacker.load('i32', places, row), recordWords));
      results.forEach(({ register }, i) =>
        unpacker.store(register, row, unpacker.load('f64', records, op('add', first, int(i)))),
      );
    };
    unpacker.eachRow(undefined, unpack, true);
    return {
      pack: { kernel: packer.finish(), columns: [...packed.values()].map((register) => ({ register, type: 'f64' })) },
      loop,
      unpack: unpacker.finish(),
      columns: { places, records, marks },
    };
  }

  private field(record: Operand, term: Term): Operand {
    if (!this.fields.includes(term)) this.fields.push(term);
    return load('f64', record, int(this.fields.indexOf(term)));
  }

  private eachCandidate(
    writer: Writer,
    entry: Operand,
    readsRecords: boolean,
    body: (row: Operand, record?: Operand) => void,
    onRun?: (length: Operand) => void,
  ): void {
    const { runs } = this;
    const ends = (column: Register, first: Operand): Operand[] =>
      [0, 1].map((end) => writer.let(writer.load('i32', column, op('add', first, int(end)))));
    const candidate = (place: Operand): void => {
      const row = writer.load('i32', runs.order, place);
      if (!readsRecords) {
        writer.bind(this.search.variable, writer.let(row));
        return body(row);
      }
      const offset = op('mul', place, writer.register(runs.recordWords));
      const record = writer.let(op('add', writer.register(runs.records), offset));
      writer.bind(this.search.variable, row, (term) => decode(term.type, this.field(record, term)));
      body(row, record);
    };
    const [firstRun, endRun] = ends(runs.spans, op('even', entry));
    writer.loop(firstRun!, endRun!, (run) => {
      const [from, to] = ends(runs.runs, op('add', run, run)) as [Operand, Operand];
      onRun?.(op('sub', to, from));
      const block = writer.loop(from, to, candidate);
      this.size ??= instructionsIn(block).length;
    });
  }
}
