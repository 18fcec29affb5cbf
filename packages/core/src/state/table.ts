import { search } from '../math/order.js';
import type { Arena, FloatColumn } from '../memory/arena.js';
import { laneCount, type Type } from '../program/types.js';
import { KEY_SLOT, READ_ONLY_SLOT, type TableLayout } from './layout.js';
import type { SetHeap } from './set-heap.js';
import type { Value } from './value.js';

/** Words before a column's first row. The last of them is zero, so row -1, which stands for null, reads as zero. */
export const COLUMN_PADDING = 8;
const MIN_CAPACITY = 8;

/** Rows to insert: an array for each state slot, keys ascending. */
export type RowBatch = readonly Float64Array[];

/** One class's rows in one world: columns of doubles, dense and in key order. */
export class Table {
  readonly layout: TableLayout;
  /** By slot. Growth and commits replace them. */
  readonly columns: FloatColumn[] = [];
  count = 0;
  readOnlyCount = 0;
  private capacity = 0;
  private readonly arena: Arena;
  private readonly sets: SetHeap;

  constructor(layout: TableLayout, arena: Arena, sets: SetHeap) {
    this.layout = layout;
    this.arena = arena;
    this.sets = sets;
    this.reserve(1);
  }

  /** A view of one column, good until the arena next grows. */
  view(slot: number): Float64Array {
    return this.arena.f64.subarray(this.columns[slot], this.columns[slot]! + this.count);
  }

  at(slot: number, row: number): number {
    return this.arena.f64[this.columns[slot]! + row]!;
  }

  /** The row with this key, or -1. */
  find(key: number): number {
    const { f64 } = this.arena;
    const keys = this.columns[KEY_SLOT]!;
    // Keys rise by at least 1 a row, so this is the furthest that the row can be, and where it is if there are no gaps.
    const furthest = Math.min(key - f64[keys]!, this.count - 1);
    if (!(furthest >= 0)) return -1;
    if (f64[keys + furthest] === key) return furthest;
    const place = search(f64, keys, keys + Math.floor(furthest), key);
    return place < 0 ? -1 : place - keys;
  }

  read(type: Type, slot: number, row: number): Value {
    const first = this.at(slot, row);
    if (type.kind === 'vec2') return [first, this.at(slot + 1, row)];
    if (type.kind === 'vec3') return [first, this.at(slot + 1, row), this.at(slot + 2, row)];
    if (type.kind === 'list') return Array.from({ length: laneCount(type) }, (_, lane) => this.at(slot + lane, row));
    return type.kind === 'set' ? this.sets.read(first) : first;
  }

  /** What the columns hold for a value. */
  lanesOf(type: Type, value: Value): readonly number[] {
    if (typeof value === 'number') return [value + 0];
    return type.kind === 'set' ? [this.sets.store(value)] : value.map((lane) => lane + 0);
  }

  write(type: Type, slot: number, row: number, value: Value): void {
    this.lanesOf(type, value).forEach((lane, i) => (this.arena.f64[this.columns[slot + i]! + row] = lane));
  }

  newBatch(count: number): RowBatch {
    return Array.from({ length: this.layout.stateSlots }, () => new Float64Array(count));
  }

  /** Makes room for this many rows, so that `insert` cannot fail. It keeps every column's contents. */
  reserve(count: number): void {
    if (count <= this.capacity) return;
    const { arena, columns } = this;
    const capacity = Math.max(count, Math.ceil(this.capacity * 1.5), MIN_CAPACITY);
    for (let slot = 0; slot < this.layout.slots; slot++) {
      const column = arena.allocate(COLUMN_PADDING + capacity) + COLUMN_PADDING;
      arena.f64[column - 1] = 0;
      const old = columns[slot];
      if (old !== undefined) {
        arena.f64.copyWithin(column, old, old + this.count);
        arena.free(old - COLUMN_PADDING);
      }
      columns[slot] = column;
    }
    this.capacity = capacity;
  }

  /** Adds rows, and replaces those whose keys are here already. */
  insert(batch: RowBatch): void {
    const keys = batch[KEY_SLOT]!;
    if (keys.length === 0) return;
    const appends = this.count === 0 || keys[0]! > this.at(KEY_SLOT, this.count - 1);
    if (appends) {
      this.reserve(this.count + keys.length);
      batch.forEach((values, slot) => this.arena.f64.set(values, this.columns[slot]! + this.count));
      this.count += keys.length;
    } else this.merge(batch);
    if (this.readOnlyCount > 0 || batch[READ_ONLY_SLOT]!.includes(1)) this.countReadOnly();
  }

  /** Deletes these rows, which are ascending. */
  delete(rows: readonly number[]): void {
    if (rows.length === 0) return;
    const { f64 } = this.arena;
    for (let slot = 0; slot < this.layout.stateSlots; slot++) {
      const column = this.columns[slot]!;
      for (let i = 0; i < rows.length; i++) {
        f64.copyWithin(column + rows[i]! - i, column + rows[i]! + 1, column + (rows[i + 1] ?? this.count));
      }
    }
    this.count -= rows.length;
    if (this.readOnlyCount > 0) this.countReadOnly();
  }

  clear(): void {
    this.count = this.readOnlyCount = 0;
  }

  /** Call it after writing READ_ONLY_SLOT directly. */
  countReadOnly(): void {
    const flags = this.view(READ_ONLY_SLOT);
    let total = 0;
    for (let row = 0; row < flags.length; row++) total += flags[row]!;
    this.readOnlyCount = total;
  }

  /** The old rows move in whole runs, and only those after a new row move at all. */
  private merge(batch: RowBatch): void {
    const keys = batch[KEY_SLOT]!;
    const oldKeys = this.view(KEY_SLOT);
    const places = new Int32Array(keys.length);
    /** For each new row, the first old one after it. */
    const gaps: number[] = [];
    for (let i = 0, old = 0; i < keys.length; i++) {
      while (old < oldKeys.length && oldKeys[old]! < keys[i]!) old++;
      places[i] = old + gaps.length;
      if (old === oldKeys.length || oldKeys[old] !== keys[i]) gaps.push(old);
    }
    this.reserve(this.count + gaps.length);
    const { f64 } = this.arena;
    batch.forEach((values, slot) => {
      const column = this.columns[slot]!;
      for (let i = gaps.length - 1, end = this.count; i >= 0; end = gaps[i--]!)
        if (gaps[i]! < end) f64.copyWithin(column + gaps[i]! + i + 1, column + gaps[i]!, column + end);
      for (let i = 0; i < places.length; i++) f64[column + places[i]!] = values[i]!;
    });
    this.count += gaps.length;
  }
}
