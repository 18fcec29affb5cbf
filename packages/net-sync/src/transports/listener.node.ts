import { once } from 'node:events';
import type { IncomingMessage, Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import { NET_LIMITS } from '../limits.js';
import { whole } from '../options.js';

export interface ListenOptions {
  /** The default is 0, which takes any free port. */
  readonly port?: number;
  /** The default is 127.0.0.1, which only this machine can reach. */
  readonly host?: string;
  /** An HTTP server whose port to share, in place of `port` and `host`. It is left open at the end. */
  readonly server?: Server;
  /** The only path at which to accept, such as `/broker`. The default is any. */
  readonly path?: string;
  /** The default is 1,024. */
  readonly maxConnections?: number;
  /** The pages that may connect, such as `https://example.com`. The default is any. Programs are not pages, and always may. */
  readonly origins?: readonly string[];
}

export interface Listener {
  /** Such as `ws://127.0.0.1:8080`. */
  readonly url: string;
  close(): Promise<void>;
}

const HEARTBEAT_MS = 30_000;
/** Time for a last word to leave. */
const CLOSING_MS = 500;

export function sendUnlessBehind(socket: WebSocket | undefined, bytes: Uint8Array): void {
  if (socket && socket.readyState === socket.OPEN && socket.bufferedAmount < NET_LIMITS.outboxBytes) socket.send(bytes);
}

/** Accepts WebSockets. One that sends more than `maxPayload` bytes at once, or answers no ping, is closed. */
export async function listen(
  { port = 0, host = '127.0.0.1', server: shared, path, maxConnections = 1024, origins }: ListenOptions,
  maxPayload: number,
  accept: (socket: WebSocket, request: IncomingMessage) => void,
): Promise<Listener> {
  whole('maxConnections', maxConnections, 1);
  const server: WebSocketServer = new WebSocketServer({
    ...(shared ? { server: shared } : { port: whole('port', port, 0, 65_535), host }),
    path,
    maxPayload,
    verifyClient: ({ origin }: { origin?: string }) =>
      server.clients.size < maxConnections && (!origins || !origin || origins.includes(origin)),
  });
  const unanswered = new WeakSet<WebSocket>();
  server.on('connection', (socket, request) => {
    socket.on('error', () => socket.terminate());
    socket.on('pong', () => unanswered.delete(socket));
    accept(socket, request);
  });
  if (!shared?.listening) await once(server, 'listening');
  const heartbeat = setInterval(() => {
    for (const socket of server.clients) {
      if (unanswered.has(socket)) socket.terminate();
      else socket.ping();
      unanswered.add(socket);
    }
  }, HEARTBEAT_MS);
  const address = server.address() as AddressInfo;
  return {
    url: `ws://${address.family === 'IPv6' ? `[${address.address}]` : address.address}:${address.port}${path ?? ''}`,
    async close() {
      clearInterval(heartbeat);
      for (const socket of server.clients) socket.close();
      const timer = setTimeout(() => server.clients.forEach((socket) => socket.terminate()), CLOSING_MS);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(timer);
    },
  };
}
