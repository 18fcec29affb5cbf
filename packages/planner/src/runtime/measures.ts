import { floatsAt, intsAt, type FloatColumn, type IntColumn, type Memory } from '@tercio/core';
import { compareNumbers, ExactSum, roundTerm, SMALL_TOTAL, TERM_SCALE } from '@tercio/core/executor';
import type { Machine } from './machine.js';
import { passes, roundTerms } from './passes.js';

// Plugins add plain doubles and compare plain numbers. These functions make any column fit for that, and undo it after.

/** A sum's terms as columns that each total exactly. The total of a lane counts `unit`s; a NaN unit counts bad terms. */
export type Lanes = readonly { readonly column: FloatColumn; readonly unit: number }[];

/** Beyond this a lane's total times its unit could overflow. */
const MAX_TERM = 1e290;
/** Half of what doubles hold exactly, so that a plugin may also subtract two totals. */
const EXACT_BITS = 52;

/** Rounds the terms, and returns whether one lane can hold them. */
function roundInto(
  machine: Machine,
  terms: FloatColumn,
  values: FloatColumn,
  state: IntColumn,
  count: number,
): boolean {
  const slices = machine.threadsFor(count);
  const totals = machine.floats(slices);
  machine.split(roundTerms, { terms, values, state, totals, count }, slices);
  const total = machine.memory.f64.subarray(totals, totals + slices).reduce((a, b) => a + b);
  // The margin covers the rounding of the terms, and of this total.
  return total + count / TERM_SCALE < SMALL_TOTAL - 16;
}

/** Undefined if a term is too great even for many lanes. */
export function toLanes(machine: Machine, values: FloatColumn, group: IntColumn, count: number): Lanes | undefined {
  const { memory } = machine;
  const rest = machine.floats(count);
  if (roundInto(machine, rest, values, group, count)) return [{ column: rest, unit: 1 }];
  const lanes: Lanes[number][] = [];
  const addLane = (unit: number, part: (row: number) => number): void => {
    const mark = machine.scratch.mark();
    const column = machine.floats(count);
    let isUsed = false;
    for (let row = 0; row < count; row++) isUsed = (memory.f64[column + row] = part(row)) !== 0 || isUsed;
    if (isUsed) lanes.push({ column, unit });
    else machine.scratch.release(mark);
  };
  let greatest = 0;
  addLane(NaN, (row) => {
    const term = memory.i32[group + row]! < 0 ? 0 : roundTerm(memory.f64[values + row]!);
    greatest = Math.max(greatest, Math.abs((memory.f64[rest + row] = term || 0)));
    return Number(term !== term);
  });
  if (greatest > MAX_TERM) return undefined;
  const width = Number(1n << BigInt(EXACT_BITS - (32 - Math.clz32(count))));
  const units = [1 / TERM_SCALE];
  while (units[0]! * width <= greatest) units.unshift(units[0]! * width);
  for (const unit of units.slice(0, -1)) {
    addLane(unit, (row) => {
      const whole = Math.trunc(memory.f64[rest + row]! / unit) + 0;
      memory.f64[rest + row]! -= whole * unit;
      return whole;
    });
  }
  return [{ column: rest, unit: 1 }, ...lanes];
}

/** Joins each probe's lane totals into the first of them, rounding once. */
export function fromLanes({ f64 }: Memory, lanes: Lanes, totals: readonly FloatColumn[], count: number): void {
  if (lanes.length === 1) return;
  const [first, second] = totals as [number, number];
  for (let probe = 0; probe < count; probe++) {
    if (lanes.length === 2) {
      if (f64[second + probe] !== 0) f64[first + probe]! += f64[second + probe]! * lanes[1]!.unit;
      continue;
    }
    const sum = new ExactSum();
    lanes.forEach(({ unit }, lane) => f64[totals[lane]! + probe] !== 0 && sum.add(f64[totals[lane]! + probe]! * unit));
    f64[first + probe] = sum.value;
  }
}

/**
 * A column whose least is the wanted row. To a plugin NaN means that a row is masked out, so if a real value is NaN, every
 * value is replaced by its place in the order: with NaN first for MIN, and last for ARGMIN.
 */
export function toLeasts(
  machine: Machine,
  values: FloatColumn,
  mask: FloatColumn | undefined,
  group: IntColumn,
  count: number,
  nanFirst: boolean,
): FloatColumn {
  const column = machine.floats(count);
  const { f64, i32 } = machine.memory;
  const counts = (row: number): boolean => i32[group + row]! >= 0 && (mask === undefined || f64[mask + row] !== 0);
  const inputs = [floatsAt(values), intsAt(group), floatsAt(mask ?? 0)];
  if (!passes(machine.memory).maskValues(...inputs, count, floatsAt(column))) return column;
  const rows = Array.from({ length: count }, (_, row) => row).filter(counts);
  rows.sort((a, b) => compareNumbers(f64[values + a]!, f64[values + b]!));
  rows.forEach((row, place) => (f64[column + row] = nanFirst && Number.isNaN(f64[values + row]) ? -1 : place));
  return column;
}
