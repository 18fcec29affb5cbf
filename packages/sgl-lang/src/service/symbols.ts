// Each thing that a name can stand for, as an editor shows it.
import { typeName, type FunctionSignature } from '@tercio/core';
import type { ClassInfo, Member, Schema } from '../lower/schema.js';
import { describe, isTyped, type Term } from '../lower/term.js';
import type * as Ast from '../syntax/ast.js';
import { textOf, type Span } from '../syntax/source-file.js';

// prettier-ignore
export type SymbolKind =
  | 'keyword' | 'type' | 'class' | 'enum' | 'member' | 'constant' | 'variable' | 'field' | 'effect' | 'function' | 'event';

export interface Meaning {
  readonly name: string;
  readonly kind: SymbolKind;
  /** Its declaration, in short, as SGL. */
  readonly signature?: string;
  readonly about?: string;
  /** The name in its declaration. */
  readonly span?: Span;
}

const MAX_SHOWN_LENGTH = 120;

function short(span: Span): string {
  const text = textOf({ ...span, to: Math.min(span.to, span.from + 4 * MAX_SHOWN_LENGTH) }).replace(/\s+/g, ' ');
  return text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text;
}

/** The `//` comments on the lines just above a name, or else the one that ends its line. */
export function commentOn({ file, from }: Span): string | undefined {
  const lines = file.text.split(/\r\n?|\n/);
  const own = file.position(from).line - 1;
  let first = own;
  while (lines[first - 1]?.trimStart().startsWith('//')) first--;
  const comments = first < own ? lines.slice(first, own) : (/(?<=[;,{]\s*)\/\/[^"]*$/.exec(lines[own]!) ?? []);
  return comments.map((line) => line.trim().replace(/^\/+\s?/, '')).join('\n') || undefined;
}

const declared = ({ text, span }: Ast.Name, kind: SymbolKind, signature: string, about?: string): Meaning => ({
  name: text,
  kind,
  signature,
  about,
  span,
});

export const word = (name: string, kind: SymbolKind = 'keyword'): Meaning => ({ name, kind });

export function ofLocal(
  { name, term }: { readonly name: Ast.Name; readonly term?: Term },
  kind: SymbolKind = 'variable',
): Meaning {
  if (term && isTyped(term)) return declared(name, kind, `${typeName(term.type)} ${name.text}`);
  const about = term && term.op !== 'unknown' ? `It is ${describe(term)}.` : undefined;
  return declared(name, kind, name.text, about);
}

export function ofMember(member: Member, owner: ClassInfo): Meaning {
  const { name, type, isEffect, combiner, aggregate } = member;
  const value = member.default ? ` = ${short(member.default.span)}` : '';
  const how = aggregate?.text ?? combiner?.toUpperCase();
  const signature = `${member.isHosts ? 'host ' : ''}${type ? typeName(type) : '?'} ${name.text}${value}${how ? ` : ${how}` : ''}`;
  return declared(
    name,
    isEffect ? 'effect' : 'field',
    signature,
    `${isEffect ? 'An effect' : 'A state field'} of ${owner.name}.`,
  );
}

const parametersOf = (parameters: readonly Ast.Parameter[]): string =>
  `(${parameters.map(({ name, type }) => short({ ...name.span, from: (type?.name ?? name).span.from })).join(', ')})`;

type Named = Ast.DeclarationOf<'const' | 'enum' | 'class' | 'function' | 'aggregate' | 'action' | 'command' | 'event'>;

export function ofDeclaration(node: Named): Meaning {
  const { kind, name } = node;
  if (kind === 'const') return declared(name, 'constant', `const ${name.text} = ${short(node.value.span)}`);
  if (kind === 'class') return declared(name, 'class', `${node.global ? 'global' : 'class'} ${name.text}`);
  if (kind === 'enum')
    return declared(name, 'enum', `enum ${name.text}${node.stats.length > 0 ? parametersOf(node.stats) : ''}`);
  return declared(
    name,
    kind === 'event' ? 'event' : 'function',
    `${kind} ${name.text}${parametersOf(node.parameters)}`,
  );
}

export function ofPlugin({ name, parameters, returns }: FunctionSignature): Meaning {
  const types = parameters.map((parameter) =>
    parameter.kind === 'rows' || parameter.kind === 'row' || parameter.kind === 'members'
      ? parameter.kind
      : typeName(parameter.kind === 'column' ? parameter.type : parameter),
  );
  return {
    name,
    kind: 'function',
    signature: `${name}(${types.join(', ')})`,
    about: `A plugin's function. It gives ${typeName(returns)}.`,
  };
}

export function enumMembers(schema: Schema, name: string): Meaning[] {
  const syntax = schema.values.get(name);
  return syntax?.kind === 'enum'
    ? syntax.members.map(({ callee, span }) => declared(callee, 'member', `${name}.${short(span)}`))
    : [];
}

export function enumStats(schema: Schema, owner: string): Meaning[] {
  return (schema.stats.get(owner)?.stats ?? []).map(({ name, type }) =>
    declared(name, 'field', `${type ? typeName(type) : '?'} ${name.text}`, `A stat of ${owner}.`),
  );
}
