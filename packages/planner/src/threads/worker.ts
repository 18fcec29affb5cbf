import type { IndexPlugin, TaskModule, WorldPlugin } from '@tercio/core';
import type { PlannerOptions } from '../planner.js';
import { Server, type Parent } from './serve.js';

/** The planner's indices, and the plugins that the world is given. */
type Plugins = readonly (IndexPlugin | WorldPlugin)[];

const modulesOf = (plugin: Plugins[number]): TaskModule[] =>
  'evaluate' in plugin ? (plugin.indexed ? [plugin.indexed] : []) : [plugin];

/**
 * Makes this Web Worker one of a planner's threads. Call it in the worker that `spawnWorker` starts, with the same plugins,
 * so that a bundler sees all that the worker needs.
 */
export function serveThread(plugins: Plugins = []): void {
  new Server(globalThis as unknown as Parent, async ({ name }) => {
    // In a bundle a plugin's `module` is the whole game, which must not be run again here.
    const plugin = plugins.flatMap(modulesOf).find((module) => module.name === name);
    if (!plugin) throw new Error(`the planner has index ${name}, but serveThread was not given it`);
    return plugin.tasks;
  });
}

/** The name by which a worker knows that it was started as a thread. */
const THREAD_NAME = 'tercio-thread';

/**
 * Gives threads to a world that lives in a Web Worker, with no second script for a bundler to find. Call it at the top
 * level of the worker's script, and put the game in `main`, which gets the planner's options. Each thread loads the same
 * script, and serves the planner instead of calling `main`.
 */
export function withThreads(
  plugins: Plugins,
  main: (options: Required<Pick<PlannerOptions, 'indices' | 'spawnWorker'>>) => unknown,
): void {
  if (typeof WorkerGlobalScope !== 'undefined' && self.name === THREAD_NAME) return serveThread(plugins);
  const indices = plugins.filter(
    (plugin): plugin is IndexPlugin => 'answers' in plugin || 'candidates' in plugin || 'nearest' in plugin,
  );
  main({ indices, spawnWorker: () => new Worker(self.location.href, { type: 'module', name: THREAD_NAME }) });
}
