import type { Address, Transport } from '@tercio/core/network';
import { NET_LIMITS } from '../limits.js';
import { misuse, whole } from '../options.js';
import { Inbox } from './inbox.js';
import { offer, socketUrl, type SocketClass } from './sockets.js';

/*
 * A broker and its guests. A guest names its room in the query of the URL. The broker's own messages are JSON text, and it
 * gives the reason for a refusal as it closes. A binary message starts with a guest's number in two bytes: the receiver's
 * on the way to the broker, and the sender's on the way from it.
 */
export const BROKER_VERSION = 1;
export const MAX_ROOM_CHARACTERS = 128;
export type Notice = { readonly kind: 'ready' | 'left'; readonly guest: number };

export interface RoomOptions {
  /** Those who give the same name and number of players meet. Once a room is full, the next to come begin another. */
  readonly room: string;
  /** The default is 2. */
  readonly players?: number;
  /** To watch the latest full room of that name, through its first player. */
  readonly spectator?: boolean;
  /** Stops the wait. */
  readonly signal?: AbortSignal;
}

/** Spread it into the options of `peerSession`, or of `spectate`. */
export interface Room {
  readonly transport: Transport;
  /** 0 for a spectator. */
  readonly player: number;
  readonly peers: Readonly<Record<number, Address>>;
  /** Whom a spectator watches. */
  readonly server: Address;
  close(): void;
}

/** A place in a full room. */
export interface Guest {
  readonly number: number;
  readonly players: number;
  send(to: number, bytes: Uint8Array): void;
  close(): void;
}

interface GuestListener {
  message(from: number, bytes: Uint8Array): void;
  /** With no number, the broker itself is gone. */
  left(guest?: number): void;
}

export function roomOf({ number, players }: Guest, transport: Transport, close: () => void): Room {
  const peers = Object.fromEntries(Array.from({ length: players }, (_, i) => [i + 1, String(i + 1)]));
  return { transport, player: number <= players ? number : 0, peers, server: '1', close };
}

/** Waits until the room is full. `begin` is called before any other guest's message is read. */
export function enterRoom(
  Socket: SocketClass,
  url: string,
  { room, players = 2, spectator = false, signal }: RoomOptions,
  begin: (guest: Guest) => GuestListener,
): Promise<Guest> {
  whole('players', players, 2, NET_LIMITS.peers);
  if (typeof room !== 'string' || room === '' || room.length > MAX_ROOM_CHARACTERS)
    misuse(`A room needs a name of 1 to ${MAX_ROOM_CHARACTERS} characters.`);
  signal?.throwIfAborted();
  const address = socketUrl(url);
  for (const [name, value] of Object.entries({ version: BROKER_VERSION, room, players, spectator }))
    address.searchParams.set(name, String(value));
  const socket = new Socket(address.href);
  socket.binaryType = 'arraybuffer';
  socket.onerror = () => {};
  return new Promise((resolve, reject) => {
    let listener: GuestListener | undefined;
    const abort = (): void => (reject(signal!.reason), socket.close());
    signal?.addEventListener('abort', abort);
    socket.onclose = ({ reason }) => {
      signal?.removeEventListener('abort', abort);
      reject(new Error(reason || `The broker at ${url} cannot be reached.`));
      listener?.left();
    };
    socket.onmessage = ({ data }) => {
      if (data instanceof ArrayBuffer) {
        if (data.byteLength >= 2) listener?.message(new DataView(data).getUint16(0), new Uint8Array(data, 2));
        return;
      }
      const notice = readNotice(data);
      if (!notice) return socket.close();
      if (listener || notice.kind === 'left') return listener?.left(notice.guest);
      const send = (to: number, bytes: Uint8Array): void => {
        const message = new Uint8Array(2 + bytes.length);
        new DataView(message.buffer).setUint16(0, to);
        message.set(bytes, 2);
        offer(socket, message);
      };
      const guest = { number: notice.guest, players, send, close: () => socket.close() };
      signal?.removeEventListener('abort', abort);
      listener = begin(guest);
      resolve(guest);
    };
  });
}

function readNotice(text: string): Notice | undefined {
  try {
    const notice = JSON.parse(text) as Notice;
    return Number.isInteger(notice.guest) ? notice : undefined;
  } catch {
    return undefined;
  }
}

export async function relayThrough(Socket: SocketClass, url: string, options: RoomOptions): Promise<Room> {
  const inbox = new Inbox();
  const guest = await enterRoom(Socket, url, options, ({ players }) => ({
    message: (from, bytes) => void inbox.add({ kind: 'message', from: String(from), bytes }),
    left(number) {
      const gone = number ? [number] : Array.from({ length: players }, (_, i) => i + 1);
      for (const from of gone) inbox.add({ kind: 'closed', from: String(from) });
    },
  }));
  const transport: Transport = { send: (to, bytes) => guest.send(Number(to) || 0, bytes), receive: () => inbox.take() };
  return roomOf(guest, transport, guest.close);
}
