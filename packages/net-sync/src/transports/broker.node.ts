import type { WebSocket } from 'ws';
import { NET_LIMITS } from '../limits.js';
import { Allowance } from '../link/allowance.js';
import { listen, sendUnlessBehind, type Listener, type ListenOptions } from './listener.node.js';
import { BROKER_VERSION, MAX_ROOM_CHARACTERS, type Notice } from './room.js';

interface FullRoom {
  readonly guests: Map<number, WebSocket>;
  lastNumber: number;
}

/** Enough for a session description. */
const MAX_SIGNAL_BYTES = 16 << 10;
const MAX_GUEST_NUMBER = 0xffff;
const REFUSED = 1008;

const tell = (socket: WebSocket, notice: Notice): void => socket.send(JSON.stringify(notice));

/** Gathers peers into rooms, and passes messages between those in one room: WebRTC's signals, or a relayed game. */
export function broker(options: ListenOptions = {}): Promise<Listener> {
  const lobbies = new Map<string, Set<WebSocket>>();
  const latestRooms = new Map<string, FullRoom>();

  function seat(name: string, room: FullRoom, socket: WebSocket): void {
    const number = ++room.lastNumber;
    const rate = (2 * NET_LIMITS.packetsPerSecond * NET_LIMITS.peers) / 1000;
    const allowance = new Allowance(rate, 1000 * rate);
    room.guests.set(number, socket);
    tell(socket, { kind: 'ready', guest: number });
    socket.on('message', (message: Buffer, isBinary) => {
      if (!isBinary || message.length < 2 || --allowance.fill(performance.now()).left < 0) return socket.terminate();
      const receiver = room.guests.get(message.readUInt16BE());
      message.writeUInt16BE(number);
      sendUnlessBehind(receiver, message);
    });
    socket.on('close', () => {
      room.guests.delete(number);
      for (const other of room.guests.values()) tell(other, { kind: 'left', guest: number });
      if (number === 1 && latestRooms.get(name) === room) latestRooms.delete(name);
    });
  }

  function wait(name: string, players: number, socket: WebSocket): void {
    const lobby = lobbies.get(name) ?? new Set();
    lobbies.set(name, lobby.add(socket));
    socket.on('close', () => lobby.delete(socket) && lobby.size === 0 && lobbies.delete(name));
    if (lobby.size < players) return;
    const room = { guests: new Map(), lastNumber: 0 };
    latestRooms.set(name, room);
    for (const guest of lobby) seat(name, room, guest);
    lobbies.delete(name);
    lobby.clear();
  }

  return listen(options, MAX_SIGNAL_BYTES, (socket, { url = '' }) => {
    const query = new URLSearchParams(url.slice(url.indexOf('?') + 1));
    const [room, players] = [query.get('room'), Number(query.get('players'))];
    if (query.get('version') !== String(BROKER_VERSION))
      return socket.close(
        REFUSED,
        `This broker speaks version ${BROKER_VERSION}. Use one release of @tercio/net-sync.`,
      );
    if (
      !room ||
      room.length > MAX_ROOM_CHARACTERS ||
      !Number.isInteger(players) ||
      players < 2 ||
      players > NET_LIMITS.peers
    )
      return socket.close(REFUSED, `A room needs a short name, and 2 to ${NET_LIMITS.peers} players.`);
    const name = `${players} ${room}`;
    if (query.get('spectator') !== 'true') return wait(name, players, socket);
    const watched = latestRooms.get(name);
    if (watched && watched.lastNumber < MAX_GUEST_NUMBER) seat(name, watched, socket);
    else socket.close(REFUSED, 'No game that can be watched is being played in that room.');
  });
}
