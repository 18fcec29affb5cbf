import type { DataRecord, Parameter } from '../program/program.js';
import type { DataValue, Type } from '../program/types.js';
import type { IndexedFunction } from './indexed-function.js';
import type { FieldPlugin } from './field-plugin.js';

export type FunctionParameter =
  | Type
  /** A set of rows of any class that has these state fields. It comes as a record for each row, in key order. */
  | { readonly kind: 'rows'; readonly fields: readonly Parameter[] }
  /** One row of any class. It comes as its key, or null. */
  | { readonly kind: 'row' }
  /** Written `u in Unit where …`, which names each row for the columns that follow. It comes as the keys, ascending. */
  | { readonly kind: 'members' }
  /** An expression that is computed for each of the last `members`. It comes as an array of the values, in their order. */
  | { readonly kind: 'column'; readonly type: PlainType };

type PlainType = Extract<Type, { kind: 'number' | 'int' | 'bool' | 'vec2' | 'vec3' }>;

export type FunctionArgument = DataValue | readonly DataRecord[];

/** A value for each member, as an array for each lane: one for a number, and two for a `vec2`. */
export type ColumnLanes = readonly Float64Array[];

export interface FunctionSignature {
  readonly name: string;
  readonly parameters: readonly FunctionParameter[];
  readonly returns: PlainType;
}

/** Adds one function to the language. */
export interface FunctionPlugin extends FunctionSignature {
  /** Part of the fingerprint. Change it whenever any result changes. */
  readonly version: number;
  /**
   * The definition. It must be pure, use only portable math, and return for any arguments, NaN included: a plan may call
   * it more or less often than the script suggests.
   *
   * The array of a `rows`, `members` or `column` argument never changes, and the planner passes the same one again while
   * it would be equal: for a phase, and for `rows` from tick to tick. So work on whole arrays can be kept in a `WeakMap`
   * under them, and is then done once for all the calls. The reference always passes new arrays.
   */
  evaluate(args: readonly FunctionArgument[]): DataValue;
  readonly indexed?: IndexedFunction;
  /**
   * A quick way to `evaluate` for every member at once, bit for bit, for a function whose first two parameters are its only
   * `row` and `members`, and which gives zero for a row that is not a member. It takes the other arguments, with each column
   * as its lanes, and returns the lanes of the results. A bool is 1 or 0. It may not write to a lane, or keep one.
   */
  evaluateAll?(keys: Float64Array, args: readonly (FunctionArgument | ColumnLanes)[]): ColumnLanes;
}

/** A plugin that a program's results depend on. */
export type WorldPlugin = FunctionPlugin | FieldPlugin;
