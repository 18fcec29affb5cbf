import { limitFault, type Output } from '../effects/outputs.js';
import { TercioError, type Fault } from '../errors.js';
import { LIMITS } from '../limits.js';
import { compareOrders, search } from '../math/order.js';
import type { Position } from '../program/expression.js';
import type { Field } from '../program/program.js';
import { KEY_SLOT, READ_ONLY_SLOT, type FieldLayout } from '../state/layout.js';
import { flaggedRows, type RowBatch, type Table } from '../state/table.js';
import { describeUnstorable, isStorable, type Value } from '../state/value.js';
import type { WorldState } from '../state/world-state.js';
import type { FaultPolicy } from './api.js';

/** What a world that simulates other rows needs to know of this one's update. */
export interface Outcome {
  /** Keys, by class. */
  readonly removed: Readonly<Record<string, readonly number[]>>;
  /** Each spawn's place in source order. */
  readonly spawns: readonly (readonly number[])[];
}

/** The rows that this world's own update removes, ascending. */
export function removedRows(table: Table): number[] {
  const { removedSlot } = table.layout;
  if (removedSlot === undefined) return [];
  return flaggedRows(table.view(removedSlot)).filter((row) => table.at(READ_ONLY_SLOT, row) === 0);
}

interface Change {
  readonly table: Table;
  /** Whether the next columns become the state. */
  readonly updated: boolean;
  readonly removedKeys: readonly number[];
  readonly removedRows: readonly number[];
  readonly born: { readonly key: number; readonly spawn: Output<'spawn'> }[];
  batch?: RowBatch;
}

const byKeyThenClass = (a: Fault, b: Fault): number =>
  a.key! - b.key! || (a.class! < b.class! ? -1 : a.class! > b.class! ? 1 : 0);

/**
 * The end of a tick. The constructor does all that can fail (keys, faults, limits and memory) and changes no state, so
 * that `commit` cannot fail.
 */
export class Settlement {
  readonly faults: Fault[] = [];
  private readonly state: WorldState;
  private readonly policy: FaultPolicy;
  private readonly changes = new Map<string, Change>();
  private lastKey: number;

  /** `update` is absent when only `start` has run; `checked` says that the executor found every new value storable. */
  constructor(state: WorldState, policy: FaultPolicy, update?: { checked: boolean; others: readonly Outcome[] }) {
    this.state = state;
    this.policy = policy;
    this.lastKey = state.lastKey;
    for (const [name, table] of state.tables) {
      const rows = update ? removedRows(table) : [];
      let removedKeys = rows.map((row) => table.at(KEY_SLOT, row));
      const elsewhere =
        update?.others.flatMap(({ removed }) => (Object.hasOwn(removed, name) ? removed[name]! : [])) ?? [];
      if (elsewhere.length > 0) removedKeys = [...new Set([...removedKeys, ...elsewhere])].sort((a, b) => a - b);
      const all = elsewhere.length > 0 ? removedKeys.map((key) => table.find(key)).filter((row) => row >= 0) : rows;
      this.changes.set(name, { table, updated: update !== undefined, removedKeys, removedRows: all, born: [] });
    }
    const limits = this.assignKeys(update?.others ?? []);
    for (const change of this.changes.values()) {
      if (change.updated) this.checkRules(change, update!.checked);
      if (change.born.length > 0) change.batch = this.makeRows(change);
    }
    // The sort is stable, and a row's faults were found in the order of its fields.
    this.faults.sort(byKeyThenClass);
    const [first] = this.faults;
    if (first && policy === 'stop') throw new TercioError(first.message, { code: 'fault', fault: first });
    for (const message of [...limits, ...this.limitSets()]) {
      if (policy === 'stop') throw limitFault(state.tick, message);
      this.faults.push({ kind: 'limit', tick: state.tick, message });
    }
    for (const { table, born } of this.changes.values()) table.reserve(table.count + born.length);
  }

  commit(): void {
    let anyRemoved = false;
    for (const { table, updated, removedKeys, removedRows, batch } of this.changes.values()) {
      if (updated) for (const layout of table.layout.fields.values()) swapIn(table, layout);
      table.delete(removedRows);
      if (batch) table.insert(batch);
      anyRemoved ||= removedKeys.length > 0;
    }
    if (anyRemoved) for (const { table } of this.changes.values()) this.forgetRemoved(table);
    this.state.lastKey = this.lastKey;
  }

  /** Returns a message for the limit that stopped some spawns, if any did. */
  private assignKeys(others: readonly Outcome[]): string[] {
    const { state } = this;
    const own = state.outputs.spawns.sort((a, b) => compareOrders(a.order, b.order));
    const foreign = others.flatMap((outcome) => outcome.spawns).sort(compareOrders);
    let rows = state.rowCount;
    for (const { removedRows } of this.changes.values()) rows -= removedRows.length;
    this.lastKey = Math.min(state.lastKey + own.length + foreign.length, LIMITS.key);
    let before = 0;
    for (const [i, spawn] of own.entries()) {
      while (before < foreign.length && compareOrders(foreign[before]!, spawn.order) < 0) before++;
      if (i + before >= LIMITS.key - state.lastKey)
        return [`Tick ${state.tick} used up the keys, which end at ${LIMITS.key}.`];
      if (++rows > LIMITS.rows) return [`Tick ${state.tick} would pass the limit of ${LIMITS.rows} rows in a world.`];
      this.changes.get(spawn.statement.class)!.born.push({ key: state.lastKey + i + before + 1, spawn });
    }
    return [];
  }

