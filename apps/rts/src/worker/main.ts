import type { Endpoint } from 'comlink';
import {
  FUNCTIONS,
  indexedDbStore,
  INDICES,
  relayRoom,
  webSocketClient,
  withThreads,
} from '../composition/simulation.js';
import { serveHost } from './host.js';

const DATABASE = 'tercio-rts';
/** With so few processors, a second thread would take the one that the page draws with. */
const TOO_FEW_PROCESSORS = 2;

withThreads([...INDICES, ...FUNCTIONS], (options) => {
  const threads = crossOriginIsolated && navigator.hardwareConcurrency > TOO_FEW_PROCESSORS ? undefined : 1;
  const { locks } = navigator;
  serveHost(self as Endpoint, {
    planner: { ...options, threads },
    store: indexedDbStore(DATABASE),
    locks,
    relayRoom,
    webSocketClient,
  });
});
