import type { Program, Snapshot, ViewRule } from '@tercio/core';
import type { Lens, Shown } from './lens.js';
import type { Patrons } from './patrons.js';
import { emptyBlob, findRow, NAME_LANE, OWN_LANE, pickRows, sightOf } from './sight.js';
import type { ClassLayout, FieldPlace, OwnTable, Sight } from './sight.js';

const EVERYTHING: readonly ViewRule[] = [{}];
const ONLY_ROW = Int32Array.of(0);
const MAX_FLOAT32 = 3.4028234663852886e38;

function shows(shown: Shown, row: number): boolean {
  for (const flags of shown) if (!flags || flags[row] === 1) return true;
  return false;
}

/** Cuts a state down to what a player may know. Nothing else is ever given to the encoder. */
export class Views {
  /** A game with no view rules hides nothing. */
  readonly hidesNothing: boolean;
  private readonly rules: readonly (readonly ViewRule[])[];
  private readonly layouts: readonly ClassLayout[];
  private readonly lens: Lens;
  private readonly patrons: Patrons;
  private readonly wholes = new WeakMap<Snapshot, Sight>();

  constructor({ classes }: Program, layouts: readonly ClassLayout[], lens: Lens, patrons: Patrons) {
    this.hidesNothing = !classes.some(({ views }) => views?.length);
    this.rules = classes.map(({ views = [] }) => (this.hidesNothing ? EVERYTHING : views));
    this.layouts = layouts;
    this.lens = lens;
    this.patrons = patrons;
  }

  /** Whether a player sees the row with this key. Every global has the key 0, so one needs its name too. */
  sees(state: Snapshot, viewer: number, key: number, className?: string): boolean {
    if (this.hidesNothing) return true;
    const shown = this.lens.look(state, viewer);
    return state.tables.some(({ name, global, keys }, i) => {
      const row = global && name !== className ? -1 : findRow(keys, key);
      return row >= 0 && shows(shown[i]!, row);
    });
  }

  sight(state: Snapshot, viewer: number): Sight {
    if (!this.wholes.has(state)) this.wholes.set(state, sightOf(state));
    const shown = this.hidesNothing ? this.rules.map(() => [undefined]) : this.lens.look(state, viewer);
    const tables = this.wholes.get(state)!.tables.map((whole, i) => {
      // No world is without its globals, so a hidden one keeps its row and loses every field.
      const { global } = state.tables[i]!;
      const rows = global ? ONLY_ROW : shownRows(shown[i]!, whole.keys.length);
      const table = pickRows(rows, whole);
      for (const field of this.layouts[i]!.fields) {
        const naming = shown[i]!.filter((_, rule) => this.rules[i]![rule]!.fields?.includes(field.name) ?? true);
        const mayHide = global || naming.length < shown[i]!.length;
        if (mayHide && !naming.includes(undefined)) blank(table, field, rows, naming);
      }
      if (viewer > 0) this.mark(table, rows, state, i, viewer);
      this.layouts[i]!.forms.forEach((form, lane) => form === 'float32' && round(table.lanes[lane]!));
      return table;
    });
    tables.forEach((table, i) => {
      for (const field of this.layouts[i]!.fields)
        if (field.target !== undefined) hideReferences(table, field, tables[field.target]!.keys);
    });
    return { tick: state.tick, tables };
  }

  private mark({ keys, lanes }: OwnTable, rows: Int32Array, state: Snapshot, place: number, viewer: number): void {
    const [own, names] = [lanes[OWN_LANE]!, lanes[NAME_LANE]!];
    for (let i = 0; i < rows.length; i++) {
      own[i] = this.patrons.ownerAt(state, place, rows[i]!) === viewer ? 1 : 0;
      names[i] = Math.abs(this.patrons.nameFor(viewer, keys[i]!) ?? 0);
    }
  }
}

function shownRows(shown: Shown, rowCount: number): Int32Array {
  const rows = new Int32Array(rowCount);
  let count = 0;
  for (let row = 0; row < rowCount; row++) if (shows(shown, row)) rows[count++] = row;
  return rows.subarray(0, count);
}

/** Empties a field wherever none of the rules that name it holds. `rows` are the table's places in the whole state. */
function blank(table: OwnTable, { type, lanes, blob }: FieldPlace, rows: Int32Array, naming: Shown): void {
  for (let place = 0; place < rows.length; place++) {
    if (shows(naming, rows[place]!)) continue;
    if (blob !== undefined) table.blobs[blob]![place] = emptyBlob(type.kind as 'string' | 'set');
    for (let i = 0; i < lanes.length; i++) table.lanes[lanes[i]!]![place] = 0;
  }
}

/** A world can hold neither an infinity nor -0. */
function round(lane: Float64Array): void {
  for (let i = 0; i < lane.length; i++)
    lane[i] = Math.fround(Math.max(-MAX_FLOAT32, Math.min(MAX_FLOAT32, lane[i]!))) + 0;
}

/** A reference to a hidden row becomes null, or leaves its set, since even a key tells that the row exists. */
function hideReferences(table: OwnTable, { type, lanes, blob }: FieldPlace, visible: Float64Array): void {
  const isVisible = (key: number): boolean => findRow(visible, key) >= 0;
  if (blob !== undefined) table.blobs[blob] = table.blobs[blob]!.map((set) => (set as Float64Array).filter(isVisible));
  // The first lane of a list is its size.
  for (const lane of lanes.slice(type.kind === 'list' ? 1 : 0))
    table.lanes[lane] = table.lanes[lane]!.map((key) => (key && isVisible(key) ? key : 0));
}
