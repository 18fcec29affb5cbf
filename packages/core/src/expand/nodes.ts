// Makes and walks pieces of the IR.
import type { Expression, Operator } from '../program/expression.js';
import type { EnumDefinition } from '../program/program.js';
import { laneCount, type Type } from '../program/types.js';
import { BOOL, INT, NUMBER } from '../program/typing.js';

export const literal = (value: number | boolean | string | null, type: Type): Expression => ({
  op: 'literal',
  value,
  type,
});
export const whole = (value: number): Expression => literal(value, INT);
export const variable = (name: string, type: Type): Expression => ({ op: 'variable', name, type });
export const apply = (operator: Operator, type: Type, ...args: Expression[]): Expression => ({
  op: 'apply',
  operator,
  args,
  type,
});
export const choose = (condition: Expression, then: Expression, otherwise: Expression, type = then.type): Expression =>
  apply('choose', type, condition, then, otherwise);
export const not = (condition: Expression): Expression => apply('not', BOOL, condition);
export const bound = (name: string, value: Expression, body: Expression): Expression => ({
  op: 'let',
  name,
  value,
  body,
  type: body.type,
});

/** A balanced tree, so that many conditions nest little. */
export function logic(operator: 'and' | 'or', conditions: readonly Expression[]): Expression {
  if (conditions.length < 2) return conditions[0] ?? literal(operator === 'and', BOOL);
  const half = conditions.length >> 1;
  return apply(operator, BOOL, logic(operator, conditions.slice(0, half)), logic(operator, conditions.slice(half)));
}

/** What a field of this type starts as. */
export function zero(type: Type, enums: readonly EnumDefinition[]): Expression {
  switch (type.kind) {
    case 'vec2':
    case 'vec3':
      return apply('vector', type, ...Array.from({ length: laneCount(type) }, () => literal(0, NUMBER)));
    case 'set':
    case 'list':
      return apply(type.kind, type);
    case 'enum':
      return literal(enums.find(({ name }) => name === type.name)!.members[0]!, type);
    default:
      return literal({ bool: false, string: '', ref: null, int: 0, number: 0 }[type.kind], type);
  }
}

const holdsNodes = ([name, part]: [string, unknown]): boolean =>
  name !== 'type' && name !== 'at' && typeof part === 'object' && part !== null;

/** Calls `visit` for each expression in any piece of the IR, outermost first. */
export function eachExpression(piece: object, visit: (node: Expression) => void): void {
  if ('op' in piece) visit(piece as Expression);
  for (const [, part] of Object.entries(piece).filter(holdsNodes)) eachExpression(part as object, visit);
}

/** A copy of any piece of the IR. `replace` sees each object in it, outermost first, and may give another for it. */
export function rewrite<Piece extends object>(piece: Piece, replace: (part: object) => object | undefined): Piece {
  if (Array.isArray(piece))
    return piece.map((item: unknown) => (holdsNodes(['', item]) ? rewrite(item as object, replace) : item)) as Piece;
  const copy = (entry: [string, unknown]) => (holdsNodes(entry) ? [entry[0], rewrite(entry[1]!, replace)] : entry);
  return (replace(piece) ?? Object.fromEntries(Object.entries(piece).map(copy))) as Piece;
}

/** The variables and temporary columns that a piece reads, whether or not it binds them itself. */
export function namesRead(piece: object): Set<string> {
  const names = new Set<string>();
  eachExpression(piece, (node) => void ((node.op === 'variable' || node.op === 'column') && names.add(node.name)));
  return names;
}
