import { typing, type Expression, type Operator, type Type } from '@tercio/core';
import type * as Ast from '../syntax/ast.js';
import { positionOf, type Span } from '../syntax/source-file.js';
import { conversionFix, convert, settle } from './convert.js';
import { lowerAs, lowerExpression } from './expression.js';
import { asValues, isList, joinLists, writtenSize } from './lists.js';
import type { Scope } from './scope.js';
import {
  apply,
  BOOL,
  describe,
  EMPTY,
  follow,
  INT,
  isAtom,
  isNumeric,
  isTyped,
  literal,
  memberType,
  NUMBER,
  UNKNOWN,
  variable,
  withLets,
  type Bag,
  type Term,
} from './term.js';

// prettier-ignore
const BINARY: Readonly<Record<string, Operator>> = {
  '+': 'add', '-': 'sub', '*': 'mul', '/': 'div', '%': 'rem', mod: 'mod',
  '==': 'eq', '!=': 'ne', '<': 'lt', '<=': 'le', '>': 'gt', '>=': 'ge', '&&': 'and', '||': 'or',
  in: 'in', union: 'union', setminus: 'setminus', intersect: 'intersect',
};

const kindOf = (term: Term | undefined): string | undefined => term && (isTyped(term) ? term.type.kind : term.op);

function operatorFix(operator: Operator, terms: readonly Term[]): string {
  const kinds = terms.map(kindOf);
  const bag = terms.find(({ op }) => op === 'bag');
  if (/^(lt|le|gt|ge)$/.test(operator) && kinds[0] === 'bool')
    return 'Comparisons do not chain: write `a < b && b < c`.';
  if (/^(add|sub)$/.test(operator) && kinds.every((kind) => kind === 'set' || kind === 'empty'))
    return 'Use UNION or SETMINUS for sets.';
  if (operator === 'mul' && kinds.every((kind) => kind?.startsWith('vec')))
    return 'Write `dot(a, b)`, or multiply `.x` and `.y` apart.';
  if (/^(union|setminus|intersect)$/.test(operator))
    return 'Give sets with members of one type. Write `{…}` for a set of one.';
  if (operator === 'in') return 'Put a set on the right, and a value of the type of its members on the left.';
  if (operator === 'set' || operator === 'list') return `Keep to one of those kinds in a ${operator}.`;
  if (operator === 'join') return 'Give lists with items of one type. Write `[…]` for a list of one.';
  if (bag) return conversionFix(bag, NUMBER);
  if (kinds.includes('string') && !/^(eq|ne|choose)$/.test(operator))
    return 'Strings can only be stored, and compared with `==` and `!=`.';
  if (/^(dot|dist|length|normalize)$/.test(operator))
    return kinds.includes('ref') ? 'Pass a vector field of the row.' : 'Make a vector with `vec2(x, y)`.';
  const typed = terms.filter(isTyped);
  if (/^(eq|ne|choose)$/.test(operator)) {
    const model = typed.find(({ type }) => type.kind === 'enum') ?? typed[0];
    return model
      ? conversionFix(
          terms.find((term) => term !== model)!,
          model.type,
        )
      : 'Give both the same type.';
  }
  if (/^(add|sub)$/.test(operator) && kinds.some((kind) => kind?.startsWith('vec')))
    return 'Make both vectors of one size, or take `.x` or `.y`.';
  return conversionFix(terms.find((term) => !isTyped(term) || !isNumeric(term.type)) ?? terms[0]!, NUMBER);
}

function refuse(
  operator: Operator,
  terms: readonly Term[],
  label: string,
  takes: string,
  span: Span,
  scope: Scope,
): Term {
  const given = [...new Set(terms.map(describe))];
  const list = terms.length === 2 ? terms.map(describe).join(' and ') : given.join(', ');
  return scope.error(span, `${label} takes ${takes}, but got ${list}.`, operatorFix(operator, terms));
}

/** Each term as an expression, where `null` and `{}` take the type of the others. */
function settleAlike(terms: readonly Term[], span: Span, scope: Scope): Expression[] | undefined {
  const settled = terms.map((term) => (term.op === 'bag' ? (settle(term, undefined, span, scope) ?? term) : term));
  // Lists grow to the greatest capacity among them, and `[]` has no say.
  const room = (term: Term): number => (isList(term) && writtenSize(term) !== 0 ? term.type.capacity : 0);
  const hint = settled.filter(isTyped).sort((a, b) => room(b) - room(a))[0]?.type;
  const args = settled.map((term) => settle(term, hint, span, scope));
  return args.includes(undefined) ? undefined : (args as Expression[]);
}

/** Applies an operator of the IR, if the operands' types allow it. */
export function operate(operator: Operator, terms: readonly Term[], label: string, span: Span, scope: Scope): Term {
  if (terms.includes(UNKNOWN)) return UNKNOWN;
  const global = terms.find((term) => isTyped(term) && scope.schema.isGlobal(term.type));
  if (global) {
    const name = describe(global);
    return scope.error(
      span,
      `${label} cannot take the global ${name} itself.`,
      `Use one of its fields, as in \`${name}.field\`.`,
    );
  }
  const args = operator === 'join' && terms.every(isTyped) ? terms : settleAlike(terms, span, scope);
  const type = typing.operatorType(operator, args?.map((argument) => argument.type) ?? []);
  return typeof type === 'string'
    ? refuse(operator, terms, label, type, span, scope)
    : { op: 'apply', operator, args: args!, type };
}

