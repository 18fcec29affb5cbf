import type { Binding, Expression, Position } from './expression.js';
import type { DataValue, Type } from './types.js';

export const PROGRAM_VERSION = 1;

/**
 * `append` joins lists by rank and then in source order. `gather` is `union` with repeats kept, so its result is no true
 * set, and only `size` and `item` may read it.
 */
// prettier-ignore
export type Combiner =
  | 'sum' | 'avg' | 'min' | 'max' | 'product' | 'or' | 'and' | 'union' | 'argmin' | 'argmax' | 'append' | 'gather';

/** Whether a field or an effect is one that `expand` added. Its name has a `#`, which no game's own name has. */
export const isHidden = (name: string): boolean => name.includes('#');

export interface Parameter {
  readonly name: string;
  readonly type: Type;
}

export interface Field extends Parameter {
  readonly default?: DataValue;
  /** For a state field: once a row is there, only the host changes it, with `World.write`. */
  readonly host?: boolean;
  readonly at?: Position;
}

export interface Effect extends Field {
  readonly combiner: Combiner;
}

export interface Assignment {
  readonly name: string;
  readonly value: Expression;
  readonly at?: Position;
}

/** A name bound by `let`, or a column declared by `over`, lasts to the end of the list that holds the statement. */
export type Statement = { readonly at?: Position } & (
  | { readonly kind: 'let'; readonly name: string; readonly value: Expression }
  | {
      readonly kind: 'if';
      readonly condition: Expression;
      readonly then: readonly Statement[];
      readonly else: readonly Statement[];
    }
  /** `columns` are temporary columns, zero for every row until a `fill` in the body gives a value. */
  | ({ readonly kind: 'over'; readonly columns: readonly Parameter[]; readonly body: readonly Statement[] } & Binding)
  /** Fills a column of the innermost `over`, for its current row. */
  | { readonly kind: 'fill'; readonly name: string; readonly value: Expression }
  /** Gives a value to an effect. Only `argmin`, `argmax` and `append` effects take a rank. */
  | {
      readonly kind: 'give';
      readonly row: Expression;
      readonly name: string;
      readonly value: Expression;
      readonly rank?: Expression;
    }
  | { readonly kind: 'spawn'; readonly class: string; readonly fields: readonly Assignment[] }
  | { readonly kind: 'emit'; readonly event: string; readonly args: readonly Expression[] }
  | { readonly kind: 'set'; readonly row: Expression; readonly name: string; readonly value: Expression }
  | { readonly kind: 'require'; readonly condition: Expression; readonly reason?: string }
);

export interface Routine {
  readonly body: readonly Statement[];
  readonly at?: Position;
}

export interface Script extends Routine {
  readonly name?: string;
}

/** What an authoritative server may show a player of a class. No tick reads it. */
export interface ViewRule {
  /** Absent for every field. */
  readonly fields?: readonly string[];
  /** Which rows, each as `me`. The int variable `viewer` is the player. Absent for every row. */
  readonly where?: Expression;
  readonly at?: Position;
}

export interface ClassDefinition {
  readonly name: string;
  /** A global has exactly one row, with key 0. */
  readonly global: boolean;
  readonly fields: readonly Field[];
  readonly effects: readonly Effect[];
  /** The `let`s of `Update:`. Each sees those before it; the rules and `remove` see them all. */
  readonly lets: readonly Assignment[];
  readonly rules: readonly Assignment[];
  readonly remove?: Expression;
  /** As declared. Executors put them in source order. */
  readonly scripts: readonly Script[];
  readonly onRemove: readonly Routine[];
  readonly views?: readonly ViewRule[];
  readonly at?: Position;
}

export interface EnumDefinition {
  readonly name: string;
  readonly members: readonly string[];
}

export interface EventDefinition {
  readonly name: string;
  readonly parameters: readonly Parameter[];
}

/** The body reads each parameter as a variable. */
export interface CommandDefinition extends EventDefinition, Routine {}

/** How to carry over data from an earlier program. `name` is a class or an enum, or such as `Unit.hp` or `Kind.Archer`. */
export type Change = { readonly name: string; readonly at?: Position } & (
  { readonly kind: 'rename'; readonly to: string } | { readonly kind: 'remove' }
);

export type DataRecord = Readonly<Record<string, DataValue>>;

/** What the type checker knows of a game: the state fields of each class, and each command's and event's arguments. */
export interface GameTypes {
  readonly classes: Readonly<Record<string, DataRecord>>;
  readonly globals: Readonly<Record<string, DataRecord>>;
  readonly commands: Readonly<Record<string, DataRecord>>;
  readonly events: Readonly<Record<string, DataRecord>>;
}

/** A whole game as plain data, which survives `JSON.stringify`. */
export interface Program<Types extends GameTypes = GameTypes> {
  readonly version: typeof PROGRAM_VERSION;
  readonly tickrate: number;
  readonly enums: readonly EnumDefinition[];
  readonly classes: readonly ClassDefinition[];
  readonly commands: readonly CommandDefinition[];
  readonly events: readonly EventDefinition[];
  readonly start: readonly Routine[];
  /** A digest of the map that the world's first rows came from. No tick reads it, but the fingerprint covers it. */
  readonly map?: string;
  /** They act only when an older world or save meets this program, so they are no part of its fingerprint. */
  readonly changes?: readonly Change[];
  /** Never present: it only carries `Types` for inference. */
  readonly '~types'?: Types;
}
