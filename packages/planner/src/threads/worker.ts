import type { IndexPlugin } from '@tercio/core';
import { Server, type Parent } from './serve.js';

/**
 * Makes this Web Worker one of a planner's threads. Call it in the worker that `spawnWorker` starts, with the same plugins,
 * so that a bundler sees all that the worker needs.
 */
export function serveThread(indices: readonly IndexPlugin[] = []): void {
  new Server(globalThis as unknown as Parent, async ({ name }) => {
    // In a bundle a plugin's `module` is the whole game, which must not be run again here.
    const plugin = indices.find((index) => index.name === name);
    if (!plugin) throw new Error(`the planner has index ${name}, but serveThread was not given it`);
    return plugin.tasks;
  });
}
