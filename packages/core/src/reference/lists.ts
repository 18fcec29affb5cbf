import type { Expression, ListOperator } from '../program/expression.js';
import type { ListType } from '../program/types.js';
import { itemsOf, listOf } from '../state/list.js';
import { zeroOf, type Value } from '../state/value.js';

/** What each operator on lists means. */
export function applyToLists({ operator, args, type }: Extract<Expression, { op: 'apply' }>, values: Value[]): Value {
  const items = (i: number): readonly Value[] =>
    args[i]!.type.kind === 'list' ? itemsOf(args[i]!.type, values[i]!) : (values[i] as readonly number[]);
  const list = (kept: readonly Value[]): Value => listOf(type as ListType, kept);
  const count = (values[1] as number) > 0 ? (values[1] as number) : 0;
  switch (operator as ListOperator) {
    case 'list':
      return list(values);
    case 'size':
      return items(0).length;
    case 'item':
      return items(0)[values[1] as number] ?? zeroOf(type);
    case 'join':
      return list([...items(0), ...items(1)]);
    case 'take':
      return list(items(0).slice(0, count));
    case 'drop':
      return list(items(0).slice(count));
    case 'fit':
      return list(items(0));
  }
}
