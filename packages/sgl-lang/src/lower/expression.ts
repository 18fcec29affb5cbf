import { LIMITS, type Expression, type Type } from '@tercio/core';
import type * as Ast from '../syntax/ast.js';
import { lowerAll, lowerWithin } from './aggregates.js';
import { lowerCall } from './calls.js';
import { convert } from './convert.js';
import { lowerIndex, lowerList } from './lists.js';
import { lowerMatch } from './match.js';
import { lowerKeyword, lowerMember, lowerName } from './names.js';
import { lowerBinary, lowerChoose, lowerUnary, operate } from './operators.js';
import type { Scope } from './scope.js';
import { lowerSelect, lowerSelected } from './select.js';
import { EMPTY, INT, literal, NUMBER, UNKNOWN, type Term } from './term.js';

/** Checks an expression and lowers it. Each piece of a body is lowered once, in the order written: draws count on it. */
export function lowerExpression(node: Ast.Expression, scope: Scope): Term {
  const { budget } = scope.schema;
  budget.enter(node.span);
  const term = lowerNode(node, scope);
  budget.leave();
  scope.schema.watcher?.lowered(node.span, term, scope);
  return term;
}

/** Lowers an expression that must have this type. `what` names the thing that needs it. */
export function lowerAs(
  node: Ast.Expression,
  type: Type | undefined,
  what: string,
  scope: Scope,
): Expression | undefined {
  return convert(lowerExpression(node, scope), type, what, node.span, scope);
}

function lowerNode(node: Ast.Expression, scope: Scope): Term {
  switch (node.kind) {
    case 'damaged':
      return UNKNOWN;
    case 'number':
      if (Number.isFinite(Number(node.text))) return literal(Number(node.text), /^\d+$/.test(node.text) ? INT : NUMBER);
      return scope.error(node.span, 'This number is too large.', 'Write `1 / 0` for infinity.');
    case 'string':
      if (node.text.length <= LIMITS.stringLength) return literal(node.text, { kind: 'string' });
      return scope.error(node.span, `This string has more than ${LIMITS.stringLength} characters.`, 'Shorten it.');
    case 'name':
      return lowerName(node, scope);
    case 'keyword':
      return lowerKeyword(node, scope);
    case 'group':
      return lowerExpression(node.inner, scope);
    case 'vector':
      return operate(
        'vector',
        node.items.map((item) => lowerExpression(item, scope)),
        'A vector',
        node.span,
        scope,
      );
    case 'set': {
      const items = node.items.map((item) => lowerExpression(item, scope));
      return items.every(({ op }) => op === 'null') ? EMPTY : operate('set', items, 'A set', node.span, scope);
    }
    case 'list':
      return lowerList(node, scope);
    case 'index':
      return lowerIndex(node, scope);
    case 'match':
      return lowerMatch(node, scope);
    case 'select':
      return lowerSelect(node, scope);
    case 'selected':
      return lowerSelected(node, scope);
    case 'star':
      return scope.error(node.span, '`*` is only for `Count(*)` in a SELECT.', 'Give a set, as in `COUNT(Unit)`.');
    case 'all':
      return lowerAll(node, scope);
    case 'member':
      return lowerMember(node, scope);
    case 'call':
      return lowerCall(node, scope);
    case 'within':
      return lowerWithin(node, scope);
    case 'unary':
      return lowerUnary(node, scope);
    case 'binary':
      return lowerBinary(node, scope);
    case 'choose':
      return lowerChoose(node, scope);
  }
}