export function lowerUnary({ operator, operand }: Ast.ExpressionOf<'unary'>, scope: Scope): Term {
  if (operator.text !== '-') {
    const value = lowerAs(operand, BOOL, 'the condition', scope);
    return value ? apply('not', BOOL, value) : UNKNOWN;
  }
  const term = lowerExpression(operand, scope);
  // A literal cannot be -0.
  if (term.op === 'literal' && typeof term.value === 'number' && term.value !== 0)
    return literal(-term.value, term.type);
  return operate('neg', [term], '`-`', operator.span, scope);
}

export function lowerBinary({ operator: { text, span }, left, right }: Ast.ExpressionOf<'binary'>, scope: Scope): Term {
  const operator = BINARY[text]!;
  if (operator === 'and' || operator === 'or') {
    const [a, b] = [left, right].map((side) => lowerAs(side, BOOL, `\`${text}\``, scope));
    return a && b ? apply(operator, BOOL, a, b) : UNKNOWN;
  }
  const [a, b] = [lowerExpression(left, scope), lowerExpression(right, scope)];
  if (operator === 'in') return membership(a, asValues(b, scope), span, scope);
  if (operator === 'add' && (isList(a) || isList(b))) return joinLists(a, b, span, scope);
  if (a.op === 'null' && b.op === 'null' && (operator === 'eq' || operator === 'ne'))
    return literal(operator === 'eq', BOOL);
  const isSetOperator = /^(union|setminus|intersect)$/.test(operator);
  if (a.op === 'empty' && b.op === 'empty' && isSetOperator) return EMPTY;
  const operands = isSetOperator ? [asValues(a, scope), asValues(b, scope)] : [a, b];
  return operate(operator, operands, `\`${isSetOperator ? text.toUpperCase() : text}\``, span, scope);
}

function membership(item: Term, set: Term, span: Span, scope: Scope): Term {
  if (set.op === 'bag') return bagMembership(item, set, span, scope);
  if (set.op === 'empty' && (item.op === 'null' || (isTyped(item) && typing.isElement(item.type))))
    return literal(false, BOOL);
  const hint = isTyped(set) && set.type.kind === 'set' ? set.type.element : undefined;
  return operate(
    'in',
    [item.op === 'null' ? (settle(item, hint, span, scope) ?? item) : item, set],
    '`in`',
    span,
    scope,
  );
}

function bagMembership(item: Term, { lets: own = [], from, steps }: Bag, span: Span, scope: Scope): Term {
  const row = scope.fresh('row');
  // The item is worked out before the rows are visited, or a draw in it would differ from row to row.
  const lets = isTyped(item) && !isAtom(item) ? [{ name: scope.fresh('item'), value: item }] : [];
  const sought = lets[0] ? variable(lets[0].name, lets[0].value.type) : item;
  const where = operate('eq', [follow(variable(row, memberType(from)), steps), sought], '`in`', span, scope);
  if (!isTyped(where)) return UNKNOWN;
  const count: Expression = {
    op: 'aggregate',
    function: 'count',
    variable: row,
    from,
    where,
    type: INT,
    at: positionOf(span),
  };
  return withLets([...lets, ...own], isPositive(count));
}

export const isPositive = (count: Expression): Expression => apply('gt', BOOL, count, literal(0, INT));

export function lowerChoose(node: Ast.ExpressionOf<'choose'>, scope: Scope): Term {
  const condition = convert(lowerExpression(node.condition, scope), BOOL, 'the condition', node.condition.span, scope);
  const branches = [lowerExpression(node.then, scope), lowerExpression(node.else, scope)] as const;
  return chooseBetween(condition, branches, '`?:`', node.span, scope);
}

/** With no condition, only the branches are checked. */
export function chooseBetween(
  condition: Expression | undefined,
  branches: readonly [Term, Term],
  label: string,
  span: Span,
  scope: Scope,
): Term {
  if (branches.includes(UNKNOWN)) return UNKNOWN;
  if (branches[0] === branches[1] && !('type' in branches[0]) && branches[0].op !== 'bag') return branches[0];

  const choose = (terms: readonly Term[]): Term => {
    const args = settleAlike(terms, span, scope);
    const type: Type | string = typing.operatorType('choose', [BOOL, ...(args ?? []).map((argument) => argument.type)]);
    if (typeof type === 'string') return refuse('choose', terms, label, 'two values of one type', span, scope);
    return condition ? apply('choose', type, condition, ...args!) : UNKNOWN;
  };

  // The same field of either set is that field of the chosen set, which keeps its duplicates.
  const bag = branches.find((branch) => branch.op === 'bag');
  const shapeOf = ({ from, steps }: Bag): string => JSON.stringify([from.type, steps]);
  if (
    !bag ||
    !branches.every((branch) => branch.op === 'empty' || (branch.op === 'bag' && shapeOf(branch) === shapeOf(bag)))
  ) {
    return choose(branches);
  }
  const from = choose(branches.map((branch) => (branch.op === 'bag' ? branch.from : branch)));
  return isTyped(from) ? { ...bag, from } : UNKNOWN;
}
