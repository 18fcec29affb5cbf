// `when`, and the statements that take time. `expand` checks where they stand.
import type { DraftStatement } from '../expand/draft.js';
import { apply, literal, variable, whole } from '../expand/nodes.js';
import type { Expression } from '../program/expression.js';
import { BOOL, INT } from '../program/typing.js';
import type { Handles } from './handles.js';

export function timedStatements(handles: Handles) {
  const { recorder } = handles;

  /** Records a statement whose parts may run in a later tick than what came before, and earlier than what follows. */
  function timed(make: () => DraftStatement): void {
    recorder.mayWait();
    recorder.add(make());
    recorder.mayWait();
  }

  function repeated(callback: unknown, what: string): Expression {
    if (typeof callback !== 'function')
      recorder.fail(
        `${what} tests its condition again in later ticks, so pass a callback, as in () => me.health.gt(0)`,
      );
    return recorder.openValue(true, () => handles.condition(recorder.call(callback)));
  }

  function wait(input: unknown): void {
    const ticks = handles.expect(input, INT, 'the ticks to wait');
    timed(() => ({ kind: 'wait', ticks }));
  }

  function each(source: unknown, callback: unknown): void {
    const type = handles.typeOf(source);
    const name = recorder.fresh('place');
    const written = handles.nodes.get(source as object)?.expression;
    let count;
    if (type?.kind !== 'list') count = handles.expect(source, INT, 'the count of for');
    // A list that is written out is known not to be empty, so a loop round this one is known to wait.
    else if (written?.op === 'apply' && written.operator === 'list') count = whole(written.args.length);
    else count = handles.apply('size', [source]);
    const place = variable(name, INT);
    const member = (): Expression =>
      type?.kind === 'list' ? apply('item', type.element, handles.lift(source, 'the list'), place) : place;
    timed(() => {
      const body = recorder.openBlock(true, callback, () => [handles.offer(handles.wrap(member()), 'the item')]);
      return { kind: 'for', variable: name, count, body };
    });
  }

  return {
    when: (condition: unknown, body: unknown): void =>
      recorder.add({ kind: 'when', condition: handles.condition(condition), body: recorder.openBlock(false, body) }),
    wait,
    yield: () => wait(1),
    waitUntil: (condition: unknown) => timed(() => ({ kind: 'until', condition: repeated(condition, 'waitUntil') })),
    loop: (body: unknown) =>
      timed(() => ({ kind: 'while', condition: literal(true, BOOL), body: recorder.openBlock(true, body) })),
    while: (condition: unknown, body: unknown) =>
      timed(() => ({ kind: 'while', condition: repeated(condition, 'while'), body: recorder.openBlock(true, body) })),
    for: each,
    abortWhen: (condition: unknown, body: unknown) =>
      timed(() => ({
        kind: 'abort',
        condition: repeated(condition, 'abortWhen'),
        body: recorder.openBlock(false, body),
      })),
  };
}
