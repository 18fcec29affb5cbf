import type { DataRecord, Parameter } from '../program/program.js';
import type { DataValue, Type } from '../program/types.js';

/** A plain value, or a set of rows of any class that has these state fields. */
export type FunctionParameter = Type | { readonly kind: 'rows'; readonly fields: readonly Parameter[] };

export interface FunctionSignature {
  readonly name: string;
  readonly parameters: readonly FunctionParameter[];
  readonly returns: Extract<Type, { kind: 'number' | 'int' | 'bool' | 'vec2' | 'vec3' }>;
}

/** Adds one function to the language. */
export interface FunctionPlugin extends FunctionSignature {
  /** Part of the fingerprint. Change it whenever any result changes. */
  readonly version: number;
  /**
   * The definition. It must be pure, use only portable math, and return for any arguments, NaN included: a plan may call
   * it more or less often than the script suggests. A `rows` argument is a record for each row, in key order.
   */
  evaluate(args: readonly (DataValue | readonly DataRecord[])[]): DataValue;
}
