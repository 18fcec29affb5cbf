import type { IndexProbes, IndexRows, IntColumn, QueryShape } from '@tercio/core';
import { INDEXED, IRREGULAR, LEFT_OUT, type CompiledSearch } from '../loops/compiled.js';
import type { Side } from '../plan/queries.js';
import { countEqual, lookUp, refine, type Groups } from './groups.js';
import type { Machine } from './machine.js';

/** One grouping of the rows, and the group that each probe picks in it for each side. */
export interface Pass {
  readonly rows: IndexRows;
  readonly picks: readonly IntColumn[];
}

/** The level of the pass that ignores `!=`. */
export const MERGED = -1;

/** One search in one tick: its rows and probes as columns, and their partitions. */
export class Search {
  readonly machine: Machine;
  readonly compiled: CompiledSearch;
  readonly rowCount: number;
  readonly probeCount: number;
  /** How many rows and probes take part. If either is zero, nothing else has been prepared. */
  includedRows = 0;
  activeProbes = 0;
  irregularProbes = 0;
  /**
   * How many passes cover `!=`. Number its values, and group rows by that number without its last `level` bits: the rows
   * that differ from a probe are then one sibling group at each level. Two teams need one pass, and eight need three.
   */
  levels = 1;
  private equal!: Groups & { readonly probeGroup: IntColumn };
  private tags: { readonly row: IntColumn; readonly probe: IntColumn; readonly count: number } | undefined;

  constructor(machine: Machine, compiled: CompiledSearch) {
    this.machine = machine;
    this.compiled = compiled;
    this.rowCount = machine.count(compiled.rowTable);
    this.probeCount = machine.count(compiled.probeTable);
    const { memory } = machine;
    machine.fill(compiled.probes, this.probeCount);
    this.activeProbes = this.probeCount - countEqual(memory, this.probeState, this.probeCount, LEFT_OUT);
    if (this.activeProbes === 0) return;
    machine.fill(compiled.rows, this.rowCount);
    this.includedRows = countEqual(memory, machine.get(compiled.state.row), this.rowCount, INDEXED);
    if (this.includedRows === 0) return;
    if (compiled.axes.some(({ finite, coordinate }) => !finite && !this.isFinite(machine.get(coordinate))))
      this.markIrregular();
    if (compiled.axes.length > 0)
      this.irregularProbes = countEqual(memory, this.probeState, this.probeCount, IRREGULAR);
    this.partition();
  }

  get probeState(): IntColumn {
    return this.machine.get(this.compiled.state.probe);
  }

  get probes(): IndexProbes {
    const { machine, compiled } = this;
    return {
      count: this.probeCount,
      low: compiled.axes.map(({ low }) => machine.get(low)),
      high: compiled.axes.map(({ high }) => machine.get(high)),
      centre: compiled.centre.map((register) => machine.get(register)),
      radiusSquared: compiled.radiusSquared === undefined ? 0 : machine.get(compiled.radiusSquared),
      skip: compiled.skip === undefined ? 0 : machine.get(compiled.skip),
    };
  }

  shape(picks: number, sums = 0, leasts = 0): QueryShape {
    const { axes, centre, boxed, skip } = this.compiled;
    return { axes: axes.length, roundAxes: centre.length, boxed, skips: skip !== undefined, sums, leasts, picks };
  }

