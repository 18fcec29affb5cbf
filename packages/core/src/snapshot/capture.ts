import { KEY_SLOT, READ_ONLY_SLOT } from '../state/layout.js';
import type { WorldState } from '../state/world-state.js';
import { Hasher } from './hasher.js';
import type { FieldSnapshot, Snapshot } from './snapshot.js';

/** The state as a snapshot. Unless `copy` is set, its plain columns are views of the arena. */
export function capture(state: WorldState, fingerprint: string, copy: boolean): Snapshot {
  const { f64 } = state.arena;
  const own = (view: Float64Array): Float64Array => (copy ? view.slice() : view);
  const stringPlaces = new Map([[0, 0]]);
  const placeOf = (id: number): number => {
    if (!stringPlaces.has(id)) stringPlaces.set(id, stringPlaces.size);
    return stringPlaces.get(id)!;
  };
  const tables = [...state.tables].map(([name, table]) => {
    const fields = [...table.layout.fields.values()].map(({ field: { name, type }, slot, lanes }): FieldSnapshot => {
      if (type.kind === 'string') return { name, type, lanes: [table.view(slot).map(placeOf)] };
      if (type.kind !== 'set')
        return { name, type, lanes: Array.from({ length: lanes }, (_, i) => own(table.view(slot + i))) };
      const sizes = table.view(slot).map((handle) => f64[handle]!);
      const elements = new Float64Array(sizes.reduce((total, size) => total + size, 0));
      let filled = 0;
      for (const handle of table.view(slot))
        for (let i = 1; i <= f64[handle]!; i++) elements[filled++] = f64[handle + i]!;
      return { name, type, lanes: [sizes], elements };
    });
    const readOnly = table.readOnlyCount > 0 ? { readOnly: new Uint8Array(table.view(READ_ONLY_SLOT)) } : {};
    return { name, global: table.layout.definition.global, keys: own(table.view(KEY_SLOT)), ...readOnly, fields };
  });
  const { seed, tick, lastKey, started } = state;
  const strings = [...stringPlaces.keys()].map((id) => state.strings.text(id));
  return { fingerprint, seed, tick, lastKey, started, enums: state.program.enums, strings, tables };
}

/** What `World.hash` gives for this state. It leaves out which rows are read-only. */
export function hashSnapshot({ seed, tick, lastKey, started, strings, tables }: Snapshot): string {
  const hasher = new Hasher().floats(Float64Array.of(seed, tick, lastKey, Number(started)));
  for (const text of strings) hasher.text(text);
  for (const { keys, fields } of tables) {
    hasher.floats(keys);
    for (const { lanes, elements } of fields)
      for (const lane of elements ? [...lanes, elements] : lanes) hasher.floats(lane);
  }
  return hasher.digest();
}
