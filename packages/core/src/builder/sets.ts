import type { AggregateFunction, Binding, Expression } from '../program/expression.js';
import type { Parameter } from '../program/program.js';
import { typeName, type Type } from '../program/types.js';
import { aggregateType, INT } from '../program/typing.js';
import type { Handles } from './handles.js';
import type { Scope } from './recorder.js';
import type { ParameterSchema } from './schema-types.js';

/** The methods of a set that visit its members. */
export function setMethods(handles: Handles, self: object, setType: Extract<Type, { kind: 'set' }>): object {
  const { recorder } = handles;
  const { element } = setType;
  const bind = (): Binding => ({ variable: recorder.fresh('each'), from: handles.lift(self, 'the set') });
  const visit = ({ variable }: Binding, callback: unknown, ...more: unknown[]): unknown =>
    recorder.call(callback, handles.wrap({ op: 'variable', name: variable, type: element }), ...more);

  function select(condition: unknown): Binding {
    const binding = bind();
    return { ...binding, where: recorder.openValue(true, () => handles.condition(visit(binding, condition))) };
  }

  function count(condition?: unknown): Expression {
    return { op: 'aggregate', function: 'count', ...(condition === undefined ? bind() : select(condition)), type: INT };
  }

  function aggregate(name: AggregateFunction, of: unknown = (member: unknown) => member, limit?: Expression): object {
    const binding = bind();
    const value = recorder.openValue(true, () => handles.lift(visit(binding, of), `what ${name}'s callback returns`));
    const type = aggregateType(name, element, value.type);
    if (typeof type === 'string') return recorder.fail(`${name} takes ${type}, but got ${typeName(value.type)}`);
    return handles.wrap({ op: 'aggregate', function: name, ...binding, value, limit, type });
  }

  function over(types: ParameterSchema, callback: unknown): object {
    const home = recorder.block('over');
    const binding = bind();
    const declared = handles.declarations.parameters(types, 'the columns');
    const columns = declared.map(({ name, type }) => ({ name: recorder.fresh(name), type }));
    const [readers, body] = recorder.open('block', true, (inside) => {
      const made = Object.fromEntries(declared.map(({ name }, i) => [name, column(name, columns[i]!, home, inside)]));
      visit(binding, callback, made);
      return made;
    });
    recorder.add({ kind: 'over', ...binding, columns, body });
    return readers;
  }

  function column(label: string, { name, type }: Parameter, home: Scope, inside: Scope): object {
    const read = (row: unknown): object => {
      recorder.expectOpen(home, `the column ${label}`);
      return handles.wrap({ op: 'column', row: handles.expect(row, element, `the row of ${label}`), name, type });
    };
    const fill = (value: unknown): void => {
      if (recorder.block('fill').loop !== inside.loop)
        recorder.fail(`the column ${label} can be filled only in its own over, and not in another inside that`);
      recorder.add({ kind: 'fill', name, value: handles.expect(value, type, label) });
    };
    return Object.assign(read, { fill });
  }

  const reductions = ['sum', 'avg', 'min', 'max', 'product', 'argmin', 'argmax', 'collect'] as const;
  return {
    where: (condition: unknown) => handles.wrap({ op: 'filter', ...select(condition), type: setType }),
    has: (member: unknown) => handles.wrap(handles.apply('in', [member, self], element)),
    count: (condition?: unknown) => handles.wrap(count(condition)),
    any: (condition?: unknown) => handles.wrap(handles.operate('gt', [count(condition), handles.lift(0, 'zero')])),
    ...Object.fromEntries(reductions.map((name) => [name, (of?: unknown) => aggregate(name, of)])),
    oneOf: () => aggregate('argmin', () => 0),
    lowest: (limit: unknown, rank: unknown) =>
      aggregate('lowest', rank, handles.expect(limit, INT, 'the count of lowest')),
    over: (first: unknown, second?: unknown) =>
      second === undefined ? over({}, first) : over(first as ParameterSchema, second),
  };
}
