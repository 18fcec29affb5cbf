import { search } from '../math/order.js';
import type { Arena, FloatColumn } from '../memory/arena.js';
import { laneCount, type Type } from '../program/types.js';
import { KEY_SLOT, READ_ONLY_SLOT, type TableLayout } from './layout.js';
import type { SetHeap } from './set-heap.js';
import { planSplice, scatter, shiftRuns } from './splice.js';
import type { Value } from './value.js';

/** Words before a column's first row. The last of them is zero, so row -1, which stands for null, reads as zero. */
export const COLUMN_PADDING = 8;
const MIN_CAPACITY = 8;
const NO_ROWS = new Int32Array();

/** Rows to insert: an array for each state slot, keys ascending. */
export type RowBatch = readonly Float64Array[];

export function flaggedRows(flags: Float64Array): number[] {
  const rows: number[] = [];
  for (let row = flags.indexOf(1); row >= 0; row = flags.indexOf(1, row + 1)) rows.push(row);
  return rows;
}

/** One class's rows in one world: columns of doubles, dense and in key order. */
export class Table {
  readonly layout: TableLayout;
  /** By slot. Growth and commits replace them. */
  readonly columns: FloatColumn[] = [];
  count = 0;
  private capacity = 0;
  /** Undefined from a change until they are next asked for. */
  private copies: Int32Array | undefined = NO_ROWS;
  private readonly arena: Arena;
  private readonly sets: SetHeap;

  constructor(layout: TableLayout, arena: Arena, sets: SetHeap) {
    this.layout = layout;
    this.arena = arena;
    this.sets = sets;
    this.reserve(1);
  }

  /** Ascending. The caller does not change it. */
  get readOnlyRows(): Int32Array {
    return (this.copies ??= new Int32Array(flaggedRows(this.view(READ_ONLY_SLOT))));
  }

  setReadOnly(row: number, isReadOnly: boolean): void {
    if (this.at(READ_ONLY_SLOT, row) === Number(isReadOnly)) return;
    this.arena.f64[this.columns[READ_ONLY_SLOT]! + row] = Number(isReadOnly);
    this.copies = undefined;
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
    if (type.kind !== 'list') return type.kind === 'set' ? this.sets.read(first) : first;
    const lanes = [first];
    for (let lane = 1, count = laneCount(type); lane < count; lane++) lanes.push(this.at(slot + lane, row));
    return lanes;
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
    if (this.count > 0 && keys[0]! <= this.at(KEY_SLOT, this.count - 1)) return this.splice(NO_ROWS, batch);
    this.reserve(this.count + keys.length);
    batch.forEach((values, slot) => this.arena.f64.set(values, this.columns[slot]! + this.count));
    this.count += keys.length;
    if (batch[READ_ONLY_SLOT]!.includes(1)) this.copies = undefined;
  }

  /** Deletes these rows, which are ascending. */
  delete(rows: ArrayLike<number>): void {
    if (rows.length > 0) this.splice(rows, this.newBatch(0));
  }

  /** `delete` and then `insert`, in which no row moves twice. */
  splice(rows: ArrayLike<number>, batch: RowBatch): void {
    if (rows.length + batch[KEY_SLOT]!.length === 0) return;
    const { places, runs, count } = planSplice(this.view(KEY_SLOT), rows, batch[KEY_SLOT]!);
    this.reserve(count);
    batch.forEach((values, slot) => {
      shiftRuns(this.arena.f64, this.columns[slot]!, runs);
      scatter(this.arena.f64, this.columns[slot]!, places, values);
    });
    this.count = count;
    if (this.copies?.length !== 0 || batch[READ_ONLY_SLOT]!.includes(1)) this.copies = undefined;
  }

  clear(): void {
    this.count = 0;
    this.copies = NO_ROWS;
  }
}
