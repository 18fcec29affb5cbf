import { Scratch, type FloatColumn, type IndexedFunction, type RowLanes } from '@tercio/core';
import type { WorldState } from '@tercio/core/executor';
import type { CompiledFunctionIndex, Register } from '../loops/compiled.js';
import { WHOLE_TABLE } from '../terms/term.js';
import type { Machine } from './machine.js';

interface Kept {
  readonly scratch: Scratch;
  built?: { readonly build: unknown; readonly rows: RowLanes; readonly index: FloatColumn };
}

/**
 * The indices that plugins' functions keep over their rows. The rows themselves are compared in each tick, so no write,
 * restore or rollback can leave one stale. Calls with the same `build` and equal rows share one, in whatever phase.
 */
export class FunctionIndices {
  private readonly state: WorldState;
  private readonly machine: Machine;
  private readonly kept: Kept[] = [];
  private readonly holders = new Map<Register, Kept>();

  constructor(machine: Machine) {
    this.state = machine.state;
    this.machine = machine;
  }

  /**
   * A kernel leaves in the result `WHOLE_TABLE`, a set's handle plus one, or zero if no row needs the index. This replaces
   * that with the address of an index over those rows, and returns how many they are.
   */
  provide(compiled: CompiledFunctionIndex, result: Register): number {
    const { machine } = this;
    const set = machine.memory.f64[machine.get(result)]!;
    if (set === 0) return 0;
    const rows = this.rowsOf(compiled, set);
    const indexed = machine.functions[compiled.site]!;
    this.holders.delete(result);
    const kept =
      this.kept.find(({ built }) => built?.build === indexed.build && this.isSame(built.rows, rows)) ??
      this.build(indexed, rows);
    this.holders.set(result, kept);
    machine.memory.f64[machine.get(result)] = kept.built!.index;
    return rows.count;
  }

  /** Takes the place of an index that no result points to, so there are never more of them than results. */
  private build(indexed: IndexedFunction, rows: RowLanes): Kept {
    const { machine } = this;
    const held = new Set(this.holders.values());
    let kept = this.kept.find((each) => !held.has(each));
    if (!kept) this.kept.push((kept = { scratch: new Scratch(machine.memory) }));
    kept.built = undefined;
    kept.scratch.release();
    kept.built = machine.withScratch(kept.scratch, () => {
      const copy = { count: rows.count, lanes: rows.lanes.map((lane) => machine.copyOf(lane, rows.count)) };
      return { build: indexed.build, rows: copy, index: indexed.build(machine, copy) };
    });
    return kept;
  }

  private rowsOf({ table: name, slots }: CompiledFunctionIndex, set: number): RowLanes {
    const table = this.state.tables.get(name)!;
    const columns = slots.map((slot) => table.columns[slot]!);
    if (set === WHOLE_TABLE) return { count: table.count, lanes: columns };
    const rows = this.state.sets
      .read(set - 1)
      .map((key) => table.find(key))
      .filter((row) => row >= 0);
    const lanes = columns.map((column) => {
      const lane = this.machine.floats(rows.length);
      const { f64 } = this.machine.memory;
      for (let i = 0; i < rows.length; i++) f64[lane + i] = f64[column + rows[i]!]!;
      return lane;
    });
    return { count: rows.length, lanes };
  }

  private isSame(ours: RowLanes, theirs: RowLanes): boolean {
    const { i32 } = this.machine.memory;
    if (ours.count !== theirs.count || ours.lanes.length !== theirs.lanes.length) return false;
    return ours.lanes.every((lane, i) => {
      const [a, b] = [2 * lane, 2 * theirs.lanes[i]!];
      for (let word = 0; word < 2 * ours.count; word++) if (i32[a + word] !== i32[b + word]) return false;
      return true;
    });
  }
}
