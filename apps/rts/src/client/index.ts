import type { Client } from './api.js';
import { connect } from './client.js';

export type * from './api.js';
export type * from './state.js';
export { placed, SPEEDS } from './state.js';

/** Starts the simulation's worker. Nothing is played until `start`. */
export function openClient(): Client {
  const worker = new Worker(new URL('../worker/main.ts', import.meta.url), { type: 'module' });
  const failed = new Promise<never>((_, reject) =>
    worker.addEventListener('error', ({ message = 'its script did not load' }) =>
      reject(new Error(`The simulation stopped: ${message}. Reload the page.`)),
    ),
  );
  const client = connect(worker, {
    failed,
    close: () => worker.terminate(),
    address: () => location.href,
    setAddress: (address) => history.replaceState(null, '', address),
  });
  document.addEventListener('visibilitychange', () => document.hidden && client.autosave());
  // A link that is pasted into this tab changes only the fragment, and a page from the browser's cache has lost its match.
  addEventListener('hashchange', ({ newURL }) => newURL.includes('#match=') && location.reload());
  addEventListener('pageshow', ({ persisted }) => persisted && client.state.match && location.reload());
  return client;
}
