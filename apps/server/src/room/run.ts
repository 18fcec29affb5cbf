import type { FromRoom, ToRoom } from './messages.js';

export function runRoom(send: (message: FromRoom) => void) {
  return {
    hear: ({ kind }: ToRoom) =>
      kind === 'open' ? send({ kind: 'ready' }) : kind === 'stop' && send({ kind: 'stopped' }),
    abandon: () => undefined,
  };
}
