import type { Statement } from '../program/program.js';
import type { Branches } from './game-api.js';
import type { Operands } from './operands.js';
import type { Node } from './recorder.js';

/** Records an `if`, and gives what continues it. */
export function branch(operands: Operands, condition: unknown, body: unknown): Branches {
  const { recorder } = operands;
  const home = recorder.block('if');
  const block = (callback: unknown): Statement[] => recorder.open('block', false, () => recorder.call(callback))[1];
  const make = (test: unknown, callback: unknown) => ({
    kind: 'if' as const,
    condition: operands.condition(test),
    then: block(callback),
    else: [] as Statement[],
  });
  const first = make(condition, body);
  recorder.add(first);
  const end = home.items.length;
  let open: typeof first | undefined = first;

  function otherwise(last: typeof first, record: () => typeof open): void {
    if (open !== last || recorder.scope !== home || home.items.slice(end).some((item) => 'kind' in item))
      recorder.fail('else and elseIf must come straight after their if, once');
    [open, last.else] = recorder.open('block', false, (scope) => {
      // JavaScript works out the condition of an `elseIf` before it calls that, so its parts are in the outer block.
      for (const node of home.items.splice(end) as Node[]) scope.items.push(Object.assign(node, { scope }));
      return record();
    });
  }

  const after = (last: typeof first): Branches => ({
    elseIf(test, callback) {
      otherwise(last, () => {
        const next = make(test, callback);
        recorder.add(next);
        return next;
      });
      return after(open!);
    },
    else: (callback) => otherwise(last, () => void recorder.call(callback)),
  });
  return after(first);
}
