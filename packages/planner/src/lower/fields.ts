import type { FieldShape, FieldValues, Position } from '@tercio/core';
import { listValues, mapValues, type FieldSum } from '@tercio/core/executor';
import { substitution } from '../terms/loops.js';
import { MAX_LANES, type Term } from '../terms/term.js';
import type { Lowering, Scope } from './expressions.js';
import type { Lanes } from './operators.js';

/** What the `field` and `probe` terms of one kind of approximate sum share. Each value is a place in their `args`. */
export interface FieldSite {
  readonly shape: FieldShape;
  readonly parameters: readonly number[];
  readonly rows: FieldValues<number>;
  readonly probe: FieldValues<number>;
}

export const siteOf = ({ fields }: Lowering, { op, value }: Term): FieldSite =>
  fields[op === 'field' ? (value as number) : Math.floor((value as number) / MAX_LANES)]!;

export const lanesOf = ({ shape, probe }: FieldSite): number => (shape.directed ? probe.position.length : 1);

/** The field is built once. A probe that depends on one row becomes a column of that row's table. */
export function lowerField(lowering: Lowering, sum: FieldSum, scope: Scope, at: Position | undefined): Lanes {
  const { terms, fields } = lowering;
  const { selection, inner } = lowering.enter(sum, scope);
  const variable = terms.variable('u', selection.variable.table);
  const rename = substitution(terms, [[selection.variable, variable]]);
  const lower = (within: Scope) => (node: FieldSum['from']) => lowering.toColumns(lowering.lower(node, within))[0]!;
  const once = (term: Term): Term => (term.op === 'const' ? term : terms.stored(term));

  const parts = [variable, rename(terms.all(selection.where))];
  let place = 1;
  const site: FieldSite = {
    shape: sum.shape,
    parameters: sum.parameters.map((node) => parts.push(once(lower(scope)(node))) - 1),
    rows: mapValues(sum.rows, (node) => parts.push(rename(lower(inner)(node))) - 1),
    probe: mapValues(sum.probe, () => place++),
  };
  let number = fields.findIndex((other) => JSON.stringify(other) === JSON.stringify(site));
  if (number < 0) number = fields.push(site) - 1;
  const field = terms.make('field', 'f64', parts, number);
  field.at ??= at;

  const values = listValues(sum.probe).map(lower(scope));
  const outer = [...new Set(values.flatMap(({ free }) => free))];
  const row = outer.length === 1 && outer[0]!.type === 'row' ? outer[0] : undefined;
  const me = row && terms.me(row.table!);
  const args = [terms.stored(field), ...(row ? values.map(substitution(terms, [[row, me!]])) : values)];
  return Array.from({ length: lanesOf(site) }, (_, lane) => {
    const probe = terms.make('probe', 'f64', args, MAX_LANES * number + lane);
    probe.at ??= at;
    return row || outer.length === 0 ? terms.stored(probe, me, row) : probe;
  });
}

/** The definitions of all the lanes of the probe that this one defines a lane of. */
export function probeLanes(lowering: Lowering, { args: [probe], table }: Term): Term[] {
  const { terms } = lowering;
  const first = (probe!.value as number) - ((probe!.value as number) % MAX_LANES);
  return Array.from({ length: lanesOf(siteOf(lowering, probe!)) }, (_, lane) =>
    terms.make('define', 'f64', [terms.make('probe', 'f64', probe!.args, first + lane)], 0, table),
  );
}
