// The methods that visit the members of a set, the items of a list, or values made from those.
import { listValues, type Values } from '../expand/values.js';
import { LIMITS } from '../limits.js';
import type { AggregateFunction, Binding, Expression } from '../program/expression.js';
import type { Parameter } from '../program/program.js';
import { typeName, type ElementType, type ListType, type Type } from '../program/types.js';
import { aggregateType, INT, NUMBER } from '../program/typing.js';
import type { Handles } from './handles.js';
import type { Scope } from './recorder.js';
import type { ParameterSchema } from './schema-types.js';

/** A set, and what callbacks see for each member if that is not the member itself. So values may repeat. */
interface Source {
  readonly element: ElementType;
  from(): Expression;
  readonly see?: (member: object) => unknown;
}

const NO_DRAWS = "map's callback runs each time its values are read, so it cannot draw; draw into a column with over";

function visitMethods(handles: Handles, source: Source) {
  const { recorder } = handles;
  const { element, see = (member: object): unknown => member } = source;
  const bind = (): Binding => ({ variable: recorder.fresh('each'), from: source.from() });
  const visit = ({ variable }: Binding, callback: unknown, ...more: unknown[]): unknown =>
    recorder.call(callback, see(handles.wrap({ op: 'variable', name: variable, type: element })), ...more);

  function some(members: Expression): object {
    const set = handles.wrap(members);
    return source.see ? many(handles, { ...source, from: () => handles.lift(set, 'the values') }) : set;
  }

  function select(condition: unknown): Binding {
    const binding = bind();
    return { ...binding, where: recorder.openValue(true, () => handles.condition(visit(binding, condition))) };
  }

  function count(condition?: unknown): Expression {
    return { op: 'aggregate', function: 'count', ...(condition === undefined ? bind() : select(condition)), type: INT };
  }

  function aggregate(name: AggregateFunction, of: unknown = (each: unknown) => each, limit?: Expression): Expression {
    const binding = bind();
    const value = recorder.openValue(true, () => handles.lift(visit(binding, of), `what ${name}'s callback returns`));
    const type = aggregateType(name, element, value.type);
    if (typeof type === 'string') return recorder.fail(`${name} takes ${type}, but got ${typeName(value.type)}`);
    return { op: 'aggregate', function: name, ...binding, value, limit, type };
  }

  function sumWithin(percent: unknown, of?: unknown): object {
    const within = typeof percent === 'number' ? percent / 100 : NaN;
    if (!(within >= LIMITS.leastShare && within <= 1))
      recorder.fail('sumWithin takes a plain number from 0.0001 to 100 as its percentage');
    const sum = aggregate('sum', of);
    return handles.wrap({ ...sum, within, type: sum.type.kind === 'int' ? NUMBER : sum.type } as Expression);
  }

  const pick = (name: 'argmin' | 'argmax', rank: unknown): unknown => see(handles.wrap(aggregate(name, rank)));
  const any = (condition?: unknown): object =>
    handles.wrap(handles.operate('gt', [count(condition), handles.lift(0, 'zero')]));

  function over(types: ParameterSchema, callback: unknown): object {
    const home = recorder.block('over');
    const binding = bind();
    const declared = handles.declarations.parameters(types, 'the columns');
    if (source.see && declared.length > 0) recorder.fail('only an over of a set of rows can have columns');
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

  function map(callback: unknown): object {
    const { moment } = recorder;
    const made = (member: object): unknown => {
      if (recorder.moment !== moment) recorder.fail('what map gives cannot be read after a set or a wait; map again');
      const value = recorder.withoutDraws(NO_DRAWS, () => recorder.call(callback, see(member)));
      return handles.offer(value, "what map's callback returns");
    };
    return many(handles, { ...source, see: made });
  }

  const reductions = ['sum', 'avg', 'min', 'max', 'product', 'collect'] as const;
  return {
    where: (condition: unknown) => some({ op: 'filter', ...select(condition), type: { kind: 'set', element } }),
    has: (wanted: unknown) => any((each: { eq(other: unknown): unknown }) => each.eq(wanted)),
    count: (condition?: unknown) => handles.wrap(count(condition)),
    any,
    ...Object.fromEntries(reductions.map((name) => [name, (of?: unknown) => handles.wrap(aggregate(name, of))])),
    sumWithin,
    argmin: (rank: unknown) => pick('argmin', rank),
    argmax: (rank: unknown) => pick('argmax', rank),
    oneOf: () => pick('argmin', () => 0),
    lowest: (limit: unknown, rank: unknown) =>
      some(aggregate('lowest', rank, handles.expect(limit, INT, 'the count of lowest'))),
    map,
    over: (first: unknown, second?: unknown) =>
      second === undefined ? over({}, first) : over(first as ParameterSchema, second),
  };
}

function many(handles: Handles, source: Source): object {
  const methods = Object.entries(visitMethods(handles, source)).map(([name, method]) => [name, () => method] as const);
  return handles.record('these values', () => new Map(methods));
}

/** `values` is called for each use, since no two nodes may share an expression. */
function byPlace(handles: Handles, values: () => Values): Source {
  return {
    element: INT,
    from: () => values().places,
    see: (place) => handles.offer(handles.wrap(values().at(handles.lift(place, 'the place'))), 'the item'),
  };
}

export const manyByPlace = (handles: Handles, values: () => Values): object => many(handles, byPlace(handles, values));

export function setMethods(handles: Handles, self: object, { element }: Extract<Type, { kind: 'set' }>): object {
  return {
    ...visitMethods(handles, { element, from: () => handles.lift(self, 'the set') }),
    has: (member: unknown) => handles.wrap(handles.apply('in', [member, self], element)),
  };
}

export function listMethods(handles: Handles, self: object, type: ListType): object {
  const source = byPlace(handles, () => listValues(handles.lift(self, 'the list')));
  const methods = visitMethods(handles, source);
  const cut = (operator: 'item' | 'take' | 'drop') => (n: unknown) => handles.wrap(handles.apply(operator, [self, n]));
  const size = (): object => handles.wrap(handles.apply('size', [self]));
  return {
    ...methods,
    count: (condition?: unknown) => (condition === undefined ? size() : methods.count(condition)),
    at: cut('item'),
    take: cut('take'),
    drop: cut('drop'),
    concat(other: unknown): object {
      const items = Array.isArray(other) ? other : undefined;
      if (items?.length === 0) return self;
      const added = items ? handles.apply('list', items, type.element) : handles.lift(other, 'the list to add');
      return handles.wrap(handles.operate('join', [handles.lift(self, 'the list'), added]));
    },
  };
}
