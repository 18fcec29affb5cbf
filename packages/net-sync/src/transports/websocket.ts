import { dialDirectory, type DirectoryOptions } from './directory.js';
import { relayThrough, type Room, type RoomOptions } from './room.js';
import { dialServer, type ClosableTransport } from './sockets.js';

export type { ClosableTransport, DirectoryOptions, Room, RoomOptions };

/** A connection to a `webSocketServer`, which it makes again whenever it is lost. */
export function webSocketClient(url: string): ClosableTransport {
  return dialServer(WebSocket, url);
}

/** A connection to whichever zone of a cluster its directory names. It asks again whenever that is lost. */
export function directoryClient(url: string, options: DirectoryOptions = {}): ClosableTransport {
  return dialDirectory(WebSocket, url, options);
}

/** Meets peers at a `broker`, which then carries their messages. */
export function relayRoom(url: string, options: RoomOptions): Promise<Room> {
  return relayThrough(WebSocket, url, options);
}
