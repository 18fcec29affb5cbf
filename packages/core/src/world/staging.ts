import { TercioError, type DataPath } from '../errors.js';
import { LIMITS } from '../limits.js';
import { search } from '../math/order.js';
import { isKey, isRecord, show } from '../state/codec.js';
import { KEY_SLOT, READ_ONLY_SLOT } from '../state/layout.js';
import { itemsOf } from '../state/list.js';
import type { RowBatch, Table } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';

type Mode = 'load' | 'put' | 'write';
type HostRow = Readonly<Record<string, unknown>>;

interface StagedTable {
  readonly name: string;
  readonly table: Table;
  readonly rows: readonly HostRow[];
  /** In the order given; 0 until a keyless row has one. */
  readonly keys: Float64Array;
  sortedKeys?: Float64Array;
  batch?: RowBatch;
}

function refuse(path: DataPath, message: string): never {
  const place = path.map((part, i) => (typeof part === 'number' ? `[${part}]` : i > 0 ? `.${part}` : part)).join('');
  throw new TercioError(place ? `${place}: ${message}.` : `${message}.`, { code: 'data', path });
}

const pathOf = ({ name, table }: StagedTable, row: number): DataPath =>
  table.layout.definition.global ? [name] : [name, row];

function copyOf(table: Table, keys: Float64Array): RowBatch {
  const rows = Array.from(keys, (key) => table.find(key));
  const batch = table.newBatch(rows.length);
  batch.forEach((lane, slot) => {
    const column = table.view(slot);
    for (let i = 0; i < rows.length; i++) lane[i] = column[rows[i]!]!;
  });
  return batch;
}

/**
 * Rows from the host, checked whole before any reaches a table. To `load` is to add new rows whose references all hold;
 * to `put` is to insert or replace rows at given keys; to `write` is to change the host's own fields of present rows.
 */
export class Staging {
  private readonly state: WorldState;
  private readonly mode: Mode;
  private readonly staged = new Map<string, StagedTable>();
  private lastKey: number;

  constructor(state: WorldState, data: unknown, mode: Mode, readOnly = false) {
    this.state = state;
    this.mode = mode;
    this.lastKey = state.lastKey;
    if (!isRecord(data)) refuse([], `Expected an object with a list of rows for each class, but got ${show(data)}`);
    let total = state.rowCount;
    for (const [name, rows] of Object.entries(data)) {
      if (rows === undefined) continue;
      const staged = this.readKeys(name, rows);
      this.staged.set(name, staged);
      for (const key of staged.keys) if (staged.table.find(key) < 0) total++;
      if (total > LIMITS.rows) refuse([name], `a world holds at most ${LIMITS.rows} rows`);
    }
    this.assignKeys();
    for (const staged of this.staged.values()) staged.batch = this.readFields(staged, readOnly);
    this.limitSets();
    for (const { table, rows } of this.staged.values()) table.reserve(table.count + rows.length);
  }

  apply(): void {
    for (const { table, batch } of this.staged.values()) table.insert(batch!);
    this.state.lastKey = this.lastKey;
  }

  private readKeys(name: string, data: unknown): StagedTable {
    const table = this.state.tables.get(name);
    if (!table)
      refuse([name], `there is no such class; the game has ${[...this.state.tables.keys()].join(', ') || 'none'}`);
    if (table.layout.definition.global) {
      if (!isRecord(data)) refuse([name], `expected one object, as this is a global, but got ${show(data)}`);
      return { name, table, rows: [data], keys: new Float64Array(1) };
    }
    if (!Array.isArray(data)) refuse([name], `expected a list of rows, but got ${show(data)}`);
    if (data.length > LIMITS.rows) refuse([name], `a world holds at most ${LIMITS.rows} rows, but got ${data.length}`);
    const keys = new Float64Array(data.length);
    for (let i = 0; i < data.length; i++) {
      const row: unknown = data[i];
      if (!isRecord(row)) refuse([name, i], `expected an object, but got ${show(row)}`);
      const { key } = row;
      if (key === undefined && this.mode === 'load') continue;
      if (!isKey(key))
        refuse([name, i, 'key'], `expected a whole number from 1 to ${LIMITS.key}, but got ${show(key)}`);
      if (this.mode === 'load' && key <= this.state.lastKey) {
        refuse(
          [name, i, 'key'],
          `keys are never reused, and those up to ${this.state.lastKey} are spent, but got ${key}`,
        );
      }
      if (this.mode === 'write' && table.find(key) < 0) refuse([name, i, 'key'], `no ${name} has key ${key}`);
      keys[i] = key;
      this.lastKey = Math.max(this.lastKey, key);
    }
    return { name, table, rows: data as HostRow[], keys };
  }

