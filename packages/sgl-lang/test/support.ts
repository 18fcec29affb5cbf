import { createWorld } from '@tercio/core';
import { compile, compileOrThrow } from '../src/index.js';

/** The world after some ticks, as plain data. */
export async function play(source, { ticks = 1, rows = {}, commands = [], ...options } = {}) {
  const world = await createWorld(compileOrThrow(source, options), options);
  world.load(rows);
  for (let tick = 0; tick < ticks; tick++) world.step(tick === 0 ? commands : []);
  const state = world.dump();
  world.close();
  return state;
}

/** Each diagnostic as `line: message fix`. */
export const errorsOf = (source, options?) =>
  compile(source, options).diagnostics.map(({ at, message, fix }) => `${at.line}: ${message} ${fix}`);

/** The IR without positions. */
export const shapeOf = (source) =>
  JSON.parse(JSON.stringify(compileOrThrow(source), (key, value) => (key === 'at' ? undefined : value)));

export const repeat = (count, make, separator = '\n') =>
  Array.from({ length: count }, (_, i) => make(i)).join(separator);
