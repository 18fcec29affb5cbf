import { typeName, type DataValue, type Expression } from '@tercio/core';
import type { DraftStatement } from '@tercio/core/expand';
import { suggest } from '../diagnostics/suggest.js';
import type * as Ast from '../syntax/ast.js';
import { positionOf, textOf, type Span } from '../syntax/source-file.js';
import { HOLE } from './behaviors.js';
import { storedConstant } from './constants.js';
import { bindTerm } from './convert.js';
import { lowerExpression } from './expression.js';
import { chooseBetween } from './operators.js';
import type { Scope } from './scope.js';
import { addLets, lowerBranches } from './statements.js';
import { apply, BOOL, describe, isTyped, literal, underLets, UNKNOWN, type Let, type Term } from './term.js';

type Match = Ast.Match<unknown> & { readonly span: Span };

function patternValue(node: Ast.Expression, { type }: Expression, scope: Scope): DataValue | undefined {
  const { schema } = scope;
  const isMember = (text: string) => type.kind === 'enum' && schema.enums.get(type.name)!.members.includes(text);
  if (node.kind === 'name' && /^(_|default)$/.test(node.text) && !isMember(node.text) && !schema.values.has(node.text))
    return void scope.error(node.span, `\`${node.text}\` is not a case.`, 'Write `else` for all other values.');
  if (type.kind === 'enum' && node.kind === 'name') {
    const { members } = schema.enums.get(type.name)!;
    if (members.includes(node.text)) return node.text;
    const message = `The enum ${type.name} has no member \`${node.text}\`.`;
    if (!schema.values.has(node.text) && !scope.local(node.text))
      return void scope.missing(node, message, () => suggest(node.text, members, ''), true);
  }
  if (node.kind !== 'name' || !scope.local(node.text)) return storedConstant(node, type, 'this case', schema);
  return void scope.error(node.span, `A case is a constant, and \`${node.text}\` is not.`, 'Compare it with `==`.');
}

/** For each arm, when it is taken. An arm that takes all that is left has no condition. */
function lowerCases(node: Match, needsValue: boolean, lets: Let[], scope: Scope): (Expression | undefined)[] {
  const term = lowerExpression(node.subject, scope);
  if (!isTyped(term) || !/^(enum|int|number|bool|string)$/.test(term.type.kind)) {
    const message = `\`match\` takes an enum, a number, a bool or a string, but got ${describe(term)}.`;
    if (term.op !== 'unknown') scope.error(node.subject.span, message, 'Use `if` or `?:`.');
    return node.arms.map((_, i) => (i < node.arms.length - 1 ? HOLE : undefined));
  }
  const subject = bindTerm(scope.fresh('subject'), term, lets) as Expression;
  const { type } = subject;
  const possible: readonly DataValue[] | undefined =
    type.kind === 'enum'
      ? scope.schema.enums.get(type.name)!.members
      : type.kind === 'bool'
        ? [true, false]
        : undefined;
  const seen = new Set<DataValue | undefined>();
  const conditions = node.arms.map(({ patterns, span }, i) => {
    if (patterns.length === 0 && i < node.arms.length - 1)
      scope.error(span, 'The cases after this `else` can never be taken.', 'Put `else` last.');
    const tests = patterns.map((pattern) => {
      const value = patternValue(pattern, subject, scope);
      if (value !== undefined && seen.has(value))
        scope.error(pattern.span, `\`${textOf(pattern.span)}\` already has a case.`, 'Remove one of them.');
      seen.add(value);
      return value === undefined ? HOLE : apply('eq', BOOL, subject, literal(value as string, type));
    });
    return tests.length > 0 ? tests.reduce((a, b) => apply('or', BOOL, a, b)) : undefined;
  });
  if (conditions.includes(undefined) || (!possible && !needsValue)) return conditions;
  const missing = possible?.filter((value) => !seen.has(value));
  if (missing?.length !== 0 && !seen.has(undefined)) {
    const what = missing ? missing.join(', ') : `every other ${typeName(type)}`;
    scope.error(
      node.subject.span,
      `This \`match\` has no case for ${what}.`,
      `Add \`else => ${needsValue ? 'value' : '{ }'}\` last.`,
    );
  }
  return conditions.map((condition, i) => (i < conditions.length - 1 ? condition : undefined));
}

export function lowerMatch(node: Ast.ExpressionOf<'match'>, scope: Scope): Term {
  const lets: Let[] = [];
  const conditions = lowerCases(node, true, lets, scope);
  const values = node.arms.map(({ body }) => lowerExpression(body, scope));
  if (values.length === 0 || conditions.includes(HOLE)) return UNKNOWN;
  const chosen = values.reduceRight((rest, value, i) =>
    chooseBetween(conditions[i], [value, rest], '`match`', node.arms[i]!.body.span, scope),
  );
  return underLets(lets, chosen);
}

export function lowerMatchStatement(node: Ast.StatementOf<'match'>, scope: Scope, out: DraftStatement[]): void {
  const lets: Let[] = [];
  const conditions = lowerCases(node, false, lets, scope);
  addLets(lets, positionOf(node.span), out);
  const blocks = lowerBranches(
    node.arms.map(({ body }) => body),
    node.span,
    scope,
  );
  const chain = blocks.reduceRight<DraftStatement[]>((rest, then, i) => {
    const condition = conditions[i];
    return condition ? [{ kind: 'if', condition, then, else: rest, at: positionOf(node.arms[i]!.span) }] : then;
  }, []);
  for (const statement of chain) out.push(statement);
}
