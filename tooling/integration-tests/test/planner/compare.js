import { inspect, isDeepStrictEqual } from 'node:util';
import { createWorld } from '@tercio/core';
import { compileOrThrow } from '@tercio/sgl-lang';
import { FUNCTIONS } from './schema.js';

export const compileGame = ({ source }) => compileOrThrow(source, { functions: FUNCTIONS });

/** The result of `work`, or the error that Tercio raised on purpose. */
export function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (!error.problem) throw error;
    return { thrown: error.message, problem: error.problem };
  }
}

/** All that a host sees after each of a game's steps. */
export async function play(game, program, executor) {
  const { seed = 0, start = {}, steps, onFault } = game;
  const world = await createWorld(program, { seed, executor, onFault, functions: FUNCTIONS });
  try {
    world.load(start);
    const saved = world.snapshot();
    const actions = {
      tick: ({ commands }) => world.step(commands),
      restore: () => world.restore(saved),
      put: ({ class: name = 'A', rows, readOnly }) => world.put({ [name]: rows }, { readOnly }),
      drop: ({ keys }) => world.drop(keys),
    };
    return steps.map((step) => ({
      result: attempt(() => actions[step.kind](step)),
      state: world.dump(),
      hash: world.hash(),
    }));
  } finally {
    world.close();
  }
}

/** Where two values first differ, or undefined if they have the same bits. */
export function difference(expected, actual, path = 'steps') {
  if (isDeepStrictEqual(expected, actual)) return undefined;
  const isBranch = (value) => typeof value === 'object' && value !== null;
  for (const key of isBranch(expected) && isBranch(actual) ? Object.keys({ ...expected, ...actual }) : []) {
    const found = difference(expected[key], actual[key], `${path}.${key}`);
    if (found) return found;
  }
  return `${path}: expected ${inspect(expected, { depth: 4 })}, but got ${inspect(actual, { depth: 4 })}`;
}

/** How an executor's run departs from the `expected` one. A crash is a departure. */
export async function departure(game, program, executor, expected) {
  try {
    return difference(expected, await play(game, program, executor));
  } catch (error) {
    return `crashed: ${error.stack}`;
  }
}
