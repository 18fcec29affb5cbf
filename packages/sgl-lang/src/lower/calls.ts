import type { Expression } from '@tercio/core';
import { didYouMean } from '../diagnostics/suggest.js';
import type * as Ast from '../syntax/ast.js';
import { lowerAggregate, startsWithBinder } from './aggregates.js';
import { aggregateWord, AGGREGATES, OPERATOR_FUNCTIONS, SPECIAL_FUNCTIONS } from './built-ins.js';
import { lowerAs, lowerExpression } from './expression.js';
import { checkArguments, enterCall, skipCall } from './inline.js';
import { LIST_FUNCTIONS, lowerCut } from './lists.js';
import { atRunTime } from './names.js';
import { operate } from './operators.js';
import { lowerOwnAggregate } from './own-aggregates.js';
import { lowerPluginCall } from './plugin-calls.js';
import type { Callable } from './schema.js';
import type { Scope } from './scope.js';
import { lowerRandom, lowerSqlAggregate } from './select.js';
import { apply, BOOL, INT, NUMBER, underLets, UNKNOWN, type Term } from './term.js';

/** `first` stands for the first argument, which is already lowered. */
export function inlineFunction(callable: Callable, call: Ast.Call, scope: Scope, first?: Term): Term {
  const entered = enterCall(callable, call, scope, first);
  const { value } = callable.syntax as Ast.Assignment;
  return entered ? underLets(entered.lets, lowerExpression(value, entered.scope)) : UNKNOWN;
}

export function lowerCall(call: Ast.Call, scope: Scope): Term {
  const { schema } = scope;
  const { text, span } = call.callee;
  const callable = schema.callables.get(text);
  const column = lowerSqlAggregate(call, scope);
  if (column) return column;
  if (callable?.syntax.kind === 'function') return inlineFunction(callable, call, scope);
  if (callable?.syntax.kind === 'aggregate') return lowerOwnAggregate(callable, call, scope);

  const word = aggregateWord(text);
  const isScalar = (word === 'MIN' || word === 'MAX') && call.args.length === 2 && !startsWithBinder(call.args[0]!);
  if (word && !isScalar) return lowerAggregate(word, call, scope);
  const builtIn = OPERATOR_FUNCTIONS.get(isScalar ? text.toLowerCase() : text);
  if (builtIn) {
    const [operator, ...parameters] = builtIn;
    if (!checkArguments(call, parameters, scope)) return UNKNOWN;
    return operate(
      operator,
      call.args.map(({ value }) => lowerExpression(value, scope)),
      `\`${text}\``,
      span,
      scope,
    );
  }
  if (SPECIAL_FUNCTIONS.includes(text)) return lowerSpecial(call, scope);
  const plugin = schema.plugins.get(text);
  if (plugin) return lowerPluginCall(plugin, call, scope);
  if (LIST_FUNCTIONS.includes(text)) return lowerCut(call, scope);
  if (text === 'Random') return lowerRandom(call, scope);

  skipCall(call, scope);
  if (callable)
    return scope.error(
      span,
      `\`${text}\` is an action, so it has no value.`,
      `Write \`perform ${text}(…);\` as a statement.`,
    );
  return scope.missing(call.callee, `There is no function \`${text}\`.`, () => {
    const known = [
      ...schema.callables.keys(),
      ...OPERATOR_FUNCTIONS.keys(),
      ...SPECIAL_FUNCTIONS,
      ...LIST_FUNCTIONS,
      ...AGGREGATES,
      ...schema.plugins.keys(),
    ];
    return didYouMean(text, known) ?? 'Declare it with `function`, or add the plugin that gives it.';
  });
}

function lowerSpecial(call: Ast.Call, scope: Scope): Term {
  const { text, span } = call.callee;
  if (!checkArguments(call, text === 'random' ? [] : [text === 'assigned' ? 'effect' : 'n'], scope)) return UNKNOWN;
  if (scope.routine.kind === 'view' && (text === 'random' || text === 'roll'))
    return scope.error(span, `A view cannot use \`${text}\`.`, 'Have a rule store the draw in a field, and read that.');
  const draw = (): Expression => ({ op: 'draw', site: scope.nextSite(text), type: NUMBER });
  if (text === 'random') return atRunTime(draw(), '`random`', span, scope);
  const argument = call.args[0]!.value;
  if (text === 'assigned') {
    const term = lowerExpression(argument, scope);
    if (term.op === 'effect') return { ...term, op: 'assigned', type: BOOL };
    if (term.op === 'unknown') return UNKNOWN;
    return scope.error(
      argument.span,
      '`assigned` takes an effect of one row.',
      'Write `assigned(effect)` or `assigned(row.effect)`.',
    );
  }
  const count = lowerAs(argument, INT, `\`${text}\``, scope);
  if (!count) return UNKNOWN;
  if (text === 'range') return apply('range', { kind: 'set', element: INT }, count);
  return atRunTime(apply('roll', INT, draw(), count), '`roll`', span, scope);
}