  /** The pass at a level, for the probes in one state. */
  pass(level: number, sides: readonly Side[], state = INDEXED): Pass {
    const { machine, equal, tags, rowCount, probeCount } = this;
    const coordinates = this.compiled.axes.map(({ coordinate }) => machine.get(coordinate));
    const rows = (groups: Groups): IndexRows => ({
      count: rowCount,
      group: groups.group,
      groups: groups.count,
      coordinates,
      sums: [],
      leasts: [],
    });
    const outer = this.probesIn(state);
    if (!tags || level === MERGED) return { rows: rows(equal), picks: sides.map(() => outer) };
    const flips = sides.map((side) => Number(side === 'other'));
    if (equal.count === 1) {
      const count = ((tags.count - 1) >> level) + 1;
      const group = level === 0 ? tags.row : this.shifted(tags.row, equal.group, rowCount, level, 0, count);
      return {
        rows: rows({ group, count }),
        picks: flips.map((flip) => this.shifted(tags.probe, outer, probeCount, level, flip, count)),
      };
    }
    const asValues = (ints: IntColumn, count: number): number => {
      const values = machine.floats(count);
      machine.memory.f64.set(machine.memory.i32.subarray(ints, ints + count), values);
      return values;
    };
    const shifted = (from: IntColumn, within: IntColumn, count: number, flip: number): number =>
      asValues(this.shifted(from, within, count, level, flip, tags.count), count);
    const groups = refine(machine.scratch, equal.group, shifted(tags.row, equal.group, rowCount, 0), rowCount);
    const picks = flips.map((flip) =>
      lookUp(machine.scratch, groups.table, outer, shifted(tags.probe, outer, probeCount, flip), probeCount),
    );
    return { rows: rows(groups), picks };
  }

  /** Each tag's group at a level, or its sibling; -1 if there is no such group, or the entry is in no outer one. */
  private shifted(
    tags: IntColumn,
    outer: IntColumn,
    count: number,
    level: number,
    flip: number,
    groups: number,
  ): IntColumn {
    const result = this.machine.ints(count);
    const { i32 } = this.machine.memory;
    for (let i = 0; i < count; i++) {
      const group = (i32[tags + i]! >> level) ^ flip;
      i32[result + i] = group | (i32[outer + i]! >> 31) | ((groups - 1 - group) >> 31);
    }
    return result;
  }

  /** The group that each probe in this state has by `==`, and -1 for the others. */
  private probesIn(state: number): IntColumn {
    const { probeState, probeCount, equal } = this;
    const result = this.machine.ints(probeCount);
    const { i32 } = this.machine.memory;
    for (let i = 0; i < probeCount; i++)
      i32[result + i] = i32[equal.probeGroup + i]! | -Number(i32[probeState + i] !== state);
    return result;
  }

  private partition(): void {
    const { machine, compiled, rowCount, probeCount, probeState } = this;
    const { scratch } = machine;
    const everyRow = machine.get(compiled.state.row);
    const everyProbe = scratch.ints(probeCount);
    let { i32 } = machine.memory;
    for (let i = 0; i < probeCount; i++) i32[everyProbe + i] = -Number(i32[probeState + i] === LEFT_OUT);
    this.equal = { group: everyRow, count: 1, probeGroup: everyProbe };
    for (const { row, probe } of compiled.keys) {
      const groups = refine(scratch, this.equal.group, machine.get(row), rowCount);
      this.equal = {
        ...groups,
        probeGroup: lookUp(scratch, groups.table, this.equal.probeGroup, machine.get(probe), probeCount),
      };
    }
    if (!compiled.split) return;
    const { group, count, table } = refine(scratch, everyRow, machine.get(compiled.split.row), rowCount);
    const probe = lookUp(scratch, table, everyProbe, machine.get(compiled.split.probe), probeCount);
    // A value that no row has gets the next number, whose own group is empty.
    let greatest = count - 1;
    ({ i32 } = machine.memory);
    for (let i = 0; i < probeCount; i++)
      if ((i32[probe + i]! & ~i32[everyProbe + i]!) < 0) i32[probe + i] = greatest = count;
    this.tags = { row: group, probe, count };
    this.levels = Math.max(32 - Math.clz32(greatest), 1);
  }

  private isFinite(column: number): boolean {
    const { f64, i32 } = this.machine.memory;
    const state = this.machine.get(this.compiled.state.row);
    for (let row = 0; row < this.rowCount; row++)
      if (i32[state + row] === INDEXED && !Number.isFinite(f64[column + row])) return false;
    return true;
  }

  /** Plugins are promised finite coordinates. */
  private markIrregular(): void {
    const { i32 } = this.machine.memory;
    for (let place = this.probeState; place < this.probeState + this.probeCount; place++)
      if (i32[place] === INDEXED) i32[place] = IRREGULAR;
  }
}
