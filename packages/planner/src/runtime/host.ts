import { laneCount, type Type } from '@tercio/core';
import {
  compareNumbers,
  ExactSum,
  OPERATORS,
  product,
  search,
  toSet,
  type Value,
  type WorldState,
} from '@tercio/core/executor';
import type { HostFunctions } from '../backends/javascript.js';
import type { CompiledProgram } from '../loops/compiled.js';
import { findGroup } from './groups.js';

/** What kernels call for work that is not a plain loop: sets, long sums, plugins, and handing results to core. */
export function createHost(
  state: WorldState,
  { deliveries, calls }: CompiledProgram,
): { functions: HostFunctions; reset(): void } {
  const { arena, sets } = state;
  const bags: number[][] = [];
  const take = (bag: number): number[] => {
    const values = bags[bag] ?? [];
    if (values.length > 0) bags[bag] = [];
    return values;
  };

  /** Takes values of these types off the front of a list of lanes. */
  const shiftValues = (types: readonly Type[], lanes: number[]): Value[] =>
    types.map((type) =>
      type.kind === 'set'
        ? sets.read(lanes.shift()!)
        : laneCount(type) > 1
          ? lanes.splice(0, laneCount(type))
          : lanes.shift()!,
    );

  const combine = (operator: 'union' | 'setminus' | 'intersect', a: number, b: number): number => {
    const members = OPERATORS[operator](sets.read(a), sets.read(b));
    return members.length === arena.f64[a] ? a : sets.store(members);
  };

  const functions: HostFunctions = {
    rowOf(keys, count, key) {
      const { f64 } = arena;
      // Keys rise by at least 1 a row, which fences the search in from both ends.
      const last = Math.min(key - f64[keys]!, count - 1);
      const first = Math.max(count - 1 - (f64[keys + count - 1]! - key), 0);
      if (!(first <= last)) return -1;
      const place = search(f64, keys + (first | 0), keys + (last | 0) + 1, key);
      return place < 0 ? -1 : place - keys;
    },
    has: (set, value) => search(arena.f64, set + 1, set + 1 + arena.f64[set]!, value) >= 0,
    findGroup: (table, outer, value) => findGroup(arena, table, outer, value),
    push: (bag, value) => (bags[bag] ??= []).push(value),
    finishSum: (bag, total) => take(bag).reduce((sum, term) => sum.add(term), new ExactSum().add(total)).value,
    finishProduct: (bag) => product(take(bag)),
    finishSet: (bag, dropsNull) => sets.store(toSet(take(bag).filter((member) => !dropsNull || member !== 0))),
    /** The bag holds a rank and then a member for each. */
    finishLowest(bag, limit) {
      const pairs = take(bag);
      const places = Array.from({ length: pairs.length / 2 }, (_, i) => 2 * i);
      places.sort((a, b) => compareNumbers(pairs[a]!, pairs[b]!) || compareNumbers(pairs[a + 1]!, pairs[b + 1]!));
      return sets.store(toSet(places.slice(0, Math.max(limit, 0)).map((place) => pairs[place + 1]!)));
    },
    union: (a, b) => (a === 0 || b === 0 ? a + b : combine('union', a, b)),
    setminus: (a, b) => (a === 0 || b === 0 ? a : combine('setminus', a, b)),
    intersect: (a, b) => (a === 0 || b === 0 ? 0 : combine('intersect', a, b)),
    /** `site` is three times the call's number, plus the lane that is wanted. */
    callPlugin(bag, site) {
      const { name, types } = calls[Math.floor(site / 3)]!;
      const result = state.call(name, types, shiftValues(types, take(bag)));
      return typeof result === 'number' ? result : result[site % 3]!;
    },
    deliver(bag, site) {
      const delivery = deliveries[site]!;
      const lanes = take(bag);
      if (delivery.kind === 'output') state.outputs.add(delivery.statement, shiftValues(delivery.types, lanes), lanes);
      else {
        const store = state.effect(state.tables.get(delivery.table)!, delivery.effect);
        const [row, count] = lanes.splice(0, 2);
        store.give(row!, shiftValues([store.layout.effect.type], lanes)[0]!, [], count);
      }
      return 0;
    },
  };
  return { functions, reset: () => void (bags.length = 0) };
}
