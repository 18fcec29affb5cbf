import { laneCount, type IndexedFunction, type Memory, type Type } from '@tercio/core';
import {
  compareNumbers,
  ExactSum,
  OPERATORS,
  product,
  toSet,
  type Value,
  type WorldState,
} from '@tercio/core/executor';
import type { HostFunctions } from '../backends/backend.js';
import type { CompiledProgram } from '../loops/compiled.js';
import { FieldRunner } from './fields.js';
import { passes } from './passes.js';
import { PluginCalls } from './plugin-calls.js';

// What kernels call for work that is not a plain loop.

/** For each of a program's calls, the plugin's indexed form of it, if it has one. */
export type IndexedFunctions = readonly (IndexedFunction | undefined)[];

function needsWorld(): never {
  throw new Error('A kernel that builds a set or calls a plugin ran on a worker.');
}

/** The functions that need only memory, and so run on any thread. A bag is a list that a kernel pushes values to. */
export function createLocalHost(
  memory: Memory,
  calls: readonly (IndexedFunction['call'] | undefined)[],
): {
  functions: HostFunctions;
  take(bag: number): number[];
  reset(): void;
} {
  const bags: number[][] = [];
  const take = (bag: number): number[] => {
    const values = bags[bag] ?? [];
    if (values.length > 0) bags[bag] = [];
    return values;
  };
  const { rowOf, has, findGroup } = passes(memory);
  const functions: HostFunctions = {
    ...{ rowOf, has, findGroup },
    push: (bag, value) => (bags[bag] ??= []).push(value),
    finishSum: (bag, total) => take(bag).reduce((sum, term) => sum.add(term), new ExactSum().add(total)).value,
    // There is no index where no row needs the result.
    askPlugin: (site, index, values) => (index !== 0 && calls[site]!(memory, index, values), 0),
    finishProduct: (bag) => product(take(bag)),
    ...{
      finishSet: needsWorld,
      finishLowest: needsWorld,
      finishEach: needsWorld,
      union: needsWorld,
      setminus: needsWorld,
      intersect: needsWorld,
    },
    ...{ callPlugin: needsWorld, probeField: needsWorld, deliver: needsWorld },
  };
  return { functions, take, reset: () => void (bags.length = 0) };
}

export interface Host {
  readonly functions: HostFunctions;
  readonly fields: FieldRunner;
  /** Makes the deliveries that workers logged: each is its site, its length and its values. */
  replay(log: readonly number[]): void;
  beginPhase(): void;
  reset(): void;
}

/** Adds the functions that need the world: sets, plugins, and handing results to core. */
export function createHost(state: WorldState, program: CompiledProgram, indexed: IndexedFunctions): Host {
  const { deliveries, calls } = program;
  const { arena, sets } = state;
  const { functions, take, reset } = createLocalHost(
    arena,
    indexed.map((form) => form?.call),
  );

  /** Reads values of these types off the front of the lanes, and returns them with the lanes that are left. */
  function readValues(types: readonly Type[], lanes: readonly number[], at = 0): [Value[], number[]] {
    const values = types.map((type) => {
      if (type.kind === 'set') return sets.read(lanes[at++]!);
      return laneCount(type) > 1 ? lanes.slice(at, (at += laneCount(type))) : lanes[at++]!;
    });
    return [values, lanes.slice(at)];
  }

  function deliver(site: number, lanes: readonly number[]): number {
    const delivery = deliveries[site]!;
    if (delivery.kind === 'output') state.outputs.add(delivery.statement, ...readValues(delivery.types, lanes));
    else {
      const store = state.effect(state.tables.get(delivery.table)!, delivery.effect);
      const [[value], order] = readValues([store.layout.effect.type], lanes, 2);
      store.give(lanes[0]!, value!, order, lanes[1]);
    }
    return 0;
  }

  const combine = (operator: 'union' | 'setminus' | 'intersect', a: number, b: number): number => {
    const members = OPERATORS[operator](sets.read(a), sets.read(b));
    return members.length === arena.f64[a] ? a : sets.store(members);
  };

  const plugins = new PluginCalls(state, calls);
  const fields = new FieldRunner(program.fields);

  return {
    fields,
    reset,
    beginPhase: () => plugins.beginPhase(),
    replay(log) {
      for (let at = 0; at < log.length;) deliver(log[at]!, log.slice(at + 2, (at += 2 + log[at + 1]!)));
    },
    functions: {
      ...functions,
      finishSet(bag, dropsNull) {
        // Neighbouring rows often give the same value, and to drop it costs less than to sort it.
        const members = take(bag).filter(
          (member, i, all) => (i === 0 || member !== all[i - 1]) && !(dropsNull && member === 0),
        );
        // A scan gives keys in order. Zero is left to `toSet`, which mends a -0.
        return sets.store(
          members.every((member, i) => member > (i > 0 ? members[i - 1]! : 0)) ? members : toSet(members),
        );
      },
      /** The bag holds a rank and then a member for each. */
      finishLowest(bag, limit) {
        const pairs = take(bag);
        const places = Array.from({ length: pairs.length / 2 }, (_, i) => 2 * i);
        places.sort((a, b) => compareNumbers(pairs[a]!, pairs[b]!) || compareNumbers(pairs[a + 1]!, pairs[b + 1]!));
        return sets.store(toSet(places.slice(0, Math.max(limit, 0)).map((place) => pairs[place + 1]!)));
      },
      /** The bag holds a value and then a key for each. The values are stored as a set is, but in their keys' order. */
      finishEach(bag) {
        const pairs = take(bag);
        const places: number[] = [];
        for (let place = 0; place < pairs.length; place += 2) places.push(place);
        const byKey = (a: number, b: number): number => pairs[a + 1]! - pairs[b + 1]!;
        if (places.some((place) => place > 0 && byKey(place - 2, place) > 0)) places.sort(byKey);
        return sets.store(places.map((place) => pairs[place]!));
      },
      union: (a, b) => (a === 0 || b === 0 ? a + b : combine('union', a, b)),
      setminus: (a, b) => (a === 0 || b === 0 ? a : combine('setminus', a, b)),
      intersect: (a, b) => (a === 0 || b === 0 ? 0 : combine('intersect', a, b)),
      callPlugin: (site, values) => (plugins.call(site, values), 0),
      probeField: (bag, site) => fields.probeOne(site, take(bag)),
      deliver: (bag, site) => deliver(site, take(bag)),
    },
  };
}