  private assignKeys(): void {
    const classes = [...this.staged.values()].filter(({ table }) => !table.layout.definition.global);
    const all = new Float64Array(classes.reduce((total, { keys }) => total + keys.length, 0));
    let filled = 0;
    for (const staged of classes) {
      const { name, keys } = staged;
      const others = [...this.state.tables.values()].filter((table) => table !== staged.table);
      keys.forEach((key, i) => {
        if (key === 0 && this.lastKey >= LIMITS.key) refuse([name, i], `no key is left after ${LIMITS.key}`);
        if (key === 0) keys[i] = ++this.lastKey;
        const owner = this.mode === 'put' && others.find((table) => table.find(key) >= 0);
        if (owner) refuse([name, i, 'key'], `key ${key} belongs to a ${owner.layout.definition.name}`);
      });
      staged.sortedKeys = keys.slice().sort();
      all.set(keys, filled);
      filled += keys.length;
    }
    const duplicate = all.sort().find((key, i) => i > 0 && key === all[i - 1]);
    if (duplicate === undefined) return;
    const users = classes.flatMap(({ name, keys }) =>
      [...keys.keys()].filter((i) => keys[i] === duplicate).map((i) => [name, i] as const),
    );
    refuse([...users[1]!, 'key'], `duplicate key ${duplicate}, which ${users[0]![0]}[${users[0]![1]}] already has`);
  }

  private defaults(table: Table, sortedKeys: Float64Array, readOnly: boolean): RowBatch {
    const { fields, definition } = table.layout;
    const batch = table.newBatch(sortedKeys.length);
    batch[KEY_SLOT]!.set(sortedKeys);
    batch[READ_ONLY_SLOT]!.fill(Number(readOnly));
    for (const { field, slot, lanes } of fields.values()) {
      // A global is already there, and a load changes only what it names.
      const initial =
        definition.global && this.mode === 'load' ? table.read(field.type, slot, 0) : this.state.codec.defaultOf(field);
      const defaults = table.lanesOf(field.type, initial);
      for (let lane = 0; lane < lanes; lane++) batch[slot + lane]!.fill(defaults[lane]!);
    }
    return batch;
  }

  private readFields(staged: StagedTable, readOnly: boolean): RowBatch {
    const { name, table, rows, keys, sortedKeys = keys } = staged;
    const { fields, definition } = table.layout;
    const batch = this.mode === 'write' ? copyOf(table, sortedKeys) : this.defaults(table, sortedKeys, readOnly);
    rows.forEach((row, i) => {
      const place = sortedKeys[i] === keys[i] ? i : search(sortedKeys, 0, sortedKeys.length, keys[i]!);
      for (const property of Object.keys(row)) {
        if (row[property] === undefined || (property === 'key' && !definition.global)) continue;
        const layout = fields.get(property);
        if (!layout) {
          refuse(
            [...pathOf(staged, i), property],
            `${name} has no such state field; it has ${table.layout.declared.join(', ') || 'none'}`,
          );
        }
        const { type, host } = layout.field;
        if (this.mode === 'write' && !host)
          refuse(
            [...pathOf(staged, i), property],
            'the host does not own this field; declare it `host`, or send a command',
          );
        const value = this.state.codec.parse(type, row[property]);
        if (typeof value === 'string') refuse([...pathOf(staged, i), property], value);
        const element = 'element' in type ? type.element : type;
        if (element.kind === 'ref' && this.mode !== 'put') {
          const keys = type.kind === 'list' ? itemsOf(type, value) : [value];
          const dangling = keys.flat().find((key) => key !== 0 && !this.exists(element.class, key));
          if (dangling)
            refuse([...pathOf(staged, i), property], `dangling reference: no ${element.class} has key ${dangling}`);
        }
        table.lanesOf(type, value).forEach((lane, j) => (batch[layout.slot + j]![place] = lane));
      }
    });
    return batch;
  }

  private exists(name: string, key: number): boolean {
    const keys = this.staged.get(name)?.sortedKeys ?? [];
    return search(keys, 0, keys.length, key) >= 0 || this.state.tables.get(name)!.find(key) >= 0;
  }

  private limitSets(): void {
    const { f64 } = this.state.arena;
    let members = 0;
    for (const { table, slot } of this.state.columnsOf('set')) {
      const staged = this.staged.get(table.layout.definition.name);
      for (const handle of table.view(slot)) members += f64[handle]!;
      for (const handle of staged?.batch![slot] ?? []) members += f64[handle]!;
      for (const key of staged?.keys ?? []) members -= f64[table.at(slot, table.find(key))]!;
    }
    if (members > LIMITS.setElements)
      refuse([], `Sets would hold ${members} members; the limit is ${LIMITS.setElements}`);
  }
}
