import { ExactSum, roundTerm, SMALL_TERM, SMALL_TOTAL } from '../math/exact-sum.js';
import { ascending, compareOrders, product, toSet } from '../math/order.js';
import type { Arena } from '../memory/arena.js';
import { fillFloats } from '../memory/fill.js';
import type { ListType } from '../program/types.js';
import type { EffectLayout } from '../state/layout.js';
import { itemsOf, listOf } from '../state/list.js';
import type { Table } from '../state/table.js';
import type { Value } from '../state/value.js';

const COLUMNAR_COMBINERS = ['sum', 'avg', 'min', 'max', 'and', 'or'];

/** What one row's effect has been given so far, in a form that another store can take in. */
export interface Contribution {
  readonly count: number;
  /** Values that combine to the partial result. There may be more or fewer than `count`. */
  readonly values: readonly Value[];
  /** For ARGMIN and ARGMAX: the rank, negated for ARGMAX, and then the place in source order. */
  readonly order?: readonly number[];
  /** For APPEND: the same, for each value. */
  readonly orders?: readonly (readonly number[])[];
}

/**
 * One effect of one table during a tick, and its ⊕. Kernels write the columns themselves where a value fits them (see
 * `EffectLayout`), and call `give` for the rest.
 */
export class EffectStore {
  readonly layout: EffectLayout;
  private readonly table: Table;
  private readonly arena: Arena;
  private readonly fallback: Value;
  /** By row: for each lane of a sum, the part that would make the column inexact. */
  private readonly overflow = new Map<number, ExactSum[]>();
  /** By row: a product's factors or a union's members, which can only be combined once all are in. */
  private readonly pending = new Map<number, number[]>();
  /** By row: the lists given to an APPEND. */
  private readonly appended = new Map<number, { value: Value; order: readonly number[] }[]>();

  constructor(layout: EffectLayout, table: Table, arena: Arena, fallback: Value) {
    this.layout = layout;
    this.table = table;
    this.arena = arena;
    this.fallback = fallback;
  }

  clear(): void {
    const { table, layout } = this;
    for (let slot = layout.countSlot; slot < layout.countSlot + layout.slots; slot++) {
      fillFloats(this.arena.f64, 0, table.columns[slot]!, table.count);
    }
    if (this.overflow.size > 0) this.overflow.clear();
    if (this.pending.size > 0) this.pending.clear();
    if (this.appended.size > 0) this.appended.clear();
  }

  /** Whether the count and the lanes hold all that has been given, so that they can be sent as columns. */
  get isColumnar(): boolean {
    return this.overflow.size === 0 && COLUMNAR_COMBINERS.includes(this.layout.effect.combiner);
  }

  /** Takes back all that one row has been given. */
  forget(row: number): void {
    const { countSlot, slots } = this.layout;
    for (let slot = countSlot; slot < countSlot + slots; slot++) this.set(slot, row, 0);
    for (const byRow of [this.overflow, this.pending, this.appended]) byRow.delete(row);
  }

  /** `order` is as in `Contribution`. `count` is how many given values this one stands for. */
  give(row: number, value: Value, order: readonly number[] = [], count = 1): void {
    const { table } = this;
    const { effect, slot, countSlot } = this.layout;
    const isFirst = table.at(countSlot, row) === 0;
    switch (effect.combiner) {
      case 'sum':
      case 'avg':
        (typeof value === 'number' ? [value] : value).forEach((term, lane) => this.addTerm(row, lane, term));
        break;
      case 'min':
      case 'and':
        this.set(slot, row, Math.min(value as number, isFirst ? Infinity : table.at(slot, row)) + 0);
        break;
      case 'max':
      case 'or':
        this.set(slot, row, Math.max(value as number, isFirst ? -Infinity : table.at(slot, row)) + 0);
        break;
      case 'product':
      case 'gather':
      case 'union': {
        const values = this.pending.get(row) ?? [];
        this.pending.set(row, values);
        for (const member of typeof value === 'number' ? [value] : value) values.push(member);
        break;
      }
      case 'append':
        if (!this.appended.get(row)?.push({ value, order })) this.appended.set(row, [{ value, order }]);
        break;
      case 'argmin':
      case 'argmax':
        if (!isFirst && compareOrders(order, this.orderOf(row)) >= 0) break;
        table.write(effect.type, slot, row, value);
        for (let i = 0; i < 3 + this.layout.depth; i++) this.set(this.layout.orderSlot + i, row, order[i] ?? 0);
    }
    this.set(countSlot, row, table.at(countSlot, row) + count);
  }

