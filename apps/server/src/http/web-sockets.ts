import websocket from '@fastify/websocket';
import { MAX_MESSAGE_BYTES } from '@tercio/core/network';
import type { WebSocket } from 'ws';
import type { App } from './app.js';

/** Past this, packets for a client that is not reading are dropped, as any transport may drop them. */
const MAX_UNREAD_BYTES = 1 << 20;
/** Time for a last word to leave. */
const CLOSING_MS = 1000;

/** Lets routes take WebSockets that carry game packets. */
export async function acceptWebSockets(app: App): Promise<void> {
  await app.register(websocket, {
    options: { maxPayload: MAX_MESSAGE_BYTES },
    errorHandler: (_error, socket) => socket.terminate(),
  });
}

/** Sends a packet unless the socket has closed or its reader is far behind, and says whether it did. */
export function offer(socket: WebSocket, bytes: Uint8Array): boolean {
  const isTaking = socket.readyState === socket.OPEN && socket.bufferedAmount < MAX_UNREAD_BYTES;
  if (isTaking) socket.send(bytes);
  return isTaking;
}

export function terminateSoon(socket: WebSocket): void {
  setTimeout(() => socket.terminate(), CLOSING_MS).unref();
}

export function hangUp(socket: WebSocket): void {
  socket.close();
  terminateSoon(socket);
}
