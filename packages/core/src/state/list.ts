// A list is a fixed number of lanes: its size, then the lanes of each item, then zeros.
import { laneCount, type ListType } from '../program/types.js';
import type { Value } from './value.js';

export function itemsOf({ element }: ListType, list: Value): Value[] {
  const [lanes, width] = [list as readonly number[], laneCount(element)];
  const items: Value[] = [];
  for (let at = 1; items.length < lanes[0]!; at += width)
    items.push(width === 1 ? lanes[at]! : lanes.slice(at, at + width));
  return items;
}

/** Items past the capacity are left out. */
export function listOf(type: ListType, items: readonly Value[]): number[] {
  const kept = items.slice(0, type.capacity);
  const lanes = [kept.length, ...kept.flat()];
  return Array.from({ length: laneCount(type) }, (_, lane) => lanes[lane] ?? 0);
}
