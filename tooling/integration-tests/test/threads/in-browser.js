/* global self, Worker */
import { moody } from './moody.js';
import { busyLoop, errorOf, failure, ordinary } from './worlds.js';

const SPAWNS = {
  good: () => new Worker(new URL('./thread.js', import.meta.url), { type: 'module' }),
  absent: () => new Worker('/absent.js', { type: 'module' }),
  throwing() {
    throw new Error('workers are not allowed here');
  },
  none: undefined,
};

const scenarios = {
  busyLoop,
  failure,
  ordinary,
  async byDefault(options) {
    const warnings = [];
    console.warn = (text) => warnings.push(text);
    const { threads, agrees } = await ordinary({ ...options, onSingleThread: undefined });
    return { threads, reasons: warnings, agrees };
  },
  refused: (options) => errorOf(() => ordinary(options)),
  unservedIndex: (options) => errorOf(() => ordinary({ ...options, indices: [{ ...moody(), name: 'other' }] })),
};

self.onmessage = async ({ data: { scenario, spawn = 'good', ...options } }) => {
  self.postMessage(await scenarios[scenario]({ spawnWorker: SPAWNS[spawn], ...options }).catch(String));
};
