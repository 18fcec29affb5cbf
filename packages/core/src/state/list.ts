// A list is a fixed number of lanes: its size, then the lanes of each item, then zeros.
import { laneCount, type ListType } from '../program/types.js';
import type { Value } from './value.js';

export function itemsOf({ element }: ListType, list: Value): Value[] {
  const [lanes, width] = [list as readonly number[], laneCount(element)];
  return Array.from({ length: lanes[0]! }, (_, i) =>
    width === 1 ? lanes[1 + i]! : lanes.slice(1 + i * width, 1 + (i + 1) * width),
  );
}

/** Items past the capacity are left out. */
export function listOf(type: ListType, items: readonly Value[]): number[] {
  const kept = items.slice(0, type.capacity);
  const lanes = [kept.length, ...kept.flat()];
  return Array.from({ length: laneCount(type) }, (_, lane) => lanes[lane] ?? 0);
}
