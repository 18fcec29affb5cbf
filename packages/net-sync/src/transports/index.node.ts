import { MAX_MESSAGE_BYTES, type Address, type Transport } from '@tercio/core/network';
import { WebSocket } from 'ws';
import { dialDirectory, type DirectoryOptions } from './directory.js';
import { Inbox } from './inbox.js';
import { listen, sendUnlessBehind, type Listener, type ListenOptions } from './listener.node.js';
import { relayThrough, type Room, type RoomOptions } from './room.js';
import { dialServer, type ClosableTransport, type SocketClass } from './sockets.js';

export { broker } from './broker.node.js';
export type { ClosableTransport, DirectoryOptions, Listener, ListenOptions, Room, RoomOptions };

const Socket = WebSocket as unknown as SocketClass;
/** A session learns of a connection from its first message, so until then only the transport can drop it. */
const FIRST_MESSAGE_MS = 10_000;

/** The transport of a sequencer or an authoritative server. Each connection gets a new address. */
export async function webSocketServer(options: ListenOptions = {}): Promise<Transport & Listener> {
  const inbox = new Inbox();
  const sockets = new Map<Address, WebSocket>();
  let accepted = 0;
  const listener = await listen(options, MAX_MESSAGE_BYTES, (socket, request) => {
    const from = `${request.socket.remoteAddress} ${++accepted}`;
    const timer = setTimeout(() => socket.terminate(), FIRST_MESSAGE_MS);
    sockets.set(from, socket);
    socket.once('message', () => clearTimeout(timer));
    socket.on('message', (message: Buffer) => {
      // A flood would cost the others time to read, even if it were dropped.
      if (!inbox.add({ kind: 'message', from, bytes: new Uint8Array(message) })) socket.terminate();
    });
    socket.on('close', () => {
      clearTimeout(timer);
      sockets.delete(from);
      inbox.add({ kind: 'closed', from });
    });
  });
  return {
    ...listener,
    send: (to, bytes) => sendUnlessBehind(sockets.get(to), bytes),
    receive: () => inbox.take(),
    disconnect: (address) => sockets.get(address)?.terminate(),
  };
}

/** A connection to a `webSocketServer`, which it makes again whenever it is lost. `headers` go with each opening request. */
export function webSocketClient(
  url: string,
  { headers }: { headers?: Record<string, string> } = {},
): ClosableTransport {
  class WithHeaders extends WebSocket {
    constructor(address: string) {
      super(address, { headers, perMessageDeflate: false });
    }
  }
  return dialServer(WithHeaders as unknown as SocketClass, url);
}

/** A connection to whichever zone of a cluster its directory names. It asks again whenever that is lost. */
export function directoryClient(url: string, options: DirectoryOptions = {}): ClosableTransport {
  return dialDirectory(Socket, url, options);
}

/** Meets peers at a `broker`, which then carries their messages. */
export function relayRoom(url: string, options: RoomOptions): Promise<Room> {
  return relayThrough(Socket, url, options);
}
