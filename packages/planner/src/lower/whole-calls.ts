import { laneCount, type Expression } from '@tercio/core';
import { substitution } from '../terms/loops.js';
import { MAX_LANES, type Term } from '../terms/term.js';
import { classOf, type Lowered, type Lowering, type Scope } from './expressions.js';

/**
 * A call such as `collide(me, u in Unit, …)` as one call for the whole table, of which each row reads its entry. The first
 * lane passed is a column that marks the members. Undefined if the plugin has no such form, or if an argument other than the
 * first differs from row to row.
 */
export function lowerWholeCall(
  lowering: Lowering,
  { name, args, type }: Extract<Expression, { op: 'call' }>,
  scope: Scope,
): Lowered | undefined {
  const { terms } = lowering;
  const { evaluateAll, parameters } = lowering.functions.get(name)!;
  const [row, members, ...rest] = args;
  if (!evaluateAll || parameters[0]?.kind !== 'row' || members?.op !== 'filter') return undefined;
  const table = classOf(members.type)!;
  if (parameters[1]!.kind !== 'members' || classOf(row!.type) !== table) return undefined;

  const me = terms.me(table);
  let isShared = true;
  const columnOf = (variable: Term, lane: Term): Term => {
    isShared &&= lane.free.every((free) => free === variable);
    const value = substitution(terms, [[variable, me]])(lane);
    return terms.make('column', 'f64', [terms.stored(value, me).args[0]!]);
  };
  const { variable, where } = lowering.enter(members, scope).selection;
  const lanes = [columnOf(variable, terms.toNumber(terms.all(where)))];
  rest.forEach((argument, i) => {
    if (argument.op !== 'aggregate' || argument.function !== 'each')
      return lanes.push(...lowering.lanesFor(parameters[i + 2]!, lowering.lower(argument, scope)));
    const { selection, inner } = lowering.enter(argument, scope);
    const values = lowering.toColumns(lowering.lower(argument.value!, inner));
    lanes.push(...values.map((lane) => columnOf(selection.variable, lane)));
  });
  if (!isShared || lanes.some(({ free }) => free.length > 0)) return undefined;

  const types = [{ kind: 'bool' } as const, ...rest.map((argument) => argument.type)];
  const site = lowering.siteOf({ name, types, returns: type, table });
  const place = lowering.rowOf(table, lowering.scalar(row!, scope));
  return lowering.fromColumns(
    type,
    Array.from({ length: laneCount(type) }, (_, lane) =>
      terms.make('entry', 'f64', [terms.costly('call', lanes, MAX_LANES * site + lane), place]),
    ),
  );
}
