import type { FunctionSignature } from '../ports/function-plugin.js';
import type { Binding, Expression } from '../program/expression.js';
import { typeName } from '../program/types.js';
import type { Handles } from './handles.js';

/** `members` is given as a set, and each of its columns as a callback that takes a member. */
export function pluginArguments(
  handles: Handles,
  { name, parameters }: FunctionSignature,
  inputs: readonly unknown[],
): Expression[] {
  const { recorder } = handles;
  let members: { binding: Binding; member: object } | undefined;
  return inputs.map((input, i): Expression => {
    const parameter = parameters[i];
    const what = `argument ${i + 1} of ${name}`;
    if (!parameter || parameter.kind === 'rows' || parameter.kind === 'row') return handles.lift(input, what);
    if (parameter.kind === 'members') {
      const from = handles.lift(input, what);
      if (from.type.kind !== 'set')
        return recorder.fail(`expected a set of rows for ${what}, but got ${typeName(from.type)}`);
      const binding = { variable: recorder.fresh('each'), from };
      members = { binding, member: handles.wrap({ op: 'variable', name: binding.variable, type: from.type.element }) };
      return { op: 'filter', ...binding, type: from.type };
    }
    if (parameter.kind !== 'column') return handles.lift(input, what, parameter);
    if (!members) return recorder.fail(`${name} declares a column before any members`);
    const { binding, member } = members;
    const value = recorder.openValue(true, () => handles.expect(recorder.call(input, member), parameter.type, what));
    return { op: 'aggregate', function: 'each', ...binding, value, type: value.type };
  });
}
