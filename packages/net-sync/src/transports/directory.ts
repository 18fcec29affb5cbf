import type { Address } from '@tercio/core/network';
import { SERVER } from '../hosting/dialler.js';
import { NET_LIMITS } from '../limits.js';
import { misuse } from '../options.js';
import { decodePacket, encodePackets, MAX_PAYLOAD_BYTES, type Packet } from '../wire/packet.js';
import { Inbox } from './inbox.js';
import { offer, OPEN, socketUrl, type ClosableTransport, type SocketClass } from './sockets.js';

export interface DirectoryOptions {
  /** The account's token. A page of the server's own has a cookie, and needs none. */
  readonly token?: string;
}

/** The least time from one try to the next, doubled after each that reached no zone. */
const RETRY_MS = { first: 100, most: 1000 };
/** Enough for the longest hello. */
const HELD_PACKETS = Math.ceil(NET_LIMITS.helloBytes / MAX_PAYLOAD_BYTES) + 1;
/** Signed out, forbidden, and no such directory. Any other failure may pass. */
const FINAL_STATUSES = [401, 403, 404];

/** One way through the directory to a zone. */
interface Journey {
  readonly abort: AbortController;
  /** What the session sent before the socket opened. */
  readonly held: { readonly packet: Packet; readonly atMs: number }[];
  socket?: WebSocket;
}

export function dialDirectory(Socket: SocketClass, url: string, { token }: DirectoryOptions): ClosableTransport {
  const base = (globalThis as { location?: { href: string } }).location?.href;
  if (!URL.canParse(url, base) || !/^https?:$/.test(new URL(url, base).protocol))
    misuse(`Expected a directory's address that starts with http:// or https://, but got ${JSON.stringify(url)}.`);
  const headers: Record<string, string> = token === undefined ? {} : { authorization: `Bearer ${token}` };
  const inbox = new Inbox();
  let current: Journey | undefined;
  let [nextAtMs, retryMs] = [0, RETRY_MS.first];
  let isClosed = false;

  function lose(journey: Journey): void {
    if (journey !== current) return;
    disconnect(SERVER);
    inbox.add({ kind: 'closed', from: SERVER });
  }

  async function travel(journey: Journey): Promise<void> {
    const { signal } = journey.abort;
    const response = await fetch(url, { method: 'POST', headers, redirect: 'error', signal });
    const answer = (await response.json().catch(() => undefined)) as Record<string, unknown> | undefined;
    signal.throwIfAborted();
    if (FINAL_STATUSES.includes(response.status)) {
      // The session is told as a zone would tell it, so that it ends and does not dial for minutes.
      const message = String(answer?.message ?? `${url} answered with ${response.status}.`);
      const frames = [{ kind: 'close', reason: 'denied', message }] as const;
      const [bytes] = encodePackets({ ...journey.held.at(-1)!.packet, frames });
      inbox.add({ kind: 'message', from: SERVER, bytes: bytes! });
    }
    if (!response.ok) {
      nextAtMs = Math.max(nextAtMs, performance.now() + 1000 * (Number(response.headers.get('retry-after')) || 0));
      return lose(journey);
    }
    // As a protocol the ticket stays out of the logs of proxies.
    const socket = (journey.socket = new Socket(socketUrl(String(answer?.socket)).href, String(answer?.ticket)));
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      retryMs = RETRY_MS.first;
      // The wait is no part of the link's round trip.
      for (const { packet, atMs } of journey.held)
        for (const bytes of encodePackets({ ...packet, stampMs: (packet.stampMs + performance.now() - atMs) & 0xffff }))
          offer(socket, bytes);
    };
    socket.onmessage = ({ data }) => {
      if (journey === current && data instanceof ArrayBuffer)
        inbox.add({ kind: 'message', from: SERVER, bytes: new Uint8Array(data) });
    };
    socket.onclose = () => lose(journey);
    socket.onerror = () => {};
  }

  function disconnect(address: Address): void {
    if (address !== SERVER) return;
    current?.abort.abort();
    current?.socket?.close();
    current = undefined;
  }

  return {
    send(to, bytes) {
      const atMs = performance.now();
      if (to !== SERVER || isClosed || (!current && atMs < nextAtMs)) return;
      if (current?.socket?.readyState === OPEN) return offer(current.socket, bytes);
      const packet = decodePacket(bytes);
      if (typeof packet === 'number' || !packet.frames.some(({ kind }) => kind === 'data')) return;
      if (!current) {
        const journey = (current = { abort: new AbortController(), held: [] });
        [nextAtMs, retryMs] = [atMs + retryMs, Math.min(2 * retryMs, RETRY_MS.most)];
        travel(journey).catch(() => lose(journey));
      }
      if (current.held.push({ packet, atMs }) > HELD_PACKETS) current.held.shift();
    },
    receive: () => inbox.take(),
    disconnect,
    close() {
      isClosed = true;
      disconnect(SERVER);
    },
  };
}
