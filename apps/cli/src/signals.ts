export const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** `disconnect` comes when the process that forked this one has gone. */
const STOPS = { SIGINT: 'SIGINT', SIGTERM: 'SIGTERM', SIGHUP: 'SIGHUP', disconnect: 'SIGHUP' } as const;

/** Does work that is to stop at a signal. A terminal and npm may each send one, so a second changes nothing. */
export async function untilSignal(work: (signalled: Promise<unknown>) => Promise<void>): Promise<void> {
  let stop!: () => void;
  const signalled = new Promise<void>((resolve) => (stop = resolve));
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    await work(signalled);
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}

/** Lends a signal that aborts when the process is asked to stop, or is orphaned. Its reason is the first request's name. */
export async function withStopSignal<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const stopper = new AbortController();
  const listeners = Object.entries(STOPS).map(([event, reason]) => [event, () => stopper.abort(reason)] as const);
  for (const [event, listener] of listeners) process.on(event, listener);
  if (process.send && !process.connected) stopper.abort(STOPS.disconnect);
  try {
    return await work(stopper.signal);
  } finally {
    for (const [event, listener] of listeners) process.off(event, listener);
  }
}
