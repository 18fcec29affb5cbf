import type { Hook } from '../worker/api.js';

/** The workbench's side of the worker. The page calls what it returns as `client.workbench`. */
export function workbenchWorker(hook: Hook) {
  return { tick: () => hook.world.tick };
}
