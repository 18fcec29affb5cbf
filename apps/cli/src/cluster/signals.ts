/** `disconnect` comes when the process that forked this one has gone. */
const STOPS = { SIGINT: 'SIGINT', SIGTERM: 'SIGTERM', SIGHUP: 'SIGHUP', disconnect: 'SIGHUP' } as const;

/** Lends a signal that aborts when the process is asked to stop. Its reason is the first request's name. */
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
