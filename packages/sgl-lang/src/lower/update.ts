import type { Assignment, ClassDefinition, Expression } from '@tercio/core';
import type * as Ast from '../syntax/ast.js';
import { positionOf, type Span } from '../syntax/source-file.js';
import { bindTerm } from './convert.js';
import { lowerAs, lowerExpression } from './expression.js';
import type { ClassInfo, Schema } from './schema.js';
import { Scope } from './scope.js';
import { lowerAssignments } from './statements.js';
import { apply, BOOL, UNKNOWN, type Let, type Term } from './term.js';
import { refuseHostField } from './writes.js';

/** Lowers a class's `Update:`. Each `let` is lowered when first used, which puts it after those that it uses. */
export function lowerUpdate(info: ClassInfo, schema: Schema): Pick<ClassDefinition, 'lets' | 'rules' | 'remove'> {
  const { syntax } = info;
  const lets: Assignment[] = [];
  const named = new Map<string, (use: Span) => Term>();
  const scopeAt = (kind: string, name: string | number): Scope =>
    Scope.root(schema, 'update', `${kind} ${info.name} ${name}`, info, { lets: named, readsNext: kind === 'remove' });

  function lazyLet({ name, value }: Ast.Assignment): (use: Span) => Term {
    let term: Term | 'pending' | undefined;
    return (use) => {
      if (term === 'pending') {
        schema.reporter.error(
          use,
          `The let \`${name.text}\` depends on itself.`,
          'Use a state field for a value from the tick before.',
        );
        return UNKNOWN;
      }
      if (term) return term;
      term = 'pending';
      const bound: Let[] = [];
      term = bindTerm(name.text, lowerExpression(value, scopeAt('let', name.text)), bound);
      for (const each of bound) lets.push({ ...each, at: positionOf(name.span) });
      return term;
    };
  }

  const declared = schema.index(syntax.lets);
  for (const [text, node] of declared) {
    const probe = Scope.root(schema, 'update', '', info, { lets: new Map(), readsNext: false });
    named.set(text, probe.declare(node.name, UNKNOWN) ? lazyLet(node) : () => UNKNOWN);
  }
  for (const [text, { name }] of declared) named.get(text)!(name.span);

  schema.index(syntax.rules, 'given a rule');
  for (const { name } of syntax.rules) refuseHostField(info, name, schema);
  const rules = lowerAssignments(syntax.rules, ({ name }) => scopeAt('rule', name.text), info);

  let remove: Expression | undefined;
  syntax.removes.forEach((node, ordinal) => {
    if (syntax.global) return refuseRemoval(info, node.span, schema);
    const condition = lowerAs(node, BOOL, 'the condition', scopeAt('remove', ordinal));
    if (condition) remove = remove ? apply('or', BOOL, remove, condition) : { ...condition, at: positionOf(node.span) };
  });
  return { lets, rules, remove };
}

export function refuseRemoval({ name }: ClassInfo, span: Span, schema: Schema): void {
  schema.reporter.error(span, `The global ${name} cannot be removed.`, 'Make it a `class` if its row may go.');
}
