import type { Address, Arrival, Clock, Transport } from '@tercio/core/network';

export interface DelayedTransport extends Transport {
  /** How much is added to a round trip. It may be changed at any time. */
  addedMs: number;
}

/** Holds messages back in both directions, to try a game at a distance. Held ones move on at each `receive`. */
export function delayed(transport: Transport, clock: Clock, addedMs = 0): DelayedTransport {
  const leaving: { atMs: number; to: Address; bytes: Uint8Array }[] = [];
  const coming: { atMs: number; arrival: Arrival }[] = [];

  function due<Item extends { atMs: number }>(held: Item[]): Item[] {
    const latestMs = clock.nowMs() - wrapper.addedMs / 2;
    return held.splice(0, held.findLastIndex(({ atMs }) => atMs <= latestMs) + 1);
  }

  function release(): void {
    for (const { to, bytes } of due(leaving)) transport.send(to, bytes);
  }

  const wrapper: DelayedTransport = {
    addedMs,
    send(to, bytes) {
      leaving.push({ atMs: clock.nowMs(), to, bytes });
      release();
    },
    receive() {
      release();
      for (const arrival of transport.receive()) coming.push({ atMs: clock.nowMs(), arrival });
      return due(coming).map(({ arrival }) => arrival);
    },
    disconnect: (address) => transport.disconnect?.(address),
  };
  return wrapper;
}