  contribution(row: number): Contribution | undefined {
    const { effect, slot, countSlot } = this.layout;
    const count = this.table.at(countSlot, row);
    if (count === 0) return undefined;
    if (effect.combiner === 'product') return { count, values: [...this.pending.get(row)!] };
    if (effect.combiner === 'union') return { count, values: [toSet(this.pending.get(row)!)] };
    if (effect.combiner === 'gather') return { count, values: [[...this.pending.get(row)!]] };
    const given = this.appended.get(row);
    if (given) return { count, values: given.map(({ value }) => value), orders: given.map(({ order }) => order) };
    const value = this.table.read(effect.type, slot, row);
    if (effect.combiner === 'argmin' || effect.combiner === 'argmax') {
      return { count, values: [value], order: this.orderOf(row) };
    }
    const inLane = (term: number, lane: number): Value =>
      typeof value === 'number' ? term : value.map((_, other) => (other === lane ? term : 0));
    const rest = (this.overflow.get(row) ?? []).flatMap((sum, lane) => sum.terms().map((term) => inLane(term, lane)));
    return { count, values: [value, ...rest] };
  }

  merge(row: number, { count, values, order, orders }: Contribution): void {
    values.forEach((value, i) => this.give(row, value, orders?.[i] ?? order, i === 0 ? count : 0));
  }

  /** Turns the partial results into the values that rules read. */
  combine(): void {
    const { table } = this;
    const { effect, slot, countSlot, lanes } = this.layout;
    for (const [row, sums] of this.overflow) {
      sums.forEach((sum, lane) => this.set(slot + lane, row, sum.add(table.at(slot + lane, row)).value));
    }
    for (const [row, values] of this.pending) {
      const merge = effect.combiner === 'union' ? toSet : effect.combiner === 'gather' ? ascending : product;
      table.write(effect.type, slot, row, merge(values));
    }
    for (const [row, given] of this.appended) {
      const type = effect.type as ListType;
      const items = given.sort((a, b) => compareOrders(a.order, b.order)).flatMap(({ value }) => itemsOf(type, value));
      table.write(type, slot, row, listOf(type, items));
    }
    const fallbacks = table.lanesOf(effect.type, this.fallback);
    for (let lane = 0; lane < lanes; lane++) {
      const [counts, column] = [table.columns[countSlot]!, table.columns[slot + lane]!];
      if (effect.combiner === 'avg') divide(this.arena.f64, column, counts, table.count);
      if (fallbacks[lane] !== 0) fillUngiven(this.arena.f64, column, counts, table.count, fallbacks[lane]!);
    }
  }

  private set(slot: number, row: number, value: number): void {
    this.arena.f64[this.table.columns[slot]! + row] = value;
  }

  private orderOf(row: number): number[] {
    return Array.from({ length: 3 + this.layout.depth }, (_, i) => this.table.at(this.layout.orderSlot + i, row));
  }

  private addTerm(row: number, lane: number, value: number): void {
    const { slot, lanes } = this.layout;
    const total = this.table.at(slot + lane, row);
    if (Math.abs(value) < SMALL_TERM && Math.abs(total) < SMALL_TOTAL) {
      this.set(slot + lane, row, total + roundTerm(value));
      return;
    }
    const sums = this.overflow.get(row) ?? Array.from({ length: lanes }, () => new ExactSum());
    this.overflow.set(row, sums);
    sums[lane]!.add(value);
  }
}

function divide(f64: Float64Array, column: number, counts: number, rows: number): void {
  for (let row = 0; row < rows; row++) {
    const count = f64[counts + row]!;
    if (count > 1) f64[column + row]! /= count;
  }
}

function fillUngiven(f64: Float64Array, column: number, counts: number, rows: number, value: number): void {
  for (let row = 0; row < rows; row++) if (f64[counts + row] === 0) f64[column + row] = value;
}
