import type { Type } from '../program/types.js';
import { KEY_SLOT, READ_ONLY_SLOT } from '../state/layout.js';
import type { SetSource } from '../state/set-heap.js';
import type { WorldState } from '../state/world-state.js';
import { Hasher } from './hasher.js';
import type { FieldSnapshot, Snapshot } from './snapshot.js';

/** Gives memory for a column. What it holds does not matter. */
export type Allocate = (length: number) => Float64Array;

/** Rows of a string or set column that take well under a millisecond to gather. */
const ROWS_PER_STEP = 16_384;

/** What the ids and handles in a column stand for. */
interface Heaps {
  readonly texts: readonly string[];
  readonly sets: SetSource;
}

/** Turns columns of ids and handles into a snapshot's: strings are numbered in order of first use, and sets spelled out. */
class Gatherer {
  readonly strings = [''];
  private readonly heaps: Heaps;
  private readonly allocate: Allocate;
  private places: Int32Array | undefined;

  constructor(heaps: Heaps, allocate: Allocate) {
    this.heaps = heaps;
    this.allocate = allocate;
  }

  *field(field: FieldSnapshot): Generator<void, FieldSnapshot> {
    const { kind } = field.type;
    if (kind !== 'string' && kind !== 'set') return field;
    const column = field.lanes[0]!;
    const lane = this.allocate(column.length);
    if (kind === 'string') {
      yield* inSteps(column.length, (from, to) => this.placeStrings(column, lane, from, to));
      return { ...field, lanes: [lane] };
    }
    let [total, filled] = [0, 0];
    yield* inSteps(column.length, (from, to) => (total += this.sizeSets(column, lane, from, to)));
    const elements = this.allocate(total);
    yield* inSteps(column.length, (from, to) => (filled = this.spellSets(column, elements, filled, from, to)));
    return { ...field, lanes: [lane], elements };
  }

  private placeStrings(ids: Float64Array, lane: Float64Array, from: number, to: number): void {
    const [{ texts }, { strings }] = [this.heaps, this];
    const places = (this.places ??= new Int32Array(texts.length));
    for (let row = from; row < to; row++) {
      const id = ids[row]! | 0;
      if (id !== 0 && places[id] === 0) places[id] = strings.push(texts[id]!) - 1;
      lane[row] = places[id]!;
    }
  }

  private sizeSets(handles: Float64Array, sizes: Float64Array, from: number, to: number): number {
    const { sets } = this.heaps;
    let total = 0;
    for (let row = from; row < to; row++) total += sizes[row] = sets.words[sets.placeOf(handles[row]!)]!;
    return total;
  }

  private spellSets(handles: Float64Array, elements: Float64Array, filled: number, from: number, to: number): number {
    const { sets } = this.heaps;
    const { words } = sets;
    for (let row = from; row < to; row++) {
      const start = sets.placeOf(handles[row]!);
      for (let place = start + 1, last = start + words[start]!; place <= last; place++)
        elements[filled++] = words[place]!;
    }
    return filled;
  }
}

function* inSteps(rows: number, work: (from: number, to: number) => unknown): Generator<void, void> {
  for (let from = 0; from < rows; from += ROWS_PER_STEP) {
    work(from, Math.min(rows, from + ROWS_PER_STEP));
    if (from + ROWS_PER_STEP <= rows) yield;
  }
}

function* gather(raw: Omit<Snapshot, 'strings'>, heaps: Heaps, allocate: Allocate): Generator<void, Snapshot> {
  const gatherer = new Gatherer(heaps, allocate);
  const tables = [];
  for (const table of raw.tables) {
    const fields = [];
    for (const field of table.fields) fields.push(yield* gatherer.field(field));
    tables.push({ ...table, fields });
  }
  return { ...raw, strings: gatherer.strings, tables };
}

/** The columns as the arena has them, with strings as ids and sets as handles. */
function rawColumns(state: WorldState, fingerprint: string, own: (view: Float64Array, type?: Type) => Float64Array) {
  const tables = [...state.tables].map(([name, table]) => {
    const fields = [...table.layout.fields.values()].map(({ field: { name, type }, slot, lanes }): FieldSnapshot => {
      return { name, type, lanes: Array.from({ length: lanes }, (_, i) => own(table.view(slot + i), type)) };
    });
    const readOnly = table.readOnlyRows.length > 0 ? { readOnly: new Uint8Array(table.view(READ_ONLY_SLOT)) } : {};
    return { name, global: table.layout.definition.global, keys: own(table.view(KEY_SLOT)), ...readOnly, fields };
  });
  const { seed, tick, lastKey, started } = state;
  return { fingerprint, seed, tick, lastKey, started, enums: state.program.enums, tables };
}

function copyOf(view: Float64Array, allocate: Allocate): Float64Array {
  const copy = allocate(view.length);
  copy.set(view);
  return copy;
}

function finish<Result>(steps: Generator<unknown, Result>): Result {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

/** The state as a snapshot. Without `copyInto`, its plain columns are views of the arena. */
export function capture(state: WorldState, fingerprint: string, copyInto?: Allocate): Snapshot {
  const raw = rawColumns(state, fingerprint, (view, type) =>
    copyInto && type?.kind !== 'string' && type?.kind !== 'set' ? copyOf(view, copyInto) : view,
  );
  const heaps = { texts: state.strings.all, sets: state.sets.peek() };
  return finish(gather(raw, heaps, copyInto ?? ((length) => new Float64Array(length))));
}

/** Copies blocks of memory now, and leaves all that goes row by row to the generator. */
export function freeze(state: WorldState, fingerprint: string, allocate: Allocate): Generator<void, Snapshot> {
  const raw = rawColumns(state, fingerprint, (view) => copyOf(view, allocate));
  return gather(raw, { texts: state.strings.all, sets: state.sets.copy(allocate) }, allocate);
}

/** What making a short array costs, as bytes that could be hashed in the same time. */
const TEXT_COST_BYTES = 256;

/** `hashSnapshot` for a caller who cannot wait for all of it at once. Each step yields about how many bytes it took in. */
export function* hashInSteps({ seed, tick, lastKey, started, strings, tables }: Snapshot): Generator<number, string> {
  const hasher = new Hasher().floats(Float64Array.of(seed, tick, lastKey, Number(started)));
  for (const text of strings) {
    hasher.text(text);
    yield 4 * text.length + TEXT_COST_BYTES;
  }
  for (const { keys, fields } of tables) {
    for (const lane of [keys, ...fields.flatMap(({ lanes, elements }) => (elements ? [...lanes, elements] : lanes))]) {
      hasher.floats(lane);
      yield lane.byteLength;
    }
  }
  return hasher.digest();
}

/** What `World.hash` gives for this state. It leaves out which rows are read-only. */
export function hashSnapshot(snapshot: Snapshot): string {
  return finish(hashInSteps(snapshot));
}
