import { KEY_SLOT, READ_ONLY_SLOT } from '../state/layout.js';
import type { StringPool } from '../state/string-pool.js';
import type { WorldState } from '../state/world-state.js';
import { Hasher } from './hasher.js';
import type { FieldSnapshot, Snapshot } from './snapshot.js';

/** Gives memory for a column. What it holds does not matter. */
export type Allocate = (length: number) => Float64Array;

/** Numbers the pool's strings in order of first use. */
class StringPlaces {
  readonly strings = [''];
  private readonly pool: StringPool;
  private places: Int32Array | undefined;

  constructor(pool: StringPool) {
    this.pool = pool;
  }

  fill(lane: Float64Array, ids: Float64Array): Float64Array {
    const { pool, strings } = this;
    const places = (this.places ??= new Int32Array(pool.idLimit));
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row]! | 0;
      if (id !== 0 && places[id] === 0) places[id] = strings.push(pool.text(id)) - 1;
      lane[row] = places[id]!;
    }
    return lane;
  }
}

function captureSets(f64: Float64Array, handles: Float64Array, allocate: Allocate) {
  const sizes = allocate(handles.length);
  let total = 0;
  for (let row = 0; row < handles.length; row++) total += sizes[row] = f64[handles[row]!]!;
  const elements = allocate(total);
  for (let row = 0, filled = 0; row < handles.length; row++) {
    const first = handles[row]! + 1;
    for (let place = first, end = first + sizes[row]!; place < end; place++) elements[filled++] = f64[place]!;
  }
  return { lanes: [sizes], elements };
}

/** The state as a snapshot. Without `copyInto`, its plain columns are views of the arena. */
export function capture(state: WorldState, fingerprint: string, copyInto?: Allocate): Snapshot {
  const allocate = copyInto ?? ((length) => new Float64Array(length));
  function own(view: Float64Array): Float64Array {
    const copy = copyInto?.(view.length);
    copy?.set(view);
    return copy ?? view;
  }
  const places = new StringPlaces(state.strings);
  const tables = [...state.tables].map(([name, table]) => {
    const fields = [...table.layout.fields.values()].map(({ field: { name, type }, slot, lanes }): FieldSnapshot => {
      if (type.kind === 'string') return { name, type, lanes: [places.fill(allocate(table.count), table.view(slot))] };
      if (type.kind === 'set') return { name, type, ...captureSets(state.arena.f64, table.view(slot), allocate) };
      return { name, type, lanes: Array.from({ length: lanes }, (_, i) => own(table.view(slot + i))) };
    });
    const readOnly = table.readOnlyCount > 0 ? { readOnly: new Uint8Array(table.view(READ_ONLY_SLOT)) } : {};
    return { name, global: table.layout.definition.global, keys: own(table.view(KEY_SLOT)), ...readOnly, fields };
  });
  const { seed, tick, lastKey, started } = state;
  return { fingerprint, seed, tick, lastKey, started, enums: state.program.enums, strings: places.strings, tables };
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
  const steps = hashInSteps(snapshot);
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}
