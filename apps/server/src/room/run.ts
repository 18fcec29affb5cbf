import { TercioError } from '@tercio/core';
import { storageCause } from '@tercio/core/storage';
import type { RoomPlan, ToRoom } from './messages.js';
import { remoteStore, type Send } from './ports.js';
import { Session } from './session.js';

/** Whether the save is sound, and does not fit the game as it now is. */
const isOutdated = (error: unknown): boolean =>
  (error instanceof TercioError && error.problem.code === 'change') ||
  ['map', 'diverged'].includes(storageCause(error)!);

/** A room's own end: it takes the main process's messages, and gives its own to `send`. */
export function runRoom(send: Send) {
  let storage: ReturnType<typeof remoteStore> | undefined;
  let opening: Promise<void> | undefined;
  let session: Session | undefined;
  let hasFailed = false;

  function fail(error: unknown): void {
    if (!hasFailed)
      send({ kind: 'failed', message: (error as Error)?.message ?? String(error), cause: storageCause(error) });
    hasFailed = true;
  }

  async function open(plan: RoomPlan): Promise<void> {
    storage = remoteStore(plan.storeName, send);
    try {
      session = await Session.open(plan, storage.store, send, fail);
    } catch (error) {
      return plan.players && isOutdated(error)
        ? send({ kind: 'result', result: { winningTeam: null, reason: 'changed' } })
        : fail(error);
    }
    send({ kind: 'ready' });
    session.turn();
  }

  function hear(message: ToRoom): unknown {
    if (hasFailed) return;
    switch (message.kind) {
      case 'open':
        return (opening = open(message.plan));
      case 'stored':
      case 'unstored':
        return storage!.answer(message);
      case 'connected':
        return session!.transport.connect(message.connection, message.player);
      case 'packets':
        return session!.receive(message.batch);
      case 'turn-away':
        return session!.turnAway(message.connection, message.message);
      case 'resign':
        return opening!.then(() => session?.resign(message.player));
      case 'stop':
        return opening!.then(() => session?.stop(message.farewell)).then(() => send({ kind: 'stopped' }), fail);
    }
  }

  return { hear, fail, abandon: () => void opening?.then(() => session?.abandon()) };
}
