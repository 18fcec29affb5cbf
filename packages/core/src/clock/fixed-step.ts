import { TercioError } from '../errors.js';
import type { Clock } from '../ports/clock.js';
import { show } from '../state/codec.js';

const DEFAULT_CATCH_UP_TICKS = 5;

export interface FixedStepOptions {
  /** Ticks a second, such as `world.program.tickrate`. */
  readonly tickrate: number;
  readonly clock: Clock;
  /** The most ticks that one frame may run. Time beyond that is dropped, so a slow game slows down and never locks up. */
  readonly maxCatchUpTicks?: number;
}

/** Turns uneven frames into even ticks. The caller owns the loop: `for (let n = pace.due(); n > 0; n--) world.step()`. */
export interface FixedStep {
  /** Reads the clock, and returns how many ticks to run now. They count as run. */
  due(): number;
  /** How far the last `due` was into the next tick, from 0 up to 1. Draw `previous + (current - previous) * alpha`. */
  readonly alpha: number;
  /** How many ticks have been dropped in all. */
  readonly droppedTicks: number;
  /** Forgets the time since the last `due`, as after a pause. `alpha` stays, so the picture does not jump. */
  resume(): void;
}

function misuse(name: string, expected: string, given: unknown): never {
  throw new TercioError(`${name} must be ${expected}, but got ${show(given)}.`, { code: 'usage' });
}

export function fixedStep({ tickrate, clock, maxCatchUpTicks = DEFAULT_CATCH_UP_TICKS }: FixedStepOptions): FixedStep {
  if (!(Number.isFinite(tickrate) && tickrate > 0)) misuse('tickrate', 'a number above 0', tickrate);
  if (!(Number.isSafeInteger(maxCatchUpTicks) && maxCatchUpTicks > 0))
    misuse('maxCatchUpTicks', 'a whole number above 0', maxCatchUpTicks);

  function read(): number {
    const nowMs = clock.nowMs();
    return Number.isFinite(nowMs) ? nowMs : misuse("The clock's time", 'a finite number', nowMs);
  }

  // Ticks are counted from one origin, since adding up frame times would gather rounding errors.
  let originMs = read();
  let elapsedMs = 0;
  let counted = 0;
  const pace = {
    alpha: 0,
    droppedTicks: 0,
    due(): number {
      elapsedMs = Math.max(elapsedMs, read() - originMs);
      const ticks = (elapsedMs * tickrate) / 1000;
      const owed = Math.floor(ticks) - counted;
      counted += owed;
      pace.alpha = ticks - counted;
      pace.droppedTicks += Math.max(0, owed - maxCatchUpTicks);
      return Math.min(owed, maxCatchUpTicks);
    },
    resume(): void {
      originMs = read() - elapsedMs;
    },
  };
  return pace;
}
