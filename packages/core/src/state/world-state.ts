import { EffectStore } from '../effects/effect-store.js';
import { Outputs } from '../effects/outputs.js';
import type { Arena } from '../memory/arena.js';
import type { FunctionPlugin } from '../ports/function-plugin.js';
import type { DataRecord, Effect, Program, Statement } from '../program/program.js';
import { numberStatements } from '../program/source-order.js';
import type { DataValue, Type } from '../program/types.js';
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
  seed = 0;
  tick = 0;
  lastKey = 0;
  started = false;
  private readonly functions: ReadonlyMap<string, FunctionPlugin>;

  constructor(program: Program, arena: Arena, functions: readonly FunctionPlugin[]) {
    this.program = program;
    this.arena = arena;
    this.sets = new SetHeap(arena);
    this.codec = new Codec(program.enums, this.strings);
    this.functions = new Map(functions.map((plugin) => [plugin.name, plugin]));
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
    const args = plugin.parameters.map((parameter, i) => {
      if (parameter.kind !== 'rows') return this.codec.format(types[i]!, values[i]!);
      const table = this.tableOf((types[i] as Extract<Type, { kind: 'set' }>).element);
      const rows = (values[i] as readonly number[]).map((key) => table.find(key)).filter((row) => row >= 0);
      const names = parameter.fields.map((field) => field.name);
      return rows.map((row) => this.record(table, row, names));
    });
    const result = plugin.evaluate(args);
    return Array.isArray(result) ? (result as readonly number[]) : Number(result);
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
