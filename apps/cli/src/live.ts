import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Watcher } from './input/watcher.js';
import { Progress } from './output/progress.js';
import type { Terminal } from './report.js';
import type { Session } from './session.js';
import { SIGNALS } from './signals.js';

/** How long a wait may go without a look at the signals and the watched files. */
const NAP_MS = 50;

type StopSignal = (typeof SIGNALS)[number];

/**
 * Plays ticks and yields between them, so that the saver can write and edits can arrive. A watched game keeps to its
 * tickrate. A first signal ends the play at a tick's edge, and is returned; a second ends the process.
 */
export async function playLive(
  session: Session,
  ticks: number,
  watcher: Watcher | undefined,
  terminal: Terminal,
): Promise<StopSignal | undefined> {
  const { world, saver, tickMs } = session;
  // Messages come at any moment in a watched game, and would break the bar's line.
  const progress = watcher ? undefined : new Progress(terminal.stderr, ticks);
  let signal: StopSignal | undefined;
  function stop(received?: StopSignal): void {
    signal ??= received;
    for (const name of SIGNALS) process.off(name, stop);
  }
  for (const name of SIGNALS) process.on(name, stop);

  try {
    for (let dueMs = 0; tickMs.length < ticks && !signal;) {
      const hasRoom = saver?.hasRoom ?? true;
      if (hasRoom) await watcher?.poll();
      const waitMs = hasRoom ? dueMs - performance.now() : NAP_MS;
      if (waitMs > 0) {
        await setTimeout(Math.min(waitMs, NAP_MS));
        continue;
      }
      // Time lost to a slow tick or a compilation is not made up.
      if (watcher) dueMs = Math.max(dueMs + 1000 / world.program.tickrate, performance.now());
      progress?.draw(tickMs.length, tickMs.at(-1));
      session.step(progress);
      await setImmediate();
    }
    return signal;
  } finally {
    stop();
    progress?.clear();
  }
}
