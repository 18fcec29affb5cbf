import {
  typeName,
  typing,
  type Binding,
  type Expression,
  type FunctionParameter,
  type FunctionSignature,
  type Parameter,
} from '@tercio/core';
import type * as Ast from '../syntax/ast.js';
import { positionOf } from '../syntax/source-file.js';
import { lowerBinder, splitBinder } from './aggregates.js';
import { settle } from './convert.js';
import { lowerAs, lowerExpression } from './expression.js';
import { checkArguments } from './inline.js';
import { atRunTime } from './names.js';
import type { Scope } from './scope.js';
import { describe, isTyped, UNKNOWN, type Term } from './term.js';

function labelOf(parameter: FunctionParameter): string {
  if (parameter.kind === 'rows' || parameter.kind === 'row') return parameter.kind;
  if (parameter.kind === 'members') return 'u in rows';
  return parameter.kind === 'column' ? `${typeName(parameter.type)} of u` : typeName(parameter);
}

export function lowerPluginCall({ name, parameters, returns }: FunctionSignature, call: Ast.Call, scope: Scope): Term {
  // Only members may have a `where`.
  const plain = call.args.map((argument, i) =>
    parameters[i]?.kind === 'members' ? { value: argument.value } : argument,
  );
  if (!checkArguments({ ...call, args: plain }, parameters.map(labelOf), scope)) return UNKNOWN;
  const at = positionOf(call.span);
  let binding: Binding | undefined;
  let inner = scope;
  const args = parameters.map((parameter, i): Expression | undefined => {
    const argument = call.args[i]!;
    const what = `argument ${i + 1} of \`${name}\``;
    switch (parameter.kind) {
      case 'rows':
        return lowerRows(argument.value, parameter.fields, what, scope);
      case 'row':
        return lowerRow(argument.value, what, scope);
      case 'members':
        inner = scope.nested();
        binding = lowerMembers(argument, what, scope, inner);
        return binding && { op: 'filter', ...binding, type: binding.from.type, at };
      case 'column': {
        // With no members, the name that the column uses would be one more error.
        const value = binding && lowerAs(argument.value, parameter.type, what, inner);
        return value && { op: 'aggregate', function: 'each', ...binding!, value, type: value.type, at };
      }
      default:
        return lowerAs(argument.value, parameter, what, scope);
    }
  });
  if (args.includes(undefined)) return UNKNOWN;
  const result: Expression = { op: 'call', name, args: args as Expression[], type: returns, at };
  return atRunTime(result, `the plugin function \`${name}\``, call.callee.span, scope);
}

function lowerRow(node: Ast.Expression, what: string, scope: Scope): Expression | undefined {
  const term = lowerExpression(node, scope);
  if (isTyped(term) && term.type.kind === 'ref') return term;
  if (term.op !== 'unknown')
    scope.error(node.span, `Expected a row for ${what}, but got ${describe(term)}.`, 'Give one, such as `me`.');
  return undefined;
}

function lowerMembers({ value, where }: Ast.Argument, what: string, scope: Scope, inner: Scope): Binding | undefined {
  const binder = splitBinder(value);
  const visited = binder && lowerBinder({ ...binder, where }, scope, inner);
  if (visited && !visited.binding) return undefined;
  if (visited?.item.op === 'variable' && visited.item.type.kind === 'ref') return visited.binding;
  scope.error(
    value.span,
    `Expected rows and a name for each as ${what}.`,
    'Write `u in Class` or `u in Class where condition`.',
  );
  return undefined;
}

function lowerRows(
  node: Ast.Expression,
  wanted: readonly Parameter[],
  what: string,
  scope: Scope,
): Expression | undefined {
  const term = lowerExpression(node, scope);
  if (term.op === 'unknown') return undefined;
  const rows = settle(term, undefined, node.span, scope);
  const element = rows?.type.kind === 'set' ? rows.type.element : undefined;
  const members = element?.kind === 'ref' ? scope.schema.classes.get(element.class)!.members : undefined;
  const hasAll = wanted.every(({ name, type }) => {
    const member = members?.get(name);
    return member && !member.isEffect && (!member.type || typing.fits(member.type, type));
  });
  if (members && hasAll) return rows;
  const fields = wanted.map(({ name, type }) => `${typeName(type)} ${name};`).join(' ');
  scope.error(
    node.span,
    `Expected a set of rows that fit ${what}, but got ${describe(term)}.`,
    `Give rows of a class with \`State: ${fields}\`.`,
  );
  return undefined;
}