  private fault(table: Table, field: Field, key: number, value: Value, at: Position | undefined): void {
    const { tick } = this.state;
    const { name, global } = table.layout.definition;
    const place = `${name}.${field.name.split('#')[0]}${global ? '' : ` of key ${key}`}`;
    const message = `${place} would become ${describeUnstorable(field.type, value)}, in tick ${tick}.`;
    this.faults.push({ kind: 'value', tick, message, class: name, field: field.name, key, at });
  }

  /** Finds the faults of the rules, and puts the old value back for those and for read-only rows. */
  private checkRules({ table, removedRows }: Change, checked: boolean): void {
    for (const layout of table.layout.fields.values()) {
      const { field, nextSlot } = layout;
      if (nextSlot === undefined) continue;
      keepOld(table, layout, table.readOnlyRows);
      if (checked) continue;
      const rule = table.layout.definition.rules.find(({ name }) => name === field.name)!;
      for (let row = 0; row < table.count; row++) {
        const value = table.read(field.type, nextSlot, row);
        if (isStorable(field.type, value) || search(removedRows, 0, removedRows.length, row) >= 0) continue;
        this.fault(table, field, table.at(KEY_SLOT, row), value, rule.at);
        // Only the lowest key is reported, and a whole column may be bad.
        if (this.policy === 'stop') break;
        keepOld(table, layout, Int32Array.of(row));
      }
    }
  }

  private makeRows({ table, born }: Change): RowBatch {
    const batch = table.newBatch(born.length);
    born.forEach(({ key }, row) => (batch[KEY_SLOT]![row] = key));
    for (const { field, slot } of table.layout.fields.values()) {
      const defaults = table.lanesOf(field.type, this.state.codec.defaultOf(field));
      defaults.forEach((value, lane) => batch[slot + lane]!.fill(value));
      let statement: Output<'spawn'>['statement'] | undefined;
      let place = -1;
      for (let row = 0; row < born.length; row++) {
        const { key, spawn } = born[row]!;
        if (spawn.statement !== statement) {
          statement = spawn.statement;
          place = statement.fields.findIndex(({ name }) => name === field.name);
        }
        if (place < 0) continue;
        const value = spawn.values[place]!;
        if (!isStorable(field.type, value)) {
          this.fault(table, field, key, value, statement.fields[place]!.at ?? statement.at);
        } else if (typeof value === 'number') batch[slot]![row] = value + 0;
        else if (field.type.kind === 'set') batch[slot]![row] = this.state.sets.store(value);
        else for (let lane = 0; lane < value.length; lane++) batch[slot + lane]![row] = value[lane]! + 0;
      }
    }
    return batch;
  }

  /** Past the limit on stored members, no set changes: rules keep the old ones, and spawns get empty ones. */
  private limitSets(): string[] {
    const { f64 } = this.state.arena;
    let members = 0;
    const columns: [Change, FieldLayout][] = [];
    for (const change of this.changes.values()) {
      for (const layout of change.table.layout.fields.values()) {
        if (layout.field.type.kind !== 'set') continue;
        columns.push([change, layout]);
        const handles = change.table.view((change.updated ? layout.nextSlot : undefined) ?? layout.slot);
        for (const handle of handles) members += f64[handle]!;
        for (const row of change.removedRows) members -= f64[handles[row]!]!;
        for (const handle of change.batch?.[layout.slot] ?? []) members += f64[handle]!;
      }
    }
    if (members <= LIMITS.setElements) return [];
    for (const [{ table, batch }, layout] of columns) {
      batch?.[layout.slot]!.fill(0);
      if (layout.nextSlot !== undefined) table.view(layout.nextSlot).set(table.view(layout.slot));
    }
    return [`Tick ${this.state.tick} would store ${members} set members; the limit is ${LIMITS.setElements}.`];
  }

  /** References to removed rows become null, and sets lose them. */
  private forgetRemoved(table: Table): void {
    const { arena, sets } = this.state;
    for (const { field, slot, lanes } of table.layout.fields.values()) {
      const element = 'element' in field.type ? field.type.element : field.type;
      const keys = element.kind === 'ref' ? this.changes.get(element.class)!.removedKeys : [];
      if (keys.length === 0) continue;
      const isRemoved = (key: number): boolean => search(keys, 0, keys.length, key) >= 0;
      // The first lane of a list is its size.
      for (let lane = field.type.kind === 'list' ? 1 : 0; lane < lanes; lane++) {
        for (let place = table.columns[slot + lane]!, end = place + table.count; place < end; place++) {
          const stored = arena.f64[place]!;
          if (stored === 0) continue;
          if (field.type.kind === 'set') sets.prune(stored, isRemoved);
          else if (isRemoved(stored)) arena.f64[place] = 0;
        }
      }
    }
  }
}

function keepOld(table: Table, { slot, nextSlot, lanes }: FieldLayout, rows: Int32Array): void {
  for (let lane = 0; lane < lanes && rows.length > 0; lane++) {
    const [old, next] = [table.view(slot + lane), table.view(nextSlot! + lane)];
    for (let i = 0; i < rows.length; i++) next[rows[i]!] = old[rows[i]!]!;
  }
}

function swapIn({ columns }: Table, { slot, nextSlot, lanes }: FieldLayout): void {
  if (nextSlot === undefined) return;
  for (let lane = 0; lane < lanes; lane++) {
    const old = columns[slot + lane]!;
    columns[slot + lane] = columns[nextSlot + lane]!;
    columns[nextSlot + lane] = old;
  }
}
