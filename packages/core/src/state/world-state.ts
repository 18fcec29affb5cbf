import { EffectStore } from '../effects/effect-store.js';
import { Outputs } from '../effects/outputs.js';
import { namedFunctions } from '../fields/field-sum.js';
import { Fields } from '../fields/fields.js';
import type { Arena } from '../memory/arena.js';
import type { FunctionArgument, FunctionParameter, FunctionPlugin, WorldPlugin } from '../ports/function-plugin.js';
import type { DataRecord, Effect, Program, Statement } from '../program/program.js';
import { numberStatements } from '../program/source-order.js';
import { laneCount, type DataValue, type Type } from '../program/types.js';
import { Codec } from './codec.js';
import { layOut, type EffectLayout } from './layout.js';
import { SetHeap } from './set-heap.js';
import { StringPool } from './string-pool.js';
import { Table } from './table.js';
import type { Value } from './value.js';

/** Everything that one world holds, as an executor sees it. */
export class WorldState {
  readonly program: Program;
  readonly arena: Arena;
  readonly sets: SetHeap;
  readonly strings = new StringPool();
  readonly codec: Codec;
  /** By class, as declared. */
  readonly tables: ReadonlyMap<string, Table>;
  readonly effects = new Map<EffectLayout, EffectStore>();
  readonly outputs = new Outputs();
  readonly statementNumbers: ReadonlyMap<Statement, number>;
  readonly fields: Fields;
  seed = 0;
  tick = 0;
  lastKey = 0;
  started = false;
  readonly functions: ReadonlyMap<string, FunctionPlugin>;

  constructor(program: Program, arena: Arena, functions: readonly WorldPlugin[]) {
    this.program = program;
    this.arena = arena;
    this.sets = new SetHeap(arena);
    this.codec = new Codec(program.enums, this.strings);
    this.functions = new Map(namedFunctions(functions).map((plugin) => [plugin.name, plugin]));
    this.fields = new Fields(program, arena, functions);
    this.statementNumbers = numberStatements(program);
    this.tables = new Map(program.classes.map((c) => [c.name, new Table(layOut(program, c), arena, this.sets)]));
    for (const table of this.tables.values()) {
      for (const layout of table.layout.effects.values()) {
        this.effects.set(layout, new EffectStore(layout, table, arena, this.fallbackOf(layout.effect)));
      }
      if (!table.layout.definition.global) continue;
      table.insert(table.newBatch(1));
      for (const { field, slot } of table.layout.fields.values())
        table.write(field.type, slot, 0, this.codec.defaultOf(field));
    }
  }

  /** The table of a reference's class. */
  tableOf(type: Type): Table {
    return this.tables.get((type as Extract<Type, { kind: 'ref' }>).class)!;
  }

  effect(table: Table, name: string): EffectStore {
    return this.effects.get(table.layout.effects.get(name)!)!;
  }

  get rowCount(): number {
    let count = 0;
    for (const table of this.tables.values()) if (!table.layout.definition.global) count += table.count;
    return count;
  }

  /** A row's declared state fields, or the named ones, as hosts spell them. */
  record(table: Table, row: number, names: Iterable<string> = table.layout.declared): DataRecord {
    const record: Record<string, DataValue> = {};
    for (const name of names) {
      const { field, slot } = table.layout.fields.get(name)!;
      record[name] = this.codec.format(field.type, table.read(field.type, slot, row));
    }
    return record;
  }

  /** Runs a plugin's function on arguments of these types. */
  call(name: string, types: readonly Type[], values: readonly Value[]): Value {
    const plugin = this.functions.get(name)!;
    const result = plugin.evaluate(
      plugin.parameters.map((parameter, i) => this.argument(parameter, types[i]!, values[i]!)),
    );
    return Array.isArray(result) ? (result as readonly number[]) : Number(result);
  }

  /** A value of this type as a plugin takes it. A column's value is the lanes of one member after another. */
  argument(parameter: FunctionParameter, type: Type, value: Value): FunctionArgument {
    const numbers = value as readonly number[];
    if (parameter.kind === 'column') {
      const lanes = laneCount(type);
      const column: DataValue[] = [];
      for (let at = 0; at < numbers.length; at += lanes)
        column.push(this.codec.format(type, lanes === 1 ? numbers[at]! : numbers.slice(at, at + lanes)));
      return column;
    }
    if (parameter.kind !== 'rows') return this.codec.format(type, value);
    const table = this.tableOf((type as Extract<Type, { kind: 'set' }>).element);
    const rows = numbers.map((key) => table.find(key)).filter((row) => row >= 0);
    const names = parameter.fields.map((field) => field.name);
    return rows.map((row) => this.record(table, row, names));
  }

  /** Frees sets and strings that no row holds, when enough may have gathered. Call it only between ticks. */
  tidy(): void {
    if (this.sets.wantsCollection) {
      const columns = this.columnsOf('set');
      this.sets.collect(columns.map(({ table, slot }) => ({ at: table.columns[slot]!, count: table.count })));
    }
    if (this.strings.wantsSweep) {
      const live = new Set<number>();
      for (const { table, slot } of this.columnsOf('string')) for (const id of table.view(slot)) live.add(id);
      this.strings.sweep(live);
    }
  }

  columnsOf(kind: Type['kind']): { table: Table; slot: number }[] {
    return [...this.tables.values()].flatMap((table) =>
      [...table.layout.fields.values()]
        .filter(({ field }) => field.type.kind === kind)
        .map(({ slot }) => ({ table, slot })),
    );
  }

  private fallbackOf(effect: Effect): Value {
    const hasIdentity = effect.combiner === 'product' || effect.combiner === 'and';
    return effect.default === undefined && hasIdentity ? 1 : this.codec.defaultOf(effect);
  }
}
