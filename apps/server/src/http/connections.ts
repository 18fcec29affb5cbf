import { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { ServerError } from '../errors.js';
import { networkOf } from './addresses.js';
import type { App } from './app.js';

const offers = new WeakSet<IncomingMessage>();

/**
 * Node hands every offer of another protocol to the WebSocket server, without its body. Java's client and `curl --http2`
 * offer HTTP/2 with ordinary requests, so only the offer of a WebSocket counts here.
 */
export class PlainMessage extends IncomingMessage {
  get upgrade(): boolean {
    return offers.has(this) && (this.method === 'CONNECT' || this.headers.upgrade?.toLowerCase() === 'websocket');
  }

  set upgrade(isOffered: boolean) {
    if (isOffered) offers.add(this);
    else offers.delete(this);
  }
}

/** The plugin would open a WebSocket on any route, for a stranger too, and would log its address with the query. */
export function guardUpgrades(app: App): void {
  const socketUrls = new Set<string | undefined>();
  const isUpgrade = (raw: IncomingMessage): boolean => (raw as PlainMessage).upgrade;
  app.addHook('onRoute', ({ url, websocket, wsHandler }) => void ((websocket || wsHandler) && socketUrls.add(url)));
  app.addHook('preParsing', async ({ raw, routeOptions }) => {
    if (isUpgrade(raw) && !socketUrls.has(routeOptions.url))
      throw new ServerError(404, 'not-found', 'There is no WebSocket at this address.');
  });
  // Node gives up a connection that asks for a WebSocket, so no timeout or `close` would ever end one that is refused.
  app.addHook('onResponse', async ({ raw, socket }) => void (isUpgrade(raw) && socket.destroy()));
}

/** Without this, one stranger's idle connections could take all that the server allows. */
export function limitConnections(app: App, mostPerAddress: number): void {
  const counts = new Map<string, number>();
  app.server.on('connection', (socket: Socket) => {
    const address = networkOf({ ip: socket.remoteAddress ?? '' });
    const count = counts.get(address) ?? 0;
    if (count >= mostPerAddress) return void socket.destroy();
    counts.set(address, count + 1);
    socket.once('close', () => {
      const left = counts.get(address)! - 1;
      if (left > 0) counts.set(address, left);
      else counts.delete(address);
    });
  });
}
