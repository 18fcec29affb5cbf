// `row.effect = value` and `set row.field = value`.
import { typing, type Expression, type Type } from '@tercio/core';
import type { DraftStatement } from '@tercio/core/expand';
import type * as Ast from '../syntax/ast.js';
import { positionOf } from '../syntax/source-file.js';
import { convert } from './convert.js';
import { lowerAs, lowerExpression } from './expression.js';
import { appended } from './lists.js';
import { missingMember } from './names.js';
import { isCurrentRow, lowerFill } from './over.js';
import type { ClassInfo, Schema } from './schema.js';
import type { Scope } from './scope.js';
import { isPermitted } from './statements.js';
import { describe, isTyped, NUMBER } from './term.js';

interface Target {
  readonly row: Expression;
  readonly info: ClassInfo;
  readonly name: Ast.Name;
}

function lowerTarget(node: Ast.Expression, scope: Scope): Target | undefined {
  if (node.kind === 'index') {
    const fix = 'Give the whole list, as in `take(list, i) + [item] + drop(list, i + 1)`.';
    return void scope.error(node.span, 'One item of a list cannot be written.', fix);
  }
  if (node.kind !== 'member') {
    const name = node.kind === 'name' ? node.text : undefined;
    const fix =
      name && scope.local(name)
        ? 'A name is fixed once. Choose its value with `condition ? a : b`.'
        : name && scope.routine.me?.members.has(name)
          ? `Write \`me.${name}\`.`
          : `Write \`row.name = …\`, or \`let ${name ?? 'name'} = …\` for a new name.`;
    scope.error(node.span, 'Expected a row, a dot and a name before `=`.', fix);
    return undefined;
  }
  const row = lowerExpression(node.owner, scope);
  if (isTyped(row) && row.type.kind === 'ref')
    return { row, info: scope.schema.classes.get(row.type.class)!, name: node.name };
  if (row.op === 'unknown') return undefined;
  const isMany = row.op === 'bag' || (isTyped(row) && row.type.kind === 'set');
  const fix = isMany
    ? `Write \`over u in … { u.${node.name.text} = …; }\`.`
    : isTyped(row) && row.type.kind === 'enum'
      ? 'A stat is a constant. Keep a value that changes in a field of a row.'
      : 'Give a whole value to a field or an effect of a row.';
  scope.error(node.owner.span, `Expected a row, but got ${describe(row)}.`, fix);
  return undefined;
}

/** The type of a state field that is being written. */
export function stateField(info: ClassInfo, name: Ast.Name, scope: Scope): Type | undefined {
  const member = info.members.get(name.text);
  if (member && !member.isEffect) return member.type;
  if (member)
    scope.error(
      name.span,
      `\`${name.text}\` is an effect, not a state field.`,
      `Give it a value in a script or a command, with \`row.${name.text} = …;\`.`,
    );
  else if (name.text === 'key')
    scope.error(name.span, 'A `key` cannot be written.', 'Declare a state field for a number of your own.');
  else missingMember(info, name, 'state field', scope);
  return undefined;
}

export function refuseHostField(info: ClassInfo, { text, span }: Ast.Name, { reporter }: Schema): void {
  if (!info.members.get(text)?.isHosts) return;
  const fix = 'Put the value in another field for the host to read, or remove `host` from this one.';
  reporter.error(span, `The host owns \`${text}\`, so the game cannot write it.`, fix);
}

export function lowerSet(node: Ast.StatementOf<'set'>, scope: Scope, out: DraftStatement[]): void {
  const target = isPermitted('set', node, scope) ? lowerTarget(node.target, scope) : undefined;
  const value = lowerAs(
    node.value,
    target && stateField(target.info, target.name, scope),
    `\`${target?.name.text}\``,
    scope,
  );
  if (target) refuseHostField(target.info, target.name, scope.schema);
  if (target && value)
    out.push({ kind: 'set', row: target.row, name: target.name.text, value, at: positionOf(node.span) });
}

export function lowerGive(node: Ast.StatementOf<'give'>, scope: Scope, out: DraftStatement[]): void {
  const written = node.target.kind === 'member' ? node.target : undefined;
  const isFill = node.let && isCurrentRow(written!.owner, scope);
  const target = lowerTarget(node.target, scope);
  const term = lowerExpression(node.value, scope);
  const rank = node.rank && lowerAs(node.rank, NUMBER, 'the rank', scope);
  const member = target?.info.members.get(target.name.text);
  if (target && isFill && !member?.isEffect) return lowerFill(node, target.info, target.name, term, scope, out);
  if (node.let && !member) scope.loseColumn(written!.name.text);
  if (!target) return;

  const { row, info, name } = target;
  if (!member?.isEffect) return refuseGive(node, info, name, scope);
  const combiner = member.aggregate?.text ?? member.combiner?.toUpperCase();
  if (node.rank && combiner && !(member.combiner && typing.takesRank(member.combiner))) {
    const message = `The effect \`${name.text}\` is combined by ${combiner}, which takes no rank.`;
    scope.error(node.rank.span, message, 'Remove `by …`, or combine it by ARGMIN, ARGMAX or APPEND.');
  }
  const fit = member.combiner === 'append' ? appended : convert;
  const value = member.type && fit(term, member.type, `\`${name.text}\``, node.value.span, scope);
  if (isPermitted('give', node, scope) && value)
    out.push({ kind: 'give', row, name: name.text, value, rank, at: positionOf(node.span) });
}

function refuseGive(node: Ast.StatementOf<'give'>, info: ClassInfo, name: Ast.Name, scope: Scope): void {
  if (info.members.has(name.text)) {
    const fix =
      scope.routine.kind === 'command'
        ? 'Put `set` before it.'
        : 'Give an effect instead, and have a rule under `Update:` apply it.';
    scope.error(name.span, `\`${name.text}\` is a state field of ${info.name}, not an effect.`, fix);
  } else if (node.let && scope.over) {
    const message = `${info.name} has no effect \`${name.text}\`, and this is not the row of the innermost \`over\`.`;
    scope.missing(
      name,
      message,
      () => `For a temporary column, write \`let ${scope.over!.variable}.${name.text} = …;\`.`,
    );
  } else missingMember(info, name, 'effect', scope);
}
