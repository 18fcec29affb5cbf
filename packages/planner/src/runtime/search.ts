import {
  floatsAt,
  intsAt,
  type FloatColumn,
  type IndexMethod,
  type IndexProbes,
  type IndexRows,
  type IntColumn,
  type QueryShape,
  type QueryStatistics,
} from '@tercio/core';
import { INDEXED, IRREGULAR, IRREGULAR_WEIGHT, type CompiledSearch } from '../loops/compiled.js';
import type { Side } from '../plan/queries.js';
import { refine, type Groups, type GroupTable } from './groups.js';
import { KeptIndex } from './kept-index.js';
import type { Machine } from './machine.js';
import { lookUp, passes, shiftTags } from './passes.js';

/** One grouping of the rows, and the group that each probe picks in it for each side. */
export interface Pass {
  readonly level: number;
  readonly rows: IndexRows;
  readonly picks: readonly IntColumn[];
}

/** The level of the pass that ignores `!=`. */
export const MERGED = -1;
/** A smaller index is as quick to build again as to compare. */
const MIN_KEPT_ROWS = 64;

/** A column that is 0 for some probes and -1 for the rest. */
export type Mask = IntColumn;

/** One search in one tick: its rows and probes as columns, and their partitions. */
export class Search {
  readonly machine: Machine;
  readonly compiled: CompiledSearch;
  readonly rowCount: number;
  readonly probeCount: number;
  /** How many rows and probes take part. If either is zero, nothing else has been prepared. */
  readonly includedRows: number = 0;
  readonly activeProbes: number;
  readonly irregularProbes: number;
  /** The probes that plugins may be given, and those that they may not. */
  readonly regular: Mask;
  readonly irregular: Mask = 0;
  /**
   * How many passes cover `!=`. Number its values, and group rows by that number without its last `level` bits: the rows
   * that differ from a probe are then one sibling group at each level. Two teams need one pass, and eight need three.
   */
  levels = 1;
  private readonly kept: Map<string, KeptIndex>;
  private readonly active: Mask;
  private equal!: Groups & { readonly probeGroup: IntColumn };
  private tags: { readonly row: IntColumn; readonly probe: IntColumn; readonly count: number } | undefined;

  constructor(machine: Machine, compiled: CompiledSearch, kept: Map<string, KeptIndex>) {
    this.machine = machine;
    this.compiled = compiled;
    this.kept = kept;
    this.rowCount = machine.count(compiled.rowTable);
    this.probeCount = machine.count(compiled.probeTable);
    const tally = machine.fill(compiled.probes, this.probeCount);
    this.irregularProbes = Math.floor(tally / IRREGULAR_WEIGHT);
    this.activeProbes = (tally % IRREGULAR_WEIGHT) + this.irregularProbes;
    this.regular = this.active = machine.get(compiled.state.probe);
    if (this.activeProbes === 0) return;
    this.includedRows = machine.fill(compiled.rows, this.rowCount);
    if (this.includedRows === 0) return;
    // Plugins are promised finite coordinates.
    const areFinite = compiled.axes.every(({ finite, coordinate }) => finite || this.isFinite(machine.get(coordinate)));
    if (!areFinite) this.irregularProbes = this.activeProbes;
    if (this.irregularProbes > 0) {
      this.active = this.maskOf((state) => state === INDEXED || state === IRREGULAR);
      this.regular = this.maskOf((state) => state === INDEXED && areFinite);
      this.irregular = areFinite ? this.maskOf((state) => state === IRREGULAR) : this.active;
    }
    this.partition();
  }

  get probes(): IndexProbes {
    const { machine, compiled } = this;
    return {
      count: this.probeCount,
      low: compiled.axes.map(({ box }) => (box ? machine.get(box.low) : 0)),
      high: compiled.axes.map(({ box }) => (box ? machine.get(box.high) : 0)),
      centre: compiled.centre.map((register) => machine.get(register)),
      radiusSquared: compiled.radiusSquared === undefined ? 0 : machine.get(compiled.radiusSquared),
      skip: compiled.skip === undefined ? 0 : machine.get(compiled.skip),
    };
  }

  clearResults(): void {
    for (const { results } of this.compiled.loops) this.machine.clearResults(results, this.probeCount);
  }

  shape(picks: number, sums = 0, leasts = 0): QueryShape {
    const { axes, centre, boxed, skip } = this.compiled;
    return { axes: axes.length, roundAxes: centre.length, boxed, skips: skip !== undefined, sums, leasts, picks };
  }

