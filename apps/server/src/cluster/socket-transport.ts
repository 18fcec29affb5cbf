import type { Address, Arrival, Transport } from '@tercio/core/network';
import type { WebSocket } from 'ws';
import { hangUp, offer } from '../http/web-sockets.js';

/** The WebSockets of players who have been let in, as one transport. */
export class SocketTransport implements Transport {
  readonly seldomLoses = true;
  private readonly onArrival: () => void;
  private readonly visitors = new Map<Address, { readonly socket: WebSocket; readonly player: number }>();
  private arrivals: Arrival[] = [];
  private accepted = 0;

  constructor(onArrival: () => void) {
    this.onArrival = onArrival;
  }

  add(socket: WebSocket, player: number): Address {
    const from = String(++this.accepted);
    const arrive = (arrival: Arrival): void => void (this.arrivals.push(arrival) === 1 && this.onArrival());
    this.visitors.set(from, { socket, player });
    socket.on('message', (bytes: Buffer) => this.visitors.has(from) && arrive({ kind: 'message', from, bytes }));
    socket.on('close', () => (this.visitors.delete(from), arrive({ kind: 'closed', from })));
    return from;
  }

  playerAt(address: Address): number | undefined {
    return this.visitors.get(address)?.player;
  }

  receive(): Arrival[] {
    return this.arrivals.splice(0);
  }

  send(to: Address, bytes: Uint8Array): void {
    const socket = this.visitors.get(to)?.socket;
    if (socket) offer(socket, bytes);
  }

  /** What was sent still leaves, and nothing more is heard. */
  disconnect(address: Address): void {
    const socket = this.visitors.get(address)?.socket;
    this.visitors.delete(address);
    if (socket) hangUp(socket);
  }

  close(): void {
    for (const address of this.visitors.keys()) this.disconnect(address);
  }
}
