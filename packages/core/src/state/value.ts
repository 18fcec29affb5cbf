import { laneCount, type Type } from '../program/types.js';
import { itemsOf } from './list.js';

/**
 * A value inside the engine. A vector, a list or a set is an array, a set ascending. All else is one number: a bool is 0 or 1, an
 * enum its member's place, a string its place in the pool, and a reference a key, or 0 for null.
 */
export type Value = number | readonly number[];

export function zeroOf(type: Type): Value {
  if (type.kind === 'set') return [];
  const lanes = laneCount(type);
  return lanes === 1 ? 0 : new Array<number>(lanes).fill(0);
}

/** Whether state of this type may hold the value; if not, storing it is a fault. */
export function isStorable(type: Type, value: Value): boolean {
  if (type.kind === 'list') return itemsOf(type, value).every((item) => isStorable(type.element, item));
  if (typeof value !== 'number')
    return value.every((part) => isStorable(type.kind === 'set' ? type.element : type, part));
  return type.kind === 'int' ? (value | 0) === value : Number.isFinite(value);
}

/** Says what is wrong with a value that is not storable. */
export function describeUnstorable(type: Type, value: Value): string {
  if (type.kind === 'list') {
    const item = itemsOf(type, value).find((each) => !isStorable(type.element, each))!;
    return `a list holding ${describeUnstorable(type.element, item)}`;
  }
  if (typeof value !== 'number') {
    if (type.kind !== 'set') return `(${value.join(', ')}), which is not finite`;
    const member = value.find((part) => !isStorable(type.element, part))!;
    return `a set holding ${describeUnstorable(type.element, member)}`;
  }
  return Number.isFinite(value) ? `${value}, which does not fit an int (-2147483648 to 2147483647)` : String(value);
}
