// `over` and its temporary columns.
import { typing, type Parameter } from '@tercio/core';
import type { DraftStatement } from '@tercio/core/expand';
import type * as Ast from '../syntax/ast.js';
import { positionOf } from '../syntax/source-file.js';
import { lowerBinder } from './aggregates.js';
import { convert, settle } from './convert.js';
import type { ClassInfo } from './schema.js';
import type { Column, Over, Scope } from './scope.js';
import { addLets, lowerBlock } from './statements.js';
import { describe, isTyped, UNKNOWN, variable, type Term } from './term.js';

export function lowerOver(
  { binder, body, span }: Ast.StatementOf<'over' | 'for'>,
  scope: Scope,
  out: DraftStatement[],
): void {
  const at = positionOf(span);
  const head = scope.nested();
  const visit = lowerBinder(binder, scope, head);
  const statements: DraftStatement[] = [];
  if (visit.steps.length > 0 && isTyped(visit.item)) {
    // In a command, the body may change the field that the value came from.
    const name = scope.fresh(binder.name.text);
    statements.push({ kind: 'let', name, value: visit.item, at });
    head.rebind(binder.name.text, variable(name, visit.item.type));
  }
  const over: Over = {
    variable: binder.name.text,
    visitsRows: visit.steps.length === 0,
    columns: new Map(),
    home: scope,
    filled: new Set(),
  };
  head.over = over;
  lowerBlock(body, head, statements);
  const columns = [...over.columns.values()].flatMap(({ name, sample }): Parameter[] =>
    isTyped(sample) ? [{ name, type: sample.type }] : [],
  );
  addLets(visit.lets ?? [], at, out);
  if (visit.binding) out.push({ kind: 'over', ...visit.binding, columns, body: statements, at });
}

/** Whether `let row.name` is about the current row of the innermost `over`. */
export function isCurrentRow(row: Ast.Expression, { over }: Scope): boolean {
  return row.kind === 'name' && row.text === over?.variable;
}

function findColumn(info: ClassInfo, { text, span }: Ast.Name, scope: Scope): Column | undefined {
  const over = scope.over!;
  let column = over.columns.get(text);
  if (!over.visitsRows) {
    scope.error(
      span,
      'This `over` visits a field of a set, so a row may come twice.',
      'Fill a column in an `over` of a set of rows.',
    );
  } else if (info.members.has(text) || text === 'key') {
    scope.error(
      span,
      `\`${text}\` is already a field of ${info.name}.`,
      'Choose another name for the temporary column.',
    );
  } else if (over.filled.has(text) || (!column && scope.column(info.type, text, false))) {
    scope.error(
      span,
      `The temporary column \`${text}\` is already filled.`,
      'Choose another name, or fill it once in each branch of an `if`.',
    );
  } else {
    column ??= { name: scope.fresh(text), class: info.name, sample: UNKNOWN, wasRead: false };
    scope.routine.behavior?.fleeting.set(column.name, { text, span });
    over.filled.add(text);
    return column;
  }
  return undefined;
}

/** Lowers `let u.name = value`, where `u` is the current row. */
export function lowerFill(
  node: Ast.StatementOf<'give'>,
  info: ClassInfo,
  name: Ast.Name,
  term: Term,
  scope: Scope,
  out: DraftStatement[],
): void {
  const over = scope.over!;
  const { span } = node.value;
  if (node.rank) scope.error(node.rank.span, 'A temporary column takes no rank.', 'Remove `by …`.');
  const column = findColumn(info, name, scope);
  if (!column) return scope.loseColumn(name.text);

  let given = term.op === 'bag' ? (settle(term, undefined, span, scope) ?? term) : term;
  if (given.op === 'bag' || given.op === 'record' || (isTyped(given) && scope.schema.isGlobal(given.type))) {
    given = scope.error(
      span,
      `A temporary column cannot hold ${isTyped(given) ? 'the global ' : ''}${describe(given)}.`,
      'Give it one plain value for each row.',
    );
  }
  const earlier = column.sample;
  if (!over.columns.has(name.text) || given.op === 'unknown') column.sample = given;
  else if (!isTyped(earlier)) {
    // `null` and `{}` are a column's zero, so filling them in took no statement and fixed no type.
    if (isTyped(given) && convert(earlier, given.type, `the other branch's \`${name.text}\``, span, scope))
      column.sample = given;
  } else if (isTyped(given) && !column.wasRead && typing.fits(earlier.type, given.type)) column.sample = given;
  over.columns.set(name.text, column);
  over.home.addColumn(name.text, column);

  const value =
    isTyped(column.sample) && convert(given, column.sample.type, `the temporary column \`${name.text}\``, span, scope);
  if (value) out.push({ kind: 'fill', name: column.name, value, at: positionOf(node.span) });
}
