import type { Clock } from '../ports/clock.js';
import type { AsyncConformanceCheck } from './expectations.js';

const READINGS = 1000;
const WAIT_MS = 20;
/** A busy machine may wait far longer than it was asked to, but a clock in microseconds is further off still. */
const MAX_WAIT_MS = 500 * WAIT_MS;

/** Checks of a clock. `wait` lets that much of the clock's time pass: a timer for a real one, a nudge for a fake. */
export function clockConformance(clock: Clock, wait: (ms: number) => unknown): AsyncConformanceCheck[] {
  return [
    {
      name: 'is finite and never goes back',
      async run() {
        let lastMs = -Infinity;
        for (let i = 0; i < READINGS; i++) {
          if (i % (READINGS / 4) === 1) await wait(1);
          const nowMs = clock.nowMs();
          if (!Number.isFinite(nowMs) || nowMs < lastMs) throw new Error(`The clock read ${nowMs} after ${lastMs}.`);
          lastMs = nowMs;
        }
      },
    },
    {
      name: 'counts milliseconds',
      async run() {
        const startMs = clock.nowMs();
        await wait(WAIT_MS);
        const passedMs = clock.nowMs() - startMs;
        if (!(passedMs >= WAIT_MS / 2 && passedMs <= MAX_WAIT_MS))
          throw new Error(`The clock moved by ${passedMs} in a wait of ${WAIT_MS} ms.`);
      },
    },
  ];
}
