import type { Search, Side } from '../plan/queries.js';
import type { Term } from '../terms/term.js';
import type { CompiledLoop, CompiledSearch, Register } from './compiled.js';
import { convert, float, instructionsIn, int, load, op, TRUE, type Operand } from './loop-ir.js';
import type { Unit } from './unit.js';
import { decode, encode, Writer } from './writer.js';

/** Writes a loop over the current probe's candidates. The body gets the candidate's row. */
export type EachCandidate = (body: (row: Operand) => void) => void;

/** What a loop with no branch is written with. */
export interface QuickLoop {
  readonly me: Operand;
  readonly variable: Term;
  /** `onRun` gets the length of each run. */
  eachCandidate(body: () => void, onRun: (length: Operand) => void): void;
  /** The current candidate as `encode` gives it. */
  encodedRow(): Operand;
  /** A limit to the magnitude of a term of the row alone, for every row. */
  rowBound(term: Term): Operand;
}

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

  /** Adds one side's loop. Each body writes what happens for one probe; `quick` returns whether that was right. */
  addLoop(
    side: Side,
    careful: (writer: Writer, me: Operand, eachCandidate: EachCandidate) => void,
    quick?: (writer: Writer, loop: QuickLoop) => Operand,
  ): void {
    this.size = undefined;
    const marks = this.unit.newRegister();
    const quickKernels = quick && this.writeQuick(quick, marks);
    const writer = new Writer(this.unit);
    writer.eachRow(undefined, (entry) => {
      const me = writer.let(writer.load('i32', this.runs.probes, entry));
      const isWanted = quick ? op('lt', float(0), writer.load('f64', marks, entry)) : TRUE;
      writer.branch(op('and', op('le', int(0), me), isWanted), () => {
        writer.bind(this.search.me, me);
        // After a quick loop this one seldom runs, so it adds nothing to the records.
        careful(writer, me, (body) => this.eachCandidate(writer, entry, !quick, body));
      });
    });
    this.loops.push({ side, size: this.size ?? 0, quick: quickKernels, kernel: writer.finish() });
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

  private writeQuick(body: (writer: Writer, loop: QuickLoop) => Operand, marks: Register): CompiledLoop['quick'] {
    const { unit, runs } = this;
    const { me, variable } = this.search;
    const packed = new Map<Term, Register>();
    const writer = new Writer(unit);
    const visit = (entry: Operand, tally: (mask: Operand, weight: Operand) => void): void => {
      const probe = this.probeAt(writer, entry);
      writer.bind(me, probe, (term) => {
        if (!packed.has(term)) packed.set(term, unit.newRegister());
        return decode(term.type, writer.load('f64', packed.get(term)!, entry));
      });
      let record: Operand;
      const isRight = body(writer, {
        me: probe,
        variable,
        eachCandidate: (visitRow, onRun) =>
          this.eachCandidate(writer, entry, true, (_row, itsRecord) => ((record = itsRecord!), visitRow()), onRun),
        encodedRow: () => writer.let(this.field(record, variable)),
        rowBound: (term) => (this.bounded.add(term), writer.register(runs.bound, 'f64')),
      });
      const isWrong = writer.let(op('not', isRight));
      writer.store(marks, entry, convert('f64', isWrong));
      tally(isWrong, float(1));
    };
    const loop = writer.finishTally((tally) => writer.eachRow(undefined, (entry) => visit(entry, tally), true));

    const packer = new Writer(unit);
    const pack = (entry: Operand): void => {
      packer.bind(me, this.probeAt(packer, entry));
      for (const [term, register] of packed) packer.store(register, entry, encode(packer.term(term)));
    };
    packer.eachRow(undefined, pack, true);
    return {
      pack: { kernel: packer.finish(), columns: [...packed.values()].map((register) => ({ register, type: 'f64' })) },
      loop: { kernel: loop, columns: [{ register: marks, type: 'f64' }] },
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
