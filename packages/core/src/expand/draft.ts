import type { Binding, Expression, Position } from '../program/expression.js';
import type { ClassDefinition, Effect, Field, Parameter, Program, Statement } from '../program/program.js';

type Body = readonly DraftStatement[];

/** Statements that `expand` turns into plain ones. No two `let`s or columns of one routine may share a name. */
export type DraftStatement =
  | Exclude<Statement, { kind: 'if' | 'over' }>
  | ({ readonly at?: Position } & (
      | { readonly kind: 'if'; readonly condition: Expression; readonly then: Body; readonly else: Body }
      | ({ readonly kind: 'over'; readonly columns: readonly Parameter[]; readonly body: Body } & Binding)
      /** Runs the body where the condition holds and did not, or was not reached, a tick before. */
      | { readonly kind: 'when'; readonly condition: Expression; readonly body: Body }
      /** This and all that follow are for behaviors alone. `yield` waits one tick. */
      | { readonly kind: 'wait'; readonly ticks: Expression }
      | { readonly kind: 'until'; readonly condition: Expression }
      /** `loop` is a `while` of the literal true. */
      | { readonly kind: 'while'; readonly condition: Expression; readonly body: Body }
      /** Counts `variable` from 0. The count is worked out once. */
      | { readonly kind: 'for'; readonly variable: string; readonly count: Expression; readonly body: Body }
      /** Leaves the body as soon as the condition holds: on entry, and first thing in each tick spent inside. */
      | { readonly kind: 'abort'; readonly condition: Expression; readonly body: Body }
    ));

export interface DraftScript {
  readonly name?: string;
  /** A behavior has a name, and may wait. */
  readonly isBehavior?: boolean;
  readonly body: Body;
  readonly at?: Position;
}

/** An effect whose combiner is the game's own. `formula` reads the given values through `givenValues`. */
export interface CustomEffect extends Field {
  readonly formula: Expression;
}

export interface DraftClass extends Omit<ClassDefinition, 'effects' | 'scripts'> {
  readonly effects: readonly (Effect | CustomEffect)[];
  readonly scripts: readonly DraftScript[];
}

/** A program as a front end writes it. */
export interface Draft extends Omit<Program, 'classes'> {
  readonly classes: readonly DraftClass[];
}
