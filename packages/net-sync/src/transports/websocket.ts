import { relayThrough, type Room, type RoomOptions } from './room.js';
import { dialServer, type ClosableTransport } from './sockets.js';

export type { ClosableTransport, Room, RoomOptions };

/** A connection to a `webSocketServer`, which it makes again whenever it is lost. */
export function webSocketClient(url: string): ClosableTransport {
  return dialServer(WebSocket, url);
}

/** Meets peers at a `broker`, which then carries their messages. */
export function relayRoom(url: string, options: RoomOptions): Promise<Room> {
  return relayThrough(WebSocket, url, options);
}
