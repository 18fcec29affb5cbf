import type { Expression, Position } from '../program/expression.js';
import type { Assignment, Combiner, Effect, Field, Statement } from '../program/program.js';
import type { Type } from '../program/types.js';
import { BOOL } from '../program/typing.js';
import { choose } from './nodes.js';

/** A hidden state field, and the effect through which a script sets it. */
export interface Cell {
  readonly value: Expression;
  give(value: Expression): Statement;
}

/** These combiners need no place in source order, so they take fewer columns than ARGMIN. */
const LEAN: Partial<Record<Type['kind'], Combiner>> = { int: 'max', number: 'max', bool: 'or' };

/** What expansion adds to one class. */
export class HiddenState {
  readonly fields: Field[] = [];
  readonly effects: Effect[] = [];
  readonly rules: Assignment[] = [];
  private readonly me: Expression;

  constructor(className: string) {
    this.me = { op: 'me', type: { kind: 'ref', class: className } };
  }

  /** `name` must hold a `#`. `idle` gives the next value in a tick in which nothing is given. */
  cell(name: string, type: Type, at: Position | undefined, idle = (old: Expression) => old): Cell {
    const [row, effect] = [this.me, `${name} next`];
    const value: Expression = { op: 'field', row, name, type };
    const isGiven: Expression = { op: 'assigned', row, name: effect, type: BOOL };
    this.fields.push({ name, type, at });
    this.effects.push({ name: effect, type, combiner: LEAN[type.kind] ?? 'argmin', at });
    this.rules.push({ name, value: choose(isGiven, { op: 'effect', row, name: effect, type }, idle(value)), at });
    return { value, give: (given) => ({ kind: 'give', row, name: effect, value: given, at }) };
  }
}
