// What a call of a function and the `perform` of an action have in common.
import { SOURCE_LIMITS } from '../limits.js';
import type * as Ast from '../syntax/ast.js';
import { startsWithBinder } from './aggregates.js';
import { bindTerm, convert } from './convert.js';
import { lowerExpression } from './expression.js';
import type { Callable } from './schema.js';
import type { Scope } from './scope.js';
import { isAtom, isTyped, UNKNOWN, type Let, type Term } from './term.js';

/** Looks for errors in the arguments of a call that has failed. */
export function skipCall({ args }: Ast.Call, scope: Scope): void {
  // A misspelt aggregate would have bound a name.
  if (!args.some((argument) => argument.where || startsWithBinder(argument)))
    for (const { value } of args) lowerExpression(value, scope);
}

/** Whether the call has one plain argument for each parameter. If not, it is reported. */
export function checkArguments(call: Ast.Call, parameters: readonly string[], scope: Scope): boolean {
  const { callee, args } = call;
  const where = args.find((argument) => argument.where)?.where;
  if (!where && args.length === parameters.length) return true;
  if (where) {
    scope.error(
      where.span,
      `\`${callee.text}\` is not an aggregate, so it takes no \`where\`.`,
      'Select rows with `all (u in set where condition)`.',
    );
  } else {
    const takes = `${parameters.length} argument${parameters.length === 1 ? '' : 's'}`;
    scope.error(
      callee.span,
      `\`${callee.text}\` takes ${takes}, but got ${args.length}.`,
      `Write \`${callee.text}(${parameters.join(', ')})\`.`,
    );
  }
  skipCall(call, scope);
  return false;
}

/** Whether the call would close a cycle. All in the cycle are marked, so that it is reported once. */
function closesCycle(callable: Callable, callee: Ast.Name, scope: Scope): boolean {
  const path = [callee.text];
  for (let caller = scope.frame.caller; caller; caller = caller.frame.caller) path.unshift(caller.callee.text);
  if (scope.routine.checks) path.unshift(scope.routine.checks);
  const cycle = path.slice(path.indexOf(callee.text));
  if (cycle.length === 1) return false;
  for (const name of cycle) scope.schema.callables.get(name)!.isRecursive = true;
  const message = `The ${callable.syntax.kind} \`${callee.text}\` calls itself: ${cycle.join(' → ')}.`;
  scope.schema.reporter.error(
    callee.span,
    message,
    'There is no recursion. Use an aggregate or `over`, or take one step each tick.',
  );
  return true;
}

export interface EnteredCall {
  /** Where to lower the body. */
  readonly scope: Scope;
  /** To go before the body. */
  readonly lets: readonly Let[];
}

/** Lowers the arguments where the call stands and binds them, so that each has one value however often it is used. */
export function enterCall(callable: Callable, call: Ast.Call, scope: Scope, first?: Term): EnteredCall | undefined {
  const { callee } = call;
  if (
    !checkArguments(
      call,
      callable.parameters.map(({ name }) => name.text),
      scope,
    )
  )
    return undefined;
  const lets: Let[] = [];
  const terms = callable.parameters.map(({ name, type, broken }, i): Term => {
    const { value } = call.args[i]!;
    let term = (i === 0 && first) || lowerExpression(value, scope);
    if (type || broken) {
      const converted = convert(term, type, `the parameter \`${name.text}\``, value.span, scope);
      term = converted ? { ...converted, type: type! } : UNKNOWN;
    }
    return isTyped(term) && isAtom(term) ? term : bindTerm(scope.fresh(name.text), term, lets);
  });
  if (callable.isRecursive || closesCycle(callable, callee, scope)) return undefined;

  const depth = (scope.frame.caller?.depth ?? 0) + 1;
  if (depth > SOURCE_LIMITS.inliningDepth) {
    const message = `Calls nest more than ${SOURCE_LIMITS.inliningDepth} deep here.`;
    scope.schema.reporter.stop(callee.span, message, 'Join some of the functions or actions on the way.');
  }
  const inner = scope.nested({
    site: scope.nextSite(callee.text),
    calls: new Map(),
    caller: { frame: scope.frame, callee, depth },
  });
  callable.parameters.forEach(({ name }, i) => inner.declare(name, terms[i]!));
  return { scope: inner, lets };
}
