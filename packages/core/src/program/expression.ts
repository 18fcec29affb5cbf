import type { Type } from './types.js';

/** A place in a source file. Lines and columns count from 1. */
export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/**
 * Every operator takes its operands as `args`.
 *
 * - `add`, `sub` and `neg` take numbers or vectors of one size. `mul` takes numbers, or one vector and one number in
 *   either order. `div` takes a number or a vector, then a number. `rem` is `%`.
 * - `eq` and `ne` take two values of one type, vectors and sets too. `lt`, `le`, `gt` and `ge` take numbers.
 * - `vector` takes two or three numbers, and `x`, `y` and `z` take one apart.
 * - `roll` takes a `draw` and the number of sides.
 * - `in` takes a value and a set, `range` a number, and `set` its members, of which a null is dropped.
 * - `choose` is `?:`, and `ordinal` is the place of an enum's member.
 */
// prettier-ignore
export type Operator =
  | 'add' | 'sub' | 'mul' | 'div' | 'rem' | 'mod' | 'neg'
  | 'eq' | 'ne' | 'lt' | 'le' | 'gt' | 'ge' | 'and' | 'or' | 'not' | 'choose'
  | 'abs' | 'min' | 'max' | 'clamp' | 'floor' | 'ceil' | 'round' | 'sqrt'
  | 'sin' | 'cos' | 'tan' | 'atan2' | 'exp' | 'log' | 'pow' | 'roll'
  | 'vector' | 'x' | 'y' | 'z' | 'dot' | 'length' | 'dist' | 'normalize'
  | 'set' | 'range' | 'in' | 'union' | 'setminus' | 'intersect' | 'ordinal' | ListOperator;

/**
 * - `list` takes its items. `fit` takes a list, and keeps as many items as the capacity that it is marked with.
 * - `size` takes a list or a set. `item` takes one of those and a place from 0, and gives zero outside it.
 * - `join` takes two lists. `take` and `drop` take a list and how many of its first items to keep or lose.
 */
export type ListOperator = 'list' | 'size' | 'item' | 'join' | 'take' | 'drop' | 'fit';

/**
 * `count` has no value. `argmin`, `argmax` and `lowest` rank members by the value and give members; `collect` gives the
 * set of the values. ANY is `count > 0`, and ONEOF is `argmin` of a constant. `each` gives every member's value, in key
 * order: it stands only for a plugin's `column` parameter, and is marked with the type of one value.
 */
// prettier-ignore
export type AggregateFunction =
  | 'count' | 'sum' | 'avg' | 'min' | 'max' | 'product' | 'argmin' | 'argmax' | 'lowest' | 'collect' | 'each';

/** Visits each member of the set `from` as `variable`, in key order. `from` itself does not see the variable. */
export interface Binding {
  readonly variable: string;
  readonly from: Expression;
  readonly where?: Expression;
}

/**
 * Expressions are pure and never fail. Functions are already inlined. Variables are scoped lexically, and tools hide
 * whatever follows a `#` in a name, so a compiler can make names unique with a suffix.
 */
export type Expression = { readonly type: Type; readonly at?: Position } & (
  | /** A finite number other than -0, a boolean, a string, an enum member's name, or null. */
    { readonly op: 'literal'; readonly value: number | boolean | string | null }
  | { readonly op: 'variable'; readonly name: string }
  | { readonly op: 'let'; readonly name: string; readonly value: Expression; readonly body: Expression }
  | { readonly op: 'me' | 'tick' | 'dt' | 'sender' }
  /** `table` is every row of a class; `global` is a global's one row. */
  | { readonly op: 'table' | 'global'; readonly class: string }
  | { readonly op: 'key'; readonly row: Expression }
  /** A row's state field, its combined effect, whether that effect was given, or an `over`'s temporary column. */
  | { readonly op: 'field' | 'effect' | 'assigned' | 'column'; readonly row: Expression; readonly name: string }
  /** In `remove` alone: the value that the rules give to this field of `me`. */
  | { readonly op: 'next'; readonly name: string }
  /**
   * A number in [0, 1), from the seed, the tick, the actor, `site`, and the member of each `Binding` that encloses it.
   * `site` names the routine and the path of calls, such as `script Die one/d6 0/roll 0`. Equal sites draw alike.
   * `keys` stand in for the actor and the members.
   */
  | { readonly op: 'draw'; readonly site: string; readonly keys?: readonly Expression[] }
  | { readonly op: 'apply'; readonly operator: Operator; readonly args: readonly Expression[] }
  /** A function from a plugin. */
  | { readonly op: 'call'; readonly name: string; readonly args: readonly Expression[] }
  | ({ readonly op: 'filter' } & Binding)
  | ({
      readonly op: 'aggregate';
      readonly function: AggregateFunction;
      readonly value?: Expression;
      /** How many members `lowest` keeps. It does not see the variable. */
      readonly limit?: Expression;
      /** For an approximate `sum`, which is never an int: the error allowed, as a share of the terms' magnitudes. */
      readonly within?: number;
    } & Binding)
);
