import {
  laneCount,
  Scratch,
  type ColumnLanes,
  type FloatColumn,
  type FunctionArgument,
  type FunctionParameter,
  type Type,
} from '@tercio/core';
import { COLUMN_PADDING, KEY_SLOT, type WorldState } from '@tercio/core/executor';
import type { PluginCall } from '../lower/expressions.js';
import { WHOLE_TABLE } from '../terms/term.js';

/** How many different sets of rows are remembered for each parameter, such as the doors that each team may not pass. */
const KEPT_SETS = 8;

/** Reads one argument from the lanes that a kernel pushed, beginning at `at`. */
type Reader = (lanes: readonly number[], at: number) => FunctionArgument;

interface KeptRows {
  /** The set that these rows were last met as, and in which phase. */
  handle: number;
  phase: number;
  /** What the records were made from. */
  readonly columns: readonly Float64Array[] | undefined;
  readonly records: FunctionArgument;
}

function isSame(a: readonly number[], b: readonly number[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return true;
}

/** State holds no NaN and no -0. */
function isSameColumn(a: Float64Array, b: Float64Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

const lanesIn = (types: readonly Type[]): number => types.reduce((total, type) => total + laneCount(type), 0);

/** A set's handle and a string's number can come to mean something else between ticks. */
const isPlain = (type: Type): boolean => type.kind !== 'set' && type.kind !== 'string';

/**
 * Calls plugins' functions for one world's kernels. An array argument is made once and passed again while it would be
 * equal, which lets a plugin keep its work on it. Within a phase, a handle means one set and no row changes.
 */
export class PluginCalls {
  private readonly state: WorldState;
  private readonly sites: { readonly lanes: number[]; readonly run: (lanes: readonly number[]) => unknown }[];
  /** Holds the results for whole tables, for a phase. */
  private readonly scratch: Scratch;
  private readonly keptRows = new Map<string, KeptRows[]>();
  private phase = 0;

  constructor(state: WorldState, calls: readonly PluginCall[]) {
    this.state = state;
    this.scratch = new Scratch(state.arena);
    this.sites = calls.map((call) => ({
      lanes: new Array<number>(lanesIn(call.types)).fill(NaN),
      run: call.table === undefined ? this.siteOf(call) : this.wholeSiteOf(call),
    }));
  }

  beginPhase(): void {
    this.phase++;
    this.scratch.release();
  }

  /** Reads the arguments' lanes from `values` on, and writes the result's over them. */
  call(site: number, values: FloatColumn): void {
    const { arena } = this.state;
    const { lanes, run } = this.sites[site]!;
    for (let i = 0; i < lanes.length; i++) lanes[i] = arena.f64[values + i]!;
    const result = run(lanes);
    if (!Array.isArray(result)) arena.f64[values] = Number(result);
    else for (let i = 0; i < result.length; i++) arena.f64[values + i] = result[i] as number;
  }

  private siteOf({ name, types }: PluginCall): (lanes: readonly number[]) => unknown {
    const plugin = this.state.functions.get(name)!;
    const readers = plugin.parameters.map((parameter, i) => this.readerOf(parameter, types[i]!));
    const starts = types.map((_, i) => lanesIn(types.slice(0, i)));
    // A vector's lanes may be asked for in different branches.
    return this.repeating((lanes) => plugin.evaluate(readers.map((read, i) => read(lanes, starts[i]!))));
  }

  /** The first lane is the column that marks the members. Each result is the address of a column's entry for null. */
  private wholeSiteOf({ name, types, table: tableName }: PluginCall): (lanes: readonly number[]) => number[] {
    const { arena, functions, tables } = this.state;
    const plugin = functions.get(name)!;
    const table = tables.get(tableName!)!;
    const others = plugin.parameters.slice(2).map((parameter, i) => ({
      read: parameter.kind === 'column' ? undefined : this.readerOf(parameter, types[i + 1]!),
      start: lanesIn(types.slice(0, i + 1)),
      end: lanesIn(types.slice(0, i + 2)),
    }));
    return this.repeating((lanes) => {
      const { count } = table;
      const view = (column: FloatColumn): Float64Array => arena.f64.subarray(column, column + count);
      const marks = view(lanes[0]!);
      const rows = marks.includes(0) ? [...marks.keys()].filter((row) => marks[row] !== 0) : undefined;
      const ofMembers = (column: FloatColumn): Float64Array => {
        if (!rows) return view(column);
        const [all, some] = [view(column), new Float64Array(rows.length)];
        for (let i = 0; i < rows.length; i++) some[i] = all[rows[i]!]!;
        return some;
      };
      // These come first, since making room may empty the views.
      const results = Array.from({ length: laneCount(plugin.returns) }, () =>
        this.scratch.floats(COLUMN_PADDING + count),
      );
      const args = others.map(({ read, start, end }): FunctionArgument | ColumnLanes =>
        read ? read(lanes, start) : lanes.slice(start, end).map(ofMembers),
      );
      const values = plugin.evaluateAll!(ofMembers(table.columns[KEY_SLOT]!), args);
      return results.map((block, lane) => {
        const column = block + COLUMN_PADDING;
        arena.f64.fill(0, block, rows ? column + count : column);
        if (!rows) arena.f64.set(values[lane]!, column);
        else rows.forEach((row, i) => (arena.f64[column + row] = values[lane]![i]!));
        return column - 1;
      });
    });
  }

  /** Gives the last result again for the same lanes in the same phase. */
  private repeating<Result>(compute: (lanes: readonly number[]) => Result): (lanes: readonly number[]) => Result {
    let last: { phase: number; lanes: readonly number[]; result: Result } | undefined;
    return (lanes) => {
      if (last?.phase !== this.phase || !isSame(last.lanes, lanes))
        last = { phase: this.phase, lanes: [...lanes], result: compute(lanes) };
      return last.result;
    };
  }

  private readerOf(parameter: FunctionParameter, type: Type): Reader {
    const { state } = this;
    const width = laneCount(type);
    if (parameter.kind === 'rows') return this.rowsReader(parameter, type);
    if (parameter.kind !== 'column' && type.kind !== 'set') {
      return (lanes, at) => state.argument(parameter, type, width === 1 ? lanes[at]! : lanes.slice(at, at + width));
    }
    const read = this.repeating((handles) => {
      const { f64 } = state.arena;
      const values: number[] = [];
      for (let i = 1; i <= f64[handles[0]!]!; i++) for (const handle of handles) values.push(f64[handle + i]!);
      return state.argument(parameter, type, values);
    });
    return (lanes, at) => read(lanes.slice(at, at + width));
  }

  private rowsReader(parameter: Extract<FunctionParameter, { kind: 'rows' }>, type: Type): Reader {
    const { state } = this;
    const table = state.tableOf((type as Extract<Type, { kind: 'set' }>).element);
    const fields = parameter.fields.map(({ name }) => table.layout.fields.get(name)!);
    const slots = fields.flatMap(({ slot, lanes }) => Array.from({ length: lanes }, (_, lane) => slot + lane));
    const canCompare = fields.every(({ field }) => isPlain(field.type));
    // Functions that read the same fields get the same array.
    const name = JSON.stringify([table.layout.definition.name, parameter.fields.map((field) => field.name)]);
    const kept = this.keptRows.get(name) ?? [];
    this.keptRows.set(name, kept);

    /** A whole table's are views, which must be copied to be kept. */
    function columnsOf(handle: number): Float64Array[] {
      if (handle === WHOLE_TABLE) return slots.map((slot) => table.view(slot));
      const rows = state.sets
        .read(handle)
        .map((key) => table.find(key))
        .filter((row) => row >= 0);
      return slots.map((slot) => {
        const [all, some] = [table.view(slot), new Float64Array(rows.length)];
        for (let i = 0; i < rows.length; i++) some[i] = all[rows[i]!]!;
        return some;
      });
    }

    return (lanes, at) => {
      const { phase } = this;
      const handle = lanes[at]!;
      for (const rows of kept) if (rows.handle === handle && rows.phase === phase) return rows.records;
      const now = canCompare && slots.length > 0 ? columnsOf(handle) : undefined;
      const place = now
        ? kept.findIndex((rows) => now.every((column, i) => isSameColumn(column, rows.columns![i]!)))
        : -1;
      const keys = (): number[] => (handle === WHOLE_TABLE ? [...table.view(KEY_SLOT)] : state.sets.read(handle));
      const { columns, records } =
        place >= 0
          ? kept.splice(place, 1)[0]!
          : { columns: now?.map((column) => column.slice()), records: state.argument(parameter, type, keys()) };
      if (kept.unshift({ handle, phase, columns, records }) > KEPT_SETS) kept.pop();
      return records;
    };
  }
}
