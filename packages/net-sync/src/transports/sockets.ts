import type { Address, Transport } from '@tercio/core/network';
import { SERVER } from '../hosting/dialler.js';
import { NET_LIMITS } from '../limits.js';
import { misuse } from '../options.js';
import { Inbox } from './inbox.js';

export interface ClosableTransport extends Transport {
  close(): void;
}

/** The browser's `WebSocket`, or Node's stand-in for it. */
export type SocketClass = new (url: string, protocol?: string) => WebSocket;

export const OPEN = 1;
const REDIAL_MS = 250;

export function socketUrl(url: string): URL {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (parsed?.protocol !== 'ws:' && parsed?.protocol !== 'wss:')
    misuse(`Expected an address that starts with ws:// or wss://, but got ${JSON.stringify(url)}.`);
  parsed.hash = '';
  return parsed;
}

/** Sends unless the socket is not open, or its reader has fallen behind. */
export function offer(socket: Pick<WebSocket, 'readyState' | 'bufferedAmount' | 'send'>, bytes: Uint8Array): void {
  if (socket.readyState === OPEN && socket.bufferedAmount < NET_LIMITS.outboxBytes)
    socket.send(bytes as Uint8Array<ArrayBuffer>);
}

export function dialServer(Socket: SocketClass, url: string): ClosableTransport {
  const { href } = socketUrl(url);
  const inbox = new Inbox();
  let current: WebSocket | undefined;
  let dialledAtMs = -Infinity;
  let isClosed = false;

  function dial(): void {
    const socket = (current = new Socket(href));
    dialledAtMs = performance.now();
    socket.binaryType = 'arraybuffer';
    // A socket that has been given up may go on reporting long after the next is open.
    socket.onmessage = ({ data }) => {
      if (socket === current && data instanceof ArrayBuffer)
        inbox.add({ kind: 'message', from: SERVER, bytes: new Uint8Array(data) });
    };
    socket.onclose = () => {
      if (socket !== current) return;
      current = undefined;
      inbox.add({ kind: 'closed', from: SERVER });
    };
    // A close follows every error.
    socket.onerror = () => {};
  }

  function disconnect(address: Address): void {
    if (address !== SERVER) return;
    current?.close();
    current = undefined;
  }

  dial();
  return {
    send(to, bytes) {
      if (to !== SERVER || isClosed) return;
      if (current) offer(current, bytes);
      else if (performance.now() - dialledAtMs >= REDIAL_MS) dial();
    },
    receive: () => inbox.take(),
    disconnect,
    close() {
      isClosed = true;
      disconnect(SERVER);
    },
  };
}