  /** Builds an index over a pass's rows, or reuses an earlier tick's. `use` tells apart two indices over one pass. */
  build<Index>(
    method: IndexMethod<Index, never, unknown>,
    use: string,
    { level, rows, picks }: Pass,
    statistics: QueryStatistics,
  ): Index {
    const shape = this.shape(picks.length, rows.sums.length, rows.leasts.length);
    if (rows.count < MIN_KEPT_ROWS || shape.axes === 0)
      return method.build(this.machine, shape, { ...statistics, groups: rows.groups }, rows);
    const key = `${use} ${level}`;
    if (!this.kept.has(key)) this.kept.set(key, new KeptIndex(this.machine));
    return this.kept.get(key)!.build(method, shape, statistics, rows);
  }

  /** The pass at a level, for some of the probes. Its columns may be shared, so nothing may write to them. */
  pass(level: number, sides: readonly Side[], mask = this.regular): Pass {
    const { machine, equal, tags, rowCount, probeCount } = this;
    const coordinates = this.compiled.axes.map(({ coordinate }) => machine.get(coordinate));
    const pass = ({ group, count: groups }: Groups, picks: IntColumn[]): Pass => ({
      level,
      picks,
      rows: { count: rowCount, group, groups, coordinates, sums: [], leasts: [] },
    });
    const shift = (
      from: IntColumn,
      within: IntColumn,
      count: number,
      bits: number,
      flip: number,
      groups: number,
    ): IntColumn => {
      const group = machine.ints(count);
      machine.split(shiftTags, { group, tags: from, mask: within, count, level: bits, flip, groups });
      return group;
    };
    const outer =
      mask === this.active ? equal.probeGroup : shift(equal.probeGroup, mask, probeCount, 0, 0, equal.count);
    if (!tags || level === MERGED)
      return pass(
        equal,
        sides.map(() => outer),
      );
    const count = ((tags.count - 1) >> level) + 1;
    const rowTags = shift(tags.row, equal.group, rowCount, level, 0, count);
    const picks = sides.map((side) => shift(tags.probe, outer, probeCount, level, Number(side === 'other'), count));
    if (equal.count === 1) return pass({ group: rowTags, count }, picks);
    const asValues = (ints: IntColumn, length: number): FloatColumn => {
      const values = machine.floats(length);
      const { f64, i32 } = machine.memory;
      for (let i = 0; i < length; i++) f64[values + i] = i32[ints + i]!;
      return values;
    };
    const groups = refine(machine.scratch, equal.group, asValues(rowTags, rowCount), rowCount);
    return pass(
      groups,
      picks.map((pick) => this.lookUp(groups.table, outer, asValues(pick, probeCount), -1).group),
    );
  }

  private lookUp(
    table: GroupTable,
    outer: IntColumn,
    values: FloatColumn,
    absent: number,
  ): { group: IntColumn; anyAbsent: boolean } {
    const { machine, probeCount: count } = this;
    const slices = machine.threadsFor(count);
    const [group, anyAbsent] = [machine.ints(count), machine.ints(slices)];
    machine.split(lookUp, { group, table, outer, values, absent, anyAbsent, count }, slices);
    return { group, anyAbsent: machine.memory.i32.subarray(anyAbsent, anyAbsent + slices).includes(1) };
  }

  private partition(): void {
    const { machine, compiled, rowCount, active } = this;
    const included = machine.get(compiled.state.row);
    this.equal = { group: included, count: 1, probeGroup: active };
    for (const { row, probe } of compiled.keys) {
      const { group, count, table } = refine(machine.scratch, this.equal.group, machine.get(row), rowCount);
      this.equal = {
        group,
        count,
        probeGroup: this.lookUp(table, this.equal.probeGroup, machine.get(probe), -1).group,
      };
    }
    if (!compiled.split) return;
    const { group, count, table } = refine(machine.scratch, included, machine.get(compiled.split.row), rowCount);
    // A value that no row has gets the next number, whose own group is empty.
    const probes = this.lookUp(table, active, machine.get(compiled.split.probe), count);
    this.tags = { row: group, probe: probes.group, count };
    this.levels = Math.max(32 - Math.clz32(probes.anyAbsent ? count : count - 1), 1);
  }

  private maskOf(holds: (state: number) => boolean): Mask {
    const mask = this.machine.ints(this.probeCount);
    const [{ i32 }, state] = [this.machine.memory, this.machine.get(this.compiled.state.probe)];
    for (let probe = 0; probe < this.probeCount; probe++) i32[mask + probe] = holds(i32[state + probe]!) ? 0 : -1;
    return mask;
  }

  private isFinite(column: FloatColumn): boolean {
    const state = this.machine.get(this.compiled.state.row);
    return passes(this.machine.memory).areFinite(floatsAt(column), intsAt(state), this.rowCount) === 1;
  }
}
