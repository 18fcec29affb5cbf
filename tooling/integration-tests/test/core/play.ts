import { createWorld, TercioError, type WorldOptions } from '@tercio/core';
import { compileOrThrow } from '@tercio/sgl-lang';

/** A world of this SGL text on the reference executor, loaded with these rows. */
export async function play(source: string, data = {}, options: WorldOptions = {}) {
  const world = await createWorld(compileOrThrow(source, { functions: options.functions }), options);
  world.load(data);
  return world;
}

/** The message and the data of the `TercioError` that this must throw. */
export function failure(action: () => unknown) {
  try {
    action();
  } catch (error) {
    if (error instanceof TercioError) return { message: error.message, ...error.problem };
    throw error;
  }
  throw new Error('Expected a TercioError, but nothing was thrown.');
}
