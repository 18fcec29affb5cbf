import type { Expression, Position } from '../program/expression.js';
import type { DataValue, Type } from '../program/types.js';
import { evaluate, type Observer, type Scope } from '../reference/evaluate.js';
import { KEY_SLOT } from '../state/layout.js';
import type { Table } from '../state/table.js';
import type { Value } from '../state/value.js';
import type { WorldState } from '../state/world-state.js';
import { cellId, type Cell } from './writes.js';

/** A cell that a rule read. One that is `passedOver` was read only by a `where` that was false. */
export interface Read extends Cell {
  readonly isEffect: boolean;
  readonly passedOver: boolean;
}

export interface NamedValue {
  readonly name: string;
  readonly value: DataValue;
  readonly type: Type;
  readonly at?: Position;
}

/** Evaluates one row's rules as the reference does, between the combine and update phases, and notes all that they read. */
export class RuleTracer implements Observer {
  /** In the order first read. */
  readonly reads = new Map<string, Read>();
  /** The `let`s of `Update:` that were needed. */
  readonly lets: NamedValue[] = [];
  /** The reads of the innermost `where` that is being evaluated. */
  private open = this.reads;
  private readonly state: WorldState;
  private readonly scope: Scope;

  constructor(state: WorldState, table: Table, row: number) {
    this.state = state;
    const { definition, fields } = table.layout;
    const next = (name: string): Value => {
      const rule = definition.rules.find((each) => each.name === name);
      if (rule) return evaluate(rule.value, this.scope);
      this.read(table, row, name, false);
      return table.read(fields.get(name)!.field.type, fields.get(name)!.slot, row);
    };
    const actor = { state, keys: [table.at(KEY_SLOT, row)], next, observer: this };
    this.scope = definition.lets.reduce<Scope>(
      (outer, { name, value, at }) => {
        let known: Value | undefined;
        const work = (): Value => (known ??= this.evaluateLet(name, value, at, outer));
        // A `let` that this rule does not use is not evaluated, so its reads are no part of the answer.
        return Object.defineProperty({ actor, path: [], name, outer }, 'value', { get: work });
      },
      { actor, path: [] },
    );
  }

  valueOf(expression: Expression): DataValue {
    return this.state.codec.format(expression.type, evaluate(expression, this.scope));
  }

  read(table: Table, row: number, name: string, isEffect: boolean): void {
    this.note({ class: table.layout.definition.name, key: table.at(KEY_SLOT, row), name, isEffect, passedOver: false });
  }

  test(where: Expression, scope: Scope): Value {
    const inner = new Map<string, Read>();
    const holds = this.into(inner, where, scope);
    for (const read of inner.values())
      if (holds || read.isEffect) this.note(holds ? read : { ...read, passedOver: true });
    return holds;
  }

  private note(read: Read): void {
    const id = cellId(read);
    if (!read.passedOver || !this.open.has(id)) this.open.set(id, read);
  }

  private into(reads: Map<string, Read>, expression: Expression, scope: Scope): Value {
    const outer = this.open;
    this.open = reads;
    const value = evaluate(expression, scope);
    this.open = outer;
    return value;
  }

  private evaluateLet(name: string, expression: Expression, at: Position | undefined, scope: Scope): Value {
    const value = this.into(this.reads, expression, scope);
    this.lets.push({ name, value: this.state.codec.format(expression.type, value), type: expression.type, at });
    return value;
  }
}
