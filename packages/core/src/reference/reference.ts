import { STAGE } from '../effects/outputs.js';
import type { Arena } from '../memory/arena.js';
import type { Executor } from '../ports/executor.js';
import type { Expression } from '../program/expression.js';
import { PROGRAM_VERSION, type EnumDefinition } from '../program/program.js';
import type { DataValue } from '../program/types.js';
import { KEY_SLOT, READ_ONLY_SLOT } from '../state/layout.js';
import type { Table } from '../state/table.js';
import { WorldState } from '../state/world-state.js';
import { bind, evaluate, type Scope } from './evaluate.js';
import { directSink, run } from './run.js';

function eachActor(state: WorldState, act: (table: Table, row: number, scope: Scope) => void): void {
  state.fields.clear();
  for (const table of state.tables.values()) {
    for (let row = 0; row < table.count; row++) {
      if (table.at(READ_ONLY_SLOT, row) === 1) continue;
      const next = (name: string) => {
        const { field, slot, nextSlot } = table.layout.fields.get(name)!;
        return table.read(field.type, nextSlot ?? slot, row);
      };
      act(table, row, { actor: { state, keys: [table.at(KEY_SLOT, row)], next }, path: [] });
    }
  }
}

function updateRow(table: Table, row: number, actor: Scope): void {
  const { definition, fields, removedSlot } = table.layout;
  const scope = definition.lets.reduce((outer, { name, value }) => bind(outer, name, evaluate(value, outer)), actor);
  for (const rule of definition.rules) {
    const { field, nextSlot } = fields.get(rule.name)!;
    table.write(field.type, nextSlot!, row, evaluate(rule.value, scope));
  }
  if (!definition.remove) return;
  const removed = evaluate(definition.remove, scope);
  table.write(definition.remove.type, removedSlot!, row, removed);
  if (removed) for (const { body } of definition.onRemove) run(body, [actor], directSink(STAGE.onRemove));
}

/** Interprets the program with nested loops. It defines every result, so it stays obvious and is never optimised. */
export function reference(): Executor {
  return {
    name: 'reference',
    prepare: (state) => ({
      query() {
        eachActor(state, (table, _row, scope) => {
          for (const { body } of table.layout.definition.scripts) run(body, [scope], directSink(STAGE.script));
        });
      },
      update() {
        eachActor(state, updateRow);
        return false;
      },
      close() {},
    }),
  };
}

/** The value of an expression that reads no row, tick or draw. It may be NaN or infinite. */
export function evaluateConstant(
  expression: Expression,
  enums: readonly EnumDefinition[],
  tickrate: number,
): DataValue {
  const program = {
    version: PROGRAM_VERSION,
    tickrate,
    enums,
    classes: [],
    commands: [],
    events: [],
    start: [],
  } as const;
  // With no tables nothing is ever allocated, and making WebAssembly memory for each constant would be slow.
  const state = new WorldState(program, undefined as unknown as Arena, []);
  return state.codec.format(expression.type, evaluate(expression, { actor: { state, keys: [] }, path: [] }));
}
