// Expressions that both front ends make.
import type { Expression } from '../program/expression.js';
import type { EnumDefinition } from '../program/program.js';
import type { DataValue, ListType, Type } from '../program/types.js';
import { BOOL, INT, NUMBER } from '../program/typing.js';
import { apply, bound, choose, literal, variable, whole, zero } from './nodes.js';

/** Values that may repeat, which a set cannot hold. To visit them is to visit `places`. */
export interface Values {
  readonly places: Expression;
  at(place: Expression): Expression;
}

const INTS: Type = { kind: 'set', element: INT };

/** The ints from 1 to `count`. ARGMIN of nothing gives 0, which must be no place. */
export function placesUpTo(count: Expression): Expression {
  const name = 'place#counted';
  const from = apply('range', INTS, apply('add', INT, count, whole(1)));
  return { op: 'filter', variable: name, from, where: apply('gt', BOOL, variable(name, INT), whole(0)), type: INTS };
}

/** The items of a list, in order. */
export const listValues = (list: Expression): Values => ({
  places: placesUpTo(apply('size', INT, list)),
  at: (place) => apply('item', (list.type as ListType).element, list, apply('sub', INT, place, whole(1))),
});

/** A value that state can hold, or the type's zero, as an expression. */
export function constant(value: DataValue | undefined, type: Type, enums: readonly EnumDefinition[]): Expression {
  if (value === undefined) return zero(type, enums);
  if (typeof value !== 'object' || value === null) return literal(value, type);
  const parts = value.map((part) => constant(part, 'element' in type ? type.element : NUMBER, enums));
  return apply(type.kind === 'set' || type.kind === 'list' ? type.kind : 'vector', type, ...parts);
}

/** The value that stands at the place of an enum's member, found by halving. */
export function byMember(member: Expression, values: readonly Expression[], type: Type): Expression {
  const name = 'place#member';
  const among = (first: number, end: number): Expression => {
    if (end - first === 1) return values[first]!;
    const middle = (first + end) >> 1;
    const isEarly = apply('lt', BOOL, variable(name, INT), whole(middle));
    return choose(isEarly, among(first, middle), among(middle, end), type);
  };
  return { ...bound(name, apply('ordinal', INT, member), among(0, values.length)), type };
}

/** A non-negative int from the seed, the tick, a row's key and a stream, whoever asks. */
export function streamDraw(key: Expression, stream: Expression): Expression {
  const draw: Expression = { op: 'draw', site: 'Random', keys: [key, stream], type: NUMBER };
  return apply('floor', INT, apply('mul', NUMBER, draw, literal(2 ** 31, NUMBER)));
}
