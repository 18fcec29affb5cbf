// SELECT. Each form is respelled as `all`, an aggregate or `over`, in a scope where a bare name is the current row's.
import { streamDraw, type DraftStatement } from '@tercio/core/expand';
import type * as Ast from '../syntax/ast.js';
import { isSqlAggregate } from '../syntax/queries.js';
import type { Span } from '../syntax/source-file.js';
import { lowerCall } from './calls.js';
import { bindTerm, settle } from './convert.js';
import { lowerAs, lowerExpression } from './expression.js';
import { checkArguments } from './inline.js';
import { atRunTime, missingMember } from './names.js';
import { operate } from './operators.js';
import type { Scope, Select } from './scope.js';
import { lowerBlock } from './statements.js';
import { describe, INT, isTyped, literal, NUMBER, underLets, UNKNOWN, type Let, type Term } from './term.js';

/** No game can write these names. */
const [ROW, ROWS] = ['row#select', 'rows#select'];

const named = (text: string, span: Span): Ast.Expression => ({ kind: 'name', text, span });

export function enter(query: Ast.Query, kind: Select['kind'], outer: Scope): [Scope, Ast.Binder] | undefined {
  const { table, alias, where } = query;
  const info = outer.schema.class(table, outer.frame.caller?.callee.span);
  if (!info) return undefined;
  const scope = outer.nested();
  const name = alias ?? { text: ROW, span: table.span };
  scope.select = { kind, info, table: table.text, row: name.text };
  return [scope, { name, from: named(info.name, table.span), where }];
}

/** A SELECT with aggregates gives its one column, a vector of the columns `x` and `y`, or a record. */
export function lowerSelect({ query, span }: Ast.ExpressionOf<'select'>, outer: Scope): Term {
  const [scope, binder] = enter(query, 'aggregates', outer) ?? [];
  if (!scope || !binder) return UNKNOWN;
  const lets: Let[] = [];
  const rows = lowerExpression({ kind: 'all', binder, span }, scope);
  scope.declare({ text: ROWS, span }, bindTerm(scope.fresh('rows'), rows, lets));
  const values = query.items.map(({ value }) => lowerExpression(value, scope));
  if (values.length === 1) return underLets(lets, values[0]!);

  const names = [...scope.schema.index(query.items, 'a column').keys()];
  const columns = query.items.map(({ name, value }, i) => {
    if (!name) return scope.error(value.span, 'Each of several columns needs a name.', 'Add `AS name`.');
    const term = values[i]!;
    const message = `A column cannot be ${describe(term)}.`;
    return term.op === 'unknown'
      ? term
      : (settle(term, undefined, value.span, scope) ?? scope.error(value.span, message, 'Give it a plain value.'));
  });
  if (names.length < columns.length || !columns.every(isTyped)) return UNKNOWN;
  const record = new Map(names.map((name, i) => [name, columns[i]!]));
  const lanes = names.toSorted();
  if (!/^x,y(,z)?$/.test(lanes.join())) return underLets(lets, { op: 'record', columns: record });
  return underLets(
    lets,
    operate(
      'vector',
      lanes.map((lane) => record.get(lane)!),
      'A vector',
      span,
      scope,
    ),
  );
}

/** In a SELECT with aggregates, `Sum(x)` visits the selected rows. Undefined for any other call. */
export function lowerSqlAggregate(call: Ast.Call, scope: Scope): Term | undefined {
  const { select, schema } = scope;
  if (select?.kind !== 'aggregates' || scope.local(select.row)) return undefined;
  if (!isSqlAggregate(call, (name) => schema.callables.get(name)?.syntax.kind === 'aggregate')) return undefined;
  const { span } = call.callee;
  const [left, right] = [named(select.row, span), named(ROWS, span)];
  const source: Ast.Argument = { value: { kind: 'binary', operator: { text: 'in', span }, left, right, span } };
  if (call.callee.text.toLowerCase() !== 'count') return lowerCall({ ...call, args: [source, ...call.args] }, scope);
  // No value is ever missing, so `Count(x)` counts every row.
  const counted = call.args[0]!.value;
  if (counted.kind !== 'star') {
    const inner = scope.nested();
    inner.declare({ text: select.row, span }, literal(null, select.info.type));
    lowerExpression(counted, inner);
  }
  return lowerCall({ ...call, args: [source] }, scope);
}

/** A SELECT without aggregates gives the effects that its items name. */
export function lowerSelectAction(
  { query, span }: Ast.StatementOf<'select'>,
  outer: Scope,
  out: DraftStatement[],
): void {
  const [scope, binder] = enter(query, 'action', outer) ?? [];
  if (!scope || !binder) return;
  const { info } = scope.select!;
  const body = query.items.map(({ name, value }, i): Ast.Statement => {
    const member = name && info.members.get(name.text);
    if (name && !member && name.text !== 'key') missingMember(info, name, 'effect', scope);
    // Such an item gives nothing, but a slip in it is still an error.
    if (!member?.isEffect) return { kind: 'let', name: { text: `item#${i}`, span }, value, span: value.span };
    const target = { kind: 'member', owner: named(binder.name.text, span), name: name!, span } as const;
    return { kind: 'give', let: false, target, value, span: value.span };
  });
  lowerBlock([{ kind: 'over', binder, body, span }], scope, out);
}

export function lowerSelected({ query, value }: Ast.ExpressionOf<'selected'>, outer: Scope): Term {
  const [scope, binder] = enter(query, 'update', outer) ?? [];
  if (!scope || !binder) return UNKNOWN;
  scope.declare(binder.name, { op: 'me', type: scope.select!.info.type });
  return lowerExpression(value, scope);
}

/** The row that a SELECT is at. */
export function currentRow({ text, span }: Ast.Name, scope: Scope): Term {
  const fix = 'Put it in an aggregate, such as `Sum(…)` or `Avg(…)`.';
  return scope.local(scope.select!.row) ?? scope.error(span, `\`${text}\` has a value for each selected row.`, fix);
}

/** `Random(e, i)` depends on the tick, the row and the stream, and not on who asks. */
export function lowerRandom(call: Ast.Call, scope: Scope): Term {
  if (!checkArguments(call, ['row', 'stream'], scope)) return UNKNOWN;
  if (scope.routine.kind === 'view')
    return scope.error(call.callee.span, 'A view cannot use `Random`.', 'Have a rule store the draw in a field.');
  const [first, second] = [call.args[0]!.value, call.args[1]!.value];
  const isTable = first.kind === 'name' && first.text === scope.select?.table;
  const row = isTable ? currentRow(first, scope) : lowerExpression(first, scope);
  const stream = lowerAs(second, INT, 'the stream', scope);
  if (row.op === 'unknown' || !stream) return UNKNOWN;
  if (!isTyped(row) || row.type.kind !== 'ref')
    return scope.error(first.span, `Expected a row, but got ${describe(row)}.`, 'Write `Random(me, 1)`, or `roll(n)`.');
  return atRunTime(streamDraw({ op: 'key', row, type: NUMBER }, stream), '`Random`', call.callee.span, scope);
}
