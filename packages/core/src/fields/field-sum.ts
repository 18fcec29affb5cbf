import type { FieldPlugin, FieldShape, FieldValues } from '../ports/field-plugin.js';
import type { Binding, Expression } from '../program/expression.js';

export type Aggregate = Extract<Expression, { op: 'aggregate' }>;

/**
 * A sum in the form that a field plugin takes. The binding, `rows` and `parameters` are the same for every actor in a phase,
 * and `probe` does not see the variable. All are numbers, or are stored as one.
 */
export interface FieldSum extends Binding {
  readonly shape: FieldShape;
  readonly parameters: readonly Expression[];
  readonly rows: FieldValues<Expression>;
  readonly probe: FieldValues<Expression>;
}

/** What each sum with a `within` stands for: a field, or an expression, which may hold further such sums. */
export type SumForms = ReadonlyMap<Expression, Expression | FieldSum>;

export const isFieldPlugin = (plugin: object): plugin is FieldPlugin => 'kind' in plugin && plugin.kind === 'field';

/** The plugins that add functions by name. */
export const namedFunctions = <Plugin extends object>(plugins: readonly (Plugin | FieldPlugin)[]): Plugin[] =>
  plugins.filter((plugin): plugin is Plugin => !isFieldPlugin(plugin));

/** Converts each column, always in the same order. */
export function mapValues<From, To>(values: FieldValues<From>, convert: (column: From) => To): FieldValues<To> {
  const optional = (column: From | undefined): To | undefined => (column === undefined ? undefined : convert(column));
  return {
    position: values.position.map((column) => convert(column)),
    weight: convert(values.weight),
    keys: values.keys.map((column) => convert(column)),
    side: optional(values.side),
    id: optional(values.id),
    reach: optional(values.reach),
  };
}

export function listValues<Column>(values: FieldValues<Column>): Column[] {
  const list: Column[] = [];
  mapValues(values, (column) => list.push(column));
  return list;
}

/** Thrown while a sum is read, to say why no field can stand for it. The message is a clause for a warning. */
export class NoField extends Error {}
