import type { DraftStatement as Statement } from '../expand/draft.js';
import { byMember } from '../expand/values.js';
import { typeName } from '../program/types.js';
import { common } from '../program/typing.js';
import type { Branches } from './game-api.js';
import type { Handles } from './handles.js';
import type { Operands } from './operands.js';
import type { Node } from './recorder.js';

/** Records an `if`, and gives what continues it. */
export function branch(operands: Operands, condition: unknown, body: unknown): Branches {
  const { recorder } = operands;
  const home = recorder.block('if');
  const make = (test: unknown, callback: unknown) => ({
    kind: 'if' as const,
    condition: operands.condition(test),
    then: recorder.openBlock(false, callback),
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

/** Picks by an enum's member: among values, or among callbacks that hold statements. */
export function match(handles: Handles, subject: unknown, given: unknown): object | undefined {
  const { recorder, declarations } = handles;
  const type = handles.typeOf(subject);
  if (type?.kind !== 'enum') return recorder.fail('match takes a value of an enum; use game.if or game.choose');
  const { members } = declarations.find(declarations.program.enums, type.name, 'enum');
  const cases = new Map(declarations.entries(given, 'the cases', [...members, 'else']));
  const missing = members.filter((member) => !cases.has(member));
  if (missing.length > 0 && !cases.has('else')) recorder.fail(`this match has no case for ${missing.join(', ')}`);

  if ([...cases.values()].some((each) => typeof each === 'function')) {
    const arms = [...cases].map(([member, callback]) => ({
      condition: member === 'else' ? undefined : handles.apply('eq', [subject, member], type),
      then: recorder.openBlock(false, callback),
    }));
    // Without an `else` the last arm takes what is left, so that a behavior knows that one of them runs.
    const last = arms.find(({ condition }) => !condition) ?? arms.at(-1)!;
    const chain = arms.reduceRight<Statement[]>(
      (rest, arm) => (arm === last ? rest : [{ kind: 'if', condition: arm.condition!, then: arm.then, else: rest }]),
      last.then,
    );
    recorder.add({ kind: 'if', condition: handles.lift(true, 'true'), then: chain, else: [] });
    return undefined;
  }
  const inputs = members.map((member) => cases.get(cases.has(member) ? member : 'else'));
  const values = handles.alike(inputs, 'a case');
  const types = values.map((value) => value.type);
  const result =
    common(types) ?? recorder.fail(`the cases differ in type: ${[...new Set(types.map(typeName))].join(', ')}`);
  return handles.wrap(byMember(handles.lift(subject, 'the subject'), values, result));
}
