import { fork } from 'node:child_process';
import type { FromRoom, ToRoom } from '../room/messages.js';

/** `none` runs rooms in the server's own process, where a debugger sees them and one's trouble is everyone's. */
export type Isolation = 'process' | 'none';

export interface RoomProcess {
  readonly pid?: number;
  /** `sent` is called once the message has left this process. */
  send(message: ToRoom, sent?: () => void): void;
  kill(): void;
}

interface RoomListener {
  heard(message: FromRoom): void;
  /** Called once, last. */
  exited(how: string): void;
}

const MIN_HEAP_MIB = 64;

/** A process and not a thread, since no limit covers a thread's array buffers, and its full heap can end the process. */
function forkRoom({ heard, exited }: RoomListener, memoryBytes: number): RoomProcess {
  // Node cannot load TypeScript, so the source too runs the built file.
  const child = fork(new URL('../../dist/room/main.js', import.meta.url), {
    execArgv: [`--max-old-space-size=${Math.max(MIN_HEAP_MIB, Math.ceil(memoryBytes / 2 ** 20))}`],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  let failure: string | undefined;
  child.on('message', heard).on('error', (error) => (failure = error.message));
  child.on('close', (code, signal) => exited(failure ?? `its process ended with ${signal ?? `code ${code}`}`));
  return {
    pid: child.pid,
    send: (message, sent) => (child.connected ? child.send(message, () => sent?.()) : sent?.()),
    kill: () => child.kill('SIGKILL'),
  };
}

function inlineRoom({ heard, exited }: RoomListener): RoomProcess {
  let isDead = false;
  const opening = import('../room/run.js').then(({ runRoom }) =>
    runRoom((message, sent) => void setImmediate(() => isDead || (heard(message), sent?.()))),
  );
  return {
    send: (message, sent) => void opening.then((room) => (isDead || room.hear(message), sent?.())),
    kill() {
      if (!isDead) void opening.then((room) => (room.abandon(), exited('it was ended')));
      isDead = true;
    },
  };
}

export const LAUNCHERS = { process: forkRoom, none: inlineRoom } satisfies Record<Isolation, unknown>;
