import { storageCause } from '@tercio/core/storage';

/** Wakes whoever waits for a condition. */
export class Bell {
  private waiters = new Set<() => void>();

  ring(): void {
    const { waiters } = this;
    this.waiters = new Set();
    for (const wake of waiters) wake();
  }

  /** Until it rings or the time is up. It throws the signal's reason. */
  async wait(timeoutMs: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    await new Promise<void>((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', wake);
        this.waiters.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, timeoutMs);
      signal.addEventListener('abort', wake);
      this.waiters.add(wake);
    });
    signal.throwIfAborted();
  }
}

export const sleep = (timeMs: number, signal: AbortSignal): Promise<void> => new Bell().wait(timeMs, signal);

/** Lets sockets and timers have their turn. */
export const breathe = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

export interface Patience {
  readonly retryMs: number;
  readonly signal: AbortSignal;
  /** Hears of each failure. If it throws, the attempts end. */
  readonly onFailure?: (error: Error) => void;
}

/** Tries again for as long as the database is down or full. */
export async function persist<Result>(
  attempt: () => Promise<Result>,
  { retryMs, signal, onFailure }: Patience,
): Promise<Result> {
  for (;;) {
    signal.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      if (storageCause(error) !== 'unavailable' && storageCause(error) !== 'full') throw error;
      onFailure?.(error as Error);
      await sleep(retryMs, signal);
    }
  }
}
